//! Seeded random numbers: SplitMix64.
//!
//! It is written out so that a seed does not depend on a library's version or the size of a word. For the same reason,
//! the order in which a generator draws its numbers is part of its output.

use crate::answer::statement::Bounds;

/// The step of the state: 2⁶⁴ divided by the golden ratio.
const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// A stream of random numbers.
pub struct Random {
    state: u64,
}

impl Random {
    /// One of a seed's independent streams.
    pub fn new(seed: u64, stream: u64) -> Self {
        let from_seed = Self { state: seed }.next();
        let from_stream = Self { state: !stream }.next();
        Self {
            state: from_seed ^ from_stream,
        }
    }

    fn next(&mut self) -> u64 {
        self.state = self.state.wrapping_add(GAMMA);
        // The shifts and factors are those of SplitMix64's finaliser.
        let mut mixed = self.state;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// From `low` to `high`, both included.
    pub fn within(&mut self, low: u32, high: u32) -> u32 {
        let choices = u64::from(high - low) + 1;
        low + (self.next() % choices) as u32
    }

    /// A number within bounds of any width.
    pub fn among(&mut self, bounds: Bounds) -> i64 {
        let choices = u128::from(bounds.greatest.abs_diff(bounds.least)) + 1;
        let offset = u128::from(self.next()) % choices;
        bounds.least.wrapping_add_unsigned(offset as u64)
    }

    /// From 0 to just below `bound`.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.within(0, bound - 1)
    }

    /// True in so many draws of a hundred.
    pub fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    /// True in half of the draws.
    pub fn coin(&mut self) -> bool {
        self.chance(50)
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize]
    }

    /// Fisher and Yates's shuffle, from the front.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 1..items.len() {
            let other = self.within(0, index as u32);
            items.swap(index, other as usize);
        }
    }
}
