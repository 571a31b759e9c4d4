//! Searches one position, with plain or compiled rules.

use pyo3::prelude::*;

use super::binding::{Binding, Step};
use super::rules::{Rules, unless_raised};
use super::solved::{AnyRules, compiled};
use super::value::Value;
use crate::run::{Limits, exception};

/// The start's value, and a move that keeps it unless the game is over.
type Found = (Value, Option<Step>);

#[pyfunction]
pub fn search(rules: AnyRules, start: Bound<PyAny>, limits: &Limits) -> PyResult<Found> {
    let found = match rules {
        AnyRules::Compiled(addresses) => find(&compiled(addresses, limits), start, limits),
        AnyRules::Plain(functions) => find(&Rules::new(functions, limits), start, limits),
    };
    unless_raised(found, &limits.failure)
}

fn find<G: Binding>(game: &G, start: Bound<PyAny>, limits: &Limits) -> PyResult<Found> {
    let py = start.py();
    let start = G::to_start(start)?;
    let solver = &limits.solver;
    let found = G::run(py, || solver.search(game, start)).map_err(exception)?;
    let value = found.value();
    let step = found.step().map(|step| game.to_step(py, step, value));
    Ok((Value(value), step.transpose()?))
}
