//! Tables as files: the frozen ones of version 1, the format's page, damage, other rules, and `outplay table`.

#[cfg(feature = "cli")]
mod command;
mod damage;
mod frozen;
mod games;
mod plain;
mod reading;
mod rules;

use std::fmt::Debug;
use std::io::Write;

use outplay::{Error, ErrorKind, Game, Outcome, Pack, Solution, Table};
use tempfile::NamedTempFile;

/// How many states are asked for their moves and lines.
const PLAYED: usize = 300;
/// How far a line is followed, since a draw's may never end.
const LINE: usize = 40;

fn file_of(bytes: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    file
}

/// Requires an error of this kind that has these words.
#[track_caller]
fn assert_fails<T: Debug>(result: Result<T, Error>, kind: ErrorKind, mention: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert!(
        error.to_string().contains(mention),
        "no {mention:?} in {error}"
    );
}

/// Requires every answer of a table to be the solution's.
fn assert_same<G: Game<State: Pack + Debug>>(table: &Table<G>, solution: &Solution<G>) {
    assert_eq!(table.len(), solution.len());
    assert_eq!(table.is_empty(), solution.is_empty());
    for outcome in [Outcome::Win, Outcome::Loss, Outcome::Draw] {
        let with_it = solution
            .iter()
            .filter(|(_, value)| value.outcome() == outcome);
        assert_eq!(table.count(outcome), with_it.count() as u64);
    }

    let mut listed: Vec<_> = table.iter().map(Result::unwrap).collect();
    let mut expected: Vec<_> = solution.iter().collect();
    listed.sort_by_key(|(state, _)| state.pack());
    expected.sort_by_key(|(state, _)| state.pack());
    assert!(listed == expected);

    for (state, value) in &expected {
        assert_eq!(table.value(state).unwrap(), Some(*value), "{state:?}");
    }
    for (state, _) in expected.iter().step_by(expected.len() / PLAYED + 1) {
        assert_eq!(table.moves(state).unwrap(), solution.moves(state));
        assert_eq!(table.best_moves(state).unwrap(), solution.best_moves(state));
        let line = table.line(state).map(Result::unwrap).take(LINE);
        assert!(line.eq(solution.line(state).take(LINE)), "{state:?}");
    }
    table.verify().unwrap();
}
