//! Sorts keys and drops their repeats, by a radix sort on just the bits in which they differ.

use super::key::Key;

/// Fewer keys are sorted sooner by comparing them.
const MIN_KEYS: usize = if cfg!(test) { 8 } else { 256 };
/// So are keys that would take more passes.
const MAX_PASSES: usize = 6;
/// The counts of a digit this wide stay in the first-level cache.
const MAX_DIGIT_BITS: u32 = 12;
const MAX_BUCKETS: usize = 1 << MAX_DIGIT_BITS;

/// `spare` is scratch space.
#[inline(always)]
pub fn sort_unique<K: Key>(keys: &mut Vec<K>, spare: &mut Vec<K>) {
    match digits(keys) {
        Some(digits) => {
            spare.resize(keys.len(), K::ZERO);
            for digit in digits {
                distribute(keys, spare, digit);
                std::mem::swap(keys, spare);
            }
        }
        None => keys.sort_unstable(),
    }
    drop_repeats(keys);
}

/// Some neighbouring bits of a key.
#[derive(Clone, Copy)]
struct Digit {
    shift: u32,
    bits: u32,
}

impl Digit {
    #[inline(always)]
    fn of<K: Key>(self, key: K) -> usize {
        (key >> self.shift).low() as usize & ((1 << self.bits) - 1) & (MAX_BUCKETS - 1)
    }
}

/// Digits that cover the bits in which the keys differ, the least first; or `None` if a radix sort does not pay.
#[inline(always)]
fn digits<K: Key>(keys: &[K]) -> Option<Vec<Digit>> {
    if keys.len() < MIN_KEYS || u32::try_from(keys.len()).is_err() {
        return None;
    }
    let varying = keys.iter().fold(K::ZERO, |bits, &key| bits | key ^ keys[0]);
    let varying: u128 = varying.into();

    // Among the widths that take the fewest passes, the narrowest scatters least.
    let widest = keys.len().ilog2().min(MAX_DIGIT_BITS);
    let covers = (widest / 2..=widest).map(|bits| cover(varying, bits));
    covers
        .min_by_key(Vec::len)
        .filter(|digits| digits.len() <= MAX_PASSES)
}

fn cover(mut varying: u128, bits: u32) -> Vec<Digit> {
    let mut digits = Vec::new();
    while varying != 0 {
        let shift = varying.trailing_zeros();
        digits.push(Digit { shift, bits });
        varying &= !(u128::mask(bits) << shift);
    }
    digits
}

/// A stable counting sort by one digit.
#[inline(always)]
fn distribute<K: Key>(from: &[K], to: &mut [K], digit: Digit) {
    let mut places = [0u32; MAX_BUCKETS];
    for &key in from {
        places[digit.of(key)] += 1;
    }
    let mut start = 0;
    for place in &mut places[..1 << digit.bits] {
        start += std::mem::replace(place, start);
    }
    for &key in from {
        let place = &mut places[digit.of(key)];
        to[*place as usize] = key;
        *place += 1;
    }
}

/// `Vec::dedup` without its branch, which repeats would make unpredictable.
#[inline(always)]
fn drop_repeats<K: Key>(keys: &mut Vec<K>) {
    let all = &mut keys[..];
    let Some(&(mut previous)) = all.first() else {
        return;
    };
    let mut kept = 1;
    for index in 1..all.len() {
        let key = all[index];
        all[kept] = key;
        kept += usize::from(key != previous);
        previous = key;
    }
    keys.truncate(kept);
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;

    fn check<K: Key>(mut keys: Vec<K>) {
        let expected = Vec::from_iter(BTreeSet::from_iter(keys.clone()));
        sort_unique(&mut keys, &mut Vec::new());
        assert_eq!(keys, expected);
    }

    proptest! {
        #![proptest_config(crate::testing::config(300))]

        #[test]
        fn it_agrees_with_a_set(
            random in prop::collection::vec(any::<u128>(), 0..600),
            fixed: u128,
            fields in prop::collection::vec((0..128u32, 0..20u32), 0..5),
        ) {
            let varying = fields.iter().fold(0, |all, &(shift, bits)| all | u128::mask(bits) << shift);
            let keys: Vec<_> = random.iter().map(|bits| fixed ^ bits & varying).collect();
            check(keys.iter().map(|&key| key as u64).collect());
            check(keys);
        }
    }
}
