//! Tries a program on the inputs of a plan until one fails, and has that one shrunk.
//!
//! Runs go on all threads but are judged in order, so a seed finds the same failure whatever their number.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::plan::{Plan, SMALL_SIZE};
use super::shrink;
use super::trial::{Judge, StartUp, Trial, Verdict};
use crate::error::Result;
use crate::limits::{Limits, Progress};

/// After this time, a search that may hurry makes only the essential runs.
const HURRY_AFTER: Duration = Duration::from_secs(5);
/// Inputs stop growing once the reference takes this long.
const SLOW_REFERENCE: Duration = Duration::from_millis(500);

/// The settings of a search.
pub struct Search<'a> {
    pub judge: Judge<'a>,
    pub seed: u64,
    pub runs: u32,
    /// Whether a slow program is spared some of the runs.
    pub may_hurry: bool,
    /// The most vertices, or rows and columns.
    pub size: u32,
    pub limits: &'a Limits,
}

/// What a search has found.
#[derive(Default)]
pub struct Finding {
    /// The runs up to the failure, without those that shrink it.
    pub runs: u32,
    pub failure: Option<Trial>,
    /// The most time that a run which passed took.
    pub time: Duration,
    /// The most memory that a run which passed took, or 0 where that is not known.
    pub memory: u64,
    pub note: Option<Note>,
}

/// Why a finding may be less than was hoped for.
#[derive(Clone, Copy)]
pub enum Note {
    /// Larger inputs were not tried.
    SlowReference,
    /// A smaller input may fail too.
    ShrinkingCutShort,
    /// The input is long, but its verdict is not one that is shrunk.
    NotShrunk,
}

impl Search<'_> {
    pub fn run(&self) -> Result<Finding> {
        let statement = &self.judge.target.statement;
        let plan = Plan::new(statement, self.seed, self.runs, self.size);

        // The first input is tiny, so the time that it takes is the program's start-up.
        let first = self.judge.try_on(plan.input(0), StartUp::Unknown)?;
        let first = self.confirm(first, StartUp::Unknown)?;
        let start_up = StartUp::Known(first.run.start_up());

        let mut finding = Finding::default();
        if self.record(first, &mut finding)?.is_continue() {
            self.try_the_rest(&plan, start_up, &mut finding)?;
        }
        if let Some(failure) = &mut finding.failure {
            finding.note = self.shrink(failure, start_up)?;
        }
        Ok(finding)
    }

    fn try_the_rest(&self, plan: &Plan, start_up: StartUp, finding: &mut Finding) -> Result<()> {
        let began = Instant::now();
        let is_hurrying = || self.may_hurry && began.elapsed() > HURRY_AFTER;
        let runs = (1..self.runs).filter(|&run| plan.is_essential(run) || !is_hurrying());
        let inputs = runs.map(|run| plan.input(run));
        let threads = self.limits.threads;
        self.judge.try_each(inputs, start_up, threads, |trial| {
            let trial = self.confirm(trial, start_up)?;
            self.record(trial, finding)
        })
    }

    /// Time is noisy, so a run that took too long gets a second chance.
    fn confirm(&self, trial: Trial, start_up: StartUp) -> Result<Trial> {
        if trial.verdict == Verdict::TimeLimit {
            return self.judge.try_on(trial.cases, start_up);
        }
        Ok(trial)
    }

    /// Adds a trial to the finding, and says whether the search goes on.
    fn record(&self, trial: Trial, finding: &mut Finding) -> Result<ControlFlow<()>> {
        if outgrows_the_reference(&trial) {
            finding.note = Some(Note::SlowReference);
            return Ok(ControlFlow::Break(()));
        }
        finding.runs += 1;
        if trial.verdict != Verdict::Ok {
            finding.failure = Some(trial);
            return Ok(ControlFlow::Break(()));
        }
        finding.time = finding.time.max(trial.run.time);
        finding.memory = finding.memory.max(trial.run.memory);
        self.limits.report(&Progress::new(
            "testing",
            finding.runs.into(),
            self.runs.into(),
        ))?;
        Ok(ControlFlow::Continue(()))
    }

    /// Shrinks a wrong answer or a crash. The other verdicts come of an input's size, and are slow to repeat.
    fn shrink(&self, failure: &mut Trial, start_up: StartUp) -> Result<Option<Note>> {
        if matches!(failure.verdict, Verdict::WrongAnswer | Verdict::Crash) {
            if !shrink::shrink(failure, &self.judge, start_up, self.limits)? {
                return Ok(Some(Note::ShrinkingCutShort));
            }
        } else if failure.input.len() > shrink::SHORT_INPUT {
            return Ok(Some(Note::NotShrunk));
        }
        Ok(None)
    }
}

/// Whether an input that is not small has made the reference slow, and has shown nothing else.
fn outgrows_the_reference(trial: &Trial) -> bool {
    let is_small = trial.cases[0].size() <= SMALL_SIZE as usize;
    if is_small || trial.reference_time <= SLOW_REFERENCE {
        return false;
    }
    match trial.verdict {
        Verdict::Ok => true,
        Verdict::ReferenceFailed => trial.run.was_stopped(),
        _ => false,
    }
}
