//! Merges a pile of pages, from any number of runs, into one run.
//!
//! The keys are cut into ranges that each hold about a buffer's worth. A job gathers its range from every page that
//! reaches into it, and sorts that, which costs less than a heap of runs does and lets threads share the work. The moves
//! from sorted positions mostly fall into a few ascending streams, so few pages reach across any cut. Where many do,
//! parts of the pile are merged first.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::page::Page;
use super::pile::{Pile, range_of};
use super::run::{Run, Seen};
use super::store::Store;
use crate::engine::table::crew::Crew;
use crate::engine::table::spares::Spares;
use crate::error::Result;
use crate::machine::key::Key;
use crate::machine::simd::tuned;
use crate::machine::sort::{Scratch, sort_unique};

/// Reading each page so many times costs about as much as merging twice.
const MAX_READS: usize = if cfg!(test) { 4 } else { 24 };
/// To open a page costs as much as to read so many of its keys.
const OPENING_COST: usize = if cfg!(test) { 1 } else { 256 };

pub struct Merger<'a, K> {
    pub store: &'a Store,
    pub crew: &'a Crew<'a>,
    pub(super) buffers: Spares<Buffers<K>>,
}

/// One thread's room to sort in.
#[derive(Default)]
pub struct Buffers<K> {
    pub keys: Vec<K>,
    scratch: Scratch<K>,
    /// Keys with their numbers, for a queue.
    pub numbered: Vec<(u64, K)>,
}

impl<K: Key> Buffers<K> {
    /// Sorts `keys`, and drops their repeats.
    pub fn sort(&mut self) {
        tuned(
            #[inline(always)]
            || sort_unique(&mut self.keys, &mut self.scratch),
        );
    }
}

/// A range of keys with both its ends, and the pages that reach into it.
struct Job<'a, K> {
    low: K,
    high: K,
    pages: Vec<Arc<Page<'a, K>>>,
}

impl<'a, K: Key> Merger<'a, K> {
    pub fn new(store: &'a Store, crew: &'a Crew<'a>) -> Self {
        Self {
            store,
            crew,
            buffers: Spares::new(),
        }
    }

    /// The keys of the `pile` that are not `seen`. Each page is freed once it has been read.
    pub(super) fn merge(&self, mut pile: Vec<Page<'a, K>>, seen: &Seen<K>) -> Result<Run<'a, K>> {
        loop {
            let cuts = self.cuts(&pile);
            let reads = reads(&pile, &cuts);
            if reads <= MAX_READS {
                return self.merge_between(pile, &cuts, seen);
            }
            let part_len = pile.len().div_ceil(reads.div_ceil(MAX_READS));
            let mut pages = std::mem::take(&mut pile).into_iter();
            while pages.len() > 0 {
                let part: Vec<_> = pages.by_ref().take(part_len).collect();
                let cuts = self.cuts(&part);
                pile.extend(self.merge_between(part, &cuts, &Seen::new())?.pages);
            }
        }
    }

    /// `merge`, except that pages which do not overlap are joined without reading them, however small they are.
    pub fn unite(&self, pile: Pile<'a, K>, seen: &Seen<K>) -> Result<Run<'a, K>> {
        if seen.len() > 0 {
            return self.merge(pile.pages, seen);
        }
        pile.into_run().or_else(|pile| self.merge(pile.pages, seen))
    }

    /// What `thin` leaves of a run. It is handed the keys in ascending pieces, and each page is freed once it is read.
    pub fn thin(
        &self,
        run: Run<'a, K>,
        thin: impl Fn(&mut Vec<K>) -> Result<()> + Sync,
    ) -> Result<Run<'a, K>> {
        let len = run.len();
        let mut pages = run.pages.into_iter();
        let jobs = std::iter::from_fn(|| {
            let mut job = Run::default();
            while job.len() < self.store.sort_keys as u64 / 2
                && let Some(page) = pages.next()
            {
                job.push(page);
            }
            (!job.is_empty()).then_some(job)
        });
        let work = |job: Run<K>| {
            self.buffers.with(|Buffers { keys, .. }| {
                keys.clear();
                job.append_to(keys)?;
                drop(job);
                thin(keys)?;
                Run::of(self.store, keys)
            })
        };
        self.join(len, jobs, work)
    }

    /// Does jobs that cover about so many `keys`, and whose runs follow each other.
    fn join<J>(
        &self,
        keys: u64,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(J) -> Result<Run<'a, K>> + Sync,
    ) -> Result<Run<'a, K>> {
        let mut joined = Run::default();
        self.crew.run(keys, jobs, work, |run| {
            joined.append(run);
            Ok(())
        })?;
        Ok(joined)
    }

    /// The lowest key of each range but the first. The pages that start in a range fill half a buffer.
    fn cuts(&self, pile: &[Page<K>]) -> Vec<K> {
        let mut starts: Vec<_> = pile.iter().map(|page| (page.first, page.len())).collect();
        starts.sort_unstable();

        let mut cuts = Vec::new();
        let mut filled = 0;
        for alike in starts.chunk_by(|a, b| a.0 == b.0) {
            if filled >= self.store.sort_keys / 2 {
                cuts.push(alike[0].0);
                filled = 0;
            }
            filled += alike.iter().map(|&(_, len)| len).sum::<usize>();
        }
        cuts
    }

    fn merge_between(
        &self,
        pile: Vec<Page<'a, K>>,
        cuts: &[K],
        seen: &Seen<K>,
    ) -> Result<Run<'a, K>> {
        let keys = pile.iter().map(|page| page.len() as u64).sum();
        let mut waiting: Vec<_> = pile.into_iter().map(Arc::new).enumerate().collect();
        waiting.sort_unstable_by_key(|(_, page)| page.first);
        let mut waiting = waiting.into_iter().peekable();
        // In the order of the pile, which keeps the pages of each run together.
        let mut reached = BTreeMap::new();

        let lows = std::iter::once(K::ZERO).chain(cuts.iter().copied());
        let highs = cuts.iter().map(|&cut| cut - K::from(1)).chain([K::MAX]);
        let jobs = lows.zip(highs).map(|(low, high)| {
            while let Some((place, page)) = waiting.next_if(|(_, page)| page.first <= high) {
                reached.insert(place, page);
            }
            let pages = reached.values().cloned().collect();
            reached.retain(|_, page| page.last > high);
            Job { low, high, pages }
        });

        let work = |job| {
            self.buffers.with(|buffers| {
                tuned(
                    #[inline(always)]
                    || self.merge_range(job, seen, buffers),
                )
            })
        };
        self.join(keys, jobs, work)
    }

    #[inline(always)]
    fn merge_range(
        &self,
        mut job: Job<K>,
        seen: &Seen<K>,
        buffers: &mut Buffers<K>,
    ) -> Result<Run<'a, K>> {
        let mut run = Run::default();
        loop {
            let reached = self.gather(&job, buffers)?;
            seen.remove_from(&mut buffers.keys)?;
            run.append(Run::of(self.store, &buffers.keys)?);
            if reached == job.high {
                return Ok(run);
            }
            job.low = reached + K::from(1);
        }
    }

    /// Sorts the keys of a job, or as many of its lowest as the buffers hold. Returns how far those reach.
    #[inline(always)]
    fn gather(&self, job: &Job<K>, buffers: &mut Buffers<K>) -> Result<K> {
        let capacity = self.store.sort_keys;
        let mut high = job.high;
        let mut bytes = Vec::new();
        buffers.keys.clear();
        for page in &job.pages {
            if buffers.keys.len() + page.len() > capacity {
                buffers.sort();
                if buffers.keys.len() > capacity / 2 {
                    buffers.keys.truncate(capacity / 2);
                    high = buffers.keys[capacity / 2 - 1];
                }
            }
            if page.last >= job.low && page.first <= high {
                let view = page.open(&mut bytes)?;
                view.append_to(view.between(job.low, high), &mut buffers.keys);
            }
        }
        buffers.sort();
        Ok(high)
    }
}

/// How many times a page is read, on average, if the pile is merged between these cuts.
fn reads<K: Key>(pile: &[Page<K>], cuts: &[K]) -> usize {
    let mut once = 0;
    let mut total = 0;
    for page in pile {
        let cost = page.len().max(OPENING_COST) as u64;
        let ranges = 1 + range_of(cuts, page.last) - range_of(cuts, page.first);
        once += cost;
        total += cost * ranges as u64;
    }
    (total / once.max(1)) as usize
}
