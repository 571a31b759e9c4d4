//! A hash index that threads share. It maps hash codes to slots, and leaves it to the caller to compare members.
//!
//! It is an array of cache lines, each with twelve one-byte tags and twelve slots; a full line spills into the next
//! (linear probing). Entries are only ever added. A writer marks a line busy, fills its next entry, and then raises
//! its count, so readers take no lock and see only whole entries. A search ends at the first line with room, so the
//! index must never fill up: its owner keeps to [`Index::lines_for`].

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::Slot;
use crate::error::Result;
use crate::machine::buffer::{prefetch, zeroed};
use crate::machine::{bits, simd};

pub const LINE_BYTES: usize = size_of::<Line>();
const LINE_WORDS: usize = LINE_BYTES / size_of::<AtomicU64>();
/// As many entries as fit in 64 bytes.
const LINE_ENTRIES: usize = 12;
/// The mean entries in a line at which the index is full. Beyond it, spills cost more than the memory saves.
const MAX_LOAD: usize = 9;
/// Rebuilding costs time, so an index of fewer lines than this (32 MiB) grows by more than doubling.
const SMALL_INDEX: usize = 1 << 19;
const SMALL_GROWTH: usize = 4;

/// A member's hash. The upper half picks a line and the second byte is the tag. The lowest bit is a flag for the
/// caller's use, which the index ignores.
#[derive(Clone, Copy, Default)]
pub struct HashCode(u64);

impl HashCode {
    const FLAG: u64 = 1;

    #[inline(always)]
    pub fn of(member: &impl Hash) -> Self {
        Self(foldhash::quality::FixedState::default().hash_one(member))
    }

    #[inline(always)]
    pub fn with_flag(self, flag: bool) -> Self {
        Self(self.0 & !Self::FLAG | u64::from(flag))
    }

    /// What was given to `with_flag`.
    #[inline(always)]
    pub fn flag(self) -> bool {
        self.0 & Self::FLAG != 0
    }

    #[inline(always)]
    fn tag(self) -> u8 {
        (self.0 >> u8::BITS) as u8
    }

    /// The line at which a search starts. Multiplying and shifting is quicker than a remainder.
    #[inline(always)]
    fn home(self, lines: usize) -> usize {
        let fraction = self.0 >> u32::BITS;
        ((fraction * lines as u64) >> u32::BITS) as usize
    }
}

/// The first sixteen bytes of a line, as they were read: the tags, and in the last byte the count and the busy bit.
#[derive(Clone, Copy)]
struct Tags {
    low: u64,
    high: u64,
}

impl Tags {
    const COUNT_SHIFT: u32 = 56;
    const COUNT_MASK: usize = 0xf;
    const BUSY: u64 = 1 << 63;

    #[inline(always)]
    fn count(self) -> usize {
        (self.high >> Self::COUNT_SHIFT) as usize & Self::COUNT_MASK
    }

    #[inline(always)]
    fn has_room(self) -> bool {
        self.count() < LINE_ENTRIES
    }

    /// A bit for each entry that has the tag of `hash`.
    #[inline(always)]
    fn matching(self, hash: HashCode) -> u64 {
        let bytes = bytemuck::cast([self.low.to_le(), self.high.to_le()]);
        let filled = (1 << self.count()) - 1;
        u64::from(simd::matches(&bytes, hash.tag())) & filled
    }

    #[inline(always)]
    fn idle(self) -> Self {
        Self {
            low: self.low,
            high: self.high & !Self::BUSY,
        }
    }

    /// With one more entry.
    #[inline(always)]
    fn pushed(self, hash: HashCode) -> Self {
        let tag = u128::from(hash.tag()) << (u8::BITS as usize * self.count());
        let high = self.high | (tag >> u64::BITS) as u64;
        Self {
            low: self.low | tag as u64,
            high: high + (1 << Self::COUNT_SHIFT),
        }
    }
}

#[repr(C)]
struct Line {
    low_tags: AtomicU64,
    high_tags: AtomicU64,
    slots: [AtomicU32; LINE_ENTRIES],
}

impl Line {
    #[inline(always)]
    fn tags(&self) -> Tags {
        // The count comes first, so that all which it covers is visible.
        let high = self.high_tags.load(Acquire);
        let low = self.low_tags.load(Relaxed);
        Tags { low, high }
    }
}

#[derive(Default)]
pub struct Index {
    /// The lines, and room to align them. Asking the allocator for that would touch every page at once.
    words: Vec<AtomicU64>,
}

impl Index {
    pub fn new(lines: usize) -> Result<Self> {
        let padding = LINE_WORDS - 1;
        let words = zeroed(lines.saturating_mul(LINE_WORDS).saturating_add(padding))?;
        Ok(Self { words })
    }

    /// The lines that it has.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.words.len() / LINE_WORDS
    }

    /// The lines that it should have, to hold so many entries.
    pub fn lines_for(&self, entries: usize) -> usize {
        let needed = entries.div_ceil(MAX_LOAD);
        if needed <= self.len() {
            return self.len();
        }
        let lines = needed.next_power_of_two();
        if self.len() < SMALL_INDEX {
            return lines.max(SMALL_GROWTH * self.len());
        }
        lines
    }

    #[inline(always)]
    pub fn lines(&self) -> Lines<'_> {
        let bytes_to_boundary = self.words.as_ptr().addr().wrapping_neg() % LINE_BYTES;
        let padding = bytes_to_boundary / size_of::<AtomicU64>();
        let aligned = &self.words[padding.min(self.words.len())..];
        // SAFETY: `new` has left room for the padding, so that many lines fit after it. Both types are atomics, for
        // which any bits are valid, and the words are never used as such.
        Lines(unsafe { std::slice::from_raw_parts(aligned.as_ptr().cast(), self.len()) })
    }
}

/// A borrowed index. To search one that has no lines is to panic.
#[derive(Clone, Copy)]
pub struct Lines<'a>(&'a [Line]);

impl<'a> Lines<'a> {
    #[inline(always)]
    pub fn prefetch(self, hash: HashCode) {
        prefetch(self.0, hash.home(self.0.len()));
    }

    /// The slot that most likely goes with `hash`, without a branch. It is good only for prefetching, since it may name
    /// an empty place. If a spill is likely, the next line is fetched.
    #[inline(always)]
    pub fn guess(self, hash: HashCode) -> Slot {
        const LAST_ENTRY: u64 = 1 << (LINE_ENTRIES - 1);

        let home = hash.home(self.0.len());
        let line = &self.0[home];
        let tags = line.tags();
        let matching = tags.matching(hash);
        prefetch(self.0, home + usize::from(tags.count() == LINE_ENTRIES));

        let first = (matching | LAST_ENTRY).trailing_zeros() as usize;
        let slot = line.slots[first].load(Relaxed);
        // Without a match it is slot 0, which stays in the cache.
        let ones_if_matched = u32::from(matching == 0).wrapping_sub(1);
        Slot(slot & ones_if_matched)
    }

    /// The slot that `is_wanted` accepts, or else where it would go.
    #[inline(always)]
    pub fn find(
        self,
        hash: HashCode,
        mut is_wanted: impl FnMut(Slot) -> bool,
    ) -> Result<Slot, Vacancy<'a>> {
        let mut at = hash.home(self.0.len());
        loop {
            let line = &self.0[at];
            let tags = line.tags();
            for entry in bits::ones(tags.matching(hash)) {
                let slot = Slot(line.slots[entry].load(Relaxed));
                if is_wanted(slot) {
                    return Ok(slot);
                }
            }
            if tags.has_room() {
                return Err(Vacancy { line, tags, hash });
            }
            at = self.after(at);
        }
    }

    /// Adds an entry that is known to be new.
    #[inline(always)]
    pub fn insert(self, hash: HashCode, slot: Slot) {
        let mut at = hash.home(self.0.len());
        loop {
            let line = &self.0[at];
            let tags = line.tags();
            if !tags.has_room() {
                at = self.after(at);
                continue;
            }
            let vacancy = Vacancy { line, tags, hash };
            if vacancy.try_fill(slot, || {}) {
                return;
            }
        }
    }

    #[inline(always)]
    fn after(self, at: usize) -> usize {
        if at + 1 == self.0.len() { 0 } else { at + 1 }
    }
}

/// Where a search has ended in vain: a line that had room, and its tags as they were seen.
pub struct Vacancy<'a> {
    line: &'a Line,
    tags: Tags,
    hash: HashCode,
}

impl Vacancy<'_> {
    /// Calls `prepare` and adds an entry, unless another thread has come to the line first: then the search must be
    /// repeated. What `prepare` writes is visible to whoever finds the entry. It must not panic.
    #[inline(always)]
    pub fn try_fill(self, slot: Slot, prepare: impl FnOnce()) -> bool {
        let Self { line, tags, hash } = self;
        let idle = tags.idle();
        let busy = tags.high | Tags::BUSY;
        let locked = line
            .high_tags
            .compare_exchange(idle.high, busy, Acquire, Relaxed);
        if locked.is_err() {
            std::thread::yield_now();
            return false;
        }

        prepare();
        line.slots[tags.count()].store(slot.0, Relaxed);
        let filled = idle.pushed(hash);
        line.low_tags.store(filled.low, Relaxed);
        line.high_tags.store(filled.high, Release);
        true
    }
}
