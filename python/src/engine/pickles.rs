//! What pickles of the extension's objects have in common. `_pickles.py` has their format.

use outplay::internal::Starts;
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use super::binding::Binding;

/// What `__reduce__` returns for a kind and its parts.
pub fn reduced<'py>(py: Python<'py>, parts: impl PyCallArgs<'py>) -> PyResult<Bound<'py, PyAny>> {
    static REDUCED: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let reduced = REDUCED.import(py, "outplay._pickles", "reduced")?;
    reduced.call1(parts)
}

/// The starts as they were given, as far as they are kept, and how many there were.
#[derive(FromPyObject, IntoPyObject)]
pub struct Given<'py>(Vec<Bound<'py, PyAny>>, u64);

impl<'py> Given<'py> {
    pub fn of<G: Binding>(py: Python<'py>, game: &G, starts: &Starts<G::State>) -> PyResult<Self> {
        let convert = |state| Ok(game.to_object(py, state)?.into_bound(py));
        let kept = starts.kept().iter().map(convert).collect::<PyResult<_>>()?;
        Ok(Self(kept, starts.count()))
    }

    pub fn into_starts<G: Binding>(self) -> PyResult<Starts<G::State>> {
        let Self(kept, count) = self;
        let kept = kept.into_iter().map(G::to_start).collect::<PyResult<_>>()?;
        Ok(Starts::of(kept, count))
    }
}
