//! Tries a program on a series of inputs until one fails, and has that one shrunk.

use std::time::Duration;

use super::judge::Judge;
use super::note::Note;
use super::run::{Overhead, Role};
use super::series::{Series, Source};
use super::shrink;
use super::trial::Trial;
use crate::error::Result;

/// So many inputs that are all alike are no accident.
const MIN_SUSPICIOUS_RUNS: u32 = 10;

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
    /// What each run was allowed beyond the limits.
    pub overhead: Overhead,
    pub notes: Vec<Note>,
    first_fingerprint: Option<u64>,
    has_varied_inputs: bool,
    has_printed: bool,
}

pub fn search(mut series: Series, judge: &Judge) -> Result<Finding> {
    let mut finding = Finding::default();
    let record = |trial| {
        finding.record(trial);
        Ok(())
    };
    let slow_reference = series.run(|input| judge.try_on(input), record)?;
    finding.overhead = judge.overhead();

    if finding.failure.is_none() {
        finding.notes.extend(slow_reference);
        finding.note_what_was_missed(&series.source);
    } else if let Err(error) = finding.look_into_failure(judge, &series) {
        // The failure that has been found is still worth telling.
        finding.notes.push(Note::ShrinkingFailed(error));
    }
    Ok(finding)
}

impl Finding {
    fn record(&mut self, trial: Trial) {
        self.runs += 1;
        if !trial.is_ok() {
            self.failure = Some(trial);
            return;
        }
        self.time = self.time.max(trial.usage.time);
        self.memory = self.memory.max(trial.usage.memory);
        self.has_printed |= !trial.got_nothing();
        if !self.has_varied_inputs {
            let fingerprint = trial.input.fingerprint();
            self.has_varied_inputs =
                fingerprint != *self.first_fingerprint.get_or_insert(fingerprint);
        }
    }

    /// Shrinks a failure of the program, and checks the checker on it.
    fn look_into_failure(&mut self, judge: &Judge, series: &Series) -> Result<()> {
        if let Some(failure) = &mut self.failure
            && failure.verdict.blames_the_program()
        {
            self.notes
                .extend(shrink::shrink(failure, judge, series, self.time)?);
            self.notes.extend(judge.doubt(failure, self.runs == 1)?);
        }
        Ok(())
    }

    /// Notes what makes a search without a failure worth less than it seems.
    fn note_what_was_missed(&mut self, source: &Source) {
        if let Source::Generator(generator) = source {
            if generator.least_size() > 1 {
                self.notes.push(Note::LeastSize(generator.least_size()));
            }
            if !self.has_varied_inputs && self.runs >= MIN_SUSPICIOUS_RUNS {
                self.notes.push(Note::SameInput);
            }
        }
        if !self.has_printed {
            self.notes.push(Note::NoOutput(Role::Program));
        }
    }
}
