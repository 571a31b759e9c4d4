//! Finds the value of one position, without listing the game.
//!
//! It is alpha-beta to the very end of the game, so nothing is estimated. Every step proves true `bounds` on a worth,
//! from finished positions alone. The cache (a transposition table), the order of moves and the threads decide only how
//! soon they meet.
//!
//! The start is asked questions with a yes or a no (null windows), which prune most, until its bounds meet (Plaat's
//! MTD(f)). A `team` puts each to one `worker` for each thread. A worker keeps its `path` on the heap, and has positions
//! `expand`ed and their moves ordered by a `history`. Workers have the cache `shared`, whose size `room` decides, and
//! keep out of each other's way by `marks`.

mod bounds;
mod expand;
mod history;
mod marks;
mod pace;
mod path;
mod room;
mod shared;
mod team;
#[cfg(test)]
mod tests;
mod worker;

use bounds::{Bounds, Window, Worth};
use team::Team;
use worker::Question;

use super::faults::{describe, overflow};
use super::game::Game;
use super::memory::check_canonical;
use super::moves::{Step, named_steps};
use crate::error::Result;
use crate::limits::Limits;
use crate::solver::Solver;
use crate::value::Value;

/// A score may lie far from every guess. After this many questions with a yes or a no, the next one asks for it.
const MAX_GUESSES: usize = if cfg!(test) { 3 } else { 16 };

/// What [`search`] has found out about a position.
#[derive(Clone, Debug)]
pub struct Found<S> {
    value: Value,
    step: Option<Step<S>>,
}

impl<S> Found<S> {
    /// The outcome for the player to move, and in a scored game the exact score. It has no plies.
    pub fn value(&self) -> Value {
        self.value
    }

    /// A move that keeps the value, unless the game is over. It need not be the quickest win or the slowest loss, and
    /// with several threads it can differ from run to run.
    pub fn step(&self) -> Option<&Step<S>> {
        self.step.as_ref()
    }
}

/// Finds the value of `start` and a move that keeps it, on all cores. It suits a game that is too large to
/// [`solve`](crate::solve): it visits only the positions that a proof needs, and forgets some when memory is full.
///
/// It fails if it meets a position that repeats or a score that overflows, if the rules [`fail`](crate::Moves::fail), or
/// if a single line of play outgrows the memory, as in an infinite game. A panic in the rules reaches the caller.
pub fn search<G: Game>(game: G, start: G::State) -> Result<Found<G::State>> {
    Solver::new().search(game, start)
}

impl Solver {
    /// [`search`], within this solver's limits.
    pub fn search<G: Game>(&self, game: G, start: G::State) -> Result<Found<G::State>> {
        let limits = self.begin();
        if game.is_scored() {
            find::<G, i128>(&game, &start, &limits)
        } else {
            find::<G, i8>(&game, &start, &limits)
        }
    }
}

fn find<G: Game, W: Worth>(game: &G, start: &G::State, limits: &Limits) -> Result<Found<G::State>> {
    let mut step = None;
    let mut worth = expand::outcome::<G, W>(game, start)?;
    if worth.is_none() {
        let mut steps = named_steps(game, start)?;
        if !steps.is_empty() {
            let (exact, place) = close_in::<G, W>(game, start, &steps, limits)?;
            worth = Some(exact);
            step = Some(steps.swap_remove(place));
        }
    }
    let worth = worth.unwrap_or_else(|| expand::without_moves(game, start));
    match worth.to_value() {
        Some(value) => Ok(Found { value, step }),
        None => Err(overflow(&describe(game, start))),
    }
}

/// The worth of a start that has these moves, and the place of one that keeps it.
fn close_in<G: Game, W: Worth>(
    game: &G,
    start: &G::State,
    steps: &[Step<G::State>],
    limits: &Limits,
) -> Result<(W, usize)> {
    let canonical_start = game.canonical(start.clone());
    check_canonical(game, &canonical_start)?;
    let mut team = Team::new(game, steps, canonical_start, limits)?;

    let mut known = Bounds::<W>::any();
    // If the lower bound never rises, every move loses.
    let mut best_place = 0;
    // The first question is whether the start is a win.
    let mut guess = W::from(1);
    let mut guesses = 0;
    while !known.is_exact() {
        let window = if guesses < MAX_GUESSES {
            Window::at_least(guess)
        } else {
            Window::exact(known)
        };
        let tally = team.answer(Question { window, known })?;
        let bounds = tally.bounds();
        if bounds.lower > known.lower {
            best_place = tally.best_place;
        }
        guess = if bounds.lower >= window.beta {
            bounds.lower + W::from(1)
        } else {
            bounds.upper
        };
        known = bounds;
        guesses += 1;
    }
    Ok((known.lower, best_place))
}
