//! A set that threads add to at once, and that hands out the members of its first list as work.
//!
//! Members lie in four lists, each in about the order of arrival. A writer claims a block of a list at a time and fills
//! it alone. The invariant behind every `unsafe` here: a place below a list's `claimed` holds a member, unless it is in
//! some cursor's `open` range; and the index, the queue and the cursors' other ranges name only places that hold one.
//! Members never change, and move only while the set is borrowed exclusively.

use std::cell::UnsafeCell;
use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash};
use std::mem::MaybeUninit;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::buffer::{prefetch, reserve};
use super::index::{Index, Lines};
use super::simd::tuned;
use super::threads::{self, lock};
use crate::error::{Error, Result};

pub const BLOCK: usize = if cfg!(test) { 4 } else { 256 };
const LISTS: usize = 4;
/// How many members of the index's rebuilding make a job, and for how many it fetches at once.
const GRAIN: usize = if cfg!(test) { 8 } else { 1 << 15 };
const GROUP: usize = 16;

/// The lowest bit is 0, and free for the caller's use: the index reads only higher ones.
#[inline(always)]
pub fn hash(member: &impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(member) & !1
}

/// Where a member is: its list, and its place there.
#[derive(Clone, Copy)]
pub struct Slot(u32);

impl Slot {
    #[inline(always)]
    fn new(list: usize, place: usize) -> Self {
        Self((place * LISTS + list) as u32)
    }

    #[inline(always)]
    pub fn list(self) -> usize {
        self.0 as usize % LISTS
    }

    #[inline(always)]
    pub fn place(self) -> usize {
        self.0 as usize / LISTS
    }
}

#[repr(transparent)]
struct Place<S>(UnsafeCell<MaybeUninit<S>>);

// SAFETY: a place is written once, by the writer that has claimed it, and read only after the index or the queue has
// passed it on. So members cross threads, and are shared, but never race.
unsafe impl<S: Send + Sync> Sync for Place<S> {}

/// # Safety
/// Each of the places holds a member.
#[inline(always)]
unsafe fn members<S>(places: &[Place<S>]) -> &[S] {
    // SAFETY: a `Place<S>` is laid out as an `S`, and a member is not written to while the set is shared.
    unsafe { std::slice::from_raw_parts(places.as_ptr().cast(), places.len()) }
}

#[derive(Clone, Default)]
#[repr(align(128))] // Neighbours belong to other threads.
struct Cursor {
    /// For each list: what is left of the writer's block.
    open: [Range<usize>; LISTS],
    /// Where the members of the first list begin that it has added and not yet handed on.
    fresh: usize,
    /// The work that it has taken.
    held: Range<usize>,
}

pub struct Set<S> {
    lists: [Vec<Place<S>>; LISTS],
    claimed: [AtomicUsize; LISTS],
    cursors: Vec<Cursor>,
    index: Index,
    queue: Mutex<VecDeque<Range<usize>>>,
}

impl<S> Set<S> {
    pub fn new(writers: usize) -> Self {
        let (lists, claimed, index, queue) = Default::default();
        Self {
            lists,
            claimed,
            cursors: vec![Cursor::default(); writers],
            index,
            queue,
        }
    }

    pub fn len(&self) -> usize {
        (0..LISTS).map(|list| self.len_of(list)).sum()
    }

    pub fn len_of(&self, list: usize) -> usize {
        self.places(list)
            - self
                .cursors
                .iter()
                .map(|cursor| cursor.open[list].len())
                .sum::<usize>()
    }

    /// A bound on the places in a list. A few below it may be empty.
    pub fn places(&self, list: usize) -> usize {
        self.claimed[list].load(Relaxed)
    }

    /// The bytes of the index, once it has room for `more` members.
    pub fn index_bytes(&self, more: usize) -> usize {
        64 * self.index.lines_for(self.len() + more)
    }

    pub fn drop_index(&mut self) {
        self.index = Index::default();
    }

    /// The stretches of a list that hold members.
    fn filled(&self, list: usize) -> impl Iterator<Item = Range<usize>> + use<S> {
        let mut gaps: Vec<_> = self
            .cursors
            .iter()
            .map(|cursor| cursor.open[list].clone())
            .collect();
        gaps.push(self.places(list)..self.places(list));
        gaps.sort_unstable_by_key(|gap| (gap.start, gap.end));
        gaps.into_iter().scan(0, |start, gap| {
            Some(std::mem::replace(start, gap.end)..gap.start)
        })
    }

    /// All members, in runs: a list, a first place, and the members from there.
    pub fn runs(&self) -> impl Iterator<Item = (usize, usize, &[S])> {
        let run = move |list: usize, run: Range<usize>| {
            // SAFETY: these places hold members, and no writer exists while `self` is shared.
            (list, run.start, unsafe { members(&self.lists[list][run]) })
        };
        (0..LISTS).flat_map(move |list| self.filled(list).map(move |places| run(list, places)))
    }

    fn view(&self) -> View<'_, S> {
        View {
            lists: self.lists.each_ref().map(|list| &list[..]),
            lines: self.index.lines(),
        }
    }
}

impl<S: Eq + Hash + Send + Sync> Set<S> {
    pub fn find(&self, member: &S) -> Option<Slot> {
        let view = Some(self.view()).filter(|view| view.lines.len() > 0)?;
        view.lines
            .find(hash(member), |slot| view.holds(Slot(slot), member))
            .ok()
            .map(Slot)
    }

    /// Makes sure that the index can take `more` members. The old one is freed first, and the new one filled from the
    /// lists.
    pub fn grow_index(&mut self, more: usize, threads: usize) -> Result<()> {
        let lines = self.index.lines_for(self.len() + more);
        if lines == self.index.lines().len() {
            return Ok(());
        }
        self.drop_index();
        self.index = Index::new(lines)?;
        let jobs = self.runs().flat_map(|(list, first, run)| {
            (first..)
                .step_by(GRAIN)
                .zip(run.chunks(GRAIN))
                .map(move |job| (list, job))
        });
        let lines = self.index.lines();
        threads::map(
            threads.min(self.len() / GRAIN),
            jobs,
            |(list, (first, run))| {
                tuned(
                    #[inline(always)]
                    || {
                        // While one group is added, the lines for the next are on their way.
                        let (mut due, mut places) = ([0; GROUP], first..first);
                        for group in run.chunks(GROUP).chain([&[][..]]) {
                            let mut hashes = [0; GROUP];
                            hashes
                                .iter_mut()
                                .zip(group)
                                .for_each(|(hashed, member)| *hashed = hash(member));
                            hashes.iter().for_each(|&hash| lines.prefetch(hash));
                            for (place, hash) in places.clone().zip(due) {
                                while !lines.gap(hash).fill(|| Slot::new(list, place).0) {}
                            }
                            (due, places) = (hashes, places.end..places.end + group.len());
                        }
                    },
                );
            },
        );
        Ok(())
    }

    /// The writers, who may add up to `more` members between them.
    pub fn writers(&mut self, more: usize, threads: usize) -> Result<Vec<Writer<'_, S>>> {
        self.grow_index(more, threads)?;
        for (list, claimed) in self.lists.iter_mut().zip(&self.claimed) {
            let places = claimed.load(Relaxed) + more + BLOCK * self.cursors.len();
            if places > u32::MAX as usize / LISTS {
                return Err(Error::limit(
                    "the limit of 2^30 unfinished positions, or as many with one outcome, was reached",
                ));
            }
            reserve(list, places.saturating_sub(list.len()))?;
            // SAFETY: there is that much room, and a place may be uninitialised.
            unsafe { list.set_len(places.max(list.len())) };
        }
        let (lists, lines) = (
            self.lists.each_ref().map(|list| &list[..]),
            self.index.lines(),
        );
        let (claimed, queue) = (&self.claimed, &self.queue);
        Ok(self
            .cursors
            .iter_mut()
            .map(|cursor| Writer {
                view: View { lists, lines },
                cursor,
                claimed,
                queue,
            })
            .collect())
    }
}

impl<S> Drop for Set<S> {
    fn drop(&mut self) {
        for list in (0..LISTS).filter(|_| std::mem::needs_drop::<S>()) {
            // SAFETY: these places hold members, which nothing reads after this.
            self.filled(list).flatten().for_each(|place| unsafe {
                self.lists[list][place].0.get_mut().assume_init_drop()
            });
        }
    }
}

struct View<'a, S> {
    lists: [&'a [Place<S>]; LISTS],
    lines: Lines<'a>,
}

impl<S: Eq> View<'_, S> {
    /// `slot` comes from the index.
    #[inline(always)]
    fn holds(&self, slot: Slot, member: &S) -> bool {
        // SAFETY: the index names only places that hold members.
        unsafe {
            (*self.lists[slot.list()].get_unchecked(slot.place()).0.get()).assume_init_ref()
                == member
        }
    }
}

pub struct Writer<'a, S> {
    view: View<'a, S>,
    cursor: &'a mut Cursor,
    claimed: &'a [AtomicUsize; LISTS],
    queue: &'a Mutex<VecDeque<Range<usize>>>,
}

impl<'a, S: Eq> Writer<'a, S> {
    /// The first step in readying the cache for `add`.
    #[inline(always)]
    pub fn fetch_lines(&self, hashes: &[u64]) {
        hashes
            .iter()
            .for_each(|&hash| self.view.lines.prefetch(hash));
    }

    /// The second step: the members that are likely to be compared.
    #[inline(always)]
    pub fn fetch_members(&self, hashes: &[u64]) {
        for &hash in hashes {
            let slot = Slot(self.view.lines.guess(hash));
            prefetch(self.view.lists[slot.list()], slot.place());
        }
    }

    /// Finds a member, or adds it to the list that `choose` names.
    #[inline(always)]
    pub fn add(&mut self, hash: u64, member: S, choose: impl Fn(&S) -> usize) -> Slot {
        loop {
            let gap = match self
                .view
                .lines
                .find(hash, |slot| self.view.holds(Slot(slot), &member))
            {
                Ok(slot) => return Slot(slot),
                Err(gap) => gap,
            };
            let list = choose(&member) % LISTS;
            if self.cursor.open[list].is_empty() {
                self.claim(list);
            }
            let place = self.cursor.open[list].start;
            let (slot, room) = (Slot::new(list, place), self.view.lists[list][place].0.get());
            // SAFETY: the place is open, so this writer's alone. The member is forgotten once it has been copied there.
            let put = || unsafe { room.cast::<S>().copy_from_nonoverlapping(&member, 1) };
            if gap.fill(|| (put(), slot.0).1) {
                self.cursor.open[list].start += 1;
                std::mem::forget(member);
                return slot;
            }
        }
    }

    /// Members of the first list that no writer has finished with, the oldest first, and the place of the first.
    pub fn work(&mut self) -> (usize, &'a [S]) {
        if self.cursor.held.is_empty() {
            let oldest = lock(self.queue).pop_front();
            self.cursor.held = oldest.unwrap_or_else(|| self.take_fresh());
        }
        // SAFETY: `held` names only places that hold members.
        (self.cursor.held.start, unsafe {
            members(&self.view.lists[0][self.cursor.held.clone()])
        })
    }

    /// Finishes with the first few of `work`.
    pub fn advance(&mut self, done: usize) {
        self.cursor.held.start += done.min(self.cursor.held.len());
    }
}

impl<S> Writer<'_, S> {
    #[cold]
    fn claim(&mut self, list: usize) {
        if list == 0 {
            self.hand_on();
        }
        let start = self.claimed[list].fetch_add(BLOCK, Relaxed);
        self.cursor.open[list] = start..start + BLOCK;
        if list == 0 {
            self.cursor.fresh = start;
        }
    }

    fn take_fresh(&mut self) -> Range<usize> {
        let end = self.cursor.open[0].start;
        std::mem::replace(&mut self.cursor.fresh, end)..end
    }

    fn hand_on(&mut self) {
        let fresh = self.take_fresh();
        lock(self.queue).extend((!fresh.is_empty()).then_some(fresh));
    }
}

impl<S> Drop for Writer<'_, S> {
    /// Leaves its work to whoever comes next.
    fn drop(&mut self) {
        self.hand_on();
        let held = std::mem::take(&mut self.cursor.held);
        if !held.is_empty() {
            lock(self.queue).push_front(held);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::sync::Arc;

    use super::*;

    #[test]
    fn threads_add_each_member_once_and_drop_it_once() {
        let (mut set, counted, each) = (
            Set::new(3),
            Arc::new(()),
            if cfg!(miri) { 40 } else { 3000 },
        );
        let (mut expected, mut worked) = (BTreeSet::new(), Vec::new());
        for round in 0..4 {
            let keys = move || (0..each).map(move |step| step * (round + 1) % 5003);
            let work = threads::map(3, set.writers(each, 3).unwrap(), |mut writer| {
                for member in keys().map(|key| (key, Arc::clone(&counted))) {
                    writer.add(hash(&member), member, |member| member.0 % 7 / 2);
                }
                let mut done = Vec::new();
                while let (_, [first, ..]) = writer.work() {
                    done.push(first.0);
                    writer.advance(1);
                }
                done
            });
            worked.extend(work.concat());
            expected.extend(keys());
        }
        worked.sort_unstable();
        assert!(
            worked
                .iter()
                .eq(expected.iter().filter(|&&key| key % 7 < 2))
        );
        for (list, first, run) in set.runs() {
            let slots = run
                .iter()
                .map(|member| set.find(member).map(|slot| (slot.list(), slot.place())));
            assert!(slots.eq((first..first + run.len()).map(|place| Some((list, place)))));
        }
        assert_eq!(
            [set.len(), Arc::strong_count(&counted) - 1],
            [expected.len(); 2]
        );
        drop(set);
        assert_eq!(Arc::strong_count(&counted), 1);
    }
}
