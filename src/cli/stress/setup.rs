//! Turns the flags into a judge and a series of inputs. The target's statement fills in whatever they leave open.

use std::time::Duration;

use super::Stress;
use crate::answer::statement::Family;
use crate::cli::helpers::{Helpers, Words};
use crate::cli::messages::note;
use crate::cli::target;
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::stress::{
    Allowance, Checker, Comparison, DEFAULT_RUNS, Generator, Judge, Leniency, Oracle, Program,
    Role, Runner, Series, Source, Target, USUAL_MEMORY, USUAL_SIZE, USUAL_TIME,
};

/// Unless the runs are given, a search hurries after this time for each program that a run takes.
const HURRY_AFTER: Duration = Duration::from_secs(5);
/// A reference that has become slower by this much would hold up every run.
const REFERENCE_PATIENCE: Duration = Duration::from_millis(500);

pub struct Setup<'a> {
    flags: &'a Stress,
    target: Option<Target>,
    /// The program's.
    pub allowance: Allowance,
    helpers: Helpers<'a>,
}

impl<'a> Setup<'a> {
    pub fn new(flags: &'a Stress, limits: &'a Limits) -> Result<Self> {
        let target = flags.target.as_ref().map(|target| flags.variant.of(target));
        let target = target.transpose()?;
        let statement = target.as_ref().map(|target| target.statement);
        let time = statement.map_or(USUAL_TIME, |statement| statement.time_limit);
        let memory = statement.map_or(USUAL_MEMORY, |statement| statement.memory_limit);
        let allowance = Allowance::for_program(
            flags.time_limit.unwrap_or(time),
            flags.memory_limit.unwrap_or(memory),
        );
        Ok(Self {
            flags,
            target,
            allowance,
            helpers: Helpers {
                runner: Runner::new(allowance.memory)?,
                time_limit: allowance.time,
                limits,
            },
        })
    }

    pub fn judge(&self) -> Result<Judge<'_>> {
        let program = Program {
            runner: &self.helpers.runner,
            words: self.flags.program.clone(),
            allowance: self.allowance,
        };
        let comparison = match &self.flags.checker {
            Some(words) => Comparison::Checker(Checker(self.helpers.program(Role::Checker, words))),
            None => Comparison::Tokens(Leniency {
                ignores_case: self.flags.ignore_case,
                tolerance: self.flags.tolerance,
            }),
        };
        Ok(Judge::new(self.oracle()?, program, comparison))
    }

    pub fn series(&self) -> Result<Series<'_>> {
        let flags = self.flags;
        let source = match (&flags.generator, &self.target) {
            (Some(words), _) => Source::Generator(self.generator(words)?),
            (None, Some(target)) => Source::Plan(target::plan(
                target,
                flags.seed,
                flags.runs,
                flags.size,
                self.helpers.limits,
            )?),
            (None, None) => unreachable!("the flags require one or the other"),
        };
        let helpers = [&flags.generator, &flags.reference, &flags.checker];
        let programs = 1 + helpers.into_iter().flatten().count() as u32;
        Ok(Series {
            source,
            hurry_after: flags.runs.is_none().then_some(HURRY_AFTER * programs),
            reference_patience: REFERENCE_PATIENCE,
            runner: &self.helpers.runner,
            limits: self.helpers.limits,
        })
    }

    /// The marks of the mazes that are made for a generic target.
    pub fn generic_marks(&self) -> Option<&'static str> {
        let target = self.target.as_ref()?;
        let is_generic = !target.is_contest() && self.flags.generator.is_none();
        match target.statement.family {
            Family::Mazes(mazes) if is_generic => Some(mazes.single_marks),
            _ => None,
        }
    }

    fn contest(&self) -> Option<&Target> {
        self.target.as_ref().filter(|target| target.is_contest())
    }

    fn oracle(&self) -> Result<Oracle<'_>> {
        let reference = self.flags.reference.as_ref();
        if let Some(oracle) = self.helpers.oracle(reference, self.target.as_ref()) {
            return Ok(oracle);
        }
        if self.flags.checker.is_some() {
            return Ok(Oracle::Nobody);
        }
        let name = self.target.as_ref().map_or("--gen", |target| target.name);
        let cause = format!(
            "{name} needs --reference CMD, a solution that you trust, or a --checker CMD that needs no answer"
        );
        Err(Error::input(cause))
    }

    fn generator(&self, words: &Words) -> Result<Generator<'_>> {
        let flags = self.flags;
        let size = match &self.target {
            Some(target) => target::largest_size(target, flags.size)?,
            None => flags.size.unwrap_or(USUAL_SIZE),
        };
        let program = self.helpers.program(Role::Generator, words);
        let runs = flags.runs.unwrap_or(DEFAULT_RUNS);
        let generator = Generator::new(program, self.contest(), flags.seed, runs, size);
        if flags.size.is_some() && !generator.takes_a_size() {
            note("--size changes nothing, since --gen has no {size} in its words");
        }
        if let Some(generic) = self.target.as_ref().filter(|target| !target.is_contest()) {
            note(format!(
                "--gen makes the inputs, so {} only names the files that are saved",
                generic.name
            ));
        }
        Ok(generator)
    }
}
