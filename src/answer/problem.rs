//! A contest problem, as its judge sees it.

use crate::board::Board;
use crate::error::Result;
use crate::limits::Limits;

/// A contest problem that a game decides. Its cases are boards of that game's kind.
pub struct Problem {
    /// What the command calls it.
    pub name: &'static str,
    /// A line of help.
    pub about: &'static str,
    /// Whether an input without any case is an error.
    pub needs_a_case: bool,
    /// The line that the judge expects for a case, without its ending.
    pub answer: fn(Board, &Limits) -> Result<String>,
}
