//! What Python asks of a solved game, and what that takes of its rules.

use std::path::Path;

use outplay::Game;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use super::solved::Value;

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

    /// Converts a move, which has this value for its maker.
    fn to_step(
        &self,
        py: Python,
        step: &outplay::Step<Self::State>,
        value: outplay::Value,
    ) -> PyResult<Step> {
        let next = self.to_object(py, &step.state)?;
        Ok(Step(next, step.again, Value(value), step.gain))
    }

    /// Converts moves, each with its value for its maker.
    fn to_steps(
        &self,
        py: Python,
        moves: Vec<(outplay::Step<Self::State>, outplay::Value)>,
    ) -> PyResult<Vec<Step>> {
        let convert = |(step, value)| self.to_step(py, &step, value);
        moves.into_iter().map(convert).collect()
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
    fn verify(&self, py: Python) -> PyResult<()>;
    /// Writes a table with the keys that the positions have already.
    fn save(&self, py: Python, path: &Path) -> PyResult<()>;
    fn traverse(&self, visit: &PyVisit) -> Result<(), PyTraverseError>;
}
