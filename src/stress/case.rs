//! One case of an input, in a form that is easy to make and to cut down, and the text of an input.

use std::collections::BTreeSet;
use std::fmt::{Display, Write};
use std::ops::Range;

use super::components::component_leaders;
use crate::answer::statement::{
    Bounds, Cases, GraphClass, GraphFamily, MazeFamily, Start, Statement,
};

/// A cell's value, as in a `Grid`. Above `EMPTY`, it is a stone's points.
pub type Cell = i8;
pub const EMPTY: Cell = 0;
pub const TREASURE: Cell = -1;

/// The cells of a maze that hold no mark.
pub const WALL: u8 = b'#';
pub const FLOOR: u8 = b'.';

/// One board of a statement's family.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Case {
    Graph(GraphCase),
    Grid(GridCase),
    Maze(MazeCase),
    Array(ArrayCase),
}

/// A graph, with its edges in the order of the input. Vertices are counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GraphCase {
    pub family: GraphFamily,
    pub vertices: u32,
    /// It is 0 unless the family has it in the header.
    pub start: u32,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    /// It is 0 in a family without weights.
    pub weight: i64,
}

/// A grid, row by row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GridCase<C = Cell> {
    pub columns: usize,
    pub cells: Vec<C>,
}

/// A maze, with a character for each cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MazeCase {
    pub family: MazeFamily,
    pub grid: GridCase<u8>,
}

/// A list of one number or more.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ArrayCase {
    pub bounds: Bounds,
    pub numbers: Vec<i64>,
}

/// The input that holds `cases`, as a program reads it.
pub fn input_text(statement: &Statement, cases: &[Case]) -> String {
    let mut text = String::new();
    if statement.cases == Cases::Counted {
        write_line(&mut text, &[cases.len()]);
    }
    for case in cases {
        match case {
            Case::Graph(graph) => graph.write(&mut text),
            Case::Grid(grid) => grid.write(&mut text),
            Case::Maze(maze) => maze.write(&mut text),
            Case::Array(array) => array.write(&mut text),
        }
    }
    if let Cases::UntilLine(closing) = statement.cases {
        write_line(&mut text, &[closing]);
    }
    text
}

/// Appends a line of one word or more.
fn write_line(text: &mut String, words: &[impl Display]) {
    for word in words {
        write!(text, "{word} ").expect("a string takes any text");
    }
    text.pop();
    text.push('\n');
}

impl Case {
    /// Its vertices, its longer side, or its numbers.
    pub fn size(&self) -> u32 {
        match self {
            Self::Graph(graph) => graph.vertices,
            Self::Grid(grid) => grid.longer_side(),
            Self::Maze(maze) => maze.grid.longer_side(),
            Self::Array(array) => array.numbers.len() as u32,
        }
    }

    /// Its vertices and edges, its cells, or its numbers.
    pub fn parts(&self) -> usize {
        match self {
            Self::Graph(graph) => graph.vertices as usize + graph.edges.len(),
            Self::Grid(grid) => grid.cells.len(),
            Self::Maze(maze) => maze.grid.cells.len(),
            Self::Array(array) => array.numbers.len(),
        }
    }

    /// The start that its first line names, as it is written there.
    pub fn stated_start(&self) -> Option<u32> {
        match self {
            Self::Graph(graph) => graph.stated_start(),
            Self::Grid(_) | Self::Maze(_) | Self::Array(_) => None,
        }
    }
}

impl Edge {
    pub fn new(from: u32, to: u32) -> Self {
        Self {
            from,
            to,
            weight: 0,
        }
    }

    pub fn reversed(self) -> Self {
        Self {
            from: self.to,
            to: self.from,
            ..self
        }
    }

    /// The same edge, from its lower end to its higher.
    pub fn ascending(self) -> Self {
        self.min(self.reversed())
    }

    /// What it shares with its repeats.
    pub fn key(self, is_directed: bool) -> [u32; 2] {
        let edge = if is_directed { self } else { self.ascending() };
        [edge.from, edge.to]
    }
}

impl GraphCase {
    /// Drops loops and repeated edges.
    pub fn simplify(&mut self) {
        let is_directed = self.family.class.is_directed();
        let mut seen = foldhash::HashSet::default();
        let is_new = |edge: &Edge| edge.from != edge.to && seen.insert(edge.key(is_directed));
        self.edges.retain(is_new);
    }

    /// Calls each vertex `v` by `names[v]`, in the edges and as a stated start.
    pub fn rename(&mut self, names: &[u32]) {
        if self.family.start == Start::InHeader {
            self.start = names[self.start as usize];
        }
        for edge in &mut self.edges {
            edge.from = names[edge.from as usize];
            edge.to = names[edge.to as usize];
        }
    }

    /// Kahn's algorithm: there is no cycle exactly if taking away sources, one by one, takes every arc.
    pub fn is_acyclic(&self) -> bool {
        let unweighted = |arc: &Edge| Edge::new(arc.from, arc.to);
        let arcs = BTreeSet::from_iter(self.edges.iter().map(unweighted));
        let mut in_degrees = vec![0_u32; self.vertices as usize];
        for arc in &arcs {
            in_degrees[arc.to as usize] += 1;
        }
        let is_source = |vertex: &u32| in_degrees[*vertex as usize] == 0;
        let mut sources: Vec<u32> = (0..self.vertices).filter(is_source).collect();
        while let Some(source) = sources.pop() {
            for arc in arcs.range(Edge::new(source, 0)..Edge::new(source + 1, 0)) {
                in_degrees[arc.to as usize] -= 1;
                if in_degrees[arc.to as usize] == 0 {
                    sources.push(arc.to);
                }
            }
        }
        in_degrees.iter().all(|&degree| degree == 0)
    }

    /// The lowest vertex that no path joins to vertex 0.
    pub fn first_vertex_apart(&self) -> Option<usize> {
        let leaders = component_leaders(self.vertices, &self.edges);
        leaders.iter().position(|&leader| leader != 0)
    }

    fn stated_start(&self) -> Option<u32> {
        (self.family.start == Start::InHeader).then_some(self.start + 1)
    }

    fn write(&self, text: &mut String) {
        let mut header = vec![self.vertices as usize];
        if self.family.class != GraphClass::Tree {
            header.push(self.edges.len());
        }
        header.extend(self.stated_start().map(|start| start as usize));
        write_line(text, &header);
        for edge in &self.edges {
            let from = i64::from(edge.from + 1);
            let to = i64::from(edge.to + 1);
            match self.family.weights {
                Some(_) => write_line(text, &[from, to, edge.weight]),
                None => write_line(text, &[from, to]),
            }
        }
    }
}

impl<C: Copy> GridCase<C> {
    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    pub fn drop_rows(&mut self, rows: Range<usize>) {
        let cells = rows.start * self.columns..rows.end * self.columns;
        self.cells.drain(cells);
    }

    pub fn drop_columns(&mut self, columns: Range<usize>) {
        let mut cells = Vec::new();
        for row in self.cells.chunks(self.columns) {
            cells.extend(&row[..columns.start]);
            cells.extend(&row[columns.end..]);
        }
        self.cells = cells;
        self.columns -= columns.len();
    }

    fn longer_side(&self) -> u32 {
        self.rows().max(self.columns) as u32
    }
}

impl GridCase {
    fn write(&self, text: &mut String) {
        write_line(text, &[self.rows(), self.columns]);
        for row in self.cells.chunks(self.columns) {
            write_line(text, row);
        }
    }
}

impl MazeCase {
    fn write(&self, text: &mut String) {
        let grid = &self.grid;
        write_line(text, &[grid.rows(), grid.columns]);
        for row in grid.cells.chunks(grid.columns) {
            write_line(text, &[String::from_utf8_lossy(row)]);
        }
    }
}

impl ArrayCase {
    fn write(&self, text: &mut String) {
        write_line(text, &[self.numbers.len()]);
        write_line(text, &self.numbers);
    }
}
