//! Makes weights, or the numbers of an array, smaller and rounder. No step takes one away from 0, so they come to an end.

use crate::answer::statement::Bounds;

const RADIX: u64 = 10;
/// Above this, a number would take too many steps of one.
const MAX_COUNTED_DOWN: u64 = 100;

/// What is done to a span of numbers. Each keeps its sign. The steps that take off most come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NumberStep {
    ToZero,
    ToOne,
    /// 734, 12 and 999 become 2, 1 and 3.
    ToRanks,
    /// 734 becomes 73.
    DropLastDigit,
    /// 734 becomes 700, that 600, and 100 becomes 90.
    ToRounder,
    LessOne,
}

impl NumberStep {
    pub const ALL: [Self; 6] = [
        Self::ToZero,
        Self::ToOne,
        Self::ToRanks,
        Self::DropLastDigit,
        Self::ToRounder,
        Self::LessOne,
    ];

    pub fn apply(self, numbers: Vec<&mut i64>, bounds: Bounds) {
        let mut magnitudes = Vec::new();
        if self == Self::ToRanks {
            magnitudes.extend(numbers.iter().map(|number| number.unsigned_abs()));
            magnitudes.sort_unstable();
            magnitudes.dedup();
        }
        let first_rank = bounds.simplest().unsigned_abs().max(1);
        for number in numbers {
            let old = number.unsigned_abs();
            let new = match self {
                Self::ToZero => 0,
                Self::ToOne => 1,
                Self::ToRanks => first_rank + magnitudes.partition_point(|&less| less < old) as u64,
                Self::DropLastDigit => old / RADIX,
                Self::ToRounder => first_digit_alone(old.saturating_sub(1)),
                Self::LessOne if old <= MAX_COUNTED_DOWN => old.saturating_sub(1),
                Self::LessOne => old,
            };
            if new < old {
                *number = bounds.clamp(number.signum() * new as i64);
            }
        }
    }
}

/// A number with zeros for all its digits but the first.
fn first_digit_alone(number: u64) -> u64 {
    let unit = RADIX.pow(number.checked_ilog(RADIX).unwrap_or(0));
    number / unit * unit
}
