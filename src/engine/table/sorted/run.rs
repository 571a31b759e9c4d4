//! Ascending, distinct keys, in pages of a store.

use super::merge::Merger;
use super::page::Page;
use super::store::Store;
use crate::error::Result;
use crate::machine::key::Key;
use crate::machine::sort::gallop;

/// The keys that are searched for in step.
const LANES: usize = 8;
/// A run of no more keys is taken to be used up soon.
const MAX_BRIEF: usize = 512;

#[derive(Default)]
pub struct Run<'a, K> {
    pub(super) pages: Vec<Page<'a, K>>,
    len: u64,
}

impl<'a, K: Key> Run<'a, K> {
    /// `keys` are ascending and distinct.
    #[inline(always)]
    pub fn of(store: &'a Store, mut keys: &[K]) -> Result<Self> {
        let mut run = Self::default();
        let is_brief = keys.len() <= MAX_BRIEF;
        let mut buffer = Vec::new();
        while !keys.is_empty() {
            let page = Page::of_first(store, keys, is_brief, &mut buffer)?;
            keys = &keys[page.len()..];
            run.push(page);
        }
        Ok(run)
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn last(&self) -> Option<K> {
        self.pages.last().map(|page| page.last)
    }

    /// Adds a page whose keys are greater than all that it has.
    pub(super) fn push(&mut self, page: Page<'a, K>) {
        self.len += page.len() as u64;
        self.pages.push(page);
    }

    /// Adds keys that are greater than all that it has.
    pub(super) fn append(&mut self, mut more: Self) {
        self.len += more.len;
        self.pages.append(&mut more.pages);
    }

    pub fn append_to(&self, keys: &mut Vec<K>) -> Result<()> {
        let mut buffer = Vec::new();
        for page in &self.pages {
            page.open(&mut buffer)?.append_to(0..page.len(), keys);
        }
        Ok(())
    }

    /// All its keys, in pieces of `len`. The last may be shorter.
    pub fn pieces(&self, len: usize) -> impl Iterator<Item = Piece<'_, K>> {
        let mut pages = &self.pages[..];
        let mut skip = 0;
        (0..self.len).step_by(len).map(move |start| {
            let len = (self.len - start).min(len as u64) as usize;
            let piece = Piece { pages, skip, len };
            skip += len;
            while let Some(page) = pages.first()
                && page.len() <= skip
            {
                skip -= page.len();
                pages = &pages[1..];
            }
            piece
        })
    }

    /// How many of its keys are less than `key`.
    pub fn rank(&self, key: K) -> Result<u64> {
        let (below, rest) = self
            .pages
            .split_at(self.pages.partition_point(|page| page.last < key));
        let mut rank = below.iter().map(|page| page.len() as u64).sum();
        if let Some(page) = rest.first() {
            rank += page.open(&mut Vec::new())?.rank(key) as u64;
        }
        Ok(rank)
    }

    /// The key with this rank, which it must have.
    pub fn get(&self, mut rank: u64) -> Result<K> {
        let mut pages = &self.pages[..];
        while rank >= pages[0].len() as u64 {
            rank -= pages[0].len() as u64;
            pages = &pages[1..];
        }
        Ok(pages[0].open(&mut Vec::new())?.get(rank as usize))
    }

    /// Drops its own keys from ascending `keys`. It reads only the pages in whose range one of them lies.
    #[inline(always)]
    fn remove_from(&self, keys: &mut Vec<K>, buffer: &mut Vec<u8>) -> Result<()> {
        let mut pages = &self.pages[..];
        let mut kept = 0;
        let mut next = 0;
        while next < keys.len() {
            pages = from_key(pages, keys[next]);
            let Some(page) = pages.first() else {
                break;
            };
            let end = next + gallop(&keys[next..], |&key| key <= page.last);
            if keys[end - 1] < page.first {
                keys.copy_within(next..end, kept);
                kept += end - next;
                next = end;
                continue;
            }

            let view = page.open(buffer)?;
            while next < end {
                let group: [K; LANES] =
                    std::array::from_fn(|lane| keys[(next + lane).min(end - 1)]);
                let ranks = view.ranks(group);
                for lane in 0..LANES.min(end - next) {
                    keys[kept] = group[lane];
                    kept += usize::from(view.get(ranks[lane]) != group[lane]);
                }
                next = end.min(next + LANES);
            }
        }
        keys.drain(kept..next);
        Ok(())
    }

    /// Calls `visit` on each key that lies in one of some ascending ranges, with the item that the range belongs to.
    /// `bounds` gives an item's lowest and highest key. No page is read twice.
    #[inline(always)]
    pub fn visit_ranges<T: Copy>(
        &self,
        mut items: &[T],
        bounds: impl Fn(T) -> (K, K),
        visit: &mut impl FnMut(T, K) -> Result<()>,
    ) -> Result<()> {
        let mut pages = &self.pages[..];
        let mut buffer = Vec::new();
        while let Some(&first) = items.first() {
            pages = from_key(pages, bounds(first).0);
            let Some(page) = pages.split_off_first() else {
                break;
            };
            let view = page.open(&mut buffer)?;
            let reaching = gallop(items, |&item| bounds(item).0 <= page.last);
            for group in items[..reaching].chunks(LANES) {
                let lows: [K; LANES] =
                    std::array::from_fn(|lane| bounds(group[lane.min(group.len() - 1)]).0);
                for (&item, rank) in group.iter().zip(view.ranks(lows)) {
                    let (_, high) = bounds(item);
                    let keys = (rank..view.len()).map(|index| view.get(index));
                    for key in keys.take_while(|&key| key <= high) {
                        visit(item, key)?;
                    }
                }
            }
            // The last of those ranges may go on in the next page.
            items = &items[gallop(items, |&item| bounds(item).1 <= page.last)..];
        }
        Ok(())
    }
}

/// The pages that may hold `key` or a greater one.
#[inline(always)]
fn from_key<'p, 'a, K: Key>(pages: &'p [Page<'a, K>], key: K) -> &'p [Page<'a, K>] {
    &pages[gallop(pages, |page| page.last < key)..]
}

/// Neighbouring keys of a run.
pub struct Piece<'r, K> {
    pages: &'r [Page<'r, K>],
    /// The keys of the first page that come before it.
    skip: usize,
    len: usize,
}

impl<K: Key> Piece<'_, K> {
    pub fn first(&self) -> Result<K> {
        Ok(self.pages[0].open(&mut Vec::new())?.get(self.skip))
    }

    /// Replaces `keys` by its own.
    #[inline(always)]
    pub fn read(&self, keys: &mut Vec<K>) -> Result<()> {
        keys.clear();
        let mut buffer = Vec::new();
        let mut start = self.skip;
        for page in self.pages {
            let end = page.len().min(start + self.len - keys.len());
            page.open(&mut buffer)?.append_to(start..end, keys);
            if keys.len() == self.len {
                break;
            }
            start = 0;
        }
        Ok(())
    }
}

/// A growing set of keys: disjoint runs, each more than twice as long as the next (a log-structured merge tree). So
/// there are O(log n) of them, and a key is merged O(log n) times, however few are added at once.
pub struct Seen<'a, K>(Vec<Run<'a, K>>);

impl<'a, K: Key> Seen<'a, K> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn len(&self) -> u64 {
        self.0.iter().map(Run::len).sum()
    }

    /// Adds keys that it does not have.
    pub fn add(&mut self, new: Run<'a, K>, merger: &Merger<'a, K>) -> Result<()> {
        if new.is_empty() {
            return Ok(());
        }
        let mut len = new.len();
        let mut pages = new.pages;
        let runs_before = self.0.len();
        while let Some(last) = self.0.pop_if(|last| last.len() <= 2 * len) {
            len += last.len();
            pages.extend(last.pages);
        }
        if self.0.len() == runs_before {
            self.0.push(Run { pages, len });
        } else {
            self.0.push(merger.merge(pages, &Self::new())?);
        }
        Ok(())
    }

    /// Drops its own keys from ascending `keys`.
    #[inline(always)]
    pub(super) fn remove_from(&self, keys: &mut Vec<K>) -> Result<()> {
        let mut buffer = Vec::new();
        for run in self.0.iter().rev() {
            run.remove_from(keys, &mut buffer)?;
        }
        Ok(())
    }

    pub fn into_run(mut self, merger: &Merger<'a, K>) -> Result<Run<'a, K>> {
        if self.0.len() <= 1 {
            return Ok(self.0.pop().unwrap_or_default());
        }
        let pages = self.0.into_iter().flat_map(|run| run.pages);
        merger.merge(pages.collect(), &Self::new())
    }
}
