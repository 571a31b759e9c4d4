//! `outplay judge`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::boards::open;
use super::messages::{note, tell_error};
use super::names::Names;
use crate::answer::Problem;
use crate::batch::judge;
use crate::error::{ErrorKind, Result, count};
use crate::games::problems;
use crate::limits::Limits;
use crate::read::{Opened, Reader};
use crate::stress::validate;

/// More threads would hold more cases at once than the judges' memory limits allow.
const MAX_THREADS: usize = 4;

#[derive(clap::Args)]
pub struct Judge {
    #[arg(value_parser = problem_names())]
    problem: &'static Problem,
    /// The judge's input [default: standard input]
    file: Option<PathBuf>,
    /// Answer nothing, but check the input against the statement's limits; status 1 if it breaks one
    #[arg(long)]
    validate: bool,
}

fn problem_names() -> impl TypedValueParser<Value = &'static Problem> {
    let names =
        problems().map(|(_, problem)| PossibleValue::new(problem.name).help(problem.about()));
    let find = |name: String| {
        problems()
            .map(|(_, problem)| problem)
            .find(|problem| problem.name == name)
            .ok_or("no such problem")
    };
    Names(PossibleValuesParser::new(names).try_map(find))
}

impl Judge {
    /// Returns false if the input is to be validated, and is not valid.
    pub fn run(self, mut limits: Limits) -> Result<bool> {
        limits.threads = limits.threads.min(MAX_THREADS);
        let reader = Reader {
            limits: limits.clone(),
            ..Reader::new()
        };
        let input = open(&reader, self.file.as_deref())?;
        if self.validate {
            return self.check(input);
        }
        let mut cases = self.problem.statement.read(input);
        cases.tell_notes_to(note);
        judge(self.problem, cases, &limits, &mut io::stdout())?;
        Ok(true)
    }

    fn check(&self, input: Opened) -> Result<bool> {
        let mut cases = 0;
        match validate(&self.problem.statement, input, |_| cases += 1) {
            Err(breach) if breach.kind() == ErrorKind::Input => {
                tell_error(&breach);
                return Ok(false);
            }
            checked => checked?,
        }
        let cases = count(cases, "case");
        writeln!(
            io::stdout(),
            "ok: {cases} within the limits of {}.",
            self.problem.name
        )?;
        Ok(true)
    }
}
