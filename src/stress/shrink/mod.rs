//! Makes a failing input smaller, while it stays valid and fails in the same way.
//!
//! This is delta debugging by structure. A round tries the cuts of the input in order, and ends at the first one that
//! still fails. The next round resumes at that cut and wraps around. A round in which none fails ends the shrinking.
//! Many answers turn on a parity, which one cut flips, so a round on a short input also tries two at once.

mod cut;
mod graph;
mod grid;
mod maze;
#[cfg(test)]
mod tests;
mod weights;

use std::hash::BuildHasher;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::case::Case;
use super::trial::{Judge, StartUp, Trial};
use crate::error::{ErrorKind, Result};
use crate::limits::{Limits, Progress};
use cut::Cut;

/// The bytes of an input that can be read at a glance.
pub const SHORT_INPUT: usize = 200;
/// How long a failure is shrunk at most.
const PATIENCE: Duration = Duration::from_secs(8);
/// The most double cuts in a round.
const MAX_DOUBLE_CUTS: usize = 300;

/// Replaces `failure` by smaller ones with its verdict. Returns whether no cut is left to try.
pub fn shrink(
    failure: &mut Trial,
    judge: &Judge,
    start_up: StartUp,
    limits: &Limits,
) -> Result<bool> {
    let mut shrinker = Shrinker {
        failure,
        judge,
        start_up,
        limits,
        began: Instant::now(),
        harmless: HashSet::default(),
    };
    match shrinker.run() {
        // The failure that has been found is still worth telling.
        Err(error) if error.kind() == ErrorKind::Cancelled => Ok(false),
        ended => ended,
    }
}

struct Shrinker<'a> {
    /// The smallest so far.
    failure: &'a mut Trial,
    judge: &'a Judge<'a>,
    start_up: StartUp,
    limits: &'a Limits,
    began: Instant,
    /// The fingerprints of the inputs that did not fail in the same way.
    harmless: HashSet<u64>,
}

impl Shrinker<'_> {
    fn run(&mut self) -> Result<bool> {
        let mut last_kept = None;
        while has_time(self.began) {
            let cases = self.failure.cases.clone();
            let mut cuts = cut::all(&cases);
            if let Some(last_kept) = last_kept {
                let resume_at = cuts.partition_point(|&cut| cut < last_kept);
                cuts.rotate_left(resume_at);
            }
            self.round(&cases, &cuts)?;

            let smaller = &self.failure.cases;
            if *smaller == cases {
                return Ok(has_time(self.began));
            }
            let gives_smaller = |cut: &Cut| cut.apply(&cases).as_ref() == Some(smaller);
            last_kept = cuts.into_iter().find(gives_smaller);
        }
        Ok(false)
    }

    /// Tries what the cuts leave of `cases`, until one input fails or time is up.
    fn round(&mut self, cases: &[Case], cuts: &[Cut]) -> Result<()> {
        let began = self.began;
        let timely_cuts = cuts.iter().take_while(|_| has_time(began));
        let cut_once = timely_cuts.filter_map(|cut| cut.apply(cases));
        let mut cut_twice = Vec::new();
        if self.failure.input.len() < SHORT_INPUT {
            cut_twice.extend(cut::twice(cases).take(MAX_DOUBLE_CUTS));
        }

        let mut tried = self.harmless.clone();
        let candidates = cut_once.chain(cut_twice);
        let untried = candidates.filter(|cases| tried.insert(fingerprint(cases)));
        let judge = self.judge;
        let threads = self.limits.threads;
        judge.try_each(untried, self.start_up, threads, |trial| self.record(trial))
    }

    /// Keeps a trial that fails in the same way, and says whether the round goes on.
    fn record(&mut self, trial: Trial) -> Result<ControlFlow<()>> {
        self.limits.report(&Progress::new(
            "shrinking",
            self.began.elapsed().as_secs(),
            PATIENCE.as_secs(),
        ))?;
        if trial.verdict == self.failure.verdict {
            *self.failure = trial;
            return Ok(ControlFlow::Break(()));
        }
        self.harmless.insert(fingerprint(&trial.cases));
        if !has_time(self.began) {
            return Ok(ControlFlow::Break(()));
        }
        Ok(ControlFlow::Continue(()))
    }
}

fn has_time(began: Instant) -> bool {
    began.elapsed() < PATIENCE
}

fn fingerprint(cases: &[Case]) -> u64 {
    FixedState::default().hash_one(cases)
}
