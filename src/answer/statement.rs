//! What a problem's statement says of its input and its limits, as plain data. It decides how `judge` reads an input,
//! and which inputs `gen` and `stress` make.

use std::time::Duration;

use crate::read::feed::Feed;
use crate::read::{Judged, JudgedGraphs, JudgedMazes, Opened};

/// The most edges for each vertex, on a graph past the statement's size.
const EDGES_PER_VERTEX: u64 = 10;

/// The input that a problem promises, and what its judge allows a solution.
#[derive(Clone, Copy, Debug)]
pub struct Statement {
    pub family: Family,
    pub cases: Cases,
    /// The most vertices, or rows and columns, or numbers.
    pub max_size: u32,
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
    /// Each is `n`, and then a line of so many numbers.
    Arrays(Bounds),
}

/// The least and the greatest that a weight or a number may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub least: i64,
    pub greatest: i64,
}

/// Graphs with vertices from 1, and no loop or repeated edge. Each is `n m`, and then a line an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GraphFamily {
    pub class: GraphClass,
    /// Whether the statement promises the class, and no loop or repeated edge. If not, our inputs only play safe.
    pub is_promised: bool,
    pub max_edges: u64,
    /// Whether a graph may have no edge, and so a single vertex. Otherwise it has an edge at least.
    pub may_lack_edges: bool,
    /// Its bounds, if each edge ends in a weight.
    pub weights: Option<Bounds>,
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
                has_start: self.starts_in_header(),
                has_weights: graphs.weights.is_some(),
                needs_a_board: self.cases == Cases::One,
            }),
            Family::Grids(_) => Judged::Grids,
            Family::Mazes(MazeFamily { single_marks, .. }) => {
                Judged::Mazes(JudgedMazes { single_marks })
            }
            Family::Arrays(_) => unreachable!("an array is no board, so no game's problem has one"),
        };
        Feed::for_judge(cases, self.cases == Cases::Counted, input)
    }

    /// Whether the first line of a case names its start.
    pub fn starts_in_header(&self) -> bool {
        matches!(self.family, Family::Graphs(graphs) if graphs.start == Start::InHeader)
    }

    /// The statement for boards of this size. Past its own size, its limit on edges grows with the vertices.
    pub fn stretched_to(mut self, size: u32) -> Self {
        if let Family::Graphs(graphs) = &mut self.family
            && size > self.max_size
        {
            graphs.max_edges = graphs.max_edges.max(EDGES_PER_VERTEX * u64::from(size));
        }
        self
    }
}

impl Bounds {
    pub fn clamp(self, number: i64) -> i64 {
        number.clamp(self.least, self.greatest)
    }

    /// The number that is nearest to 0.
    pub fn simplest(self) -> i64 {
        self.clamp(0)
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
        self.max_edges.min(possible)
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
