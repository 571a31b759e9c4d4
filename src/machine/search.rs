//! Many searches of short sorted lists at once.
//!
//! The searches halve their lists in step and without branches, so that their loads overlap. Each stops at a window of
//! 64 bytes, which one vector comparison covers.

use std::hint::select_unpredictable;

use bytemuck::Pod;

use super::buffer::prefetch;

/// The searches that run in step.
pub const LANES: usize = 32;
/// The items must be followed by this many bytes of padding.
pub const WINDOW_BYTES: usize = 64;
/// The place of what is not found.
pub const ABSENT: u32 = u32::MAX;

/// For each lane, a sorted range of the items, and what to find there.
pub struct Searches<T> {
    pub starts: [u32; LANES],
    pub lens: [u32; LANES],
    pub wanted: [T; LANES],
}

/// The place of each wanted item.
#[inline(always)]
pub fn find<T: Pod + Ord>(items: &[T], searches: Searches<T>) -> [u32; LANES] {
    #[cfg(target_arch = "x86_64")]
    if super::simd::has_avx2() {
        // SAFETY: the processor has the features.
        return unsafe { avx2::find(items, searches) };
    }
    find_with(items, searches, position)
}

/// `position` gives the first place of an item in a window, or else one past the window.
#[inline(always)]
fn find_with<T: Pod + Ord>(
    items: &[T],
    searches: Searches<T>,
    position: impl Fn(&[T], T) -> u32,
) -> [u32; LANES] {
    let window = WINDOW_BYTES / size_of::<T>();
    let Searches {
        mut starts,
        mut lens,
        wanted,
    } = searches;

    let mut longest = lens.into_iter().max().unwrap_or(0);
    while longest as usize > window {
        for lane in 0..LANES {
            let half = lens[lane] / 2;
            let middle = starts[lane] + half;
            let is_upper = items[middle as usize] <= wanted[lane];
            starts[lane] = select_unpredictable(is_upper, middle, starts[lane]);
            lens[lane] -= half;
            prefetch(items, (starts[lane] + lens[lane] / 2) as usize);
        }
        longest -= longest / 2;
    }

    for start in starts {
        prefetch(items, start as usize);
        prefetch(items, start as usize + window - 1);
    }
    let mut places = [ABSENT; LANES];
    for lane in 0..LANES {
        let offset = position(&items[starts[lane] as usize..][..window], wanted[lane]);
        places[lane] = select_unpredictable(offset < lens[lane], starts[lane] + offset, ABSENT);
    }
    places
}

#[inline(always)]
fn position<T: Pod + Ord>(window: &[T], wanted: T) -> u32 {
    let place = window.iter().position(|&item| item == wanted);
    place.unwrap_or(window.len()) as u32
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{__m256i, _mm256_cmpeq_epi8, _mm256_movemask_epi8};

    use bytemuck::{Pod, cast_slice, cast_slice_mut, pod_read_unaligned};

    use super::{LANES, Searches};

    const VECTOR_BYTES: usize = size_of::<__m256i>();

    #[target_feature(enable = "avx2,bmi1,bmi2")]
    pub fn find<T: Pod + Ord>(items: &[T], searches: Searches<T>) -> [u32; LANES] {
        super::find_with(items, searches, |window, wanted| position(window, wanted))
    }

    /// Compares bytes, so that it serves items of any size.
    #[inline]
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    fn position<T: Pod>(window: &[T], wanted: T) -> u32 {
        let size = size_of::<T>() as u32;
        let mut pattern: [__m256i; 1] = bytemuck::Zeroable::zeroed();
        cast_slice_mut(&mut pattern).fill(wanted);

        let equal_bytes = |half: &[u8]| {
            let is_equal = _mm256_cmpeq_epi8(pod_read_unaligned(half), pattern[0]);
            u64::from(_mm256_movemask_epi8(is_equal) as u32)
        };
        let (low, high) = cast_slice::<T, u8>(window).split_at(VECTOR_BYTES);
        let mut equal = equal_bytes(low) | equal_bytes(high) << VECTOR_BYTES;

        // An item's first bit stays set if all its bits are.
        for step in 0..size.ilog2() {
            equal &= equal >> (1 << step);
        }
        let first_bits = u64::MAX / ((1 << size) - 1);
        (equal & first_bits).trailing_zeros() / size
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Each lane searches one of the lists for a number that is often in it.
    fn check<T: Pod + Ord>(lists: &[Vec<u16>], wanted: [u16; LANES], widen: impl Fn(u16) -> T) {
        let mut items = Vec::new();
        let mut starts = [0; LANES];
        let mut lens = [0; LANES];
        let mut expected = [ABSENT; LANES];
        let wanted = wanted.map(&widen);
        for (lane, list) in lists.iter().enumerate() {
            let mut list: Vec<T> = list.iter().map(|&item| widen(item)).collect();
            list.sort_unstable();
            list.dedup();
            starts[lane] = items.len() as u32;
            lens[lane] = list.len() as u32;
            if let Ok(place) = list.binary_search(&wanted[lane]) {
                expected[lane] = starts[lane] + place as u32;
            }
            items.extend(list);
        }
        items.extend([T::zeroed(); WINDOW_BYTES]);

        let searches = || Searches {
            starts,
            lens,
            wanted,
        };
        assert_eq!(find_with(&items, searches(), position), expected);
        assert_eq!(find(&items, searches()), expected);
    }

    proptest! {
        #![proptest_config(crate::testing::config(100))]

        #[test]
        fn both_paths_agree_with_a_binary_search(
            lists in prop::collection::vec(prop::collection::vec(0..300u16, 0..300), LANES),
            wanted in prop::array::uniform32(0..300u16),
        ) {
            check(&lists, wanted, |item| item);
            check(&lists, wanted, |item| u32::from(item) << 15);
            check(&lists, wanted, |item| u64::from(item) << 50);
            check(&lists, wanted, |item| u128::from(item) << 115 | 1);
        }
    }
}
