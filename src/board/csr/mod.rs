//! Compressed sparse rows (CSR): for each of `n` numbers, a list of numbers, in 4 bytes a row and 4 an entry.

mod sort;

use std::ops::Range;

use bytemuck::Zeroable;

use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::machine::buffer::{prefetch, zeroed};
use crate::machine::threads;

/// How many rows ahead of a walk the entries are prefetched: enough work to cover a fetch from memory.
const ENTRIES_AHEAD: usize = 24;
/// Prefetching a row's entries reads its start, so that is fetched as much earlier again.
const STARTS_AHEAD: usize = 2 * ENTRIES_AHEAD;
/// The entries that one thread unzips at a time.
const UNZIP_GRAIN: usize = if cfg!(test) { 1 << 4 } else { 1 << 19 };

/// Rows of numbers, laid end to end.
#[derive(Clone, Debug)]
pub(crate) struct Csr {
    /// Where each row starts in `entries`, and where the last one ends.
    starts: Vec<u32>,
    /// The rows, and a block of padding.
    entries: Vec<u32>,
}

/// Arcs that can be listed more than once, in any number of parts.
pub(crate) trait Arcs: Sync {
    /// The number of arcs in all parts together.
    fn len(&self) -> usize;

    /// Calls `sink` with the row and the entry of each arc in one part.
    fn list(&self, part: usize, parts: usize, sink: impl FnMut(u32, u32));

    /// Whether arcs that are listed together stay among few rows, as in a lattice or a road map.
    fn is_local(&self) -> bool {
        sort::samples_are_local(self)
    }
}

impl Csr {
    /// The entries that one 256-bit load takes. The padding lets such a load start at any row.
    pub const BLOCK: usize = 8;

    /// Places are 32 bits wide, those of the padding too.
    pub const MAX_ENTRIES: usize = u32::MAX as usize - Self::BLOCK;

    /// Sorts arcs into `rows` rows, each in the order of the input. All entries are less than `bound`.
    pub fn build(rows: usize, bound: usize, arcs: &impl Arcs, limits: &Limits) -> Result<Self> {
        let len = arcs.len();
        if len > Self::MAX_ENTRIES {
            let limit = Self::MAX_ENTRIES;
            let cause = format!("{len} arcs are more than the limit of {limit}");
            return Err(Error::limit(cause));
        }
        sort::into_rows(rows, bound, arcs, limits)
    }

    /// Rows of these lengths, whose `entries` are laid end to end already.
    #[cfg(not(target_family = "wasm"))]
    pub fn of_rows(degrees: &[u32], mut entries: Vec<u32>) -> Self {
        let mut starts = Vec::with_capacity(degrees.len() + 1);
        let mut start = 0;
        starts.push(start);
        for degree in degrees {
            start += degree;
            starts.push(start);
        }
        entries.reserve_exact(Self::BLOCK);
        entries.extend([0; Self::BLOCK]);
        Self { starts, entries }
    }

    /// The rows with every arc turned round.
    pub fn reversed(&self, limits: &Limits) -> Result<Self> {
        Self::build(self.len(), self.len(), &Reversed(self), limits)
    }

    /// The same rows, with each arc's place among the entries here in place of its other end.
    pub fn reversed_places(&self, limits: &Limits) -> Result<Self> {
        Self::build(self.len(), self.entries(), &ReversedPlaces(self), limits)
    }

    /// Replaces each entry by the first of the two things that `split` makes of it, and lists the second ones.
    pub fn unzip<T: Zeroable + Send>(
        &mut self,
        limits: &Limits,
        split: impl Fn(u32) -> (u32, T) + Sync,
    ) -> Result<Vec<T>> {
        let len = self.entries();
        let mut seconds = zeroed(len)?;
        let jobs = self
            .entries
            .chunks_mut(UNZIP_GRAIN)
            .zip(seconds.chunks_mut(UNZIP_GRAIN));
        threads::map(
            limits.threads_for(len, UNZIP_GRAIN),
            jobs,
            |(entries, seconds)| {
                for (entry, second) in entries.iter_mut().zip(seconds) {
                    (*entry, *second) = split(*entry);
                }
            },
        );
        Ok(seconds)
    }

    /// The memory that the rows hold.
    pub fn bytes(&self) -> u64 {
        (size_of::<u32>() * (self.len() + self.entries())) as u64
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of entries in all rows together.
    pub fn entries(&self) -> usize {
        self.entries.len() - Self::BLOCK
    }

    #[inline(always)]
    pub fn row(&self, row: u32) -> &[u32] {
        &self.entries[self.places(row)]
    }

    /// Where a row's entries are among all of them.
    #[inline(always)]
    pub fn places(&self, row: u32) -> Range<usize> {
        let start = self.starts[row as usize] as usize;
        let end = self.starts[row as usize + 1] as usize;
        start..end
    }

    /// The rows, end to end.
    pub fn all_entries(&self) -> &[u32] {
        &self.entries[..self.entries()]
    }

    /// The length of a row.
    #[inline(always)]
    pub fn degree(&self, row: u32) -> usize {
        let end = self.starts[row as usize + 1];
        let start = self.starts[row as usize];
        (end - start) as usize
    }

    /// The length of a row, and a block that starts with its first entries and may go on with others.
    #[inline(always)]
    pub fn block(&self, row: u32) -> (usize, &[u32; Self::BLOCK]) {
        let start = self.starts[row as usize] as usize;
        let block = self.entries[start..].first_chunk();
        (self.degree(row), block.expect("the entries are padded"))
    }

    #[inline(always)]
    pub fn prefetch_start(&self, row: u32) {
        prefetch(&self.starts, row as usize);
    }

    /// Prefetches a row's [`block`](Self::block), which lies across two cache lines nearly half the time.
    #[inline(always)]
    pub fn prefetch_block(&self, row: u32) {
        let start = self.starts[row as usize] as usize;
        prefetch(&self.entries, start);
        prefetch(&self.entries, start + Self::BLOCK - 1);
    }

    /// Prefetches for a walk through the rows in `queue` that is at `index`.
    #[inline(always)]
    pub fn look_ahead(&self, queue: &[u32], index: usize) {
        let ahead = queue.get(index + ENTRIES_AHEAD..index + STARTS_AHEAD + 1);
        if let Some(&[near, .., far]) = ahead {
            self.prefetch_start(far);
            self.prefetch_block(near);
        }
    }
}

/// The arcs of a CSR, each from its entry to its row.
struct Reversed<'a>(&'a Csr);

impl Arcs for Reversed<'_> {
    fn len(&self) -> usize {
        self.0.entries()
    }

    #[inline(always)]
    fn list(&self, part: usize, parts: usize, mut sink: impl FnMut(u32, u32)) {
        for row in threads::share(self.0.len(), part, parts) {
            let row = row as u32;
            for &entry in self.0.row(row) {
                sink(entry, row);
            }
        }
    }
}

/// The same arcs, each from its entry to its place.
struct ReversedPlaces<'a>(&'a Csr);

impl Arcs for ReversedPlaces<'_> {
    fn len(&self) -> usize {
        self.0.entries()
    }

    #[inline(always)]
    fn list(&self, part: usize, parts: usize, mut sink: impl FnMut(u32, u32)) {
        for place in threads::share(self.len(), part, parts) {
            sink(self.0.entries[place], place as u32);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{config, unlimited};

    const MAX_ARCS: usize = if cfg!(miri) { 600 } else { 3000 };

    #[derive(Debug)]
    struct Listed {
        rows: u32,
        bound: u32,
        arcs: Vec<(u32, u32)>,
        is_local: bool,
    }

    impl Arcs for Listed {
        fn len(&self) -> usize {
            self.arcs.len()
        }

        fn list(&self, part: usize, parts: usize, mut sink: impl FnMut(u32, u32)) {
            for &(row, entry) in &self.arcs[threads::share(self.len(), part, parts)] {
                sink(row, entry);
            }
        }

        fn is_local(&self) -> bool {
            self.is_local || sort::samples_are_local(self)
        }
    }

    /// Few rows or many, with entries that leave any number of bits to spare.
    fn listed() -> impl Strategy<Value = Listed> {
        let rows = (0..6u32).prop_flat_map(|halvings| 1..(2000u32 >> halvings));
        let bound = (0..u32::BITS).prop_map(|spare_bits| u32::MAX >> spare_bits);
        (rows, bound, prop::bool::weighted(0.2)).prop_flat_map(|(rows, bound, is_local)| {
            vec((0..rows, 0..bound), 0..MAX_ARCS).prop_map(move |arcs| Listed {
                rows,
                bound,
                arcs,
                is_local,
            })
        })
    }

    proptest! {
        #![proptest_config(config(300))]

        #[test]
        fn buckets_and_threads_agree_with_pushing_to_lists(listed in listed(), threads in 1..5usize) {
            let mut lists = vec![Vec::new(); listed.rows as usize];
            for &(row, entry) in &listed.arcs {
                lists[row as usize].push(entry);
            }
            let limits = unlimited(threads);
            let csr = Csr::build(lists.len(), listed.bound as usize, &listed, &limits).unwrap();
            let rows: Vec<_> = (0..listed.rows).map(|row| csr.row(row)).collect();
            prop_assert_eq!(rows, lists);
        }
    }
}
