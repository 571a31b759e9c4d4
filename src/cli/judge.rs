//! `outplay judge`

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::boards::open;
use super::messages::note;
use super::names::Names;
use crate::answer::Problem;
use crate::batch::judge;
use crate::error::Result;
use crate::games::problems;
use crate::limits::Limits;
use crate::read::Reader;

/// More threads would hold more cases at once than the judges' memory limits allow.
const MAX_THREADS: usize = 4;

#[derive(clap::Args)]
pub struct Judge {
    #[arg(value_parser = problem_names())]
    problem: &'static Problem,
    /// The judge's input [default: standard input]
    file: Option<PathBuf>,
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
    pub fn run(self, mut limits: Limits) -> Result<()> {
        limits.threads = limits.threads.min(MAX_THREADS);
        let reader = Reader {
            limits: limits.clone(),
            ..Reader::new()
        };
        let input = open(&reader, self.file.as_deref())?;
        let mut cases = self.problem.statement.read(input);
        cases.tell_notes_to(note);
        judge(self.problem, cases, &limits, &mut std::io::stdout())
    }
}
