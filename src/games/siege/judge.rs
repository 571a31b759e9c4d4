//! The judge of HDU 4101.

use super::solve::solve;
use crate::answer::Problem;
use crate::board::Board;
use crate::error::Result;
use crate::limits::Limits;
use crate::value::Outcome;

pub const PROBLEM: Problem = Problem {
    name: "hdu4101",
    about: "HDU 4101, \"Ali and Baba\": prints the winner of siege",
    needs_a_case: false,
    answer: winner,
};

fn winner(board: Board, limits: &Limits) -> Result<String> {
    let first_wins = solve(board.grid()?, limits)?.value().outcome() == Outcome::Win;
    Ok(if first_wins { "Ali Win" } else { "Baba Win" }.into())
}
