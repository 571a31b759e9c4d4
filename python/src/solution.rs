//! The engine's solution, for either kind of rules.

use std::sync::Arc;

use outplay::{Game, Solution};
use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit};

use crate::compiled::Compiled;
use crate::rules::{Rules, State, compared, states};
use crate::run::{ArgumentError, Failure, Limits};

/// An outcome for the player to move, and how soon it comes.
#[pyclass(frozen, eq, hash, module = "outplay")]
#[derive(PartialEq, Hash)]
pub struct Value(outplay::Value);

#[pymethods]
impl Value {
    /// "win", "loss" or "draw".
    #[getter]
    fn outcome(&self) -> String {
        self.0.outcome().to_string()
    }

    /// The single moves left when the winner hurries and the loser stalls; None in a draw.
    #[getter]
    fn plies(&self) -> Option<u64> {
        self.0.plies()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Value: {}>", self.0)
    }
}

/// Rules whose states cross to Python and back.
trait Crossing: Sized + Game + Send + 'static {
    /// `None` for an object that cannot be a state.
    fn state(object: Bound<PyAny>) -> PyResult<Option<Self::State>>;
    fn object(py: Python, state: &Self::State) -> PyResult<Py<PyAny>>;
    /// Runs `work`, with the GIL only if the rules need it.
    fn run<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> T;
    /// Shows the garbage collector the objects that a solution holds.
    fn traverse(_: &Solution<Self>, _: &PyVisit) -> Result<(), PyTraverseError> {
        Ok(())
    }
}

impl Crossing for Rules {
    fn state(object: Bound<PyAny>) -> PyResult<Option<State>> {
        State::new(object).map(Some)
    }

    fn object(py: Python, state: &State) -> PyResult<Py<PyAny>> {
        Ok(state.object.clone_ref(py))
    }

    fn run<T: Send>(_: Python, work: impl FnOnce() -> T + Send) -> T {
        work()
    }

    fn traverse(solution: &Solution<Self>, visit: &PyVisit) -> Result<(), PyTraverseError> {
        let Self {
            moves,
            outcome,
            canonical,
            ..
        } = solution.game();
        let states = outplay::internal::positions(solution, 0).map(|state| &state.object);
        [moves]
            .into_iter()
            .chain(outcome)
            .chain(canonical)
            .chain(states)
            .try_for_each(|object| visit.call(object))
    }
}

impl Crossing for Compiled {
    fn state(object: Bound<PyAny>) -> PyResult<Option<u64>> {
        Ok(object.extract().ok())
    }

    fn object(py: Python, state: &u64) -> PyResult<Py<PyAny>> {
        state.into_py_any(py)
    }

    fn run<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> T {
        py.detach(work)
    }
}

/// A next state, whether the turn is kept, and the move's value.
type Step = (Py<PyAny>, bool, Value);

trait Solved: Send + Sync {
    fn len(&self) -> u64;
    fn value(&self, state: Bound<PyAny>) -> PyResult<Option<Value>>;
    fn moves(&self, state: Bound<PyAny>) -> PyResult<Vec<Step>>;
    fn states(&self, py: Python, first: usize, count: usize) -> PyResult<Vec<Py<PyAny>>>;
    fn verify(&self, py: Python) -> Result<(), outplay::Error>;
    fn traverse(&self, visit: &PyVisit) -> Result<(), PyTraverseError>;
}

impl<G: Crossing> Solved for Solution<G> {
    fn len(&self) -> u64 {
        self.len()
    }

    fn value(&self, state: Bound<PyAny>) -> PyResult<Option<Value>> {
        Ok(G::state(state)?
            .and_then(|state| self.value(&state))
            .map(Value))
    }

    fn moves(&self, state: Bound<PyAny>) -> PyResult<Vec<Step>> {
        let (py, state) = (state.py(), G::state(state)?);
        let moves = state.iter().flat_map(|state| self.moves(state));
        moves
            .map(|(step, value)| Ok((G::object(py, &step.state)?, step.again, Value(value))))
            .collect()
    }

    fn states(&self, py: Python, first: usize, count: usize) -> PyResult<Vec<Py<PyAny>>> {
        outplay::internal::positions(self, first)
            .take(count)
            .map(|state| G::object(py, state))
            .collect()
    }

    fn verify(&self, py: Python) -> Result<(), outplay::Error> {
        G::run(py, || self.verify())
    }

    fn traverse(&self, visit: &PyVisit) -> Result<(), PyTraverseError> {
        G::traverse(self, visit)
    }
}

#[pyclass(frozen, module = "outplay._native")]
pub struct Table {
    solved: Box<dyn Solved>,
    failure: Arc<Failure>,
}

impl Table {
    fn solve<G: Crossing>(
        game: G,
        starts: &Bound<PyAny>,
        Limits { solver, failure }: &Limits,
    ) -> PyResult<Self> {
        let (py, not_a_state) = (starts.py(), || {
            ArgumentError::new_err("compiled rules take states from 0 to 2**64 - 1")
        });
        let convert = |start: State| G::state(start.object.into_bound(py))?.ok_or_else(not_a_state);
        let starts = states(starts, "starts must be a list of states", solver)
            .and_then(|starts| starts.into_iter().map(convert).collect());
        let starts: Vec<_> = failure.note(starts).unwrap_or_default();
        let solved = G::run(py, || solver.solve(game, starts));
        Ok(Self {
            solved: Box::new(compared().and(failure.or(solved))?),
            failure: failure.clone(),
        })
    }

    /// Raises whatever the rules raised on the way to `result`.
    fn checked<T>(&self, result: PyResult<T>) -> PyResult<T> {
        compared().and(self.failure.or(Ok(()))).and(result)
    }
}

#[pymethods]
impl Table {
    /// The limits must allow one thread only.
    #[staticmethod]
    fn of_python(
        moves: Py<PyAny>,
        outcome: Option<Py<PyAny>>,
        canonical: Option<Py<PyAny>>,
        starts: &Bound<PyAny>,
        limits: &Limits,
    ) -> PyResult<Self> {
        Self::solve(
            Rules {
                moves,
                outcome,
                canonical,
                solver: limits.solver.clone(),
                failure: limits.failure.clone(),
            },
            starts,
            limits,
        )
    }

    #[staticmethod]
    fn of_compiled(
        addresses: [usize; 3],
        is_wide: bool,
        starts: &Bound<PyAny>,
        limits: &Limits,
    ) -> PyResult<Self> {
        // SAFETY: the only caller, `outplay.solve`, has checked the signatures, and keeps the functions alive.
        Self::solve(
            unsafe { Compiled::new(addresses, is_wide, limits) },
            starts,
            limits,
        )
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        self.solved.traverse(&visit)
    }

    fn __len__(&self) -> usize {
        self.solved.len() as usize
    }

    fn value(&self, state: Bound<PyAny>) -> PyResult<Option<Value>> {
        self.checked(self.solved.value(state))
    }

    fn moves(&self, state: Bound<PyAny>) -> PyResult<Vec<Step>> {
        self.checked(self.solved.moves(state))
    }

    fn states(&self, py: Python, first: usize, count: usize) -> PyResult<Vec<Py<PyAny>>> {
        self.solved.states(py, first, count)
    }

    fn verify(&self, py: Python) -> PyResult<()> {
        let verified = self.solved.verify(py);
        compared().and(self.failure.or(verified))
    }
}
