//! A graph as it was listed, and the step from there to compressed rows.

use std::borrow::Cow;
use std::sync::Arc;

use super::direction::{Direction, Mirrors};
use super::mirrors::Listings;
use crate::board::{Arcs, Csr, Graph, Labels, Links, Maze, Names, Weights};
use crate::error::{Error, Result, count};
use crate::limits::Limits;
use crate::machine::buffer::reserve;
use crate::machine::threads;

/// What an edge costs while it is merged with its mirror: its place in a row and among those that stay, and its copy.
/// A row is sorted at 24 bytes an edge, and one row may have them all.
const BYTES_PER_MERGED_EDGE: u64 = 40;
/// A weight is held as it was listed, and for each of two arcs.
const WEIGHT_COPIES: u64 = 3;

/// A whole graph whose rows are still to be built. A maze needs none: it has no pairs, and its `names` hold it.
pub(crate) struct EdgeList {
    pub(super) vertices: usize,
    /// Pairs of vertices, or of their names if those are consecutive numbers.
    pub(super) pairs: Vec<[u32; 2]>,
    /// A weight for each pair, if they are kept.
    pub(super) weights: Option<Weights>,
    pub(super) names: Names,
    pub(super) labels: Option<Box<Labels>>,
    pub(super) direction: Direction,
}

impl From<Maze> for EdgeList {
    fn from(maze: Maze) -> Self {
        Self {
            vertices: maze.vertex_count(),
            pairs: Vec::new(),
            weights: None,
            names: Names::Cells(maze.into()),
            labels: None,
            direction: Direction::default(),
        }
    }
}

impl EdgeList {
    pub fn vertex_count(&self) -> usize {
        self.vertices
    }

    pub fn edge_count(&self) -> usize {
        self.pairs.len()
    }

    /// Its vertices and edges or, for a maze, its cells.
    pub fn work(&self) -> usize {
        match &self.names {
            Names::Cells(maze) => maze.rows() * maze.columns(),
            _ => self.vertices + self.edge_count(),
        }
    }

    pub fn names(&self) -> &Names {
        &self.names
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
            self.direction.state_all(directed);
        }
        self
    }

    /// Builds the graph. `directed` holds unless the direction is stated. A maze is never directed.
    pub fn build(&self, directed: bool, limits: &Limits) -> Result<Graph> {
        if let Names::Cells(maze) = &self.names {
            return Ok(graph_of(maze));
        }
        let directed = self.direction.directed.unwrap_or(directed);
        let listed = if directed {
            self.as_arcs()?
        } else {
            self.as_edges(limits)?
        };
        Graph::afford(self.vertices as u64, listed.pairs.len() as u64, limits)?;
        let edges = Edges {
            pairs: &listed.pairs,
            first: self.first_end(),
            directed,
        };
        let (csr, weights) = match &listed.weights {
            Some(weights) => {
                let (csr, weights) = self.weighted_rows(weights, edges, limits)?;
                (csr, Some(weights))
            }
            None => (
                Csr::build(self.vertices, self.vertices, &edges, limits)?,
                None,
            ),
        };
        Ok(Graph {
            links: Links::Rows(csr),
            weights,
            names: self.names.clone(),
            labels: self.labels.clone(),
            edges: listed.count,
            directed,
        })
    }

    /// What the pairs call vertex 0.
    fn first_end(&self) -> u32 {
        match self.names {
            Names::From(first) => first,
            _ => 0,
        }
    }

    fn as_listed(&self) -> Listed<'_> {
        Listed {
            pairs: Cow::from(&self.pairs),
            weights: self.weights.as_ref().map(Cow::Borrowed),
            count: self.pairs.len(),
        }
    }

    /// The edges, and then the reverse of each that goes both ways.
    fn as_arcs(&self) -> Result<Listed<'_>> {
        let mut arcs = self.as_listed();
        if self.direction.mirrors == Mirrors::Implied {
            for edge in 0..self.pairs.len() {
                let [from, to] = self.pairs[edge];
                if from != to {
                    arcs.add_mirror(edge)?;
                }
            }
            arcs.count = arcs.pairs.len();
            return Ok(arcs);
        }
        for edge in self.direction.two_way.iter().cloned().flatten() {
            arcs.add_mirror(edge)?;
        }
        Ok(arcs)
    }

    /// The edges, with those that are listed from both ends taken once.
    fn as_edges(&self, limits: &Limits) -> Result<Listed<'_>> {
        if self.direction.mirrors != Mirrors::Merged {
            return Ok(self.as_listed());
        }
        Graph::afford(self.vertices as u64, 0, limits)?;
        self.afford_more(BYTES_PER_MERGED_EDGE, limits)?;
        let listings = Listings {
            vertices: self.vertices,
            first: self.first_end(),
            pairs: &self.pairs,
            weights: self.weights.as_ref(),
        };
        let kept = listings.without_mirrors(limits)?;
        let weights = self.weights.as_ref().map(|weights| weights.gather(&kept));
        Ok(Listed {
            pairs: kept.iter().map(|&edge| self.pairs[edge as usize]).collect(),
            weights: weights.transpose()?.map(Cow::Owned),
            count: kept.len(),
        })
    }

    /// The rows that these `edges` make, and the weight of each entry. The arcs are sorted once, by their numbers.
    fn weighted_rows(
        &self,
        weights: &Weights,
        edges: Edges,
        limits: &Limits,
    ) -> Result<(Csr, Weights)> {
        let beside_weights = limits.holding(WEIGHT_COPIES * weights.bytes());
        Graph::afford(
            self.vertices as u64,
            edges.pairs.len() as u64,
            &beside_weights,
        )?;
        let ends = edges.pairs.as_flattened();
        let mut csr = Csr::build(self.vertices, ends.len(), &Numbered(edges), limits)?;
        let arc = |number: u32| (ends[number as usize] - edges.first, number as usize / 2);
        let weights = weights.resolve(&mut csr, arc, limits)?;
        Ok((csr, weights))
    }

    /// Refuses a step that takes so many bytes for each edge, beside the list itself.
    fn afford_more(&self, bytes_per_edge: u64, limits: &Limits) -> Result<()> {
        let edges = self.pairs.len() as u64;
        let held = limits.holding(size_of_val(&self.pairs[..]) as u64);
        let job = || format!("a board of {}", count(edges, "edge"));
        held.afford(bytes_per_edge * edges, job)
    }
}

fn graph_of(maze: &Arc<Maze>) -> Graph {
    Graph {
        links: Links::Maze(maze.clone()),
        weights: None,
        names: Names::Cells(maze.clone()),
        labels: None,
        edges: maze.edge_count() as usize,
        directed: false,
    }
}

/// The edges that go into the rows.
struct Listed<'a> {
    pairs: Cow<'a, [[u32; 2]]>,
    weights: Option<Cow<'a, Weights>>,
    /// How many edges the board is said to have.
    count: usize,
}

impl Listed<'_> {
    fn add_mirror(&mut self, edge: usize) -> Result<()> {
        let pairs = self.pairs.to_mut();
        let [from, to] = pairs[edge];
        reserve(pairs, 1)?;
        pairs.push([to, from]);
        if let Some(weights) = &mut self.weights {
            let weight = weights.get(edge);
            weights.to_mut().push(weight)?;
        }
        Ok(())
    }
}

/// Edges as arcs between vertices that count from 0.
#[derive(Clone, Copy)]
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

/// The same arcs in the same order, each with a number for an entry: the place of its end among all ends.
struct Numbered<'a>(Edges<'a>);

impl Arcs for Numbered<'_> {
    fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn list(&self, part: usize, parts: usize, mut sink: impl FnMut(u32, u32)) {
        let Self(edges) = *self;
        for place in threads::share(edges.pairs.len(), part, parts) {
            let [from, to] = edges.pairs[place];
            let first_end = 2 * place as u32;
            sink(from - edges.first, first_end + 1);
            if !edges.directed {
                sink(to - edges.first, first_end);
            }
        }
    }
}
