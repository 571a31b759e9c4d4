//! The backward pass for a scored game: negamax, depth-first, with each score stored as soon as it is known.
//!
//! Walks begin at each position in turn, from the last that was listed to the first. So most find their next positions
//! known, and read the links in order. One that does not goes down to them, along a path that it keeps on the heap.
//! A score is only ever made from scores that are known, so it is exact, and threads need no locks: at worst two of
//! them work out the same one. Each follows an edge at most twice: O(n + m).
//!
//! A walk into a cycle goes round and round, and its path soon holds a position twice. Paths are searched for that
//! between rounds, which are long enough to pay for it.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicUsize, Ordering::Relaxed};

use super::links::{Edge, Run};
use crate::error::{Error, Result};
use crate::machine::bits::{self, WORD_BITS};
use crate::machine::buffer::{prefetch, reserve, zeroed};
use crate::machine::set::BLOCK;
use crate::machine::simd::tuned;
use crate::machine::threads;
use crate::solver::Monitor;
use crate::value::score_of_move;

const STAGE: &str = "scoring positions";

/// The edges that a thread follows in a round: a few milliseconds' worth.
const ROUND_EDGES: usize = if cfg!(test) { 8 } else { 1 << 18 };
/// The positions that are worth another thread.
const IDS_PER_THREAD: usize = if cfg!(test) { 8 } else { 1 << 16 };
/// Once a path is longer than this, one thread goes on alone, since the others would each hold a copy of it.
const MAX_SHARED_DEPTH: usize = if cfg!(test) { 8 } else { 1 << 14 };

/// Why a game has no scores.
pub enum Failure {
    /// The id of a position that has a move whose worth does not fit.
    Overflow(usize),
    /// The id of a position on a cycle.
    Cycle(usize),
    Other(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

/// The score for each id. The run holds `held` bytes already.
pub fn score(
    runs: &[Run],
    ids: usize,
    held: usize,
    monitor: &mut Monitor,
) -> Result<Vec<i64>, Failure> {
    let held = held + ids * size_of::<i64>();
    monitor.check(STAGE, 0, ids, held)?;
    let explain = |error| monitor.explain(error);
    let mut pass = Pass::new(runs, ids).map_err(explain)?;
    let mut on_path = zeroed(ids.div_ceil(WORD_BITS)).map_err(explain)?;
    let threads = monitor.limits().threads_for(ids, IDS_PER_THREAD);
    let mut walkers = vec![Walker::default(); threads];

    let mut depth = 0;
    while !(pass.has_no_roots() && walkers.iter().all(Walker::is_idle)) {
        let quota = ROUND_EDGES.min(ids).max(depth);
        let results = threads::map(walkers.len(), &mut walkers, |walker| {
            tuned(
                #[inline(always)]
                || walker.walk(&pass, quota),
            )
        });
        for result in results {
            result.map_err(|failure| match failure {
                Failure::Other(error) => monitor.explain(error).into(),
                fault => fault,
            })?;
        }
        for walker in &walkers {
            walker.check_for_cycle(&mut on_path)?;
        }

        depth = walkers.iter().map(|walker| walker.path.len()).sum();
        if depth > MAX_SHARED_DEPTH && walkers.len() > 1 {
            walkers.truncate(1);
            pass.renew_roots();
        }
        let done = walkers.iter().map(|walker| walker.scored).sum();
        // The next round may double a long path.
        let paths = ids.min(2 * depth) * size_of::<Frame>();
        monitor.check(STAGE, ids.min(done), ids, held + paths)?;
    }
    Ok(pass.scores.into_vec())
}

/// Scores that threads read and write at once, by id. Each says all that it has to say, so no access needs ordering.
struct SharedScores {
    /// Each score with its top bit flipped, so that a fresh buffer holds `i64::MIN`, which stands for "unknown".
    flipped: Vec<AtomicI64>,
    /// Whether a score is known to be `i64::MIN` itself. In most games these pages are never touched.
    is_least: Vec<AtomicBool>,
    /// Whether any of those is set.
    has_least: AtomicBool,
}

impl SharedScores {
    #[inline(always)]
    fn get(&self, id: usize) -> Option<i64> {
        let Some(flipped) = self.flipped.get(id) else {
            // That is `Edge::END`.
            return Some(0);
        };
        let score = flipped.load(Relaxed) ^ i64::MIN;
        let is_least = || self.has_least.load(Relaxed) && self.is_least[id].load(Relaxed);
        (score != i64::MIN || is_least()).then_some(score)
    }

    #[inline(always)]
    fn set(&self, id: usize, score: i64) {
        self.flipped[id].store(score ^ i64::MIN, Relaxed);
        if score == i64::MIN {
            self.is_least[id].store(true, Relaxed);
            self.has_least.store(true, Relaxed);
        }
    }

    #[inline(always)]
    fn prefetch(&self, edges: &[Edge]) {
        for edge in edges {
            prefetch(&self.flipped, edge.id() as usize);
        }
    }

    /// It reuses the buffer.
    fn into_vec(self) -> Vec<i64> {
        let scores = self.flipped.into_iter();
        scores.map(|score| score.into_inner() ^ i64::MIN).collect()
    }
}

/// What the walkers share.
struct Pass<'a> {
    runs: &'a [Run<'a>],
    /// For each block of ids, the first run that does not begin before it.
    first_runs: Vec<u32>,
    /// How many runs, from the last backwards, have been taken as the roots of walks.
    taken: AtomicUsize,
    scores: SharedScores,
}

impl<'a> Pass<'a> {
    fn new(runs: &'a [Run<'a>], ids: usize) -> Result<Self> {
        let mut first_runs = Vec::new();
        for (index, run) in (0..).zip(runs) {
            first_runs.resize(run.first / BLOCK + 1, index);
        }
        let scores = SharedScores {
            flipped: zeroed(ids)?,
            is_least: zeroed(ids)?,
            has_least: AtomicBool::new(false),
        };
        Ok(Self {
            runs,
            first_runs,
            taken: AtomicUsize::new(0),
            scores,
        })
    }

    #[inline(always)]
    fn run_of(&self, id: usize) -> &'a Run<'a> {
        let mut index = self.first_runs[id / BLOCK] as usize;
        while !self.runs[index].ids().contains(&id) {
            index += 1;
        }
        &self.runs[index]
    }

    #[inline(always)]
    fn take_roots(&self) -> Option<&'a Run<'a>> {
        let taken = self.taken.fetch_add(1, Relaxed);
        self.runs.iter().nth_back(taken)
    }

    fn has_no_roots(&self) -> bool {
        self.taken.load(Relaxed) >= self.runs.len()
    }

    /// Offers every run again. Positions that are known cost little.
    fn renew_roots(&mut self) {
        *self.taken.get_mut() = 0;
    }
}

/// A position whose score is being worked out.
#[derive(Clone, Copy)]
struct Frame {
    id: u32,
    /// How many of its edges have been counted.
    done: u32,
    /// The worth of the best of those.
    best: i64,
}

impl Frame {
    #[inline(always)]
    fn new(id: usize) -> Self {
        Self {
            id: id as u32,
            done: 0,
            best: i64::MIN,
        }
    }
}

/// One thread's walk. It can stop anywhere, and go on in the next round.
#[derive(Clone, Default)]
#[repr(align(128))] // Its neighbours belong to other threads: this prevents false sharing.
struct Walker {
    /// The ids at which it has yet to begin.
    roots: Range<usize>,
    /// Each position on it waits for the next.
    path: Vec<Frame>,
    /// How many scores it has stored.
    scored: usize,
}

impl Walker {
    fn is_idle(&self) -> bool {
        self.roots.is_empty() && self.path.is_empty()
    }

    /// Goes on until it has followed about `quota` edges, or no work is left.
    #[inline(always)]
    fn walk(&mut self, pass: &Pass, quota: usize) -> Result<(), Failure> {
        let mut followed = 0;
        while followed < quota {
            let Some(frame) = self.path.pop().or_else(|| self.next_root(pass)) else {
                break;
            };
            followed += 1;
            if pass.scores.get(frame.id as usize).is_none() {
                followed += self.advance(frame, pass)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn next_root(&mut self, pass: &Pass) -> Option<Frame> {
        if self.roots.is_empty() {
            let run = pass.take_roots()?;
            pass.scores.prefetch(run.edges);
            self.roots = run.ids();
        }
        self.roots.next_back().map(Frame::new)
    }

    /// Counts a position's edges, until it has a score or must wait for one. Returns how many it has counted.
    #[inline(always)]
    fn advance(&mut self, mut frame: Frame, pass: &Pass) -> Result<usize, Failure> {
        let id = frame.id as usize;
        let run = pass.run_of(id);
        let row = run.row(id);
        let left = row.start + frame.done as usize..row.end;
        if frame.done == 0 && !self.path.is_empty() {
            run.gains.prefetch(row.start);
            pass.scores.prefetch(&run.edges[left.clone()]);
        }

        for (index, edge) in left.clone().zip(&run.edges[left.clone()]) {
            let next = edge.id() as usize;
            let Some(score) = pass.scores.get(next) else {
                frame.done = (index - row.start) as u32;
                reserve(&mut self.path, 2)?;
                self.path.extend([frame, Frame::new(next)]);
                return Ok(index - left.start);
            };
            let worth = score_of_move(run.gains.get(index), edge.again(), score);
            frame.best = frame.best.max(worth.ok_or(Failure::Overflow(id))?);
        }
        pass.scores.set(id, frame.best);
        self.scored += 1;
        Ok(left.len())
    }

    /// `on_path` is scratch space: an empty set of ids.
    fn check_for_cycle(&self, on_path: &mut [u64]) -> Result<(), Failure> {
        let ids = self.path.iter().map(|frame| frame.id as usize);
        for id in ids.clone() {
            if !bits::insert(on_path, id) {
                return Err(Failure::Cycle(id));
            }
        }
        for id in ids {
            bits::remove(on_path, id);
        }
        Ok(())
    }
}
