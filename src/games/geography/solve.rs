//! Geography's solver.
//!
//! The player to move wins exactly if every maximum matching covers the token (Fraenkel, Scheinerman and Ullman, 1993).
//! If all do, he takes one and always moves to the token's partner. Should the other ever reach a vertex without one,
//! swapping the edges of the walk would give a maximum matching that misses the start. If one misses the start, the other
//! does the same with that one: a walk from the start to another single vertex would augment it.
//!
//! So a move wins exactly if some maximum matching of the board without the token misses its vertex. The full forest of
//! one such matching shows all those vertices. If one is beside the start, the start joins the matching through it.

use std::sync::Arc;

use super::Geography;
use crate::board::Graph;
use crate::error::{Result, count};
use crate::kernels::{Forest, Matching};
use crate::limits::Limits;

/// The answer's own matching, a session's, and that of a line or a replay.
const MATCHINGS_HELD: u64 = 3;
/// The barrier has at most one vertex of each pair.
const BARRIER_BYTES_PER_VERTEX: u64 = 2;

pub fn solve<'a>(graph: &'a Graph, start: u32, limits: &Limits) -> Result<Geography<'a>> {
    graph.require_two_way("geography", limits)?;
    graph.check(start)?;
    let vertices = graph.vertex_count();
    let job = || format!("geography on {}", count(vertices.into(), "vertex"));
    limits.holding(graph.bytes()).afford(bytes(graph), job)?;

    let mut matching = Matching::empty(vertices as usize);
    matching.remove(start);
    let forest = matching.maximize(&graph.links, limits)?;
    let barrier = (0..vertices).filter(|&vertex| forest.is_odd(vertex));
    let barrier = barrier.collect();
    match first_even_neighbor(graph, start, &forest) {
        Some(winning) => forest.attach(start, winning),
        None => matching.restore(start),
    }
    Ok(Geography {
        graph,
        start,
        matching: Arc::new(matching),
        barrier,
    })
}

/// The memory of an answer, with the positions that are played from it and one search. So no move can fail for want of it.
pub fn bytes(graph: &Graph) -> u64 {
    let matchings = MATCHINGS_HELD * Matching::BYTES_PER_VERTEX;
    let per_vertex = matchings + BARRIER_BYTES_PER_VERTEX + Forest::BYTES_PER_VERTEX;
    per_vertex * u64::from(graph.vertex_count())
}

/// The first winning move from `token`, given the full forest of the board without it.
pub fn first_even_neighbor(graph: &Graph, token: u32, forest: &Forest) -> Option<u32> {
    let row = graph.row(token);
    let neighbors = row.iter().copied();
    neighbors.filter(|&next| forest.is_even(next)).min()
}
