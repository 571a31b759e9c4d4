//! Siege (HDU 4101, "Ali and Baba").

mod battle;
mod judge;
mod listing;
mod position;
mod solve;
mod verify;

use battle::Battle;
pub(super) use listing::LISTING;

use crate::board::Grid;
use crate::error::Result;
use crate::kernels::Region;
use crate::solver::Solver;
use crate::value::Value;

/// What a cell with a treasure holds in place of points.
const TREASURE_POINTS: i64 = -1;
/// After the safe hits come a breach of the wall, and a hit on the treasure.
const CLOSING_PLIES: u64 = 2;

/// Solves siege: players take turns to hit stones from outside, and whoever hits a treasure wins.
///
/// It fails if memory runs out, or the stones hold more than 2⁶⁴ safe hits.
///
/// ```
/// let grid = outplay::Grid::new(3, 3, [1, 1, 1, 1, -1, 1, 1, 1, 1])?;
/// let siege = outplay::siege(&grid)?;
/// assert_eq!(siege.safe_hits(), Some(4));
/// assert_eq!(siege.value().to_string(), "loss in 6 plies");
/// # Ok::<(), outplay::Error>(())
/// ```
pub fn siege(grid: &Grid) -> Result<Siege<'_>> {
    Solver::new().siege(grid)
}

impl Solver {
    /// [`siege`], within this solver's limits.
    pub fn siege<'a>(&self, grid: &'a Grid) -> Result<Siege<'a>> {
        solve::solve(grid, &self.begin())
    }
}

/// A solved [`siege`]. A move is a row and a column, counted from 0.
#[derive(Clone, Debug)]
pub struct Siege<'a> {
    grid: &'a Grid,
    empty: Region,
    border: Region,
    inside: Region,
    wall: Region,
    /// With the wall stones beside it. It means nothing if a treasure is in reach.
    outside: Region,
    safe_hits: Option<u64>,
}

impl Siege<'_> {
    /// The value for the first player.
    pub fn value(&self) -> Value {
        value_of(self.safe_hits)
    }

    /// How many hits can be made before one must breach the wall. `None` if a treasure can be hit at once.
    pub fn safe_hits(&self) -> Option<u64> {
        self.safe_hits
    }

    /// Each first move, row by row, with its value for the first player, that move counted.
    pub fn moves(&self) -> impl Iterator<Item = ((usize, usize), Value)> {
        let battle = Battle::new(self);
        (0..self.cell_count()).filter_map(move |cell| {
            let value = battle.worth(cell)?;
            Some((self.grid.place(cell), value))
        })
    }

    /// The cells that are hit with best play.
    pub fn line(&self) -> impl Iterator<Item = (usize, usize)> {
        let mut battle = Battle::new(self);
        std::iter::from_fn(move || {
            let cell = battle.best()?;
            battle.hit(cell);
            Some(self.grid.place(cell))
        })
    }

    fn cell_count(&self) -> usize {
        self.grid.rows() * self.grid.columns()
    }

    fn is_wall(&self, cell: usize) -> bool {
        self.wall.contains(self.grid.place(cell))
    }
}

/// The value of a position with so many safe hits; `None` stands for a treasure in reach.
fn value_of(safe_hits: Option<u64>) -> Value {
    Value::last_mover_wins(safe_hits.map_or(1, |hits| hits + CLOSING_PLIES))
}
