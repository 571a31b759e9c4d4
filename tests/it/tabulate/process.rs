//! Tables in a process of their own, which is killed, runs out of disk, or has its memory measured.
//!
//! Each test starts this program again to run just itself, with the table's path in the environment.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use outplay::{ErrorKind, Solver};

use super::{Layers, MIB, Place, bytes_of, listening, notes};

const TABLE: &str = "OUTPLAY_TEST_TABLE";

/// The path, in the process that is to make the table.
fn table_to_make() -> Option<PathBuf> {
    std::env::var_os(TABLE).map(PathBuf::from)
}

/// The test in hand as a command, after some commands of the shell.
fn this_test(path: &Path, shell: &str) -> Command {
    let thread = std::thread::current();
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{shell} exec \"$@\""), "sh"]);
    command.arg(std::env::current_exe().unwrap());
    command.args(["--exact", thread.name().unwrap(), "--nocapture"]);
    command.env(TABLE, path);
    command
}

fn assert_passes(mut test: Command) {
    let output = test.output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(said.contains("1 passed"), "{said}");
}

#[test]
fn runs_that_are_killed_at_random_end_in_the_same_bytes() {
    const GAME: Layers = Layers {
        layers: 40,
        width: 6000,
        rise: (0, 2),
        ..Layers::SMALL
    };

    if let Some(path) = table_to_make() {
        let solver = Solver::new().max_memory(MIB);
        let solver = solver.on_progress(|progress| eprintln!("{progress}"));
        GAME.tabulate(&solver, &path).unwrap();
        return;
    }

    let expected = bytes_of(GAME);
    let place = Place::new();
    let mut random = fastrand::Rng::with_seed(1);
    let mut kills = 0;
    let mut resumptions = 0;
    while !place.path.exists() {
        let mut command = this_test(&place.path, "");
        let mut child = command
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut reports = BufReader::new(child.stderr.take().unwrap()).lines();
        // Each run may go further than the last, so that one ends however slow the machine is.
        for report in reports.by_ref().take(random.usize(1..10 + kills)) {
            resumptions += usize::from(report.unwrap().starts_with("resuming"));
        }
        std::thread::sleep(Duration::from_micros(random.u64(..5000)));
        child.kill().unwrap();
        let status = child.wait().unwrap();
        assert!(status.success() || status.signal().is_some(), "{status}");
        kills += 1;
    }
    assert!(place.bytes() == expected);
    assert!(resumptions > 0);
}

#[test]
fn a_run_that_is_out_of_disk_resumes() {
    const GAME: Layers = Layers {
        width: 20_000,
        ..Layers::SMALL
    };
    /// The unit of `ulimit -f`.
    const BLOCK_BYTES: usize = 512;

    if let Some(path) = table_to_make() {
        let error = GAME.tabulate(&Solver::new(), &path).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Io);
        let message = error.to_string();
        assert!(message.starts_with(path.to_str().unwrap()), "{message}");
        assert!(message.ends_with("the next run resumes it"), "{message}");
        return;
    }

    let expected = bytes_of(GAME);
    for (bytes, news) in [
        (expected.len() / 8, "listed"),
        (expected.len() - 1, "solved"),
    ] {
        let place = Place::new();
        let limit = format!("trap '' XFSZ; ulimit -f {};", bytes / BLOCK_BYTES);
        assert_passes(this_test(&place.path, &limit));
        assert!(!place.path.exists());

        let (solver, reports) = listening(Solver::new());
        GAME.tabulate(&solver, &place.path).unwrap();
        assert!(notes(&reports)[0].contains(&format!("which is {news}")));
        assert!(place.bytes() == expected);
    }
}

#[test]
fn the_budget_holds_where_memory_would_not_do() {
    const BUDGET: u64 = 16 * MIB;
    /// Its tiers have cycles, and its keys alone are more than the budget.
    const GAME: Layers = Layers {
        layers: 2,
        width: 1_200_000,
        rise: (0, 1),
        stride: 1_000_000_000_003,
        ..Layers::SMALL
    };

    let Some(path) = table_to_make() else {
        return assert_passes(this_test(&Place::new().path, ""));
    };
    let before = status_bytes("RssAnon:");
    GAME.tabulate(&Solver::new().max_memory(BUDGET), &path)
        .unwrap();
    // The program's own code is read in as it first runs, and is no part of the budget.
    let growth = status_bytes("VmHWM:") - status_bytes("RssFile:") - before;
    assert!(growth <= BUDGET + BUDGET / 10, "{growth}");
    println!("it grew by {growth} bytes");
}

fn status_bytes(name: &str) -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|line| line.starts_with(name)).unwrap();
    let kibibytes: u64 = line.split_whitespace().nth(1).unwrap().parse().unwrap();
    kibibytes << 10
}
