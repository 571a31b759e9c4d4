//! What an edge costs, and what several cost together.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Serialize, Serializer};

/// What an edge costs, or a route. In a graph and in a value it is finite, and not negative.
///
/// The weights of one graph are all integers, which are summed exactly, or else all doubles. Weights compare by size,
/// and an integer is less than the same number as a double.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Weight {
    /// A whole number, which is kept exactly.
    Integer(u64),
    /// Any other number.
    Real(f64),
}

impl Weight {
    /// The nearest double.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Integer(weight) => weight as f64,
            Self::Real(weight) => weight,
        }
    }

    pub(crate) fn is_real(self) -> bool {
        matches!(self, Self::Real(_))
    }

    /// The number's own bits. Among weights of one kind, these are in the order of the numbers.
    pub(crate) fn to_bits(self) -> u64 {
        match self {
            Self::Integer(weight) => weight,
            Self::Real(weight) => weight.to_bits(),
        }
    }

    pub(crate) fn from_bits(bits: u64, is_real: bool) -> Self {
        if is_real {
            Self::Real(f64::from_bits(bits))
        } else {
            Self::Integer(bits)
        }
    }
}

// No other integer may be added: with two, a literal such as `5` would no longer be inferred.
impl From<u64> for Weight {
    fn from(weight: u64) -> Self {
        Self::Integer(weight)
    }
}

impl From<f64> for Weight {
    fn from(weight: f64) -> Self {
        Self::Real(weight)
    }
}

impl Ord for Weight {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_size = self.to_f64().total_cmp(&other.to_f64());
        let by_kind = self.is_real().cmp(&other.is_real());
        // Large integers may share their nearest double.
        let by_bits = self.to_bits().cmp(&other.to_bits());
        by_size.then(by_kind).then(by_bits)
    }
}

impl PartialOrd for Weight {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Weight {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Weight {}

impl Hash for Weight {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_bits().hash(state);
    }
}

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(weight) => weight.fmt(f),
            // This has an exponent where plain digits would be too many.
            Self::Real(weight) => f.pad(format!("{weight:?}").trim_end_matches(".0")),
        }
    }
}

/// A weight as a number of JSON. The public type does not depend on serde.
#[derive(Clone, Copy)]
pub(crate) struct JsonWeight(pub Weight);

impl Serialize for JsonWeight {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Weight::Integer(weight) => serializer.serialize_u64(weight),
            Weight::Real(weight) => serializer.serialize_f64(weight),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_compare_by_size_and_exactly() {
        let ascending = [
            Weight::Integer(0),
            Weight::Real(0.5),
            Weight::Integer(1),
            Weight::Real(1.0),
            Weight::Integer(u64::MAX - 1),
            Weight::Integer(u64::MAX),
            Weight::Real(1e300),
        ];
        assert!(ascending.is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn a_double_is_written_briefly() {
        let written = [100.0, 5.25, 1e300, 1e-9].map(|weight| Weight::Real(weight).to_string());
        assert_eq!(written, ["100", "5.25", "1e300", "1e-9"]);
    }
}
