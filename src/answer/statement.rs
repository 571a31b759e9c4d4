//! What a problem's statement says of its input and its limits, as plain data. It decides how `judge` reads an input,
//! and which inputs `gen` and `stress` make.

use std::time::Duration;

use crate::read::feed::Feed;
use crate::read::{Judged, JudgedGraphs, JudgedMazes, Opened};

/// The input that a problem promises, and what its judge allows a solution.
#[derive(Clone, Copy, Debug)]
pub struct Statement {
    pub family: Family,
    pub cases: Cases,
    /// The most vertices, or rows and columns.
    pub max_size: u32,
    /// How many words the answer to one case has.
    pub words_per_answer: usize,
    pub time_limit: Duration,
    /// In bytes.
    pub memory_limit: u64,
}

/// How many cases an input holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cases {
    One,
    /// Any number, up to the end of the file.
    UntilEnd,
    /// Any number, and then this line.
    UntilLine(&'static str),
    /// Their number, and then so many.
    Counted,
}

/// The boards that a case may hold.
#[derive(Clone, Copy, Debug)]
pub enum Family {
    Graphs(GraphFamily),
    Grids(GridFamily),
    Mazes(MazeFamily),
}

/// Graphs with vertices from 1, and no loop or repeated edge. Each is `n m`, and then a line an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GraphFamily {
    pub class: GraphClass,
    /// The most edges on a graph of the statement's size.
    pub max_edges: u64,
    /// The most edges for each vertex, where that allows more: on graphs past the statement's size.
    pub edges_per_vertex: u64,
    /// Whether a graph may have no edge, and so a single vertex. Otherwise it has an edge at least.
    pub may_lack_edges: bool,
    /// If each edge ends in a weight: the greatest. The least is 0.
    pub max_weight: Option<u64>,
    pub start: Start,
    /// Whether the last vertex is the goal.
    pub ends_at_last: bool,
}

/// Which vertex of a graph is its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Start {
    /// The statement names none.
    Unstated,
    First,
    /// The one whose number ends the graph's first line.
    InHeader,
}

/// What the edges of a graph must form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GraphClass {
    /// Its first line is `n` alone.
    Tree,
    Connected,
    Undirected,
    Acyclic,
    Directed,
}

/// Grids with one treasure. Each is `rows columns`, and then a line a row, with the cell values of a `Grid`.
#[derive(Clone, Copy, Debug)]
pub struct GridFamily {
    /// The most points that a stone has.
    pub max_points: i8,
}

/// Mazes of `#`, `.` and marks, which are other characters of ASCII. Each is `rows columns`, and then a word a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MazeFamily {
    /// The marks of which a maze has exactly one each. The first is the start.
    pub single_marks: &'static str,
    /// The marks of which it has any number, or none.
    pub repeated_marks: &'static str,
}

impl Statement {
    /// The cases of an input, as a solution reads them with `scanf`.
    pub fn read(&self, input: Opened) -> Feed {
        let cases = match self.family {
            Family::Graphs(graphs) => Judged::Graphs(JudgedGraphs {
                is_tree: graphs.class == GraphClass::Tree,
                is_directed: graphs.class.is_directed(),
                has_start: graphs.start == Start::InHeader,
                has_weights: graphs.max_weight.is_some(),
            }),
            Family::Grids(_) => Judged::Grids,
            Family::Mazes(MazeFamily { single_marks, .. }) => {
                Judged::Mazes(JudgedMazes { single_marks })
            }
        };
        Feed::for_judge(cases, self.cases == Cases::Counted, input)
    }
}

impl GraphFamily {
    /// The most edges on so many vertices, of which there is one at least.
    pub fn max_edges_on(&self, vertices: u32) -> u64 {
        let vertices = u64::from(vertices);
        let ordered_pairs = vertices * (vertices - 1);
        let possible = match self.class {
            GraphClass::Tree => vertices - 1,
            GraphClass::Directed => ordered_pairs,
            _ => ordered_pairs / 2,
        };
        let allowed = self.max_edges.max(self.edges_per_vertex * vertices);
        allowed.min(possible)
    }
}

impl GraphClass {
    pub fn is_directed(self) -> bool {
        matches!(self, Self::Acyclic | Self::Directed)
    }

    pub fn is_connected(self) -> bool {
        matches!(self, Self::Tree | Self::Connected)
    }
}
