//! Chooses the real positions to examine.
//!
//! They may be without number, so a walk is bounded in moves. It goes breadth-first from the starts, which is a proof if
//! it ends. Otherwise it goes on with seeded games, which reach the endings.

use std::collections::VecDeque;

use foldhash::HashSet;

use super::examiner::{Examiner, Rigour};
use crate::engine::lookup::{self, Line, Lookup, State};
use crate::error::Result;
use crate::solver::Monitor;
use crate::value::Value;

/// A sampled game opens with up to so many random moves.
const MAX_RANDOM_PLIES: usize = 256;
/// Best play in a draw may never end.
const MAX_DRAWN_PLIES: u64 = 1024;
/// A state has a slot in the set and one in the queue, and either may be half empty.
const SLOTS_PER_STATE: usize = 4;
/// Asking the system for the memory in use costs as much as several visits.
const VISITS_PER_MEASURE: u64 = 64;

/// How far a walk goes.
#[derive(Clone, Copy)]
pub struct Extent {
    /// The moves that it follows breadth-first, and the memory for their positions.
    pub near_moves: u64,
    pub near_bytes: u64,
    /// The moves that it follows in games, unless it has seen every position.
    pub sampled_moves: u64,
}

pub struct Walk<'a, L: Lookup> {
    solved: &'a L,
    rigour: Rigour,
    examiner: Examiner<'a, L>,
    monitor: Monitor<'static>,
    random: fastrand::Rng,
    visited: u64,
    /// The moves that this part of the walk may still follow.
    allowance: u64,
}

impl<'a, L: Lookup> Walk<'a, L> {
    pub fn new(solved: &'a L, rigour: Rigour) -> Self {
        Self {
            solved,
            rigour,
            examiner: Examiner::new(solved, rigour),
            monitor: Monitor::owning(solved.begin().unmetered()).keeping::<State<L>>(),
            random: fastrand::Rng::with_seed(0),
            visited: 0,
            allowance: 0,
        }
    }

    pub fn run(mut self, extent: Extent) -> Result<()> {
        let starts = self.solved.given_starts()?;
        self.allowance = extent.near_moves;
        let has_seen_all = self.breadth_first(starts.kept(), extent.near_bytes)?;
        if has_seen_all && starts.are_all_kept() {
            return Ok(());
        }
        self.allowance = extent.sampled_moves;
        while self.may_go_on()
            && let Some(start) = self.random.choice(starts.kept())
        {
            self.play_a_game(start.clone())?;
        }
        Ok(())
    }

    fn may_go_on(&self) -> bool {
        self.allowance > 0 && !self.examiner.has_met_giants()
    }

    /// Returns whether it has visited every position.
    fn breadth_first(&mut self, starts: &[State<L>], max_bytes: u64) -> Result<bool> {
        let mut seen = HashSet::default();
        let mut queue = VecDeque::new();
        for start in starts {
            if seen.insert(start.clone()) {
                queue.push_back(start.clone());
            }
        }

        let mut has_room = true;
        let mut has_kept_all = true;
        while let Some(state) = queue.pop_front() {
            if !self.may_go_on() {
                return Ok(false);
            }
            for next in self.visit(&state)? {
                if !has_room {
                    has_kept_all &= seen.contains(&next);
                } else if seen.insert(next.clone()) {
                    queue.push_back(next);
                }
            }
            if has_room && self.visited.is_multiple_of(VISITS_PER_MEASURE) {
                let slots = seen.len() * SLOTS_PER_STATE * size_of::<State<L>>();
                has_room = self.monitor.measure(slots as u64) <= max_bytes;
            }
        }
        Ok(has_kept_all)
    }

    /// Plays at random for a while. `verify` then plays best to the end, which random play may never find.
    fn play_a_game(&mut self, mut state: State<L>) -> Result<()> {
        for _ in 0..self.random.usize(1..=MAX_RANDOM_PLIES) {
            let next = self.visit(&state)?;
            match self.random.choice(next) {
                Some(next) if self.may_go_on() => state = next,
                _ => return Ok(()),
            }
        }
        if self.rigour == Rigour::Outcomes {
            return Ok(());
        }

        let max_plies = match lookup::value(self.solved, &state)? {
            Some(value) if value.score().is_some() => self.solved.len(),
            value => value.and_then(Value::plies).unwrap_or(MAX_DRAWN_PLIES),
        };
        self.visit(&state)?;
        let mut line = Line::new(self.solved, state);
        for _ in 0..max_plies {
            if self.examiner.has_met_giants() {
                break;
            }
            let Some(step) = line.advance()? else {
                break;
            };
            self.visit(&step.state)?;
        }
        Ok(())
    }

    /// Examines a real position, and returns those that its moves lead to.
    fn visit(&mut self, state: &State<L>) -> Result<Vec<State<L>>> {
        self.monitor
            .report_growing("checking symmetry", self.visited)?;
        self.visited += 1;

        let next = self.examiner.examine(state)?;
        self.allowance = self.allowance.saturating_sub(1 + next.len() as u64);
        Ok(next)
    }
}
