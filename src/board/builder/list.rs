//! A graph as it was listed, and the step from there to compressed rows.

use std::borrow::Cow;
use std::ops::Range;

use crate::board::{Arcs, Csr, Graph, Names};
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::machine::buffer::reserve;
use crate::machine::threads;

/// A whole graph whose rows are still to be built.
pub(crate) struct EdgeList {
    pub(super) vertices: usize,
    /// Pairs of vertices, or of their names if those are consecutive numbers.
    pub(super) pairs: Vec<[u32; 2]>,
    pub(super) names: Names,
    pub(super) direction: Direction,
}

impl EdgeList {
    pub fn vertex_count(&self) -> usize {
        self.vertices
    }

    pub fn edge_count(&self) -> usize {
        self.pairs.len()
    }

    /// Fails if the graph is no board, for lack of a vertex.
    pub fn require_a_vertex(&self) -> Result<()> {
        if self.vertices == 0 {
            return Err(Error::input("the graph has no vertices"));
        }
        Ok(())
    }

    /// Overrides the file's direction, if the user states one.
    pub fn directed(mut self, directed: Option<bool>) -> Self {
        if let Some(directed) = directed {
            self.direction = Direction::all(directed);
        }
        self
    }

    /// Builds the graph. `directed` holds unless the direction is stated.
    pub fn build(&self, directed: bool, limits: &Limits) -> Result<Graph> {
        let directed = self.direction.directed.unwrap_or(directed);
        let pairs = if directed {
            self.arcs()?
        } else {
            Cow::from(&self.pairs)
        };
        Graph::afford(self.vertices as u64, pairs.len() as u64, limits)?;
        let first = match self.names {
            Names::From(first) => first,
            _ => 0,
        };
        let edges = Edges {
            pairs: &pairs,
            first,
            directed,
        };
        Ok(Graph {
            csr: Csr::build(self.vertices, self.vertices, &edges, limits)?,
            names: self.names.clone(),
            edges: self.pairs.len(),
            directed,
        })
    }

    /// The edges, and then the reverse of each that goes both ways.
    fn arcs(&self) -> Result<Cow<'_, [[u32; 2]]>> {
        let mut arcs = Cow::from(&self.pairs);
        for edges in &self.direction.two_way {
            let arcs = arcs.to_mut();
            reserve(arcs, edges.len())?;
            for &[from, to] in &self.pairs[edges.clone()] {
                arcs.push([to, from]);
            }
        }
        Ok(arcs)
    }
}

/// What the file or the user states about direction. By default, nothing.
#[derive(Default)]
pub(super) struct Direction {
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
        self.directed = Some(directed || self.is_directed());
        if directed {
            return;
        }
        match self.two_way.last_mut() {
            Some(last) if last.end == edges.start => last.end = edges.end,
            _ => self.two_way.push(edges),
        }
    }

    pub fn is_directed(&self) -> bool {
        self.directed == Some(true)
    }
}

/// Edges as arcs between vertices that count from 0.
struct Edges<'a> {
    pairs: &'a [[u32; 2]],
    /// What `pairs` calls vertex 0.
    first: u32,
    directed: bool,
}

impl Arcs for Edges<'_> {
    fn len(&self) -> usize {
        let arcs_per_edge = if self.directed { 1 } else { 2 };
        self.pairs.len() * arcs_per_edge
    }

    #[inline(always)]
    fn list(&self, part: usize, parts: usize, mut sink: impl FnMut(u32, u32)) {
        let Self {
            pairs,
            first,
            directed,
        } = *self;
        for [from, to] in &pairs[threads::share(pairs.len(), part, parts)] {
            let from = from - first;
            let to = to - first;
            sink(from, to);
            if !directed {
                sink(to, from);
            }
        }
    }
}
