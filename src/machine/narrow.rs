//! Numbers side by side, in so many bytes each as the largest needs, the least byte first.
//!
//! Each is read or written as a whole key, so the bytes must be followed by a key's worth of padding. The bounds are
//! checked once for a list, which halves the time of a loop over it.

use std::ops::Range;

use super::buffer::prefetch;
use super::key::Key;

/// The bytes that so many numbers take, with their padding. If that overflows it is more than any slice holds, which
/// the unchecked reads and writes rely on.
pub const fn bytes_for<K: Key>(len: usize, width: usize) -> usize {
    len.saturating_mul(width).saturating_add(size_of::<K>())
}

/// Writes numbers that each fit in `width` bytes.
#[inline(always)]
pub fn write<K: Key>(numbers: &[K], less: K, width: usize, bytes: &mut [u8]) {
    assert!(width <= size_of::<K>() && bytes_for::<K>(numbers.len(), width) <= bytes.len());
    for (index, &number) in numbers.iter().enumerate() {
        // SAFETY: the assertion leaves room for a whole key at each place.
        let place =
            unsafe { bytes.get_unchecked_mut(index * width..index * width + size_of::<K>()) };
        // The next number writes over the high bytes.
        (number - less).store(place);
    }
}

#[derive(Clone, Copy)]
pub struct Narrow<'a, K> {
    bytes: &'a [u8],
    len: usize,
    width: usize,
    mask: K,
}

impl<'a, K: Key> Narrow<'a, K> {
    /// The first `len` numbers in `bytes`. There must be one.
    #[inline(always)]
    pub fn new(bytes: &'a [u8], len: usize, width: usize) -> Self {
        assert!((1..=size_of::<K>()).contains(&width));
        assert!((1..=bytes.len()).contains(&len) && bytes_for::<K>(len, width) <= bytes.len());
        Self {
            bytes,
            len,
            width,
            mask: K::mask(u8::BITS * width as u32),
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// An index past the end gives the last number.
    #[inline(always)]
    pub fn get(&self, index: usize) -> K {
        let start = index.min(self.len - 1) * self.width;
        // SAFETY: `new` has made sure that there is a whole key at the place of each number.
        K::load(unsafe { self.bytes.get_unchecked(start..start + size_of::<K>()) }) & self.mask
    }

    /// Asks for all the numbers to be brought into the cache.
    #[inline(always)]
    pub fn prefetch(&self) {
        const CACHE_LINE: usize = 64;

        for start in (0..self.len * self.width).step_by(CACHE_LINE) {
            prefetch(self.bytes, start);
        }
    }

    /// Appends some of the numbers, each with `more` added.
    #[inline(always)]
    pub fn append_to(self, range: Range<usize>, more: K, out: &mut Vec<K>) {
        out.extend(range.map(move |index| self.get(index) + more));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_size_does_not_wrap_round() {
        assert_eq!(bytes_for::<u64>(usize::MAX / 8 + 1, 8), usize::MAX);
        assert_eq!(bytes_for::<u64>(usize::MAX - 1, 1), usize::MAX);
    }

    proptest! {
        #![proptest_config(crate::testing::config(100))]

        #[test]
        fn numbers_come_back(wide in prop::collection::vec(any::<u128>(), 1..20), width in 1..=16usize) {
            let numbers: Vec<_> = wide.iter().map(|number| number >> (128 - 8 * width)).collect();
            let mut bytes = vec![u8::MAX; bytes_for::<u128>(numbers.len(), width)];
            write(&numbers, 0, width, &mut bytes);
            prop_assert_eq!(&bytes[..width], &numbers[0].to_le_bytes()[..width]);

            let mut read = Vec::<u128>::new();
            Narrow::new(&bytes, numbers.len(), width).append_to(0..numbers.len(), 0, &mut read);
            prop_assert_eq!(read, numbers);
        }
    }
}
