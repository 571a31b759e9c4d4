//! A priority queue of keys that may outgrow memory. Each key comes with a number, such as its tier, and all the keys
//! with the lowest number leave together, as one run.
//!
//! Threads sort what they add, a buffer at a time. Where a buffer has many keys with one number, they go on that
//! number's pile of pages. The rest are *loose*: they wait in a tree, whose upper half is parked in the store whenever it
//! is full. So a million numbers with a key each cost no more than a million keys.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use bytemuck::allocation::pod_collect_to_vec;

use super::merge::{Buffers, Merger};
use super::pile::Pile;
use super::run::{Run, Seen};
use super::store::Blob;
use crate::error::Result;
use crate::machine::key::Key;
use crate::machine::threads::lock;

/// Keys are loose if there is less than one for so many bytes of a page.
const PAGE_BYTES_A_KEY: usize = 32;
/// The tree holds one part in so many of the keys that a thread sorts at once.
const LOOSE_DIVISOR: usize = 2;

pub struct Queue<'a, K> {
    pub merger: &'a Merger<'a, K>,
    waiting: Mutex<Waiting<'a, K>>,
}

struct Waiting<'a, K> {
    piles: BTreeMap<u64, Piled<'a, K>>,
    loose: BTreeSet<(u64, K)>,
    /// Pages of loose keys, by the lowest number in them.
    parked: BTreeMap<u64, Vec<Blob<'a>>>,
}

#[derive(Default)]
struct Piled<'a, K> {
    pile: Pile<'a, K>,
    /// How many keys were left when it was last merged.
    distinct: u64,
}

impl<'a, K: Key> Queue<'a, K> {
    pub fn new(merger: &'a Merger<'a, K>) -> Self {
        let waiting = Waiting {
            piles: BTreeMap::new(),
            loose: BTreeSet::new(),
            parked: BTreeMap::new(),
        };
        Self {
            merger,
            waiting: Mutex::new(waiting),
        }
    }

    /// A queue of these keys, each with its number. There may be no end to them, so the run can be cancelled meanwhile.
    pub fn of(
        keys: impl Iterator<Item = Result<(u64, K)>>,
        merger: &'a Merger<'a, K>,
    ) -> Result<Self> {
        const KEYS_PER_CHECK: usize = 1024;

        let queue = Self::new(merger);
        queue.fill(|sorter| {
            for (index, numbered) in keys.enumerate() {
                let (number, key) = numbered?;
                sorter.push(number, key)?;
                if (index + 1) % KEYS_PER_CHECK == 0 {
                    merger.crew.advance(KEYS_PER_CHECK as u64);
                    merger.crew.check()?;
                    merger.crew.plan.afford_lists(merger.store.list_bytes())?;
                }
            }
            Ok(())
        })?;
        Ok(queue)
    }

    /// Lets `add` add keys. Threads may do so at once.
    pub fn fill<R>(&self, add: impl FnOnce(&mut Sorter<'_, 'a, K>) -> Result<R>) -> Result<R> {
        self.merger.buffers.with(|buffers| {
            buffers.keys.clear();
            buffers.numbered.clear();
            let mut sorter = Sorter {
                queue: self,
                buffers,
                capacity: self.merger.store.sort_keys,
                number: 0,
            };
            let result = add(&mut sorter)?;
            sorter.flush()?;
            Ok(result)
        })
    }

    /// The lowest number that has a key.
    pub fn first(&self) -> Option<u64> {
        let waiting = lock(&self.waiting);
        let piled = waiting.piles.keys().next().copied();
        let loose = waiting.loose.first().map(|&(number, _)| number);
        let parked = waiting.parked.keys().next().copied();
        [piled, loose, parked].into_iter().flatten().min()
    }

    /// Takes the keys with the lowest number.
    pub fn pop(&self) -> Result<Option<(u64, Run<'a, K>)>> {
        let Some(number) = self.first() else {
            return Ok(None);
        };
        Ok(Some((number, self.take(number, &Seen::new())?)))
    }

    /// Takes the keys with a number that none is below, and returns those that are not `seen`.
    pub fn take(&self, number: u64, seen: &Seen<K>) -> Result<Run<'a, K>> {
        let mut keys = self.take_loose(number);
        let mut pile = self.take_paged(number)?;
        if pile.len() == 0 {
            seen.remove_from(&mut keys)?;
            return Run::of(self.merger.store, &keys);
        }
        pile.add(Run::of(self.merger.store, &keys)?);
        self.merger.merge(pile.pages, seen)
    }

    /// Takes the same keys as they are.
    pub fn take_unmerged(&self, number: u64) -> Result<Pile<'a, K>> {
        let keys = self.take_loose(number);
        let mut pile = self.take_paged(number)?;
        pile.add(Run::of(self.merger.store, &keys)?);
        Ok(pile)
    }

    fn take_loose(&self, number: u64) -> Vec<K> {
        let mut waiting = lock(&self.waiting);
        let mut keys = Vec::new();
        while let Some(&(first, key)) = waiting.loose.first()
            && first == number
        {
            keys.push(key);
            waiting.loose.pop_first();
        }
        keys
    }

    fn take_paged(&self, number: u64) -> Result<Pile<'a, K>> {
        let mut waiting = lock(&self.waiting);
        let Piled { mut pile, .. } = waiting.piles.remove(&number).unwrap_or_default();
        let parked = waiting.parked.remove(&number);
        drop(waiting);

        for blob in parked.unwrap_or_default() {
            pile.add(self.unpark(number, &blob)?);
        }
        Ok(pile)
    }

    /// Drops the keys whose numbers are no higher than `last`.
    pub fn discard_through(&self, last: u64) -> Result<()> {
        lock(&self.waiting).piles.retain(|&number, _| number > last);
        while self.first().is_some_and(|number| number <= last) {
            self.pop()?;
        }
        Ok(())
    }

    /// Merges each pile that has more than `max_len` keys and has grown severalfold, to be rid of its repeats.
    pub fn compact(&self, max_len: u64) -> Result<()> {
        const GROWTH: u64 = 4;

        for Piled { pile, distinct } in lock(&self.waiting).piles.values_mut() {
            if pile.len() > max_len.max(GROWTH * *distinct) {
                let pages = std::mem::take(pile).pages;
                pile.add(self.merger.merge(pages, &Seen::new())?);
                *distinct = pile.len();
            }
        }
        Ok(())
    }

    /// Adds ascending, distinct keys.
    fn add_sorted(&self, number: u64, keys: &[K]) -> Result<()> {
        let store = self.merger.store;
        if keys.len() < store.page_bytes() / PAGE_BYTES_A_KEY {
            return self.add_loose(keys.iter().map(|&key| (number, key)));
        }
        let run = Run::of(store, keys)?;
        lock(&self.waiting)
            .piles
            .entry(number)
            .or_default()
            .pile
            .add(run);
        Ok(())
    }

    fn add_loose(&self, keys: impl Iterator<Item = (u64, K)>) -> Result<()> {
        let store = self.merger.store;
        let mut waiting = lock(&self.waiting);
        waiting.loose.extend(keys);
        if waiting.loose.len() <= store.sort_keys / LOOSE_DIVISOR {
            return Ok(());
        }

        let middle = waiting.loose.iter().nth(waiting.loose.len() / 2).copied();
        let upper = waiting.loose.split_off(&middle.unwrap_or((0, K::ZERO)));
        let pairs = upper.into_iter().map(|(number, key)| [number.into(), key]);
        let pairs: Vec<[K; 2]> = pairs.collect();
        for page in pairs.chunks(store.page_bytes() / size_of::<[K; 2]>()) {
            let [lowest, _] = page[0];
            let blob = store.keep_blob(bytemuck::cast_slice(page))?;
            waiting.parked.entry(lowest.low()).or_default().push(blob);
        }
        Ok(())
    }

    /// Returns the keys of a parked page that have its lowest `number`. The others are loose again.
    fn unpark(&self, number: u64, blob: &Blob) -> Result<Run<'a, K>> {
        let words: Vec<K> = pod_collect_to_vec(&blob.read()?);
        let (pairs, _) = words.as_chunks();
        let (own, later) = pairs.split_at(pairs.partition_point(|[of, _]| of.low() == number));
        self.add_loose(later.iter().map(|&[number, key]| (number.low(), key)))?;
        let keys: Vec<K> = own.iter().map(|&[_, key]| key).collect();
        Run::of(self.merger.store, &keys)
    }
}

impl<'a, K: Key> Merger<'a, K> {
    /// A run of keys that come in any order.
    pub fn sort(&'a self, keys: impl Iterator<Item = Result<K>>) -> Result<Run<'a, K>> {
        let numbered = keys.map(|key| Ok((0, key?)));
        Queue::of(numbered, self)?.take(0, &Seen::new())
    }
}

/// One thread's way into a queue.
pub struct Sorter<'q, 'a, K> {
    queue: &'q Queue<'a, K>,
    buffers: &'q mut Buffers<K>,
    capacity: usize,
    /// The number that `buffers.keys` have. It is that of the first key, and mostly of all.
    number: u64,
}

impl<K: Key> Sorter<'_, '_, K> {
    #[inline(always)]
    pub fn push(&mut self, number: u64, key: K) -> Result<()> {
        self.push_all(number, &[key])
    }

    #[inline(always)]
    pub fn push_all(&mut self, number: u64, keys: &[K]) -> Result<()> {
        let held = self.buffers.keys.len() + self.buffers.numbered.len();
        if held + keys.len() > self.capacity {
            self.flush()?;
        }
        if self.buffers.keys.is_empty() {
            self.number = number;
        }
        if number == self.number {
            self.buffers.keys.extend_from_slice(keys);
        } else {
            let numbered = keys.iter().map(|&key| (number, key));
            self.buffers.numbered.extend(numbered);
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.flush_keys(self.number)?;

        let mut numbered = std::mem::take(&mut self.buffers.numbered);
        numbered.sort_unstable_by_key(|&(number, _)| number);
        for alike in numbered.chunk_by(|a, b| a.0 == b.0) {
            self.buffers.keys.extend(alike.iter().map(|&(_, key)| key));
            self.flush_keys(alike[0].0)?;
        }
        numbered.clear();
        self.buffers.numbered = numbered;
        Ok(())
    }

    fn flush_keys(&mut self, number: u64) -> Result<()> {
        if !self.buffers.keys.is_empty() {
            self.buffers.sort();
            self.queue.add_sorted(number, &self.buffers.keys)?;
            self.buffers.keys.clear();
        }
        Ok(())
    }
}
