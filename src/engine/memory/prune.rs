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
        let mut scan = Scan {
            layer: &layer,
            plies: plies + 1,
            prefix_sums: Vec::new(),
            toggles: Vec::new(),
        };
        tuned(
            #[inline(always)]
            || {
                links.rewrite(
                    #[inline(always)]
                    |cells, edges, later, left| scan.thin_out(cells, edges, later, left),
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

    #[inline(always)]
    fn prefetch(&self, id: usize) {
        prefetch(&self.0, id / Self::IDS_PER_WORD);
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
}

/// Among some edges: those that stay, in the lower half, and those that win, in the upper.
#[derive(Clone, Copy, Default)]
struct Counts(u64);

impl Counts {
    #[inline(always)]
    fn with(self, stays: bool, wins: bool) -> Self {
        Self(self.0 + u64::from(stays) + (u64::from(wins) << u32::BITS))
    }

    #[inline(always)]
    fn since(self, earlier: Self) -> Self {
        Self(self.0 - earlier.0)
    }

    #[inline(always)]
    fn staying(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    fn has_a_win(self) -> bool {
        self.0 >> u32::BITS != 0
    }
}

/// One thread's part in a round. Its loops go over all cells or all edges of a run, since a loop over the few edges of
/// each position would be mispredicted.
struct Scan<'a> {
    layer: &'a Layer,
    /// The plies of the positions that it settles.
    plies: u32,
    /// The counts before each edge of the run, and after the last.
    prefix_sums: Vec<Counts>,
    /// Whether just one of an edge and the one before it belongs to a position that is now won.
    toggles: Vec<bool>,
}

impl Scan<'_> {
    #[inline(always)]
    fn thin_out(
        &mut self,
        cells: &mut [Cell],
        edges: &[Edge],
        later: &[Edge],
        left: &mut Vec<Edge>,
    ) {
        self.count(edges);
        self.update(cells);

        // Every edge is written, and those that are dropped are written over.
        left.resize(edges.len(), Edge::default());
        let mut kept = 0;
        let mut is_of_a_win = false;
        let steps = self.prefix_sums.windows(2).zip(&self.toggles);
        let mut later = later.iter();
        for (&edge, (sums, toggle)) in edges.iter().zip(steps) {
            // This loop misses no cache, so it has time to prefetch for the next run.
            if let Some(ahead) = later.next() {
                self.layer.prefetch(ahead.id() as usize);
            }
            is_of_a_win ^= toggle;
            left[kept] = edge;
            let stays = sums[1].staying() != sums[0].staying();
            kept += usize::from(stays & !is_of_a_win);
        }
        left.truncate(kept);
    }

    #[inline(always)]
    fn count(&mut self, edges: &[Edge]) {
        self.prefix_sums.resize(edges.len() + 1, Counts::default());
        let mut counts = Counts::default();
        for (edge, sum) in edges.iter().zip(&mut self.prefix_sums[1..]) {
            let bits = self.layer.bits(edge.id() as usize);
            let is_in_layer = bits & Layer::MEMBER != 0;
            let is_won = bits & Layer::WON != 0;
            counts = counts.with(!is_in_layer, is_in_layer & (is_won == edge.again()));
            *sum = counts;
        }
    }

    #[inline(always)]
    fn update(&mut self, cells: &mut [Cell]) {
        self.toggles.clear();
        self.toggles.resize(self.prefix_sums.len(), false);
        let mut start = 0;
        for cell in cells {
            let end = start + cell.edges();
            let counts = self.prefix_sums[end].since(self.prefix_sums[start]);
            let is_won = counts.has_a_win();
            self.toggles[start] ^= is_won;
            self.toggles[end] ^= is_won;

            let won = cell.after(true, self.plies);
            let unless_won = Cell::open_or_lost(counts.staying(), cell.is_good(), self.plies);
            let updated = select_unpredictable(is_won, won, unless_won);
            *cell = select_unpredictable(start == end, *cell, updated);
            start = end;
        }
    }
}
