//! What `moves` may yield besides a bare state, and the points that rules give.

use std::cell::Cell;
use std::fmt;

use outplay::Moves;
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;

use super::keys::shown;
use super::pickles::reduced;
use crate::run::{ArgumentError, RulesError};

/// What a gain or a margin must be.
const POINTS: &str = "an integer from -2**63 to 2**63 - 1";

/// What `again(state)` makes. Yield it from `moves` to keep the turn.
#[pyclass(frozen, name = "again", module = "outplay")]
pub struct Again(Py<PyAny>);

#[pymethods]
impl Again {
    #[new]
    fn new(state: Bound<PyAny>) -> PyResult<Self> {
        require_state(&state)?;
        Ok(Self(state.unbind()))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("again({})", self.0.bind(py).repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        reduced(py, ("again", &self.0))
    }
}

/// What `move(state)` makes.
#[pyclass(frozen, module = "outplay._native")]
pub struct Move {
    state: Py<PyAny>,
    gain: i64,
    again: bool,
    /// It becomes text only where a move is shown.
    name: Option<Py<PyAny>>,
}

#[pymethods]
impl Move {
    fn __repr__(&self, py: Python) -> PyResult<String> {
        let state = self.state.bind(py).repr()?;
        let gain = self.gain;
        let again = if self.again { "True" } else { "False" };
        let name = match &self.name {
            Some(name) => format!(", name={}", name.bind(py).repr()?),
            None => String::new(),
        };
        Ok(format!("move({state}, gain={gain}, again={again}{name})"))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        reduced(py, ("move", &self.state, self.gain, self.again, &self.name))
    }
}

/// A move to `state`, for `moves` to yield. The mover gains `gain` points, and keeps the turn if `again`. Where the
/// move is shown or played, it is called `str(name)`.
// It is no class, since Python hands a class its keywords in a new dict, and rules call this for every move.
#[pyfunction(name = "move", signature = (state, *, gain = 0, again = false, name = None))]
pub fn new_move(
    state: Bound<PyAny>,
    #[pyo3(from_py_with = parse_gain)] gain: i64,
    #[pyo3(from_py_with = PyAnyMethods::is_truthy)] again: bool,
    name: Option<Py<PyAny>>,
) -> PyResult<Move> {
    require_state(&state)?;
    let state = state.unbind();
    Ok(Move {
        state,
        gain,
        again,
        name,
    })
}

/// Adds one item that `moves` has yielded, with its state as `convert` has it.
#[inline]
pub fn add<S>(
    item: Bound<PyAny>,
    moves: &mut Moves<S>,
    convert: impl Fn(Bound<PyAny>) -> PyResult<S>,
) -> PyResult<()> {
    let py = item.py();
    if let Ok(given) = item.cast_exact::<Move>() {
        let Move {
            state,
            gain,
            again,
            name,
        } = given.get();
        moves.add(engine_move(convert(state.bind(py).clone())?, *gain, *again));
        if let Some(name) = name {
            add_name(name.bind(py), moves)?;
        }
    } else if let Ok(again) = item.cast_exact::<Again>() {
        moves.again(convert(again.get().0.bind(py).clone())?);
    } else {
        moves.push(convert(item)?);
    }
    Ok(())
}

/// `str(name)` is asked only if the engine wants the name.
fn add_name<S>(name: &Bound<PyAny>, moves: &mut Moves<S>) -> PyResult<()> {
    let lazy = LazyName {
        name,
        failure: Cell::new(None),
    };
    moves.name(&lazy);
    lazy.failure.into_inner().map_or(Ok(()), Err)
}

/// It displays as `str(name)`, and keeps what that raises.
struct LazyName<'a, 'py> {
    name: &'a Bound<'py, PyAny>,
    failure: Cell<Option<PyErr>>,
}

impl fmt::Display for LazyName<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name.str() {
            Ok(text) => return f.write_str(&text.to_string_lossy()),
            Err(error) => self.failure.set(Some(error)),
        }
        Ok(())
    }
}

#[inline]
pub fn engine_move<S>(next: S, gain: i64, again: bool) -> outplay::Move<S> {
    let new = outplay::Move::to(next).gain(gain);
    if again { new.again() } else { new }
}

/// What `score` has returned for `state`.
pub fn parse_margin(margin: &Bound<PyAny>, state: &Bound<PyAny>) -> PyResult<i64> {
    margin.extract().map_err(|error| {
        if !is_refusal(margin.py(), &error) {
            return error;
        }
        let margin = shown(margin);
        let state = shown(state);
        RulesError::new_err(format!(
            "score() must return {POINTS}, but gave {margin} for the state {state}"
        ))
    })
}

#[inline]
fn parse_gain(gain: &Bound<PyAny>) -> PyResult<i64> {
    gain.extract().map_err(|error| bad_gain(gain, error))
}

#[cold]
fn bad_gain(gain: &Bound<PyAny>, error: PyErr) -> PyErr {
    let cause = format!("a gain must be {POINTS}, not {}", shown(gain));
    if error.is_instance_of::<PyOverflowError>(gain.py()) {
        RulesError::new_err(cause)
    } else if error.is_instance_of::<PyTypeError>(gain.py()) {
        ArgumentError::new_err(cause)
    } else {
        error
    }
}

/// Whether the error says that an object is no integer of 64 bits. Any other is the object's own.
fn is_refusal(py: Python, error: &PyErr) -> bool {
    error.is_instance_of::<PyTypeError>(py) || error.is_instance_of::<PyOverflowError>(py)
}

/// A move within a move would pass for a state, since it is hashable.
#[inline]
fn require_state(state: &Bound<PyAny>) -> PyResult<()> {
    if state.is_exact_instance_of::<Move>() || state.is_exact_instance_of::<Again>() {
        return Err(not_a_state(state));
    }
    Ok(())
}

#[cold]
fn not_a_state(inner: &Bound<PyAny>) -> PyErr {
    let inner = shown(inner);
    ArgumentError::new_err(format!(
        "{inner} is a move already, and no state: write one move(state, gain=..., again=...)"
    ))
}
