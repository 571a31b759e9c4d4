//! The work in progress: runs that are cancelled, that resume or cannot, and that meet on one path.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use outplay::{ErrorKind, Moves, Progress, Solver, Table};

use super::{KIB, Layers, Place, Rules, bytes_of, listening, notes};

/// A solver that is cancelled once a report passes a test.
pub fn cancelling(is_enough: impl Fn(&Progress) -> bool + Send + Sync + 'static) -> Solver {
    let is_cancelled = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&is_cancelled);
    let solver = Solver::new().on_progress(move |progress| {
        flag.fetch_or(is_enough(progress), Relaxed);
    });
    solver.cancel_when(move || is_cancelled.load(Relaxed))
}

/// Runs until a stage has got to a tier.
fn cancel_at(game: Layers, stage: &'static str, tier: u64, path: &Path) {
    let solver = cancelling(move |progress| {
        progress.stage().starts_with(stage) && progress.tier() == Some(tier)
    });
    let error = game.tabulate(&solver, path).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert!(
        error.to_string().ends_with("the next run resumes it"),
        "{error}"
    );
}

#[test]
fn a_cancelled_run_resumes_and_says_so() {
    let game = Layers::SMALL;
    let afresh = game.tabulate(&Solver::new(), &Place::new().path).unwrap();
    for (stage, tier, news, most_asked) in [
        ("listing", 8, "which is listed up to tier 7", afresh * 3 / 4),
        ("solving", 2, "which is solved down to tier 3", afresh / 4),
    ] {
        let place = Place::new();
        cancel_at(game, stage, tier, &place.path);
        assert!(!place.path.exists());

        let (solver, reports) = listening(Solver::new().threads(1).max_memory(KIB));
        let asked = game.tabulate(&solver, &place.path).unwrap();
        assert!(asked < most_asked, "{asked} of {afresh}");
        assert_eq!(
            notes(&reports),
            [format!("resuming {}, {news}", place.path.display())]
        );
        assert!(place.bytes() == bytes_of(game));
        assert_eq!(place.files(), 1);
    }
}

#[test]
fn work_for_other_rules_or_starts_is_not_resumed() {
    let game = Layers::SMALL;
    let other_moves = Layers { seed: 2, ..game };
    let other_ending = Layers { layers: 9, ..game };
    let other_starts = Layers {
        width: 1999,
        ..game
    };
    for other in [other_moves, other_ending, other_starts] {
        let place = Place::new();
        cancel_at(other, "solving", 2, &place.path);
        let (solver, reports) = listening(Solver::new());
        game.tabulate(&solver, &place.path).unwrap();
        let notes = notes(&reports);
        assert!(notes[0].ends_with("afresh: the work in progress is for other rules or starts"));
        assert!(place.bytes() == bytes_of(game));
    }
}

#[test]
fn work_for_another_ending_is_not_resumed() {
    const LONGEST: u64 = 20_000;

    let countdown = |end: u64| {
        let step = move |state: u64, moves: &mut Moves<u64>| {
            if state < end {
                moves.push(state + 1);
            }
        };
        Rules::new(step, |state| state)
    };
    let place = Place::new();
    let solver = cancelling(|progress| progress.stage() == "solving positions");
    solver
        .tabulate(&countdown(LONGEST), [0], &place.path)
        .unwrap_err();

    let longer = countdown(LONGEST + 1);
    let table = Solver::new().tabulate(&longer, [0], &place.path).unwrap();
    assert_eq!(table.value(&0).unwrap().unwrap().plies(), Some(LONGEST + 1));
}

#[test]
fn rules_that_fail_on_the_work_are_told_what_to_delete() {
    let place = Place::new();
    cancel_at(Layers::SMALL, "solving", 2, &place.path);

    let known = Layers::SMALL.rules();
    let first_layer = move |state: u64, moves: &mut Moves<u64>| {
        if state < Layers::SMALL.width {
            (known.moves)(state, moves);
        } else {
            moves.fail("no such state");
        }
    };
    let rules = Rules::new(first_layer, |state| state / Layers::SMALL.width);
    let (solver, reports) = listening(Solver::new());
    let error = solver
        .tabulate(&rules, Layers::SMALL.starts(), &place.path)
        .unwrap_err();
    assert_eq!(error.to_string(), "no such state");
    assert!(notes(&reports)[0].ends_with("game.outplay.partial*"));
    assert_eq!(place.files(), 3);
}

#[test]
fn an_old_table_is_replaced_only_by_a_whole_one() {
    let old = Layers {
        seed: 2,
        ..Layers::SMALL
    };
    let place = Place::new();
    old.tabulate(&Solver::new(), &place.path).unwrap();
    let rules = old.rules();
    let opened = Table::open(&rules, &place.path).unwrap();

    cancel_at(Layers::SMALL, "solving", 0, &place.path);
    assert!(place.bytes() == bytes_of(old));
    Layers::SMALL.tabulate(&Solver::new(), &place.path).unwrap();
    assert!(place.bytes() == bytes_of(Layers::SMALL));
    opened.verify().unwrap();
}

#[test]
fn a_second_run_on_a_path_is_refused_and_harms_nothing() {
    let place = Place::new();
    let path = place.path.clone();
    let was_refused = Arc::new(AtomicBool::new(false));
    let has_tried = Arc::clone(&was_refused);
    let solver = Solver::new().on_progress(move |progress| {
        if progress.time_left().is_none() || has_tried.swap(true, Relaxed) {
            return;
        }
        let other = Layers {
            seed: 2,
            ..Layers::SMALL
        };
        let error = other.tabulate(&Solver::new(), &path).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Io);
        assert!(
            error
                .to_string()
                .ends_with("game.outplay: another run is writing this table")
        );
    });
    Layers::SMALL.tabulate(&solver, &place.path).unwrap();
    assert!(was_refused.load(Relaxed));
    assert!(place.bytes() == bytes_of(Layers::SMALL));
}

#[test]
fn a_run_waits_a_moment_for_one_that_is_ending() {
    let place = Place::new();
    let log = File::create(place.folder.path().join("game.outplay.partial-log")).unwrap();
    log.lock().unwrap();
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(50));
        drop(log);
    });
    Layers::SMALL.tabulate(&Solver::new(), &place.path).unwrap();
    assert!(place.bytes() == bytes_of(Layers::SMALL));
}

#[test]
fn a_path_that_cannot_hold_a_table_is_refused_before_any_work() {
    let place = Place::new();
    let rules = Layers::SMALL.rules();
    for (path, kind) in [
        (place.folder.path().into(), ErrorKind::Input),
        (place.folder.path().join("new/"), ErrorKind::Input),
        (place.path.join("below"), ErrorKind::Io),
    ] {
        let path: PathBuf = path;
        let error = Solver::new().tabulate(&rules, [0], &path).unwrap_err();
        assert_eq!(error.kind(), kind);
        assert!(
            error.to_string().starts_with(path.to_str().unwrap()),
            "{error}"
        );
    }
    assert_eq!(rules.asked.load(Relaxed), 0);
    assert_eq!(place.files(), 0);
}

#[test]
fn work_that_cannot_be_opened_leaves_no_other_file() {
    for name in ["game.outplay.partial", "game.outplay.partial-keys"] {
        let place = Place::new();
        std::fs::create_dir(place.folder.path().join(name)).unwrap();
        let result = Layers::SMALL.tabulate(&Solver::new(), &place.path);
        assert_eq!(result.unwrap_err().kind(), ErrorKind::Io);
        assert_eq!(place.files(), 1);
    }
}

#[test]
fn an_unfinished_table_is_called_so() {
    let place = Place::new();
    cancel_at(Layers::SMALL, "listing", 8, &place.path);
    let error = Table::open(Layers::SMALL.rules(), &place.path).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
    assert!(error.to_string().contains("is unfinished"), "{error}");
}

#[test]
fn a_run_that_is_cancelled_at_a_note_names_its_stage() {
    let place = Place::new();
    cancel_at(Layers::SMALL, "listing", 8, &place.path);
    let solver = cancelling(|progress| progress.note().is_some());
    let error = Layers::SMALL.tabulate(&solver, &place.path).unwrap_err();
    let message = error.to_string();
    assert!(message.contains("cancelled while resuming;"), "{message}");
}
