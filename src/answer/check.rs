//! What the games' plain verifiers share. No solver uses it.

use std::fmt::Debug;

use crate::error::{Error, ErrorKind, Result};
use crate::kernels::Label;
use crate::value::{Outcome, Value, Weight};

/// Fails unless what the solver `found` is what `plain` code finds. `what` names the figure.
pub fn agree<T: PartialEq + Debug>(
    found: T,
    plain: T,
    what: impl FnOnce() -> String,
) -> Result<()> {
    if found == plain {
        return Ok(());
    }
    let what = what();
    let cause = format!("the check failed: {what} is {found:?}, but should be {plain:?}");
    Err(Error::new(ErrorKind::Verify, cause))
}

/// The value of a position, from those that its moves hand to the opponent. With no move, the outcome is `stuck`.
pub fn value_before(after: impl Iterator<Item = Value>, stuck: Outcome) -> Value {
    let mut quickest_win = None;
    let mut can_draw = false;
    let mut slowest_loss = None;
    for value in after {
        let Some(plies) = value.plies() else {
            can_draw = true;
            continue;
        };
        if value.outcome() == Outcome::Win {
            slowest_loss = slowest_loss.max(Some(plies + 1));
        } else if quickest_win.is_none_or(|quickest| plies + 1 < quickest) {
            quickest_win = Some(plies + 1);
        }
    }
    if let Some(plies) = quickest_win {
        Value::new(Outcome::Win, plies)
    } else if can_draw {
        Value::DRAW
    } else if let Some(plies) = slowest_loss {
        Value::new(Outcome::Loss, plies)
    } else {
        Value::new(stuck, 0)
    }
}

/// What the rest of a game with weights comes to, with arithmetic of its own. Less is cheaper, and then shorter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Bill {
    Ends { cost: Weight, plies: u64 },
    Overflows,
    Endless,
}

impl Bill {
    /// What a solver claims.
    pub fn of(label: Label, is_real: bool) -> Self {
        let plies = label.plies.into();
        match label.total(is_real) {
            Ok(Some(cost)) => Self::Ends { cost, plies },
            Ok(None) => Self::Endless,
            Err(_) => Self::Overflows,
        }
    }

    /// The bill of a game that is over.
    pub fn nothing(is_real: bool) -> Self {
        let cost = if is_real {
            Weight::Real(0.0)
        } else {
            Weight::Integer(0)
        };
        Self::Ends { cost, plies: 0 }
    }

    /// The bill with one more move.
    pub fn plus(self, weight: Weight) -> Self {
        let Self::Ends { cost, plies } = self else {
            return self;
        };
        let sum = match (cost, weight) {
            (Weight::Integer(cost), Weight::Integer(weight)) => {
                cost.checked_add(weight).map(Weight::Integer)
            }
            _ => Some(Weight::Real(cost.to_f64() + weight.to_f64())),
        };
        match sum {
            Some(cost) if cost.to_f64().is_finite() => Self::Ends {
                cost,
                plies: plies + 1,
            },
            _ => Self::Overflows,
        }
    }
}
