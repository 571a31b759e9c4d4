//! Tests through the public interface and the binary.

mod boards;
#[cfg(target_os = "linux")]
mod budget;
mod cops;
mod drawing;
mod engine;
mod escape;
mod fire;
mod formats;
mod geography;
mod layout;
mod maze;
mod naive;
mod race;
mod scores;
mod search;
mod siege;
mod spellings;
mod stored;
mod study;
mod summary;
mod symmetry;
mod tabulate;
mod token;
mod two_way;
mod weights;
mod workbench;

#[cfg(all(feature = "cli", unix))]
mod browser;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod escape_flags;
#[cfg(feature = "cli")]
mod explain;
#[cfg(feature = "cli")]
mod guessing;
#[cfg(feature = "cli")]
mod judges;
#[cfg(all(feature = "cli", unix))]
mod manual;
#[cfg(feature = "cli")]
mod maze_files;
#[cfg(feature = "cli")]
mod maze_pictures;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod peaks;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod questions;
#[cfg(feature = "cli")]
mod remedies;
#[cfg(feature = "cli")]
mod sheets;
#[cfg(feature = "cli")]
mod streams;
#[cfg(all(feature = "cli", unix))]
mod stress;
#[cfg(feature = "cli")]
mod tables;
#[cfg(feature = "cli")]
mod weight_flags;

use proptest::test_runner::{Config as ProptestConfig, RngSeed};

/// Settings for a property: so many cases, the same in every run, and no file of failures.
pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Says that a test cannot run here, past the harness's capture. With `OUTPLAY_TEST_ALL` set, that is a failure.
#[cfg(feature = "cli")]
fn skip(test: &str, missing: &str) {
    use std::io::Write;

    let may_skip = std::env::var_os("OUTPLAY_TEST_ALL").is_none();
    assert!(may_skip, "{missing} is not installed");
    let note = format!("skipped {test}: {missing} is not installed\n");
    std::io::stderr().write_all(note.as_bytes()).unwrap();
}

/// The path of the interpreter itself. A version manager's `python3` is a script that is slow to start.
#[cfg(all(feature = "cli", unix))]
fn real_python() -> Option<String> {
    let mut python = std::process::Command::new("python3");
    python.args(["-c", "import sys; print(sys.executable, end='')"]);
    String::from_utf8(python.output().ok()?.stdout).ok()
}
