//! The command line. Flags become a resolved configuration, and each verb returns a result that `run` turns into a
//! message and an exit status.

mod bar;
mod boards;
mod explain;
mod generate;
mod judge;
mod play;
mod solve;
mod stress;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use clap::{CommandFactory, Parser, Subcommand};

use crate::error::{Error, ErrorKind, Hint};
use crate::limits::Limits;

const AFTER_HELP: &str = "\
Examples:
  outplay gen sgu520 | outplay solve fire --each-move
  outplay explain cops graph.dot -o chase.html
  outplay stress lala -- ./my-solution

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
    #[arg(long, global = true, value_name = "SIZE", help_heading = "Limits", value_parser = parse_size)]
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
    /// Print one valid input, made from a seed
    Gen(generate::Generate),
    /// Find the smallest input on which a program fails
    Stress(stress::Stress),
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs the command line `args`, the program's name first, and returns the exit status.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let command = match Command::try_parse_from(args) {
        Ok(command) => command,
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() { 2 } else { 0 };
        }
    };
    let mut limits = Limits::default();
    limits.threads = command.threads.map_or(limits.threads, usize::from);
    if let Some(bytes) = command.max_memory {
        limits.budget = crate::limits::Budget::Given(bytes);
    }
    let result = match command.verb {
        Verb::Solve(solve) => solve.run(limits),
        Verb::Explain(explain) => explain.run(limits),
        Verb::Play(play) => play.run(limits),
        Verb::Judge(judge) => judge.run(limits),
        Verb::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "outplay", &mut script);
            io::stdout().write_all(&script).map_err(Error::from)
        }
        Verb::Gen(generate) => generate.run(&limits),
        Verb::Stress(stress) => match stress.run(limits) {
            Ok(passed) => return u8::from(!passed),
            Err(error) => Err(error),
        },
    };
    let Err(error) = result else { return 0 };
    let cause =
        std::error::Error::source(&error).and_then(|source| source.downcast_ref::<io::Error>());
    if cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return 0;
    }
    tell(render(&error));
    match error.kind() {
        ErrorKind::Verify => 1,
        ErrorKind::Limit | ErrorKind::Cancelled => 3,
        ErrorKind::Input | ErrorKind::Io | ErrorKind::Rules => 2,
    }
}

/// Writes a line to standard error. If that fails there is nobody left to tell.
fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// A hint as the flag that follows it.
fn as_flag(hint: Hint) -> String {
    match hint {
        Hint::Format(name) => format!("--format {name}"),
        Hint::Header(true) => "--header".into(),
        Hint::Header(false) => "--no-header".into(),
        Hint::Directed(true) => "--directed".into(),
        Hint::Directed(false) => "--undirected".into(),
    }
}

fn render(error: &Error) -> String {
    let mut group = annotate_snippets::Group::with_title(
        Level::ERROR.primary_title(error.message().worded(as_flag)),
    );
    if let Some((excerpt, line)) = error.excerpt().zip(error.line()) {
        let snippet = Snippet::source(&excerpt.text).line_start(line as usize);
        group =
            group.element(snippet.annotation(AnnotationKind::Primary.span(excerpt.span.clone())));
    }
    let coloured = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    (if coloured {
        Renderer::styled()
    } else {
        Renderer::plain()
    })
    .render(&[group])
}

/// Bytes, or a number with K, M, G or T for powers of 1024, and then perhaps B or iB.
fn parse_size(text: &str) -> Result<u64, &'static str> {
    let (number, unit) =
        text.split_at(text.find(|c: char| c.is_alphabetic()).unwrap_or(text.len()));
    let unit = unit.to_uppercase();
    let unit = unit
        .strip_suffix("IB")
        .or(unit.strip_suffix('B'))
        .unwrap_or(&unit);
    let power = ["", "K", "M", "G", "T"]
        .iter()
        .position(|&name| name == unit);
    let bytes = number
        .trim()
        .parse::<f64>()
        .ok()
        .zip(power)
        .map(|(number, power)| number * 1024f64.powi(power as i32));
    bytes
        .filter(|&bytes| bytes >= 1.0)
        .map(|bytes| bytes as u64)
        .ok_or("expected a size such as 512M or 4G")
}
