//! The judge of HDU 4101.

use std::time::Duration;

use super::solve::solve;
use crate::answer::statement::{Cases, Family, GridFamily, Statement};
use crate::answer::{Posed, Problem};
use crate::error::Result;
use crate::limits::{Limits, MIB};
use crate::value::Outcome;

pub const PROBLEM: Problem = Problem {
    name: "hdu4101",
    title: "HDU 4101, \"Ali and Baba\"",
    prints: "the winner of siege",
    words_per_answer: 2,
    statement: Statement {
        family: Family::Grids(GridFamily { max_points: 99 }),
        cases: Cases::UntilEnd,
        max_size: 300,
        time_limit: Duration::from_secs(1),
        memory_limit: 32 * MIB,
    },
    answer: winner,
};

fn winner(case: Posed, limits: &Limits) -> Result<String> {
    let first_wins = solve(case.board.grid()?, limits)?.value().outcome() == Outcome::Win;
    Ok(if first_wins { "Ali Win" } else { "Baba Win" }.into())
}
