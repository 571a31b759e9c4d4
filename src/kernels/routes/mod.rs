//! Dijkstra's search, backwards from the end of a game with weights.
//!
//! Positions are settled in the order of their labels. A move makes a label greater, so the least label that is not
//! settled can be bettered by no other. What a settled position offers to those before it is the caller's [`Rule`]:
//! the cheapest route takes the least offer, and a game may let one player take the greatest (Knuth, 1977).
//!
//! O(n + m) time for weights of 64 bits, but for a logarithm among free moves. Memory: 12 bytes a position, and the
//! queue, which has at most an entry of 16 bytes for each arc.

mod label;
mod meeting;
mod queue;
mod search;

pub(crate) use label::Label;
pub(crate) use meeting::{Route, cheapest_route};

use self::search::Search;
use crate::board::WeightedRows;
use crate::error::Result;
use crate::limits::Limits;

/// How the label of a position follows from those of its moves.
pub(crate) trait Rule {
    /// The positions on each vertex: whose turn it is, where players alternate. A position is numbered by its vertex,
    /// and within that by its turn.
    const TURNS: u32;

    /// Offers a position, which has `label` so far, a move with the label `offer`. It tells whether the position is to
    /// be queued with the label that it has now.
    fn offer(&mut self, position: u32, label: &mut Label, offer: Label) -> bool;

    /// Readies the cache for an offer to a position on this vertex, where the rule keeps something of its own.
    #[inline(always)]
    fn prefetch(&self, _vertex: u32) {}
}

/// One player, who takes the least.
struct Cheapest;

impl Rule for Cheapest {
    const TURNS: u32 = 1;

    #[inline(always)]
    fn offer(&mut self, _: u32, label: &mut Label, offer: Label) -> bool {
        label.lower_to(offer)
    }
}

/// For each vertex, the label of the cheapest route to `goal` that has the fewest steps.
pub(crate) fn cheapest_routes(
    before: &WeightedRows,
    goal: u32,
    limits: &Limits,
) -> Result<Vec<Label>> {
    settle(before, &[goal], &mut Cheapest, limits)
}

/// The label of each position, from the `ends` of the game. `before` has the edges that lead to each vertex.
pub(crate) fn settle<R: Rule>(
    before: &WeightedRows,
    ends: &[u32],
    rule: &mut R,
    limits: &Limits,
) -> Result<Vec<Label>> {
    let mut search = Search::new(before, ends, rule, &limits.holding(before.bytes()))?;
    search.finish(rule)?;
    Ok(search.labels)
}
