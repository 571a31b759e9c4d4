//! Remembers where the latest states belong in a table.
//!
//! Placing a state takes up to four calls of Python: `canonical`, `pack`, `unpack` to check it, and `tier`. Most states
//! are reached by several moves, from positions that are close in the order of keys, so a small cache spares many.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;

use super::keys::is_same;
use super::rules::State;

/// With small states, this many slots take about 3 MiB.
const SLOT_BITS: u32 = 14;
/// 2^64 over the golden ratio. It spreads hashes, which for an `int` are the number itself.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// The key and the tier of a state's canonical form.
#[derive(Clone, Copy)]
pub struct Place {
    pub key: u128,
    pub tier: u64,
}

type Slots = Vec<Option<(State, Place)>>;

/// A direct-mapped cache. No Python code runs while it is locked, so objects are compared and dropped outside.
#[derive(Default)]
pub struct Recent(Mutex<Slots>);

impl Recent {
    /// Makes room. Until then, and after `close`, nothing is remembered.
    pub fn open(&self) {
        self.slots().resize_with(1 << SLOT_BITS, || None);
    }

    pub fn close(&self) {
        let slots = std::mem::take(&mut *self.slots());
        drop(slots);
    }

    pub fn get(&self, py: Python, state: &State) -> PyResult<Option<Place>> {
        let (known, place) = match self.slots().get(slot_of(state)) {
            Some(Some((known, place))) if known.hash == state.hash => {
                (known.object.bind(py).clone(), *place)
            }
            _ => return Ok(None),
        };
        Ok(is_same(&known, state.object.bind(py))?.then_some(place))
    }

    pub fn insert(&self, state: State, place: Place) {
        let index = slot_of(&state);
        let mut entry = Some((state, place));
        if let Some(slot) = self.slots().get_mut(index) {
            std::mem::swap(slot, &mut entry);
        }
    }

    fn slots(&self) -> MutexGuard<'_, Slots> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn slot_of(state: &State) -> usize {
    let spread = (state.hash as u64).wrapping_mul(SPREAD);
    (spread >> (u64::BITS - SLOT_BITS)) as usize
}
