//! Makes graphs.
//!
//! Each vertex in turn is joined to an earlier one, its parent, and perhaps to a second. The edges to the parents
//! span the graph and come first in the list, so cutting the list short at the family's limit leaves it connected.
//! Names, order and directions are then shuffled, so that no program can lean on how the graph was grown.

use std::ops::Range;

use super::{MIN_SIZE, Recipe, Shape, numbers};
use crate::answer::statement::{GraphClass, GraphFamily, Start};
use crate::stress::case::{Edge, GraphCase};
use crate::stress::random::Random;

/// A diamond adds two sides and a tip to the tip before it.
const DIAMOND_VERTICES: u32 = 3;
const DIAMOND_EDGES: u64 = 4;
/// The bounds on the width of a layer or a caterpillar, and on the number of islands.
const MIN_SPREAD: u32 = 2;
const MAX_SPREAD: u32 = 4;
/// The most stray edges in a rough graph.
const MAX_STRAY_EDGES: u32 = 2;

/// In a tangle, a vertex is joined to two of so many before it, and so often an arc has another beside it that leads
/// back. With these, a search that remembers what it found within a cycle errs on about one small tangle in six.
const TANGLE_REACH: u32 = 3;
const BACK_ARC_PERCENT: u32 = 50;

/// How often a vertex of a layer has a second edge.
const SECOND_EDGE_PERCENT: u32 = 70;
/// How often a vertex keeps its parent, in a random graph that need not be connected.
const KEPT_PARENT_PERCENT: u32 = 75;
/// How often the goal of a rough graph is anywhere, rather than at the far end.
const STRAY_GOAL_PERCENT: u32 = 30;
/// How often the stated start of a rough graph is anywhere, rather than where the graph has grown from.
const STRAY_START_PERCENT: u32 = 30;
/// How often a rough graph has no edge, if its family allows.
const EDGELESS_PERCENT: u32 = 3;

/// A dense graph draws this many times the edges that it may have, since some repeat.
const DENSE_DRAWS: u32 = 2;
/// Below `FEW_VERTICES` it is nearly complete, so that most of them repeat.
const NEARLY_COMPLETE_DRAWS: u32 = 5;
const FEW_VERTICES: u32 = 1000;

/// The edges, the set that finds repeats, and the text, with room to grow.
const BYTES_PER_VERTEX: u64 = 150;
const BYTES_PER_DENSE_VERTEX: u64 = 1000;
/// The text of the weights makes that so many times as much at most.
const WEIGHTED_FACTOR: u64 = 2;

/// The edges for each vertex that layers, lattices and islands have, that a tangle has, and that make a graph dense.
const MESH_EDGES: u64 = 2;
const TANGLE_EDGES: u64 = 3;
const DENSE_EDGES: u64 = 10;

pub fn shapes(family: &GraphFamily) -> &'static [Shape] {
    use Shape::*;
    const TREES: &[Shape] = &[Path, Star, Random, Caterpillar];
    const ALL: &[Shape] = &[
        Diamonds,
        Dense,
        Path,
        Star,
        Layers,
        Random,
        Lattice,
        Cycle,
        Caterpillar,
        Islands,
        Tangle,
    ];
    let without = |last: &[Shape]| ALL.strip_suffix(last).expect("those come last");
    match family.class {
        GraphClass::Tree => TREES,
        GraphClass::Connected => without(&[Islands, Tangle]),
        _ if is_walked(family) => ALL,
        _ => without(&[Tangle]),
    }
}

/// Whether its graphs may have cycles of arcs, and a start to walk from. There it matters which cycles have a way out.
fn is_walked(family: &GraphFamily) -> bool {
    family.class == GraphClass::Directed && family.start != Start::Unstated
}

/// Where a shape has more edges than vertices, the limit on edges can come first.
pub fn fitting_size(family: &GraphFamily, shape: Shape, size: u32) -> u32 {
    let edges = family.max_edges;
    let vertices = match shape {
        Shape::Diamonds => 1 + edges / DIAMOND_EDGES * u64::from(DIAMOND_VERTICES),
        Shape::Layers | Shape::Lattice | Shape::Islands => edges / MESH_EDGES,
        Shape::Tangle => edges / TANGLE_EDGES,
        Shape::Dense => edges.div_ceil(DENSE_EDGES),
        _ => size.into(),
    };
    vertices.clamp(MIN_SIZE.into(), size.into()) as u32
}

pub fn memory(family: &GraphFamily, recipe: Recipe) -> u64 {
    let per_vertex = match recipe.shape {
        Shape::Dense => BYTES_PER_DENSE_VERTEX,
        _ => BYTES_PER_VERTEX,
    };
    let factor = family.weights.map_or(1, |_| WEIGHTED_FACTOR);
    factor * per_vertex * u64::from(recipe.size)
}

pub fn least(family: &GraphFamily) -> Option<GraphCase> {
    family.may_lack_edges.then_some(GraphCase {
        family: *family,
        vertices: 1,
        start: 0,
        edges: Vec::new(),
    })
}

pub fn make(family: &GraphFamily, recipe: Recipe, random: &mut Random) -> GraphCase {
    let vertices = recipe.size;
    let max_edges = u32::try_from(family.max_edges_on(vertices)).unwrap_or(u32::MAX);
    let mut graph = GraphCase {
        family: *family,
        vertices,
        start: 0,
        edges: grow(family, recipe, max_edges, random),
    };

    let extra_edges = match recipe.shape {
        Shape::Dense if vertices < FEW_VERTICES => max_edges.saturating_mul(NEARLY_COMPLETE_DRAWS),
        Shape::Dense => max_edges.saturating_mul(DENSE_DRAWS),
        Shape::Random => random.within(0, vertices),
        _ => 0,
    };
    add_random_edges(&mut graph, extra_edges, random);
    if recipe.is_rough {
        let stray_edges = random.within(0, MAX_STRAY_EDGES);
        add_random_edges(&mut graph, stray_edges, random);
    }

    if family.class == GraphClass::Acyclic {
        for edge in &mut graph.edges {
            *edge = edge.ascending();
        }
    }
    graph.simplify();
    graph.edges.truncate(max_edges as usize);
    let may_be_edgeless = family.may_lack_edges && !family.class.is_connected();
    if may_be_edgeless && recipe.is_rough && random.chance(EDGELESS_PERCENT) {
        graph.edges.clear();
    }
    if let Some(weights) = family.weights {
        let bounds = numbers::bounds(weights, recipe, random);
        for edge in &mut graph.edges {
            edge.weight = random.among(bounds);
        }
    }
    disguise(&mut graph, recipe, random);
    graph
}

/// The edges to the parents, and then the second edges.
fn grow(family: &GraphFamily, recipe: Recipe, max_edges: u32, random: &mut Random) -> Vec<Edge> {
    let mut grower = Grower::new(recipe, max_edges, random);
    let mut edges = Vec::new();
    let mut second_edges = Vec::new();
    for vertex in 1..recipe.size {
        let joins = grower.join(vertex, random);
        if let Some(parent) = joins.parent {
            edges.push(Edge::new(parent, vertex));
        }
        if let Some(second) = joins.second {
            second_edges.push(Edge::new(second, vertex));
        }
    }
    if recipe.shape == Shape::Cycle {
        let mut last = recipe.size - 1;
        if is_walked(family) && recipe.size > MIN_SIZE {
            // The last vertex is the way out, an odd number of steps from the start. Where two take turns, it is first
            // offered to the second, so on an odd cycle the walk can be twice as long as any path.
            last -= 1;
            let last_odd = if last % 2 == 1 { last } else { last - 1 };
            edges[last as usize].from = last_odd;
        }
        second_edges.push(Edge::new(last, 0));
    }
    if recipe.shape == Shape::Random && !family.class.is_connected() {
        // The first edge always stays, since a graph has one at least.
        edges.retain(|edge| edge.to == 1 || random.chance(KEPT_PARENT_PERCENT));
    }
    edges.append(&mut second_edges);
    if recipe.shape == Shape::Tangle {
        add_back_arcs(&mut edges, random);
    }
    edges
}

/// They leave only vertices that have an arc already, so every dead end stays one.
fn add_back_arcs(arcs: &mut Vec<Edge>, random: &mut Random) {
    for index in 0..arcs.len() {
        let from = arcs[index].from;
        if from > 0 && random.chance(BACK_ARC_PERCENT) {
            arcs.push(Edge::new(from, random.below(from)));
        }
    }
}

fn add_random_edges(graph: &mut GraphCase, count: u32, random: &mut Random) {
    graph.edges.reserve(count as usize);
    for _ in 0..count {
        let from = random.below(graph.vertices);
        let to = random.below(graph.vertices);
        graph.edges.push(Edge::new(from, to));
    }
}

/// Shuffles the names, the edges and the ends of each. As a rule a start stays at the root, and a goal at the far end.
fn disguise(graph: &mut GraphCase, recipe: Recipe, random: &mut Random) {
    let family = graph.family;
    let mut names: Vec<u32> = (0..graph.vertices).collect();
    let mut movable = 0..names.len();
    match family.start {
        Start::First => movable.start += 1,
        Start::InHeader if recipe.is_rough && random.chance(STRAY_START_PERCENT) => {
            graph.start = random.below(graph.vertices);
        }
        Start::InHeader | Start::Unstated => {}
    }
    if family.ends_at_last {
        let goal_strays = recipe.is_rough && random.chance(STRAY_GOAL_PERCENT);
        if !goal_strays {
            movable.end -= 1;
        }
    }
    random.shuffle(&mut names[movable]);
    graph.rename(&names);

    random.shuffle(&mut graph.edges);
    if !family.class.is_directed() {
        for edge in &mut graph.edges {
            if random.coin() {
                *edge = edge.reversed();
            }
        }
    }
}

/// The earlier vertices that a new one is joined to.
#[derive(Default)]
struct Joins {
    /// Only the first vertex of an island has none.
    parent: Option<u32>,
    second: Option<u32>,
}

impl Joins {
    fn to(parent: u32) -> Self {
        Self::to_both(parent, None)
    }

    fn to_both(parent: u32, second: Option<u32>) -> Self {
        let parent = Some(parent);
        Self { parent, second }
    }
}

/// Says where each vertex of a shape is joined, from vertex 1 on.
struct Grower {
    shape: Shape,
    /// The most vertices in a layer, or the vertices in a segment of a caterpillar.
    width: u32,
    islands: u32,
    lattice_side: u32,
    /// The diamonds hang from this vertex. The vertices that are left over lead up to it, as a path.
    first_tip: u32,
    previous_layer: Range<u32>,
    layer: Range<u32>,
}

impl Grower {
    fn new(recipe: Recipe, max_edges: u32, random: &mut Random) -> Self {
        let tree_edges = recipe.size - 1;
        // Each diamond takes one edge beyond those of the tree.
        let diamonds = (tree_edges / DIAMOND_VERTICES).min(max_edges - tree_edges);
        let width = random.within(MIN_SPREAD, MAX_SPREAD);
        let islands = random.within(MIN_SPREAD, MAX_SPREAD);
        Self {
            shape: recipe.shape,
            width,
            islands,
            lattice_side: recipe.size.isqrt(),
            first_tip: tree_edges - DIAMOND_VERTICES * diamonds,
            previous_layer: 0..0,
            layer: 0..1,
        }
    }

    fn join(&mut self, vertex: u32, random: &mut Random) -> Joins {
        match self.shape {
            Shape::Path | Shape::Cycle => Joins::to(vertex - 1),
            Shape::Caterpillar => Joins::to((vertex - 1) / self.width * self.width),
            Shape::Star => self.join_star(vertex),
            Shape::Diamonds => self.join_diamonds(vertex),
            Shape::Lattice => self.join_lattice(vertex),
            Shape::Layers => self.join_layers(vertex, random),
            Shape::Islands => self.join_islands(vertex, random),
            Shape::Tangle => Self::join_tangle(vertex, random),
            _ => Joins::to(random.below(vertex)),
        }
    }

    /// Vertex 0 is the centre of most stars, and a leaf of the others.
    fn join_star(&self, vertex: u32) -> Joins {
        let centre = if self.width == MIN_SPREAD { 1 } else { 0 };
        Joins::to(if vertex == centre { 0 } else { centre })
    }

    fn join_diamonds(&self, vertex: u32) -> Joins {
        if vertex <= self.first_tip {
            return Joins::to(vertex - 1);
        }
        match (vertex - self.first_tip) % DIAMOND_VERTICES {
            // The two sides hang from the tip before them, and the next tip from both.
            1 => Joins::to(vertex - 1),
            2 => Joins::to(vertex - 2),
            _ => Joins::to_both(vertex - 1, Some(vertex - 2)),
        }
    }

    fn join_lattice(&self, vertex: u32) -> Joins {
        let starts_a_row = vertex.is_multiple_of(self.lattice_side);
        if starts_a_row {
            return Joins::to(vertex - self.lattice_side);
        }
        let above = vertex.checked_sub(self.lattice_side);
        Joins::to_both(vertex - 1, above)
    }

    /// The parent is in the layer before. The second may be in the vertex's own layer too.
    fn join_layers(&mut self, vertex: u32, random: &mut Random) -> Joins {
        if vertex == self.layer.end {
            let width = random.within(1, self.width);
            self.previous_layer = self.layer.clone();
            self.layer = vertex..vertex.saturating_add(width);
        }
        let previous = &self.previous_layer;
        let mut second = None;
        if random.chance(SECOND_EDGE_PERCENT) {
            second = Some(random.within(previous.start, vertex - 1));
        }
        let parent = random.within(previous.start, previous.end - 1);
        Joins::to_both(parent, second)
    }

    fn join_tangle(vertex: u32, random: &mut Random) -> Joins {
        let parent = random.within(vertex.saturating_sub(TANGLE_REACH), vertex - 1);
        let second = random.within(vertex.saturating_sub(TANGLE_REACH), vertex - 1);
        Joins::to_both(parent, Some(second))
    }

    /// An island is the vertices with one remainder. One edge always stands, from vertex 0 to vertex 1.
    fn join_islands(&self, vertex: u32, random: &mut Random) -> Joins {
        if vertex == 1 {
            return Joins::to(0);
        }
        if vertex <= self.islands {
            return Joins::default();
        }
        let earlier_on_island = vertex / self.islands;
        let parent = vertex - self.islands * random.within(1, earlier_on_island);
        let second = vertex - self.islands * random.within(1, earlier_on_island);
        Joins::to_both(parent, Some(second))
    }
}
