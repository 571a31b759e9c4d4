//! What a position is worth.

mod weight;

use std::cmp::{Ordering, Reverse};
use std::fmt;

pub(crate) use weight::JsonWeight;
pub use weight::Weight;

use crate::error::count;

/// The plies of a value with a cost, where they are unknown.
const NO_PLIES: u32 = u32::MAX;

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

/// An outcome for the player to move, and how soon it comes, by how much or at what cost. It displays as "win in 3
/// plies", "loss by 2", "win at a cost of 7" or "draw".
///
/// A worse value compares as less: quick losses, slow losses, draws, slow wins, quick wins; or by the score. A cost
/// counts as plies do, and before them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value {
    outcome: Outcome,
    measure: Measure,
}

/// What is known beside the outcome.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Measure {
    Nothing,
    Plies(u64),
    Score(i64),
    /// A `Weight` in parts, which keeps every value small.
    Cost {
        bits: u64,
        is_real: bool,
        plies: u32,
    },
}

impl Value {
    pub(crate) const DRAW: Self = Self::of_outcome(Outcome::Draw);

    /// The outcome for the player to move. In a scored game it is the score's sign.
    pub fn outcome(self) -> Outcome {
        self.outcome
    }

    /// The single moves left when the winner hurries and the loser stalls. `None` for a draw, in a scored game, and
    /// where a theorem or a search gives the outcome but not the length.
    pub fn plies(self) -> Option<u64> {
        match self.measure {
            Measure::Plies(plies) => Some(plies),
            Measure::Cost { plies, .. } => (plies != NO_PLIES).then_some(plies.into()),
            Measure::Nothing | Measure::Score(_) => None,
        }
    }

    /// What the player to move will gain from here on, less what the other will. `None` unless the game is scored.
    pub fn score(self) -> Option<i64> {
        match self.measure {
            Measure::Score(score) => Some(score),
            _ => None,
        }
    }

    /// The total weight of the moves that are left, which the winner keeps low and the loser high. `None` for a draw,
    /// and in a game without weights.
    pub fn cost(self) -> Option<Weight> {
        match self.measure {
            Measure::Cost { bits, is_real, .. } => Some(Weight::from_bits(bits, is_real)),
            _ => None,
        }
    }

    pub(crate) fn new(outcome: Outcome, plies: u64) -> Self {
        let measure = match outcome {
            Outcome::Draw => Measure::Nothing,
            Outcome::Win | Outcome::Loss => Measure::Plies(plies),
        };
        Self { outcome, measure }
    }

    /// A value whose length is unknown.
    pub(crate) const fn of_outcome(outcome: Outcome) -> Self {
        let measure = Measure::Nothing;
        Self { outcome, measure }
    }

    /// A win or a loss at a cost, and perhaps in so many plies.
    pub(crate) fn of_cost(outcome: Outcome, cost: Weight, plies: Option<u32>) -> Self {
        let measure = Measure::Cost {
            bits: cost.to_bits(),
            is_real: cost.is_real(),
            plies: plies.unwrap_or(NO_PLIES),
        };
        Self { outcome, measure }
    }

    pub(crate) fn of_score(score: i64) -> Self {
        let outcome = match score {
            ..0 => Outcome::Loss,
            0 => Outcome::Draw,
            1.. => Outcome::Win,
        };
        let measure = Measure::Score(score);
        Self { outcome, measure }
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
        Self::of_outcome(match nimber {
            Some(0) => Outcome::Loss,
            _ => Outcome::Win,
        })
    }

    /// The worth, to its maker, of a move that leads to this value, gains nothing, and keeps or passes the turn. A score
    /// must not be the least there is. A cost is dropped, since it depends on the move.
    pub(crate) fn before_move(self, keeps_turn: bool) -> Self {
        let outcome = if keeps_turn {
            self.outcome
        } else {
            self.outcome.for_opponent()
        };
        match self.measure {
            Measure::Plies(plies) => Self::new(outcome, plies + 1),
            Measure::Score(score) if !keeps_turn => Self::of_score(-score),
            Measure::Score(_) => self,
            Measure::Nothing | Measure::Cost { .. } => Self::of_outcome(outcome),
        }
    }

    /// What values are compared by. One that has only an outcome is the least with that outcome.
    fn merit(self) -> impl Ord {
        let less_if_won = |amount: u64| match self.outcome {
            Outcome::Win => u64::MAX - amount,
            Outcome::Draw | Outcome::Loss => amount,
        };
        let thrift = |cost: Weight| (cost.is_real(), less_if_won(cost.to_bits()));
        let haste = self.plies().map(less_if_won);
        (self.outcome, self.score(), self.cost().map(thrift), haste)
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        self.merit().cmp(&other.merit())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The worth, to its maker, of a move that gains `gain` and leads to a position whose score is `next`. `None` if that
/// overflows.
#[inline(always)]
pub(crate) fn score_of_move(gain: i64, keeps_turn: bool, next: i64) -> Option<i64> {
    if keeps_turn {
        gain.checked_add(next)
    } else {
        gain.checked_sub(next)
    }
}

/// The first of the best among moves with their values.
pub(crate) fn best<M>(moves: impl IntoIterator<Item = (M, Value)>) -> Option<M> {
    moves
        .into_iter()
        .min_by_key(|&(_, value)| Reverse(value))
        .map(|(choice, _)| choice)
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.measure {
            Measure::Plies(plies) => write!(f, "{} in {}", self.outcome, count(plies, "ply")),
            Measure::Nothing | Measure::Score(0) => self.outcome.fmt(f),
            Measure::Score(score) => write!(f, "{} by {}", self.outcome, score.unsigned_abs()),
            Measure::Cost { bits, is_real, .. } => {
                let cost = Weight::from_bits(bits, is_real);
                write!(f, "{} at a cost of {cost}", self.outcome)?;
                match self.plies() {
                    Some(plies) => write!(f, " in {}", count(plies, "ply")),
                    None => Ok(()),
                }
            }
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Value");
        fields.field("outcome", &self.outcome);
        match self.score() {
            Some(score) => fields.field("score", &score),
            None => fields.field("plies", &self.plies()),
        };
        if let Some(cost) = self.cost() {
            fields.field("cost", &cost);
        }
        fields.finish()
    }
}
