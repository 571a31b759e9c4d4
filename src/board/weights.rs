//! What edges cost. A graph keeps this only for a game that asks.

use crate::error::Result;
use crate::machine::buffer::reserve;
use crate::value::Weight;

/// A weight for each of some edges. They are integers until one is not.
#[derive(Clone, Debug)]
pub(crate) enum Weights {
    Integers(Vec<u64>),
    Reals(Vec<f64>),
}

impl Default for Weights {
    fn default() -> Self {
        Self::Integers(Vec::new())
    }
}

impl Weights {
    pub const BYTES_EACH: u64 = 8;

    pub fn len(&self) -> usize {
        match self {
            Self::Integers(weights) => weights.len(),
            Self::Reals(weights) => weights.len(),
        }
    }

    pub fn get(&self, place: usize) -> Weight {
        match self {
            Self::Integers(weights) => Weight::Integer(weights[place]),
            Self::Reals(weights) => Weight::Real(weights[place]),
        }
    }

    pub fn push(&mut self, weight: Weight) -> Result<()> {
        match (&mut *self, weight) {
            (Self::Integers(weights), Weight::Integer(weight)) => push(weights, weight),
            (Self::Reals(weights), Weight::Integer(weight)) => push(weights, weight as f64),
            // Adding zero turns −0 into 0, whose bits are in order.
            (Self::Reals(weights), Weight::Real(weight)) => push(weights, weight + 0.0),
            (Self::Integers(weights), Weight::Real(_)) => {
                let integers = std::mem::take(weights).into_iter();
                *self = Self::Reals(integers.map(|weight| weight as f64).collect());
                self.push(weight)
            }
        }
    }

    /// Drops the first weight. The last takes its place.
    pub fn remove_first(&mut self) {
        match self {
            Self::Integers(weights) => _ = weights.swap_remove(0),
            Self::Reals(weights) => _ = weights.swap_remove(0),
        }
    }

    /// The weights at these places, in their order.
    pub fn gather(&self, places: &[u32]) -> Result<Self> {
        Ok(match self {
            Self::Integers(weights) => Self::Integers(gather(weights, places)?),
            Self::Reals(weights) => Self::Reals(gather(weights, places)?),
        })
    }
}

fn push<T>(weights: &mut Vec<T>, weight: T) -> Result<()> {
    reserve(weights, 1)?;
    weights.push(weight);
    Ok(())
}

fn gather<T: Copy>(weights: &[T], places: &[u32]) -> Result<Vec<T>> {
    let mut gathered = Vec::new();
    reserve(&mut gathered, places.len())?;
    gathered.extend(places.iter().map(|&place| weights[place as usize]));
    Ok(gathered)
}
