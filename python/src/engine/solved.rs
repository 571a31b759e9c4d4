//! A solved game as one Python class, whether its rules are plain or compiled, and its values in memory or in a table.

use std::path::PathBuf;
use std::sync::Arc;

use outplay::internal::Archive;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use super::binding::{AnySolution, Objects, Step};
use super::compiled::{Addresses, Compiled};
use super::packed::Packed;
use super::rules::{Functions, Rules, unless_raised};
use super::table::{Stored, tabulate};
use super::{memory, save};
use crate::run::{Failure, Limits};

/// An outcome for the player to move, and how soon it comes or by how much.
#[pyclass(frozen, eq, hash, module = "outplay")]
#[derive(PartialEq, Hash)]
pub struct Value(pub outplay::Value);

#[pymethods]
impl Value {
    /// "win", "loss" or "draw".
    #[getter]
    fn outcome(&self) -> String {
        self.0.outcome().to_string()
    }

    /// The single moves left when the winner hurries and the loser stalls; None in a draw, in a scored game, and
    /// from a search.
    #[getter]
    fn plies(&self) -> Option<u64> {
        self.0.plies()
    }

    /// What the player to move will gain from here on, less what the other will; None unless the game is scored.
    #[getter]
    fn score(&self) -> Option<i64> {
        self.0.score()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Value: {}>", self.0)
    }
}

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

    pub fn is_scored(&self) -> bool {
        self.solution.is_scored()
    }

    pub fn starts<'a>(&'a self, py: Python<'a>) -> Objects<'a> {
        self.solution.starts(py)
    }

    /// Raises whatever the rules raised on the way to `result`.
    fn checked<T>(&self, result: PyResult<T>) -> PyResult<T> {
        unless_raised(result, &self.failure)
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
    fn load(py: Python, rules: AnyRules, path: PathBuf, limits: &Limits) -> PyResult<Self> {
        let archive = limits.run(py, |solver| Archive::open(solver, &path))?;
        match rules {
            AnyRules::Compiled(mut addresses) => {
                addresses.is_scored |= archive.is_scored();
                let game = compiled(addresses, limits);
                Self::new(Stored::load(py, game, archive), limits)
            }
            AnyRules::Plain(mut functions) => {
                functions.is_scored |= archive.is_scored();
                let game = packed(functions, limits);
                Self::new(Stored::load(py, game, archive), limits)
            }
        }
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        self.solution.traverse(&visit)
    }

    fn __len__(&self) -> usize {
        self.len() as usize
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
