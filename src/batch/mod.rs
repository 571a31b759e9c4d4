//! Many boards, solved on all threads and answered in order: in full, as a tally, through a filter, or for a judge.

mod judge;
mod output;
mod schedule;
mod tally;
mod verdicts;

pub use judge::judge;
pub use output::Output;
pub use schedule::run;
pub use tally::Tally;

use crate::answer::Typed;
use crate::board::SharedBoard;
use crate::error::Result;
use crate::limits::Limits;
use crate::read::Format;
use crate::session::{Rules, Session};
use crate::solver::Solver;

/// What is done on every board before it is answered.
pub struct Routine {
    pub rules: Rules,
    pub verify: bool,
    /// The moves to make first.
    pub moves: Vec<Typed>,
}

impl Routine {
    pub fn run(
        &self,
        board: SharedBoard,
        format: Option<Format>,
        limits: &Limits,
    ) -> Result<Session> {
        let solver = Solver::within(limits.clone());
        let mut session = Session::solve(&self.rules, board, format, &solver)?;
        if self.verify {
            session.verify()?;
        }
        session.follow(&self.moves)?;
        Ok(session)
    }
}
