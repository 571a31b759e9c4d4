//! Chooses the part of a graph to draw: all of a small one, and of a large one what lies around the line of play.

use std::collections::{BTreeMap, BTreeSet};

use super::adjacency::Adjacency;
use super::bands::LayerSizes;
use super::strands::Load;
use crate::answer::Step;
use crate::error::Result;
use crate::session::Story;

// The most that stays legible when it is drawn whole.
const MAX_WHOLE_VERTICES: u32 = 100;
const MAX_WHOLE_EDGES: usize = 200;
const MAX_WHOLE_LAYERS: usize = 16;
const MAX_WHOLE_LAYER_SIZE: usize = 18;

/// A story keeps track of no more vertices, so a part could not show the pieces on any more.
pub const MAX_PART_VERTICES: usize = Story::MAX_OCCUPIED;
/// A part grows into no layer of which it has so many vertices.
const MAX_PART_LAYER_SIZE: usize = 7;
/// The most neighbours that one vertex brings into a part.
const MAX_BROUGHT: usize = 5;
/// Without layers, a part stops at so many times its seeds, but may always have `MIN_ROOM` vertices.
const MAX_GROWTH: usize = 4;
const MIN_ROOM: usize = 20;
/// A part with more edges for each vertex is a tangle.
const MAX_EDGES_PER_VERTEX: usize = 2;

/// An edge of a part, by the places of its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
}

impl Edge {
    pub fn reversed(self) -> Self {
        Self {
            from: self.to,
            to: self.from,
        }
    }

    pub fn is_loop(self) -> bool {
        self.from == self.to
    }
}

/// A subgraph. A vertex's *place* is its index in `vertices`.
pub struct Part {
    /// In ascending order.
    pub vertices: Vec<u32>,
    /// In an undirected graph, an edge goes from its lower end.
    pub edges: BTreeSet<Edge>,
    /// What the strands of each edge stand for.
    pub loads: BTreeMap<Edge, Vec<Load>>,
}

impl Part {
    /// The whole graph, if it is small enough.
    pub fn whole(adjacency: &mut Adjacency, layer_sizes: &LayerSizes) -> Result<Option<Self>> {
        let vertex_count = adjacency.graph.vertex_count();
        if vertex_count > MAX_WHOLE_VERTICES
            || layer_sizes.all().count() > MAX_WHOLE_LAYERS
            || layer_sizes.all().any(|size| size > MAX_WHOLE_LAYER_SIZE)
        {
            return Ok(None);
        }
        let part = Self::induced(adjacency, (0..vertex_count).collect())?;
        if part.edges.len() > MAX_WHOLE_EDGES {
            return Ok(None);
        }
        Ok(Some(part))
    }

    /// The first of the `seeds`, and what lies near them. Where that would be a tangle, it keeps just the `steps`
    /// and the edges by which it grew.
    pub fn around(adjacency: &mut Adjacency, seeds: &[u32], steps: &[Step]) -> Result<Self> {
        let mut search = Search::new(seeds, adjacency.layers());
        search.run(adjacency)?;
        search.queue.sort_unstable();
        let mut part = Self::induced(adjacency, search.queue)?;
        if part.edges.len() > MAX_EDGES_PER_VERTEX * part.vertices.len() {
            part.keep_only(steps.iter().chain(&search.tree));
        }
        Ok(part)
    }

    pub fn place(&self, vertex: u32) -> Option<usize> {
        self.vertices.binary_search(&vertex).ok()
    }

    /// The way of a step, if both its ends are in the part.
    pub fn edge_of(&self, step: Step) -> Option<Edge> {
        Some(Edge {
            from: self.place(step.from)?,
            to: self.place(step.to)?,
        })
    }

    /// These vertices with every edge between them. It asks about each pair, since a row can be far longer.
    fn induced(adjacency: &mut Adjacency, vertices: Vec<u32>) -> Result<Self> {
        let is_directed = adjacency.graph.is_directed();
        let mut loads = BTreeMap::new();
        for (from, &vertex) in vertices.iter().enumerate() {
            let neighbors = adjacency.neighbors(vertex)?;
            for (to, &other) in vertices.iter().enumerate() {
                if (is_directed || from <= to) && neighbors.contains(other) {
                    loads.insert(Edge { from, to }, Load::of_edges(neighbors.edges_to(other)));
                }
            }
        }
        let edges = loads.keys().copied().collect();
        Ok(Self {
            vertices,
            edges,
            loads,
        })
    }

    /// Drops every edge that none of the `steps` takes, in either direction.
    fn keep_only<'s>(&mut self, steps: impl Iterator<Item = &'s Step>) {
        let taken: BTreeSet<Edge> = steps.filter_map(|&step| self.edge_of(step)).collect();
        self.edges
            .retain(|edge| taken.contains(edge) || taken.contains(&edge.reversed()));
    }
}

/// A breadth-first search that stops when a figure is full. Among layers it goes only outwards, and only one layer
/// beyond those of its seeds.
struct Search<'a> {
    layers: Option<&'a [u32]>,
    /// The seeds, and then the vertices that are found.
    queue: Vec<u32>,
    seed_count: usize,
    /// The step by which each vertex is found.
    tree: Vec<Step>,
    max_vertices: usize,
}

impl<'a> Search<'a> {
    fn new(seeds: &[u32], layers: Option<&'a [u32]>) -> Self {
        let mut queue = Vec::new();
        for &seed in seeds {
            if queue.len() < MAX_PART_VERTICES && !queue.contains(&seed) {
                queue.push(seed);
            }
        }
        let max_vertices = match layers {
            Some(_) => MAX_PART_VERTICES,
            None => (MAX_GROWTH * queue.len()).clamp(MIN_ROOM, MAX_PART_VERTICES),
        };
        Self {
            layers,
            seed_count: queue.len(),
            queue,
            tree: Vec::new(),
            max_vertices,
        }
    }

    fn run(&mut self, adjacency: &mut Adjacency) -> Result<()> {
        let mut head = 0;
        while let Some(&vertex) = self.queue.get(head) {
            if self.grows_from(vertex) {
                self.bring(vertex, &adjacency.neighbors(vertex)?.onward);
            }
            head += 1;
        }
        Ok(())
    }

    /// Adds the first few `neighbors` of `vertex` that are new.
    fn bring(&mut self, vertex: u32, neighbors: &[u32]) {
        let max_vertices = self.max_vertices.min(self.queue.len() + MAX_BROUGHT);
        for &next in neighbors {
            if self.queue.len() >= max_vertices || self.is_in_full_layer(next) {
                return;
            }
            if !self.queue.contains(&next) {
                self.queue.push(next);
                self.tree.push(Step::new(vertex, next));
            }
        }
    }

    fn grows_from(&self, vertex: u32) -> bool {
        let seeds = &self.queue[..self.seed_count];
        self.layers.is_none() || self.in_layer_of(vertex, seeds) > 0
    }

    fn is_in_full_layer(&self, vertex: u32) -> bool {
        self.in_layer_of(vertex, &self.queue) >= MAX_PART_LAYER_SIZE
    }

    /// How many of `others` share a layer with `vertex`.
    fn in_layer_of(&self, vertex: u32, others: &[u32]) -> usize {
        let Some(layers) = self.layers else {
            return 0;
        };
        let shares_layer = |&&other: &&u32| layers[other as usize] == layers[vertex as usize];
        others.iter().filter(shares_layer).count()
    }
}
