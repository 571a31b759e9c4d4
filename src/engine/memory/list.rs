//! The forward pass: lists every reachable position, about breadth-first, and the moves between them.
//!
//! Each thread takes the oldest unexplored positions, asks the rules for their moves, and looks those up in the shared
//! set. Threads meet only between rounds, where the set grows and the limits are checked. A thread that finds no other
//! work goes on with what it has just added, so a deep and narrow game pays nothing for its layers.

use std::time::Duration;

use super::links::Links;
use super::worker::{BATCH_MOVES, Round, Worker, list_for};
use crate::engine::Game;
use crate::error::Result;
use crate::limits::Limits;
use crate::machine::clock::Instant;
use crate::machine::set::{HashCode, List, Set};
use crate::machine::simd::tuned;
use crate::machine::threads;
use crate::solver::Monitor;

const STAGE: &str = "listing positions";

/// The bounds on a thread's quota: the moves that it may look up in a round.
const MIN_QUOTA: usize = BATCH_MOVES / 8;
const MAX_QUOTA: usize = if cfg!(test) { 32 } else { 1 << 18 };
/// The work that is worth another thread: several times the cost of starting one.
const NANOS_PER_THREAD: usize = if cfg!(test) { 1 } else { 200_000 };
/// An estimate of work is cut off at about a second, which fits any `usize`.
const MAX_NANOS: u128 = 1 << 30;

/// Every position, and the moves from the unfinished ones.
pub struct Listing<S> {
    pub set: Set<S>,
    /// How many members of each list are starts. They are its first.
    pub starts: [usize; List::ALL.len()],
    /// What each thread has found.
    pub links: Vec<Links>,
}

pub fn list<G: Game>(
    game: &G,
    starts: impl IntoIterator<Item = G::State>,
    monitor: &mut Monitor,
) -> Result<Listing<G::State>> {
    let mut explorer = Explorer {
        game,
        set: Set::new(),
        workers: Vec::new(),
        time_per_position: Duration::ZERO,
    };
    explorer.add_starts(starts, monitor)?;
    let starts = List::ALL.map(|list| explorer.set.len_of(list));
    while explorer.unexplored() > 0 {
        explorer.run_round(monitor)?;
    }
    let links = explorer.workers.into_iter().map(|worker| worker.links);
    Ok(Listing {
        set: explorer.set,
        starts,
        links: links.collect(),
    })
}

struct Explorer<'a, G: Game> {
    game: &'a G,
    set: Set<G::State>,
    /// As many as the busiest round so far has had threads.
    workers: Vec<Worker<G::State>>,
    /// As measured in the last round.
    time_per_position: Duration,
}

impl<G: Game> Explorer<'_, G> {
    /// Adds them a batch at a time, since there may be no end to them.
    fn add_starts(
        &mut self,
        starts: impl IntoIterator<Item = G::State>,
        monitor: &mut Monitor,
    ) -> Result<()> {
        let game = self.game;
        let mut starts = starts.into_iter().peekable();
        while starts.peek().is_some() {
            let batch = starts.by_ref().take(BATCH_MOVES);
            let batch: Vec<_> = batch.map(|start| game.canonical(start)).collect();
            monitor.check_growing(STAGE, 0, self.set.len(), self.set.bytes(batch.len()))?;

            let mut writers = self
                .set
                .writers(&[batch.len()], monitor.limits().threads)
                .map_err(|error| monitor.explain(error))?;
            for start in batch {
                let hash = HashCode::of(&start);
                writers[0].add(hash, start, |start| list_for(game, start));
            }
        }
        Ok(())
    }

    fn explored(&self) -> usize {
        self.workers.iter().map(|worker| worker.links.len()).sum()
    }

    fn unexplored(&self) -> usize {
        self.set.len_of(List::Unfinished) - self.explored()
    }

    fn run_round(&mut self, monitor: &mut Monitor) -> Result<()> {
        let threads = self.threads_worth_starting(monitor.limits());
        if self.workers.len() < threads {
            self.workers.resize_with(threads, Worker::new);
        }
        let quotas = self.quotas(threads);

        let found = self.set.len();
        let links: usize = self.workers.iter().map(|worker| worker.links.bytes()).sum();
        let bytes = self.set.bytes(quotas.iter().sum()) + links;
        monitor.check_growing(STAGE, found - self.unexplored(), found, bytes)?;

        self.run_workers(threads, &quotas, monitor.limits())
            .map_err(|error| monitor.explain(error))
    }

    fn threads_worth_starting(&self, limits: &Limits) -> usize {
        let nanos = self.time_per_position.as_nanos() * self.unexplored() as u128;
        limits.threads_for(nanos.min(MAX_NANOS) as usize, NANOS_PER_THREAD)
    }

    /// The moves that each worker may look up in the next round. A batch that is left over always fits, even that of a
    /// worker that gets no thread of its own.
    fn quotas(&self, threads: usize) -> Vec<usize> {
        // The set grows by at most half, so a small game never makes much more room than it needs.
        let share = (self.set.len() / 2 / threads).clamp(MIN_QUOTA, MAX_QUOTA);
        let mut quotas: Vec<_> = self.workers.iter().map(Worker::pending_moves).collect();
        for quota in &mut quotas[..threads] {
            *quota = share.max(*quota);
        }
        quotas
    }

    fn run_workers(&mut self, threads: usize, quotas: &[usize], limits: &Limits) -> Result<()> {
        let explored_before = self.explored();
        let writers = self.set.writers(quotas, limits.threads)?;

        let began = Instant::now();
        let round = Round::new(began, limits);
        let game = self.game;
        let jobs = self.workers.iter_mut().zip(writers).zip(quotas);
        let results = threads::map(threads, jobs, |((worker, mut writer), &quota)| {
            tuned(
                #[inline(always)]
                || worker.work(game, &mut writer, quota, &round),
            )
        });
        for result in results {
            result?;
        }

        let explored = self.explored() - explored_before;
        self.time_per_position = began.elapsed() / explored.max(1) as u32;
        Ok(())
    }
}
