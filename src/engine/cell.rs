//! What the backward passes know of a position, in 32 bits.
//!
//! The choices here are made without branches, since wins and losses follow no pattern that a processor could predict.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bytemuck::{Pod, Zeroable};

use crate::error::Error;
use crate::machine::buffer::{prefetch, shared};
use crate::value::{Outcome, Value};

/// A cell is *open*, and counts the position's edges that are not known to lose; or *settled*, and counts the plies of
/// its win or loss. One that stays open is a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Cell(u32);

impl Cell {
    const SETTLED: u32 = 1 << 31;
    /// Once settled: it is won. Before: it has a drawn move besides its edges, so it can never be lost.
    const GOOD: u32 = 1 << 30;
    /// The most edges or plies that a cell can hold.
    pub const MAX: u32 = Self::GOOD - 1;

    /// What a fresh buffer holds. It is the value of no position.
    pub(super) const UNKNOWN: Self = Self(0);
    /// An open cell that one more losing edge makes a loss.
    const LAST_EDGE: Self = Self(1);

    #[inline(always)]
    pub fn open(edges: u32, can_draw: bool) -> Self {
        Self(edges | Self::good_if(can_draw))
    }

    /// `outcome` is a win or a loss.
    #[inline(always)]
    pub fn settled(outcome: Outcome, plies: u32) -> Self {
        Self(Self::SETTLED | Self::good_if(outcome == Outcome::Win) | plies)
    }

    /// In a scored game a cell only tells where its position's edges end, among those of its run.
    #[inline(always)]
    pub(super) fn of_row_end(end: u32) -> Self {
        Self(end)
    }

    #[inline(always)]
    pub(super) fn row_end(self) -> usize {
        self.0 as usize
    }

    /// The position's value, once the backward pass is over.
    #[inline]
    pub fn value(self) -> Value {
        let outcome = if self.is_good() {
            Outcome::Win
        } else {
            Outcome::Loss
        };
        if self.is_settled() {
            Value::new(outcome, self.count().into())
        } else {
            Value::DRAW
        }
    }

    #[inline(always)]
    pub(super) fn is_settled(self) -> bool {
        self.0 >= Self::SETTLED
    }

    /// Whether it is won, if settled; or sure of a draw, if open.
    #[inline(always)]
    pub(super) fn is_good(self) -> bool {
        self.0 & Self::GOOD != 0
    }

    /// The plies, if settled; or the edges, if open.
    #[inline(always)]
    pub(super) fn count(self) -> u32 {
        self.0 & Self::MAX
    }

    /// The edges of an open cell. A settled one has none.
    #[inline(always)]
    pub(super) fn edges(self) -> usize {
        select_unpredictable(self.is_settled(), 0, self.count() as usize)
    }

    /// An open cell, after one of its edges has proved to win, or else to lose, in so many plies.
    #[inline(always)]
    pub(super) fn after(self, move_wins: bool, plies: u32) -> Self {
        if move_wins {
            Self::settled(Outcome::Win, plies)
        } else if self == Self::LAST_EDGE {
            Self::settled(Outcome::Loss, plies)
        } else {
            Self(self.0 - 1)
        }
    }

    /// An open cell or, with neither an edge nor a drawn move, a loss in so many plies.
    #[inline(always)]
    pub(super) fn open_or_lost(edges: u32, can_draw: bool, plies: u32) -> Self {
        let is_lost = (edges == 0) & !can_draw;
        let lost = Self::settled(Outcome::Loss, plies);
        select_unpredictable(is_lost, lost, Self::open(edges, can_draw))
    }

    /// The worth, to its maker, of a move into a position with this value.
    #[inline(always)]
    pub(super) fn merit_of_move(self, again: bool) -> Merit {
        let mover_wins = self.is_good() == again;
        let decided = Merit::decided(mover_wins, self.count() + 1);
        select_unpredictable(self.is_settled(), decided, Merit::DRAW)
    }

    /// The merit that a position is sure of, whatever its edges are worth.
    #[inline(always)]
    pub(super) fn merit_without_edges(self) -> Merit {
        let settled = Merit::decided(self.is_good(), self.count());
        let open = select_unpredictable(self.is_good(), Merit::DRAW, Merit::WORST);
        select_unpredictable(self.is_settled(), settled, open)
    }

    #[inline(always)]
    fn good_if(is_good: bool) -> u32 {
        if is_good { Self::GOOD } else { 0 }
    }
}

/// The error for a value with more plies than a cell can hold.
#[cold]
pub(super) fn too_many_plies() -> Error {
    Error::limit("the limit of 2^30 plies was reached")
}

/// A value as a number that is greater for a better one. Losses count their plies up from the bottom and wins down
/// from the top, with the draw between them.
#[derive(Clone, Copy)]
pub(super) struct Merit(u32);

impl Merit {
    const WORST: Self = Self(0);
    const DRAW: Self = Self(1 << 31);

    #[inline(always)]
    fn decided(is_win: bool, plies: u32) -> Self {
        Self(select_unpredictable(is_win, !plies, plies))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    /// The value of a position whose best move has this merit. It is never `Cell::UNKNOWN`.
    #[inline(always)]
    pub fn cell(self) -> Cell {
        let won = Cell::settled(Outcome::Win, !self.0);
        let lost = Cell::settled(Outcome::Loss, self.0);
        let decided = select_unpredictable(self.0 > Self::DRAW.0, won, lost);
        select_unpredictable(self.0 == Self::DRAW.0, Cell::open(0, true), decided)
    }
}

/// Cells that threads read and write at once, by id. A cell says all that it has to say, so no access needs ordering.
#[derive(Clone, Copy)]
pub(super) struct SharedCells<'a>(&'a [AtomicU32]);

impl<'a> SharedCells<'a> {
    pub fn new(cells: &'a mut [Cell]) -> Self {
        Self(shared(bytemuck::cast_slice_mut(cells)))
    }

    #[inline(always)]
    pub fn prefetch(self, id: usize) {
        prefetch(self.0, id);
    }

    #[inline(always)]
    pub fn get(self, id: usize) -> Cell {
        Cell(self.0[id].load(Relaxed))
    }

    #[inline(always)]
    pub fn set(self, id: usize, cell: Cell) {
        self.0[id].store(cell.0, Relaxed);
    }

    /// Tells a cell of one of its edges in one atomic step, as [`Cell::after`] does. Returns whether that settles it.
    #[inline(always)]
    pub fn learn(self, id: usize, move_wins: bool, plies: u32) -> bool {
        let update = |bits| {
            if Cell(bits).is_settled() {
                return None;
            }
            Some(Cell(bits).after(move_wins, plies).0)
        };
        match self.0[id].fetch_update(Relaxed, Relaxed, update) {
            Ok(before) => move_wins || Cell(before) == Cell::LAST_EDGE,
            Err(_) => false,
        }
    }
}
