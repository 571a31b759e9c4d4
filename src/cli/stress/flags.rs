//! The flags of `outplay stress`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use crate::cli::helpers::{Words, parse_words};
use crate::cli::target::{Variant, target_names};
use crate::error::Result;
use crate::limits::parse_size;
use crate::stress::Target;

/// The longest time limit, which keeps every sum of times far from overflowing.
const MAX_SECONDS: f64 = 1e6;

#[derive(clap::Args)]
#[command(after_help = "Each CMD is split into words as a shell would, but no shell runs.")]
pub struct Stress {
    /// A contest problem, or a kind of input; none is needed with --gen
    #[arg(value_parser = target_names(), required_unless_present = "generator")]
    pub(super) target: Option<Target>,
    /// Your own generator: {seed} and {size} in its words are filled in, or else the seed is appended
    #[arg(long = "gen", value_name = "CMD", value_parser = parse_words)]
    #[arg(conflicts_with_all = ["weights", "marks", "cases"])]
    pub(super) generator: Option<Words>,
    /// A solution that you trust; the contest problems need none
    #[arg(long, value_name = "CMD", value_parser = parse_words)]
    pub(super) reference: Option<Words>,
    /// Where several answers are right: it is run as CMD INPUT OUTPUT ANSWER, and has testlib's statuses
    #[arg(long, value_name = "CMD", value_parser = parse_words)]
    #[arg(conflicts_with_all = ["ignore_case", "tolerance"])]
    pub(super) checker: Option<Words>,
    /// Take YES for yes
    #[arg(long)]
    pub(super) ignore_case: bool,
    /// Accept a number with this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "X", value_parser = parse_tolerance)]
    pub(super) tolerance: Option<f64>,
    /// The same seed gives the same inputs
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub(super) seed: u64,
    /// Try N inputs [default: 200, or 80 where an input holds many cases; fewer for a slow program]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) runs: Option<u32>,
    /// The most vertices, rows and columns, or numbers, or the largest {size} [default: the judge's, or 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) size: Option<u32>,
    /// The time for a run, beyond the program's start-up [default: the judge's, or 2]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub(super) time_limit: Option<Duration>,
    /// The peak memory for a run, beyond its runtime's, and the size of its stack [default: the judge's, or 256M]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub(super) memory_limit: Option<u64>,
    /// Save a failing input and its answer here [default: the current folder]
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub(super) json: bool,
    /// The program to test, and its arguments
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    pub(super) program: Vec<OsString>,
    #[command(flatten)]
    pub(super) variant: Variant,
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

fn parse_tolerance(text: &str) -> Result<f64, &'static str> {
    match text.parse::<f64>() {
        Ok(tolerance) if tolerance >= 0.0 && tolerance.is_finite() => Ok(tolerance),
        _ => Err("expected a number that is not negative, such as 1e-6"),
    }
}
