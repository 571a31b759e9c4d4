//! One pass over all positions, on all threads: how many have each value, and which wins are the deepest.

use std::cmp::Reverse;
use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::quality::FixedState;

use crate::error::Result;
use crate::limits::Limits;
use crate::machine::threads;
use crate::solver::Monitor;
use crate::value::{Outcome, Value};

/// The wins that are kept.
const DEEPEST: usize = 10;
/// The positions for each thread between two reports of progress.
const JOB: u64 = if cfg!(test) { 16 } else { 1 << 17 };
/// Values of fewer plies, or of a score nearer to zero, are counted in arrays. Nearly all are.
const SMALL: usize = if cfg!(test) { 4 } else { 1 << 10 };
/// Any other value takes a place in a map that has just doubled, and then in the histogram.
const BYTES_PER_VALUE: usize = 4 * size_of::<(Value, u64)>();

/// What is counted, with states of the type `S`.
pub struct Tally<S> {
    /// For each outcome, the positions by their `size`.
    small: [Vec<u64>; Outcome::ALL.len()],
    large: HashMap<Value, u64>,
    is_scored: bool,
    /// The deepest first.
    deepest: Vec<Deep<S>>,
}

struct Deep<S> {
    /// The win's `size`, and then a hash of its state. So the order of the positions does not decide among equal wins.
    rank: (u64, u64),
    state: S,
    value: Value,
}

/// A value's plies or its margin.
fn size(value: Value) -> u64 {
    let margin = value.score().map(i64::unsigned_abs);
    margin.or(value.plies()).unwrap_or(0)
}

impl<S: Hash + Send> Tally<S> {
    /// Counts so many `positions`. `entries` gives them from any rank on.
    pub fn of<I: Iterator<Item = Result<(S, Value)>>>(
        positions: u64,
        entries: impl Fn(u64) -> I + Sync,
        limits: &Limits,
    ) -> Result<Self> {
        let count_job = |first| -> Result<Self> {
            let mut tally = Self::new();
            for entry in entries(first).take(JOB as usize) {
                let (state, value) = entry?;
                tally.add(state, value);
            }
            Ok(tally)
        };
        let mut monitor = Monitor::new(limits);
        let threads = limits.threads_for(positions as usize, JOB as usize);
        let round = threads as u64 * JOB;

        let mut total = Self::new();
        for done in (0..positions).step_by(round as usize) {
            let bytes = total.large.len() * BYTES_PER_VALUE;
            monitor.check("counting values", done as usize, positions as usize, bytes)?;
            let firsts = (done..positions.min(done + round)).step_by(JOB as usize);
            for tally in threads::map(threads, firsts, count_job) {
                total.merge(tally?);
            }
        }
        Ok(total)
    }

    fn new() -> Self {
        Self {
            small: Outcome::ALL.map(|_| vec![0; SMALL]),
            large: HashMap::default(),
            is_scored: false,
            deepest: Vec::new(),
        }
    }

    #[inline(always)]
    fn add(&mut self, state: S, value: Value) {
        let size = size(value);
        self.is_scored = value.score().is_some();
        if size < SMALL as u64 {
            self.small[value.outcome() as usize][size as usize] += 1;
        } else {
            *self.large.entry(value).or_default() += 1;
        }

        let least = self.deepest.get(DEEPEST - 1).map_or(0, |deep| deep.rank.0);
        if size >= least && value.outcome() == Outcome::Win {
            let rank = (size, FixedState::default().hash_one(&state));
            self.keep(Deep { rank, state, value });
        }
    }

    fn keep(&mut self, deep: Deep<S>) {
        let place = self.deepest.partition_point(|kept| kept.rank >= deep.rank);
        if place < DEEPEST {
            self.deepest.truncate(DEEPEST - 1);
            self.deepest.insert(place, deep);
        }
    }

    fn merge(&mut self, other: Self) {
        self.is_scored |= other.is_scored;
        let counts = self.small.iter_mut().flatten();
        for (count, more) in counts.zip(other.small.iter().flatten()) {
            *count += more;
        }
        for (value, more) in other.large {
            *self.large.entry(value).or_default() += more;
        }
        for deep in other.deepest {
            self.keep(deep);
        }
    }
}

impl<S> Tally<S> {
    /// The same, with its states in another form.
    pub fn with_states<T>(self, convert: impl Fn(S) -> T) -> Tally<T> {
        let convert = |Deep { rank, state, value }| Deep {
            rank,
            state: convert(state),
            value,
        };
        Tally {
            small: self.small,
            large: self.large,
            is_scored: self.is_scored,
            deepest: self.deepest.into_iter().map(convert).collect(),
        }
    }

    /// Each value that a position has, the best first, with how many have it.
    pub(super) fn histogram(&self) -> Vec<(Value, u64)> {
        let mut histogram =
            Vec::from_iter(self.large.iter().map(|(&value, &count)| (value, count)));
        for outcome in Outcome::ALL {
            for (size, &count) in (0..).zip(&self.small[outcome as usize]) {
                if count > 0 {
                    histogram.push((self.value_of(outcome, size), count));
                }
            }
        }
        histogram.sort_unstable_by_key(|&(value, _)| Reverse(value));
        histogram
    }

    pub(super) fn into_deepest(self) -> Vec<(S, Value)> {
        let wins = self.deepest.into_iter();
        wins.map(|deep| (deep.state, deep.value)).collect()
    }

    fn value_of(&self, outcome: Outcome, size: u16) -> Value {
        match outcome {
            _ if !self.is_scored => Value::new(outcome, size.into()),
            Outcome::Loss => Value::of_score(-i64::from(size)),
            Outcome::Win | Outcome::Draw => Value::of_score(size.into()),
        }
    }
}
