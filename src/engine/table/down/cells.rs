//! A cell for each unfinished position of a band: the first ones in memory, and those that do not fit on disk.

use std::path::Path;
use std::sync::Mutex;

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use crate::engine::cell::{Cell, SharedCells};
use crate::engine::table::rules::keep;
use crate::engine::table::sorted::ScratchFile;
use crate::error::Result;
use crate::machine::sort::gallop;
use crate::machine::threads::lock;

/// How many updates ahead a cell is prefetched.
const PREFETCH_DISTANCE: usize = 32;
/// Cells on disk are read and written together if they lie within so many.
const CELLS_A_PAGE: u64 = if cfg!(test) { 4 } else { 2048 };

/// What a position learns of one of its moves: its id, and in the lowest bit whether the move wins.
#[derive(Clone, Copy)]
pub struct Update(pub u64);

impl Update {
    #[inline(always)]
    pub fn new(id: u64, move_wins: bool) -> Self {
        Self(2 * id + u64::from(move_wins))
    }

    #[inline(always)]
    pub fn id(self) -> u64 {
        self.0 / 2
    }

    #[inline(always)]
    pub fn move_wins(self) -> bool {
        self.0 % 2 == 1
    }
}

pub struct Cells<'a> {
    near: SharedCells<'a>,
    near_len: u64,
    far: ScratchFile,
    /// Whoever updates cells on disk holds it.
    far_lock: Mutex<()>,
}

impl<'a> Cells<'a> {
    /// So many open cells without an edge. `near` is zeros.
    pub fn new(len: u64, near: &'a mut [Cell], table: &Path) -> Result<Self> {
        let near_len = near.len() as u64;
        let far = ScratchFile::beside(table);
        if len > near_len {
            far.set_len(offset(len - near_len))?;
        }
        Ok(Self {
            near: SharedCells::new(near),
            near_len,
            far,
            far_lock: Mutex::default(),
        })
    }

    /// The cells from `first` on.
    pub fn read(&self, first: u64, len: usize) -> Result<Vec<Cell>> {
        let mut cells = vec![Cell::zeroed(); len];
        let (near, far) = cells.split_at_mut(self.near_among(first, len));
        for (id, cell) in (first..).zip(near) {
            *cell = self.near.get(id as usize);
        }
        if !far.is_empty() {
            self.far.read(cast_slice_mut(far), self.far_offset(first))?;
        }
        Ok(cells)
    }

    /// Sets the cells from `first` on, which no other thread touches meanwhile.
    pub fn write(&self, first: u64, cells: &[Cell]) -> Result<()> {
        let (near, far) = cells.split_at(self.near_among(first, cells.len()));
        for (id, &cell) in (first..).zip(near) {
            self.near.set(id as usize, cell);
        }
        if !far.is_empty() {
            self.far.write(cast_slice(far), self.far_offset(first))?;
        }
        Ok(())
    }

    /// Keeps the items whose cells pass a test. Their ids ascend.
    pub fn keep_by(
        &self,
        items: &mut Vec<u64>,
        id_of: impl Fn(u64) -> u64,
        passes: impl Fn(Cell) -> bool,
    ) -> Result<()> {
        let mut kept = 0;
        let mut next = 0;
        while let Some(&item) = items.get(next) {
            let first = id_of(item);
            let end = next + gallop(&items[next..], |&item| id_of(item) < first + CELLS_A_PAGE);
            let cells = self.read(first, (id_of(items[end - 1]) - first) as usize + 1)?;
            for index in next..end {
                let item = items[index];
                items[kept] = item;
                kept += usize::from(passes(cells[(id_of(item) - first) as usize]));
            }
            next = end;
        }
        items.truncate(kept);
        Ok(())
    }

    pub fn is_on_disk(&self, update: Update) -> bool {
        update.id() >= self.near_len
    }

    pub fn are_all_in_memory(&self) -> bool {
        !self.far.is_open()
    }

    /// Applies updates about moves that end the game in so many `plies`, and keeps those that settle a position. Their
    /// cells must be in memory.
    pub fn apply_in_memory(&self, updates: &mut Vec<Update>, plies: u32) {
        let mut kept = 0;
        for index in 0..updates.len() {
            if let Some(ahead) = updates.get(index + PREFETCH_DISTANCE) {
                self.near.prefetch(ahead.id() as usize);
            }
            let update = updates[index];
            updates[kept] = update;
            let settles = self
                .near
                .learn(update.id() as usize, update.move_wins(), plies);
            kept += usize::from(settles);
        }
        updates.truncate(kept);
    }

    /// The same for ascending updates, whose cells are on disk.
    pub fn apply_on_disk(&self, updates: &mut Vec<Update>, plies: u32) -> Result<()> {
        let all = std::mem::take(updates);
        let mut settling = Vec::new();
        for page in all.chunk_by(|a, b| a.id() / CELLS_A_PAGE == b.id() / CELLS_A_PAGE) {
            settling.clear();
            settling.extend_from_slice(page);
            self.apply_to_page(&mut settling, plies)?;
            updates.extend_from_slice(&settling);
        }
        Ok(())
    }

    /// The same for updates that lie close together.
    fn apply_to_page(&self, updates: &mut Vec<Update>, plies: u32) -> Result<()> {
        let first = updates[0].id();
        let last = updates[updates.len() - 1].id();
        let _only_writer = lock(&self.far_lock);
        let mut cells = self.read(first, (last - first) as usize + 1)?;
        keep(updates, |update| {
            let cell = &mut cells[(update.id() - first) as usize];
            if cell.is_settled() {
                return false;
            }
            *cell = cell.after(update.move_wins(), plies);
            cell.is_settled()
        });
        self.write(first, &cells)
    }

    /// How many of so many cells from `first` on are in memory.
    fn near_among(&self, first: u64, len: usize) -> usize {
        self.near_len.saturating_sub(first).min(len as u64) as usize
    }

    /// Where the cells on disk from `first` on begin.
    fn far_offset(&self, first: u64) -> u64 {
        offset(first.saturating_sub(self.near_len))
    }
}

fn offset(cells: u64) -> u64 {
    cells * size_of::<Cell>() as u64
}
