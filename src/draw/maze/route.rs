//! The route through a maze: every step of a story, and of best play from its end to the end of the game.
//!
//! A route of a million plies is ordinary, so it is kept without words, and sorted by edge: what a window shows of it
//! is then found in time that does not depend on its length.

use crate::answer::{Piece, Position, Step};
use crate::draw::DEFAULT_LINE;
use crate::draw::ledger::Ledger;
use crate::draw::meter::{self, Work};
use crate::error::Result;
use crate::session::Story;
use crate::solver::Monitor;
use crate::value::Value;

/// A route is cut after so many plies: a second or two of play.
pub const MAX_PLIES: usize = if cfg!(test) { 5000 } else { 4_000_000 };
/// The plies between two reports.
const REPORT_INTERVAL: usize = 256;
const MIN_CAPACITY: usize = 64;

/// One player's way along an edge, or his stay on a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lane {
    /// The lower first.
    pub ends: [u32; 2],
    pub goes_upwards: bool,
    pub player: u8,
}

impl Lane {
    pub fn new(step: Step, player: usize) -> Self {
        Self {
            ends: ends(step.from, step.to),
            goes_upwards: step.from < step.to,
            player: player as u8,
        }
    }

    pub fn step(self) -> Step {
        let [low, high] = self.ends;
        if self.goes_upwards {
            Step::new(low, high)
        } else {
            Step::new(high, low)
        }
    }
}

pub struct Route<'a> {
    /// In ascending order, each once.
    pub lanes: Vec<Lane>,
    pub plies: usize,
    /// The position after the last ply.
    pub end: Box<dyn Position + 'a>,
    /// Why it stops before the game does.
    pub cut: Option<String>,
}

impl<'a> Route<'a> {
    /// It goes on beyond a story that is cut, unless the user has asked for less of the line than is usual.
    pub fn follow(story: &Story<'a>, ledger: &Ledger) -> Result<Self> {
        let mut route = Self {
            lanes: Vec::new(),
            plies: 0,
            end: story.start(),
            cut: story.cut.clone(),
        };
        let mut monitor = Monitor::new(&story.limits);
        for ply in &story.plies {
            monitor.check("replaying moves", route.plies, story.plies.len(), 0)?;
            route.add(&ply.steps, ply.player, ledger)?;
            route.end.play(&ply.choice)?;
        }
        let goes_on = story.cut.as_ref().is_some_and(|cut| cut != Story::REPEATS);
        if goes_on && story.plies.len() - story.given >= DEFAULT_LINE.into() {
            route.cut = route.play_on(&mut monitor, ledger)?;
        }
        route.lanes.sort_unstable();
        route.lanes.dedup();
        Ok(route)
    }

    /// The lanes between two vertices.
    pub fn between(&self, one: u32, other: u32) -> &[Lane] {
        let ends = ends(one, other);
        let start = self.lanes.partition_point(|lane| lane.ends < ends);
        let end = self.lanes.partition_point(|lane| lane.ends <= ends);
        &self.lanes[start..end]
    }

    /// Follows best play, and says why it stops if the game does not.
    fn play_on(&mut self, monitor: &mut Monitor, ledger: &Ledger) -> Result<Option<String>> {
        let mut cycle = CycleFinder::default();
        while let Some(choice) = self.end.best()? {
            if self.end.value() == Value::DRAW && cycle.has_closed(&*self.end) {
                return Ok(Some(Story::REPEATS.into()));
            }
            if self.plies >= MAX_PLIES {
                return Ok(Some(Story::cut_after(self.plies)));
            }
            if self.plies.is_multiple_of(REPORT_INTERVAL) {
                monitor.check_growing("following the route", self.plies, self.plies + 1, 0)?;
            }
            self.add(&self.end.steps(&choice), self.end.turn(), ledger)?;
            self.end.play(&choice)?;
        }
        Ok(None)
    }

    fn add(&mut self, steps: &[Step], player: usize, ledger: &Ledger) -> Result<()> {
        meter::count(Work::RoutePly, 1);
        for &step in steps {
            if self.lanes.len() == self.lanes.capacity() {
                let more = self.lanes.len().max(MIN_CAPACITY);
                ledger.hold(more * size_of::<Lane>())?;
                self.lanes.reserve_exact(more);
            }
            self.lanes.push(Lane::new(step, player));
        }
        self.plies += 1;
        Ok(())
    }
}

fn ends(one: u32, other: u32) -> [u32; 2] {
    [one.min(other), one.max(other)]
}

/// Brent's method: it remembers one position, and takes a new one after 1, 2, 4, … plies.
#[derive(Default)]
struct CycleFinder {
    remembered: Option<(Vec<Piece>, usize)>,
    seen: usize,
}

impl CycleFinder {
    fn has_closed(&mut self, position: &dyn Position) -> bool {
        let present = Some((position.pieces(), position.turn()));
        if present == self.remembered {
            return true;
        }
        self.seen += 1;
        if self.seen.is_power_of_two() {
            self.remembered = present;
        }
        false
    }
}
