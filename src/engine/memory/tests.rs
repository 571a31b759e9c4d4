//! Under `cfg(test)` every batch, block and job is tiny, so small games cross all their boundaries.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use proptest::prelude::*;

use super::*;
use crate::engine::{Move, Moves};
use crate::error::ErrorKind;
use crate::limits::{Budget, Limits, MIB};
use crate::value::Outcome;

const POSITIONS: u32 = if cfg!(miri) { 24 } else { 300 };
const STARTS: u32 = POSITIONS * 2 / 3;
/// The width of a layer. The first three positions of each are finished.
const LAYER: u32 = if cfg!(miri) { 8 } else { 40 };

/// A seeded tangle of moves, with extra turns and every kind of ending.
#[derive(Clone, Copy, Debug)]
struct Tangle {
    seed: u32,
    /// Otherwise every move leads to the next layer.
    has_cycles: bool,
}

impl Game for Tangle {
    type State = u32;

    fn moves(&self, &state: &u32, moves: &mut Moves<u32>) {
        let mut random = fastrand::Rng::with_seed(u64::from(self.seed) << 32 | u64::from(state));
        let next_layer = (state / LAYER + 1) * LAYER;
        for _ in 0..random.u8(..4) {
            let next = if self.has_cycles {
                random.u32(..POSITIONS)
            } else {
                next_layer + random.u32(..LAYER)
            };
            if next >= POSITIONS {
                continue;
            }
            match random.u8(..5) {
                0 => moves.again(next),
                _ => moves.push(next),
            }
        }
    }

    fn outcome(&self, &state: &u32) -> Option<Outcome> {
        Outcome::ALL.get((state % LAYER) as usize).copied()
    }
}

const CYCLIC: Tangle = Tangle {
    seed: 1,
    has_cycles: true,
};

proptest! {
    #![proptest_config(crate::testing::config(40))]

    #[test]
    fn small_rounds_on_threads_verify(seed: u32) {
        for has_cycles in [false, true] {
            let game = Tangle { seed, has_cycles };
            let solution = Solver::new().threads(3).solve(game, 0..STARTS).unwrap();
            solution.verify().unwrap();
        }
    }
}

/// Cells whose values are near that of `right`, but not it.
fn corruptions(right: Cell) -> Vec<Cell> {
    let plies = right.value().plies().unwrap_or(4) as u32;
    let mut cells = vec![Cell::open(1, false)];
    for outcome in [Outcome::Win, Outcome::Loss] {
        cells.push(Cell::settled(outcome, plies));
        cells.push(Cell::settled(outcome, plies + 2));
    }
    cells.retain(|cell| cell.value() != right.value());
    cells
}

fn cells(solution: &mut Solution<Tangle>) -> &mut [Cell] {
    let Values::Cells(cells) = &mut solution.values else {
        panic!("a tangle has no scores");
    };
    cells
}

#[test]
#[cfg_attr(miri, ignore)]
fn any_corrupted_value_is_caught() {
    let mut solution = solve(CYCLIC, 0..POSITIONS).unwrap();
    let mut ids = Vec::new();
    for span in solution.set.spans_of(List::Unfinished) {
        ids.extend(span.first..span.first + span.members.len());
    }
    for id in ids {
        let right = cells(&mut solution)[id];
        for wrong in corruptions(right) {
            cells(&mut solution)[id] = wrong;
            assert_eq!(solution.verify().unwrap_err().kind(), ErrorKind::Verify);
        }
        cells(&mut solution)[id] = right;
    }
    solution.verify().unwrap();
    solution.game.seed += 1;
    assert!(solution.verify().is_err());
}

/// A seeded scored game whose moves lead a little way down, with gains of every width.
#[derive(Clone, Copy, Debug)]
struct Slope {
    seed: u32,
    /// A position that also has a move to itself.
    looping: Option<u32>,
}

impl Game for Slope {
    type State = u32;

    fn moves(&self, &state: &u32, moves: &mut Moves<u32>) {
        let mut random = fastrand::Rng::with_seed(u64::from(self.seed) << 32 | u64::from(state));
        let bound = random.choice([0, 0, 1 << 7, 1 << 15, 1 << 31]).unwrap();
        for _ in 0..random.u32(..6).min(state) {
            let next = state - random.u32(1..=state.min(LAYER));
            let choice = Move::to(next).gain(random.i64(-bound..=bound));
            moves.add(if random.bool() {
                choice.again()
            } else {
                choice
            });
        }
        if self.looping == Some(state) {
            moves.push(state);
        }
    }

    fn is_scored(&self) -> bool {
        true
    }

    fn score(&self, &state: &u32) -> i64 {
        (state % 3).into()
    }
}

proptest! {
    #![proptest_config(crate::testing::config(40))]

    #[test]
    fn small_scored_rounds_on_threads_verify(seed: u32, threads in 1..=4usize) {
        let solver = Solver::new().threads(threads);
        let game = Slope { seed, looping: None };
        // In the first order every walk goes deep, and in the second none does.
        solver.solve(game, 0..POSITIONS).unwrap().verify().unwrap();
        solver.solve(game, (0..POSITIONS).rev()).unwrap().verify().unwrap();
        solver.solve(game, STARTS..POSITIONS).unwrap().verify().unwrap();
    }

    #[test]
    fn small_scored_rounds_find_a_cycle(seed: u32, state in 0..POSITIONS, threads in 1..=4usize) {
        let game = Slope { seed, looping: Some(state) };
        let error = Solver::new().threads(threads).solve(game, 0..POSITIONS).unwrap_err();
        prop_assert_eq!(error.to_string(), scored_cycle(&state.to_string()).to_string());
    }
}

/// Counts down, and each position has as many moves as its number.
struct Countdown;

impl Game for Countdown {
    type State = u32;

    fn moves(&self, &state: &u32, moves: &mut Moves<u32>) {
        for next in 0..state {
            moves.push(next);
        }
    }
}

#[test]
fn a_small_game_does_not_ask_the_system_for_the_budget() {
    static ASKED: AtomicU64 = AtomicU64::new(0);
    let measure = || {
        ASKED.fetch_add(1, Relaxed);
        100 * MIB
    };
    let solver = Solver::within(Limits::new(Limits::MAX_THREADS, Budget::spare(measure)));
    // It takes one round, so however slow the machine, no growth of the process is measured.
    let listing = list(&Countdown, [0], &mut Monitor::new(&solver.begin())).unwrap();
    assert_eq!(listing.set.len(), 1);
    assert_eq!(ASKED.load(Relaxed), 0);
}

#[test]
#[cfg_attr(miri, ignore)]
fn a_position_with_too_many_moves_is_refused() {
    let solver = Solver::new().max_memory(MIB);
    let error = solver.solve(Countdown, [100_000]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.to_string().contains("more moves than"), "{error}");
}
