//! Sorts keys and drops their repeats.
//!
//! A radix sort on the high bits in which they differ brings close keys together. Each such cluster is then finished by
//! itself: a large one by setting bits in a bitmap and reading them back, which takes a third of the time of more radix
//! passes, and a small one by comparing.

use super::buffer::afforded;
use super::key::Key;

/// Fewer keys are sorted sooner by comparing them.
pub(super) const MIN_KEYS: usize = if cfg!(test) { 8 } else { 256 };
/// So few ascending runs are merged sooner.
const MAX_MERGED_RUNS: usize = 4;
/// Keys that differ in more digits are mostly told apart by so many.
const MAX_PASSES: usize = 3;
/// The counts of a digit this wide stay in the first-level cache.
const MAX_DIGIT_BITS: u32 = 12;
const MAX_BUCKETS: usize = 1 << MAX_DIGIT_BITS;
/// The bitmap covers up to so many low bits, and has at most 2⁷ bits for each key.
const MAX_BITMAP_BITS: u32 = 24;
const BITMAP_BITS_A_KEY: u32 = 7;
/// Bits are read back so many at a time, whether they are there or not, since that takes fewer branches.
const BURST: usize = 4;

/// What a sort keeps from one call to the next.
#[derive(Default)]
pub struct Scratch<K> {
    spare: Vec<K>,
    bitmap: Bitmap,
}

#[inline(always)]
pub fn sort_unique<K: Key>(keys: &mut Vec<K>, scratch: &mut Scratch<K>) {
    let len = keys.len();
    if len < MIN_KEYS || u32::try_from(len).is_err() {
        keys.sort_unstable();
        keys.dedup();
        return;
    }
    let Scratch { spare, bitmap } = scratch;
    if spare.capacity() < len + BURST {
        make_room(keys, spare);
    }
    let low_bits = MAX_BITMAP_BITS.min(len.ilog2() + BITMAP_BITS_A_KEY);
    let (digits, unsorted_bits) = high_digits(keys, low_bits);
    if !digits.is_empty() && descents(keys) < MAX_MERGED_RUNS {
        // This sort finds ascending runs, and merges them.
        keys.sort();
        spare.resize(len, K::ZERO);
        let kept = copy_distinct(keys, spare);
        spare.truncate(kept);
        return std::mem::swap(keys, spare);
    }

    spare.resize(len, K::ZERO);
    for digit in digits {
        distribute(keys, spare, digit);
        std::mem::swap(keys, spare);
    }

    spare.resize(len + BURST, K::ZERO);
    let mut kept = 0;
    let mut rest = &mut keys[..];
    while !rest.is_empty() {
        let (in_order, cluster) = split_at_disorder(&mut rest, unsorted_bits);
        kept += copy_distinct(in_order, &mut spare[kept..]);
        let out = &mut spare[kept..];
        kept += if cluster.len() >= MIN_KEYS && unsorted_bits == low_bits {
            bitmap.sort(cluster, low_bits, out)
        } else {
            cluster.sort_unstable();
            copy_distinct(cluster, out)
        };
    }
    spare.truncate(kept);
    std::mem::swap(keys, spare);
}

#[inline(always)]
fn descents<K: Key>(keys: &[K]) -> usize {
    keys.windows(2).filter(|pair| pair[0] > pair[1]).count()
}

/// Makes both buffers anew and larger. Large ones then lie in huge pages, into which a pass scatters much faster.
#[cold]
fn make_room<K: Key>(keys: &mut Vec<K>, spare: &mut Vec<K>) {
    let capacity = keys.len().next_power_of_two() + BURST;
    *spare = afforded(capacity);
    spare.truncate(keys.len());
    spare.copy_from_slice(keys);
    std::mem::swap(keys, spare);
    *spare = afforded(capacity);
}

/// Takes the first clusters that are in order as they are, and the one after them. The keys of a cluster differ only in
/// so many low `bits`, and the higher ones ascend.
#[inline(always)]
fn split_at_disorder<'k, K: Key>(keys: &mut &'k mut [K], bits: u32) -> (&'k [K], &'k mut [K]) {
    let Some(descent) = keys.windows(2).position(|pair| pair[0] > pair[1]) else {
        let all = std::mem::take(keys);
        return (all, &mut []);
    };
    let high = keys[descent] >> bits;
    let before = keys[..descent].iter().rposition(|&key| key >> bits != high);
    let start = before.map_or(0, |before| before + 1);
    let end = descent + gallop(&keys[descent..], |&key| key >> bits == high);
    let (in_order, cluster) = keys
        .split_off_mut(..end)
        .unwrap_or_default()
        .split_at_mut(start);
    (in_order, cluster)
}

/// `partition_point`, in a time that grows with the answer, not with the slice.
#[inline(always)]
pub fn gallop<T>(items: &[T], is_before: impl Fn(&T) -> bool) -> usize {
    let mut start = 0;
    let mut end = 1;
    while end < items.len() && is_before(&items[end - 1]) {
        start = end;
        end *= 2;
    }
    start + items[start..end.min(items.len())].partition_point(is_before)
}

/// Some neighbouring bits of a key.
#[derive(Clone, Copy)]
pub(super) struct Digit {
    shift: u32,
    bits: u32,
}

impl Digit {
    #[inline(always)]
    fn of<K: Key>(self, key: K) -> usize {
        (key >> self.shift).low() as usize & ((1 << self.bits) - 1) & (MAX_BUCKETS - 1)
    }
}

/// Digits that cover the bits above `low_bits` in which the keys differ, the least first, or the highest few of them;
/// and the bits that they leave unsorted.
#[inline(always)]
pub(super) fn high_digits<K: Key>(keys: &[K], low_bits: u32) -> (Vec<Digit>, u32) {
    let varying = keys.iter().fold(K::ZERO, |bits, &key| bits | key ^ keys[0]);
    let varying = varying.into() & !u128::mask(low_bits);

    // Among the widths that take the fewest passes, the narrowest scatters least.
    let widest = keys.len().ilog2().min(MAX_DIGIT_BITS);
    let covers = (widest / 2..=widest).map(|bits| cover(varying, bits));
    let mut digits = covers.min_by_key(Vec::len).unwrap_or_default();
    if digits.len() <= MAX_PASSES {
        return (digits, low_bits);
    }
    digits.drain(..digits.len() - MAX_PASSES);
    let unsorted_bits = digits[0].shift;
    (digits, unsorted_bits)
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
pub(super) fn distribute<K: Key>(from: &[K], to: &mut [K], digit: Digit) {
    let mut places = [0u32; MAX_BUCKETS];
    for &key in from {
        places[digit.of(key)] += 1;
    }
    let mut start = 0;
    for place in &mut places[..1 << digit.bits] {
        let count = *place;
        *place = start;
        start += count;
    }
    for &key in from {
        let place = &mut places[digit.of(key)];
        to[*place as usize] = key;
        *place += 1;
    }
}

/// Copies sorted keys without their repeats, and returns how many those are. It has no branch to mispredict.
#[inline(always)]
fn copy_distinct<K: Key>(keys: &[K], out: &mut [K]) -> usize {
    let Some(&first) = keys.first() else {
        return 0;
    };
    out[0] = first;
    let mut kept = 1;
    for pair in keys.windows(2) {
        out[kept] = pair[1];
        kept += usize::from(pair[0] != pair[1]);
    }
    kept
}

/// A bit for each number, and in `summary` one for each word of those. Between sorts all are clear.
#[derive(Default)]
struct Bitmap {
    words: Vec<u64>,
    summary: Vec<u64>,
}

impl Bitmap {
    const WORD: usize = u64::BITS as usize;

    /// Writes the distinct keys of a cluster in order, and returns how many they are. They differ only in so many low
    /// `bits`, and `out` has room for a burst beyond them.
    #[inline(always)]
    fn sort<K: Key>(&mut self, keys: &[K], bits: u32, out: &mut [K]) -> usize {
        let words = (1usize << bits).div_ceil(Self::WORD);
        if self.words.len() < words {
            self.words = afforded(words);
            self.summary = vec![0; words.div_ceil(Self::WORD)];
        }
        let summary = &mut self.summary[..words.div_ceil(Self::WORD)];
        let words = &mut self.words[..words];
        for key in keys {
            let number = (key.low() & u64::mask(bits)) as usize;
            let word = number / Self::WORD;
            words[word] |= 1 << (number % Self::WORD);
            summary[word / Self::WORD] |= 1 << (word % Self::WORD);
        }

        let high = keys[0] >> bits << bits;
        let mut len = 0;
        for (group, filled) in summary.iter_mut().enumerate() {
            while *filled != 0 {
                let word = group * Self::WORD + filled.trailing_zeros() as usize;
                *filled &= *filled - 1;
                let first = high | K::from((word * Self::WORD) as u64);
                len += list_bits(std::mem::take(&mut words[word]), first, &mut out[len..]);
            }
        }
        len
    }
}

/// Writes the keys that the bits of a word stand for, counting from `first`, and returns how many they are.
#[inline(always)]
fn list_bits<K: Key>(mut word: u64, first: K, out: &mut [K]) -> usize {
    let len = word.count_ones() as usize;
    for burst in out.as_chunks_mut::<BURST>().0 {
        for key in burst {
            *key = first | K::from(word.trailing_zeros().into());
            word &= word.wrapping_sub(1);
        }
        if word == 0 {
            break;
        }
    }
    len
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;

    fn check<K: Key>(mut keys: Vec<K>) {
        let expected = Vec::from_iter(BTreeSet::from_iter(keys.clone()));
        sort_unique(&mut keys, &mut Scratch::default());
        assert_eq!(keys, expected);
    }

    proptest! {
        #![proptest_config(crate::testing::config(300))]

        #[test]
        fn it_agrees_with_a_set(
            random in prop::collection::vec(any::<u128>(), 0..600),
            fixed: u128,
            fields in prop::collection::vec((prop_oneof![0..8u32, 0..128u32], 0..20u32), 0..5),
        ) {
            let varying = fields.iter().fold(0, |all, &(shift, bits)| all | u128::mask(bits) << shift);
            let keys: Vec<_> = random.iter().map(|bits| fixed ^ bits & varying).collect();
            check(keys.iter().map(|&key| key as u64).collect());
            check(keys);
        }
    }
}
