//! What a user writes: the rules of a game, and the moves that they list.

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

    /// A number that no move lowers, such as the discs on the board. Only tables ask, and only of canonical states.
    /// They work on one tier at a time, so the more evenly this splits the positions, the less memory they need.
    fn tier(&self, _state: &Self::State) -> u64 {
        0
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
}

/// One move of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<S> {
    /// The state after the move, as the rules gave it.
    pub state: S,
    /// Whether the mover kept the turn.
    pub again: bool,
}

/// Collects the moves from one position. Among equally good moves, a best line takes the first.
#[derive(Debug)]
pub struct Moves<S> {
    pub(super) steps: Vec<Step<S>>,
    failure: Failure,
}

impl<S> Moves<S> {
    /// Adds a move that passes the turn.
    #[inline]
    pub fn push(&mut self, next: S) {
        self.steps.push(Step {
            state: next,
            again: false,
        });
    }

    /// Adds a move that keeps the turn, as an extra turn or a move in a puzzle does.
    #[inline]
    pub fn again(&mut self, next: S) {
        self.steps.push(Step {
            state: next,
            again: true,
        });
    }

    /// Ends the run with an error of the kind [`ErrorKind::Rules`], whose `source` is `error`.
    pub fn fail(&mut self, error: impl Into<Box<dyn std::error::Error + Send + Sync>>) {
        self.failure.note(error.into());
    }

    pub(super) fn new() -> Self {
        Self {
            steps: Vec::new(),
            failure: Failure::default(),
        }
    }

    /// Replaces the steps by the moves from `state`.
    #[inline(always)]
    pub(super) fn ask(&mut self, game: &impl Game<State = S>, state: &S) -> Result<()> {
        self.steps.clear();
        self.ask_more(game, state)
    }

    /// Appends the moves from `state`.
    #[inline(always)]
    pub(super) fn ask_more(&mut self, game: &impl Game<State = S>, state: &S) -> Result<()> {
        game.moves(state, self);
        self.failure.raise()
    }
}

/// The first error that the rules have reported.
#[derive(Debug, Default)]
pub(super) struct Failure(Option<Error>);

impl Failure {
    pub fn note(&mut self, source: Box<dyn std::error::Error + Send + Sync>) {
        if self.0.is_none() {
            self.0 = Some(Error::wrap(ErrorKind::Rules, source));
        }
    }

    /// Returns the error, if there is one, and forgets it.
    #[inline(always)]
    pub fn raise(&mut self) -> Result<()> {
        match self.0.take() {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }
}
