//! One case of an input, in a form that is easy to make and to cut down, and the text of an input.

use std::collections::BTreeSet;
use std::fmt::{Display, Write};

use crate::answer::statement::{Cases, GraphClass, GraphFamily, Statement};
use crate::board::{Graph, Grid};
use crate::error::Result;

/// A cell's value, as in a `Grid`. Above `EMPTY`, it is a stone's points.
pub type Cell = i8;
pub const EMPTY: Cell = 0;
pub const TREASURE: Cell = -1;

/// One board of a statement's family.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Case {
    Graph(GraphCase),
    Grid(GridCase),
}

/// A graph, with its edges in the order of the input. Vertices are counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GraphCase {
    pub family: GraphFamily,
    pub vertices: u32,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
}

/// A grid, row by row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GridCase {
    pub columns: usize,
    pub cells: Vec<Cell>,
}

/// The input that holds `cases`, as a program reads it.
pub fn input_text(statement: &Statement, cases: &[Case]) -> String {
    let mut text = String::new();
    for case in cases {
        match case {
            Case::Graph(graph) => graph.write(&mut text),
            Case::Grid(grid) => grid.write(&mut text),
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
    /// Its vertices, or its longer side.
    pub fn size(&self) -> usize {
        match self {
            Self::Graph(graph) => graph.vertices as usize,
            Self::Grid(grid) => grid.rows().max(grid.columns),
        }
    }
}

impl Edge {
    pub fn new(from: u32, to: u32) -> Self {
        Self { from, to }
    }

    pub fn reversed(self) -> Self {
        Self::new(self.to, self.from)
    }

    /// The same edge, from its lower end to its higher.
    pub fn ascending(self) -> Self {
        self.min(self.reversed())
    }
}

impl GraphCase {
    /// Drops loops and repeated edges.
    pub fn simplify(&mut self) {
        let is_directed = self.family.class.is_directed();
        let mut seen = foldhash::HashSet::default();
        self.edges.retain(|&edge| {
            let key = if is_directed { edge } else { edge.ascending() };
            edge.from != edge.to && seen.insert(key)
        });
    }

    /// Calls each vertex `v` by `names[v]` in the edges.
    pub fn rename(&mut self, names: &[u32]) {
        for edge in &mut self.edges {
            edge.from = names[edge.from as usize];
            edge.to = names[edge.to as usize];
        }
    }

    /// Kahn's algorithm: there is no cycle exactly if taking away sources, one by one, takes every arc.
    pub fn is_acyclic(&self) -> bool {
        let arcs = BTreeSet::from_iter(self.edges.iter().copied());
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

    pub fn to_board(&self) -> Result<Graph> {
        let edges = self.edges.iter().map(|edge| (edge.from, edge.to));
        if self.family.class.is_directed() {
            Graph::directed(self.vertices, edges)
        } else {
            Graph::undirected(self.vertices, edges)
        }
    }

    fn write(&self, text: &mut String) {
        if self.family.class == GraphClass::Tree {
            write_line(text, &[self.vertices]);
        } else {
            write_line(text, &[self.vertices as usize, self.edges.len()]);
        }
        for edge in &self.edges {
            write_line(text, &[edge.from + 1, edge.to + 1]);
        }
    }
}

impl GridCase {
    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    pub fn to_board(&self) -> Result<Grid> {
        let cells = self.cells.iter().map(|&cell| cell.into());
        Grid::new(self.rows(), self.columns, cells)
    }

    fn write(&self, text: &mut String) {
        write_line(text, &[self.rows(), self.columns]);
        for row in self.cells.chunks(self.columns) {
            write_line(text, row);
        }
    }
}
