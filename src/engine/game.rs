//! What a user writes: the rules of a game.

use std::hash::Hash;

use super::moves::Moves;
use crate::error::Result;
use crate::value::Outcome;

/// The rules of a turn-based game of one or two players, with nothing hidden and nothing left to chance.
///
/// A state must hold all that the rules depend on. It need not say whose turn it is, unless the players differ: every
/// value is for the player to move. The rules must give the same answers each time they are asked.
///
/// ```
/// use outplay::{Game, Moves};
///
/// /// Take one to three sticks. Whoever takes the last one wins.
/// struct Sticks;
///
/// impl Game for Sticks {
///     type State = u32;
///
///     fn moves(&self, &sticks: &u32, moves: &mut Moves<u32>) {
///         for taken in 1..=sticks.min(3) {
///             moves.push(sticks - taken);
///         }
///     }
/// }
///
/// let solution = outplay::solve(Sticks, [21])?;
/// assert_eq!(solution.value(&21).unwrap().to_string(), "win in 11 plies");
/// # Ok::<(), outplay::Error>(())
/// ```
pub trait Game: Sync {
    /// A position. Small states without heap memory are the fastest.
    type State: Clone + Eq + Hash + Send + Sync;

    /// Lists the states that the player to move can reach. A player with no move loses, unless the game is scored. It is
    /// not asked about a state that has an [`outcome`](Self::outcome).
    fn moves(&self, state: &Self::State, moves: &mut Moves<Self::State>);

    /// The result for the player to move, if the game is over.
    fn outcome(&self, _state: &Self::State) -> Option<Outcome> {
        None
    }

    /// One representative of the states that are symmetric to `state`, the same for all of them. States are
    /// symmetric if they end alike, and their moves lead to symmetric states.
    fn canonical(&self, state: Self::State) -> Self::State {
        state
    }

    /// A number that no move lowers, such as the discs on the board. Only tables ask, and only of canonical states.
    /// They work on one tier at a time, so the more evenly this splits the positions, the less memory they need.
    fn tier(&self, _state: &Self::State) -> u64 {
        0
    }

    /// Whether points decide the game. If so, [`outcome`](Self::outcome) must stay `None`, the game ends where there is
    /// no move, and no position may repeat. If not, no move may [`gain`](crate::Move::gain).
    fn is_scored(&self) -> bool {
        false
    }

    /// The last margin for the player to move, without the points that moves have gained. It is asked only in a scored
    /// game, where there is no move.
    fn score(&self, _state: &Self::State) -> i64 {
        0
    }

    /// How an error shows a state, such as `Some(format!("{state:?}"))`. Without it, a table's errors use `Debug`, and
    /// others list the fields that the state hashes.
    fn describe(&self, _state: &Self::State) -> Option<String> {
        None
    }

    /// Whether `canonical` may change a state. Only the bindings and built-in games say no, to spare its checks.
    #[doc(hidden)]
    fn may_merge_states(&self) -> bool {
        true
    }

    /// Surrounds the quick check of `canonical`, so that a binding can forget what its rules raise there.
    #[doc(hidden)]
    fn excusing_failures(&self, check: &dyn Fn() -> Result<()>) -> Result<()> {
        check()
    }
}

/// How a game is shown to people: in play, on a page and in a picture. No solver asks it.
pub trait Show: Game {
    /// A state as text, on any number of lines. It is shown in a font of fixed width, and is never taken for markup.
    fn show(&self, state: &Self::State) -> String;

    /// What the game is called.
    fn title(&self) -> Option<String> {
        None
    }

    /// The rules in a few sentences, for someone who is to play.
    fn rules(&self) -> Option<String> {
        None
    }
}

impl<G: Show + ?Sized> Show for &G {
    fn show(&self, state: &Self::State) -> String {
        (**self).show(state)
    }

    fn title(&self) -> Option<String> {
        (**self).title()
    }

    fn rules(&self) -> Option<String> {
        (**self).rules()
    }
}

impl<G: Game + ?Sized> Game for &G {
    type State = G::State;

    #[inline(always)]
    fn moves(&self, state: &Self::State, moves: &mut Moves<Self::State>) {
        (**self).moves(state, moves);
    }

    #[inline(always)]
    fn outcome(&self, state: &Self::State) -> Option<Outcome> {
        (**self).outcome(state)
    }

    #[inline(always)]
    fn canonical(&self, state: Self::State) -> Self::State {
        (**self).canonical(state)
    }

    #[inline(always)]
    fn tier(&self, state: &Self::State) -> u64 {
        (**self).tier(state)
    }

    #[inline(always)]
    fn is_scored(&self) -> bool {
        (**self).is_scored()
    }

    #[inline(always)]
    fn score(&self, state: &Self::State) -> i64 {
        (**self).score(state)
    }

    fn describe(&self, state: &Self::State) -> Option<String> {
        (**self).describe(state)
    }

    fn may_merge_states(&self) -> bool {
        (**self).may_merge_states()
    }

    fn excusing_failures(&self, check: &dyn Fn() -> Result<()>) -> Result<()> {
        (**self).excusing_failures(check)
    }
}
