//! A hash index that threads share. It maps hashes to 32-bit slots, and leaves it to the caller to compare.
//!
//! It is an array of cache lines, each with twelve one-byte tags and twelve slots; a full line spills into the next.
//! Entries are only ever added. A writer marks a line busy, fills its next place, and then raises its count, so readers
//! take no lock and see only whole entries.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::buffer::{prefetch, zeroed};
use super::{bits, simd};
use crate::error::Result;

const WIDTH: usize = 12;
/// The mean entries in a line at which the index is full. Beyond it, spills cost more than the memory saves.
const LOAD: usize = 9;
/// In the second word of tags, whose last byte is the count.
const BUSY: u64 = 1 << 63;

#[repr(C)]
pub struct Line {
    tags: [AtomicU64; 2],
    slots: [AtomicU32; WIDTH],
}

#[derive(Default)]
pub struct Index {
    /// The lines, and room to align them. Asking the allocator for that would touch every page at once.
    words: Vec<AtomicU64>,
}

impl Index {
    pub fn new(lines: usize) -> Result<Self> {
        zeroed(lines.saturating_mul(8).saturating_add(7)).map(|words| Self { words })
    }

    /// The lines that `entries` call for. A small index grows fast, since growing costs time.
    pub fn lines_for(&self, entries: usize) -> usize {
        let (needed, lines) = (entries.div_ceil(LOAD), self.words.len() / 8);
        if needed <= lines {
            lines
        } else {
            needed
                .next_power_of_two()
                .max(if lines < 1 << 19 { 4 * lines } else { 0 })
        }
    }

    #[inline(always)]
    pub fn lines(&self) -> Lines<'_> {
        let skip = (self.words.as_ptr().addr().wrapping_neg() % 64 / 8).min(self.words.len());
        // SAFETY: that many lines of eight words fit after `skip`, which is below 8. Both types are atomics, for which
        // any bits are valid, and the words are never used as such.
        Lines(unsafe {
            std::slice::from_raw_parts(self.words.as_ptr().add(skip).cast(), self.words.len() / 8)
        })
    }
}

#[derive(Clone, Copy)]
pub struct Lines<'a>(&'a [Line]);

/// Where a search has ended in vain: a line that had room, and its tags as they were seen.
pub struct Gap<'a> {
    line: &'a Line,
    tags: [u64; 2],
    hash: u64,
}

#[inline(always)]
fn count(tags: [u64; 2]) -> usize {
    (tags[1] >> 56) as usize % 16
}

impl Line {
    /// The tags, and the places whose tag is that of `hash`.
    #[inline(always)]
    fn read(&self, hash: u64) -> ([u64; 2], u64) {
        let high = self.tags[1].load(Acquire);
        let tags = [self.tags[0].load(Relaxed), high];
        let equal = simd::matches(&bytemuck::cast(tags.map(u64::to_le)), (hash >> 8) as u8);
        (tags, u64::from(equal) & ((1 << count(tags)) - 1))
    }
}

impl<'a> Lines<'a> {
    pub fn len(self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn home(self, hash: u64) -> usize {
        (((hash >> 32) * self.0.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn prefetch(self, hash: u64) {
        prefetch(self.0, self.home(hash));
    }

    /// The slot that most likely goes with `hash`, or else 0, without a branch. If a spill is likely, that is fetched.
    #[inline(always)]
    pub fn guess(self, hash: u64) -> u32 {
        let home = self.home(hash);
        let (tags, places) = self.0[home].read(hash);
        prefetch(self.0, home + usize::from(count(tags) == WIDTH));
        let first =
            self.0[home].slots[(places | 1 << (WIDTH - 1)).trailing_zeros() as usize].load(Relaxed);
        first & u32::from(places == 0).wrapping_sub(1)
    }

    /// Room for an entry that is known to be new.
    #[inline(always)]
    pub fn gap(self, hash: u64) -> Gap<'a> {
        let mut at = self.home(hash);
        loop {
            let (line, tags) = (&self.0[at], self.0[at].read(hash).0);
            if count(tags) < WIDTH {
                return Gap { line, tags, hash };
            }
            at = if at + 1 == self.0.len() { 0 } else { at + 1 };
        }
    }

    /// The slot that `is_it` accepts. The index must not be empty, or filled beyond what it was made for.
    #[inline(always)]
    pub fn find(self, hash: u64, mut is_it: impl FnMut(u32) -> bool) -> Result<u32, Gap<'a>> {
        let mut at = self.home(hash);
        loop {
            let line = &self.0[at];
            let (tags, places) = line.read(hash);
            for place in bits::ones(places) {
                let slot = line.slots[place].load(Relaxed);
                if is_it(slot) {
                    return Ok(slot);
                }
            }
            if count(tags) < WIDTH {
                return Err(Gap { line, tags, hash });
            }
            at = if at + 1 == self.0.len() { 0 } else { at + 1 };
        }
    }
}

impl Gap<'_> {
    /// Adds an entry, unless another thread has come to the line first: then the search must be repeated. What `slot`
    /// writes is visible to whoever finds the entry. It must not panic.
    #[inline(always)]
    pub fn fill(self, slot: impl FnOnce() -> u32) -> bool {
        let (
            place,
            Self {
                line,
                tags: [low, high],
                hash,
            },
        ) = (count(self.tags), self);
        if line.tags[1]
            .compare_exchange(high & !BUSY, high | BUSY, Acquire, Relaxed)
            .is_err()
        {
            std::thread::yield_now();
            return false;
        }
        line.slots[place].store(slot(), Relaxed);
        let tag = u128::from((hash >> 8) as u8) << (8 * place);
        line.tags[0].store(low | tag as u64, Relaxed);
        line.tags[1].store((high & !BUSY | (tag >> 64) as u64) + (1 << 56), Release);
        true
    }
}
