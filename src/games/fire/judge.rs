//! The judge of SGU 520.

use super::solve;
use crate::answer::Problem;
use crate::board::Board;
use crate::error::Result;
use crate::limits::Limits;
use crate::value::Outcome;

pub const PROBLEM: Problem = Problem {
    name: "sgu520",
    about: "SGU 520, \"Fire in the Country\": prints the loser of fire",
    needs_a_case: true,
    answer: loser,
};

fn loser(board: Board, limits: &Limits) -> Result<String> {
    let fire = solve::for_the_start(board.graph()?, 0, limits)?;
    let first_wins = fire.value().outcome() == Outcome::Win;
    Ok(if first_wins { "Vladimir" } else { "Nikolay" }.into())
}
