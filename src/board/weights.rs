//! What edges cost. A graph keeps this only for a game that asks.

use std::borrow::Cow;

use bytemuck::Zeroable;

use super::{Csr, Graph, Links};
use crate::error::{Error, Result, count};
use crate::limits::Limits;
use crate::machine::buffer::reserve;
use crate::value::Weight;

/// What an arc costs while it is turned round, beside its weight: its entry, and its place.
const BYTES_PER_REVERSED_ARC: u64 = 8;
/// What a vertex costs then: the starts of two rows, and two threads' counts.
const BYTES_PER_REVERSED_ROW: u64 = 16;

/// A weight for each of some edges, in the first of these forms that holds them all.
#[derive(Clone, Debug)]
pub(crate) enum Weights {
    Small(Vec<u32>),
    Integers(Vec<u64>),
    Reals(Vec<f64>),
}

impl Default for Weights {
    fn default() -> Self {
        Self::Small(Vec::new())
    }
}

impl Weights {
    pub fn len(&self) -> usize {
        match self {
            Self::Small(weights) => weights.len(),
            Self::Integers(weights) => weights.len(),
            Self::Reals(weights) => weights.len(),
        }
    }

    /// The memory that they hold.
    pub fn bytes(&self) -> u64 {
        let each = match self {
            Self::Small(_) => size_of::<u32>(),
            Self::Integers(_) | Self::Reals(_) => size_of::<u64>(),
        };
        (each * self.len()) as u64
    }

    pub fn are_real(&self) -> bool {
        matches!(self, Self::Reals(_))
    }

    #[inline]
    pub fn get(&self, place: usize) -> Weight {
        match self {
            Self::Small(weights) => Weight::Integer(weights[place].into()),
            Self::Integers(weights) => Weight::Integer(weights[place]),
            Self::Reals(weights) => Weight::Real(weights[place]),
        }
    }

    pub fn push(&mut self, weight: Weight) -> Result<()> {
        self.widen_for(weight);
        match self {
            Self::Small(weights) => extend(weights, [weight.to_bits() as u32]),
            Self::Integers(weights) => extend(weights, [weight.to_bits()]),
            // Adding zero turns −0 into 0, whose bits are in order.
            Self::Reals(weights) => extend(weights, [weight.to_f64() + 0.0]),
        }
    }

    /// Appends weights below 2⁵³. Those that are whole count as integers.
    pub fn append(&mut self, more: &[f64]) -> Result<()> {
        if !self.are_real() {
            let is_small = |weight: f64| f64::from(weight as u32) == weight;
            for &weight in more.iter().filter(|&&weight| !is_small(weight)) {
                let is_whole = weight.fract() == 0.0;
                self.widen_for(if is_whole {
                    Weight::Integer(weight as u64)
                } else {
                    Weight::Real(weight)
                });
            }
        }
        let more = more.iter().copied();
        match self {
            Self::Small(weights) => extend(weights, more.map(|weight| weight as u32)),
            Self::Integers(weights) => extend(weights, more.map(|weight| weight as u64)),
            Self::Reals(weights) => extend(weights, more),
        }
    }

    /// Changes to a form that can also hold `weight`.
    #[inline]
    fn widen_for(&mut self, weight: Weight) {
        match (&*self, weight) {
            (Self::Small(small), Weight::Integer(large)) if large > u32::MAX.into() => {
                *self = Self::Integers(small.iter().map(|&weight| weight.into()).collect());
            }
            (Self::Small(_) | Self::Integers(_), Weight::Real(_)) => {
                let reals = (0..self.len()).map(|place| self.get(place).to_f64());
                *self = Self::Reals(reals.collect());
            }
            _ => {}
        }
    }

    /// Drops the first weight. The last takes its place.
    pub fn remove_first(&mut self) {
        match self {
            Self::Small(weights) => _ = weights.swap_remove(0),
            Self::Integers(weights) => _ = weights.swap_remove(0),
            Self::Reals(weights) => _ = weights.swap_remove(0),
        }
    }

    /// The weights at these places, in their order.
    pub fn gather(&self, places: &[u32]) -> Result<Self> {
        Ok(match self {
            Self::Small(weights) => Self::Small(gather(weights, places)?),
            Self::Integers(weights) => Self::Integers(gather(weights, places)?),
            Self::Reals(weights) => Self::Reals(gather(weights, places)?),
        })
    }

    /// The weights for rows whose entries are numbers of arcs, which become the arcs' ends. `arc` gives the end, and the
    /// place of the weight.
    pub(super) fn resolve(
        &self,
        rows: &mut Csr,
        arc: impl Fn(u32) -> (u32, usize) + Sync,
        limits: &Limits,
    ) -> Result<Self> {
        Ok(match self {
            Self::Small(weights) => Self::Small(resolve(weights, rows, arc, limits)?),
            Self::Integers(weights) => Self::Integers(resolve(weights, rows, arc, limits)?),
            Self::Reals(weights) => Self::Reals(resolve(weights, rows, arc, limits)?),
        })
    }
}

fn extend<T>(
    weights: &mut Vec<T>,
    more: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
) -> Result<()> {
    let more = more.into_iter();
    reserve(weights, more.len())?;
    weights.extend(more);
    Ok(())
}

fn gather<T: Copy>(weights: &[T], places: &[u32]) -> Result<Vec<T>> {
    let mut gathered = Vec::new();
    extend(
        &mut gathered,
        places.iter().map(|&place| weights[place as usize]),
    )?;
    Ok(gathered)
}

fn resolve<T: Copy + Zeroable + Send + Sync>(
    weights: &[T],
    rows: &mut Csr,
    arc: impl Fn(u32) -> (u32, usize) + Sync,
    limits: &Limits,
) -> Result<Vec<T>> {
    rows.unzip(limits, |number| {
        let (end, place) = arc(number);
        (end, weights[place])
    })
}

/// Rows of neighbours, with a weight for each entry.
pub(crate) struct WeightedRows<'a> {
    pub rows: Cow<'a, Csr>,
    pub weights: Cow<'a, Weights>,
}

impl WeightedRows<'_> {
    /// The memory that they hold beside their graph.
    pub fn bytes(&self) -> u64 {
        match &self.rows {
            Cow::Borrowed(_) => 0,
            Cow::Owned(rows) => rows.bytes() + self.weights.bytes(),
        }
    }
}

impl Graph {
    /// For each vertex, the edges that leave it. It fails if the graph has no weights.
    pub(crate) fn weighted_successors(&self) -> Result<WeightedRows<'_>> {
        let (Links::Rows(rows), Some(weights)) = (&self.links, &self.weights) else {
            return Err(Error::input(
                "the game needs weights, and this graph has none",
            ));
        };
        Ok(WeightedRows {
            rows: Cow::Borrowed(rows),
            weights: Cow::Borrowed(weights),
        })
    }

    /// The same for the edges that lead to it, by their other ends.
    pub(crate) fn weighted_predecessors(&self, limits: &Limits) -> Result<WeightedRows<'_>> {
        let successors = self.weighted_successors()?;
        if !self.directed {
            return Ok(successors);
        }
        let WeightedRows { rows, weights } = successors;
        let arcs = rows.entries() as u64;
        let for_rows = BYTES_PER_REVERSED_ROW * rows.len() as u64;
        let bytes = BYTES_PER_REVERSED_ARC * arcs + weights.bytes() + for_rows;
        limits.afford(bytes, || format!("reversing {}", count(arcs, "arc")))?;
        let weights = weights.gather(rows.reversed_places(limits)?.all_entries())?;
        Ok(WeightedRows {
            rows: Cow::Owned(rows.reversed(limits)?),
            weights: Cow::Owned(weights),
        })
    }
}
