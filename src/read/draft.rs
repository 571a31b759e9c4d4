//! A graph as it was listed. Building its rows is left to whichever thread solves it.

use std::borrow::Cow;
use std::ops::Range;

use crate::board::{Graph, Names};
use crate::error::Result;
use crate::limits::Limits;
use crate::machine::buffer::reserve;

pub struct Draft {
    pub vertices: usize,
    /// Pairs of vertices, or of their names if those are consecutive numbers.
    pub pairs: Vec<[u32; 2]>,
    pub names: Names,
    pub direction: Direction,
}

/// What the file or the user states about direction. By default, nothing.
#[derive(Default)]
pub struct Direction {
    directed: Option<bool>,
    /// The edges that go both ways even if others do not.
    two_way: Vec<Range<usize>>,
}

impl Direction {
    pub fn all(directed: bool) -> Self {
        Self {
            directed: Some(directed),
            two_way: Vec::new(),
        }
    }

    /// States the direction of the next edges. One arc makes the graph directed.
    pub fn state(&mut self, edges: Range<usize>, directed: bool) {
        self.directed = self.directed.max(Some(directed));
        match self.two_way.last_mut() {
            _ if directed => {}
            Some(last) if last.end == edges.start => last.end = edges.end,
            _ => self.two_way.push(edges),
        }
    }

    pub fn is_directed(&self) -> bool {
        self.directed == Some(true)
    }
}

impl Draft {
    pub fn numbered(vertices: u64, first: u32, pairs: Vec<[u32; 2]>, direction: Direction) -> Self {
        Self {
            vertices: vertices as usize,
            pairs,
            names: Names::From(first),
            direction,
        }
    }

    /// Overrides the file's direction, if the user states one.
    pub fn directed(self, directed: Option<bool>) -> Self {
        Self {
            direction: directed.map_or(self.direction, Direction::all),
            ..self
        }
    }

    /// Builds the graph. `directed` holds unless the direction is stated.
    pub fn build(&self, directed: bool, limits: &Limits) -> Result<Graph> {
        let (directed, mut pairs) = (
            self.direction.directed.unwrap_or(directed),
            Cow::from(&self.pairs),
        );
        for edges in self.direction.two_way.iter().filter(|_| directed) {
            reserve(pairs.to_mut(), edges.len())?;
            pairs.to_mut().extend(
                self.pairs[edges.clone()]
                    .iter()
                    .map(|&[from, to]| [to, from]),
            );
        }
        let mut graph = Graph::build(self.vertices, &pairs, self.names.clone(), directed, limits)?;
        graph.edges = self.pairs.len();
        Ok(graph)
    }
}
