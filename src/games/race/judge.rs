//! The judge of "Baby game of lala".

use std::time::Duration;

use super::solve;
use crate::answer::Problem;
use crate::answer::statement::{Cases, Family, GraphClass, GraphFamily, Statement};
use crate::board::Board;
use crate::error::Result;
use crate::limits::{Limits, MIB};

pub const PROBLEM: Problem = Problem {
    name: "lala",
    title: "\"Baby game of lala\"",
    prints: "the steps of race",
    statement: Statement {
        family: Family::Graphs(GraphFamily {
            class: GraphClass::Connected,
            max_edges: 99_999,
            edges_per_vertex: 10,
            starts_at_first: true,
            ends_at_last: true,
        }),
        cases: Cases::UntilLine("0 0"),
        max_size: 9999,
        words_per_answer: 1,
        time_limit: Duration::from_secs(1),
        memory_limit: 64 * MIB,
    },
    answer: steps,
};

/// The distance from the first vertex to the last, or -1.
fn steps(board: Board, limits: &Limits) -> Result<String> {
    let graph = board.graph()?;
    let distance = solve::distance(graph, 0, graph.vertex_count() - 1, limits)?;
    Ok(distance.map_or(-1, i64::from).to_string())
}
