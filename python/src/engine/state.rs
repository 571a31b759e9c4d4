//! A Python object as a state.

use std::hash::{Hash, Hasher};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::run::{ArgumentError, Failure};

thread_local! {
    /// What `==` has raised, which `Eq` cannot return.
    static COMPARISON_FAILURE: Failure = Failure::default();
}

/// Raises what `==` has raised since the last call.
pub fn check_comparisons() -> PyResult<()> {
    COMPARISON_FAILURE.with(|failure| {
        if !failure.happened() {
            return Ok(());
        }
        failure.or(Ok(()))
    })
}

/// A hashable object. As in a dict, it equals itself, and others only if their hashes do.
#[derive(Debug)]
pub struct State {
    pub object: Py<PyAny>,
    hash: isize,
}

impl State {
    #[inline]
    pub fn new(object: Bound<PyAny>) -> PyResult<Self> {
        let hash = object.hash().map_err(|error| hash_error(&object, error))?;
        let object = object.unbind();
        Ok(Self { object, hash })
    }
}

/// Advises on an object that is not hashable. Any other error is the object's own.
fn hash_error(object: &Bound<PyAny>, error: PyErr) -> PyErr {
    const ADVICE: &str =
        "use a tuple for a list, a frozenset for a set, bytes for an array, or a frozen dataclass";

    if !error.is_instance_of::<PyTypeError>(object.py()) {
        return error;
    }
    let shown = short_repr(object);
    let cause = format!("a state must be hashable, but {shown} is not: {ADVICE}");
    let advised = ArgumentError::new_err(cause);
    advised.set_cause(object.py(), Some(error));
    advised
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
        if self.hash != other.hash {
            return false;
        }
        if self.object.is(&other.object) {
            return true;
        }
        Python::attach(|py| match self.object.bind(py).eq(&other.object) {
            Ok(equal) => equal,
            Err(error) => {
                COMPARISON_FAILURE.with(|failure| failure.note::<()>(Err(error)));
                // This ends the search, so `==` is not asked again.
                true
            }
        })
    }
}

impl Eq for State {}

pub fn short_repr(object: &Bound<PyAny>) -> String {
    let repr = || -> PyResult<String> {
        let reprlib = object.py().import("reprlib")?;
        reprlib.call_method1("repr", (object,))?.extract()
    };
    repr().unwrap_or_else(|_| "an object".into())
}
