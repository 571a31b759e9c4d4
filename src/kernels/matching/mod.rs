//! Maximum matchings of general graphs, whose every edge goes both ways. Loops and repeated edges change nothing.
//!
//! `greedy` pairs nearly all the vertices that can be paired, and the `forest` of Edmonds's algorithm finds the rest.
//! One thread does it all, so the pairs depend on the graph alone.
//!
//! No library is used, since petgraph's `maximum_matching` (0.8.3) is too slow: on a random graph of 10⁵ vertices and
//! 3 × 10⁵ edges it took 46 s, where LEMON's took 0.5 s.

mod forest;
mod greedy;
#[cfg(test)]
mod tests;

pub(crate) use forest::Forest;

use crate::board::Links;
use crate::error::Result;
use crate::limits::Limits;
use crate::machine::buffer::afforded;
use crate::solver::Monitor;

/// The mate of a vertex that is in no pair.
const SINGLE: u32 = u32::MAX;
/// The mate of a vertex that has been taken out of the graph.
const REMOVED: u32 = u32::MAX - 1;

/// The vertices that are handled between two reports of progress.
const VERTICES_PER_CHECK: usize = 1 << 14;

/// Pairs of neighbours, no two with a vertex in common, in a graph from which vertices can be removed.
#[derive(Clone, Debug)]
pub(crate) struct Matching {
    mates: Vec<u32>,
}

impl Matching {
    pub const BYTES_PER_VERTEX: u64 = 4;

    /// No pairs, among so many vertices.
    pub fn empty(vertices: usize) -> Self {
        let mut mates = afforded(vertices);
        mates.fill(SINGLE);
        Self { mates }
    }

    /// Turns a matching that has no pairs yet into a maximum one, and returns the full forest that proves it so.
    pub fn maximize<'a>(&'a mut self, links: &'a Links, limits: &Limits) -> Result<Forest<'a>> {
        let mut monitor = Monitor::new(limits);
        greedy::pair_up(links, self, &mut monitor)?;
        Forest::maximizing(links, self, &mut monitor)
    }

    /// The other vertex of a pair.
    #[inline(always)]
    pub fn partner(&self, vertex: u32) -> Option<u32> {
        let mate = self.mates[vertex as usize];
        (mate < REMOVED).then_some(mate)
    }

    /// Whether a vertex is in the graph, but in no pair.
    #[inline(always)]
    pub fn is_single(&self, vertex: u32) -> bool {
        self.mates[vertex as usize] == SINGLE
    }

    #[inline(always)]
    pub fn is_removed(&self, vertex: u32) -> bool {
        self.mates[vertex as usize] == REMOVED
    }

    /// Pairs two vertices that have no partners. One that was removed comes back.
    #[inline(always)]
    pub fn pair(&mut self, one: u32, other: u32) {
        self.mates[one as usize] = other;
        self.mates[other as usize] = one;
    }

    /// Takes a vertex out of the graph. Returns its partner, which is now single.
    pub fn remove(&mut self, vertex: u32) -> Option<u32> {
        let partner = self.partner(vertex);
        if let Some(partner) = partner {
            self.mates[partner as usize] = SINGLE;
        }
        self.mates[vertex as usize] = REMOVED;
        partner
    }

    /// Brings a removed vertex back, as a single.
    pub fn restore(&mut self, vertex: u32) {
        self.mates[vertex as usize] = SINGLE;
    }
}
