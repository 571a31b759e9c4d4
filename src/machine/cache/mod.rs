//! A cache that threads share. It compares whole keys, grows when it is told to, and otherwise replaces what cost least.
//!
//! A hash code picks one [`Bucket`], by linear hashing: the buckets lie in segments that double, and a new segment takes
//! from the old ones the entries whose next bit of hash is set. So growing copies half of the entries and frees nothing,
//! the last segment can be cut to fit a budget, and dropping a segment only forgets.

mod bucket;
mod segment;
#[cfg(test)]
mod tests;

use std::hash::{BuildHasher, Hash};

use bucket::{Bucket, WAYS};
use segment::Segment;

use super::buffer::prefetch;
use super::threads;
use crate::error::Result;

/// The buckets that a thread splits between two reports: a few milliseconds' worth.
const SPLIT_GRAIN: usize = if cfg!(test) { 2 } else { 1 << 15 };

/// The hash code that goes with a key in every call.
#[inline(always)]
pub fn hash_of(key: &impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(key)
}

pub struct Cache<K, V: Copy> {
    /// Each after the first is as long as all before it. Only the last may be shorter.
    segments: Vec<Segment<K, V>>,
    buckets: usize,
    /// The bits of a hash code that can name a bucket.
    mask: usize,
}

impl<K: Clone + Eq + Hash + Send, V: Copy + Send> Cache<K, V> {
    /// The bytes that room for an entry takes, without the key's heap memory.
    pub const ENTRY_BYTES: usize = size_of::<Bucket<K, V>>().div_ceil(WAYS);

    /// A cache of one bucket.
    pub fn new() -> Result<Self> {
        Ok(Self {
            segments: vec![Segment::new(1)?],
            buckets: 1,
            mask: 0,
        })
    }

    /// The most entries that it can hold.
    pub fn capacity(&self) -> usize {
        self.buckets * WAYS
    }

    /// Its size, without the keys' heap memory.
    pub fn bytes(&self) -> usize {
        self.segments.iter().map(Segment::bytes).sum()
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        let bucket = std::slice::from_ref(self.bucket(hash));
        prefetch(bucket, 0);
    }

    #[inline(always)]
    pub fn get(&self, hash: u64, key: &K) -> Option<V> {
        self.bucket(hash).get(hash, key)
    }

    /// Stores what `merge` makes of the key's value, if it has one. `cost` is how dear the entry would be to lose.
    /// Returns whether the key is new.
    #[inline(always)]
    pub fn update(&self, hash: u64, key: &K, cost: u8, merge: impl FnOnce(Option<V>) -> V) -> bool {
        self.bucket(hash).update(hash, key, cost, merge)
    }

    /// Whether it has never been cut to fit.
    fn can_grow(&self) -> bool {
        self.buckets.is_power_of_two()
    }

    /// Doubles, or else grows for the last time by what fits in `spare_bytes`. Returns whether it grew. It keeps every
    /// entry, and calls `report` now and then. If that fails, the cache is good only for dropping.
    pub fn grow(
        &mut self,
        spare_bytes: usize,
        threads: usize,
        mut report: impl FnMut() -> Result<()>,
    ) -> Result<bool> {
        let more = Segment::<K, V>::max_len(spare_bytes).min(self.buckets);
        if more == 0 || !self.can_grow() {
            return Ok(false);
        }
        // Memory that the system refuses is memory to do without.
        let Ok(mut added) = Segment::new(more) else {
            return Ok(false);
        };

        let next_bit = self.buckets as u64;
        let split = |old: &mut [Bucket<K, V>], new: &mut [Bucket<K, V>]| {
            for (old, new) in old.iter_mut().zip(new) {
                old.split(new, |key| hash_of(key) & next_bit != 0);
            }
        };
        let mut jobs = Vec::new();
        let mut unpaired = added.buckets_mut();
        for segment in &mut self.segments {
            for old in segment.buckets_mut().chunks_mut(SPLIT_GRAIN) {
                let (new, rest) = unpaired.split_at_mut(old.len().min(unpaired.len()));
                unpaired = rest;
                jobs.push((old, new));
            }
        }
        jobs.retain(|(_, new)| !new.is_empty());

        let threads = threads.min(more.div_ceil(SPLIT_GRAIN));
        let mut jobs = jobs.into_iter();
        while jobs.len() > 0 {
            let batch = jobs.by_ref().take(threads);
            threads::map(threads, batch, |(old, new)| split(old, new));
            report()?;
        }
        self.segments.push(added);
        self.set_buckets(self.buckets + more);
        Ok(true)
    }

    /// Forgets the last segment, which is at most half of the cache. Returns whether there was one to spare.
    pub fn shrink(&mut self) -> bool {
        if self.segments.len() == 1 {
            return false;
        }
        self.segments.pop();
        self.set_buckets(self.mask / 2 + 1);
        true
    }

    fn set_buckets(&mut self, buckets: usize) {
        self.buckets = buckets;
        self.mask = buckets.next_power_of_two() - 1;
    }

    #[inline(always)]
    fn bucket(&self, hash: u64) -> &Bucket<K, V> {
        let wanted = hash as usize & self.mask;
        let unsplit = wanted & (self.mask >> 1);
        let index = std::hint::select_unpredictable(wanted < self.buckets, wanted, unsplit);

        let segment = usize::BITS - index.leading_zeros();
        let segment_start = 1 << segment >> 1;
        &self.segments[segment as usize].buckets()[index - segment_start]
    }
}
