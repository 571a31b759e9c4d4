//! A game's rules, asked about keys; and the errors for rules that break their contract.

use std::fmt::Debug;

use super::crew::Crew;
use crate::engine::faults::{broken, describe, outcome_with_scores};
use crate::engine::moves::Successor;
use crate::engine::{Cell, Game, Moves, Pack};
use crate::error::{Error, Result};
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

/// A game whose errors show a state by `Debug`, unless it has a way of its own.
pub struct Debugged<G>(pub G);

#[deny(clippy::missing_trait_methods)]
impl<G: Packed> Game for Debugged<G> {
    type State = G::State;

    #[inline(always)]
    fn moves(&self, state: &G::State, moves: &mut Moves<G::State>) {
        self.0.moves(state, moves);
    }

    #[inline(always)]
    fn outcome(&self, state: &G::State) -> Option<Outcome> {
        self.0.outcome(state)
    }

    #[inline(always)]
    fn canonical(&self, state: G::State) -> G::State {
        self.0.canonical(state)
    }

    #[inline(always)]
    fn tier(&self, state: &G::State) -> u64 {
        self.0.tier(state)
    }

    #[inline(always)]
    fn is_scored(&self) -> bool {
        self.0.is_scored()
    }

    #[inline(always)]
    fn score(&self, state: &G::State) -> i64 {
        self.0.score(state)
    }

    fn describe(&self, state: &G::State) -> Option<String> {
        self.0
            .describe(state)
            .or_else(|| Some(format!("{state:?}")))
    }

    fn may_merge_states(&self) -> bool {
        self.0.may_merge_states()
    }

    fn excusing_failures(&self, check: &dyn Fn() -> Result<()>) -> Result<()> {
        self.0.excusing_failures(check)
    }
}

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

/// Fails if a position of a scored game has an outcome.
#[inline(always)]
pub fn refuse_outcomes<G: Packed>(game: &G, keys: &[KeyOf<G>]) -> Result<()> {
    let mut states = keys.iter().map(|&key| Pack::unpack(key));
    match states.find(|state| game.outcome(state).is_some()) {
        Some(state) => Err(outcome_with_scores(&describe(game, &state))),
        None => Ok(()),
    }
}

/// Plays a scored game on from a canonical `state` to its end, or for a while. A sample seldom has an ending by chance,
/// and only an ending shows the last margin.
pub fn play_out<G: Game>(game: &G, mut state: G::State) -> Result<G::State> {
    const MAX_PLIES: usize = 256;

    let mut moves = Moves::new();
    for ply in 0..MAX_PLIES {
        moves.ask(game, &state)?;
        let Some(choice) = ply.checked_rem(moves.steps.len()) else {
            break;
        };
        state = game.canonical(moves.steps.swap_remove(choice).state);
    }
    Ok(state)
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
pub fn checked_key<G: Packed>(game: &G, state: &G::State) -> Result<KeyOf<G>> {
    let key = state.pack();
    let unpacked = G::State::unpack(key);
    if unpacked == *state {
        return Ok(key);
    }
    Err(broken(format!(
        "pack does not round-trip: {} has the key {key}, which unpacks as {}",
        describe(game, state),
        describe(game, &unpacked)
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
            checked_key(game, &next)?;
            let tier = game.tier(&next);
            if tier < floor {
                return Err(broken(format!(
                    "a move lowers the tier: from {} in tier {} to {} in tier {tier}; \
                     count what no move undoes, such as the pieces taken, or leave tier out",
                    describe(game, &state),
                    game.tier(&state),
                    describe(game, &next)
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
