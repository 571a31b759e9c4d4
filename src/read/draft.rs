//! A graph as it was listed. Building its rows is left to whichever thread solves it.

use crate::board::{Graph, Names};
use crate::error::Result;
use crate::limits::Limits;

pub struct Draft {
    pub vertices: usize,
    /// Pairs of vertices, or of their names if those are consecutive numbers.
    pub pairs: Vec<[u32; 2]>,
    pub names: Names,
    /// The direction, if the file or the user states it.
    pub directed: Option<bool>,
}

impl Draft {
    pub fn numbered(vertices: u64, first: u32, pairs: Vec<[u32; 2]>, directed: Option<bool>) -> Self {
        Self { vertices: vertices as usize, pairs, names: Names::From(first), directed }
    }

    /// Builds the graph. `directed` holds unless the direction is stated.
    pub fn build(self, directed: bool, limits: &Limits) -> Result<Graph> {
        Graph::build(self.vertices, &self.pairs, self.names, self.directed.unwrap_or(directed), limits)
    }
}
