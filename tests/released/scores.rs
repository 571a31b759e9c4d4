//! Scored games, named moves, the order of values, and searches.

use std::fmt::{Debug, Display};

use outplay::{ErrorKind, Found, Game, Move, Moves, Outcome, Solution, Solver, Step, Value};

use crate::failure;
use crate::support::{Coins, Plain, Result, Sticks, Track, implements, states, worded_steps};

#[allow(dead_code)]
fn rules<G: Game + ?Sized, S, N: Display>() {
    let _: fn(&G, &G::State) -> u64 = G::tier;
    let _: fn(&G) -> bool = G::is_scored;
    let _: fn(&G, &G::State) -> i64 = G::score;
    let _: fn(&G, &G::State) -> Option<String> = G::describe;
    let _: fn(S) -> Move<S> = Move::to;
    let _: fn(Move<S>, i64) -> Move<S> = Move::gain;
    let _: fn(Move<S>) -> Move<S> = Move::again;
    let _: fn(&mut Moves<S>, Move<S>) = Moves::add;
    let _: fn(&mut Moves<S>, N) = Moves::name;
}

#[allow(dead_code)]
fn answers<G: Game, S>(step: Step<S>) {
    let _: fn(G, &G::State) -> Result<Vec<Step<G::State>>> = outplay::moves;
    let _: fn(&Solution<G>, &G::State) -> Vec<Step<G::State>> = Solution::winning_moves;
    let _: fn(Value) -> Option<i64> = Value::score;
    let _: (i64, Option<String>) = (step.gain, step.name);
    let _: fn(G, G::State) -> Result<Found<G::State>> = outplay::search;
    let _: fn(&Solver, G, G::State) -> Result<Found<G::State>> = Solver::search;
    let _: fn(&Found<S>) -> Value = Found::value;
    let _: fn(&Found<S>) -> Option<&Step<S>> = Found::step;
}

#[allow(dead_code)]
fn traits<S: Plain + Clone + Debug>() {
    implements!(Value: Ord);
    implements!(Move<S>: Plain + Clone + Debug);
    implements!(Found<S>: Plain + Clone + Debug);
}

#[test]
fn the_rules_list_their_moves() {
    let steps = outplay::moves(Coins, &3).unwrap();
    let fields = steps
        .iter()
        .map(|step| (step.state, step.again, step.gain, step.name.as_deref()));
    assert!(fields.eq([(2, true, 1, None), (1, false, 2, Some("two"))]));
    assert!(outplay::moves(Coins, &0).unwrap().is_empty());
}

#[test]
fn rules_have_defaults_and_a_reference_forwards_the_rest() {
    fn ask(game: impl Game<State = u32>) -> (u64, bool, i64, Option<String>) {
        (
            game.tier(&1),
            game.is_scored(),
            game.score(&1),
            game.describe(&1),
        )
    }
    let track = Track {
        next: |_| None,
        gain: 0,
        is_scored: false,
    };
    assert_eq!(ask(&Sticks), (20, false, 0, None));
    assert_eq!(ask(&Coins), (0, true, -3, None));
    assert_eq!(ask(&track), (0, false, 0, Some("milestone1".into())));
}

#[test]
fn a_scored_game() {
    let solution = outplay::solve(Coins, [3]).unwrap();
    let values = [0, 1, 2, 3].map(|coins| solution.value(&coins).unwrap());
    assert_eq!(values.map(Value::score), [-3, -2, 5, 6].map(Some));
    assert_eq!(values.map(Value::plies), [None; 4]);
    assert_eq!(values[1].outcome(), Outcome::Loss);
    assert_eq!(values[2].outcome(), Outcome::Win);
    assert!(values.is_sorted_by(|worse, better| worse < better));

    assert_eq!(
        worded_steps(&solution.moves(&2)),
        ["1: loss by 1", "0: win by 5"]
    );
    assert_eq!(states(solution.best_moves(&3)), [2]);
    assert_eq!(states(solution.winning_moves(&3)), [2, 1]);
    assert_eq!(states(solution.winning_moves(&2)), [0]);
    let line = solution
        .line(&3)
        .map(|step| (step.state, step.gain, step.name));
    assert!(line.eq([(2, 1, None), (0, 2, Some("two".into()))]));
    solution.verify().unwrap();
}

#[test]
fn a_score_of_0_is_a_draw() {
    let level = Track {
        next: |_| None,
        gain: 0,
        is_scored: true,
    };
    let value = outplay::solve(level, [0]).unwrap().value(&0).unwrap();
    assert_eq!((value.outcome(), value.score()), (Outcome::Draw, Some(0)));
}

#[test]
fn the_better_value_is_the_greater() {
    let solution = outplay::solve(Sticks, [5]).unwrap();
    // Losses in 0 and 2 plies, and then wins in 3 and 1.
    let values = [0, 4, 5, 1].map(|sticks| solution.value(&sticks).unwrap());
    assert!(values.is_sorted_by(|worse, better| worse < better));
    assert_eq!(values.map(Value::score), [None; 4]);

    let circle = Track {
        next: Some,
        gain: 0,
        is_scored: false,
    };
    let draw = outplay::solve(circle, [0]).unwrap().value(&0).unwrap();
    assert!(values[1] < draw && draw < values[2]);
}

#[test]
fn faults_of_scored_rules() {
    let down = |place: u32| place.checked_sub(1);
    let unscored = Track {
        next: down,
        gain: 1,
        is_scored: false,
    };
    let repeating = Track {
        next: Some,
        gain: 1,
        is_scored: true,
    };
    let overflowing = Track {
        next: down,
        gain: i64::MAX,
        is_scored: true,
    };
    assert_eq!(failure(outplay::moves(&unscored, &2)), ErrorKind::Rules);
    for game in [unscored, repeating, overflowing] {
        let error = outplay::solve(&game, [2]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Rules);
        assert!(error.to_string().contains("milestone"), "{error}");
        assert_eq!(failure(outplay::search(&game, 2)), ErrorKind::Rules);
    }
}

#[test]
fn a_search_gives_an_outcome_and_a_move_that_keeps_it() {
    let found = outplay::search(Sticks, 21).unwrap();
    assert_eq!(found.value().outcome(), Outcome::Win);
    assert_eq!((found.value().plies(), found.value().score()), (None, None));
    // No other move wins.
    let step = found.step().unwrap();
    assert_eq!((step.state, step.name.as_deref()), (20, Some("take 1")));

    let solver = Solver::new().threads(2).max_memory(1 << 26);
    let lost = solver.search(Sticks, 20).unwrap();
    assert_eq!(lost.value().outcome(), Outcome::Loss);
    assert!((17..20).contains(&lost.step().unwrap().state));

    let over = solver.search(Sticks, 0).unwrap();
    assert_eq!((over.value().outcome(), over.step()), (Outcome::Loss, None));
}

#[test]
fn a_search_gives_the_exact_score() {
    let game: &dyn Game<State = u32> = &Coins;
    let found = outplay::search(game, 3).unwrap();
    assert_eq!(found.value().score(), Some(6));
    let step = found.step().unwrap();
    assert_eq!((step.state, step.again, step.gain), (2, true, 1));
}
