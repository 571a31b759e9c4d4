//! Pages that may overlap, and repeat each other's keys. A `Merger` makes a run of them.

use super::page::Page;
use super::run::Run;
use super::store::Store;
use crate::error::Result;
use crate::machine::key::Key;

#[derive(Default)]
pub struct Pile<'a, K> {
    pub(super) pages: Vec<Page<'a, K>>,
    len: u64,
}

impl<'a, K: Key> From<Run<'a, K>> for Pile<'a, K> {
    fn from(run: Run<'a, K>) -> Self {
        Self {
            len: run.len(),
            pages: run.pages,
        }
    }
}

impl<'a, K: Key> Pile<'a, K> {
    /// It counts repeats.
    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn add(&mut self, more: impl Into<Self>) {
        let more = more.into();
        self.len += more.len;
        self.pages.extend(more.pages);
    }

    /// About so many of its keys, each with the number that it stands for.
    pub fn sample(&self, len: u64) -> Result<Vec<(K, u64)>> {
        let stride = self.len.div_ceil(len).max(1);
        let mut sample = Vec::new();
        let mut buffer = Vec::new();
        let mut place = stride / 2;
        for page in &self.pages {
            let len = page.len() as u64;
            while place < len {
                sample.push((page.open(&mut buffer)?.get(place as usize), stride));
                place += stride;
            }
            place -= len;
        }
        Ok(sample)
    }

    /// Whether splitting it at some ascending `cuts` would break it into many small pages.
    pub fn would_crumble(&self, cuts: &[K]) -> bool {
        const MAX_GROWTH_DIVISOR: usize = 4;

        let across = |page: &Page<K>| range_of(cuts, page.last) - range_of(cuts, page.first);
        self.pages.iter().map(across).sum::<usize>()
            > cuts.len() + self.pages.len() / MAX_GROWTH_DIVISOR
    }

    /// The keys below the first of some ascending `cuts`, and those from each cut on. Few pages are copied.
    pub fn split(self, cuts: &[K], store: &'a Store) -> Result<Vec<Self>> {
        let mut parts = Vec::from_iter((0..=cuts.len()).map(|_| Self::default()));
        let mut buffer = Vec::new();
        let mut keys = Vec::new();
        for page in self.pages {
            let range = range_of(cuts, page.first);
            if range == range_of(cuts, page.last) {
                parts[range].len += page.len() as u64;
                parts[range].pages.push(page);
                continue;
            }
            keys.clear();
            page.open(&mut buffer)?.append_to(0..page.len(), &mut keys);
            let mut rest = &keys[..];
            while let Some(&first) = rest.first() {
                let range = range_of(cuts, first);
                let len = rest.partition_point(|&key| cuts.get(range).is_none_or(|&cut| key < cut));
                parts[range].add(Run::of(store, &rest[..len])?);
                rest = &rest[len..];
            }
        }
        Ok(parts)
    }

    /// The run that it is, if its pages do not overlap.
    pub(super) fn into_run(mut self) -> Result<Run<'a, K>, Self> {
        let mut ends = Vec::from_iter(self.pages.iter().map(|page| (page.first, page.last)));
        ends.sort();
        if !ends.is_sorted_by(|&(_, last), &(next, _)| last < next) {
            return Err(self);
        }
        self.pages.sort_by_key(|page| page.first);
        let mut run = Run::default();
        self.pages.into_iter().for_each(|page| run.push(page));
        Ok(run)
    }
}

/// How many of some ascending `cuts` a key has passed.
pub(super) fn range_of<K: Key>(cuts: &[K], key: K) -> usize {
    cuts.partition_point(|&cut| cut <= key)
}
