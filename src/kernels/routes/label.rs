//! What it takes to get from a position to the end: a cost, and then a number of plies.

use std::cmp::Ordering;

use crate::error::{Error, Result};
use crate::value::Weight;

/// A weight in one of the forms that graphs hold.
pub(crate) trait Amount: Copy + Sync {
    /// The bits of its sum with the cost that has these `bits`, unless that overflows.
    fn added_to(self, bits: u64) -> Option<u64>;
}

impl Amount for u32 {
    #[inline(always)]
    fn added_to(self, bits: u64) -> Option<u64> {
        bits.checked_add(self.into())
    }
}

impl Amount for u64 {
    #[inline(always)]
    fn added_to(self, bits: u64) -> Option<u64> {
        bits.checked_add(self)
    }
}

impl Amount for f64 {
    #[inline(always)]
    fn added_to(self, bits: u64) -> Option<u64> {
        let sum = self + f64::from_bits(bits);
        sum.is_finite().then_some(sum.to_bits())
    }
}

/// Labels compare by cost, and then by plies. So a move makes a label greater even where it is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, packed(4))]
pub(crate) struct Label {
    /// The bits of a `Weight`.
    pub cost: u64,
    pub plies: u32,
}

impl Label {
    /// The label of the end itself.
    pub const END: Self = Self { cost: 0, plies: 0 };
    /// The end cannot be reached.
    pub const ENDLESS: Self = Self {
        cost: u64::MAX,
        plies: u32::MAX,
    };
    /// It can, at a cost that is too large to hold. That is an error only once it is asked for.
    const OVERFLOW: Self = Self {
        cost: u64::MAX,
        plies: u32::MAX - 1,
    };

    /// The label of a move of this weight that leads here, from where the end can be reached.
    #[inline(always)]
    pub fn before(self, weight: impl Amount) -> Self {
        match weight.added_to(self.cost) {
            Some(cost) => Self {
                cost,
                plies: Self::OVERFLOW.plies.min(self.plies + 1),
            },
            None => Self::OVERFLOW,
        }
    }

    /// The label of a move of this weight that leads here.
    pub fn before_move(self, weight: Weight) -> Self {
        match weight {
            _ if self == Self::ENDLESS => self,
            Weight::Integer(weight) => self.before(weight),
            Weight::Real(weight) => self.before(weight),
        }
    }

    /// Takes `offer` if that is less, and tells whether it is.
    #[inline(always)]
    pub fn lower_to(&mut self, offer: Self) -> bool {
        let is_less = offer < *self;
        if is_less {
            *self = offer;
        }
        is_less
    }

    /// The cost, if there is an end. It fails if that is too large to hold.
    pub fn total(self, is_real: bool) -> Result<Option<Weight>> {
        if self == Self::OVERFLOW {
            let limit = if is_real {
                "the largest double"
            } else {
                "2^64 - 1"
            };
            return Err(Error::input(format!(
                "the sum of the weights overflows: it is above {limit}"
            )));
        }
        Ok((self != Self::ENDLESS).then(|| Weight::from_bits(self.cost, is_real)))
    }

    /// The double that is nearest to the cost, if there is an end and its cost can be held.
    #[inline(always)]
    pub fn approximate(self, is_real: bool) -> Option<f64> {
        (self < Self::OVERFLOW).then(|| Weight::from_bits(self.cost, is_real).to_f64())
    }

    #[inline(always)]
    fn key(self) -> u128 {
        u128::from(self.cost) << u32::BITS | u128::from(self.plies)
    }
}

impl Ord for Label {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Label {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
