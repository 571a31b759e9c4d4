//! The judge of "Baby game of lala".

use super::solve;
use crate::answer::Problem;
use crate::board::Board;
use crate::error::Result;
use crate::limits::Limits;

pub const PROBLEM: Problem = Problem {
    name: "lala",
    about: "\"Baby game of lala\": prints the steps of race",
    needs_a_case: false,
    answer: steps,
};

/// The distance from the first vertex to the last, or -1.
fn steps(board: Board, limits: &Limits) -> Result<String> {
    let graph = board.graph()?;
    let distance = solve::distance(graph, 0, graph.vertex_count() - 1, limits)?;
    Ok(distance.map_or(-1, i64::from).to_string())
}
