//! The flags of `outplay stress`, and the search that they ask for.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use crate::answer::statement::Cases;
use crate::cli::generate::target_names;
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::limits::parse_size;
use crate::stress::{Judge, Search, Target};

const DEFAULT_RUNS: u32 = 200;
/// Where an input holds many cases, fewer runs try as much.
const DEFAULT_RUNS_OF_MANY_CASES: u32 = 80;
/// The longest time limit, which keeps every sum of times far from overflowing.
const MAX_SECONDS: f64 = 1e6;

#[derive(clap::Args)]
pub struct Stress {
    #[arg(value_parser = target_names())]
    pub(super) target: Target,
    /// A solution that you trust, split into words as a shell would; the contest problems need none
    #[arg(long, value_name = "CMD")]
    reference: Option<String>,
    /// The same seed gives the same inputs
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub(super) seed: u64,
    /// Try N inputs [default: 200, or 80 where an input holds many cases; fewer for a slow program]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// The most vertices, or rows and columns [default: the judge's, or 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=1_000_000))]
    size: Option<u32>,
    /// The time for a run, beyond the program's start-up [default: the judge's, or 2]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// The peak memory for a run [default: the judge's, or 256M]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory_limit: Option<u64>,
    /// Save a failing input and its answer here [default: the current folder]
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub(super) json: bool,
    /// The program to test, and its arguments
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    if let Ok(seconds) = text.parse::<f64>()
        && seconds > 0.0
        && seconds <= MAX_SECONDS
    {
        return Ok(Duration::from_secs_f64(seconds));
    }
    Err("expected seconds, such as 0.5")
}

impl Stress {
    /// The target's statement fills in whatever the flags leave open.
    pub(super) fn search<'a>(&'a self, limits: &'a Limits) -> Result<Search<'a>> {
        let statement = &self.target.statement;
        let judge = Judge {
            target: &self.target,
            program: &self.program,
            reference: self.reference_words()?,
            time_limit: self.time_limit.unwrap_or(statement.time_limit),
            memory_limit: self.memory_limit.unwrap_or(statement.memory_limit),
            // Each thread may be running the reference.
            reference_memory: limits.max_memory() / limits.threads as u64,
        };
        let default_runs = match statement.cases {
            Cases::One => DEFAULT_RUNS,
            _ => DEFAULT_RUNS_OF_MANY_CASES,
        };
        Ok(Search {
            judge,
            seed: self.seed,
            runs: self.runs.unwrap_or(default_runs),
            may_hurry: self.runs.is_none(),
            size: self.largest_size()?,
            limits,
        })
    }

    fn reference_words(&self) -> Result<Option<Vec<OsString>>> {
        let Some(reference) = &self.reference else {
            if self.target.is_contest() {
                return Ok(None);
            }
            let name = self.target.name;
            let cause = format!("{name} needs --reference CMD: a solution that you trust");
            return Err(Error::input(cause));
        };
        let words = shlex::split(reference).unwrap_or_default();
        if words.is_empty() {
            let cause = "--reference is empty, or has a quote that is never closed";
            return Err(Error::input(cause));
        }
        Ok(Some(words.into_iter().map(OsString::from).collect()))
    }

    /// A contest problem's solution need not cope with more than its statement promises.
    fn largest_size(&self) -> Result<u32> {
        let max_size = self.target.statement.max_size;
        let size = self.size.unwrap_or(max_size);
        if self.target.is_contest() && size > max_size {
            let name = self.target.name;
            let cause = format!("the judge of {name} allows no --size above {max_size}");
            return Err(Error::input(cause));
        }
        Ok(size)
    }
}
