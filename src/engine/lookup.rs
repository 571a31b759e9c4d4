//! Moves and lines of a solved game, from nothing but its rules and a way to look a value up.

use std::ops::Range;

use super::faults::{describe, overflow};
use super::game::Game;
use super::moves::{self, Step};
use super::starts::Starts;
use crate::error::Result;
use crate::limits::Limits;
use crate::value::{Outcome, Value, best, score_of_move};

/// The states of a solved game.
pub(crate) type State<L> = <<L as Lookup>::Game as Game>::State;

/// The values of a solved game, wherever they are kept. Reading them may fail.
pub(crate) trait Lookup: Sync {
    type Game: Game;

    fn game(&self) -> &Self::Game;

    /// The number of positions.
    fn len(&self) -> u64;

    /// The limits of a run on it that begins now.
    fn begin(&self) -> Limits;

    /// The starts as they were given or, where a file is all that is left of that, in their canonical forms.
    fn given_starts(&self) -> Result<Starts<State<Self>>>;

    /// The value of a state that is in its canonical form, or `None` if it is never reached.
    fn get(&self, canonical: &State<Self>) -> Result<Option<Value>>;

    /// Calls `visitor` on a range of the positions, in an order that is always the same, until it fails.
    fn visit(
        &self,
        positions: Range<u64>,
        visitor: impl FnMut(&State<Self>, Value) -> Result<()>,
    ) -> Result<()>;
}

/// The value of any symmetric form of a position.
#[inline]
pub(crate) fn value<L: Lookup>(solved: &L, state: &State<L>) -> Result<Option<Value>> {
    solved.get(&solved.game().canonical(state.clone()))
}

/// Each move from `state` with its value for its maker. There is none if the position is finished or never reached.
pub(crate) fn moves<L: Lookup>(
    solved: &L,
    state: &State<L>,
) -> Result<Vec<(Step<State<L>>, Value)>> {
    let game = solved.game();
    if value(solved, state)?.is_none() {
        return Ok(Vec::new());
    }
    let mut valued = Vec::new();
    for step in moves::moves(game, state)? {
        let Some(after) = value(solved, &step.state)? else {
            continue;
        };
        let Some(worth) = value_of_move(&step, after) else {
            return Err(overflow(&describe(game, state)));
        };
        valued.push((step, worth));
    }
    Ok(valued)
}

/// The worth, to its maker, of a step into a position whose value is `after`. `None` if its score overflows.
pub(crate) fn value_of_move<S>(step: &Step<S>, after: Value) -> Option<Value> {
    match after.score() {
        Some(next) => score_of_move(step.gain, step.again, next).map(Value::of_score),
        None => Some(after.before_move(step.again)),
    }
}

/// The moves that keep the value of `state`.
pub(super) fn best_moves<L: Lookup>(solved: &L, state: &State<L>) -> Result<Vec<Step<State<L>>>> {
    let kept = value(solved, state)?;
    moves_that(solved, state, |worth| Some(worth) == kept)
}

/// The moves that win, however slowly or narrowly.
pub(super) fn winning_moves<L: Lookup>(
    solved: &L,
    state: &State<L>,
) -> Result<Vec<Step<State<L>>>> {
    moves_that(solved, state, |worth| worth.outcome() == Outcome::Win)
}

fn moves_that<L: Lookup>(
    solved: &L,
    state: &State<L>,
    is_wanted: impl Fn(Value) -> bool,
) -> Result<Vec<Step<State<L>>>> {
    let mut valued = moves(solved, state)?;
    valued.retain(|&(_, worth)| is_wanted(worth));
    Ok(valued.into_iter().map(|(step, _)| step).collect())
}

/// Best play from a state. Among equal moves it takes the first.
pub(super) struct Line<'a, L: Lookup> {
    solved: &'a L,
    state: State<L>,
}

impl<'a, L: Lookup> Line<'a, L> {
    pub fn new(solved: &'a L, state: State<L>) -> Self {
        Self { solved, state }
    }

    /// Makes the next move, unless the game is over.
    pub fn advance(&mut self) -> Result<Option<Step<State<L>>>> {
        let Some(step) = best(moves(self.solved, &self.state)?) else {
            return Ok(None);
        };
        self.state.clone_from(&step.state);
        Ok(Some(step))
    }
}
