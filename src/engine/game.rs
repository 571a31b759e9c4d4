//! What a user writes.

use std::hash::Hash;

use crate::error::{Error, ErrorKind, Result};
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
///         (1..=sticks.min(3)).for_each(|taken| moves.push(sticks - taken));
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

    /// Lists the states that the player to move can reach. A player with no move loses. It is not asked about a
    /// state that has an [`outcome`](Self::outcome).
    fn moves(&self, state: &Self::State, moves: &mut Moves<Self::State>);

    /// The result for the player to move, if the game is over.
    fn outcome(&self, _state: &Self::State) -> Option<Outcome> {
        None
    }

    /// One representative of the states that are symmetric to `state`, the same for all of them.
    fn canonical(&self, state: Self::State) -> Self::State {
        state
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
}

/// Collects the moves from one position. Among equally good moves, a best line takes the first.
#[derive(Debug)]
pub struct Moves<S> {
    /// Each next state, and whether the turn is kept.
    pub(super) list: Vec<(S, bool)>,
    failure: Option<Error>,
}

impl<S> Moves<S> {
    /// Adds a move that passes the turn.
    #[inline]
    pub fn push(&mut self, next: S) {
        self.list.push((next, false));
    }

    /// Adds a move that keeps the turn, as an extra turn or a move in a puzzle does.
    #[inline]
    pub fn again(&mut self, next: S) {
        self.list.push((next, true));
    }

    /// Ends the run with an error of the kind [`ErrorKind::Rules`], whose `source` is `error`.
    pub fn fail(&mut self, error: impl Into<Box<dyn std::error::Error + Send + Sync>>) {
        self.failure
            .get_or_insert_with(|| Error::wrap(ErrorKind::Rules, error.into()));
    }

    pub(super) fn new() -> Self {
        Self {
            list: Vec::new(),
            failure: None,
        }
    }

    /// Replaces the list by the moves from `state`.
    #[inline(always)]
    pub(super) fn ask(&mut self, game: &impl Game<State = S>, state: &S) -> Result<()> {
        self.list.clear();
        self.ask_more(game, state)
    }

    #[inline(always)]
    pub(super) fn ask_more(&mut self, game: &impl Game<State = S>, state: &S) -> Result<()> {
        game.moves(state, self);
        if self.failure.is_none() {
            Ok(())
        } else {
            self.failure.take().map_or(Ok(()), Err)
        }
    }
}
