//! A summary in Python's own objects. A histogram may be long, so it becomes a dict only on request.

use outplay::{Outcome, internal};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::binding::{Binding, Step};
use super::value::Value;
use crate::run::Limits;

/// What CPython 3.11 takes for a key of two items, a count, and their place in a dict that has just grown.
const BYTES_PER_ENTRY: u64 = 224;

/// It reaches Python as a dict.
#[derive(IntoPyObject)]
pub struct Summary {
    wins: u64,
    losses: u64,
    draws: u64,
    histogram: Histogram,
    deepest: Vec<(Py<PyAny>, Value)>,
    starts: Vec<(Py<PyAny>, Vec<Step>)>,
    text: String,
    html: String,
}

impl Summary {
    pub fn new<G: Binding>(
        py: Python,
        game: &G,
        summary: outplay::Summary<G::State>,
    ) -> PyResult<Self> {
        let mut deepest = Vec::new();
        for (state, value) in summary.deepest() {
            deepest.push((game.to_object(py, state)?, Value(*value)));
        }
        let mut starts = Vec::new();
        for start in summary.starts() {
            let steps = game.to_steps(py, &start.moves)?;
            starts.push((game.to_object(py, &start.state)?, steps));
        }
        Ok(Self {
            wins: summary.count(Outcome::Win),
            losses: summary.count(Outcome::Loss),
            draws: summary.count(Outcome::Draw),
            histogram: Histogram(summary.histogram().to_vec()),
            deepest,
            starts,
            text: summary.to_string(),
            html: internal::summary_html(&summary),
        })
    }
}

/// Each value that a position has, the best first, with how many have it.
#[pyclass(frozen, module = "outplay._native")]
pub struct Histogram(Vec<(outplay::Value, u64)>);

#[pymethods]
impl Histogram {
    /// The counts by score, or else by outcome and plies.
    fn to_dict<'py>(&self, py: Python<'py>, limits: &Limits) -> PyResult<Bound<'py, PyDict>> {
        let values = self.0.len() as u64;
        let job = format!("a histogram of {values} values");
        limits.afford(values * BYTES_PER_ENTRY, &job)?;

        let counts = PyDict::new(py);
        for &(value, count) in &self.0 {
            py.check_signals()?;
            if let Some(score) = value.score() {
                counts.set_item(score, count)?;
            } else {
                let outcome = PyString::intern(py, &value.outcome().to_string());
                counts.set_item((outcome, value.plies()), count)?;
            }
        }
        Ok(counts)
    }
}
