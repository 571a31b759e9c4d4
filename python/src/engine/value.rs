//! A value as a Python object, and as the code that stands for it in a pickle.

use outplay::{Outcome, internal};
use pyo3::prelude::*;

use super::pickles::reduced;
use super::rules::parse_outcome;

/// The size of a code, which is a signed integer with its low byte first.
pub const CODE_BYTES: usize = size_of::<i64>();

/// An outcome for the player to move, and how soon it comes or by how much. The better value is the greater.
#[pyclass(frozen, eq, ord, hash, module = "outplay")]
#[derive(PartialEq, PartialOrd, Hash)]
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

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        reduced(py, ("Value", self.outcome(), self.plies(), self.score()))
    }
}

/// The value that has these attributes.
#[pyfunction]
pub fn value_of(outcome: Bound<PyAny>, plies: Option<u64>, score: Option<i64>) -> PyResult<Value> {
    let outcome = parse_outcome(outcome)?.unwrap_or(Outcome::Draw);
    Ok(Value(internal::value(outcome, plies, score)))
}

/// 1 for a win, 0 for a draw and -1 for a loss.
pub fn sign(outcome: Outcome) -> i64 {
    match outcome {
        Outcome::Win => 1,
        Outcome::Draw => 0,
        Outcome::Loss => -1,
    }
}

/// The code of a position's value is its score, or else one more than its plies, with its outcome's sign.
pub fn encode(value: outplay::Value) -> [u8; CODE_BYTES] {
    let plies = value.plies().unwrap_or(0) as i64;
    let code = value.score().unwrap_or(sign(value.outcome()) * (plies + 1));
    code.to_le_bytes()
}

pub fn decode(bytes: [u8; CODE_BYTES], is_scored: bool) -> outplay::Value {
    let code = i64::from_le_bytes(bytes);
    let outcome = match code {
        ..0 => Outcome::Loss,
        0 => Outcome::Draw,
        1.. => Outcome::Win,
    };
    let plies = code.unsigned_abs().checked_sub(1);
    internal::value(outcome, plies, is_scored.then_some(code))
}
