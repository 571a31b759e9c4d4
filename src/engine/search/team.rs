//! Runs the workers in rounds of a few milliseconds. Between rounds it reports, and fits the cache and the number of
//! workers to the budget.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::bounds::Worth;
use super::path::{Extent, Tally};
use super::room::{PATH_ALLOWANCE, Room};
use super::shared::Shared;
use super::worker::{Question, Round, Worker};
use crate::engine::game::Game;
use crate::engine::moves::Step;
use crate::error::Result;
use crate::limits::{Limits, MIB};
use crate::machine::clock::Instant;
use crate::machine::simd::tuned;
use crate::machine::threads;
use crate::solver::Monitor;

pub const STAGE: &str = "searching positions";

/// Long beside the 45 µs that it takes to start a round's threads.
const ROUND: Duration = Duration::from_micros(if cfg!(test) { 50 } else { 10_000 });
/// The microseconds that a search has taken before it is worth another thread.
const MICROS_PER_THREAD: usize = if cfg!(test) { 1 } else { 1000 };
/// The bytes by which a path may outgrow its peak in one round. It at most doubles, since what a state takes is not known
/// at first.
const MAX_PATH_GROWTH: u64 = MIB;

pub struct Team<'a, G: Game, W: Worth> {
    shared: Shared<'a, G, W>,
    /// The first is never dismissed, so the search gets on however little the cache keeps.
    workers: Vec<Worker<G, W>>,
    canonical_start: G::State,
    monitor: Monitor<'a>,
    room: Room,
    began: Instant,
    /// The positions that have been entered, as of the last round.
    positions: u64,
    /// The most states that a path has held between rounds.
    peak_states: u64,
}

impl<'a, G: Game, W: Worth> Team<'a, G, W> {
    pub fn new(
        game: &'a G,
        first_moves: &'a [Step<G::State>],
        canonical_start: G::State,
        limits: &'a Limits,
    ) -> Result<Self> {
        Ok(Self {
            shared: Shared::new(game, first_moves, limits)?,
            workers: vec![Worker::new(canonical_start.clone())],
            canonical_start,
            monitor: Monitor::new(limits).keeping::<G::State>(),
            room: Room::default(),
            began: Instant::now(),
            positions: 0,
            peak_states: 1,
        })
    }

    /// The start's tally, from the first worker to finish.
    pub fn answer(&mut self, question: Question<W>) -> Result<Tally<W>> {
        loop {
            self.monitor.report_growing(STAGE, self.positions)?;
            self.fit()?;
            if let Some(tally) = self.run_round(question)? {
                for worker in &mut self.workers {
                    worker.abandon(&self.shared.marks, 0);
                }
                return Ok(tally);
            }
        }
    }

    fn run_round(&mut self, question: Question<W>) -> Result<Option<Tally<W>>> {
        let threads = self.workers.len();
        let round = Round {
            deadline: Instant::now() + ROUND,
            max_entries: self.room.free_entries().div_ceil(threads as u64),
            max_states: self.max_states(),
            is_alone: threads == 1,
        };
        let before = self.positions_of_workers();
        let shared = &self.shared;
        shared.should_stop.store(false, Relaxed);
        let results = threads::map(threads, &mut self.workers, |worker| {
            let result = tuned(
                #[inline(always)]
                || worker.run(shared, question, round),
            );
            shared.should_stop.store(true, Relaxed);
            result
        });
        self.positions += self.positions_of_workers() - before;
        self.peak_states = self.peak_states.max(self.longest_path().states);
        for worker in &self.workers {
            self.room.note(worker.entries);
        }

        let mut answer = None;
        for result in results {
            let tally = result.map_err(|error| self.monitor.explain(error))?;
            answer = answer.or(tally);
        }
        Ok(answer)
    }

    fn positions_of_workers(&self) -> u64 {
        self.workers.iter().map(|worker| worker.positions).sum()
    }

    fn longest_path(&self) -> Extent {
        let extents = self.workers.iter().map(Worker::extent);
        extents.max_by_key(|path| path.states).unwrap_or_default()
    }

    /// The states that a path may hold by the end of the next round.
    fn max_states(&self) -> u64 {
        let longest = self.longest_path();
        let growth = longest.states * MAX_PATH_GROWTH / self.room.bytes_of(longest);
        self.peak_states + growth.clamp(1, self.peak_states)
    }

    fn fit(&mut self) -> Result<()> {
        let limits = self.monitor.limits();
        let micros = usize::try_from(self.began.elapsed().as_micros()).unwrap_or(usize::MAX);
        let useful = limits.threads_for(micros, MICROS_PER_THREAD);
        // Each worker comes to hold a path like the longest.
        let afforded = PATH_ALLOWANCE / self.room.bytes_of(self.longest_path());
        self.resize(useful.min(afforded as usize).max(1));
        self.workers.iter_mut().for_each(Worker::trim);

        let extents = self.workers.iter().map(Worker::extent);
        let paths = extents.fold(Extent::default(), Extent::beside);
        let cache = &mut self.shared.cache;
        let monitor = &mut self.monitor;
        self.room.fit(cache, paths, self.positions, monitor)
    }

    fn resize(&mut self, wanted: usize) {
        while self.workers.len() > wanted
            && let Some(mut dismissed) = self.workers.pop()
        {
            dismissed.abandon(&self.shared.marks, 0);
        }
        while self.workers.len() < wanted {
            self.workers.push(Worker::new(self.canonical_start.clone()));
        }
    }
}
