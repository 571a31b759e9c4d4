//! The command line. Flags become a resolved configuration, and each verb returns a result that `run` turns into a
//! message and an exit status.

mod bar;
mod boards;
mod explain;
mod game;
mod generate;
mod helpers;
mod judge;
mod marks;
mod messages;
mod names;
mod play;
mod solve;
mod stress;
mod table;
mod target;
mod tips;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::{Error, ErrorKind, Result};
use crate::limits::{Budget, Limits, parse_size};

const AFTER_HELP: &str = "\
Examples:
  outplay gen sgu520 | outplay solve fire --each-move
  outplay explain cops graph.dot -o chase.html
  outplay stress lala -- ./my-solution
  outplay stress --gen './gen {seed} {size}' --reference ./brute -- ./my-solution

Exit status: 0 answered, 1 a check failed, 2 bad usage or input, 3 a limit was reached.";

/// An exact solver for turn-based games on graphs and grids: who wins with best play, how soon, and how
#[derive(Parser)]
#[command(name = "outplay", bin_name = "outplay", version, max_term_width = 120)]
#[command(after_help = AFTER_HELP)]
struct Command {
    #[command(subcommand)]
    verb: Verb,
    /// Use at most N threads [default: all cores]
    #[arg(long, global = true, value_name = "N", help_heading = "Limits")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Limits::MAX_THREADS as i64))]
    threads: Option<u16>,
    /// Stop with status 3 rather than use more memory, such as 512M or 4G [default: most of what the process may use]
    #[arg(long, global = true, value_name = "SIZE", help_heading = "Limits")]
    #[arg(value_parser = parse_size)]
    max_memory: Option<u64>,
}

#[derive(Subcommand)]
enum Verb {
    /// Say who wins each board, how soon, and how
    Solve(solve::Solve),
    /// Draw why: a picture, or a page that steps through the game
    Explain(explain::Explain),
    /// Play against the solver in the terminal
    Play(play::Play),
    /// Answer a contest problem exactly as its judge expects
    Judge(judge::Judge),
    /// Print one valid input, made from a seed, or write a pack of tests
    Gen(generate::Generate),
    /// Find the smallest input on which a program fails
    Stress(stress::Stress),
    /// Summarise a game that is solved into a file, or look positions up in it
    Table(table::Table),
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy)]
enum Status {
    Answered = 0,
    CheckFailed = 1,
    BadInput = 2,
    LimitReached = 3,
}

impl Status {
    fn of_check(has_passed: bool) -> Self {
        if has_passed {
            Self::Answered
        } else {
            Self::CheckFailed
        }
    }
}

/// Runs the command line `args`, the program's name first, and returns the exit status.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let args = Vec::from_iter(args);
    let status = match Command::try_parse_from(&args) {
        Ok(command) => command.run().unwrap_or_else(|error| fail(&error)),
        Err(usage) => show_usage(&tips::with_a_tip(usage, &args)),
    };
    status as u8
}

impl Command {
    fn run(self) -> Result<Status> {
        let limits = self.limits();
        match self.verb {
            Verb::Solve(solve) => solve.run(limits)?,
            Verb::Explain(explain) => explain.run(limits)?,
            Verb::Play(play) => play.run(limits)?,
            Verb::Judge(judge) => return judge.run(limits).map(Status::of_check),
            Verb::Gen(generate) => generate.run(limits)?,
            Verb::Stress(stress) => return stress.run(limits).map(Status::of_check),
            Verb::Table(table) => table.run(limits)?,
            Verb::Completions { shell } => print_completions(shell)?,
        }
        Ok(Status::Answered)
    }

    /// A command is one run, so all its boards have the budget that there is at its start.
    fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        if let Some(threads) = self.threads {
            limits.threads = threads.into();
        }
        let bytes = self.max_memory.unwrap_or_else(|| limits.max_memory());
        limits.budget = Budget::Given(bytes);
        limits
    }
}

/// Prints help, the version, or what is wrong with the flags.
fn show_usage(usage: &clap::Error) -> Status {
    let _ = usage.print();
    if usage.use_stderr() {
        Status::BadInput
    } else {
        Status::Answered
    }
}

fn fail(error: &Error) -> Status {
    if error.io_kind() == Some(io::ErrorKind::BrokenPipe) {
        // Whoever reads our output has seen enough.
        return Status::Answered;
    }
    messages::tell_error(error);
    match error.kind() {
        ErrorKind::Verify => Status::CheckFailed,
        ErrorKind::Limit | ErrorKind::Cancelled => Status::LimitReached,
        ErrorKind::Input | ErrorKind::Io | ErrorKind::Rules => Status::BadInput,
    }
}

fn print_completions(shell: clap_complete::Shell) -> Result<()> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "outplay", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
