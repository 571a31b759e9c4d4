//! The backward pass for any game: carries wins and losses from the end of a game to its start (retrograde analysis).
//!
//! Positions are settled in order of plies. One is won as soon as any move is known to win, so by its quickest win;
//! and lost when its last move is known to lose, so by its slowest loss. What is never settled is a draw. No value
//! depends on the order within a layer, so threads may share it. Each edge is followed once: O(n + m).

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bytemuck::{Pod, Zeroable};

use crate::board::Csr;
use crate::error::{Error, Result};
use crate::machine::buffer::{prefetch, reserve, shared};
use crate::machine::threads;
use crate::solver::Monitor;
use crate::value::{Outcome, Value};

const GRAIN: usize = if cfg!(test) { 4 } else { 1 << 13 };

/// A position's state in 32 bits: first how many of its edges are not known to lose, and then its value.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Cell(u32);

impl Cell {
    const SETTLED: u32 = 1 << 31;
    /// Once settled: it is won. Before: it has a drawn move besides its edges, so it can never be lost.
    const GOOD: u32 = 1 << 30;
    const DRAW_SCORE: u32 = 1 << 31;
    /// The most edges or plies that a cell can hold.
    pub const MOST: u32 = Self::GOOD - 1;

    #[inline(always)]
    pub fn open(edges: u32, can_draw: bool) -> Self {
        Self(edges | if can_draw { Self::GOOD } else { 0 })
    }

    #[inline(always)]
    pub fn settled(outcome: Outcome, plies: u32) -> Self {
        Self(
            Self::SETTLED
                | plies
                | if outcome == Outcome::Win {
                    Self::GOOD
                } else {
                    0
                },
        )
    }

    #[inline(always)]
    pub fn edges(self) -> u32 {
        if self.0 < Self::SETTLED {
            self.0 & Self::MOST
        } else {
            0
        }
    }

    /// The worth of a move into a position with this value, as a number that is greater for a better move.
    #[inline(always)]
    pub fn score(self, again: bool) -> u32 {
        let plies = (self.0 & Self::MOST) + 1;
        let score = select_unpredictable((self.0 & Self::GOOD != 0) == again, !plies, plies);
        select_unpredictable(self.0 < Self::SETTLED, Self::DRAW_SCORE, score)
    }

    /// The score that a position has without its edges.
    #[inline(always)]
    pub fn floor(self) -> u32 {
        let (good, plies) = (self.0 & Self::GOOD != 0, self.0 & Self::MOST);
        select_unpredictable(
            self.0 < Self::SETTLED,
            u32::from(good) * Self::DRAW_SCORE,
            select_unpredictable(good, !plies, plies),
        )
    }

    /// The value of a position whose best move has this score. It is never all zeros.
    #[inline(always)]
    pub fn of_score(score: u32) -> Self {
        let decided = select_unpredictable(
            score > Self::DRAW_SCORE,
            Self::settled(Outcome::Win, !score),
            Self::settled(Outcome::Loss, score),
        );
        select_unpredictable(score == Self::DRAW_SCORE, Self::open(0, true), decided)
    }

    #[inline]
    pub fn value(self) -> Value {
        let outcome = if self.0 & Self::GOOD != 0 {
            Outcome::Win
        } else {
            Outcome::Loss
        };
        if self.0 < Self::SETTLED {
            Value::DRAW
        } else {
            Value::new(outcome, (self.0 & Self::MOST).into())
        }
    }
}

/// Settles every position that can be. Those settled already must have 0 or 1 plies. The row of each position lists
/// those with an edge to it; with `FLAGGED`, doubled, and plus 1 if that move keeps the turn.
pub(crate) fn settle<const FLAGGED: bool>(
    cells: &mut [Cell],
    before: &Csr,
    monitor: &mut Monitor,
) -> Result<()> {
    let [mut layer, mut next] = [Vec::new(), Vec::new()];
    for (id, cell) in (0..).zip(&*cells) {
        if cell.0 >= Cell::SETTLED && before.degree(id) > 0 {
            let list = if cell.0 & Cell::MOST == 0 {
                &mut layer
            } else {
                &mut next
            };
            reserve(list, 1)?;
            list.push(id);
        }
    }
    let (cells, mut done) = (shared(bytemuck::cast_slice_mut(cells)), 0);
    for plies in 1..=Cell::MOST {
        if layer.is_empty() && next.is_empty() {
            return Ok(());
        }
        done += layer.len();
        if layer.len() >= GRAIN || plies % 1024 == 0 {
            monitor.check("settling positions", done, cells.len(), 0)?;
        }
        let threads = monitor.limits.threads_for(layer.len(), GRAIN);
        if threads == 1 {
            step_back::<FLAGGED>(&layer, plies, cells, before, &mut next);
        } else {
            let mut parts = layer.chunks(GRAIN);
            let work = |part| {
                let mut settled = Vec::new();
                step_back::<FLAGGED>(part, plies, cells, before, &mut settled);
                settled
            };
            threads::pipeline(
                threads,
                || parts.next(),
                work,
                |settled| {
                    next.extend(settled);
                    true
                },
            );
        }
        layer.clear();
        std::mem::swap(&mut layer, &mut next);
    }
    Err(Error::limit("the limit of 2^30 plies was reached"))
}

/// Tells the positions before `layer` what their moves into it are worth, and lists those that this settles.
fn step_back<const FLAGGED: bool>(
    layer: &[u32],
    plies: u32,
    cells: &[AtomicU32],
    before: &Csr,
    settled: &mut Vec<u32>,
) {
    const RING: usize = 32;
    let mut tell = |(id, wins): (u32, bool)| {
        let after = |cell: u32| match cell {
            Cell::SETTLED.. => None,
            _ if wins => Some(Cell::settled(Outcome::Win, plies).0),
            1 => Some(Cell::settled(Outcome::Loss, plies).0),
            _ => Some(cell - 1),
        };
        if cells[id as usize]
            .fetch_update(Relaxed, Relaxed, after)
            .is_ok_and(|cell| wins || cell == 1)
        {
            settled.push(id);
        }
    };
    // News waits in a ring while its cell is fetched.
    let (mut ring, mut turn) = ([(0, false); RING], 0);
    for (index, &id) in layer.iter().enumerate() {
        before.look_ahead(layer, index);
        if let Some(&ahead) = layer.get(index + 16) {
            prefetch(cells, ahead as usize);
        }
        let lost = cells[id as usize].load(Relaxed) & Cell::GOOD == 0;
        for &edge in before.row(id) {
            let news = if FLAGGED {
                (edge / 2, lost == (edge % 2 == 0))
            } else {
                (edge, lost)
            };
            prefetch(cells, news.0 as usize);
            let due = std::mem::replace(&mut ring[turn % RING], news);
            if turn >= RING {
                tell(due);
            }
            turn += 1;
        }
    }
    ring.into_iter().take(turn).for_each(tell);
}
