//! A contest problem, as its judge sees it. One of these in a game's listing serves `judge`, `gen` and `stress`.

use super::statement::{Cases, Statement};
use crate::board::Board;
use crate::error::Result;
use crate::limits::Limits;

/// A contest problem that a game decides. Its cases are boards of that game's kind.
pub struct Problem {
    /// What the command calls it.
    pub name: &'static str,
    /// What people call it.
    pub title: &'static str,
    /// What a solution prints, to follow "prints".
    pub prints: &'static str,
    /// How many words the answer to one case has.
    pub words_per_answer: usize,
    pub statement: Statement,
    /// The line that the judge expects for a case, without its ending.
    pub answer: fn(Posed, &Limits) -> Result<String>,
}

/// One case of a problem.
#[derive(Clone, Copy)]
pub struct Posed<'a> {
    pub board: Board<'a>,
    /// The vertex that a graph's first line names, or else the first.
    pub start: u32,
}

impl Problem {
    /// A line of help.
    pub fn about(&self) -> String {
        format!("{}: prints {}", self.title, self.prints)
    }

    /// Whether an input without any case is an error.
    pub fn needs_a_case(&self) -> bool {
        self.statement.cases == Cases::One
    }
}
