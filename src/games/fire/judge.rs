//! The judge of SGU 520.

use std::time::Duration;

use super::solve;
use crate::answer::statement::{Cases, Family, GraphClass, GraphFamily, Start, Statement};
use crate::answer::{Posed, Problem};
use crate::error::Result;
use crate::limits::{Limits, MIB};
use crate::value::Outcome;

pub const PROBLEM: Problem = Problem {
    name: "sgu520",
    title: "SGU 520, \"Fire in the Country\"",
    prints: "the loser of fire",
    words_per_answer: 1,
    statement: Statement {
        family: Family::Graphs(GraphFamily {
            class: GraphClass::Connected,
            is_promised: true,
            max_edges: 1000,
            may_lack_edges: false,
            weights: None,
            start: Start::First,
            ends_at_last: false,
        }),
        cases: Cases::One,
        max_size: 1000,
        time_limit: Duration::from_millis(250),
        memory_limit: 256 * MIB,
    },
    answer: loser,
};

fn loser(case: Posed, limits: &Limits) -> Result<String> {
    let fire = solve::for_the_start(case.board.graph()?, case.start, limits)?;
    let first_wins = fire.value().outcome() == Outcome::Win;
    Ok(if first_wins { "Vladimir" } else { "Nikolay" }.into())
}
