//! A value as the number that a table stores.

use serde::{Deserialize, Serialize};

use crate::value::{Outcome, Value};

/// What the values of a table are. The header has its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// Outcomes with their plies.
    Plies = 0,
    Scores = 1,
}

impl Kind {
    pub const ALL: [Self; 2] = [Self::Plies, Self::Scores];

    #[inline(always)]
    pub fn new(is_scored: bool) -> Self {
        if is_scored { Self::Scores } else { Self::Plies }
    }
}

/// In either kind 0 is a draw, an odd code a loss, and any other a win. A loss in p plies is 2p + 1, and a win 2p + 2. A
/// score s is 2s, or −2s − 1 if it is negative (zigzag).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(pub u64);

impl Code {
    pub const DRAW: Self = Self(0);

    /// A win, or else a loss.
    #[inline(always)]
    pub const fn decided(is_win: bool, plies: u64) -> Self {
        Self(2 * plies + 1 + is_win as u64)
    }

    #[inline(always)]
    pub fn of_score(score: i64) -> Self {
        let sign = score >> (i64::BITS - 1);
        Self((score << 1 ^ sign) as u64)
    }

    #[inline(always)]
    pub fn of(value: Value) -> Self {
        if let Some(score) = value.score() {
            return Self::of_score(score);
        }
        match value.plies() {
            Some(plies) => Self::decided(value.outcome() == Outcome::Win, plies),
            None => Self::DRAW,
        }
    }

    #[inline(always)]
    pub fn value(self, kind: Kind) -> Value {
        match kind {
            Kind::Plies => Value::new(self.outcome(), self.plies()),
            Kind::Scores => Value::of_score(self.score()),
        }
    }

    #[inline(always)]
    pub fn outcome(self) -> Outcome {
        if self == Self::DRAW {
            Outcome::Draw
        } else if self.is_loss() {
            Outcome::Loss
        } else {
            Outcome::Win
        }
    }

    #[inline(always)]
    pub fn is_loss(self) -> bool {
        self.0 % 2 == 1
    }

    /// It means nothing for the draw.
    #[inline(always)]
    pub fn plies(self) -> u64 {
        self.0.wrapping_sub(1) / 2
    }

    #[inline(always)]
    pub fn score(self) -> i64 {
        let sign = -i64::from(self.is_loss());
        (self.0 >> 1) as i64 ^ sign
    }
}
