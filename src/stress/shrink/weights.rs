//! Makes a graph's weights lighter and rounder. Every step lowers a weight or leaves it, so the steps come to an end.

use crate::stress::case::Edge;

const RADIX: u64 = 10;

/// What is done to the weights of a span of edges. The steps that take off most come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WeightStep {
    ToZero,
    ToOne,
    /// 734 becomes 73.
    DropLastDigit,
    /// 734 becomes 700, that 600, and 100 becomes 90.
    ToRounder,
}

impl WeightStep {
    pub const ALL: [Self; 4] = [
        Self::ToZero,
        Self::ToOne,
        Self::DropLastDigit,
        Self::ToRounder,
    ];

    pub fn apply(self, edges: &mut [Edge]) {
        for Edge { weight, .. } in edges {
            *weight = match self {
                Self::ToZero => 0,
                Self::ToOne => (*weight).min(1),
                Self::DropLastDigit => *weight / RADIX,
                Self::ToRounder => first_digit_alone(weight.saturating_sub(1)),
            };
        }
    }
}

/// A number with zeros for all its digits but the first.
fn first_digit_alone(number: u64) -> u64 {
    let unit = RADIX.pow(number.checked_ilog(RADIX).unwrap_or(0));
    number / unit * unit
}
