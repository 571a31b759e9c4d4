//! All positions as the bytes of a structured array of NumPy: four signed integers of 64 bits each.
//!
//! They are the state, the sign of the outcome, the plies or else -1, and the score or else 0.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use outplay::{Error, Solver, Value, internal};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use super::binding::AnySolution;
use super::value::sign;
use crate::run::Limits;

const FIELDS: usize = 4;
const FIELD_BYTES: usize = size_of::<i64>();
const ROW_BYTES: usize = FIELDS * FIELD_BYTES;
const NO_PLIES: i64 = -1;

/// NumPy's name for the type of the states. If it is "object", the rows do not hold them.
pub type StateType = &'static str;

/// Rows that are to be filled.
pub struct Rows<'a> {
    bytes: &'a mut [u8],
    solver: &'a Solver,
    /// Whether every state fits the type.
    fits_signed: AtomicBool,
    fits_unsigned: AtomicBool,
}

pub fn of<'py>(
    py: Python<'py>,
    solution: &dyn AnySolution,
    limits: &Limits,
) -> PyResult<(Bound<'py, PyByteArray>, StateType)> {
    let positions = solution.len();
    let size = positions * ROW_BYTES as u64;
    limits.afford(size, &format!("an array of {positions} positions"))?;

    let mut state_type = "";
    let array = PyByteArray::new_with(py, size as usize, |bytes| {
        let mut rows = Rows {
            bytes,
            solver: &limits.solver,
            fits_signed: true.into(),
            fits_unsigned: true.into(),
        };
        solution.fill(py, &mut rows)?;
        state_type = rows.state_type();
        Ok(())
    })?;
    Ok((array, state_type))
}

impl Rows<'_> {
    /// `entries` gives the positions from any rank on: each one's state, if that is an integer, and its value.
    pub fn fill<I>(&mut self, entries: impl Fn(u64) -> I + Sync) -> Result<(), Error>
    where
        I: Iterator<Item = Result<(Option<i128>, Value), Error>>,
    {
        internal::fill_rows(self.solver, self.bytes, ROW_BYTES, |first, bytes| {
            let mut fits_signed = true;
            let mut fits_unsigned = true;
            let (rows, _) = bytes.as_chunks_mut::<ROW_BYTES>();
            for (row, entry) in rows.iter_mut().zip(entries(first)) {
                let (state, value) = entry?;
                fits_signed &= state.is_some_and(|state| i64::try_from(state).is_ok());
                fits_unsigned &= state.is_some_and(|state| u64::try_from(state).is_ok());
                row.copy_from_slice(fields(state, value).map(i64::to_ne_bytes).as_flattened());
            }
            self.fits_signed.fetch_and(fits_signed, Relaxed);
            self.fits_unsigned.fetch_and(fits_unsigned, Relaxed);
            Ok(())
        })
    }

    fn state_type(self) -> StateType {
        if self.fits_signed.into_inner() {
            "int64"
        } else if self.fits_unsigned.into_inner() {
            "uint64"
        } else {
            "object"
        }
    }
}

/// Of the state, only the low 64 bits are kept.
fn fields(state: Option<i128>, value: Value) -> [i64; FIELDS] {
    [
        state.unwrap_or(0) as i64,
        sign(value.outcome()),
        value.plies().map_or(NO_PLIES, |plies| plies as i64),
        value.score().unwrap_or(0),
    ]
}
