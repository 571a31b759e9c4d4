//! Programs written against a release, which every later release must run. See README.md before you edit one.

// Frozen code is not edited to please a linter.
#![allow(clippy::all)]

mod engine;
mod escape_and_geography;
mod games;
mod more_formats;
mod reading;
mod scores;
mod signatures;
mod study;
mod support;
mod tables;
mod traits;
mod weights;

#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
mod packs;

use std::path::{Path, PathBuf};

/// A file or folder beside this one.
fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/released")
        .join(name)
}

/// The kind of the error that a call must end in.
#[track_caller]
fn failure<T>(result: Result<T, outplay::Error>) -> outplay::ErrorKind {
    result.err().expect("the call fails").kind()
}

/// Moves with their values in words, for comparing with a literal.
fn worded<M: std::fmt::Debug>(moves: impl Iterator<Item = (M, outplay::Value)>) -> Vec<String> {
    moves
        .map(|(choice, value)| format!("{choice:?}: {value}"))
        .collect()
}
