//! Fire in the list of games.

use std::sync::OnceLock;

use super::position::Robot;
use super::{Fire, judge, solve, verify};
use crate::answer::{Answer, Edges, Listing, PlayedOn, Position, Setting, Settings};
use crate::board::Board;
use crate::error::Result;
use crate::limits::Limits;
use crate::solver::Solver;

pub const LISTING: Listing = Listing {
    settings: &[Setting::START],
    problems: &[judge::PROBLEM],
    ..Listing::new(
        "fire",
        "Fire spreads from the start; whoever must move the robot into it loses (SGU 520)",
        PlayedOn::Graph(Edges::TwoWayByDefault),
        answer,
    )
};

fn answer<'a>(
    board: Board<'a>,
    settings: &Settings,
    solver: &Solver,
) -> Result<Box<dyn Answer + 'a>> {
    let graph = board.graph()?;
    let start = settings.vertex(&Setting::START, graph)?.unwrap_or(0);
    let limits = solver.begin();
    Ok(Box::new(Solved {
        first: solve::for_the_start(graph, start, &limits)?,
        whole: OnceLock::new(),
        limits,
    }))
}

/// A game whose far layers are searched only if a picture, a check or a move off the best line calls for them.
pub struct Solved<'a> {
    first: Fire<'a>,
    whole: OnceLock<Fire<'a>>,
    limits: Limits,
}

impl<'a> Solved<'a> {
    /// All that is settled so far.
    pub fn known(&self) -> &Fire<'a> {
        self.whole.get().unwrap_or(&self.first)
    }

    pub fn whole(&self) -> Result<&Fire<'a>> {
        if self.known().is_whole {
            return Ok(self.known());
        }
        let Fire { graph, start, .. } = self.first;
        let whole = solve::whole(graph, start, &self.limits.renewed())?;
        Ok(self.whole.get_or_init(|| whole))
    }
}

impl Answer for Solved<'_> {
    fn start(&self) -> Box<dyn Position + '_> {
        Box::new(Robot::new(self))
    }

    fn verify(&self, limits: &Limits) -> Result<()> {
        verify::verify(self.whole()?, limits)
    }

    fn bytes(&self) -> u64 {
        self.first.bytes()
    }
}
