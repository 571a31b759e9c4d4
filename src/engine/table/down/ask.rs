//! A move whose next position is to be looked up, and what a move is worth.

use std::hint::select_unpredictable;

use crate::engine::table::file::{Code, Kind};

#[derive(Clone, Copy)]
pub struct Ask<K> {
    /// The next position.
    pub key: K,
    pub tier: u64,
    /// The position that it is made from, among the unfinished ones of its block. In a scored game it is the
    /// move's number in its batch instead, which finds both that position and the gain.
    pub from: u32,
    pub again: bool,
}

/// A value as a number that is greater for a better one. Losses count their plies up from the bottom and wins down from
/// the top, with the draw between them. Scores count up from the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Worth(u64);

impl Worth {
    /// A loss in 0, which is what a position without a move is; or the least score.
    pub const WORST: Self = Self(0);
    /// No move can do better.
    pub const WIN_IN_ONE: Self = Self(!1);
    const DRAW: Self = Self(1 << 63);

    #[inline(always)]
    pub fn of(code: Code, kind: Kind) -> Self {
        match kind {
            Kind::Plies => Self::decided(code, !code.is_loss(), code.plies()),
            Kind::Scores => Self::of_score(code.score()),
        }
    }

    #[inline(always)]
    pub fn of_score(score: i64) -> Self {
        Self(score as u64 ^ Self::DRAW.0)
    }

    #[inline(always)]
    pub fn score(self) -> i64 {
        (self.0 ^ Self::DRAW.0) as i64
    }

    /// What a move into a position with this `code` is worth to its maker, in a game without scores.
    #[inline(always)]
    pub fn of_move(code: Code, again: bool) -> Self {
        Self::decided(code, code.is_loss() != again, code.plies() + 1)
    }

    #[inline(always)]
    pub fn code(self, kind: Kind) -> Code {
        if kind == Kind::Scores {
            return Code::of_score(self.score());
        }
        let is_win = self > Self::DRAW;
        // The draw's number is no count of plies.
        let plies = select_unpredictable(is_win, !self.0, self.0 & !Self::DRAW.0);
        select_unpredictable(self == Self::DRAW, Code::DRAW, Code::decided(is_win, plies))
    }

    /// A win or a loss, unless `code` is the draw.
    #[inline(always)]
    fn decided(code: Code, is_win: bool, plies: u64) -> Self {
        let decided = Self(select_unpredictable(is_win, !plies, plies));
        select_unpredictable(code == Code::DRAW, Self::DRAW, decided)
    }
}
