//! Checks `canonical`, by walking the real positions that the stored ones stand for.
//!
//! A solver asks the rules only about canonical forms, so its values agree with each other even if `canonical` merges
//! states that differ. A real position shows that: its moves give it another value than its form has. Where no real
//! position does, the induction of `verify` holds for the real game too.
//!
//! `walk` chooses the real positions, and `examiner` holds each against its form.

mod examiner;
mod walk;

use std::panic::{AssertUnwindSafe, catch_unwind};

use self::examiner::Rigour;
use self::walk::{Extent, Walk};
use super::faults::broken;
use super::game::Game;
use super::lookup::Lookup;
use crate::error::{ErrorKind, Result};

/// The moves that `verify` follows breadth-first, and then in games.
const NEAR_MOVES: u64 = if cfg!(test) { 1 << 8 } else { 1 << 20 };
const SAMPLED_MOVES: u64 = NEAR_MOVES / 4;
/// The positions of the breadth-first walk may take one part in so many of the budget.
const BUDGET_DIVISOR: u64 = 8;

/// The moves that a spot check follows: one for so many positions, within these bounds. A quarter are breadth-first.
const POSITIONS_PER_SPOT_MOVE: u64 = 4;
const MIN_SPOT_MOVES: u64 = 512;
const MAX_SPOT_MOVES: u64 = 4096;
const SPOT_NEAR_DIVISOR: u64 = 4;

/// Holds whole values against the rules. The stored positions must have been verified.
pub(super) fn verify_symmetry<L: Lookup>(solved: &L) -> Result<()> {
    if !solved.game().may_merge_states() {
        return Ok(());
    }
    Walk::new(solved, Rigour::Values).run(Extent {
        near_moves: NEAR_MOVES,
        near_bytes: solved.begin().max_memory() / BUDGET_DIVISOR,
        sampled_moves: SAMPLED_MOVES,
    })
}

/// Holds a few outcomes against the rules. A `canonical` that changes nothing but plies passes.
///
/// So do rules that fail on a state that is not canonical. No solver has asked them about one, so their values stand.
pub(super) fn spot_check<L: Lookup>(solved: &L) -> Result<()> {
    if !solved.game().may_merge_states() {
        return Ok(());
    }
    let moves = (solved.len() / POSITIONS_PER_SPOT_MOVE).clamp(MIN_SPOT_MOVES, MAX_SPOT_MOVES);
    let near_moves = moves / SPOT_NEAR_DIVISOR;
    let extent = Extent {
        near_moves,
        near_bytes: u64::MAX,
        sampled_moves: moves - near_moves,
    };
    let walk = || Walk::new(solved, Rigour::Outcomes).run(extent);
    let check = || solved.game().excusing_failures(&walk);
    let Ok(Err(error)) = catch_unwind(AssertUnwindSafe(check)) else {
        return Ok(());
    };
    match error.kind() {
        ErrorKind::Verify => Err(broken(format!(
            "{}. If the rules are meant for canonical states alone, let the starts and the moves be canonical",
            error.message()
        ))),
        ErrorKind::Rules => Ok(()),
        _ => Err(error),
    }
}
