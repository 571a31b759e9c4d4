//! A game's rules, asked about keys; and the errors for rules that break their contract.

use std::fmt::Debug;

use super::crew::Crew;
use crate::engine::faults::{broken, shortened};
use crate::engine::moves::Successor;
use crate::engine::{Cell, Game, Moves, Pack};
use crate::error::{Error, ErrorKind, Result};
use crate::value::Outcome;

/// A batch ends once it has so many moves, which stay in the first-level cache.
pub const BATCH_MOVES: usize = if cfg!(test) { 8 } else { 512 };
/// A position may have so many moves under any budget.
const ALWAYS_ALLOWED_MOVES: usize = 1 << 12;
/// The positions whose outcomes are asked for at once.
pub const OUTCOMES: usize = if cfg!(test) { 3 } else { 128 };

/// A game that can be tabulated.
pub trait Packed: Game<State: Pack + Debug> {}

impl<G: Game<State: Pack + Debug>> Packed for G {}

pub type KeyOf<G> = <<G as Game>::State as Pack>::Key;

/// Asks for the moves of the first few `positions`, and returns how many it has asked about. `begin` is told where the
/// moves of each begin.
#[inline(always)]
pub fn ask_batch<G: Packed>(
    game: &G,
    positions: &[KeyOf<G>],
    moves: &mut Moves<G::State>,
    crew: &Crew,
    mut begin: impl FnMut(usize),
) -> Result<usize> {
    moves.clear();
    for (index, &key) in positions.iter().enumerate() {
        let before = moves.steps.len();
        begin(before);
        moves.ask_more(game, &Pack::unpack(key))?;
        if moves.steps.len() >= BATCH_MOVES {
            let count = moves.steps.len() - before;
            if count > ALWAYS_ALLOWED_MOVES {
                afford_moves::<G::State>(count, crew)?;
            }
            return Ok(index + 1);
        }
    }
    Ok(positions.len())
}

/// Refuses a position whose moves do not fit a thread's buffers, or its cell.
#[cold]
fn afford_moves<S>(moves: usize, crew: &Crew) -> Result<()> {
    /// What a move takes in the buffers of a batch, beside its step.
    const BYTES_A_MOVE: usize = 96;
    /// The rest of the budget is shared out already, so all threads' moves may take one part in so many.
    const BUDGET_DIVISOR: u64 = 16;

    if moves >= Cell::MAX as usize {
        return Err(Error::limit(
            "the limit of 2^30 moves from one position was reached",
        ));
    }
    let bytes = moves as u64 * (size_of::<Successor<S>>() + BYTES_A_MOVE) as u64;
    let budget = bytes.saturating_mul(BUDGET_DIVISOR * crew.plan.threads as u64);
    crew.limits
        .afford(budget, || format!("a position with {moves} moves"))
}

/// The outcomes of the first few positions. The rules are asked in a loop of their own, which the compiler can turn
/// into vector code.
#[inline(always)]
pub fn outcomes<G: Packed>(game: &G, keys: &[KeyOf<G>]) -> [Option<Outcome>; OUTCOMES] {
    let mut outcomes = [None; OUTCOMES];
    for (outcome, &key) in outcomes.iter_mut().zip(keys) {
        *outcome = game.outcome(&Pack::unpack(key));
    }
    outcomes
}

/// Drops the finished positions.
#[inline(always)]
pub fn keep_unfinished<G: Packed>(game: &G, keys: &mut Vec<KeyOf<G>>) {
    let mut kept = 0;
    for start in (0..keys.len()).step_by(OUTCOMES) {
        let end = keys.len().min(start + OUTCOMES);
        let outcomes = outcomes(game, &keys[start..end]);
        for (index, outcome) in (start..end).zip(outcomes) {
            keys[kept] = keys[index];
            kept += usize::from(outcome.is_none());
        }
    }
    keys.truncate(kept);
}

/// `Vec::retain` without its branch, which the endings of a game would make unpredictable.
#[inline(always)]
pub fn keep<T: Copy>(items: &mut Vec<T>, mut is_kept: impl FnMut(&T) -> bool) {
    let all = &mut items[..];
    let mut kept = 0;
    for index in 0..all.len() {
        let item = all[index];
        all[kept] = item;
        kept += usize::from(is_kept(&item));
    }
    items.truncate(kept);
}

/// The key of a state, if it gives the state back.
pub fn checked_key<S: Pack + Debug + Eq>(state: &S) -> Result<S::Key> {
    let key = state.pack();
    let unpacked = S::unpack(key);
    if unpacked == *state {
        return Ok(key);
    }
    Err(broken(format!(
        "pack does not round-trip: {} has the key {key}, which unpacks as {}",
        shown(state),
        shown(&unpacked)
    )))
}

/// Finds the fault of a batch in which some move has no sound key, or leads below the tier `floor`.
#[cold]
pub fn fault_among<G: Packed>(game: &G, positions: &[KeyOf<G>], floor: u64) -> Error {
    let check = |&key: &KeyOf<G>| {
        let state = Pack::unpack(key);
        let mut moves = Moves::new();
        moves.ask(game, &state)?;
        for step in moves.steps {
            let next = game.canonical(step.state);
            checked_key(&next)?;
            let tier = game.tier(&next);
            if tier < floor {
                return Err(broken(format!(
                    "a move lowers the tier: from {} in tier {} to {} in tier {tier}",
                    shown(&state),
                    game.tier(&state),
                    shown(&next)
                )));
            }
        }
        Ok(())
    };
    match positions.iter().try_for_each(check) {
        Err(error) => error,
        Ok(()) => changed(),
    }
}

/// The error for rules that contradict what they have said before.
#[cold]
pub fn changed() -> Error {
    broken("the rules have changed their answers since the positions were listed")
}

/// Whether the rules have broken their contract, as opposed to reporting a failure of their own.
pub fn is_broken_contract(error: &Error) -> bool {
    error.kind() == ErrorKind::Rules && std::error::Error::source(error).is_none()
}

fn shown(state: &impl Debug) -> String {
    shortened(format!("{state:?}"))
}
