//! The engine's solution as one Python class, whether its rules are in Python or compiled.

use std::sync::Arc;

use outplay::internal::positions;
use outplay::{Game, Solution, Solver};
use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, PyTraverseError, PyVisit};

use crate::compiled::{Addresses, Compiled};
use crate::rules::{Rules, State, states, unless_raised};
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

/// Rules whose states convert to Python objects and back.
trait Binding: Sized + Game + Send + 'static {
    /// `None` for an object that cannot be a state.
    fn to_state(object: Bound<PyAny>) -> PyResult<Option<Self::State>>;

    fn to_object(py: Python, state: &Self::State) -> PyResult<Py<PyAny>>;

    /// Runs `work`, with the GIL only if the rules need it.
    fn run<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> T;

    /// Shows the garbage collector the objects that a solution holds.
    fn traverse(_: &Solution<Self>, _: &PyVisit) -> Result<(), PyTraverseError> {
        Ok(())
    }
}

impl Binding for Rules {
    fn to_state(object: Bound<PyAny>) -> PyResult<Option<State>> {
        State::new(object).map(Some)
    }

    fn to_object(py: Python, state: &State) -> PyResult<Py<PyAny>> {
        Ok(state.object.clone_ref(py))
    }

    fn run<T: Send>(_: Python, work: impl FnOnce() -> T + Send) -> T {
        work()
    }

    fn traverse(solution: &Solution<Self>, visit: &PyVisit) -> Result<(), PyTraverseError> {
        let rules = solution.game();
        visit.call(&rules.moves)?;
        visit.call(&rules.outcome)?;
        visit.call(&rules.canonical)?;
        for state in positions(solution, 0) {
            visit.call(&state.object)?;
        }
        Ok(())
    }
}

impl Binding for Compiled {
    fn to_state(object: Bound<PyAny>) -> PyResult<Option<u64>> {
        Ok(object.extract().ok())
    }

    fn to_object(py: Python, state: &u64) -> PyResult<Py<PyAny>> {
        state.into_py_any(py)
    }

    fn run<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> T {
        py.detach(work)
    }
}

/// A move, which reaches Python as a tuple.
#[derive(IntoPyObject)]
struct Step(
    /// The next state.
    Py<PyAny>,
    /// Whether the turn is kept.
    bool,
    /// The move's value for its maker.
    Value,
);

/// A solution without the type of its rules, since a Python class cannot be generic.
trait AnySolution: Send + Sync {
    fn len(&self) -> u64;
    fn value(&self, state: Bound<PyAny>) -> PyResult<Option<Value>>;
    fn moves(&self, state: Bound<PyAny>) -> PyResult<Vec<Step>>;
    /// Up to `count` of the positions, from the one numbered `first`.
    fn states(&self, py: Python, first: usize, count: usize) -> PyResult<Vec<Py<PyAny>>>;
    fn verify(&self, py: Python) -> Result<(), outplay::Error>;
    fn traverse(&self, visit: &PyVisit) -> Result<(), PyTraverseError>;
}

impl<G: Binding> AnySolution for Solution<G> {
    fn len(&self) -> u64 {
        self.len()
    }

    fn value(&self, state: Bound<PyAny>) -> PyResult<Option<Value>> {
        let Some(state) = G::to_state(state)? else {
            return Ok(None);
        };
        Ok(self.value(&state).map(Value))
    }

    fn moves(&self, state: Bound<PyAny>) -> PyResult<Vec<Step>> {
        let py = state.py();
        let Some(state) = G::to_state(state)? else {
            return Ok(Vec::new());
        };
        let mut steps = Vec::new();
        for (step, value) in self.moves(&state) {
            let next = G::to_object(py, &step.state)?;
            steps.push(Step(next, step.again, Value(value)));
        }
        Ok(steps)
    }

    fn states(&self, py: Python, first: usize, count: usize) -> PyResult<Vec<Py<PyAny>>> {
        let states = positions(self, first).take(count);
        states.map(|state| G::to_object(py, state)).collect()
    }

    fn verify(&self, py: Python) -> Result<(), outplay::Error> {
        G::run(py, || self.verify())
    }

    fn traverse(&self, visit: &PyVisit) -> Result<(), PyTraverseError> {
        G::traverse(self, visit)
    }
}

/// What `outplay.Solution` wraps.
#[pyclass(frozen, module = "outplay._native")]
pub struct Table {
    solution: Box<dyn AnySolution>,
    failure: Arc<Failure>,
}

impl Table {
    fn solve<G: Binding>(game: G, starts: &Bound<PyAny>, limits: &Limits) -> PyResult<Self> {
        let py = starts.py();
        let solver = &limits.solver;
        // Ctrl-C in a long iterable is kept as the run's failure, which outranks the error that it causes here.
        let starts = convert_starts::<G>(starts, solver);
        let starts = limits.failure.note(starts).unwrap_or_default();

        let solved = G::run(py, || solver.solve(game, starts));
        let solution = unless_raised(solved, &limits.failure)?;
        Ok(Self {
            solution: Box::new(solution),
            failure: limits.failure.clone(),
        })
    }

    /// Raises whatever the rules raised on the way to `result`.
    fn checked<T>(&self, result: PyResult<T>) -> PyResult<T> {
        unless_raised(Ok(()), &self.failure)?;
        result
    }
}

fn convert_starts<G: Binding>(starts: &Bound<PyAny>, solver: &Solver) -> PyResult<Vec<G::State>> {
    let convert = |start: State| {
        let state = G::to_state(start.object.into_bound(starts.py()))?;
        state
            .ok_or_else(|| ArgumentError::new_err("compiled rules take states from 0 to 2**64 - 1"))
    };
    let objects = states(starts, "starts must be a list of states", solver)?;
    objects.into_iter().map(convert).collect()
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
        let rules = Rules::new(moves, outcome, canonical, limits);
        Self::solve(rules, starts, limits)
    }

    #[staticmethod]
    fn of_compiled(
        addresses: [usize; 3],
        is_wide: bool,
        starts: &Bound<PyAny>,
        limits: &Limits,
    ) -> PyResult<Self> {
        let [moves, outcome, canonical] = addresses;
        let addresses = Addresses {
            moves,
            outcome,
            canonical,
            is_wide,
        };
        // SAFETY: the only caller, `outplay.solve`, has checked the signatures, and keeps the functions alive.
        let rules = unsafe { Compiled::new(addresses, limits) };
        Self::solve(rules, starts, limits)
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        self.solution.traverse(&visit)
    }

    fn __len__(&self) -> usize {
        self.solution.len() as usize
    }

    fn value(&self, state: Bound<PyAny>) -> PyResult<Option<Value>> {
        self.checked(self.solution.value(state))
    }

    fn moves(&self, state: Bound<PyAny>) -> PyResult<Vec<Step>> {
        self.checked(self.solution.moves(state))
    }

    fn states(&self, py: Python, first: usize, count: usize) -> PyResult<Vec<Py<PyAny>>> {
        self.solution.states(py, first, count)
    }

    fn verify(&self, py: Python) -> PyResult<()> {
        let verified = self.solution.verify(py);
        unless_raised(verified, &self.failure)
    }
}
