//! Tries input after input, from the tiniest on, for as long as the reference keeps up.
//!
//! Runs go on all threads but are recorded in order, so a seed finds the same failure whatever their number.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::generator::{Generator, Made};
use super::input::{Input, SMALL_SIZE};
use super::note::Note;
use super::plan::Plan;
use super::run::Runner;
use super::trial::Trial;
use crate::answer::statement::Statement;
use crate::error::Result;
use crate::limits::{Limits, Progress};

/// Inputs reach this size, however slow the reference is.
const SURE_SIZE: u32 = 4;

/// Where the inputs come from.
pub enum Source<'a> {
    Plan(Plan),
    Generator(Generator<'a>),
}

pub struct Series<'a> {
    pub source: Source<'a>,
    /// After this time, only the essential runs are made.
    pub hurry_after: Option<Duration>,
    /// Inputs stop growing once the reference takes this much longer than on the first, or has to be stopped.
    pub reference_patience: Duration,
    pub runner: &'a Runner,
    pub limits: &'a Limits,
}

/// How a stretch of runs has ended.
enum Ending {
    Done,
    /// The reference is slow at this size, which is not small.
    Outgrown {
        size: u32,
    },
    /// It is slow at this small size, so the runs from `next_run` on are to be smaller still.
    Slowed {
        size: u32,
        next_run: u32,
    },
}

impl Source<'_> {
    /// What the cases of its inputs keep to, if they have any.
    pub fn statement(&self) -> Option<&Statement> {
        match self {
            Self::Plan(plan) => Some(plan.statement()),
            Self::Generator(generator) => Some(&generator.contest()?.statement),
        }
    }

    pub fn runs(&self) -> u32 {
        match self {
            Self::Plan(plan) => plan.runs(),
            Self::Generator(generator) => generator.runs(),
        }
    }

    fn is_essential(&self, run: u32) -> bool {
        match self {
            Self::Plan(plan) => plan.is_essential(run),
            Self::Generator(generator) => generator.is_essential(run),
        }
    }

    fn cap(&mut self, size: u32) {
        match self {
            Self::Plan(plan) => plan.cap(size),
            Self::Generator(generator) => generator.cap(size),
        }
    }

    fn first_input(&mut self) -> Result<Made> {
        match self {
            Self::Plan(_) => self.input(0),
            Self::Generator(generator) => generator.first_input(),
        }
    }

    fn input(&self, run: u32) -> Result<Made> {
        match self {
            Self::Plan(plan) => Ok(Ok(plan.input(run))),
            Self::Generator(generator) => generator.make(generator.draw(run)),
        }
    }
}

/// What is known of the reference's speed.
struct Pace {
    /// The time beyond which it is slow, even if it finishes.
    slow_time: Duration,
    /// The largest size that it has answered.
    largest_size: u32,
}

impl Pace {
    /// Whether a trial shows that its size is too much for the reference. A stop at a small size that it has
    /// managed before is a hang instead.
    fn is_too_much(&self, trial: &Trial, size: u32) -> bool {
        if size <= SURE_SIZE {
            return false;
        }
        if trial.reference_was_stopped {
            return size > self.largest_size.min(SMALL_SIZE);
        }
        trial.is_ok() && trial.reference_time > self.slow_time
    }
}

impl Series<'_> {
    /// Hands each trial to `record`, up to the first that is not `Ok`. The first input is tried alone.
    pub fn run(
        &mut self,
        try_on: impl Fn(Input) -> Result<Trial> + Sync,
        mut record: impl FnMut(Trial) -> Result<()> + Send,
    ) -> Result<Option<Note>> {
        let try_made = |made: Made| made.map_or_else(|failure| Ok(*failure), &try_on);
        let first = try_made(self.source.first_input()?)?;
        let mut pace = Pace {
            slow_time: first.reference_time.saturating_add(self.reference_patience),
            largest_size: 0,
        };
        let has_failed = !first.is_ok();
        record(first)?;
        if has_failed {
            return Ok(None);
        }

        let began = Instant::now();
        let mut first_run = 1;
        let mut note = None;
        loop {
            let is_hurrying = || self.hurry_after.is_some_and(|time| began.elapsed() > time);
            let is_due = |run: &u32| self.source.is_essential(*run) || !is_hurrying();
            let runs = (first_run..self.source.runs()).filter(is_due);
            let work = |run| Ok((run, try_made(self.source.input(run)?)?));
            let commit = |(run, trial)| self.commit(run, trial, &mut pace, &mut record);
            let ending = self
                .runner
                .in_order(self.limits.threads, runs, work, commit)?;
            match ending.unwrap_or(Ending::Done) {
                Ending::Done => return Ok(note),
                Ending::Outgrown { size } => return Ok(Some(Note::SlowReference(size))),
                Ending::Slowed { size, next_run } => {
                    self.source.cap(size - 1);
                    first_run = next_run;
                    note = Some(Note::SlowReference(size));
                }
            }
        }
    }

    /// Records a trial, and says whether the stretch goes on.
    fn commit(
        &self,
        run: u32,
        trial: Trial,
        pace: &mut Pace,
        record: &mut impl FnMut(Trial) -> Result<()>,
    ) -> Result<ControlFlow<Ending>> {
        let size = trial.input.size().unwrap_or(0);
        let is_too_much = pace.is_too_much(&trial, size);
        if !trial.reference_was_stopped {
            pace.largest_size = pace.largest_size.max(size);
        }
        let has_failed = !trial.is_ok();
        if !(is_too_much && has_failed) {
            record(trial)?;
        }
        let next_run = run + 1;
        let progress = Progress::new("testing", next_run.into(), self.source.runs().into());
        self.limits.report(&progress)?;

        Ok(if is_too_much && size > SMALL_SIZE {
            ControlFlow::Break(Ending::Outgrown { size })
        } else if is_too_much {
            ControlFlow::Break(Ending::Slowed { size, next_run })
        } else if has_failed {
            ControlFlow::Break(Ending::Done)
        } else {
            ControlFlow::Continue(())
        })
    }
}
