//! What a position is worth.

use std::cmp::Reverse;
use std::fmt;

use crate::error::count;

/// How a game ends for the player to move, with best play. A worse outcome compares as less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The opponent can force a win.
    Loss,
    /// Neither side can force a win: the game ends level, or can go on for ever.
    Draw,
    /// The player to move can force a win.
    Win,
}

impl Outcome {
    pub(crate) const ALL: [Self; 3] = [Self::Win, Self::Loss, Self::Draw];

    pub(crate) fn for_opponent(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

/// An outcome for the player to move, and how soon it comes. It displays as "win in 3 plies" or "draw".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    outcome: Outcome,
    plies: Option<u64>,
}

impl Value {
    pub(crate) const DRAW: Self = Self {
        outcome: Outcome::Draw,
        plies: None,
    };

    /// The outcome for the player to move.
    pub fn outcome(self) -> Outcome {
        self.outcome
    }

    /// The single moves left when the winner hurries and the loser stalls. `None` for a draw, and where a theorem
    /// gives the outcome but not the length.
    pub fn plies(self) -> Option<u64> {
        self.plies
    }

    pub(crate) fn new(outcome: Outcome, plies: u64) -> Self {
        Self {
            outcome,
            plies: (outcome != Outcome::Draw).then_some(plies),
        }
    }

    /// The value in a game where turns alternate and the last to move wins.
    pub(crate) fn last_mover_wins(plies: u64) -> Self {
        let moves_last = plies % 2 == 1;
        Self::new(
            if moves_last {
                Outcome::Win
            } else {
                Outcome::Loss
            },
            plies,
        )
    }

    /// The value of a sum of impartial games, from its nimber. Its length is unknown.
    pub(crate) fn of_nimber(nimber: Option<u64>) -> Self {
        let outcome = match nimber {
            Some(0) => Outcome::Loss,
            _ => Outcome::Win,
        };
        Self {
            outcome,
            plies: None,
        }
    }

    /// The worth, to its maker, of a move that leads to this value and keeps or passes the turn.
    pub(crate) fn before_move(self, keeps_turn: bool) -> Self {
        let outcome = if keeps_turn {
            self.outcome
        } else {
            self.outcome.for_opponent()
        };
        let plies = self.plies.map(|plies| plies + 1);
        Self { outcome, plies }
    }

    /// A key by which the better value sorts first: quick wins, slow wins, draws, slow losses, quick losses.
    pub(crate) fn rank(self) -> impl Ord {
        let plies = self.plies.unwrap_or(0);
        let among_equals = match self.outcome {
            Outcome::Win => plies,
            Outcome::Draw | Outcome::Loss => u64::MAX - plies,
        };
        (Reverse(self.outcome), among_equals)
    }
}

/// The first of the best among moves with their values.
pub(crate) fn best<M>(moves: impl IntoIterator<Item = (M, Value)>) -> Option<M> {
    moves
        .into_iter()
        .min_by_key(|(_, value)| value.rank())
        .map(|(choice, _)| choice)
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies {
            Some(plies) => write!(f, "{} in {}", self.outcome, count(plies, "ply")),
            None => self.outcome.fmt(f),
        }
    }
}
