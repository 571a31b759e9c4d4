//! The errors for rules that break their contract, whichever way the game is solved. Each shows a position.

use super::fields::fields;
use super::game::Game;
use crate::error::{Error, ErrorKind, Hint, Message, printable};

/// The most characters of a state that an error shows.
const MAX_SHOWN: usize = 300;

/// A state in an error.
#[cold]
pub fn describe<G: Game>(game: &G, state: &G::State) -> String {
    shortened(game.describe(state).unwrap_or_else(|| fields(state)))
}

/// The text of a state, harmless and short enough for a message.
pub fn shortened(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(MAX_SHOWN) {
        text.replace_range(end.., "…");
    }
    printable(&text).into()
}

pub fn broken(cause: impl Into<Message>) -> Error {
    Error::new(ErrorKind::Rules, cause)
}

#[cold]
pub fn gain_without_scores(position: &str) -> Error {
    let cause =
        format!("a move from {position} gains points, but the game is not scored: it needs ");
    broken(Message::from(cause).and(Hint::Scored))
}

#[cold]
pub fn outcome_with_scores(position: &str) -> Error {
    broken(format!(
        "outcome ends the game at {position}, but a scored game ends only where there is no move, \
         and takes its last margin from score"
    ))
}

#[cold]
pub fn overflow(position: &str) -> Error {
    broken(format!(
        "a score overflows 64 bits at the position {position}"
    ))
}

/// `position` lies on the cycle.
#[cold]
pub fn scored_cycle(position: &str) -> Error {
    broken(format!(
        "the position {position} can repeat, and a scored game may have no cycle: \
         forbid the moves that go round, such as a second pass, or put a count of the moves left into the state"
    ))
}

/// A search has come back to `position`.
#[cold]
pub fn repetition(position: &str) -> Error {
    let cause = format!(
        "the position {position} can repeat, and a search cannot decide play that goes on for ever: use "
    );
    broken(Message::from(cause).and(Hint::Solve))
}
