//! Boards to test on: every small one, and strategies for random ones. Also the tests of boards themselves.

use std::io::Cursor;
use std::ops::Range;

use outplay::{Format, Graph, Grid, Reader};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

pub const TREASURE: i64 = -1;

/// The most edges for each vertex of a random graph. Sparse graphs have the longer games, so they come up more often.
const DENSITIES: &[u32] = &[2, 2, 3, 8];

pub fn graph(vertices: u32, edges: Vec<(u32, u32)>, directed: bool) -> Graph {
    if directed {
        Graph::directed(vertices, edges).unwrap()
    } else {
        Graph::undirected(vertices, edges).unwrap()
    }
}

/// Each vertex with each of its neighbours, in order.
pub fn arcs(graph: &Graph) -> Vec<(u32, u32)> {
    let mut arcs = Vec::new();
    for from in 0..graph.vertex_count() {
        for to in graph.neighbors(from) {
            arcs.push((from, to));
        }
    }
    arcs
}

/// Every simple graph on so many labelled vertices, or every digraph with loops.
pub fn all_graphs(vertices: u32, directed: bool) -> impl Iterator<Item = Graph> {
    let mut pairs = Vec::new();
    for from in 0..vertices {
        let first = if directed { 0 } else { from + 1 };
        for to in first..vertices {
            pairs.push((from, to));
        }
    }
    let subsets = 0..1u32 << pairs.len();
    subsets.map(move |subset| {
        let chosen = (0..pairs.len()).filter(|index| subset >> index & 1 == 1);
        let edges = chosen.map(|index| pairs[index]).collect();
        graph(vertices, edges, directed)
    })
}

/// Every graph of up to five vertices, and every digraph of up to three.
pub fn small_graphs() -> impl Iterator<Item = Graph> {
    let undirected = (1..=5).flat_map(|vertices| all_graphs(vertices, false));
    let directed = (1..=3).flat_map(|vertices| all_graphs(vertices, true));
    undirected.chain(directed)
}

/// Sparse and dense graphs, with loops and repeated edges.
pub fn any_graph(max_vertices: u32, directed: bool) -> impl Strategy<Value = Graph> {
    (1..=max_vertices, select(DENSITIES)).prop_flat_map(move |(vertices, density)| {
        let edge = (0..vertices, 0..vertices);
        let max_edges = (vertices * density) as usize;
        vec(edge, 0..=max_edges).prop_map(move |edges| graph(vertices, edges, directed))
    })
}

/// The graphs of [`any_graph`], directed or not.
pub fn any_graph_or_digraph(max_vertices: u32) -> impl Strategy<Value = Graph> {
    prop_oneof![
        any_graph(max_vertices, false),
        any_graph(max_vertices, true)
    ]
}

/// Every grid of this size with one treasure, and stones of up to `max_points`.
pub fn all_grids(rows: usize, columns: usize, max_points: i64) -> Vec<Grid> {
    let others = (rows * columns - 1) as u32;
    let base = max_points + 1;
    let mut grids = Vec::new();
    for number in 0..base.pow(others) {
        let digits = (0..others).map(|place| number / base.pow(place) % base);
        for treasure in 0..rows * columns {
            let mut cells: Vec<_> = digits.clone().collect();
            cells.insert(treasure, TREASURE);
            grids.push(Grid::new(rows, columns, cells).unwrap());
        }
    }
    grids
}

/// The rows, or the columns, that are off the border; the first if there are none.
fn inner(side: usize) -> Range<usize> {
    if side > 2 { 1..side - 1 } else { 0..1 }
}

/// Grids with up to three treasures, off the border where there is room.
pub fn any_grid(max_side: usize, max_points: i64) -> impl Strategy<Value = Grid> {
    let stones_in_ten = 3..10u32;
    (1..=max_side, 1..=max_side, stones_in_ten).prop_flat_map(move |(rows, columns, stones)| {
        let cell = prop_oneof![10 - stones => Just(0), stones => 1..=max_points];
        let treasures = vec((inner(rows), inner(columns)), 1..=3);
        (vec(cell, rows * columns), treasures).prop_map(move |(mut cells, treasures)| {
            for (row, column) in treasures {
                cells[row * columns + column] = TREASURE;
            }
            Grid::new(rows, columns, cells).unwrap()
        })
    })
}

/// Seeded random edges, for a board too large to be worth shrinking.
pub fn random_edges(random: &mut fastrand::Rng, vertices: u32, count: u32) -> Vec<(u32, u32)> {
    (0..count)
        .map(|_| (random.u32(..vertices), random.u32(..vertices)))
        .collect()
}

#[test]
fn impossible_boards_are_errors() {
    let error = Graph::undirected(2, [(0, 2)]).unwrap_err();
    assert!(error.to_string().contains("no vertex 2"));

    assert!(Grid::new(1, 2, [TREASURE]).is_err());
    assert!(Grid::new(1, 1, [TREASURE, 0]).is_err());
    assert!(Grid::new(0, 0, []).is_err());
    assert!(Grid::new(1, 2, [TREASURE, -2]).is_err());
    assert!(Grid::new(1, 2, [1, 1]).is_err());

    assert!(outplay::fire(&graph(0, vec![], false), 0).is_err());
    assert!(outplay::race(&graph(2, vec![], false), 0, 2).is_err());
}

#[test]
fn a_graph_built_on_threads_holds_every_edge() {
    let edges = random_edges(&mut fastrand::Rng::with_seed(6), 5000, 600_000);
    let mut text = String::new();
    let mut expected = Vec::new();
    for (from, to) in edges {
        // A vertex is named three times its number, so that the names have gaps.
        text += &format!("{} {}\n", 3 * from, 3 * to);
        expected.push((from, to));
        expected.push((to, from));
    }
    expected.sort_unstable();
    expected.dedup();

    let reader = Reader::new().format(Format::Edges).threads(4);
    let mut graphs = reader.graphs_from(Cursor::new(text)).unwrap();
    let graph = graphs.next().unwrap().unwrap();
    assert!(arcs(&graph) == expected);
    assert_eq!(graph.name(7), "21");
    assert_eq!(graph.vertex("21"), Some(7));
    assert_eq!(graph.vertex("22"), None);
}
