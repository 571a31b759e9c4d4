//! Builds a CSR by a stable counting sort: count, accumulate, scatter.
//!
//! The arcs come in parts, each with a thread and cursors of its own. So threads never write to the same place, and
//! every row keeps the order of the input whatever the thread count.
//!
//! Scattering arcs all over a large array is slow. Such arcs are first sorted by *buckets* of consecutive rows, with
//! the row's low bits packed beside the entry, and then within each bucket, in the cache. Otherwise a bucket is one
//! row, and the second pass is not needed.
//!
//! Time is O(rows + arcs). Beside the result, memory is 4 bytes a bucket for each part, and a bucket for each thread.

use std::mem;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{Arcs, Csr};
use crate::error::Result;
use crate::limits::Limits;
use crate::machine::buffer::{prefetch, shared, zeroed};
use crate::machine::simd::tuned;
use crate::machine::threads;

/// The arcs in an average bucket. It and its copy fill a second-level cache of 512 KiB. Tests use few, so that small
/// inputs take every path.
const BUCKET_ARCS: usize = if cfg!(test) { 1 << 5 } else { 1 << 16 };

/// Up to 2 MiB of entries stay in the caches however they are scattered.
const MAX_CACHED_ARCS: usize = 8 * BUCKET_ARCS;

/// The arcs that make another thread worth its start.
const GRAIN: usize = 4 * BUCKET_ARCS;

/// The 32-bit numbers in a cache line of 64 bytes.
const PER_CACHE_LINE: usize = 16;

/// Each bucket has one cache line that is being written. Up to so many of those take no more room than one bucket.
const MAX_CACHED_BUCKETS: usize = BUCKET_ARCS / PER_CACHE_LINE;

/// The writes that wait for their cache lines: more than a core can fetch at once.
const PREFETCH_QUEUE: usize = 32;

/// Buckets differ in size, so each thread gets several jobs to even that out.
const JOBS_PER_THREAD: usize = 8;

/// The arcs in each sample that `samples_are_local` takes.
const SAMPLE_ARCS: usize = BUCKET_ARCS / 16;

/// Arcs are local if more than so many, on average, share a cache line of cursors.
const LOCAL_ARCS_PER_LINE: usize = 8;

/// Sorts arcs into `rows` rows. All entries are less than `bound`.
pub fn into_rows(rows: usize, bound: usize, arcs: &impl Arcs, limits: &Limits) -> Result<Csr> {
    let len = arcs.len();
    let is_scattered = len > MAX_CACHED_ARCS && !arcs.is_local();
    let packing = if is_scattered {
        Packing::for_buckets(rows, len, bound)
    } else {
        Packing::NONE
    };
    let buckets = rows.div_ceil(packing.rows_per_bucket());
    let misses_cache = is_scattered && buckets > MAX_CACHED_BUCKETS;

    let threads = limits.threads_for(len, GRAIN);
    // Every part has a cursor for each bucket, and those must not outweigh the entries.
    let max_parts = (len / buckets.max(1)).max(2);
    let parts = threads.min(max_parts);
    let part = |index| Part {
        arcs,
        index,
        parts,
        packing,
    };

    // A part's cursor for bucket `b` is at `b + 1`, after a zero.
    let counts = threads::map(parts, 0..parts, |index| part(index).count(buckets));
    let mut cursors = counts.into_iter().collect::<Result<Vec<_>>>()?;
    accumulate(&mut cursors);

    let mut entries = zeroed(len + Csr::BLOCK)?;
    let places = shared(&mut entries);
    threads::map(parts, cursors.iter_mut().enumerate(), |(index, cursors)| {
        if misses_cache {
            part(index).scatter_through_queue(&mut cursors[1..], places);
        } else {
            part(index).scatter(&mut cursors[1..], places);
        }
    });

    // The last part's cursors have stopped at the end of each bucket, which is the start of the next.
    let mut starts = cursors.swap_remove(parts - 1);
    drop(cursors);
    if packing != Packing::NONE {
        starts = sort_buckets(&starts, &mut entries, rows, packing, threads)?;
    }
    Ok(Csr { starts, entries })
}

/// Whether three samples, taken at the quarters of the list, touch few cache lines of cursors.
pub fn samples_are_local(arcs: &(impl Arcs + ?Sized)) -> bool {
    let parts = arcs.len() / SAMPLE_ARCS;
    let mut lines = Vec::new();
    for part in [parts / 4, parts / 2, parts * 3 / 4] {
        arcs.list(part, parts, |row, _| {
            lines.push(row / PER_CACHE_LINE as u32)
        });
    }
    let sampled = lines.len();
    lines.sort_unstable();
    lines.dedup();
    lines.len() < sampled / LOCAL_ARCS_PER_LINE
}

/// How a row is split: its high bits choose the bucket, and its low bits are packed below the entry.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Packing {
    low_bits: u32,
}

impl Packing {
    /// Each row is a bucket, and a packed entry is the entry.
    const NONE: Self = Self { low_bits: 0 };

    /// Buckets of up to `BUCKET_ARCS` arcs on average, as far as entries below `bound` leave bits to spare.
    fn for_buckets(rows: usize, arcs: usize, bound: usize) -> Self {
        let rows_per_bucket = BUCKET_ARCS as u64 * rows as u64 / arcs as u64;
        let wanted_bits = rows_per_bucket.max(1).ilog2();
        let max_entry = bound.max(2) as u32 - 1;
        let low_bits = wanted_bits.min(max_entry.leading_zeros());
        Self { low_bits }
    }

    #[inline(always)]
    fn rows_per_bucket(self) -> usize {
        1 << self.low_bits
    }

    #[inline(always)]
    fn low_mask(self) -> u32 {
        (1 << self.low_bits) - 1
    }

    #[inline(always)]
    fn bucket(self, row: u32) -> usize {
        (row >> self.low_bits) as usize
    }

    #[inline(always)]
    fn pack(self, row: u32, entry: u32) -> u32 {
        (entry << self.low_bits) | (row & self.low_mask())
    }

    #[inline(always)]
    fn row_in_bucket(self, packed: u32) -> usize {
        (packed & self.low_mask()) as usize
    }

    #[inline(always)]
    fn entry(self, packed: u32) -> u32 {
        packed >> self.low_bits
    }
}

/// One thread's share of the arcs.
struct Part<'a, A> {
    arcs: &'a A,
    index: usize,
    parts: usize,
    packing: Packing,
}

impl<A: Arcs> Part<'_, A> {
    /// A zero, and then the part's arcs in each bucket.
    fn count(self, buckets: usize) -> Result<Vec<u32>> {
        let packing = self.packing;
        let mut counts = zeroed(buckets + 1)?;
        let slots = &mut counts[1..];
        tuned(
            #[inline(always)]
            move || self.list(|row, _| slots[packing.bucket(row)] += 1),
        );
        Ok(counts)
    }

    /// Writes each arc to its bucket, and prefetches the line that the bucket fills next.
    fn scatter(self, cursors: &mut [u32], places: &[AtomicU32]) {
        let packing = self.packing;
        tuned(
            #[inline(always)]
            move || {
                self.list(move |row, entry| {
                    let write = Write::claim(cursors, packing, row, entry);
                    prefetch(places, write.place + PER_CACHE_LINE);
                    write.apply(places);
                });
            },
        );
    }

    /// The same for too many buckets to stay in the cache: each write waits in a queue while its line is fetched.
    fn scatter_through_queue(self, cursors: &mut [u32], places: &[AtomicU32]) {
        let packing = self.packing;
        let to_padding = Write {
            place: places.len() - 1,
            packed: 0,
        };
        tuned(
            #[inline(always)]
            move || {
                let mut queue = [to_padding; PREFETCH_QUEUE];
                let mut turn = 0;
                self.list(|row, entry| {
                    let write = Write::claim(cursors, packing, row, entry);
                    prefetch(places, write.place);
                    let oldest = mem::replace(&mut queue[turn % PREFETCH_QUEUE], write);
                    oldest.apply(places);
                    turn += 1;
                });
                for write in queue {
                    write.apply(places);
                }
            },
        );
    }

    #[inline(always)]
    fn list(&self, sink: impl FnMut(u32, u32)) {
        self.arcs.list(self.index, self.parts, sink);
    }
}

/// A packed entry, and the place that is reserved for it.
#[derive(Clone, Copy)]
struct Write {
    place: usize,
    packed: u32,
}

impl Write {
    /// Reserves the next place in an arc's bucket.
    #[inline(always)]
    fn claim(cursors: &mut [u32], packing: Packing, row: u32, entry: u32) -> Self {
        let cursor = &mut cursors[packing.bucket(row)];
        let place = *cursor as usize;
        *cursor += 1;
        let packed = packing.pack(row, entry);
        Self { place, packed }
    }

    #[inline(always)]
    fn apply(self, places: &[AtomicU32]) {
        places[self.place].store(self.packed, Relaxed);
    }
}

/// An exclusive prefix sum under way.
#[derive(Default)]
struct PrefixSum {
    total: u32,
}

impl PrefixSum {
    /// Replaces a count by the sum of those before it.
    #[inline(always)]
    fn take(&mut self, slot: &mut u32) {
        let count = *slot;
        *slot = self.total;
        self.total += count;
    }
}

/// Turns each part's counts into the places where it starts to write: bucket by bucket, and within one, part by part.
fn accumulate(parts: &mut [Vec<u32>]) {
    let mut sum = PrefixSum::default();
    // One part and two are the common cases, and need no inner loop.
    match parts {
        [only] => {
            for count in only {
                sum.take(count);
            }
        }
        [first, second] => {
            for (first, second) in first.iter_mut().zip(second) {
                sum.take(first);
                sum.take(second);
            }
        }
        _ => {
            for bucket in 0..parts[0].len() {
                for part in &mut *parts {
                    sum.take(&mut part[bucket]);
                }
            }
        }
    }
}

/// Sorts each bucket into its rows, and unpacks the entries. Returns where the rows start.
fn sort_buckets(
    bucket_starts: &[u32],
    mut entries: &mut [u32],
    rows: usize,
    packing: Packing,
    threads: usize,
) -> Result<Vec<u32>> {
    let mut starts = zeroed(rows + 1)?;
    let buckets_per_job = (bucket_starts.len() / (JOBS_PER_THREAD * threads)).max(1);
    let rows_per_job = buckets_per_job * packing.rows_per_bucket();

    let mut jobs = Vec::new();
    for (index, row_ends) in starts[1..].chunks_mut(rows_per_job).enumerate() {
        let first = index * buckets_per_job;
        let end = (first + buckets_per_job).min(bucket_starts.len() - 1);
        let len = (bucket_starts[end] - bucket_starts[first]) as usize;
        let (own, rest) = entries.split_at_mut(len);
        entries = rest;
        jobs.push(Buckets {
            starts: &bucket_starts[first..=end],
            entries: own,
            row_ends,
        });
    }
    threads::map(threads, jobs, |buckets| buckets.sort(packing));
    Ok(starts)
}

/// Consecutive buckets, which one thread sorts.
struct Buckets<'a> {
    /// Where each starts among all entries, and where the last one ends.
    starts: &'a [u32],
    /// Their own entries, packed at first.
    entries: &'a mut [u32],
    /// For each of their rows: 0 at first, and then where it ends among all entries.
    row_ends: &'a mut [u32],
}

impl Buckets<'_> {
    fn sort(self, packing: Packing) {
        let offset = self.starts[0];
        let mut copy = Vec::new();
        let row_ends = self.row_ends.chunks_mut(packing.rows_per_bucket());
        for (bucket, row_ends) in self.starts.windows(2).zip(row_ends) {
            let start = (bucket[0] - offset) as usize;
            let end = (bucket[1] - offset) as usize;
            let entries = &mut self.entries[start..end];
            copy.clear();
            copy.extend_from_slice(entries);
            tuned(
                #[inline(always)]
                || sort_bucket(&copy, packing, entries, row_ends),
            );
            for row_end in row_ends {
                *row_end += bucket[0];
            }
        }
    }
}

/// A counting sort of one bucket into `entries`. The cursors start as zeros, and stop at the ends of their rows.
#[inline(always)]
fn sort_bucket(bucket: &[u32], packing: Packing, entries: &mut [u32], cursors: &mut [u32]) {
    for &packed in bucket {
        cursors[packing.row_in_bucket(packed)] += 1;
    }
    let mut sum = PrefixSum::default();
    for count in &mut *cursors {
        sum.take(count);
    }
    for &packed in bucket {
        let cursor = &mut cursors[packing.row_in_bucket(packed)];
        entries[*cursor as usize] = packing.entry(packed);
        *cursor += 1;
    }
}
