//! Makes a graph smaller, and mends it so that it stays in its family.

use std::ops::Range;

use crate::answer::statement::{GraphClass, Start};
use crate::stress::case::{Edge, GraphCase};
use crate::stress::components::component_leaders;

/// What is done to a span of vertices or edges. The steps that remove most come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GraphStep {
    DropVertices,
    ContractEdges,
    DropEdges,
    /// It removes nothing, but makes the input easier to read.
    SortEdges,
}

impl GraphStep {
    pub const ALL: [Self; 4] = [
        Self::DropVertices,
        Self::ContractEdges,
        Self::DropEdges,
        Self::SortEdges,
    ];

    /// The length of the list that its spans are taken from.
    pub fn items(self, graph: &GraphCase) -> usize {
        match self {
            Self::DropVertices => graph.vertices as usize,
            Self::ContractEdges | Self::DropEdges => graph.edges.len(),
            Self::SortEdges => 1,
        }
    }

    pub fn removes(self) -> bool {
        self != Self::SortEdges
    }

    /// Returns whether what is left is valid.
    pub fn apply(self, span: Range<usize>, graph: &mut GraphCase) -> bool {
        let mut kept = vec![true; graph.vertices as usize];
        match self {
            Self::DropVertices => kept[span].fill(false),
            Self::ContractEdges => contract(graph, span, &mut kept),
            Self::DropEdges => drop(graph.edges.drain(span)),
            Self::SortEdges => graph.edges.sort_unstable(),
        }
        drop_loose_edges(graph, &kept);
        if graph.family.class.is_connected() {
            keep_first_component(graph, &mut kept);
        }
        let has_lost_start = graph.family.start == Start::InHeader && !kept[graph.start as usize];
        if has_lost_start || !kept.contains(&true) {
            return false;
        }
        renumber(graph, &kept);
        graph.simplify();

        // A contraction can close a cycle.
        let must_be_acyclic = graph.family.class == GraphClass::Acyclic;
        let has_enough_edges = graph.family.may_lack_edges || !graph.edges.is_empty();
        has_enough_edges && (!must_be_acyclic || graph.is_acyclic())
    }
}

/// Merges the ends of each edge in `span`. A merged group goes by its lowest vertex, unless that would lose the goal.
fn contract(graph: &mut GraphCase, span: Range<usize>, kept: &mut [bool]) {
    let mut leaders = component_leaders(graph.vertices, &graph.edges[span]);
    let goal = graph.vertices - 1;
    let goal_leader = leaders[goal as usize];
    let goal_meets_start = goal_leader == 0;
    if graph.family.ends_at_last && !goal_meets_start {
        for leader in &mut leaders {
            if *leader == goal_leader {
                *leader = goal;
            }
        }
    }
    graph.rename(&leaders);
    for (vertex, &leader) in leaders.iter().enumerate() {
        kept[vertex] = leader as usize == vertex;
    }
}

/// Drops the edges with an end that is not kept.
fn drop_loose_edges(graph: &mut GraphCase, kept: &[bool]) {
    let is_kept = |edge: &Edge| kept[edge.from as usize] && kept[edge.to as usize];
    graph.edges.retain(is_kept);
}

/// Keeps only what is joined to the lowest vertex that is kept.
fn keep_first_component(graph: &mut GraphCase, kept: &mut [bool]) {
    let Some(first) = kept.iter().position(|&is_kept| is_kept) else {
        return;
    };
    let leaders = component_leaders(graph.vertices, &graph.edges);
    for (vertex, &leader) in leaders.iter().enumerate() {
        kept[vertex] &= leader as usize == first;
    }
    drop_loose_edges(graph, kept);
}

/// Numbers the vertices that are kept from 0, in their order.
fn renumber(graph: &mut GraphCase, kept: &[bool]) {
    let mut numbers = Vec::with_capacity(kept.len());
    let mut count = 0;
    for &is_kept in kept {
        numbers.push(count);
        count += u32::from(is_kept);
    }
    graph.vertices = count;
    graph.rename(&numbers);
}
