//! What Python asks of a solved game, and what that takes of its rules.

use std::path::Path;

use outplay::Game;
use outplay::internal::Study;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use super::pickles::Given;
use super::rows::Rows;
use super::study::OwnWords;
use super::summary::Summary;
use super::value::Value;
use crate::run::Failure;

/// It begins the error for starts that are not iterable.
pub const STARTS_WANTED: &str = "starts must be a list of states";

/// Rules whose states convert to Python objects and back.
pub trait Binding: Sized + Game + Send + 'static {
    /// `None` for an object that cannot be a state.
    fn to_state(&self, object: Bound<PyAny>) -> PyResult<Option<Self::State>>;

    /// A state that is to be solved.
    fn to_start(object: Bound<PyAny>) -> PyResult<Self::State>;

    fn to_object(&self, py: Python, state: &Self::State) -> PyResult<Py<PyAny>>;

    /// Runs `work`, with the GIL only if the rules need it.
    fn run<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> T;

    /// Shows the garbage collector the objects that the rules hold.
    fn traverse(&self, _: &PyVisit) -> Result<(), PyTraverseError> {
        Ok(())
    }

    /// The same for a state.
    fn traverse_state(_: &Self::State, _: &PyVisit) -> Result<(), PyTraverseError> {
        Ok(())
    }

    /// A state that is to be played or drawn.
    fn to_reached_state(&self, object: Bound<PyAny>) -> PyResult<Self::State> {
        let state = self.to_state(object.clone())?;
        state.ok_or_else(|| PyKeyError::new_err((object.unbind(),)))
    }

    /// Converts a move, which has this value for its maker.
    fn to_step(
        &self,
        py: Python,
        step: &outplay::Step<Self::State>,
        value: outplay::Value,
    ) -> PyResult<Step> {
        let next = self.to_object(py, &step.state)?;
        let name = step.name.clone();
        Ok(Step(next, step.again, Value(value), step.gain, name))
    }

    /// Converts moves, each with its value for its maker.
    fn to_steps(
        &self,
        py: Python,
        moves: &[(outplay::Step<Self::State>, outplay::Value)],
    ) -> PyResult<Vec<Step>> {
        let convert = |(step, value): &_| self.to_step(py, step, *value);
        moves.iter().map(convert).collect()
    }
}

/// A move, which reaches Python as a tuple.
#[derive(IntoPyObject)]
pub struct Step(
    /// The next state.
    Py<PyAny>,
    /// Whether the turn is kept.
    bool,
    /// The move's value for its maker.
    Value,
    /// The points that its maker gains.
    i64,
    /// What the rules call it.
    Option<String>,
);

/// States that are made one by one.
pub type Objects<'a> = Box<dyn Iterator<Item = PyResult<Py<PyAny>>> + 'a>;

/// A solved game without the type of its rules, since a Python class cannot be generic.
///
/// What the rules raise meanwhile is kept in the run's `Failure`, and outranks any result here.
pub trait AnySolution: Send + Sync {
    fn len(&self) -> u64;
    fn is_scored(&self) -> bool;
    fn value(&self, state: Bound<PyAny>) -> PyResult<Option<Value>>;
    fn moves(&self, state: Bound<PyAny>) -> PyResult<Vec<Step>>;
    /// Up to `count` of the positions, from the one numbered `first`.
    fn states(&self, py: Python, first: u64, count: usize) -> PyResult<Vec<Py<PyAny>>>;
    /// The values of those positions.
    fn values(&self, py: Python, first: u64, count: usize) -> PyResult<Vec<Value>>;
    /// The starts, in their canonical forms.
    fn starts<'a>(&'a self, py: Python<'a>) -> Objects<'a>;
    /// Those of the starts that are kept as they were given, and how many were given. A table that was loaded has none.
    fn given_starts<'py>(&self, py: Python<'py>) -> PyResult<Option<Given<'py>>>;
    /// The size of a table's file.
    fn file_bytes(&self) -> Option<u64>;
    fn summary(&self, py: Python) -> PyResult<Summary>;
    /// Writes each position into its row.
    fn fill(&self, py: Python, rows: &mut Rows) -> PyResult<()>;
    fn study<'a>(
        &'a self,
        start: Bound<PyAny>,
        words: OwnWords,
        failure: &'a Failure,
    ) -> PyResult<Study<'a>>;
    fn verify(&self, py: Python) -> PyResult<()>;
    /// Writes a table with the keys that the positions have already.
    fn save(&self, py: Python, path: &Path) -> PyResult<()>;
    fn traverse(&self, visit: &PyVisit) -> Result<(), PyTraverseError>;
}
