//! An entry for each unfinished position of a band: the first ones in memory, and those that do not fit on disk.

use std::path::Path;
use std::sync::Mutex;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use crate::engine::table::sorted::ScratchFile;
use crate::error::Result;
use crate::machine::sort::gallop;
use crate::machine::threads::lock;

/// How many updates ahead an entry in memory is prefetched.
pub const PREFETCH_DISTANCE: usize = 32;
/// Entries on disk are read and written together if they lie within so many.
const ENTRIES_A_PAGE: u64 = if cfg!(test) { 4 } else { 2048 };

/// Entries in memory that threads read and write at once.
pub trait Shared: Copy {
    type Entry: Pod;

    fn load(self, id: usize) -> Self::Entry;

    fn store(self, id: usize, entry: Self::Entry);
}

pub struct Column<S> {
    pub near: S,
    near_len: u64,
    far: ScratchFile,
    /// Whoever updates entries on disk holds it.
    far_lock: Mutex<()>,
}

impl<S: Shared> Column<S> {
    /// So many entries that are zeros, as the `near_len` of `near` must be.
    pub fn new(len: u64, near: S, near_len: usize, table: &Path) -> Result<Self> {
        let column = Self {
            near,
            near_len: near_len as u64,
            far: ScratchFile::beside(table),
            far_lock: Mutex::default(),
        };
        if len > column.near_len {
            column.far.set_len(column.far_offset(len))?;
        }
        Ok(column)
    }

    pub fn is_on_disk(&self, id: u64) -> bool {
        id >= self.near_len
    }

    pub fn is_all_in_memory(&self) -> bool {
        !self.far.is_open()
    }

    /// The entries from `first` on.
    pub fn read(&self, first: u64, len: usize) -> Result<Vec<S::Entry>> {
        let mut entries = vec![Zeroable::zeroed(); len];
        let (near, far) = entries.split_at_mut(self.near_among(first, len));
        for (id, entry) in (first..).zip(near) {
            *entry = self.near.load(id as usize);
        }
        if !far.is_empty() {
            self.far.read(cast_slice_mut(far), self.far_offset(first))?;
        }
        Ok(entries)
    }

    /// Sets the entries from `first` on, which no other thread changes meanwhile.
    pub fn write(&self, first: u64, entries: &[S::Entry]) -> Result<()> {
        let (near, far) = entries.split_at(self.near_among(first, entries.len()));
        for (id, &entry) in (first..).zip(near) {
            self.near.store(id as usize, entry);
        }
        if !far.is_empty() {
            self.far.write(cast_slice(far), self.far_offset(first))?;
        }
        Ok(())
    }

    /// Keeps the items whose entries pass a test. Their ids ascend.
    #[inline(always)]
    pub fn keep_by<T: Copy>(
        &self,
        items: &mut Vec<T>,
        id_of: impl Fn(T) -> u64,
        passes: impl Fn(S::Entry) -> bool,
    ) -> Result<()> {
        // The items that are kept move down behind the one in hand.
        let slots = std::cell::Cell::from_mut(&mut items[..]).as_slice_of_cells();
        let mut kept = 0;
        self.visit(
            slots,
            |slot| id_of(slot.get()),
            |slot, entry| {
                slots[kept].set(slot.get());
                kept += usize::from(passes(entry));
            },
        )?;
        items.truncate(kept);
        Ok(())
    }

    /// Calls `visit` on each of some items, with its entry. Their ids ascend.
    #[inline(always)]
    pub fn visit<T>(
        &self,
        items: &[T],
        id_of: impl Fn(&T) -> u64,
        mut visit: impl FnMut(&T, S::Entry),
    ) -> Result<()> {
        let (near, far) =
            items.split_at(items.partition_point(|item| !self.is_on_disk(id_of(item))));
        for item in near {
            visit(item, self.near.load(id_of(item) as usize));
        }
        for page in pages(far, &id_of) {
            let first = id_of(&page[0]);
            let entries = self.read_between(first, id_of(&page[page.len() - 1]))?;
            for item in page {
                visit(item, entries[(id_of(item) - first) as usize]);
            }
        }
        Ok(())
    }

    /// The same for entries on disk, which `update` may change.
    #[inline(always)]
    pub fn update_on_disk<T>(
        &self,
        items: &[T],
        id_of: impl Fn(&T) -> u64,
        mut update: impl FnMut(&T, &mut S::Entry),
    ) -> Result<()> {
        for page in pages(items, &id_of) {
            let first = id_of(&page[0]);
            let _only_writer = lock(&self.far_lock);
            let mut entries = self.read_between(first, id_of(&page[page.len() - 1]))?;
            for item in page {
                update(item, &mut entries[(id_of(item) - first) as usize]);
            }
            self.write(first, &entries)?;
        }
        Ok(())
    }

    fn read_between(&self, first: u64, last: u64) -> Result<Vec<S::Entry>> {
        self.read(first, (last - first) as usize + 1)
    }

    /// How many of so many entries from `first` on are in memory.
    fn near_among(&self, first: u64, len: usize) -> usize {
        self.near_len.saturating_sub(first).min(len as u64) as usize
    }

    /// Where the entries on disk from `first` on begin.
    fn far_offset(&self, first: u64) -> u64 {
        first.saturating_sub(self.near_len) * size_of::<S::Entry>() as u64
    }
}

/// Cuts items with ascending ids into groups that lie close together.
fn pages<T>(mut items: &[T], id_of: impl Fn(&T) -> u64) -> impl Iterator<Item = &[T]> {
    std::iter::from_fn(move || {
        let end = id_of(items.first()?) + ENTRIES_A_PAGE;
        let len = gallop(items, |item| id_of(item) < end);
        items.split_off(..len)
    })
}
