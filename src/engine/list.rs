//! The forward pass: lists every reachable position, about breadth-first, and the moves between them.
//!
//! Each thread takes the oldest unexplored positions, asks the rules for their moves, and looks those up in the shared
//! set, fetching ahead. Threads meet only between rounds, where the set grows and the limits are checked. A thread that
//! finds no other work goes on with what it has just added, so a deep and narrow game pays nothing for its layers.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::game::{Game, Moves};
use super::links::{Link, Links};
use super::settle::Cell;
use crate::error::{Error, ErrorKind, Result};
use crate::machine::clock::Instant;
use crate::machine::set::{BLOCK, Set, Writer, hash};
use crate::machine::simd::tuned;
use crate::machine::threads;
use crate::solver::Monitor;

/// A thread's share of a round: so many moves, or so much time. The time bounds how late a limit can be noticed.
const MOVES: usize = if cfg!(test) { 32 } else { 1 << 18 };
const SLICE: Duration = Duration::from_millis(10);
/// The same for a batch of positions, whose moves are looked up together.
const BATCH: usize = if cfg!(test) { 8 } else { 1 << 10 };
const MOMENT: Duration = Duration::from_micros(250);
/// The work that is worth another thread.
const GRAIN: Duration = if cfg!(test) {
    Duration::from_nanos(1)
} else {
    Duration::from_micros(200)
};
/// Memory is fetched for so many moves in one burst, which lets the misses overlap.
const GROUP: usize = if cfg!(test) { 3 } else { 32 };
const STAGE: &str = "listing positions";

#[repr(align(128))] // Neighbours belong to other threads.
struct Worker<S> {
    links: Links,
    moves: Moves<S>,
    /// The batch: its first id, each position's number of moves, and each move's state and hash. The lowest bit of a
    /// hash says whether the turn is kept. A batch can wait for the next round.
    first: usize,
    counts: Vec<u32>,
    states: Vec<S>,
    hashes: Vec<u64>,
    found: Vec<Link>,
    /// The most positions in a batch.
    stride: usize,
    /// The most moves that the memory budget could hold.
    widest: usize,
}

pub fn list<G: Game>(
    game: &G,
    starts: impl IntoIterator<Item = G::State>,
    monitor: &mut Monitor,
) -> Result<(Set<G::State>, Vec<Links>)> {
    let limits = monitor.limits;
    let (mut set, mut workers) = (
        Set::new(limits.threads),
        Vec::from_iter((0..limits.threads).map(|_| Worker::new(limits.max_memory()))),
    );
    let mut starts = starts.into_iter().peekable();
    let bytes =
        |set: &Set<_>, more| (set.len() + more) * size_of::<G::State>() + set.index_bytes(more);
    while starts.peek().is_some() {
        let some: Vec<_> = starts
            .by_ref()
            .take(BATCH)
            .map(|start| game.canonical(start))
            .collect();
        monitor.check(STAGE, 0, set.len(), bytes(&set, some.len()))?;
        let writer = &mut set
            .writers(some.len(), limits.threads)
            .map_err(|error| monitor.explain(error))?[0];
        some.into_iter()
            .for_each(|start| _ = writer.add(hash(&start), start, |start| kind(game, start)));
    }
    let (mut pace, mut explored) = (Duration::ZERO, 0);
    while let waiting @ 1.. = set.len_of(0) - explored {
        let work = (pace.as_nanos() * waiting as u128).min(1 << 30) as usize;
        let threads = limits.threads_for(work, GRAIN.as_nanos() as usize);
        let quota = (set.len() / 2 / threads).clamp(BATCH / 8, MOVES);
        let room = |index: usize, worker: &Worker<_>| {
            worker
                .states
                .len()
                .max(if index < threads { quota } else { 0 })
        };
        let more = workers
            .iter()
            .enumerate()
            .map(|(index, worker)| room(index, worker))
            .sum();
        let linked: usize = workers.iter().map(|worker| worker.links.bytes()).sum();
        monitor.check(
            STAGE,
            set.len() - waiting,
            set.len(),
            bytes(&set, more) + linked,
        )?;

        let writers = set
            .writers(more, limits.threads)
            .map_err(|error| monitor.explain(error))?;
        let (began, over) = (Instant::now(), AtomicBool::new(false));
        let jobs = workers
            .iter_mut()
            .zip(writers)
            .enumerate()
            .map(|(index, job)| (room(index, job.0), job));
        let ends = threads::map(threads, jobs, |(room, (worker, mut writer))| {
            tuned(
                #[inline(always)]
                || worker.round(game, &mut writer, room, began + SLICE, &over),
            )
        });
        ends.into_iter()
            .collect::<Result<()>>()
            .map_err(|error| monitor.explain(error))?;
        let before = std::mem::replace(
            &mut explored,
            workers.iter().map(|worker| worker.links.len()).sum(),
        );
        pace = began.elapsed() / (explored - before).max(1) as u32;
    }
    Ok((
        set,
        workers.into_iter().map(|worker| worker.links).collect(),
    ))
}

/// The place of a position's outcome in `KINDS`.
#[inline(always)]
fn kind<G: Game>(game: &G, state: &G::State) -> usize {
    game.outcome(state)
        .map_or(0, |outcome| outcome as usize + 1)
}

impl<S: Clone + Eq + std::hash::Hash> Worker<S> {
    fn new(max_memory: u64) -> Self {
        let widest =
            (max_memory / (2 * size_of::<S>() as u64 + 24)).min(Cell::MOST.into()) as usize;
        let (links, counts, states, hashes, found) = Default::default();
        Self {
            links,
            moves: Moves::new(),
            first: 0,
            counts,
            states,
            hashes,
            found,
            stride: 1,
            widest,
        }
    }

    /// Looks up at most `room` moves. Whoever runs out of room or time says that the round is `over`.
    #[inline(always)]
    fn round(
        &mut self,
        game: &impl Game<State = S>,
        writer: &mut Writer<S>,
        mut room: usize,
        end: Instant,
        over: &AtomicBool,
    ) -> Result<()> {
        let mut now = Instant::now();
        while room > 0 {
            if self.counts.is_empty() && (over.load(Relaxed) || !self.explore(game, writer)?) {
                return Ok(());
            }
            let Some(left) = room.checked_sub(self.states.len().max(1)) else {
                break;
            };
            self.look_up(game, writer)?;
            let began = std::mem::replace(&mut now, Instant::now());
            self.stride = if now - began < MOMENT {
                BLOCK.min(2 * self.stride)
            } else {
                self.stride.div_ceil(2)
            };
            room = if now < end { left } else { 0 };
            over.fetch_or(room == 0, Relaxed);
        }
        over.fetch_or(!self.counts.is_empty(), Relaxed);
        Ok(())
    }

    /// Makes a batch. Returns false if there is no work.
    #[inline(always)]
    fn explore(&mut self, game: &impl Game<State = S>, writer: &mut Writer<S>) -> Result<bool> {
        let (first, positions) = writer.work();
        if positions
            .first()
            .is_some_and(|position| game.canonical(position.clone()) != *position)
        {
            let cause = "canonical changes a state that it has returned: it must pick one form among symmetric states";
            return Err(Error::new(ErrorKind::Rules, cause));
        }
        for position in positions.iter().take(self.stride) {
            let before = self.moves.list.len();
            self.moves.ask_more(game, position)?;
            if self.moves.list.len() - before > self.widest {
                return Err(Error::limit(
                    "one position has more moves than the memory budget allows, or than 2^30,",
                ));
            }
            self.counts.push((self.moves.list.len() - before) as u32);
            if self.moves.list.len() >= BATCH {
                break;
            }
        }
        writer.advance(self.counts.len());
        self.first = first;
        self.hashes.resize(self.moves.list.len(), 0);
        for ((next, again), hashed) in self.moves.list.drain(..).zip(&mut self.hashes) {
            let next = game.canonical(next);
            *hashed = hash(&next) | u64::from(again);
            self.states.push(next);
        }
        Ok(!positions.is_empty())
    }

    #[inline(always)]
    fn look_up(&mut self, game: &impl Game<State = S>, writer: &mut Writer<S>) -> Result<()> {
        self.found.resize(self.states.len(), (0, 0));
        let (mut states, group) = (self.states.drain(..), |index: usize| {
            self.hashes.chunks(GROUP).nth(index).unwrap_or_default()
        });
        writer.fetch_lines(group(0));
        for (index, found) in self.found.chunks_mut(GROUP).enumerate() {
            writer.fetch_members(group(index));
            writer.fetch_lines(group(index + 1));
            for ((found, &hash), next) in found.iter_mut().zip(group(index)).zip(&mut states) {
                let (slot, again) = (
                    writer.add(hash, next, |next| kind(game, next)),
                    hash as u32 % 2,
                );
                *found = (
                    2 * slot.place() as u32 + again,
                    2 * slot.list() as u32 + again,
                );
            }
        }
        self.links.add(self.first, &self.counts, &self.found)?;
        self.counts.clear();
        Ok(())
    }
}
