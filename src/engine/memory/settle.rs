//! The backward pass for any game: carries wins and losses from the end of a game to its start (retrograde analysis).
//!
//! Positions are settled in order of plies. One is won as soon as any move is known to win, so by its quickest win;
//! and lost when its last move is known to lose, so by its slowest loss. What is never settled is a draw. No value
//! depends on the order within a layer, so threads may share it. Each edge is followed once: O(n + m).

use super::links::Edge;
use crate::board::Csr;
use crate::engine::cell::{Cell, SharedCells, too_many_plies};
use crate::error::Result;
use crate::machine::buffer::reserve;
use crate::machine::threads;
use crate::solver::Monitor;

/// The positions of a layer in one job. Fewer are not worth another thread, or a check of the limits.
const JOB: usize = if cfg!(test) { 4 } else { 1 << 13 };
/// The limits are checked at least once in so many layers.
const LAYERS_PER_CHECK: u32 = 1024;
/// How many positions ahead in a layer a cell is prefetched.
const PREFETCH_DISTANCE: usize = 16;
/// How many updates wait while their cells are prefetched.
const PREFETCH_QUEUE: usize = 32;

/// Settles every position that can be. Of those settled already, any that has a predecessor must have `first_plies`, or
/// 1 more.
///
/// The row of each position in `before` lists those with a move to it: as [`Edge`]s if `FLAGGED`, and otherwise as plain
/// ids, with every move passing the turn.
pub(crate) fn settle<const FLAGGED: bool>(
    cells: &mut [Cell],
    before: &Csr,
    first_plies: u32,
    monitor: &mut Monitor,
) -> Result<()> {
    let mut frontier = Frontier::of_settled(cells, before, first_plies)?;
    let total = cells.len();
    let cells = SharedCells::new(cells);
    let mut done = 0;

    for plies in first_plies + 1..=Cell::MAX {
        let Frontier { layer, next } = &mut frontier;
        if layer.is_empty() && next.is_empty() {
            return Ok(());
        }
        done += layer.len();
        if layer.len() >= JOB || plies % LAYERS_PER_CHECK == 0 {
            monitor.check("settling positions", done, total, 0)?;
        }

        let step = StepBack::<FLAGGED> {
            cells,
            before,
            plies,
        };
        match monitor.limits().threads_for(layer.len(), JOB) {
            1 => step.run(layer, next),
            threads => step.run_in_parallel(threads, layer, next),
        }
        layer.clear();
        std::mem::swap(layer, next);
    }
    Err(too_many_plies())
}

/// The settled positions whose predecessors have yet to hear of it.
#[derive(Default)]
struct Frontier {
    /// Those with the fewest plies.
    layer: Vec<u32>,
    /// Those with one more.
    next: Vec<u32>,
}

impl Frontier {
    fn of_settled(cells: &[Cell], before: &Csr, first_plies: u32) -> Result<Self> {
        let mut frontier = Self::default();
        for (id, cell) in (0..).zip(cells) {
            if !cell.is_settled() || before.degree(id) == 0 {
                continue;
            }
            let layer = if cell.count() == first_plies {
                &mut frontier.layer
            } else {
                &mut frontier.next
            };
            reserve(layer, 1)?;
            layer.push(id);
        }
        Ok(frontier)
    }
}

/// What a position learns of one of its moves.
#[derive(Clone, Copy, Default)]
struct Update {
    id: u32,
    move_wins: bool,
}

/// The step from one layer to the positions before it.
#[derive(Clone, Copy)]
struct StepBack<'a, const FLAGGED: bool> {
    cells: SharedCells<'a>,
    before: &'a Csr,
    /// The plies of the positions that it settles.
    plies: u32,
}

impl<const FLAGGED: bool> StepBack<'_, FLAGGED> {
    fn run_in_parallel(self, threads: usize, layer: &[u32], settled: &mut Vec<u32>) {
        let mut parts = layer.chunks(JOB);
        let work = |part| {
            let mut settled = Vec::new();
            self.run(part, &mut settled);
            settled
        };
        let commit = |more| {
            settled.extend(more);
            true
        };
        threads::pipeline(threads, || parts.next(), work, commit);
    }

    /// Tells the positions before `layer` what their moves into it are worth, and lists those that this settles.
    fn run(self, layer: &[u32], settled: &mut Vec<u32>) {
        // A ring buffer, in which each update waits while its cell is prefetched.
        let mut queue = [Update::default(); PREFETCH_QUEUE];
        let mut queued = 0;
        for (index, &id) in layer.iter().enumerate() {
            self.before.look_ahead(layer, index);
            if let Some(&ahead) = layer.get(index + PREFETCH_DISTANCE) {
                self.cells.prefetch(ahead as usize);
            }
            let is_won = self.cells.get(id as usize).is_good();
            for &entry in self.before.row(id) {
                let update = Self::update_for(entry, is_won);
                self.cells.prefetch(update.id as usize);
                let oldest = std::mem::replace(&mut queue[queued % PREFETCH_QUEUE], update);
                if queued >= PREFETCH_QUEUE {
                    self.apply(oldest, settled);
                }
                queued += 1;
            }
        }
        for &update in queue.iter().take(queued) {
            self.apply(update, settled);
        }
    }

    /// What an entry of `before` learns from a position that is won, or else lost.
    #[inline(always)]
    fn update_for(entry: u32, is_won: bool) -> Update {
        if !FLAGGED {
            return Update {
                id: entry,
                move_wins: !is_won,
            };
        }
        let edge = Edge::from_entry(entry);
        Update {
            id: edge.id(),
            move_wins: is_won == edge.again(),
        }
    }

    #[inline(always)]
    fn apply(self, Update { id, move_wins }: Update, settled: &mut Vec<u32>) {
        if self.cells.learn(id as usize, move_wins, self.plies) {
            settled.push(id);
        }
    }
}
