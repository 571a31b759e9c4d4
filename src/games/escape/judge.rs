//! The judge of UVa 11624.

use std::time::Duration;

use super::solve::Ground;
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
    Ok(printed(steps))
}

fn printed(steps: Option<u64>) -> String {
    steps.map_or("IMPOSSIBLE".into(), |steps| (steps + 1).to_string())
}

/// Whether this is a case of the problem: a maze of its size and its marks, with the start, fires and exits that it means.
pub fn poses(ground: &Ground, start: u32, limits: &Limits) -> bool {
    let Some(maze) = ground.graph.maze() else {
        return false;
    };
    let holders = |mark: &'static str| mark.chars().flat_map(|mark| maze.holders(mark));
    maze.rows().max(maze.columns()) <= PROBLEM.statement.max_size as usize
        && maze
            .marks()
            .all(|mark| START.contains(mark) || FIRE.contains(mark))
        && holders(START).eq([start])
        && holders(FIRE).eq(ground.fires.iter().copied())
        && listing::border(maze, limits).is_ok_and(|border| border == ground.exits)
}

/// What the judge prints for an escape in so many `steps`, or for none, and why.
pub fn explained(steps: Option<u64>) -> String {
    let why = match steps {
        Some(_) => "it counts one more step, off the border",
        None => "it does not ask how long he lasts",
    };
    format!("UVa 11624 prints {}: {why}.", printed(steps))
}
