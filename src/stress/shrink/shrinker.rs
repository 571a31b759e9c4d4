//! Holds the smallest failure so far, and tries candidates for the next.
//!
//! Shrinking is given up only when it has stalled: when the input has not lost a good part of its bytes for a while.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use foldhash::HashSet;

use crate::error::Result;
use crate::limits::Progress;
use crate::machine::threads::lock;
use crate::stress::input::Input;
use crate::stress::judge::Judge;
use crate::stress::series::Series;
use crate::stress::trial::{Trial, Verdict};

/// The bytes of an input that fills a screen. Nobody reads a longer one, so its last cuts are not worth a long wait.
pub const READABLE_INPUT: usize = 1024;
/// How long a readable input may stall, and any other.
const READABLE_PATIENCE: Duration = Duration::from_secs(120);
const PATIENCE: Duration = Duration::from_secs(8);
/// To lose one byte in so many is progress.
const PROGRESS_DIVISOR: usize = 4;

/// A search among endless candidates that may all pass goes on for so long, after so many that it always tries.
const GUESSING_TIME: Duration = Duration::from_secs(4);
const SURE_GUESSES: usize = 40;

pub struct Shrinker<'a> {
    original: &'a Trial,
    smaller: Option<Trial>,
    judge: &'a Judge<'a>,
    series: &'a Series<'a>,
    /// The fingerprints of the inputs that did not fail in the same way.
    harmless: Mutex<HashSet<u64>>,
    /// The bytes of the input at the last progress, and until when the next may take.
    bytes_at_progress: usize,
    deadline: Instant,
    has_given_up: bool,
}

/// Why not all candidates have been tried.
enum Stop<Candidate> {
    Found(Candidate, Box<Trial>),
    OutOfTime,
}

impl<'a> Shrinker<'a> {
    pub fn new(original: &'a Trial, judge: &'a Judge<'a>, series: &'a Series<'a>) -> Self {
        let bytes = original.input.text.len();
        Self {
            original,
            smaller: None,
            judge,
            series,
            harmless: Mutex::default(),
            bytes_at_progress: bytes,
            deadline: deadline_for(bytes),
            has_given_up: false,
        }
    }

    /// The smallest so far.
    pub fn failure(&self) -> &Trial {
        self.smaller.as_ref().unwrap_or(self.original)
    }

    pub fn into_smaller(self) -> Option<Trial> {
        self.smaller
    }

    pub fn has_given_up(&self) -> bool {
        self.has_given_up
    }

    pub fn keep(&mut self, smaller: Trial) {
        let bytes = smaller.input.text.len();
        let before = self.bytes_at_progress;
        let has_become_readable = bytes <= READABLE_INPUT && before > READABLE_INPUT;
        let has_lost_much = bytes <= before - before / PROGRESS_DIVISOR;
        if has_become_readable || has_lost_much {
            self.bytes_at_progress = bytes;
            self.deadline = deadline_for(bytes);
        }
        self.smaller = Some(smaller);
    }

    /// The first candidate whose input fails in the same way, with its trial. `make` may pass a candidate over.
    pub fn find<Candidate: Send>(
        &mut self,
        candidates: impl Iterator<Item = Candidate> + Send,
        make: impl Fn(&Candidate) -> Result<Option<Input>> + Sync,
    ) -> Result<Option<(Candidate, Trial)>> {
        if self.has_given_up {
            return Ok(None);
        }
        let is_known = |input: &Input| lock(&self.harmless).contains(&input.fingerprint());
        let work = |candidate: Candidate| {
            let input = make(&candidate)?.filter(|input| !is_known(input));
            let trial = input.map(|input| self.judge.try_on(input)).transpose()?;
            Ok((candidate, trial))
        };
        let commit = |(candidate, trial): (Candidate, Option<Trial>)| {
            self.report_progress()?;
            if let Some(trial) = trial {
                if fails_alike(&trial, self.original) {
                    return Ok(ControlFlow::Break(Stop::Found(candidate, trial.into())));
                }
                lock(&self.harmless).insert(trial.input.fingerprint());
            }
            if Instant::now() > self.deadline {
                return Ok(ControlFlow::Break(Stop::OutOfTime));
            }
            Ok(ControlFlow::Continue(()))
        };
        let Series { runner, limits, .. } = self.series;
        match runner.in_order(limits.threads, candidates, work, commit)? {
            Some(Stop::Found(candidate, trial)) => return Ok(Some((candidate, *trial))),
            Some(Stop::OutOfTime) => self.has_given_up = true,
            None => {}
        }
        Ok(None)
    }

    fn report_progress(&self) -> Result<()> {
        let total = self.original.input.text.len() as u64;
        let removed = total.saturating_sub(self.failure().input.text.len() as u64);
        self.series
            .limits
            .report(&Progress::new("shrinking", removed, total))
    }
}

/// On a small input, a runaway recursion or loop ends as a crash or at either limit, as chance has it.
pub fn fails_alike(trial: &Trial, original: &Trial) -> bool {
    let runs_away = trial.verdict.is_limit() || trial.verdict == Verdict::Crash;
    trial.verdict == original.verdict || (original.verdict.is_limit() && runs_away)
}

fn deadline_for(bytes: usize) -> Instant {
    let patience = if bytes <= READABLE_INPUT {
        READABLE_PATIENCE
    } else {
        PATIENCE
    };
    Instant::now() + patience
}

/// As many of the guesses as there is time for.
pub fn for_a_while<Guess>(guesses: impl Iterator<Item = Guess>) -> impl Iterator<Item = Guess> {
    let deadline = Instant::now() + GUESSING_TIME;
    let is_timely =
        move |(index, _): &(usize, Guess)| *index < SURE_GUESSES || Instant::now() < deadline;
    guesses
        .enumerate()
        .take_while(is_timely)
        .map(|(_, guess)| guess)
}
