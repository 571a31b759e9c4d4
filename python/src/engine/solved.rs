//! A solved game as one Python class, whether its rules are plain or compiled, and its values in memory or in a table.

use std::path::PathBuf;
use std::sync::Arc;

use outplay::Error;
use outplay::internal::{Archive, Study};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use pyo3::{PyTraverseError, PyVisit};

use super::binding::{AnySolution, Objects, Step};
use super::compiled::{Addresses, Compiled};
use super::memory::Contents;
use super::packed::Packed;
use super::pickles::Given;
use super::rows::{self, StateType};
use super::rules::{Functions, Rules, unless_raised};
use super::study::{OwnWords, Prompt};
use super::summary::Summary;
use super::table::{Stored, tabulate};
use super::value::{CODE_BYTES, Value, encode};
use super::{memory, save};
use crate::run::{Failure, Limits, exception};

/// Rules as the package hands them over. The limits that go with plain ones must allow one thread only.
#[derive(FromPyObject)]
pub enum AnyRules {
    Compiled(Addresses),
    Plain(Functions),
}

pub fn compiled(addresses: Addresses, limits: &Limits) -> Compiled {
    // SAFETY: the only caller, the package, has checked the signatures, and keeps the functions alive.
    unsafe { Compiled::new(addresses, limits) }
}

fn packed(functions: Functions, limits: &Limits) -> Packed {
    Packed::new(Rules::new(functions, limits))
}

/// What `outplay.Solution` wraps.
#[pyclass(frozen, module = "outplay._native")]
pub struct Solved {
    solution: Box<dyn AnySolution>,
    failure: Arc<Failure>,
}

impl Solved {
    fn new(solution: PyResult<impl AnySolution + 'static>, limits: &Limits) -> PyResult<Self> {
        Ok(Self {
            solution: Box::new(unless_raised(solution, &limits.failure)?),
            failure: limits.failure.clone(),
        })
    }

    pub fn len(&self) -> u64 {
        self.solution.len()
    }

    pub fn starts<'a>(&'a self, py: Python<'a>) -> Objects<'a> {
        self.solution.starts(py)
    }

    /// Raises whatever the rules raised on the way to `result`.
    fn checked<T>(&self, result: PyResult<T>) -> PyResult<T> {
        unless_raised(result, &self.failure)
    }

    /// Plays or draws the game from `start`.
    fn with_study<T>(
        &self,
        start: Bound<PyAny>,
        words: OwnWords,
        work: impl FnOnce(Study) -> Result<T, Error>,
    ) -> PyResult<T> {
        let study = self.solution.study(start, words, &self.failure);
        self.checked(study.and_then(|study| work(study).map_err(exception)))
    }
}

#[pymethods]
impl Solved {
    #[staticmethod]
    fn solve(rules: AnyRules, starts: &Bound<PyAny>, limits: &Limits) -> PyResult<Self> {
        match rules {
            AnyRules::Compiled(addresses) => {
                let game = compiled(addresses, limits);
                Self::new(memory::solve(game, starts, limits), limits)
            }
            AnyRules::Plain(functions) => {
                let game = Rules::new(functions, limits);
                Self::new(memory::solve(game, starts, limits), limits)
            }
        }
    }

    #[staticmethod]
    fn tabulate(
        rules: AnyRules,
        starts: &Bound<PyAny>,
        path: PathBuf,
        limits: &Limits,
    ) -> PyResult<Self> {
        match rules {
            AnyRules::Compiled(addresses) => {
                let table = tabulate(compiled(addresses, limits), starts, &path, limits);
                Self::new(table.map(Stored::WithMoves), limits)
            }
            AnyRules::Plain(functions) => {
                let table = tabulate(packed(functions, limits), starts, &path, limits);
                Self::new(table.map(Stored::WithMoves), limits)
            }
        }
    }

    #[staticmethod]
    fn load(
        py: Python,
        rules: AnyRules,
        path: PathBuf,
        given: Option<Given>,
        limits: &Limits,
    ) -> PyResult<Self> {
        let archive = limits.run(py, |solver| Archive::open(solver, &path))?;
        match rules {
            AnyRules::Compiled(mut addresses) => {
                addresses.is_scored |= archive.is_scored();
                let game = compiled(addresses, limits);
                Self::new(Stored::load(py, game, archive, given), limits)
            }
            AnyRules::Plain(mut functions) => {
                functions.is_scored |= archive.is_scored();
                let game = packed(functions, limits);
                Self::new(Stored::load(py, game, archive, given), limits)
            }
        }
    }

    #[staticmethod]
    fn restore(
        rules: AnyRules,
        contents: Contents,
        given: Given,
        limits: &Limits,
    ) -> PyResult<Self> {
        match rules {
            AnyRules::Compiled(addresses) => {
                let game = compiled(addresses, limits);
                Self::new(memory::restore(game, contents, given, limits), limits)
            }
            AnyRules::Plain(functions) => {
                let game = Rules::new(functions, limits);
                Self::new(memory::restore(game, contents, given, limits), limits)
            }
        }
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        self.solution.traverse(&visit)
    }

    fn __len__(&self) -> usize {
        self.len() as usize
    }

    pub fn is_scored(&self) -> bool {
        self.solution.is_scored()
    }

    pub fn value(&self, state: Bound<PyAny>) -> PyResult<Option<Value>> {
        self.checked(self.solution.value(state))
    }

    fn moves(&self, state: Bound<PyAny>) -> PyResult<Vec<Step>> {
        self.checked(self.solution.moves(state))
    }

    pub fn states(&self, py: Python, first: u64, count: usize) -> PyResult<Vec<Py<PyAny>>> {
        self.solution.states(py, first, count)
    }

    fn values(&self, py: Python, first: u64, count: usize) -> PyResult<Vec<Value>> {
        self.solution.values(py, first, count)
    }

    /// The codes of those values.
    fn codes<'py>(
        &self,
        py: Python<'py>,
        first: u64,
        count: usize,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let values = self.values(py, first, count)?.into_iter();
        let codes: Vec<[u8; CODE_BYTES]> = values.map(|value| encode(value.0)).collect();
        Ok(PyBytes::new(py, codes.as_flattened()))
    }

    fn canonical_starts(&self, py: Python) -> PyResult<Vec<Py<PyAny>>> {
        self.starts(py).collect()
    }

    fn given_starts<'py>(&self, py: Python<'py>) -> PyResult<Option<Given<'py>>> {
        self.solution.given_starts(py)
    }

    fn file_bytes(&self) -> Option<u64> {
        self.solution.file_bytes()
    }

    fn summary(&self, py: Python) -> PyResult<Summary> {
        self.checked(self.solution.summary(py))
    }

    /// A row for each position, and the type of the states in them.
    fn rows<'py>(
        &self,
        py: Python<'py>,
        limits: &Limits,
    ) -> PyResult<(Bound<'py, PyByteArray>, StateType)> {
        self.checked(rows::of(py, &*self.solution, limits))
    }

    fn play(&self, start: Bound<PyAny>, words: OwnWords, second: bool) -> PyResult<()> {
        let mut prompt = Prompt::new(start.py(), &self.failure);
        self.with_study(start, words, |study| study.play(second, &mut prompt))
    }

    fn html(&self, start: Bound<PyAny>, words: OwnWords) -> PyResult<String> {
        self.with_study(start, words, |study| study.html())
    }

    fn svg(&self, start: Bound<PyAny>, words: OwnWords) -> PyResult<String> {
        self.with_study(start, words, |study| study.svg())
    }

    fn verify(&self, py: Python) -> PyResult<()> {
        self.checked(self.solution.verify(py))
    }

    /// Writes a table with the keys that the positions have already, as those of a table and of compiled rules do.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        self.checked(self.solution.save(py, &path))
    }

    /// Writes a table with the keys and the tiers that `rules` give. The limits must allow one thread only.
    fn save_packed(
        &self,
        py: Python,
        rules: Functions,
        path: PathBuf,
        limits: &Limits,
    ) -> PyResult<()> {
        let saved = save::save(py, self, &Rules::new(rules, limits), &path, limits);
        unless_raised(saved, &limits.failure)
    }
}
