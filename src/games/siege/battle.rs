//! A siege in progress: which cells can be hit, what each hit is worth, and which comes first among the best.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::{Siege, value_of};
use crate::kernels::Region;
use crate::value::{Outcome, Value};

/// Cells are indices, row by row.
#[derive(Clone)]
pub(crate) struct Battle<'a> {
    siege: &'a Siege<'a>,
    hits: HashMap<usize, i64>,
    /// The empty cells that are joined to the outside.
    open: Region,
    /// `None` once a treasure is in reach.
    pub safe_hits: Option<u64>,
    pub over: bool,
    /// Every safe cell before the cursor is in `behind`, so finding a whole line takes one pass over the grid.
    cursor: usize,
    behind: BTreeSet<usize>,
}

impl<'a> Battle<'a> {
    pub fn new(siege: &'a Siege<'a>) -> Self {
        let mut open = siege.empty.clone();
        open.flood(&siege.border);
        let (hits, behind) = Default::default();
        Self {
            siege,
            hits,
            open,
            safe_hits: siege.safe_hits,
            over: false,
            cursor: 0,
            behind,
        }
    }

    /// What the cell holds now.
    pub fn points(&self, cell: usize) -> i64 {
        self.siege.grid.cells.get(cell) - self.hits.get(&cell).unwrap_or(&0)
    }

    pub fn value(&self) -> Value {
        if self.over {
            Value::new(Outcome::Loss, 0)
        } else {
            value_of(self.safe_hits)
        }
    }

    fn in_reach(&self, cell: usize) -> bool {
        let grid = self.siege.grid;
        grid.on_border(cell)
            || grid
                .sides(cell)
                .any(|side| self.open.contains(grid.place(side)))
    }

    /// The value of hitting `cell`, for the hitter, if that is legal.
    pub fn worth(&self, cell: usize) -> Option<Value> {
        if self.over || self.siege.grid.cells.bytes[cell] == 0 || !self.in_reach(cell) {
            return None;
        }
        match self.points(cell) {
            0 => None,
            -1 => Some(Value::new(Outcome::Win, 1)),
            _ => Some(value_of(self.safe_hits_after(cell)).before_move(false)),
        }
    }

    fn safe_hits_after(&self, cell: usize) -> Option<u64> {
        let breach =
            self.points(cell) == 1 && self.siege.wall.contains(self.siege.grid.place(cell));
        self.safe_hits.filter(|_| !breach).map(|hits| hits - 1)
    }

    /// The first of the best hits.
    pub fn best(&mut self) -> Option<usize> {
        let (cells, value) = (&self.siege.grid.cells.bytes, Some(self.value()));
        match self.safe_hits {
            _ if self.over => None,
            None => {
                memchr::memchr_iter(crate::board::TREASURE, cells).find(|&cell| self.in_reach(cell))
            }
            Some(0) => (0..cells.len()).find(|&cell| self.worth(cell).is_some()),
            Some(_) => {
                while let Some(&cell) = self.behind.first() {
                    if self.worth(cell) == value {
                        return Some(cell);
                    }
                    self.behind.pop_first();
                }
                self.cursor = (self.cursor..cells.len()).find(|&cell| self.worth(cell) == value)?;
                Some(self.cursor)
            }
        }
    }

    /// Makes a legal hit.
    pub fn hit(&mut self, cell: usize) {
        if self.points(cell) == -1 {
            self.over = true;
            return;
        }
        self.safe_hits = self.safe_hits_after(cell);
        *self.hits.entry(cell).or_default() += 1;
        let grid = self.siege.grid;
        let mut queue = std::collections::VecDeque::from([cell]);
        while let Some(cell) = queue.pop_front() {
            if self.points(cell) == 0 && !self.open.contains(grid.place(cell)) {
                self.open.insert(grid.place(cell));
                queue.extend(
                    grid.sides(cell)
                        .filter(|&side| !self.open.contains(grid.place(side))),
                );
            } else if self.points(cell) > 0 && cell < self.cursor {
                self.behind.insert(cell);
            }
        }
    }
}
