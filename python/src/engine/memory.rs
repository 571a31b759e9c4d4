//! A game that is solved in memory.

use std::path::Path;

use outplay::Solution;
use outplay::internal::{self, Study, positions};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyList};
use pyo3::{PyTraverseError, PyVisit};

use super::binding::{AnySolution, Binding, Objects, STARTS_WANTED, Step};
use super::compiled::Compiled;
use super::pickles::Given;
use super::rows::Rows;
use super::rules::{Rules, states};
use super::state::State;
use super::study::OwnWords;
use super::summary::Summary;
use super::value::{CODE_BYTES, Value, decode};
use crate::run::{ArgumentError, Failure, InputError, Limits, exception};

/// Rules that a `Solution` can have.
pub trait InMemory: Binding {
    /// Saves a solution whose states are their own keys.
    fn save(solution: &Solution<Self>, py: Python, path: &Path) -> PyResult<()>;

    /// The integer that a state is, if it is one.
    fn to_integer(state: &Self::State) -> Option<i128>;
}

impl InMemory for Rules {
    fn save(_: &Solution<Self>, _: Python, _: &Path) -> PyResult<()> {
        Err(ArgumentError::new_err("these states have no keys yet"))
    }

    fn to_integer(state: &State) -> Option<i128> {
        Python::attach(|py| {
            let integer = state.object.bind(py).cast_exact::<PyInt>().ok()?;
            let narrow = integer.extract::<i64>().map(i128::from);
            narrow.or_else(|_| integer.extract()).ok()
        })
    }
}

impl InMemory for Compiled {
    fn save(solution: &Solution<Self>, py: Python, path: &Path) -> PyResult<()> {
        py.detach(|| solution.save(path)).map_err(exception)
    }

    fn to_integer(&state: &u64) -> Option<i128> {
        Some(state.into())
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

/// What a pickle holds of a solution.
#[derive(FromPyObject)]
pub struct Contents<'py>(
    /// The positions.
    Bound<'py, PyList>,
    /// The code of each one's value.
    Bound<'py, PyBytes>,
    /// The starts in their canonical forms.
    Bound<'py, PyList>,
);

/// The solution that had these contents. It does not ask the rules.
pub fn restore<G: InMemory>(
    game: G,
    contents: Contents,
    given: Given,
    limits: &Limits,
) -> PyResult<Solution<G>> {
    let Contents(states, codes, starts) = contents;
    if codes.as_bytes().len() != states.len() * CODE_BYTES {
        let cause = "the pickle is damaged: it has not one value for each position";
        return Err(InputError::new_err(cause));
    }
    let given = given.into_starts::<G>()?;
    let starts = starts.iter().map(G::to_start).collect::<PyResult<_>>()?;

    // After an exception the positions end early, and the exception outranks the result.
    let states = states.iter().map(G::to_start);
    let states = states.map_while(|state| limits.failure.note(state));
    let is_scored = game.is_scored();
    let (codes, _) = codes.as_bytes().as_chunks();
    let values = codes.iter().map(|&code| decode(code, is_scored));
    internal::restore(&limits.solver, game, given, starts, states.zip(values)).map_err(exception)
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
        self.game().to_steps(py, &self.moves(&state))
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

    fn given_starts<'py>(&self, py: Python<'py>) -> PyResult<Option<Given<'py>>> {
        Given::of(py, self.game(), internal::given_starts(self)).map(Some)
    }

    fn file_bytes(&self) -> Option<u64> {
        None
    }

    fn summary(&self, py: Python) -> PyResult<Summary> {
        let summary = G::run(py, || self.summary()).map_err(exception)?;
        Summary::new(py, self.game(), summary)
    }

    fn fill(&self, py: Python, rows: &mut Rows) -> PyResult<()> {
        let entries = |first| {
            let positions = positions(self, first as usize);
            positions.map(|(state, value)| Ok((G::to_integer(state), value)))
        };
        G::run(py, || rows.fill(entries)).map_err(exception)
    }

    fn study<'a>(
        &'a self,
        start: Bound<PyAny>,
        words: OwnWords,
        failure: &'a Failure,
    ) -> PyResult<Study<'a>> {
        let start = self.game().to_reached_state(start)?;
        internal::study(self, start, words.of(self.game(), failure)).map_err(exception)
    }

    fn verify(&self, py: Python) -> PyResult<()> {
        G::run(py, || self.verify()).map_err(exception)
    }

    fn save(&self, py: Python, path: &Path) -> PyResult<()> {
        G::save(self, py, path)
    }

    fn traverse(&self, visit: &PyVisit) -> Result<(), PyTraverseError> {
        self.game().traverse(visit)?;
        if !std::mem::needs_drop::<G::State>() {
            return Ok(());
        }
        let given = internal::given_starts(self).kept();
        let mut states = positions(self, 0).map(|(state, _)| state).chain(given);
        states.try_for_each(|state| G::traverse_state(state, visit))
    }
}
