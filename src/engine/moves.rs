//! The moves that rules list, and those that answers give.

use std::fmt::Display;

use super::faults::{self, describe};
use super::game::Game;
use crate::error::{Error, ErrorKind, Result};

/// One move of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<S> {
    /// The state after the move, as the rules gave it.
    pub state: S,
    /// Whether the mover kept the turn.
    pub again: bool,
    /// The points that the mover gained.
    pub gain: i64,
    /// What the rules have [named](Moves::name) it.
    pub name: Option<String>,
}

/// The moves from `state`, in the rules' order and with their names. It solves nothing. A position that has an
/// [`outcome`](Game::outcome) has no move.
///
/// It fails if the rules [`fail`](Moves::fail), or gain points in a game that is not scored.
pub fn moves<G: Game>(game: G, state: &G::State) -> Result<Vec<Step<G::State>>> {
    if game.outcome(state).is_some() {
        return Ok(Vec::new());
    }
    named_steps(&game, state)
}

/// The moves from an unfinished position, with their names.
pub(super) fn named_steps<G: Game>(game: &G, state: &G::State) -> Result<Vec<Step<G::State>>> {
    let mut moves = Moves::new();
    moves.names = Some(Vec::new());
    moves.ask(game, state)?;

    let names = moves.names.take().unwrap_or_default();
    let mut steps = Vec::from_iter(moves.drain());
    for (index, name) in names {
        steps[index].name = Some(name);
    }
    Ok(steps)
}

/// A move for [`Moves::add`], as in `Move::to(next).gain(2).again()`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Move<S> {
    state: S,
    again: bool,
    gain: i64,
}

impl<S> Move<S> {
    /// A move to `next` that gains nothing and passes the turn.
    #[inline]
    pub fn to(next: S) -> Self {
        Self {
            state: next,
            again: false,
            gain: 0,
        }
    }

    /// Sets the points that the mover gains, in a [scored](Game::is_scored) game. Points for the other player count as
    /// negative.
    #[inline]
    pub fn gain(mut self, points: i64) -> Self {
        self.gain = points;
        self
    }

    /// Keeps the turn.
    #[inline]
    pub fn again(mut self) -> Self {
        self.again = true;
        self
    }

    pub(super) fn of(step: &Step<S>) -> Self
    where
        S: Clone,
    {
        Self {
            state: step.state.clone(),
            again: step.again,
            gain: step.gain,
        }
    }
}

/// A step without its gain, which most games never have.
#[derive(Debug)]
pub(super) struct Successor<S> {
    pub state: S,
    pub again: bool,
}

/// Collects the moves from one position. Among equally good moves, a best line takes the first.
#[derive(Debug)]
pub struct Moves<S> {
    pub(super) steps: Vec<Successor<S>>,
    /// What the steps gain, up to the last one that does.
    gains: Vec<i64>,
    /// Each name with the index of its step, if names are wanted.
    names: Option<Vec<(usize, String)>>,
    failure: Failure,
}

impl<S> Moves<S> {
    /// Adds a move that passes the turn.
    #[inline]
    pub fn push(&mut self, next: S) {
        self.steps.push(Successor {
            state: next,
            again: false,
        });
    }

    /// Adds a move that keeps the turn, as an extra turn or a move in a puzzle does.
    #[inline]
    pub fn again(&mut self, next: S) {
        self.steps.push(Successor {
            state: next,
            again: true,
        });
    }

    /// Adds any move, such as one that gains points.
    #[inline]
    pub fn add(&mut self, new: Move<S>) {
        let Move { state, again, gain } = new;
        if gain != 0 {
            self.gains.resize(self.steps.len(), 0);
            self.gains.push(gain);
        }
        self.steps.push(Successor { state, again });
    }

    /// Names the move that was added last, as in `moves.name(format_args!("take {taken}"))`. While a game is being
    /// solved, the name is not even formatted.
    #[inline]
    pub fn name(&mut self, name: impl Display) {
        if self.names.is_some() {
            self.keep_name(name);
        }
    }

    #[cold]
    fn keep_name(&mut self, name: impl Display) {
        if let Some(names) = &mut self.names
            && let Some(last) = self.steps.len().checked_sub(1)
        {
            names.push((last, name.to_string()));
        }
    }

    /// Ends the run with an error of the kind [`ErrorKind::Rules`], whose `source` is `error`.
    pub fn fail(&mut self, error: impl Into<Box<dyn std::error::Error + Send + Sync>>) {
        self.failure.note(error.into());
    }

    pub(super) fn new() -> Self {
        Self {
            steps: Vec::new(),
            gains: Vec::new(),
            names: None,
            failure: Failure::default(),
        }
    }

    /// What the step at `index` gains.
    #[inline(always)]
    pub(super) fn gain(&self, index: usize) -> i64 {
        self.gains.get(index).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.steps.clear();
        self.gains.clear();
    }

    /// Takes out every step, with its gain but no name.
    #[inline(always)]
    pub(super) fn drain(&mut self) -> impl Iterator<Item = Step<S>> {
        let mut gains = self.gains.drain(..);
        self.steps.drain(..).map(move |step| Step {
            state: step.state,
            again: step.again,
            gain: gains.next().unwrap_or(0),
            name: None,
        })
    }

    /// Replaces the steps by the moves from `state`.
    #[inline(always)]
    pub(super) fn ask(&mut self, game: &impl Game<State = S>, state: &S) -> Result<()> {
        self.clear();
        self.ask_more(game, state)
    }

    /// Appends the moves from `state`.
    #[inline(always)]
    pub(super) fn ask_more(&mut self, game: &impl Game<State = S>, state: &S) -> Result<()> {
        game.moves(state, self);
        self.failure.raise()?;
        if !game.is_scored() && !self.gains.is_empty() {
            return Err(faults::gain_without_scores(&describe(game, state)));
        }
        Ok(())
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
