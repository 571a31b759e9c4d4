//! Rules written in Python. They run on the caller's thread, which keeps the GIL.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use outplay::{Game, Impartial, Moves, Options, Outcome, Solver};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::run::{ArgumentError, Failure, Limits, RulesError, exception};

/// What `again(state)` makes. Yield it from `moves` to keep the turn.
#[pyclass(frozen, name = "again", module = "outplay")]
pub struct Again(Py<PyAny>);

#[pymethods]
impl Again {
    #[new]
    fn new(state: Py<PyAny>) -> Self {
        Self(state)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("again({})", self.0.bind(py).repr()?))
    }
}

thread_local! {
    /// What `==` has raised, which `Eq` cannot return.
    static COMPARING: Failure = Failure::default();
}

/// A hashable object. As in a dict, it equals itself, and others only if their hashes do.
pub struct State {
    pub object: Py<PyAny>,
    hash: isize,
}

impl State {
    pub fn new(object: Bound<PyAny>) -> PyResult<Self> {
        match object.hash() {
            Ok(hash) => Ok(Self {
                object: object.unbind(),
                hash,
            }),
            Err(error) if error.is_instance_of::<PyTypeError>(object.py()) => {
                let advice = "use a tuple for a list, a frozenset for a set, bytes for an array, or a frozen dataclass";
                let fault = ArgumentError::new_err(format!(
                    "a state must be hashable, but {} is not: {advice}",
                    brief(&object)
                ));
                fault.set_cause(object.py(), Some(error));
                Err(fault)
            }
            Err(error) => Err(error),
        }
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self {
            object: Python::attach(|py| self.object.clone_ref(py)),
            hash: self.hash,
        }
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_isize(self.hash);
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        let compare = |py: Python| {
            let equal = self.object.bind(py).eq(&other.object);
            equal
                .or_else(|error| COMPARING.with(|failure| failure.note(Err(error))).ok_or(()))
                .unwrap_or(true)
        };
        self.hash == other.hash && (self.object.is(&other.object) || Python::attach(compare))
    }
}

impl Eq for State {}

/// Raises what `==` has raised since the last call.
pub fn compared() -> PyResult<()> {
    COMPARING.with(|failure| {
        if failure.happened() {
            failure.or(Ok(()))
        } else {
            Ok(())
        }
    })
}

fn brief(object: &Bound<PyAny>) -> String {
    let repr = || {
        object
            .py()
            .import("reprlib")?
            .call_method1("repr", (object,))?
            .extract()
    };
    repr().unwrap_or_else(|_: PyErr| "an object".into())
}

/// Hands over each item of what should be `wanted`. An endless iterable meets the memory budget, or Ctrl-C.
fn each<'py>(
    items: &Bound<'py, PyAny>,
    wanted: &str,
    solver: &Solver,
    mut take: impl FnMut(Bound<'py, PyAny>) -> PyResult<()>,
) -> PyResult<()> {
    let is_text = items.is_instance_of::<PyString>() || items.is_instance_of::<PyBytes>();
    let iterator = match items.try_iter() {
        Ok(iterator) if !is_text => iterator,
        Err(error) if !error.is_instance_of::<PyTypeError>(items.py()) => return Err(error),
        _ => {
            return Err(ArgumentError::new_err(format!(
                "{wanted}, not {}",
                brief(items)
            )));
        }
    };
    let mut monitor = None;
    for (index, item) in iterator.enumerate() {
        take(item?)?;
        if index % 256 == 255 {
            monitor.get_or_insert_with(|| outplay::internal::monitor(solver))(index)
                .map_err(exception)?;
        }
    }
    Ok(())
}

pub fn states(items: &Bound<PyAny>, wanted: &str, solver: &Solver) -> PyResult<Vec<State>> {
    let mut states = Vec::new();
    each(items, wanted, solver, |item| {
        State::new(item).map(|state| states.push(state))
    })?;
    Ok(states)
}

pub struct Rules {
    /// `moves`, or the `options` of an impartial game.
    pub moves: Py<PyAny>,
    pub outcome: Option<Py<PyAny>>,
    pub canonical: Option<Py<PyAny>>,
    pub solver: Solver,
    pub failure: Arc<Failure>,
}

impl Rules {
    /// Calls `function` on a state and converts the result, unless the run has failed already.
    fn call<T>(
        &self,
        function: &Py<PyAny>,
        state: &State,
        convert: impl FnOnce(Bound<PyAny>) -> PyResult<T>,
    ) -> Option<T> {
        let call = |py: Python| {
            compared().and_then(|()| convert(function.bind(py).call1((&state.object,))?))
        };
        if self.failure.happened() {
            None
        } else {
            self.failure.note(Python::attach(call))
        }
    }
}

impl Game for Rules {
    type State = State;

    fn moves(&self, state: &State, moves: &mut Moves<State>) {
        let add = |next: Bound<PyAny>| match next.cast_exact::<Again>() {
            Ok(again) => {
                State::new(again.get().0.bind(next.py()).clone()).map(|next| moves.again(next))
            }
            Err(_) => State::new(next).map(|next| moves.push(next)),
        };
        if self
            .call(&self.moves, state, |all| {
                each(
                    &all,
                    "moves() must yield the next states, or return a list of them",
                    &self.solver,
                    add,
                )
            })
            .is_none()
        {
            moves.fail("the rules raised an exception");
        }
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        let convert = |word: Bound<PyAny>| match word
            .cast::<PyString>()
            .ok()
            .map(|word| word.to_str())
            .transpose()?
        {
            None if word.is_none() => Ok(None),
            Some("win") => Ok(Some(Outcome::Win)),
            Some("loss") => Ok(Some(Outcome::Loss)),
            Some("draw") => Ok(Some(Outcome::Draw)),
            _ => Err(RulesError::new_err(format!(
                r#"outcome() must return "win", "loss", "draw" or None, not {}"#,
                brief(&word)
            ))),
        };
        self.call(self.outcome.as_ref()?, state, convert)?
    }

    fn canonical(&self, state: State) -> State {
        let convert = |form: Bound<PyAny>| match form.is_none() && !state.object.is_none(form.py())
        {
            true => Err(RulesError::new_err(
                "canonical() must return a state, not None",
            )),
            false => State::new(form),
        };
        self.canonical
            .as_ref()
            .and_then(|canonical| self.call(canonical, &state, convert))
            .unwrap_or(state)
    }
}

impl Impartial for Rules {
    type State = State;

    fn options(&self, state: &State, options: &mut Options<State>) {
        let add = |parts: Bound<PyAny>| {
            states(
                &parts,
                "each option must be a list of parts, such as [heap - 1]",
                &self.solver,
            )
            .map(|parts| options.push(parts))
        };
        if self
            .call(&self.moves, state, |all| {
                each(
                    &all,
                    "options() must yield lists of parts",
                    &self.solver,
                    add,
                )
            })
            .is_none()
        {
            options.fail("the rules raised an exception");
        }
    }
}

#[pyfunction]
pub fn nimbers(
    options: Py<PyAny>,
    positions: &Bound<PyAny>,
    limits: &Limits,
) -> PyResult<Vec<u64>> {
    let Limits { solver, failure } = limits;
    let rules = Rules {
        moves: options,
        outcome: None,
        canonical: None,
        solver: solver.clone(),
        failure: failure.clone(),
    };
    let positions = failure.note(states(positions, "positions must be a list", solver));
    let nimbers = solver.nimbers(rules, positions.unwrap_or_default());
    compared().and(failure.or(nimbers))
}
