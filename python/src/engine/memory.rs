//! A game that is solved in memory.

use std::path::Path;

use outplay::Solution;
use outplay::internal::{self, positions};
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use super::binding::{AnySolution, Binding, Objects, STARTS_WANTED, Step};
use super::compiled::Compiled;
use super::rules::{Rules, states};
use super::solved::Value;
use crate::run::{ArgumentError, Limits, exception};

/// Rules that a `Solution` can have.
pub trait InMemory: Binding {
    /// Saves a solution whose states are their own keys.
    fn save(solution: &Solution<Self>, py: Python, path: &Path) -> PyResult<()>;

    /// Shows the garbage collector the objects that the positions hold.
    fn traverse_states(_: &Solution<Self>, _: &PyVisit) -> Result<(), PyTraverseError> {
        Ok(())
    }
}

impl InMemory for Rules {
    fn save(_: &Solution<Self>, _: Python, _: &Path) -> PyResult<()> {
        Err(ArgumentError::new_err("these states have no keys yet"))
    }

    fn traverse_states(solution: &Solution<Self>, visit: &PyVisit) -> Result<(), PyTraverseError> {
        for (state, _) in positions(solution, 0) {
            visit.call(&state.object)?;
        }
        Ok(())
    }
}

impl InMemory for Compiled {
    fn save(solution: &Solution<Self>, py: Python, path: &Path) -> PyResult<()> {
        py.detach(|| solution.save(path)).map_err(exception)
    }
}

pub fn solve<G: InMemory>(
    game: G,
    starts: &Bound<PyAny>,
    limits: &Limits,
) -> PyResult<Solution<G>> {
    let py = starts.py();
    let solver = &limits.solver;
    let mut converted = Vec::new();
    for start in states(starts, STARTS_WANTED, solver)? {
        converted.push(G::to_start(start.object.into_bound(py))?);
    }
    G::run(py, || solver.solve(game, converted)).map_err(exception)
}

impl<G: InMemory> AnySolution for Solution<G> {
    fn len(&self) -> u64 {
        self.len()
    }

    fn is_scored(&self) -> bool {
        self.game().is_scored()
    }

    fn value(&self, state: Bound<PyAny>) -> PyResult<Option<Value>> {
        let Some(state) = self.game().to_state(state)? else {
            return Ok(None);
        };
        Ok(self.value(&state).map(Value))
    }

    fn moves(&self, state: Bound<PyAny>) -> PyResult<Vec<Step>> {
        let py = state.py();
        let Some(state) = self.game().to_state(state)? else {
            return Ok(Vec::new());
        };
        self.game().to_steps(py, self.moves(&state))
    }

    fn states(&self, py: Python, first: u64, count: usize) -> PyResult<Vec<Py<PyAny>>> {
        let entries = positions(self, first as usize).take(count);
        entries
            .map(|(state, _)| self.game().to_object(py, state))
            .collect()
    }

    fn values(&self, _: Python, first: u64, count: usize) -> PyResult<Vec<Value>> {
        let entries = positions(self, first as usize).take(count);
        Ok(entries.map(|(_, value)| Value(value)).collect())
    }

    fn starts<'a>(&'a self, py: Python<'a>) -> Objects<'a> {
        let starts = internal::starts(self);
        Box::new(starts.map(move |state| self.game().to_object(py, state)))
    }

    fn verify(&self, py: Python) -> PyResult<()> {
        G::run(py, || self.verify()).map_err(exception)
    }

    fn save(&self, py: Python, path: &Path) -> PyResult<()> {
        G::save(self, py, path)
    }

    fn traverse(&self, visit: &PyVisit) -> Result<(), PyTraverseError> {
        self.game().traverse(visit)?;
        G::traverse_states(self, visit)
    }
}
