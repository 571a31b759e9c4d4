//! The errors for a table and rules that disagree: where they do, the likely cause, and the way out.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::file::Archive;
use super::front::Table;
use super::recheck::state_of;
use crate::engine::faults::describe;
use crate::engine::{Game, Moves, Pack};
use crate::error::{Error, ErrorKind, Hint, Message};
use crate::machine::key::Key;

pub(super) const OTHER_RULES: &str = "the table was made with other rules";

/// Names the file and the position where the rules and the table disagree. Any other error stays as it is.
#[cold]
pub(super) fn blame<G: Game<State: Pack>>(table: &Table<G>, key: u128, error: Error) -> Error {
    let game = table.game();
    let position = || unless_it_panics(|| position_of(game, key)).unwrap_or_default();
    let error = match error.kind() {
        ErrorKind::Verify => match unless_it_panics(|| tier_at_fault(table, key)) {
            Some(cause) => Error::new(ErrorKind::Verify, cause),
            None => error
                .prefixed(format!("{OTHER_RULES}: at key {key}, "))
                .suffixed(position())
                .suffixed(way_out(game)),
        },
        ErrorKind::Rules => error
            .prefixed(format!(
                "{OTHER_RULES}, or these are at fault: at key {key}, they fail: "
            ))
            .suffixed(position()),
        _ => return error,
    };
    table.archive().named(error)
}

/// The cause for a listed `state` that is sought in a `tier` where it is not.
#[cold]
pub(super) fn other_tier<G: Game>(game: &G, state: &G::State, tier: u64) -> Message {
    let position = describe(game, state);
    Message::from(format!("{OTHER_RULES}: "))
        .and(Hint::Setting("tier"))
        .and(format!(
            " puts the position {position} in tier {tier}, but the table has it in another; \
             leave it out, or give the one that the table was made with"
        ))
}

/// Another game's key may be no state of this one at all, so the rules may well panic.
fn unless_it_panics<T>(ask_rules: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(ask_rules)).ok()?
}

/// A clause that shows the state of a key, if it has one and that says more than the key does.
fn position_of<G: Game<State: Pack>>(game: &G, key: u128) -> Option<String> {
    let state = G::State::unpack(Key::truncate(key));
    if key != state.pack().into() {
        return None;
    }
    let position = describe(game, &state);
    (position != key.to_string()).then(|| format!("; that key is the position {position}"))
}

/// A sound table is more often opened with a function left out than with rules that have changed.
fn way_out(game: &impl Game) -> Message {
    let ending = if game.is_scored() { "score" } else { "outcome" };
    Message::from("; give the same ")
        .and(Hint::Setting(ending))
        .and(", ")
        .and(Hint::Setting("canonical"))
        .and(" and ")
        .and(Hint::Setting("pack"))
        .and(" as when it was solved, or solve it again if the rules have changed")
}

/// The cause, if `tier` hides the position of this key, or one that a move from it leads to.
fn tier_at_fault<G: Game<State: Pack>>(table: &Table<G>, key: u128) -> Option<Message> {
    let game = table.game();
    let archive = table.archive();
    let state = state_of(game, Key::truncate(key)).ok()?;
    if let Some(cause) = hidden_by_tier(game, archive, &state) {
        return Some(cause);
    }
    if game.outcome(&state).is_some() {
        return None;
    }
    let mut moves = Moves::new();
    moves.ask(game, &state).ok()?;
    let mut forms = moves.drain().map(|step| game.canonical(step.state));
    forms.find_map(|form| hidden_by_tier(game, archive, &form))
}

/// The cause, if a canonical state is listed, but not in its tier.
fn hidden_by_tier<G: Game<State: Pack>>(
    game: &G,
    archive: &Archive,
    state: &G::State,
) -> Option<Message> {
    let tier = archive.known_tier(|| game.tier(state))?;
    let key = state.pack();
    let find = |tier| archive.find_in(archive.cache(), tier, key.into()).ok();
    let is_hidden = find(Some(tier))?.is_none() && find(None)?.is_some();
    let owns_key = G::State::unpack(key) == *state;
    (is_hidden && owns_key).then(|| other_tier(game, state, tier))
}
