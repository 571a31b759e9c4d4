//! Compressed rows: for each of `n` numbers, a list of numbers, in 4 bytes a row and 4 an entry.
//!
//! They are built by a counting sort. The arcs come in parts, each with a thread and cursors of its own, so threads
//! never write to the same place, and every row keeps the order of the input whatever the thread count.
//!
//! Scattering arcs all over a large array is slow. So the sort goes first by *buckets* of rows, with the row's low bits
//! packed beside the entry, and then within each bucket, in the cache.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::machine::buffer::{prefetch, shared, zeroed};
use crate::machine::simd::tuned;
use crate::machine::threads;

/// Spare entries after the last row, so that any row can be copied in one block of this size.
const PADDING: usize = 8;
/// About as many arcs as the cache holds twice over.
const BUCKET: usize = if cfg!(test) { 1 << 5 } else { 1 << 16 };

#[derive(Clone, Debug)]
pub(crate) struct Csr {
    starts: Vec<u32>,
    entries: Vec<u32>,
}

/// Arcs that can be listed more than once, in any number of parts.
pub(crate) trait Arcs: Sync {
    fn len(&self) -> usize;
    /// Calls `sink` with the row and the entry of each arc in one part.
    fn list(&self, part: usize, parts: usize, sink: impl FnMut(u32, u32));

    /// Whether arcs that are listed together stay among few rows, as in a lattice or a road map.
    fn is_local(&self) -> bool {
        let (samples, mut regions) = (self.len() / (BUCKET / 16), Vec::new());
        (1..4).for_each(|quarter| {
            self.list(samples * quarter / 4, samples, |row, _| {
                regions.push(row / 16)
            })
        });
        let sampled = regions.len();
        regions.sort_unstable();
        regions.dedup();
        regions.len() < sampled / 8
    }
}

impl Csr {
    pub const MOST_ENTRIES: usize = u32::MAX as usize - PADDING;

    /// Sorts arcs into `rows` rows. All entries are less than `bound`.
    pub fn build(rows: usize, bound: usize, arcs: &impl Arcs, limits: &Limits) -> Result<Self> {
        let len = arcs.len();
        if len > Self::MOST_ENTRIES {
            return Err(Error::limit(format!(
                "{len} arcs are more than the limit of {}",
                Self::MOST_ENTRIES
            )));
        }
        let scattered = len > 8 * BUCKET && !arcs.is_local();
        let spare_bits = (bound.max(2) as u32 - 1).leading_zeros();
        let low_bits = if scattered {
            (BUCKET as u64 * rows as u64 / len as u64)
                .max(1)
                .ilog2()
                .min(spare_bits)
        } else {
            0
        };
        let buckets = rows.div_ceil(1 << low_bits);
        // Cursors are kept from outweighing the entries.
        let parts = limits
            .threads_for(len, 4 * BUCKET)
            .min((len / buckets.max(1)).max(2));
        let count = |part| {
            let mut counts = zeroed::<u32>(buckets + 1)?;
            let slots = &mut counts[1..];
            tuned(
                #[inline(always)]
                move || arcs.list(part, parts, |row, _| slots[(row >> low_bits) as usize] += 1),
            );
            Ok(counts)
        };
        let mut cursors = threads::map(parts, 0..parts, count)
            .into_iter()
            .collect::<Result<Vec<_>>>()?;
        accumulate(&mut cursors);

        let mut entries = zeroed(len + PADDING)?;
        let (places, far) = (shared(&mut entries), scattered && buckets > BUCKET / 16);
        threads::map(parts, cursors.iter_mut().enumerate(), |(part, cursors)| {
            tuned(
                #[inline(always)]
                move || {
                    scatter(
                        arcs,
                        (part, parts),
                        low_bits,
                        &mut cursors[1..],
                        places,
                        far,
                    )
                },
            );
        });
        // The last part's cursor has stopped at the end of each bucket, which is the start of the next.
        let mut starts = cursors.swap_remove(parts - 1);
        drop(cursors);
        if low_bits > 0 {
            starts = sort_buckets(
                &starts,
                &mut entries,
                rows,
                low_bits,
                limits.threads_for(len, 4 * BUCKET),
            )?;
        }
        Ok(Self { starts, entries })
    }

    /// The rows with every arc turned round.
    pub fn reversed(&self, limits: &Limits) -> Result<Self> {
        Self::build(self.len(), self.len(), &Reversed(self), limits)
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn entries(&self) -> usize {
        self.entries.len() - PADDING
    }

    #[inline(always)]
    pub fn row(&self, row: u32) -> &[u32] {
        &self.entries[self.starts[row as usize] as usize..self.starts[row as usize + 1] as usize]
    }

    #[inline(always)]
    pub fn degree(&self, row: u32) -> usize {
        (self.starts[row as usize + 1] - self.starts[row as usize]) as usize
    }

    /// The length of a row, and a block that starts with its first entries and may go on with others.
    #[inline(always)]
    pub fn block(&self, row: u32) -> (usize, &[u32; PADDING]) {
        let block = self.entries[self.starts[row as usize] as usize..].first_chunk();
        (self.degree(row), block.expect("the entries are padded"))
    }

    /// Readies the cache for a walk through `queue` that is now at `index`.
    #[inline(always)]
    pub fn look_ahead(&self, queue: &[u32], index: usize) {
        if let Some(ahead) = queue.get(index + 12..index + 25) {
            prefetch(&self.starts, ahead[12] as usize);
            prefetch(&self.entries, self.starts[ahead[0] as usize] as usize);
        }
    }
}

/// Writes one part's arcs to their buckets. If those are `far` too many to stay in the cache, each write waits in a
/// ring while its place is fetched.
#[inline(always)]
fn scatter(
    arcs: &impl Arcs,
    (part, parts): (usize, usize),
    low_bits: u32,
    cursors: &mut [u32],
    places: &[AtomicU32],
    far: bool,
) {
    let mut claim = move |row: u32, entry: u32| {
        let cursor = &mut cursors[(row >> low_bits) as usize];
        *cursor += 1;
        (
            *cursor as usize - 1,
            entry << low_bits | row & ((1 << low_bits) - 1),
        )
    };
    let write = move |(place, packed): (usize, u32)| places[place].store(packed, Relaxed);
    if far {
        let (mut ring, mut turn) = ([(places.len() - 1, 0); 32], 0);
        arcs.list(part, parts, |row, entry| {
            let claimed = claim(row, entry);
            prefetch(places, claimed.0);
            write(std::mem::replace(&mut ring[turn % 32], claimed));
            turn += 1;
        });
        ring.into_iter().for_each(write);
    } else {
        arcs.list(part, parts, move |row, entry| {
            let claimed = claim(row, entry);
            prefetch(places, claimed.0 + 16);
            write(claimed);
        });
    }
}

/// Sorts each bucket by the low bits of its entries, and drops those. Returns where the rows start.
fn sort_buckets(
    buckets: &[u32],
    mut entries: &mut [u32],
    rows: usize,
    low_bits: u32,
    threads: usize,
) -> Result<Vec<u32>> {
    let mut starts = zeroed(rows + 1)?;
    let group = (buckets.len() / (8 * threads)).max(1);
    let jobs = starts[1..]
        .chunks_mut(group << low_bits)
        .enumerate()
        .map(|(index, ends)| {
            let buckets = &buckets[index * group..buckets.len().min((index + 1) * group + 1)];
            (
                buckets,
                ends,
                entries.split_off_mut(..(buckets[buckets.len() - 1] - buckets[0]) as usize),
            )
        });
    threads::map(threads, jobs, |(buckets, ends, entries)| {
        let (entries, mut packed, low) =
            (entries.unwrap_or_default(), Vec::new(), (1 << low_bits) - 1);
        for (bucket, cursors) in buckets.windows(2).zip(ends.chunks_mut(1 << low_bits)) {
            let entries =
                &mut entries[(bucket[0] - buckets[0]) as usize..(bucket[1] - buckets[0]) as usize];
            packed.clear();
            packed.extend_from_slice(entries);
            packed
                .iter()
                .for_each(|&entry| cursors[(entry & low) as usize] += 1);
            cursors
                .iter_mut()
                .fold(0, |total, count| total + std::mem::replace(count, total));
            for &entry in &packed {
                let cursor = &mut cursors[(entry & low) as usize];
                entries[*cursor as usize] = entry >> low_bits;
                *cursor += 1;
            }
            cursors.iter_mut().for_each(|cursor| *cursor += bucket[0]);
        }
    });
    Ok(starts)
}

/// Turns each part's counts into the places where it starts to write.
fn accumulate(parts: &mut [Vec<u32>]) {
    let mut total = 0;
    let mut claim = |count: &mut u32| total += std::mem::replace(count, total);
    match parts {
        [only] => only.iter_mut().for_each(claim),
        [first, second] => first
            .iter_mut()
            .zip(second)
            .for_each(|(a, b)| [a, b].into_iter().for_each(&mut claim)),
        _ => (0..parts[0].len())
            .for_each(|row| parts.iter_mut().for_each(|part| claim(&mut part[row]))),
    }
}

struct Reversed<'a>(&'a Csr);

impl Arcs for Reversed<'_> {
    fn len(&self) -> usize {
        self.0.entries()
    }

    #[inline(always)]
    fn list(&self, part: usize, parts: usize, mut sink: impl FnMut(u32, u32)) {
        for row in threads::share(self.0.len(), part, parts) {
            self.0
                .row(row as u32)
                .iter()
                .for_each(|&entry| sink(entry, row as u32));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Arcs for Vec<(u32, u32)> {
        fn len(&self) -> usize {
            self[..].len()
        }

        fn list(&self, part: usize, parts: usize, mut sink: impl FnMut(u32, u32)) {
            self[threads::share(self[..].len(), part, parts)]
                .iter()
                .for_each(|&(row, entry)| sink(row, entry));
        }
    }

    #[test]
    fn buckets_and_threads_agree_with_pushing_to_lists() {
        let mut random = fastrand::Rng::with_seed(11);
        for round in 0..if cfg!(miri) { 2 } else { 300 } {
            let (rows, bound) = (
                random.u32(1..2000) >> random.u8(..6) | 1,
                u32::MAX >> random.u8(..32),
            );
            let arcs: Vec<_> = (0..random.u32(..3000))
                .map(|_| (random.u32(..rows), random.u32(..bound)))
                .collect();
            let mut lists = vec![Vec::new(); rows as usize];
            arcs.iter()
                .for_each(|&(row, entry)| lists[row as usize].push(entry));
            let built = Csr::build(
                rows as usize,
                bound as usize,
                &arcs,
                &crate::testing::unlimited(4 - round % 4),
            )
            .unwrap();
            assert_eq!(
                (0..rows).map(|row| built.row(row)).collect::<Vec<_>>(),
                lists
            );
        }
    }
}
