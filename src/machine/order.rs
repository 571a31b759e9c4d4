//! Finds the order of keys without moving them, so that what belongs to each can follow it.
//!
//! Each key's highest bits that vary are put above its place in one word, and the words are radix-sorted. Keys that
//! this leaves tied are compared.

use super::key::Key;
use super::sort::{MIN_KEYS, distribute, high_digits};

/// It keeps its buffers from one call to the next.
#[derive(Default)]
pub struct Order {
    words: Vec<u64>,
    spare: Vec<u64>,
}

impl Order {
    /// The places of `keys`, from that of the least. Equal keys keep their order. There must be fewer than 2³².
    #[inline(always)]
    pub fn of<K: Key>(&mut self, keys: &[K]) -> &[u64] {
        let Self { words, spare } = self;
        let place_bits = (keys.len() as u64).bit_len();
        let place_mask = u64::mask(place_bits);
        let varying = keys.iter().fold(K::ZERO, |bits, &key| bits | key ^ keys[0]);
        let dropped_bits = varying.bit_len().saturating_sub(u64::BITS - place_bits);

        let word_of =
            |(place, &key): (usize, &K)| (key >> dropped_bits).low() << place_bits | place as u64;
        words.clear();
        words.extend(keys.iter().enumerate().map(word_of));

        let mut unsorted_bits = place_bits;
        if keys.len() < MIN_KEYS {
            words.sort_unstable();
        } else {
            let digits;
            (digits, unsorted_bits) = high_digits(words, place_bits);
            spare.resize(words.len(), 0);
            for digit in digits {
                distribute(words, spare, digit);
                std::mem::swap(words, spare);
            }
        }

        if dropped_bits > 0 || unsorted_bits > place_bits {
            for tied in words.chunk_by_mut(|a, b| a >> unsorted_bits == b >> unsorted_bits) {
                tied.sort_unstable_by_key(|&word| (keys[(word & place_mask) as usize], word));
            }
        }
        for word in words.iter_mut() {
            *word &= place_mask;
        }
        words
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn check<K: Key>(keys: &[K], order: &mut Order) {
        let mut expected = Vec::from_iter(0..keys.len() as u64);
        expected.sort_by_key(|&place| keys[place as usize]);
        assert_eq!(order.of(keys), expected);
    }

    proptest! {
        #![proptest_config(crate::testing::config(500))]

        #[test]
        fn it_is_that_of_a_stable_sort(seed: u64, len in 0..300usize, masks: [u128; 5], thinning in 1..6usize) {
            let mut random = fastrand::Rng::with_seed(seed);
            let varying = masks[..thinning].iter().fold(u128::MAX >> random.u32(..128), |bits, mask| bits & mask);
            let fixed = random.u128(..);
            // Few keys differ in their high halves, so those alone leave ties.
            let highs = [random.u128(..) << 64, random.u128(..) << 64];
            let mut key = || fixed ^ varying & (highs[random.usize(..2)] | u128::from(random.u64(..)));
            let wide = Vec::from_iter((0..len).map(|_| key()));

            let mut order = Order::default();
            check(&wide, &mut order);
            check(&Vec::from_iter(wide.iter().map(|key| key.low())), &mut order);
        }
    }
}
