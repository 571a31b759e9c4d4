//! One thread's access to the set: adding members, and taking unfinished ones as work.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{BLOCK, HashCode, List, PerList, Place, Slot, Span, View};
use crate::machine::buffer::prefetch;
use crate::machine::threads::lock;

/// Where a writer has got to. It outlasts the writer, so that the next one goes on in the same blocks.
#[derive(Default)]
#[repr(align(128))] // Its neighbours belong to other threads: this prevents false sharing.
pub(super) struct Cursor {
    /// What is left of its block in each list.
    open: PerList<Range<usize>>,
    /// The first of the unfinished members that it has added and not yet put in the queue. They end where `open` starts.
    unqueued: usize,
    /// The work that it has taken.
    taken: Range<usize>,
}

impl Cursor {
    pub fn open(&self, list: List) -> Range<usize> {
        self.open[list].clone()
    }

    fn take_unqueued(&mut self) -> Range<usize> {
        let places = self.unqueued..self.open[List::Unfinished].start;
        self.unqueued = places.end;
        places
    }
}

pub struct Writer<'a, S> {
    pub(super) view: View<'a, S>,
    pub(super) claimed: &'a PerList<AtomicUsize>,
    pub(super) queue: &'a Mutex<VecDeque<Range<usize>>>,
    pub(super) cursor: &'a mut Cursor,
    /// How many more members it may add. The index and the lists have room for these, and need have no more.
    pub(super) quota: usize,
}

impl<'a, S: Eq> Writer<'a, S> {
    /// The first step in readying the cache for `add`.
    #[inline(always)]
    pub fn prefetch_lines(&self, hashes: &[HashCode]) {
        for &hash in hashes {
            self.view.lines.prefetch(hash);
        }
    }

    /// The second step: the members that are likely to be compared.
    #[inline(always)]
    pub fn prefetch_members(&self, hashes: &[HashCode]) {
        for &hash in hashes {
            let slot = self.view.lines.guess(hash);
            prefetch(self.view.lists[slot.list()], slot.place());
        }
    }

    /// Finds a member, or adds it to the list that `choose` names.
    ///
    /// # Panics
    /// If the member is new and the quota is used up. The set is then unchanged.
    #[inline(always)]
    pub fn add(&mut self, hash: HashCode, member: S, choose: impl Fn(&S) -> List) -> Slot {
        loop {
            let vacancy = match self.view.find(hash, &member) {
                Ok(slot) => return slot,
                Err(vacancy) => vacancy,
            };
            assert!(self.quota > 0, "a writer has overdrawn its quota");

            let list = choose(&member);
            if self.cursor.open[list].is_empty() {
                self.claim_block(list);
            }
            let place = self.cursor.open[list].start;
            let slot = Slot::new(list, place);
            let target = self.view.lists[list][place].as_ptr();
            // SAFETY: the place is open, so this writer's alone. The member is forgotten once it has been copied there.
            let copy_member = || unsafe { target.copy_from_nonoverlapping(&member, 1) };
            if vacancy.try_fill(slot, copy_member) {
                std::mem::forget(member);
                self.cursor.open[list].start += 1;
                self.quota -= 1;
                return slot;
            }
        }
    }

    /// Unfinished members that no writer has finished with: the oldest in the queue, or else this writer's newest.
    pub fn work(&mut self) -> Span<'a, S> {
        if self.cursor.taken.is_empty() {
            let oldest = lock(self.queue).pop_front();
            self.cursor.taken = oldest.unwrap_or_else(|| self.cursor.take_unqueued());
        }
        let places = &self.view.lists[List::Unfinished][self.cursor.taken.clone()];
        Span {
            list: List::Unfinished,
            first: self.cursor.taken.start,
            // SAFETY: `taken` names only places that hold members.
            members: unsafe { Place::members(places) },
        }
    }

    /// Finishes with the first few of `work`.
    pub fn advance(&mut self, done: usize) {
        self.cursor.taken.start += done.min(self.cursor.taken.len());
    }
}

impl<S> Writer<'_, S> {
    #[cold]
    fn claim_block(&mut self, list: List) {
        let start = self.claimed[list].fetch_add(BLOCK, Relaxed);
        if list == List::Unfinished {
            self.enqueue();
            self.cursor.unqueued = start;
        }
        self.cursor.open[list] = start..start + BLOCK;
    }

    /// Offers the unfinished members that it has added to all writers.
    fn enqueue(&mut self) {
        let places = self.cursor.take_unqueued();
        if !places.is_empty() {
            lock(self.queue).push_back(places);
        }
    }
}

impl<S> Drop for Writer<'_, S> {
    /// Leaves its work to whoever comes next.
    fn drop(&mut self) {
        self.enqueue();
        let taken = std::mem::take(&mut self.cursor.taken);
        if !taken.is_empty() {
            lock(self.queue).push_front(taken);
        }
    }
}
