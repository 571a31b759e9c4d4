//! What a whole game is like: `tally` counts its values, and `digest` is what is shown of them.

mod digest;
mod tally;

use std::fmt;

pub use digest::{Bar, Digest};
pub use tally::Tally;

use super::game::Game;
use super::lookup::{self, Lookup};
use super::moves::Step;
use super::starts::Starts;
use crate::error::Result;
use crate::value::{Outcome, Value};

/// The starts whose moves are valued.
const MAX_STARTS: usize = 100;

/// Moves, each with its value for its maker.
type ValuedSteps<S> = Vec<(Step<S>, Value)>;

/// The positions of a solved game by their values, its deepest wins, and its openings. It displays as tables, with
/// states as [`describe`](Game::describe) has them.
#[derive(Clone, Debug)]
pub struct Summary<S> {
    histogram: Vec<(Value, u64)>,
    deepest: Vec<(S, Value)>,
    starts: Vec<Start<S>>,
    digest: Digest,
}

/// A start in a [`Summary`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Start<S> {
    /// The state as it was given or, in a table that was opened, its canonical form.
    pub state: S,
    /// Its value for the first player.
    pub value: Value,
    /// Each move in the rules' order, with its value for its maker.
    pub moves: Vec<(Step<S>, Value)>,
}

impl<S> Summary<S> {
    /// The number of positions, counting finished ones, and symmetric ones once.
    pub fn positions(&self) -> u64 {
        self.digest.positions
    }

    /// The number of positions that have this outcome for the player to move.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.digest.count(outcome)
    }

    /// Each value that a position has, the best first, with the number that have it.
    pub fn histogram(&self) -> &[(Value, u64)] {
        &self.histogram
    }

    /// The ten wins of the most plies or the highest scores, in their canonical forms, the deepest first.
    pub fn deepest(&self) -> &[(S, Value)] {
        &self.deepest
    }

    /// The first hundred starts.
    pub fn starts(&self) -> &[Start<S>] {
        &self.starts
    }

    pub(crate) fn digest(&self) -> &Digest {
        &self.digest
    }
}

impl<S: Clone> Summary<S> {
    pub(super) fn of<L: Lookup<Game: Game<State = S>>>(
        solved: &L,
        tally: Tally<S>,
    ) -> Result<Self> {
        let value_start = |start: &S| match lookup::value(solved, start)? {
            Some(value) => Ok(Some((value, lookup::moves(solved, start)?))),
            None => Ok(None),
        };
        Self::new(solved.game(), tally, solved.given_starts()?, value_start)
    }

    /// `value_start` gives a start's value and its moves.
    pub(super) fn new(
        game: &impl Game<State = S>,
        tally: Tally<S>,
        given: Starts<S>,
        value_start: impl Fn(&S) -> Result<Option<(Value, ValuedSteps<S>)>>,
    ) -> Result<Self> {
        let mut starts = Vec::new();
        for state in given.kept().iter().take(MAX_STARTS) {
            if let Some((value, moves)) = value_start(state)? {
                let state = state.clone();
                starts.push(Start {
                    state,
                    value,
                    moves,
                });
            }
        }
        let histogram = tally.histogram();
        let deepest = tally.into_deepest();
        Ok(Self {
            digest: Digest::new(game, &histogram, &deepest, &starts, given.count()),
            histogram,
            deepest,
            starts,
        })
    }
}

impl<S> fmt::Display for Summary<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.digest.fmt(f)
    }
}
