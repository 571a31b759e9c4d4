//! The judge of UVa 11624.

use std::time::Duration;

use super::{listing, solve};
use crate::answer::statement::{Cases, Family, MazeFamily, Statement};
use crate::answer::{Given, Posed, Problem, Setting, Settings};
use crate::board::Maze;
use crate::error::Result;
use crate::limits::{Limits, MIB};

/// Joe, who is the runner.
const START: &str = "J";
/// The only mark that burns here, though others do in the game.
const FIRE: &str = "F";

pub const PROBLEM: Problem = Problem {
    name: "uva11624",
    title: "UVa 11624, \"Fire!\"",
    prints: "the steps of escape, plus 1",
    words_per_answer: 1,
    statement: Statement {
        family: Family::Mazes(MazeFamily {
            single_marks: START,
            repeated_marks: FIRE,
        }),
        cases: Cases::Counted,
        max_size: 1000,
        time_limit: Duration::from_secs(1),
        memory_limit: 256 * MIB,
    },
    answer: minutes,
};

/// The steps to the border, and one more to step off it.
fn minutes(case: Posed, limits: &Limits) -> Result<String> {
    let graph = case.board.graph()?;
    let mut settings = Settings::default();
    settings.give(&Setting::START, Given::Names(vec![START.into()]));
    // A mark may be named only if some cell holds it.
    let marks = graph.maze().into_iter().flat_map(Maze::marks);
    let fires = marks.map(String::from).filter(|mark| mark == FIRE);
    settings.give(&listing::FIRES, Given::Names(fires.collect()));
    let places = listing::places(graph, &settings, &limits.holding(graph.bytes()))?;
    let steps = solve::steps(graph, places.start, places.fires, places.exits, limits)?;
    Ok(steps.map_or("IMPOSSIBLE".into(), |steps| (steps + 1).to_string()))
}
