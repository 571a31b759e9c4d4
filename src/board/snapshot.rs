//! A board as bytes, and back. Users keep these in pickles, so the types here never change: a new kind of board is a
//! new variant, at the end.
//!
//! The bytes are one Zstandard frame, with its checksum, of a `Snapshot` in the encoding of postcard.

use std::io::Write;

use serde::{Deserialize, Serialize};

use super::{
    Board, Csr, EdgeList, FLOOR, Graph, Grid, Labels, Links, Maze, MazeBuilder, Names, SharedBoard,
    Weight, Weights, Words,
};
use crate::error::{Error, Result};
use crate::limits::Limits;

/// What a wall is written as. No cell can hold it.
const WALL: char = '\n';
/// The quickest level of compression.
const LEVEL: i32 = 1;
/// What a copy of a cell, a vertex or an end of an edge takes at most, as a number and encoded.
const BYTES_PER_ITEM: u64 = 16;
/// A weight is twice as wide as an end.
const ITEMS_PER_WEIGHT: usize = 2;

#[derive(Serialize, Deserialize)]
enum Snapshot {
    Graph(GraphParts),
    Maze {
        rows: Vec<String>,
        has_marks: bool,
    },
    Grid {
        columns: usize,
        cells: Vec<i64>,
    },
    WeightedGraph {
        parts: GraphParts,
        weights: EntryWeights,
    },
}

/// A graph, but for its weights.
#[derive(Serialize, Deserialize)]
struct GraphParts {
    names: Naming,
    labels: Vec<(u32, String)>,
    is_directed: bool,
    edge_count: usize,
    /// The length of each vertex's row.
    degrees: Vec<u32>,
    /// The rows, end to end. An undirected edge is in two of them.
    ends: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
enum Naming {
    From(u32),
    Numbers(Vec<u32>),
    Words { words: Vec<String>, numeric: bool },
}

/// A weight for each of a graph's `ends`.
#[derive(Serialize, Deserialize)]
enum EntryWeights {
    Integers(Vec<u64>),
    Reals(Vec<f64>),
}

pub(crate) fn to_bytes(board: Board, limits: &Limits) -> Result<Vec<u8>> {
    let bytes = board.bytes() + BYTES_PER_ITEM * items(board);
    limits.afford(bytes, || "a copy of the board".into())?;
    let snapshot = match board {
        Board::Graph(graph) => of_graph(graph),
        Board::Grid(grid) => of_grid(grid),
    };
    let encoded = postcard::to_stdvec(&snapshot).expect("a vector takes any number of bytes");
    let mut encoder = zstd::Encoder::new(Vec::new(), LEVEL)?;
    encoder.include_checksum(true)?;
    encoder.write_all(&encoded)?;
    Ok(encoder.finish()?)
}

pub(crate) fn from_bytes(bytes: &[u8], limits: &Limits) -> Result<SharedBoard> {
    let encoded = zstd::decode_all(bytes).map_err(|_| damaged())?;
    match postcard::from_bytes(&encoded).map_err(|_| damaged())? {
        Snapshot::Graph(parts) => Ok(parts.build(limits)?.into()),
        Snapshot::WeightedGraph { parts, weights } => {
            let weights = weights.build(parts.ends.len(), limits)?;
            let mut graph = parts.build(limits)?;
            graph.weights = Some(weights);
            Ok(graph.into())
        }
        Snapshot::Maze { rows, has_marks } => Ok(build_maze(&rows, has_marks, limits)?.into()),
        Snapshot::Grid { columns, cells } => {
            let rows = cells.len() / columns;
            Ok(Grid::collect(rows, columns, cells.into_iter(), limits)?.into())
        }
    }
}

fn damaged() -> Error {
    Error::input("the stored board is damaged")
}

/// The cells of a board, or its vertices, the ends of its edges and their weights.
fn items(board: Board) -> u64 {
    let items = match board {
        Board::Grid(grid) => grid.rows() * grid.columns(),
        Board::Graph(graph) => match &graph.links {
            Links::Rows(csr) if graph.weights.is_some() => {
                csr.len() + (1 + ITEMS_PER_WEIGHT) * csr.entries()
            }
            Links::Rows(csr) => csr.len() + csr.entries(),
            Links::Maze(maze) => maze.rows() * maze.columns(),
        },
    };
    items as u64
}

fn of_grid(grid: &Grid) -> Snapshot {
    let indexes = 0..grid.rows() * grid.columns();
    Snapshot::Grid {
        columns: grid.columns(),
        cells: indexes.map(|index| grid.cells.get(index)).collect(),
    }
}

fn of_graph(graph: &Graph) -> Snapshot {
    let names = match &graph.names {
        Names::Cells(maze) => return of_maze(maze),
        Names::From(first) => Naming::From(*first),
        Names::Numbers(numbers) => Naming::Numbers(numbers.clone()),
        Names::Words { words, numeric } => Naming::Words {
            words: words.iter().map(String::from).collect(),
            numeric: *numeric,
        },
    };
    let mut parts = GraphParts {
        names,
        labels: Vec::new(),
        is_directed: graph.directed,
        edge_count: graph.edges,
        degrees: Vec::new(),
        ends: Vec::new(),
    };
    for vertex in 0..graph.vertex_count() {
        let row = graph.row(vertex);
        parts.degrees.push(row.len() as u32);
        parts.ends.extend_from_slice(&row);
        if let Some(label) = graph.label(vertex) {
            parts.labels.push((vertex, label.into()));
        }
    }
    match &graph.weights {
        Some(weights) => Snapshot::WeightedGraph {
            parts,
            weights: EntryWeights::of(weights),
        },
        None => Snapshot::Graph(parts),
    }
}

fn of_maze(maze: &Maze) -> Snapshot {
    let mut cells = vec![WALL; maze.rows() * maze.columns()];
    let mut write = |vertex, character| {
        let [row, column] = maze.place(vertex);
        cells[(row - 1) * maze.columns() + column - 1] = character;
    };
    for vertex in 0..maze.vertex_count() as u32 {
        write(vertex, FLOOR);
    }
    for mark in maze.marks() {
        maze.holders(mark).for_each(|vertex| write(vertex, mark));
    }
    let rows = cells.chunks(maze.columns());
    Snapshot::Maze {
        rows: rows.map(String::from_iter).collect(),
        has_marks: maze.has_marks(),
    }
}

fn build_maze(rows: &[String], has_marks: bool, limits: &Limits) -> Result<Graph> {
    let columns = rows[0].chars().count();
    let mut builder = MazeBuilder::new(columns, &[WALL], limits);
    if !has_marks {
        builder = builder.without_marks();
    }
    for row in rows {
        builder.push_row(row)?;
    }
    EdgeList::from(builder.finish()?).build(false, limits)
}

impl GraphParts {
    fn build(self, limits: &Limits) -> Result<Graph> {
        let vertices = self.degrees.len();
        Graph::afford(vertices as u64, self.edge_count as u64, limits)?;
        let csr = Csr::of_rows(&self.degrees, self.ends);

        let (owners, labels): (Vec<_>, Vec<_>) = self.labels.into_iter().unzip();
        let build_labels = || Box::new(Labels::new(packed(&labels), &owners, vertices));
        let names = match self.names {
            Naming::From(first) => Names::From(first),
            Naming::Numbers(numbers) => Names::Numbers(numbers),
            Naming::Words { words, numeric } => Names::Words {
                words: packed(&words),
                numeric,
            },
        };
        Ok(Graph {
            links: Links::Rows(csr),
            weights: None,
            names,
            labels: (!labels.is_empty()).then(build_labels),
            edges: self.edge_count,
            directed: self.is_directed,
        })
    }
}

impl EntryWeights {
    fn of(weights: &Weights) -> Self {
        let all = (0..weights.len()).map(|place| weights.get(place));
        let integer = |weight| match weight {
            Weight::Integer(integer) => Some(integer),
            Weight::Real(_) => None,
        };
        match all.clone().map(integer).collect() {
            Some(integers) => Self::Integers(integers),
            None => Self::Reals(all.map(Weight::to_f64).collect()),
        }
    }

    /// The weights of a graph with so many `entries`.
    fn build(self, entries: usize, limits: &Limits) -> Result<Weights> {
        let bytes = BYTES_PER_ITEM * (ITEMS_PER_WEIGHT * entries) as u64;
        limits.afford(bytes, || "a copy of the board".into())?;
        let mut weights = Weights::default();
        match self {
            Self::Integers(integers) => {
                for integer in integers {
                    weights.push(Weight::Integer(integer))?;
                }
            }
            Self::Reals(reals) => {
                for real in reals {
                    weights.push(Weight::Real(real))?;
                }
            }
        }
        if weights.len() != entries {
            return Err(damaged());
        }
        Ok(weights)
    }
}

fn packed(strings: &[String]) -> Words {
    let mut words = Words::default();
    for string in strings {
        words.push(string);
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Reader;
    use crate::testing::{tangle, unlimited};

    fn read(text: &str) -> Graph {
        let mut graphs = Reader::new()
            .graphs_from(std::io::Cursor::new(text.to_owned()))
            .unwrap();
        graphs.next().unwrap().unwrap()
    }

    fn restored(board: Board) -> SharedBoard {
        let limits = unlimited(1);
        from_bytes(&to_bytes(board, &limits).unwrap(), &limits).unwrap()
    }

    #[test]
    fn a_graph_comes_back_as_it_was() {
        let graphs = [
            tangle(),
            read("3 3\n3 1\n1 2\n2 2\n"),
            read("70 5\n5 900\n900 70\n"),
            read("digraph { é -> b; b [label=\"bee\"]; c }"),
            read("#####\n#A é#\n#.#B#\n"),
            read("type octile\nheight 2\nwidth 2\nmap\n.@\n..\n"),
        ];
        let parts = |graph: &Graph| {
            let of_vertex = |vertex| {
                let label = graph.label(vertex).map(String::from);
                (
                    graph.name(vertex).into_owned(),
                    label,
                    graph.row(vertex).to_vec(),
                )
            };
            let marks = graph
                .maze()
                .map(|maze| ['A', ' ', 'é', '.'].map(|mark| Vec::from_iter(maze.holders(mark))));
            let vertices = Vec::from_iter((0..graph.vertex_count()).map(of_vertex));
            (
                vertices,
                marks,
                graph.names.are_numbers(),
                graph.edge_count(),
                graph.is_directed(),
            )
        };
        for graph in graphs {
            let twin = restored(Board::Graph(&graph));
            assert_eq!(parts(twin.view().graph().unwrap()), parts(&graph));
        }
    }

    #[test]
    fn weights_come_back_exactly() {
        let rows = |graph: &Graph| {
            let row = |vertex| Vec::from_iter(graph.weighted_row(vertex).unwrap());
            format!("{:?}", Vec::from_iter((0..graph.vertex_count()).map(row)))
        };
        for text in [
            "b a 18446744073709551615\na a 0\na b 7\n",
            "a b 1\nb c 0.1\nc a 1e300\n",
            "digraph { a }",
        ] {
            let reader = Reader::new().weights("weight");
            let mut graphs = reader.graphs_from(text.as_bytes()).unwrap();
            let graph = graphs.next().unwrap().unwrap();
            let twin = restored(Board::Graph(&graph));
            assert_eq!(rows(twin.view().graph().unwrap()), rows(&graph));
        }
    }

    #[test]
    fn a_grid_comes_back_as_it_was() {
        let grid = Grid::new(2, 3, [0, -1, 1, 254, 255, i64::MAX]).unwrap();
        assert_eq!(restored(Board::Grid(&grid)).view().grid().unwrap(), &grid);
    }

    #[test]
    fn damage_is_an_error_or_does_no_harm() {
        let limits = unlimited(1);
        let sound = to_bytes(Board::Graph(&tangle()), &limits).unwrap();
        for place in 0..sound.len() {
            let mut damaged = sound.clone();
            damaged[place] ^= 1;
            if let Ok(board) = from_bytes(&damaged, &limits) {
                assert_eq!(to_bytes(board.view(), &limits).unwrap(), sound);
            }
            assert!(from_bytes(&sound[..place], &limits).is_err());
        }
    }
}
