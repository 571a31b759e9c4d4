//! Escape: outrun a fire.

mod course;
mod detours;
mod judge;
mod listing;
mod maze;
mod position;
mod reach;
mod scene;
mod solve;
#[cfg(test)]
mod tests;
mod verify;

pub(super) use listing::LISTING;

use self::course::Course;
use self::solve::{Ground, Spot};
use crate::board::Graph;
use crate::error::Result;
use crate::limits::Limits;
use crate::solver::Solver;
use crate::value::{Outcome, Value};

/// Solves escape: a runner on `start` steps or stays while the `fires` spread, and wins on one of the `exits`.
///
/// It fails if there is no such vertex, or memory runs out.
///
/// ```
/// let path = outplay::Graph::undirected(5, [(0, 1), (1, 2), (2, 3), (3, 4)])?;
/// assert_eq!(outplay::escape(&path, 2, [0], [4])?.steps(), Some(2));
/// assert_eq!(outplay::escape(&path, 2, [0], [1])?.value().to_string(), "loss in 3 plies");
/// # Ok::<(), outplay::Error>(())
/// ```
pub fn escape(
    graph: &Graph,
    start: u32,
    fires: impl IntoIterator<Item = u32>,
    exits: impl IntoIterator<Item = u32>,
) -> Result<Escape<'_>> {
    Solver::new().escape(graph, start, fires, exits)
}

impl Solver {
    /// [`escape`], within this solver's limits.
    pub fn escape<'a>(
        &self,
        graph: &'a Graph,
        start: u32,
        fires: impl IntoIterator<Item = u32>,
        exits: impl IntoIterator<Item = u32>,
    ) -> Result<Escape<'a>> {
        let fires = fires.into_iter().collect();
        let exits = exits.into_iter().collect();
        Escape::solve(Ground::new(graph, fires, exits)?, start, self.begin())
    }
}

/// A solved [`escape`]. It is a puzzle: every value is for the runner.
#[derive(Clone, Debug)]
pub struct Escape<'a> {
    ground: Ground<'a>,
    course: Course,
    /// For the searches from other spots. They count the board and the answer as held.
    limits: Limits,
}

impl<'a> Escape<'a> {
    fn solve(ground: Ground<'a>, start: u32, limits: Limits) -> Result<Self> {
        ground.graph.check(start)?;
        let limits = limits.holding(ground.graph.bytes() + ground.bytes());
        let course = ground.course(Spot::start(start), &limits)?;
        let limits = limits.holding(course.bytes());
        Ok(Self {
            ground,
            course,
            limits,
        })
    }

    /// A win in the steps to the nearest exit that he can reach; or else a draw if he need never burn; or else a loss
    /// in as many plies as he can last.
    pub fn value(&self) -> Value {
        self.course.value()
    }

    /// The steps of a win.
    pub fn steps(&self) -> Option<u64> {
        steps_of(self.value())
    }

    /// Each safe first move, in board order, with its value, that move counted. To stay is a move to the start. It
    /// searches anew, and fails if memory runs out.
    pub fn moves(&self) -> Result<Vec<(u32, Value)>> {
        self.ground.moves(&self.course, &self.limits.renewed())
    }

    /// The vertices of a best line, after the start. That of a draw is empty.
    pub fn line(&self) -> impl Iterator<Item = u32> {
        let next = |course: &Course| course.best(self.ground.graph);
        let courses = std::iter::successors(next(&self.course), next);
        courses.map(|course| course.spot.vertex)
    }
}

fn steps_of(value: Value) -> Option<u64> {
    value.plies().filter(|_| value.outcome() == Outcome::Win)
}
