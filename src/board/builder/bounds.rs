//! The range of the numbers in a list of edges.

use crate::machine::simd::tuned;

/// The least and the greatest of some numbers.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub least: u32,
    pub greatest: u32,
}

impl Bounds {
    /// The bounds of no numbers at all.
    pub const NONE: Self = Self {
        least: u32::MAX,
        greatest: 0,
    };

    #[inline(always)]
    pub fn of(ends: &[u32]) -> Self {
        let mut bounds = Self::NONE;
        for &end in ends {
            bounds.least = bounds.least.min(end);
            bounds.greatest = bounds.greatest.max(end);
        }
        bounds
    }

    /// The bounds of the ends of many edges, with the processor's widest vectors.
    #[inline]
    pub fn of_many(pairs: &[[u32; 2]]) -> Self {
        tuned(
            #[inline(always)]
            || Self::of(pairs.as_flattened()),
        )
    }

    /// The bounds of both sets of numbers together.
    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            greatest: self.greatest.max(other.greatest),
        }
    }
}
