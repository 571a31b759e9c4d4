//! Toll's solver: Dijkstra's search, backwards from the vertices that have no move.
//!
//! A position is a vertex and whose turn it is. The first player takes the least offer, so his position is settled as
//! in any search. The second takes the greatest, and would rather have a move that never ends: his is queued only when
//! every one of his moves is settled. What is never settled is a draw, since there the second player always has a move
//! that is not settled, and the first has no other.
//!
//! O(n + m) time, and 36 bytes a vertex beside the reversed edges and the queue.

use super::{FIRST, SECOND, TURNS, Toll};
use crate::board::Graph;
use crate::error::Result;
use crate::kernels::{self, Label, Rule};
use crate::limits::Limits;
use crate::machine::buffer::prefetch;
use crate::value::{Value, Weight};

/// A count of moves, and the two positions of a vertex without any.
const BYTES_PER_VERTEX: u64 = 12;

pub fn solve<'a>(graph: &'a Graph, start: u32, limits: &Limits) -> Result<Toll<'a>> {
    graph.check(start)?;
    let vertices = 0..graph.vertex_count();
    let held = graph.bytes() + BYTES_PER_VERTEX * u64::from(vertices.end);
    let limits = limits.holding(held);
    let before = graph.weighted_predecessors(&limits)?;
    limits.afford(before.bytes(), || "a game of toll".into())?;

    let degrees = vertices
        .clone()
        .map(|vertex| graph.row(vertex).len() as u32);
    let mut players = Players {
        unsettled: degrees.collect(),
    };
    let dead_ends = vertices.filter(|&vertex| graph.row(vertex).is_empty());
    let ends = dead_ends
        .flat_map(|vertex| [FIRST, SECOND].map(|turn| vertex * Players::TURNS + turn as u32));
    let ends: Vec<u32> = ends.collect();
    let mut labels = kernels::settle(&before, &ends, &mut players, &limits)?;
    for (labels, &unsettled) in labels.chunks_mut(TURNS).zip(&players.unsettled) {
        if unsettled > 0 {
            labels[SECOND] = Label::ENDLESS;
        }
    }

    let mut toll = Toll {
        graph,
        start,
        value: Value::DRAW,
        labels,
        is_real: before.weights.are_real(),
    };
    toll.value = toll.value_at(start, FIRST)?;
    Ok(toll)
}

/// The cost alone, if the game ends.
pub fn cost(graph: &Graph, start: u32, limits: &Limits) -> Result<Option<Weight>> {
    Ok(solve(graph, start, limits)?.value.cost())
}

struct Players {
    /// For each vertex, the second player's moves that are not settled.
    unsettled: Vec<u32>,
}

impl Rule for Players {
    const TURNS: u32 = TURNS as u32;

    #[inline(always)]
    fn offer(&mut self, position: u32, label: &mut Label, offer: Label) -> bool {
        let position = position as usize;
        if position % TURNS == FIRST {
            return label.lower_to(offer);
        }
        let is_first_offer = *label == Label::ENDLESS;
        if is_first_offer || offer > *label {
            *label = offer;
        }
        let unsettled = &mut self.unsettled[position / TURNS];
        *unsettled -= 1;
        *unsettled == 0
    }

    #[inline(always)]
    fn prefetch(&self, vertex: u32) {
        prefetch(&self.unsettled, vertex as usize);
    }
}
