//! Games of every shape, and rules that break their contract.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use outplay::{ErrorKind, Game, Moves, Outcome, Pack, Solver};
use proptest::prelude::*;
use proptest::sample::select;

use super::{KIB, Layers, MIB, Place, Rules, listening};

proptest! {
    #![proptest_config(crate::config(10))]

    #[test]
    fn a_table_answers_as_a_solution_does(
        seed: u64,
        (layers, width) in select(&[(1, 90_000), (3, 40_000), (60, 1000), (4000, 5)][..]),
        rise in select(&[(0, 0), (0, 2), (1, 1), (1, 50)][..]),
        stride in select(&[1, 1001, 100_000_000_000_003][..]),
        threads in 1..5usize,
        budget in select(&[KIB, 5 * MIB, 200 * MIB][..]),
    ) {
        let game = Layers { seed, layers, width, rise, stride };
        let rules = game.rules();
        let place = Place::new();
        let solver = Solver::new().threads(threads).max_memory(budget);
        let table = solver.tabulate(&rules, game.starts(), &place.path).unwrap();
        let solution = outplay::solve(&rules, game.starts()).unwrap();

        let entries: HashMap<_, _> = table.iter().map(Result::unwrap).collect();
        prop_assert!(entries == solution.iter().collect());
        for start in game.starts().take(20) {
            prop_assert_eq!(table.moves(&start).unwrap(), solution.moves(&start));
            let line: Vec<_> = table.line(&start).take(30).map(Result::unwrap).collect();
            prop_assert_eq!(line, Vec::from_iter(solution.line(&start).take(30)));
        }

        let tabulated = place.bytes();
        solution.save(&place.path).unwrap();
        prop_assert!(place.bytes() == tabulated);
    }
}

#[test]
fn a_win_may_take_a_million_plies_in_as_many_tiers_or_in_one() {
    const PLIES: u64 = 1_000_001;

    let count_down = |state: u64, moves: &mut Moves<u64>| {
        if let Some(next) = state.checked_sub(1) {
            moves.push(next);
        }
    };
    for has_tiers in [true, false] {
        let rules = Rules::new(count_down, move |state| {
            (PLIES - state) * u64::from(has_tiers)
        });
        let place = Place::new();
        let solver = Solver::new().max_memory(16 * MIB);
        let table = solver.tabulate(&rules, [PLIES], &place.path).unwrap();
        let value = table.value(&PLIES).unwrap().unwrap();
        assert_eq!(
            (value.outcome(), value.plies()),
            (Outcome::Win, Some(PLIES))
        );
        assert_eq!(table.count(Outcome::Loss), PLIES.div_ceil(2));
        assert!(place.bytes().len() as u64 <= 3 * PLIES);
    }
}

#[test]
fn keys_and_tiers_may_be_as_large_as_their_types() {
    let climb = |state: u64, moves: &mut Moves<u64>| {
        if state < u64::MAX {
            moves.push(state << 1 | 1);
            moves.push(u64::MAX);
        }
    };
    let rules = Rules::new(climb, |state| state);
    let place = Place::new();
    let table = Solver::new().tabulate(&rules, [0], &place.path).unwrap();
    assert_eq!((table.len(), table.count(Outcome::Win)), (65, 64));
    table.verify().unwrap();
}

#[test]
fn a_move_that_lowers_the_tier_is_shown() {
    let step =
        |state: u64, moves: &mut Moves<u64>| moves.push(if state == 777 { 555 } else { state + 1 });
    let rules = Rules::new(step, |state| state / 100);
    let place = Place::new();
    let error = Solver::new()
        .tabulate(&rules, [0], &place.path)
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Rules);
    assert_eq!(
        error.to_string(),
        "a move lowers the tier: from 777 in tier 7 to 555 in tier 5; \
         count what no move undoes, such as the pieces taken, or leave tier out"
    );
    assert_eq!(place.files(), 0);
}

#[test]
fn a_state_that_does_not_come_back_from_its_key_is_shown() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    struct Heap(u16);

    impl Pack for Heap {
        type Key = u64;

        fn pack(&self) -> u64 {
            u64::from(self.0 as u8)
        }

        fn unpack(key: u64) -> Self {
            Self(key as u16)
        }
    }

    struct Grow;

    impl Game for Grow {
        type State = Heap;

        fn moves(&self, heap: &Heap, moves: &mut Moves<Heap>) {
            if heap.0 < 300 {
                moves.push(Heap(heap.0 + 100));
            }
        }
    }

    let place = Place::new();
    let errors = [
        Solver::new()
            .tabulate(Grow, [Heap(0)], &place.path)
            .unwrap_err(),
        Solver::new()
            .tabulate(Grow, [Heap(300)], &place.path)
            .unwrap_err(),
        outplay::solve(Grow, [Heap(0)])
            .unwrap()
            .save(&place.path)
            .unwrap_err(),
    ];
    for error in errors {
        assert_eq!(error.kind(), ErrorKind::Rules);
        assert_eq!(
            error.to_string(),
            "pack does not round-trip: Heap(300) has the key 44, which unpacks as Heap(44)"
        );
    }
    assert_eq!(place.files(), 0);
}

#[test]
fn rules_that_change_their_moves_on_the_way_down_are_caught() {
    static IS_DOWN: AtomicBool = AtomicBool::new(false);

    let step = |state: u64, moves: &mut Moves<u64>| {
        if state < 50 {
            moves.push(state + 10 + u64::from(IS_DOWN.load(Relaxed)));
        }
    };
    let rules = Rules::new(step, |state| state / 10);
    let solver = Solver::new().on_progress(|progress| {
        IS_DOWN.fetch_or(progress.stage() == "solving positions", Relaxed);
    });
    let place = Place::new();
    let error = solver.tabulate(&rules, [0], &place.path).unwrap_err();
    assert!(
        error.to_string().contains("changed their answers"),
        "{error}"
    );
    assert_eq!(place.files(), 0);
}

#[test]
fn progress_shows_the_tier_and_on_the_way_down_the_time_left() {
    let (solver, reports) = listening(Solver::new().threads(3));
    Layers::SMALL.tabulate(&solver, &Place::new().path).unwrap();

    let reports = reports.lock().unwrap();
    let tiers = |stage| {
        let reports = reports.iter().filter(|report| report.stage() == stage);
        let mut tiers = Vec::from_iter(reports.map(|report| report.tier().unwrap()));
        tiers.dedup();
        tiers
    };
    assert_eq!(tiers("listing positions"), Vec::from_iter(0..10));
    assert_eq!(tiers("solving positions"), Vec::from_iter((0..10).rev()));
    let last = reports.last().unwrap();
    assert_eq!(last.done(), last.total());
    assert!(last.time_left().is_some());
}

#[test]
fn a_position_with_too_many_moves_for_the_budget_is_refused() {
    const MOVES: u64 = 100_000;

    let fan = |state: u64, moves: &mut Moves<u64>| {
        if state == 0 {
            (1..=MOVES).for_each(|next| moves.push(next));
        }
    };
    let rules = Rules::new(fan, |_| 0);
    let place = Place::new();
    let solver = Solver::new().threads(1);
    let error = solver
        .clone()
        .max_memory(MIB)
        .tabulate(&rules, [0], &place.path)
        .unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("a position with 100000 moves needs"),
        "{error}"
    );
    let table = solver
        .max_memory(256 * MIB)
        .tabulate(&rules, [0], &place.path)
        .unwrap();
    assert_eq!(table.count(Outcome::Loss), MOVES);
}
