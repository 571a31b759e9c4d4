//! Saves a solved game whose keys come from functions in Python.

use std::path::Path;

use outplay::internal::save_keys;
use pyo3::prelude::*;

use super::rules::Rules;
use super::solved::Solved;
use crate::run::{Limits, exception};

/// The positions that are objects at one time.
const BATCH: usize = 1 << 14;

/// The limits must be those of `rules`, and allow one thread only.
pub fn save(
    py: Python,
    solved: &Solved,
    rules: &Rules,
    path: &Path,
    limits: &Limits,
) -> PyResult<()> {
    let functions = &rules.functions;

    // After an exception these end early, and the engine is cancelled before it keeps anything.
    let key_of =
        |start: PyResult<Py<PyAny>>| rules.attempt(|py| functions.key_to_store(start?.bind(py)));
    let starts = solved.starts(py).map_while(key_of);
    let batches = (0..solved.len()).step_by(BATCH);
    let batches = batches.map_while(|first| rules.attempt(|py| solved.states(py, first, BATCH)));
    let positions = batches.flatten().map_while(|state| {
        rules.attempt(|py| {
            let state = state.bind(py);
            let key = functions.key_to_store(state)?;
            Ok((functions.tier_of(state)?, key))
        })
    });
    let value_of = |key| {
        let value = rules.attempt(|py| solved.value(functions.state_of(py, key)?))?;
        value.map(|value| value.0)
    };
    let is_scored = solved.is_scored();
    save_keys(&limits.solver, path, is_scored, starts, positions, value_of).map_err(exception)
}
