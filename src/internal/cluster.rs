//! A host's part in a table, and what the crate that joins the hosts needs to speak as the library does.

use std::path::Path;

pub use crate::engine::{Peers, check_folder, release, tabulate_among};
use crate::error::{Error, ErrorKind, printable};
use crate::limits::Progress;
use crate::solver::Solver;

/// An error with this cause, made safe to print.
pub fn error(kind: ErrorKind, cause: &str) -> Error {
    Error::new(kind, printable(cause).into_owned())
}

/// Names the file that is at fault, and perhaps a line of it.
pub fn error_in(error: Error, file: &Path, line: Option<u64>) -> Error {
    let error = error.in_file(&file.to_string_lossy());
    match line {
        Some(line) => error.at_line(line),
        None => error,
    }
}

/// An error as the other hosts hear it. Each says for itself what becomes of its work.
pub fn place_and_cause(error: &Error) -> String {
    error.place_and_cause().to_string()
}

/// Whether the rules have broken their contract, which spoils the work of all hosts.
pub fn is_broken_contract(error: &Error) -> bool {
    error.is_broken_contract()
}

/// A user's text in quotes, short enough for a message.
pub fn quoted(text: &str) -> String {
    crate::error::quoted(text)
}

/// Tells a solver's listener how far a stage has got, and fails if the run is cancelled.
pub fn report(
    solver: &Solver,
    stage: &'static str,
    done: usize,
    total: usize,
) -> Result<(), Error> {
    solver
        .begin()
        .report(&Progress::new(stage, done as u64, total as u64))
}
