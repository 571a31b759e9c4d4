//! The judge of AtCoder ABC261 Ex.

use std::time::Duration;

use super::solve;
use crate::answer::statement::{Bounds, Cases, Family, GraphClass, GraphFamily, Start, Statement};
use crate::answer::{Posed, Problem};
use crate::error::Result;
use crate::limits::{Limits, MIB};

pub const PROBLEM: Problem = Problem {
    name: "abc261ex",
    title: "AtCoder ABC261 Ex, \"Game on Graph\"",
    prints: "the cost of toll",
    words_per_answer: 1,
    statement: Statement {
        family: Family::Graphs(GraphFamily {
            class: GraphClass::Directed,
            is_promised: true,
            max_edges: 200_000,
            may_lack_edges: true,
            weights: Some(Bounds {
                least: 0,
                greatest: 1_000_000_000,
            }),
            start: Start::InHeader,
            ends_at_last: false,
        }),
        cases: Cases::One,
        max_size: 200_000,
        time_limit: Duration::from_secs(2),
        memory_limit: 1024 * MIB,
    },
    answer: cost,
};

fn cost(case: Posed, limits: &Limits) -> Result<String> {
    let cost = solve::cost(case.board.graph()?, case.start, limits)?;
    Ok(cost.map_or("INFINITY".into(), |cost| cost.to_string()))
}
