//! What the games' plain verifiers share. No solver uses it.

use std::fmt::Debug;

use crate::error::{Error, ErrorKind, Result};
use crate::value::{Outcome, Value};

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
