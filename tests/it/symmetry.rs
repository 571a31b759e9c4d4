//! A wrong `canonical` is caught, and a right one never is.

use std::fmt::Debug;

use outplay::{Error, ErrorKind, Game, Moves, Outcome, Solver, Table};
use proptest::prelude::*;

use crate::engine::{Numbered, any_game, rules};
use crate::naive::{Naive, worth};

/// A game with another `canonical` than its own.
struct Merged<G, F>(G, F);

impl<G: Game<State: Debug>, F: Fn(G::State) -> G::State + Sync> Game for Merged<G, F> {
    type State = G::State;

    fn moves(&self, state: &G::State, moves: &mut Moves<G::State>) {
        self.0.moves(state, moves);
    }

    fn outcome(&self, state: &G::State) -> Option<Outcome> {
        self.0.outcome(state)
    }

    fn canonical(&self, state: G::State) -> G::State {
        self.1(state)
    }

    fn is_scored(&self) -> bool {
        self.0.is_scored()
    }

    fn describe(&self, state: &G::State) -> Option<String> {
        Some(format!("{state:?}"))
    }
}

/// Take up to so many sticks.
struct Take(u64);

impl Game for Take {
    type State = u64;

    fn moves(&self, &sticks: &u64, moves: &mut Moves<u64>) {
        (1..=sticks.min(self.0)).for_each(|taken| moves.push(sticks - taken));
    }
}

const SIDE: usize = 4;

/// The covered cells, and whether the player to move lays flat dominoes.
type Dominoes = (u16, u8);

struct Domineering;

impl Game for Domineering {
    type State = Dominoes;

    fn moves(&self, &(covered, flat): &Dominoes, moves: &mut Moves<Dominoes>) {
        for line in 0..SIDE {
            for along in 0..SIDE - 1 {
                let domino = 0b11 << (line * SIDE + along);
                let domino = if flat == 1 {
                    domino
                } else {
                    transposed(domino)
                };
                if covered & domino == 0 {
                    moves.push((covered | domino, 1 - flat));
                }
            }
        }
    }
}

fn transposed(cells: u16) -> u16 {
    let held = (0..SIDE * SIDE).filter(|cell| cells >> cell & 1 == 1);
    held.map(|cell| 1 << (cell % SIDE * SIDE + cell / SIDE))
        .sum()
}

#[track_caller]
fn assert_merges(error: Error, kind: ErrorKind, states: &str) {
    assert_eq!(error.kind(), kind, "{error}");
    let message = error.to_string();
    assert!(
        message.contains(&format!("canonical merges {states}")),
        "{message}"
    );
}

#[test]
fn solve_catches_a_wrong_period() {
    let error = outplay::solve(Merged(Take(2), |n| n % 2), [3]).unwrap_err();
    assert_merges(error, ErrorKind::Rules, "2 with 0");
}

#[test]
fn solve_returns_the_right_outcome_or_none_whatever_the_period() {
    for period in 1..20 {
        for start in 0..40 {
            let solved = outplay::solve(Merged(Take(2), |n| n % period), [start]);
            let is_won = solved.map(|all| all.value(&start).unwrap().outcome() == Outcome::Win);
            match is_won {
                Ok(is_won) => assert_eq!(is_won, start % 3 != 0, "{start} % {period}"),
                Err(error) => assert_ne!(period % 3, 0, "{error}"),
            }
        }
    }
}

#[test]
fn solve_catches_a_transposition_that_keeps_the_players() {
    let game = Merged(Domineering, |(cells, flat): Dominoes| {
        (cells.min(transposed(cells)), flat)
    });
    let error = outplay::solve(game, [(0, 0)]).unwrap_err();
    assert_merges(error, ErrorKind::Rules, "(");
}

#[test]
fn a_transposition_that_swaps_the_players_passes() {
    let game = Merged(Domineering, |(cells, flat): Dominoes| {
        (cells, flat).min((transposed(cells), 1 - flat))
    });
    let folder = tempfile::tempdir().unwrap();
    let table = Solver::new().tabulate(&game, [(0, 0)], folder.path().join("table"));
    table.unwrap().verify().unwrap();
    outplay::solve(&game, [(0, 0)]).unwrap().verify().unwrap();
}

#[test]
fn tabulate_catches_both_and_keeps_the_table_that_was_there() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let solver = Solver::new();
    solver.tabulate(Take(2), [9], &path).unwrap();

    let error = solver.tabulate(Merged(Take(2), |n| n % 2), [3], &path);
    assert_merges(error.unwrap_err(), ErrorKind::Rules, "2 with 0");
    let game = Merged(Domineering, |(cells, flat): Dominoes| {
        (cells.min(transposed(cells)), flat)
    });
    let error = solver.tabulate(game, [(0, 0)], &path);
    assert_merges(error.unwrap_err(), ErrorKind::Rules, "(");

    assert_eq!(Table::open(Take(2), &path).unwrap().len(), 10);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_period_that_changes_only_plies_is_solved_but_not_verified() {
    let solution = outplay::solve(Merged(Take(3), |n| n % 4), [0, 1, 2, 3, 21]).unwrap();
    assert_eq!(solution.value(&21).unwrap().outcome(), Outcome::Win);
    assert_merges(
        solution.verify().unwrap_err(),
        ErrorKind::Verify,
        "20 with 0",
    );
}

#[test]
fn verify_reaches_a_fault_among_the_endings_of_a_game_too_large_to_list() {
    /// The real positions remember their last moves, so they are without number.
    struct Forgetful;

    impl Game for Forgetful {
        type State = (u64, u64);

        fn moves(&self, &(left, history): &(u64, u64), moves: &mut Moves<(u64, u64)>) {
            for taken in 1..=left.min(3) {
                moves.push((left - taken, history << 2 | taken));
            }
        }

        fn outcome(&self, &(left, history): &(u64, u64)) -> Option<Outcome> {
            (left == 0 && history & 0b11 == 3).then_some(Outcome::Draw)
        }
    }

    let game = Merged(Forgetful, |(left, _)| (left, 0));
    let solution = outplay::solve(game, [(5000, 0)]).unwrap();
    assert_merges(solution.verify().unwrap_err(), ErrorKind::Verify, "(0, ");
}

#[test]
fn a_merge_that_changes_a_score_is_caught() {
    struct Countdown;

    impl Game for Countdown {
        type State = i64;

        fn moves(&self, &number: &i64, moves: &mut Moves<i64>) {
            if number != 0 {
                moves.add(outplay::Move::to(number - number.signum()).gain(number.max(1)));
            }
        }

        fn is_scored(&self) -> bool {
            true
        }
    }

    let error = outplay::solve(Merged(Countdown, i64::abs), [-3]).unwrap_err();
    assert_merges(error, ErrorKind::Rules, "-3 with 3");
}

#[test]
fn rules_that_know_only_canonical_states_are_still_solved() {
    struct Picky;

    impl Game for Picky {
        type State = i32;

        fn moves(&self, &number: &i32, moves: &mut Moves<i32>) {
            match number {
                ..0 => moves.fail("not canonical"),
                0 => {}
                1.. => moves.push(1 - number),
            }
        }
    }

    let solution = outplay::solve(Merged(Picky, i32::abs), [5]).unwrap();
    assert_eq!(solution.value(&5).unwrap().plies(), Some(5));
    assert_eq!(solution.verify().unwrap_err().kind(), ErrorKind::Rules);
}

proptest! {
    #![proptest_config(crate::config(300))]

    #[test]
    fn a_small_game_passes_exactly_if_every_real_value_is_right(
        table in any_game(),
        merged in any::<[prop::sample::Index; 2]>(),
    ) {
        let turn = |state: &Numbered| table[**state].clone();
        let [from, to] = merged.map(|index| index.index(table.len()));
        let merge = |state: Numbered| if *state == from { Box::new(to) } else { state };
        let starts = Vec::from_iter((0..table.len()).map(Box::new));
        let naive = Naive::solve(starts.clone(), turn);

        // The same game with its moves led to their forms has the values that the solver finds.
        let redirected = |state: &Numbered| turn(&merge(state.clone()));
        let merged = Naive::solve(starts.clone(), redirected);
        let is_right = starts.iter().all(|state| merged.value(state) == naive.value(state));

        let solved = outplay::solve(Merged(rules(turn), merge), starts.clone());
        let verified = solved.and_then(|solution| solution.verify().map(|()| solution));
        prop_assert_eq!(verified.is_ok(), is_right);
        if let Ok(solution) = verified {
            for state in &starts {
                prop_assert_eq!(worth(solution.value(state).unwrap()), naive.value(state));
            }
        }
    }
}
