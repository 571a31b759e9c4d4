//! Checks a solved game against the rules alone.
//!
//! Each value must follow from the values one move on. That is enough: a win or a loss must lead to one with fewer
//! plies, so it cannot rest on a cycle, and then by induction on plies no win or loss can be passed off as a draw.
//! A scored game has no cycle, or it would not have been solved, so there the induction is on the moves left.
//!
//! That proves the values of the stored positions, given that `canonical` is right. `symmetry` checks that.

use super::faults::describe;
use super::game::Game;
use super::lookup::{self, Lookup, State};
use super::moves::Moves;
use super::symmetry::verify_symmetry;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::machine::threads;
use crate::solver::Monitor;
use crate::value::{Outcome, Value};

/// The positions for each thread between two reports of progress.
const JOB: usize = 1 << 14;

/// Checks every stored position, and then the real ones that they stand for.
pub(super) fn verify(solved: &impl Lookup, limits: &Limits) -> Result<()> {
    verify_stored(solved, limits)?;
    verify_symmetry(solved)
}

fn verify_stored(solved: &impl Lookup, limits: &Limits) -> Result<()> {
    let mut monitor = Monitor::new(limits);
    let len = solved.len();
    let threads = limits.threads_for(len as usize, JOB);
    let round = threads * JOB;

    for done in (0..len).step_by(round) {
        monitor.check("verifying positions", done as usize, len as usize, 0)?;
        let end = len.min(done + round as u64);
        let results = threads::map(threads, (done..end).step_by(JOB), |first| {
            let positions = first..end.min(first + JOB as u64);
            let mut moves = Moves::new();
            solved.visit(positions, |state, stored| {
                check(solved, state, stored, &mut moves)
            })
        });
        for result in results {
            result?;
        }
    }
    Ok(())
}

/// Checks one position. `moves` is scratch space.
pub(super) fn check<L: Lookup>(
    solved: &L,
    state: &State<L>,
    stored: Value,
    moves: &mut Moves<State<L>>,
) -> Result<()> {
    let expected = if solved.game().is_scored() {
        score_by_the_rules(solved, state, moves)?
    } else {
        value_by_the_rules(solved, state, moves)?
    };
    if stored != expected {
        return Err(wrong(format!(
            "a position is stored as a {stored}, but the rules make it a {expected}"
        )));
    }
    if lookup::value(solved, state)? != Some(stored) {
        return Err(wrong(
            "a position is not found under its own canonical form",
        ));
    }
    Ok(())
}

/// A position's value, from the stored values one move on.
fn value_by_the_rules<L: Lookup>(
    solved: &L,
    state: &State<L>,
    moves: &mut Moves<State<L>>,
) -> Result<Value> {
    const NO_WIN: u64 = u64::MAX;

    if let Some(outcome) = solved.game().outcome(state) {
        return Ok(Value::new(outcome, 0));
    }
    moves.ask(solved.game(), state)?;

    let mut quickest_win = NO_WIN;
    let mut can_draw = false;
    let mut slowest_loss = 0;
    for step in &moves.steps {
        let after = listed_value(solved, &step.state)?;
        let Some(plies) = after.plies() else {
            can_draw = true;
            continue;
        };
        let next_to_move_wins = after.outcome() == Outcome::Win;
        if next_to_move_wins == step.again {
            quickest_win = quickest_win.min(plies + 1);
        } else {
            slowest_loss = slowest_loss.max(plies + 1);
        }
    }

    if quickest_win != NO_WIN {
        Ok(Value::new(Outcome::Win, quickest_win))
    } else if can_draw {
        Ok(Value::DRAW)
    } else {
        Ok(Value::new(Outcome::Loss, slowest_loss))
    }
}

/// A position's score, from the stored scores one move on.
fn score_by_the_rules<L: Lookup>(
    solved: &L,
    state: &State<L>,
    moves: &mut Moves<State<L>>,
) -> Result<Value> {
    let game = solved.game();
    let fault = |what| wrong(format!("the position {} {what}", describe(game, state)));
    if game.outcome(state).is_some() {
        return Err(fault("has an outcome, though the game is scored"));
    }
    moves.ask(game, state)?;

    let mut best = None;
    for step in moves.drain() {
        let Some(next) = listed_value(solved, &step.state)?.score() else {
            return Err(fault("has a move to one without a score"));
        };
        let for_mover = if step.again { 1 } else { -1 };
        let margin = i128::from(step.gain) + for_mover * i128::from(next);
        let Ok(margin) = i64::try_from(margin) else {
            return Err(fault("has a move whose score overflows"));
        };
        best = best.max(Some(margin));
    }
    Ok(Value::of_score(best.unwrap_or_else(|| game.score(state))))
}

fn listed_value<L: Lookup>(solved: &L, next: &State<L>) -> Result<Value> {
    lookup::value(solved, next)?
        .ok_or_else(|| wrong("a move leads to a position that is not listed"))
}

pub(super) fn wrong(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Verify, cause.into())
}
