//! A siege in progress: which cells can be hit, what each hit is worth, and which comes first among the best.
//!
//! A hit costs as much as the ground that it opens, and a whole best line one pass over the grid.

use std::collections::{BTreeSet, VecDeque};
use std::sync::OnceLock;

use foldhash::HashMap;

use super::{Siege, TREASURE_POINTS, value_of};
use crate::board::{EMPTY, TREASURE};
use crate::kernels::Region;
use crate::machine::bits::{self, WORD_BITS};
use crate::value::{Outcome, Value};

/// Cells are indices, row by row.
#[derive(Clone)]
pub struct Battle<'a> {
    siege: &'a Siege<'a>,
    /// The points that each cell has lost.
    damage: HashMap<usize, i64>,
    /// The empty cells that are joined to the outside.
    open: Region,
    /// A bit for each cell that could be hit at some time. It is made when the moves are first listed.
    exposed: OnceLock<Vec<u64>>,
    /// `None` once a treasure is in reach.
    pub safe_hits: Option<u64>,
    pub is_over: bool,
    /// How far the search for a safe hit has got.
    cursor: usize,
    /// The stones before the cursor that have come into reach since it passed them.
    behind: BTreeSet<usize>,
}

impl<'a> Battle<'a> {
    pub fn new(siege: &'a Siege<'a>) -> Self {
        let mut open = siege.empty.clone();
        open.flood(&siege.border);
        Self {
            siege,
            damage: HashMap::default(),
            open,
            exposed: OnceLock::new(),
            safe_hits: siege.safe_hits,
            is_over: false,
            cursor: 0,
            behind: BTreeSet::new(),
        }
    }

    /// What the cell holds now.
    pub fn points(&self, cell: usize) -> i64 {
        self.siege.grid.cells.get(cell) - self.damage.get(&cell).unwrap_or(&0)
    }

    pub fn value(&self) -> Value {
        if self.is_over {
            Value::new(Outcome::Loss, 0)
        } else {
            value_of(self.safe_hits)
        }
    }

    /// The value of hitting `cell`, for the hitter, if that is legal.
    pub fn worth(&self, cell: usize) -> Option<Value> {
        let was_empty = self.siege.grid.cells.bytes[cell] == EMPTY;
        if self.is_over || was_empty || !self.is_in_reach(cell) {
            return None;
        }
        match self.points(cell) {
            0 => None,
            TREASURE_POINTS => Some(Value::new(Outcome::Win, 1)),
            _ => Some(value_of(self.safe_hits_after(cell)).before_move(false)),
        }
    }

    /// Each legal hit, row by row, with its value for the hitter.
    pub fn hits(&self) -> impl Iterator<Item = (usize, Value)> {
        let exposed = self.exposed.get_or_init(|| self.find_exposed());
        let cells_in = |(index, &word): (usize, &u64)| {
            bits::ones(word).map(move |bit| index * WORD_BITS + bit)
        };
        let cells = exposed.iter().enumerate().flat_map(cells_in);
        cells.filter_map(|cell| Some((cell, self.worth(cell)?)))
    }

    /// The first of the best hits.
    pub fn best(&mut self) -> Option<usize> {
        if self.is_over {
            return None;
        }
        let cells = &self.siege.grid.cells.bytes;
        match self.safe_hits {
            None => memchr::memchr_iter(TREASURE, cells).find(|&cell| self.is_in_reach(cell)),
            Some(0) => (0..cells.len()).find(|&cell| self.worth(cell).is_some()),
            Some(_) => self.first_safe_hit(),
        }
    }

    /// Makes a legal hit.
    pub fn hit(&mut self, cell: usize) {
        if self.points(cell) == TREASURE_POINTS {
            self.is_over = true;
            return;
        }
        self.safe_hits = self.safe_hits_after(cell);
        *self.damage.entry(cell).or_default() += 1;
        if self.points(cell) == 0 {
            self.open_from(cell);
        }
    }

    fn is_open(&self, cell: usize) -> bool {
        self.open.contains(self.siege.grid.place(cell))
    }

    fn is_in_reach(&self, cell: usize) -> bool {
        let grid = self.siege.grid;
        grid.on_border(cell) || grid.sides(cell).any(|side| self.is_open(side))
    }

    fn safe_hits_after(&self, cell: usize) -> Option<u64> {
        let is_breach = self.points(cell) == 1 && self.siege.is_wall(cell);
        if is_breach {
            return None;
        }
        Some(self.safe_hits? - 1)
    }

    fn find_exposed(&self) -> Vec<u64> {
        let cells = self.siege.cell_count();
        let mut exposed = vec![0; cells.div_ceil(WORD_BITS)];
        for cell in 0..cells {
            if self.worth(cell).is_some() {
                bits::insert(&mut exposed, cell);
            }
        }
        exposed
    }

    fn first_safe_hit(&mut self) -> Option<usize> {
        let safe = Some(self.value());
        while let Some(&cell) = self.behind.first() {
            if self.worth(cell) == safe {
                return Some(cell);
            }
            self.behind.pop_first();
        }
        let mut ahead = self.cursor..self.siege.cell_count();
        self.cursor = ahead.find(|&cell| self.worth(cell) == safe)?;
        Some(self.cursor)
    }

    /// Joins a cell that has just been cleared to the outside, and with it the empty cells behind it.
    fn open_from(&mut self, cleared: usize) {
        let grid = self.siege.grid;
        self.open.insert(grid.place(cleared));
        let mut queue = VecDeque::from([cleared]);
        while let Some(cell) = queue.pop_front() {
            for side in grid.sides(cell) {
                if self.points(side) != 0 {
                    self.expose(side);
                } else if !self.is_open(side) {
                    self.open.insert(grid.place(side));
                    queue.push_back(side);
                }
            }
        }
    }

    /// Notes that a stone or a treasure is in reach.
    fn expose(&mut self, cell: usize) {
        if let Some(exposed) = self.exposed.get_mut() {
            bits::insert(exposed, cell);
        }
        if cell < self.cursor {
            self.behind.insert(cell);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;
    use crate::Grid;

    proptest! {
        #![proptest_config(crate::testing::config(300))]

        #[test]
        fn the_kept_hits_are_those_that_a_scan_finds(
            mut cells in prop::collection::vec(0..3i64, 9 * 8),
            treasure: Index,
            choices in prop::collection::vec(any::<Index>(), 0..80),
        ) {
            *treasure.get_mut(&mut cells) = TREASURE_POINTS;
            let grid = Grid::new(9, 8, cells).unwrap();
            let siege = crate::siege(&grid).unwrap();
            let mut battle = Battle::new(&siege);
            for choice in choices {
                let worth = |cell| Some((cell, battle.worth(cell)?));
                let scanned: Vec<_> = (0..siege.cell_count()).filter_map(worth).collect();
                prop_assert_eq!(&battle.hits().collect::<Vec<_>>(), &scanned);
                prop_assert_eq!(battle.best(), crate::value::best(scanned.clone()));
                if scanned.is_empty() {
                    break;
                }
                battle.hit(choice.get(&scanned).0);
            }
        }
    }
}
