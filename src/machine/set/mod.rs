//! A hash set of positions that threads add to at once, and that hands out the unfinished ones as work.
//!
//! Members lie in four lists, each in about the order of arrival. A writer claims a block of a list at a time and fills
//! it alone. Nothing grows while writers exist: room is made beforehand for the quota of each.
//!
//! The invariant behind every `unsafe` here: a place below a list's `claimed` holds a member, unless it is in some
//! cursor's `open` range; and the index, the queue and the cursors' other ranges name only places that hold one.
//! Members never change, and move only while the set is borrowed exclusively.

mod index;
mod slot;
#[cfg(test)]
mod tests;
mod writer;

use std::collections::VecDeque;
use std::hash::Hash;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use index::HashCode;
use index::{Index, LINE_BYTES, Lines, Vacancy};
pub use slot::{List, Slot};
use slot::{PerList, Place};
use writer::Cursor;
pub use writer::Writer;

use super::buffer::reserve;
use super::simd::tuned;
use super::threads;
use crate::error::{Error, Result};

/// The places that a writer claims at once.
pub const BLOCK: usize = if cfg!(test) { 4 } else { 256 };
/// The members in one job of rebuilding the index.
const REINDEX_JOB: usize = if cfg!(test) { 8 } else { 1 << 15 };
/// The members whose lines are prefetched in one burst while it is rebuilt.
const PREFETCH_GROUP: usize = 16;

pub struct Set<S> {
    lists: PerList<Vec<Place<S>>>,
    /// How many places of each list writers have claimed.
    claimed: PerList<AtomicUsize>,
    /// One for each writer that there has been.
    cursors: Vec<Cursor>,
    index: Index,
    /// The places of unfinished members that no writer has taken as work, the oldest first.
    queue: Mutex<VecDeque<Range<usize>>>,
}

/// Members in consecutive places of one list.
pub struct Span<'a, S> {
    pub list: List,
    /// The place of the first.
    pub first: usize,
    pub members: &'a [S],
}

impl<S> Set<S> {
    pub fn new() -> Self {
        Self {
            lists: PerList::default(),
            claimed: PerList::default(),
            cursors: Vec::new(),
            index: Index::default(),
            queue: Mutex::default(),
        }
    }

    pub fn len(&self) -> usize {
        List::ALL.into_iter().map(|list| self.len_of(list)).sum()
    }

    pub fn len_of(&self, list: List) -> usize {
        let empty: usize = self.gaps(list).map(|gap| gap.len()).sum();
        self.places(list) - empty
    }

    /// A bound on the places in a list. A few below it may be empty.
    pub fn places(&self, list: List) -> usize {
        self.claimed[list].load(Relaxed)
    }

    /// The bytes of the members and the index, once there is room for `more` members.
    pub fn bytes(&self, more: usize) -> usize {
        (self.len() + more) * size_of::<S>() + self.index_bytes(more)
    }

    /// The index's part of `bytes`.
    pub fn index_bytes(&self, more: usize) -> usize {
        LINE_BYTES * self.index.lines_for(self.len() + more)
    }

    /// Frees the index. Nothing is found until `grow_index` has rebuilt it.
    pub fn drop_index(&mut self) {
        self.index = Index::default();
    }

    /// All members.
    pub fn spans(&self) -> impl Iterator<Item = Span<'_, S>> {
        List::ALL.into_iter().flat_map(|list| self.spans_of(list))
    }

    /// The members of one list.
    pub fn spans_of(&self, list: List) -> impl Iterator<Item = Span<'_, S>> {
        self.filled(list).into_iter().map(move |places| Span {
            list,
            first: places.start,
            // SAFETY: these places hold members, and no writer exists while `self` is shared.
            members: unsafe { Place::members(&self.lists[list][places]) },
        })
    }

    /// The places of a list that are claimed, but empty.
    fn gaps(&self, list: List) -> impl Iterator<Item = Range<usize>> {
        self.cursors.iter().map(move |cursor| cursor.open(list))
    }

    /// The places of a list that hold members.
    fn filled(&self, list: List) -> Vec<Range<usize>> {
        let mut gaps: Vec<_> = self.gaps(list).filter(|gap| !gap.is_empty()).collect();
        gaps.sort_unstable_by_key(|gap| gap.start);

        let mut filled = Vec::new();
        let mut start = 0;
        for gap in gaps {
            filled.push(start..gap.start);
            start = gap.end;
        }
        filled.push(start..self.places(list));
        filled
    }
}

impl<S: Eq + Hash + Send + Sync> Set<S> {
    pub fn find(&self, member: &S) -> Option<Slot> {
        if self.index.len() == 0 {
            return None;
        }
        let view = View::new(&self.lists, &self.index);
        view.find(HashCode::of(member), member).ok()
    }

    /// A writer for each quota, which may add that many members. Up to `threads` make room for them.
    pub fn writers(&mut self, quotas: &[usize], threads: usize) -> Result<Vec<Writer<'_, S>>> {
        let more = quotas.iter().copied().fold(0, usize::saturating_add);
        // Each writer may leave most of its last block empty.
        let more_places = more.saturating_add(BLOCK * quotas.len());
        self.check_places(more_places)?;
        // Even a writer that may add nothing needs an index to search.
        self.grow_index(more.max(1), threads)?;
        self.grow_lists(more_places)?;
        if self.cursors.len() < quotas.len() {
            self.cursors.resize_with(quotas.len(), Cursor::default);
        }

        let mut writers = Vec::with_capacity(quotas.len());
        for (cursor, &quota) in self.cursors.iter_mut().zip(quotas) {
            writers.push(Writer {
                view: View::new(&self.lists, &self.index),
                claimed: &self.claimed,
                queue: &self.queue,
                cursor,
                quota,
            });
        }
        Ok(writers)
    }

    /// Makes sure that the index can take `more` members. The old one is freed first, and the new one filled from the
    /// lists.
    pub fn grow_index(&mut self, more: usize, threads: usize) -> Result<()> {
        let lines = self.index.lines_for(self.len() + more);
        if lines == self.index.len() {
            return Ok(());
        }
        self.drop_index();
        self.index = Index::new(lines)?;

        let lines = self.index.lines();
        let jobs = self.spans().flat_map(|span| span.chunks(REINDEX_JOB));
        let threads = threads.min(self.len() / REINDEX_JOB);
        threads::map(threads, jobs, |span| {
            tuned(
                #[inline(always)]
                || reindex(span, lines),
            );
        });
        Ok(())
    }

    /// Refuses `more` places if a slot could not name them all.
    fn check_places(&self, more: usize) -> Result<()> {
        for list in List::ALL {
            if self.places(list).saturating_add(more) > Slot::MAX_PLACES {
                return Err(Error::limit(
                    "the limit of 2^30 unfinished positions, or as many with one outcome, was reached",
                ));
            }
        }
        Ok(())
    }

    /// Makes sure that each list has `more` places that are not claimed.
    fn grow_lists(&mut self, more: usize) -> Result<()> {
        for list in List::ALL {
            let needed = self.places(list) + more;
            let places = &mut self.lists[list];
            if places.len() < needed {
                reserve(places, needed - places.len())?;
                // SAFETY: there is that much room, and a place may be uninitialised.
                unsafe { places.set_len(needed) };
            }
        }
        Ok(())
    }
}

impl<S> Drop for Set<S> {
    fn drop(&mut self) {
        if !std::mem::needs_drop::<S>() {
            return;
        }
        for list in List::ALL {
            for place in self.filled(list).into_iter().flatten() {
                // SAFETY: the place holds a member, which nothing reads after this.
                unsafe { self.lists[list][place].as_ptr().drop_in_place() };
            }
        }
    }
}

impl<'a, S> Span<'a, S> {
    /// Pieces of at most `len` members.
    fn chunks(self, len: usize) -> impl Iterator<Item = Span<'a, S>> {
        let pieces = self.members.chunks(len).enumerate();
        pieces.map(move |(piece, members)| Span {
            list: self.list,
            first: self.first + piece * len,
            members,
        })
    }
}

/// Enters members into an index that lacks them. While one group is entered, the lines for the next are on their way.
#[inline(always)]
fn reindex<S: Hash>(span: Span<S>, lines: Lines) {
    let mut groups = span.members.chunks(PREFETCH_GROUP);
    let mut fetched = [HashCode::default(); PREFETCH_GROUP];
    let mut places = span.first..span.first;
    loop {
        let group = groups.next().unwrap_or_default();
        let mut hashes = [HashCode::default(); PREFETCH_GROUP];
        for (hash, member) in hashes.iter_mut().zip(group) {
            *hash = HashCode::of(member);
        }
        for &hash in &hashes {
            lines.prefetch(hash);
        }
        for (place, &hash) in places.clone().zip(&fetched) {
            lines.insert(hash, Slot::new(span.list, place));
        }
        if group.is_empty() {
            return;
        }
        fetched = hashes;
        places = places.end..places.end + group.len();
    }
}

/// What a search needs, borrowed from one set.
struct View<'a, S> {
    lists: PerList<&'a [Place<S>]>,
    lines: Lines<'a>,
}

impl<'a, S: Eq> View<'a, S> {
    #[inline(always)]
    fn new(lists: &'a PerList<Vec<Place<S>>>, index: &'a Index) -> Self {
        Self {
            lists: PerList(lists.0.each_ref().map(Vec::as_slice)),
            lines: index.lines(),
        }
    }

    #[inline(always)]
    fn find(&self, hash: HashCode, member: &S) -> Result<Slot, Vacancy<'a>> {
        self.lines.find(hash, |slot| {
            let places = self.lists[slot.list()];
            // SAFETY: the index names only places that hold members.
            let found = unsafe { &*places.get_unchecked(slot.place()).as_ptr() };
            found == member
        })
    }
}
