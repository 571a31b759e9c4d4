//! A graph: compressed rows of neighbours, and the vertices' names.

use std::borrow::Cow;

use super::{Arcs, Csr, Names};
use crate::error::{Error, Result, count};
use crate::limits::Limits;
use crate::machine::threads;

/// A board of vertices and edges. It may have loops and repeated edges.
///
/// Vertices are the numbers `0..vertex_count()`, in board order: by number if all names are integers, otherwise as
/// first named. [`name`](Self::name) and [`vertex`](Self::vertex) translate to and from the names in a file.
#[derive(Clone, Debug)]
pub struct Graph {
    pub(crate) csr: Csr,
    pub(crate) names: Names,
    pub(crate) edges: usize,
    directed: bool,
}

impl Graph {
    const MOST_VERTICES: u64 = (1 << 31) - 1;
    const MOST_EDGES: u64 = Csr::MOST_ENTRIES as u64 / 2;

    /// A graph whose edges go both ways. It fails if an end is not below `vertices`, or the graph is too large.
    pub fn undirected(vertices: u32, edges: impl IntoIterator<Item = (u32, u32)>) -> Result<Self> {
        Self::checked(vertices, edges, false)
    }

    /// A graph whose edges go from their first end to their second. It fails as [`undirected`](Self::undirected) does.
    pub fn directed(vertices: u32, edges: impl IntoIterator<Item = (u32, u32)>) -> Result<Self> {
        Self::checked(vertices, edges, true)
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> u32 {
        self.csr.len() as u32
    }

    /// The number of edges, as they were listed.
    pub fn edge_count(&self) -> u64 {
        self.edges as u64
    }

    /// Whether edges go one way.
    pub fn is_directed(&self) -> bool {
        self.directed
    }

    /// The vertices one step from `vertex`, each once, in board order.
    ///
    /// # Panics
    /// If there is no such vertex.
    pub fn neighbors(&self, vertex: u32) -> impl Iterator<Item = u32> + use<> {
        let mut row = self.csr.row(vertex).to_vec();
        row.sort_unstable();
        row.dedup();
        row.into_iter()
    }

    /// What the file calls `vertex`. In a graph that was not read from a file, that is its number.
    ///
    /// # Panics
    /// If there is no such vertex.
    pub fn name(&self, vertex: u32) -> Cow<'_, str> {
        assert!(vertex < self.vertex_count(), "there is no vertex {vertex}");
        self.names.get(vertex)
    }

    /// The vertex with this name.
    pub fn vertex(&self, name: &str) -> Option<u32> {
        self.names
            .find(name)
            .filter(|&vertex| vertex < self.vertex_count())
    }

    fn checked(
        vertices: u32,
        edges: impl IntoIterator<Item = (u32, u32)>,
        directed: bool,
    ) -> Result<Self> {
        let pairs: Vec<[u32; 2]> = edges.into_iter().map(Into::into).collect();
        if let Some(&end) = pairs.as_flattened().iter().find(|&&end| end >= vertices) {
            return Err(missing(end, vertices));
        }
        Self::build(
            vertices as usize,
            &pairs,
            Names::From(0),
            directed,
            &Limits::default(),
        )
    }

    /// Builds from pairs of vertices, or of their names if those are consecutive numbers.
    pub(crate) fn build(
        vertices: usize,
        pairs: &[[u32; 2]],
        names: Names,
        directed: bool,
        limits: &Limits,
    ) -> Result<Self> {
        Self::afford(vertices as u64, pairs.len() as u64, limits)?;
        let first = if let Names::From(first) = names {
            first
        } else {
            0
        };
        let csr = Csr::build(
            vertices,
            vertices,
            &Edges {
                pairs,
                first,
                directed,
            },
            limits,
        )?;
        Ok(Self {
            csr,
            names,
            edges: pairs.len(),
            directed,
        })
    }

    /// Refuses a graph that is too large to read and search.
    pub(crate) fn afford(vertices: u64, edges: u64, limits: &Limits) -> Result<()> {
        let board = || match edges {
            0 => format!("a board of {}", count(vertices, "vertex")),
            _ => format!(
                "a board of {} and {}",
                count(vertices, "vertex"),
                count(edges, "edge")
            ),
        };
        limits.afford(
            vertices
                .saturating_mul(24)
                .saturating_add(edges.saturating_mul(16)),
            board,
        )?;
        if vertices > Self::MOST_VERTICES || edges > Self::MOST_EDGES {
            let (most_vertices, most_edges) = (Self::MOST_VERTICES, Self::MOST_EDGES);
            return Err(Error::limit(format!(
                "{} is past the limit of {most_vertices} vertices and {most_edges} edges",
                board()
            )));
        }
        Ok(())
    }

    /// The memory that the graph holds, without its names.
    pub(crate) fn bytes(&self) -> u64 {
        (size_of::<u32>() * (self.csr.len() + self.csr.entries())) as u64
    }

    /// Refuses to search this graph if it is too large for `limits`.
    pub(crate) fn afford_search(&self, limits: &Limits) -> Result<()> {
        let vertices = u64::from(self.vertex_count());
        let more = (24 * vertices + 16 * self.edge_count()).saturating_sub(self.bytes());
        let board = || {
            format!(
                "a board of {} and {}",
                count(vertices, "vertex"),
                count(self.edge_count(), "edge")
            )
        };
        limits.holding(self.bytes()).afford(more, board)
    }

    /// Fails unless the graph has this vertex.
    pub(crate) fn check(&self, vertex: u32) -> Result<()> {
        if vertex < self.vertex_count() {
            Ok(())
        } else {
            Err(missing(vertex, self.vertex_count()))
        }
    }

    /// For each vertex, those from which it is one step.
    pub(crate) fn predecessors(&self, limits: &Limits) -> Result<Cow<'_, Csr>> {
        Ok(if self.directed {
            Cow::Owned(self.csr.reversed(limits)?)
        } else {
            Cow::Borrowed(&self.csr)
        })
    }
}

fn missing(vertex: u32, vertices: u32) -> Error {
    Error::input(format!(
        "there is no vertex {vertex}: the graph has {}, from 0",
        count(vertices.into(), "vertex")
    ))
}

struct Edges<'a> {
    pairs: &'a [[u32; 2]],
    first: u32,
    directed: bool,
}

impl Arcs for Edges<'_> {
    fn len(&self) -> usize {
        self.pairs.len() * if self.directed { 1 } else { 2 }
    }

    #[inline(always)]
    fn list(&self, part: usize, parts: usize, mut sink: impl FnMut(u32, u32)) {
        let Self {
            pairs,
            first,
            directed,
        } = *self;
        for [from, to] in &pairs[threads::share(pairs.len(), part, parts)] {
            let (from, to) = (from - first, to - first);
            sink(from, to);
            if !directed {
                sink(to, from);
            }
        }
    }
}
