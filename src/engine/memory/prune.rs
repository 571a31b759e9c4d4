//! The first plies of the backward pass, made on the forward edges so that fewer of them need reversing.
//!
//! A round tells each open position of its edges into the latest layer, as a step of `settle` would. Those edges are
//! then dropped, and so are all edges of a position that they settle. It is one scan, several times as cheap by the
//! edge as reversing and settling. In most games the first layers are by far the widest, so rounds go on for as long as
//! they drop a good share of what is left. That keeps their total cost O(n + m).

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::links::{Edge, Links};
use crate::engine::cell::Cell;
use crate::error::Result;
use crate::machine::buffer::{prefetch, zeroed};
use crate::machine::simd::tuned;
use crate::machine::threads;
use crate::solver::Monitor;

/// A round repays its scan if it drops one edge for so many cells and edges that it reads.
const SCANNED_PER_DROPPED: usize = 12;
/// The cells and edges that make another thread worth its start.
const GRAIN: usize = if cfg!(test) { 8 } else { 1 << 16 };
/// How many edges ahead of the scan the layer is prefetched.
const PREFETCH_DISTANCE: usize = 32;

/// Settles the first layers, and returns the plies of the earliest one into which edges still lead. No cell is settled
/// with more than 1 ply beyond that.
pub fn prune(links: &mut [Links], ids: usize, monitor: &mut Monitor) -> Result<u32> {
    let mut plies = 0;
    // Wins and losses tend to take turns, and one of them may be rare. So two rounds are judged together.
    loop {
        let edges = edge_count(links);
        let scanned = 2 * (edges + ids);
        for _ in 0..2 {
            monitor.check("settling positions", 0, ids, 0)?;
            let threads = monitor.limits().threads_for(edges + ids, GRAIN);
            run_round(links, ids, plies, threads).map_err(|error| monitor.explain(error))?;
            plies += 1;
        }
        let dropped = edges - edge_count(links);
        if dropped * SCANNED_PER_DROPPED <= scanned {
            return Ok(plies);
        }
    }
}

fn edge_count(links: &[Links]) -> usize {
    links.iter().map(Links::edge_count).sum()
}

/// Uses up the edges into the positions that are settled with so many `plies`.
fn run_round(links: &mut [Links], ids: usize, plies: u32, threads: usize) -> Result<()> {
    let layer = Layer::new(ids)?;
    let counts = threads::map(threads, &*links, |links| layer.gather(links, plies));
    if counts.iter().all(|&count| count == 0) {
        return Ok(());
    }
    threads::map(threads, links, |links| {
        tuned(
            #[inline(always)]
            || {
                links.rewrite(
                    #[inline(always)]
                    |cell, edges, row, kept| layer.step_back(cell, edges, row, kept, plies + 1),
                );
            },
        );
    });
    Ok(())
}

/// The positions that are settled with one number of plies. Two bits for each id keep it in the cache.
struct Layer(Vec<AtomicU32>);

impl Layer {
    const IDS_PER_WORD: usize = 16;
    const MEMBER: u32 = 1;
    const WON: u32 = 2;

    fn new(ids: usize) -> Result<Self> {
        zeroed(ids.div_ceil(Self::IDS_PER_WORD)).map(Self)
    }

    #[inline(always)]
    fn shift(id: usize) -> usize {
        2 * (id % Self::IDS_PER_WORD)
    }

    #[inline(always)]
    fn bits(&self, id: usize) -> u32 {
        self.0[id / Self::IDS_PER_WORD].load(Relaxed) >> Self::shift(id)
    }

    /// Adds the positions of one thread that have so many `plies`, and counts the words that they are in.
    fn gather(&self, links: &Links, plies: u32) -> usize {
        let mut words = 0;
        for run in links.own_runs() {
            let mut word = 0;
            for (id, cell) in run.ids().zip(run.cells) {
                let is_member = cell.is_settled() & (cell.count() == plies);
                let bits = Self::MEMBER | (u32::from(cell.is_good()) * Self::WON);
                word |= (u32::from(is_member) * bits) << Self::shift(id);

                let ends_word =
                    (id + 1).is_multiple_of(Self::IDS_PER_WORD) || id + 1 == run.ids().end;
                if ends_word && word != 0 {
                    self.0[id / Self::IDS_PER_WORD].fetch_or(word, Relaxed);
                    word = 0;
                    words += 1;
                }
            }
        }
        words
    }

    /// The cell of an open position once it knows of its edges into this layer. The others move from `row` to `kept`.
    #[inline(always)]
    fn step_back(
        &self,
        cell: Cell,
        edges: &mut [Edge],
        row: usize,
        kept: usize,
        plies: u32,
    ) -> Cell {
        let mut left = 0;
        let mut has_a_win = false;
        for place in row..row + cell.edges() {
            if let Some(ahead) = edges.get(place + PREFETCH_DISTANCE) {
                prefetch(&self.0, ahead.id() as usize / Self::IDS_PER_WORD);
            }
            let edge = edges[place];
            let bits = self.bits(edge.id() as usize);
            let is_member = bits & Self::MEMBER != 0;
            let is_won = bits & Self::WON != 0;
            has_a_win |= is_member & (is_won == edge.again());
            edges[kept + left] = edge;
            left += usize::from(!is_member);
        }
        let unless_won = cell.with_edges_left(left as u32, plies);
        select_unpredictable(has_a_win, cell.after(true, plies), unless_won)
    }
}
