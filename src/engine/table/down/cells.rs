//! A cell for each unfinished position of a band, and what it learns of its moves.

use super::column::{Column, PREFETCH_DISTANCE, Shared};
use crate::engine::cell::{Cell, SharedCells};
use crate::error::Result;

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

pub type Cells<'a> = Column<SharedCells<'a>>;

impl Shared for SharedCells<'_> {
    type Entry = Cell;

    #[inline(always)]
    fn load(self, id: usize) -> Cell {
        self.get(id)
    }

    #[inline(always)]
    fn store(self, id: usize, cell: Cell) {
        self.set(id, cell);
    }
}

impl Cells<'_> {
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
        self.update_on_disk(
            &all,
            |update| update.id(),
            |&update, cell| {
                if cell.is_settled() {
                    return;
                }
                *cell = cell.after(update.move_wins(), plies);
                if cell.is_settled() {
                    updates.push(update);
                }
            },
        )
    }
}
