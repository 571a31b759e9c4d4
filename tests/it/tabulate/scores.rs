//! Scored games, at the real size of blocks and buffers.

use std::collections::HashMap;

use outplay::{ErrorKind, Move, Moves, Outcome, Solver};
use proptest::prelude::*;
use proptest::sample::select;

use super::work::cancelling;
use super::{KIB, MIB, Place, Rules, listening, notes};

/// The ways to put a game in tiers: none, one for each position, and one for many.
const TIERS: [fn(u64) -> u64; 3] = [|_| 0, |state| state, |state| state / 20_000];

fn scored(moves: impl Fn(u64, &mut Moves<u64>) + Sync + 'static, tier: fn(u64) -> u64) -> Rules {
    Rules {
        score: Some(|_| 0),
        ..Rules::new(moves, tier)
    }
}

/// Counts up to `end`, and gains so much with each step.
fn chain(end: u64, gain: i64, tier: fn(u64) -> u64) -> Rules {
    let step = move |state: u64, moves: &mut Moves<u64>| {
        if state < end {
            moves.add(Move::to(state + 1).gain(gain).again());
        }
    };
    scored(step, tier)
}

/// The message of a run from 0 that breaks the rules' contract, and leaves nothing behind.
fn fault(rules: &Rules) -> String {
    let place = Place::new();
    let error = Solver::new()
        .max_memory(KIB)
        .tabulate(rules, [0], &place.path)
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Rules);
    assert_eq!(place.files(), 0);
    error.to_string()
}

proptest! {
    #![proptest_config(crate::config(10))]

    #[test]
    fn a_table_answers_as_a_solution_does(
        seed: u64,
        max_gain in select(&[2, 1 << 50][..]),
        max_jump in select(&[100, 30_000][..]),
        tier in select(&TIERS[..]),
        threads in 1..5usize,
        budget in select(&[KIB, 200 * MIB][..]),
    ) {
        const POSITIONS: u64 = 70_000;
        const STARTS: u64 = 2000;

        let jump = move |state: u64, moves: &mut Moves<u64>| {
            let mut random = fastrand::Rng::with_seed(state ^ seed);
            for _ in 0..random.u8(..8) {
                let next = state + random.u64(max_jump / 4..max_jump);
                let new = Move::to(next).gain(random.i64(-max_gain..max_gain));
                if next < POSITIONS {
                    moves.add(if random.bool() { new.again() } else { new });
                }
            }
        };
        let rules = Rules { score: Some(|state| state as i64 % 7 - 3), ..scored(jump, tier) };
        let place = Place::new();
        let solver = Solver::new().threads(threads).max_memory(budget);
        let table = solver.tabulate(&rules, 0..STARTS, &place.path).unwrap();
        let solution = outplay::solve(&rules, 0..STARTS).unwrap();

        let entries: HashMap<_, _> = table.iter().map(Result::unwrap).collect();
        prop_assert!(entries == solution.iter().collect());
        let tabulated = place.bytes();
        solution.save(&place.path).unwrap();
        prop_assert!(place.bytes() == tabulated);
    }
}

#[test]
fn a_chain_may_be_deeper_than_memory_holds() {
    const END: u64 = 300_000;

    for tier in TIERS {
        let rules = chain(END, 3, tier);
        let place = Place::new();
        let solver = Solver::new().max_memory(8 * MIB);
        let table = solver.tabulate(&rules, [0], &place.path).unwrap();
        assert_eq!(
            table.value(&0).unwrap().unwrap().score(),
            Some(3 * END as i64)
        );
        assert_eq!(table.count(Outcome::Win), END);
    }
}

/// What both `tabulate` and `solve` make of a game from 0: its score, or the error's message.
fn agreed(rules: &Rules) -> Result<i64, String> {
    let place = Place::new();
    let table = Solver::new().tabulate(rules, [0], &place.path);
    let tabulated = table.and_then(|table| table.value(&0));
    let solved = outplay::solve(rules, [0]).map(|solution| solution.value(&0));
    let [tabulated, solved] = [tabulated, solved].map(|result| match result {
        Ok(value) => Ok(value.unwrap().score().unwrap()),
        Err(error) => Err(error.to_string()),
    });
    assert_eq!(tabulated, solved);
    tabulated
}

fn overflow_at(state: u64) -> Result<i64, String> {
    Err(format!("a score overflows 64 bits at the position {state}"))
}

#[test]
fn gains_may_add_up_to_the_least_number_but_no_less() {
    for tier in TIERS {
        assert_eq!(agreed(&chain(2, i64::MIN / 2, tier)), Ok(i64::MIN));
        assert_eq!(agreed(&chain(10, i64::MIN / 2, tier)), overflow_at(7));
    }
}

#[test]
fn a_move_overflows_just_if_its_exact_worth_does() {
    const MARGINS: [fn(u64) -> i64; 5] = [|_| i64::MIN, |_| -1, |_| 0, |_| 1, |_| i64::MAX];

    let one_move = |gain, again, margin| {
        let step = move |state: u64, moves: &mut Moves<u64>| {
            if state == 0 {
                let new = Move::to(1).gain(gain);
                moves.add(if again { new.again() } else { new });
            }
        };
        Rules {
            score: Some(margin),
            ..Rules::new(step, TIERS[0])
        }
    };
    for gain in [i64::MIN, -1, 0, 1, i64::MAX] {
        for margin in MARGINS {
            let kept = gain.checked_add(margin(1));
            let passed = gain.checked_sub(margin(1));
            for (again, exact) in [(true, kept), (false, passed)] {
                let rules = one_move(gain, again, margin);
                assert_eq!(agreed(&rules), exact.map_or(overflow_at(0), Ok));
            }
        }
    }
}

#[test]
fn a_move_that_is_never_made_may_not_overflow_or_repeat() {
    for (target, words) in [(2, "overflows"), (0, "the position 0 can repeat")] {
        let step = move |state: u64, moves: &mut Moves<u64>| {
            if state == 0 {
                moves.add(Move::to(1).gain(i64::MAX));
                moves.add(Move::to(target).gain(i64::MIN));
            }
        };
        let rules = Rules {
            score: Some(|_| 1),
            ..Rules::new(step, TIERS[0])
        };
        assert!(agreed(&rules).unwrap_err().contains(words));
    }
}

#[test]
fn a_cycle_is_shown_by_a_position_on_it() {
    const END: u64 = 50_000;

    for cycle in [30_000..=30_000, 30_000..=30_001, 20_000..=39_999] {
        let (first, last) = cycle.clone().into_inner();
        let step = move |state: u64, moves: &mut Moves<u64>| {
            if state < END {
                moves.push(state + 1);
            }
            if state == last {
                moves.push(first);
            }
        };
        let message = fault(&scored(step, TIERS[0]));
        let shown = message.strip_prefix("the position ").expect(&message);
        let (state, _) = shown.split_once(" can repeat").expect(&message);
        assert!(cycle.contains(&state.parse().unwrap()), "{message}");
    }
}

#[test]
fn outcomes_and_gains_do_not_mix() {
    let ended = Rules {
        outcome: |state| (state == 5).then_some(Outcome::Win),
        ..chain(10, 1, TIERS[1])
    };
    assert!(fault(&ended).starts_with("outcome ends the game at 5,"));

    let unscored = Rules {
        score: None,
        describe: |state| Some(format!("step {state}")),
        ..chain(10, 1, TIERS[1])
    };
    assert!(fault(&unscored).starts_with("a move from step 0 gains points"));
}

#[test]
fn work_is_resumed_only_for_the_same_gains_and_margins() {
    /// No sample has it by chance: it is neither the least key nor the greatest.
    const ENDING: u64 = 9_901;
    const TOP: u64 = 10_000;

    let rules = |gain, score| {
        let step = move |state: u64, moves: &mut Moves<u64>| match state {
            ENDING => {}
            TOP => moves.push(ENDING),
            _ if state + 1 == ENDING => moves.push(TOP),
            _ => moves.add(Move::to(state + 1).gain(gain)),
        };
        Rules {
            score,
            ..Rules::new(step, |_| 0)
        }
    };
    let same = rules(0, Some(|_| 1));
    for (earlier, news) in [
        (&same, "resuming"),
        (&rules(1, Some(|_| 1)), "starting"),
        (&rules(0, Some(|_| 2)), "starting"),
        (&rules(0, None), "starting"),
    ] {
        let place = Place::new();
        let solver = cancelling(|progress| progress.stage() == "solving positions");
        solver.tabulate(earlier, [0], &place.path).unwrap_err();

        let (solver, reports) = listening(Solver::new());
        let table = solver.tabulate(&same, [0], &place.path).unwrap();
        assert!(notes(&reports)[0].starts_with(news));
        table.verify().unwrap();
    }
}
