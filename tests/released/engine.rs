//! A user's own game, solved by the engine.

use std::error::Error as _;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use outplay::{Error, ErrorKind, Game, Impartial, Moves, Options, Outcome, Solver};

use crate::{failure, worded};

/// Take up to so many sticks. Whoever takes the last one wins.
struct Sticks(AtomicU32);

fn sticks() -> Sticks {
    Sticks(AtomicU32::new(3))
}

impl Game for Sticks {
    type State = u32;

    fn moves(&self, &sticks: &u32, moves: &mut Moves<u32>) {
        for taken in 1..=sticks.min(self.0.load(Relaxed)) {
            moves.push(sticks - taken);
        }
    }
}

/// Walk towards 0 and keep the turn, or jump to 2 and pass it. The sign does not matter, and 9 is a draw.
struct Walk;

impl Game for Walk {
    type State = i8;

    fn moves(&self, &place: &i8, moves: &mut Moves<i8>) {
        moves.again(place - place.signum());
        moves.push(2 * place.signum());
    }

    fn outcome(&self, place: &i8) -> Option<Outcome> {
        match place.abs() {
            0 => Some(Outcome::Win),
            9 => Some(Outcome::Draw),
            _ => None,
        }
    }

    fn canonical(&self, place: i8) -> i8 {
        place.abs()
    }
}

/// Count upwards, modulo a number.
struct Counter(u64);

impl Game for Counter {
    type State = u64;

    fn moves(&self, count: &u64, moves: &mut Moves<u64>) {
        moves.push((count + 1) % self.0);
    }
}

impl Impartial for Counter {
    type State = u64;

    fn options(&self, count: &u64, options: &mut Options<u64>) {
        options.push([(count + 1) % self.0]);
    }
}

const ENDLESS: Counter = Counter(u64::MAX);

/// Knock one or two neighbouring pins out of a row.
struct Kayles;

impl Impartial for Kayles {
    type State = u32;

    fn options(&self, &pins: &u32, options: &mut Options<u32>) {
        for taken in 1..=pins.min(2) {
            for left in 0..=pins - taken {
                options.push([left, pins - taken - left]);
            }
        }
    }
}

/// Rules that fail on 0, and panic on anything else.
struct Broken;

impl Game for Broken {
    type State = u8;

    fn moves(&self, &state: &u8, moves: &mut Moves<u8>) {
        assert!(state == 0, "the rules' own panic");
        moves.fail(std::fmt::Error);
    }
}

impl Impartial for Broken {
    type State = u8;

    fn options(&self, _: &u8, options: &mut Options<u8>) {
        options.fail(std::fmt::Error);
    }
}

#[test]
fn a_solution_answers_for_every_position() {
    let solution = outplay::solve(sticks(), [21]).unwrap();
    assert_eq!(solution.len(), 22);
    assert!(!solution.is_empty());
    solution.verify().unwrap();

    let value = solution.value(&21).unwrap();
    assert_eq!(value.outcome(), Outcome::Win);
    assert_eq!(value.plies(), Some(11));
    assert_eq!(solution.value(&22), None);

    let moves = solution.moves(&5).into_iter();
    assert_eq!(
        worded(moves.map(|(step, value)| (step.state, value))),
        [
            "4: win in 3 plies",
            "3: loss in 2 plies",
            "2: loss in 2 plies"
        ]
    );
    assert!(solution.moves(&22).is_empty());
    assert!(
        solution
            .best_moves(&8)
            .iter()
            .map(|step| step.state)
            .eq([7, 6, 5])
    );
    assert!(solution.line(&9).map(|step| step.state).eq([8, 7, 4, 3, 0]));

    let mut all: Vec<_> = solution.iter().collect();
    all.sort_by_key(|&(state, _)| state);
    assert_eq!(all.len(), 22);
    assert_eq!(
        worded(all.into_iter().take(2)),
        ["0: loss in 0 plies", "1: win in 1 ply"]
    );
}

#[test]
fn no_starts_give_an_empty_solution() {
    assert!(outplay::solve(sticks(), []).unwrap().is_empty());
}

#[test]
fn extra_turns_outcomes_and_symmetry() {
    let solution = outplay::solve(&Walk, [-3, 9]).unwrap();
    assert_eq!(solution.len(), 5);
    assert_eq!(solution.value(&3).unwrap().to_string(), "win in 3 plies");
    assert_eq!(solution.value(&-9).unwrap().to_string(), "draw");
    assert!(solution.moves(&9).is_empty());
    let line = solution.line(&-3).map(|step| (step.state, step.again));
    assert!(line.eq([(-2, true), (-1, true), (0, true)]));
}

#[test]
fn endless_play_is_a_draw() {
    let solution = outplay::solve(Counter(3), [0]).unwrap();
    let value = solution.value(&0).unwrap();
    assert_eq!(value.outcome(), Outcome::Draw);
    assert_eq!(value.plies(), None);
    assert!(
        solution
            .line(&0)
            .map(|step| step.state)
            .take(4)
            .eq([1, 2, 0, 1])
    );
}

#[test]
fn outcomes_have_an_order_numbers_and_words() {
    let outcomes = [Outcome::Loss, Outcome::Draw, Outcome::Win];
    assert!(outcomes.is_sorted());
    assert_eq!(outcomes.map(|outcome| outcome as u8), [0, 1, 2]);
    assert_eq!(
        outcomes.map(|outcome| format!("{outcome:>4}")),
        ["loss", "draw", " win"]
    );
}

#[test]
fn nimbers_of_kayles() {
    let known = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6];
    assert_eq!(outplay::nimbers(Kayles, 0..12).unwrap(), known);
    assert_eq!(Solver::new().nimbers(&Kayles, 0..12).unwrap(), known);
    assert_eq!(failure(outplay::nimbers(Counter(3), [0])), ErrorKind::Rules);
}

#[test]
fn any_number_of_threads_gives_the_same_value() {
    for threads in [0, 1, 3] {
        let solution = Solver::default()
            .threads(threads)
            .solve(sticks(), [1000])
            .unwrap();
        assert_eq!(solution.value(&1000).unwrap().plies(), Some(500));
    }
}

#[test]
fn an_infinite_game_reaches_the_budget() {
    let solver = Solver::new().max_memory(4 << 20);
    assert_eq!(failure(solver.solve(ENDLESS, [0])), ErrorKind::Limit);
    assert_eq!(failure(solver.nimbers(ENDLESS, [0])), ErrorKind::Limit);
}

#[test]
fn a_run_reports_on_the_callers_thread_and_can_be_cancelled() {
    let caller = std::thread::current().id();
    let has_reported = Arc::new(AtomicBool::new(false));
    let report = Arc::clone(&has_reported);
    let solver = Solver::new()
        .max_memory(1 << 30)
        .on_progress(move |progress| {
            assert_eq!(std::thread::current().id(), caller);
            assert!(progress.to_string().contains(progress.stage()));
            report.store(true, Relaxed);
        })
        .cancel_when(move || has_reported.load(Relaxed));
    assert_eq!(failure(solver.solve(ENDLESS, [0])), ErrorKind::Cancelled);
    assert_eq!(failure(solver.nimbers(ENDLESS, [0])), ErrorKind::Cancelled);
}

#[test]
fn a_failure_of_the_rules_is_the_errors_source() {
    let errors = [
        outplay::solve(Broken, [0]).unwrap_err(),
        outplay::nimbers(Broken, [0]).unwrap_err(),
    ];
    for error in errors {
        assert_eq!(error.kind(), ErrorKind::Rules);
        assert_eq!(error.line(), None);
        assert!(error.source().unwrap().is::<std::fmt::Error>());
    }
}

#[test]
#[should_panic(expected = "the rules' own panic")]
fn a_panic_of_the_rules_reaches_the_caller() {
    let _ = outplay::solve(Broken, [1]);
}

#[test]
fn rules_that_change_fail_the_check() {
    let solution = outplay::solve(sticks(), [20]).unwrap();
    solution.game().0.store(2, Relaxed);
    assert_eq!(failure(solution.verify()), ErrorKind::Verify);
}

#[test]
fn an_io_error_converts() {
    let error = Error::from(io::Error::from(io::ErrorKind::NotFound));
    assert_eq!(error.kind(), ErrorKind::Io);
    let source = error.source().unwrap().downcast_ref::<io::Error>();
    assert_eq!(source.unwrap().kind(), io::ErrorKind::NotFound);
}
