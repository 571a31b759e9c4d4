//! The judge of "Baby game of lala".

use std::time::Duration;

use super::solve;
use crate::answer::statement::{Cases, Family, GraphClass, GraphFamily, Start, Statement};
use crate::answer::{Posed, Problem};
use crate::error::Result;
use crate::limits::{Limits, MIB};

pub const PROBLEM: Problem = Problem {
    name: "lala",
    title: "\"Baby game of lala\"",
    prints: "the steps of race",
    words_per_answer: 1,
    statement: Statement {
        family: Family::Graphs(GraphFamily {
            class: GraphClass::Connected,
            is_promised: false,
            max_edges: 99_999,
            may_lack_edges: false,
            weights: None,
            start: Start::First,
            ends_at_last: true,
        }),
        cases: Cases::UntilLine("0 0"),
        max_size: 9999,
        time_limit: Duration::from_secs(1),
        memory_limit: 64 * MIB,
    },
    answer: steps,
};

/// The distance from the first vertex to the last, or -1.
fn steps(case: Posed, limits: &Limits) -> Result<String> {
    let graph = case.board.graph()?;
    let distance = solve::distance(graph, case.start, graph.vertex_count() - 1, limits)?;
    Ok(distance.map_or(-1, i64::from).to_string())
}
