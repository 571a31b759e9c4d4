//! States in Python as a table's keys, and back.
//!
//! Without `pack`, a state is its own key, and comes back as an `int`. So only what loses nothing by that is stored: an
//! `int`, a `bool`, or an integer of NumPy. A look-up is as lenient as a dict's, and takes whatever equals an integer.

use pyo3::exceptions::{PyArithmeticError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt};
use pyo3::{IntoPyObjectExt, ffi, intern};

use super::rules::Functions;
use crate::run::{ArgumentError, RulesError};

/// The most characters of a state that a message shows.
const MAX_SHOWN: usize = 300;

impl Functions {
    /// The key of a canonical state that is to be stored.
    pub fn key_to_store(&self, state: &Bound<PyAny>) -> PyResult<u128> {
        let Some(pack) = &self.pack else {
            return own_key(state);
        };
        let packed = pack.bind(state.py()).call1((state,))?;
        let Some(key) = natural(&packed) else {
            return Err(bad_key(state, &packed));
        };
        let unpacked = self.state_of(state.py(), key)?;
        if !is_same(&unpacked, state)? {
            return Err(no_round_trip(state, key, &unpacked));
        }
        Ok(key)
    }

    /// The key under which a canonical state would be stored, if any. Another state may have it: see `owns`.
    pub fn key_to_find(&self, state: &Bound<PyAny>) -> PyResult<Option<u128>> {
        let Some(pack) = &self.pack else {
            return Ok(natural(&as_int(state.clone())?));
        };
        let packed = pack.bind(state.py()).call1((state,))?;
        if !is_integer(&packed) {
            return Err(bad_key(state, &packed));
        }
        Ok(natural(&packed))
    }

    /// Whether it is this state that is stored under its key. `pack` need not tell apart states that never arise.
    pub fn owns(&self, state: &Bound<PyAny>, key: u128) -> PyResult<bool> {
        if self.pack.is_none() {
            return Ok(true);
        }
        let owner = self.state_of(state.py(), key)?;
        if is_same(&owner, state)? {
            return Ok(true);
        }
        if self.key_to_find(&owner)? != Some(key) {
            return Err(no_round_trip(state, key, &owner));
        }
        Ok(false)
    }

    pub fn state_of<'py>(&self, py: Python<'py>, key: u128) -> PyResult<Bound<'py, PyAny>> {
        let number = integer(py, key)?;
        match &self.unpack {
            Some(unpack) => unpack.bind(py).call1((number,)),
            None => Ok(number),
        }
    }

    /// Names `unpack` if a move is refused and its `state` cannot be hashed: the next states inherit that. Hashing each
    /// state that is unpacked would slow every run.
    #[cold]
    pub fn blame_unpack(&self, state: &Bound<PyAny>, error: PyErr) -> PyErr {
        let py = state.py();
        if !error.is_instance_of::<ArgumentError>(py) || state.hash().is_ok() {
            return error;
        }
        let state = shown(state);
        let blamed = ArgumentError::new_err(format!(
            "unpack() must return a hashable state, but gave {state}: use a tuple for a list, and a frozenset for a set"
        ));
        blamed.set_cause(py, Some(error));
        blamed
    }

    /// A state that is asked about, as the rules have met it: in a table of integers, 3.0 is 3.
    pub fn as_stored<'py>(&self, state: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        match self.pack {
            Some(_) => Ok(state),
            None => as_int(state),
        }
    }

    /// The tier of a canonical state.
    pub fn tier_of(&self, state: &Bound<PyAny>) -> PyResult<u64> {
        let Some(function) = &self.tier else {
            return Ok(0);
        };
        let tier = function.bind(state.py()).call1((state,))?;
        if let Some(Ok(tier)) = natural(&tier).map(u64::try_from) {
            return Ok(tier);
        }
        let tier = shown(&tier);
        let state = shown(state);
        Err(RulesError::new_err(format!(
            "tier() must return an integer from 0 to 2**64 - 1, but gave {tier} for the state {state}"
        )))
    }
}

/// A number as the `int` that it equals. Anything else stays as it is.
pub fn as_int(object: Bound<PyAny>) -> PyResult<Bound<PyAny>> {
    let py = object.py();
    if object.is_exact_instance_of::<PyInt>() || !object.hasattr(intern!(py, "__int__"))? {
        return Ok(object);
    }
    match py.get_type::<PyInt>().call1((&object,)) {
        Ok(whole) if whole.eq(&object)? => Ok(whole),
        Err(error) if !is_refusal(py, &error) => Err(error),
        _ => Ok(object),
    }
}

/// The key of a state that has no `pack`.
fn own_key(state: &Bound<PyAny>) -> PyResult<u128> {
    let has_a_class_of_its_own = !state.is_exact_instance_of::<PyInt>()
        && state.is_instance_of::<PyInt>()
        && !state.is_instance_of::<PyBool>();
    if has_a_class_of_its_own {
        let class = state.get_type().name()?;
        let state = shown(state);
        return Err(ArgumentError::new_err(format!(
            "a table would give the state {state} back as a plain int: give pack=int and unpack={class}"
        )));
    }
    natural(state).ok_or_else(|| {
        let state = shown(state);
        ArgumentError::new_err(format!(
            "a table keeps states as integers from 0 to 2**128 - 1, and the state {state} is not one: \
             give pack= to turn a state into such an integer, and unpack= to turn it back"
        ))
    })
}

fn bad_key(state: &Bound<PyAny>, packed: &Bound<PyAny>) -> PyErr {
    let packed = shown(packed);
    let state = shown(state);
    RulesError::new_err(format!(
        "pack() must return an integer from 0 to 2**128 - 1, but gave {packed} for the state {state}"
    ))
}

fn no_round_trip(state: &Bound<PyAny>, key: u128, unpacked: &Bound<PyAny>) -> PyErr {
    let state = shown(state);
    let unpacked = shown(unpacked);
    RulesError::new_err(format!(
        "pack() and unpack() do not round-trip: the state {state} packs to {key}, which unpacks to {unpacked}"
    ))
}

/// Whether two states are one, as a dict would have it.
fn is_same(one: &Bound<PyAny>, other: &Bound<PyAny>) -> PyResult<bool> {
    Ok(one.is(other) || one.eq(other)?)
}

/// Whether `int()` has raised this for a number that has no integer part, such as NaN.
fn is_refusal(py: Python, error: &PyErr) -> bool {
    error.is_instance_of::<PyTypeError>(py)
        || error.is_instance_of::<PyValueError>(py)
        || error.is_instance_of::<PyArithmeticError>(py)
}

/// Whether the object can serve as an index, as Python's integers and NumPy's can.
fn is_integer(object: &Bound<PyAny>) -> bool {
    // SAFETY: the object is alive, and this thread is attached.
    unsafe { ffi::PyIndex_Check(object.as_ptr()) != 0 }
}

/// The object as an integer from 0 to 2**128 - 1, if it is one.
#[inline]
fn natural(object: &Bound<PyAny>) -> Option<u128> {
    if !object.is_instance_of::<PyInt>() {
        let index = object.call_method0(intern!(object.py(), "__index__"));
        return index.ok()?.extract().ok();
    }
    // Most keys are small, and this makes no object. It gives -1 for a number that does not fit.
    let mut overflow = 0;
    // SAFETY: the object is alive and an `int`, for which the call cannot raise.
    let small = unsafe { ffi::PyLong_AsLongLongAndOverflow(object.as_ptr(), &mut overflow) };
    u128::try_from(small).ok().or_else(|| object.extract().ok())
}

/// A key as an `int`. A narrow one takes a single step.
pub fn integer(py: Python, key: u128) -> PyResult<Bound<PyAny>> {
    match u64::try_from(key) {
        Ok(narrow) => narrow.into_bound_py_any(py),
        Err(_) => key.into_bound_py_any(py),
    }
}

/// An object in a message. A board must be whole to be of use, so this leaves out less than `reprlib`.
pub fn shown(object: &Bound<PyAny>) -> String {
    let Ok(repr) = object.repr() else {
        return "an object".into();
    };
    let text = repr.to_string_lossy();
    match text.char_indices().nth(MAX_SHOWN) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into_owned(),
    }
}
