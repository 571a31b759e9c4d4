//! Siege (HDU 4101, "Ali and Baba").
//!
//! The *inside* is what the treasures reach through empty cells, and the *wall* is the stones that stop it. Whoever
//! takes the last point of a wall stone opens the inside and loses at once. Every other hit is *safe*: it leaves the
//! inside and the wall as they were, and uses up exactly one of a fixed number of safe hits. Those are the points of
//! all stones that can be reached from outside without crossing the wall, and all but one point of each wall stone
//! beside them. So the parity of that number decides the game. Two floods and a sum: linear, about 1 byte a cell.

mod battle;

pub(crate) use battle::Battle;

use crate::board::Grid;
use crate::error::{Error, Result};
use crate::kernels::Region;
use crate::solver::Solver;
use crate::value::Value;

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

/// A solved [`siege`]. A move is a row and a column, counted from 0.
#[derive(Clone, Debug)]
pub struct Siege<'a> {
    pub(crate) grid: &'a Grid,
    empty: Region,
    border: Region,
    pub(crate) inside: Region,
    pub(crate) wall: Region,
    /// With the wall stones beside it. It means nothing if a treasure is in reach.
    pub(crate) outside: Region,
    pub(super) safe_hits: Option<u64>,
}

impl Solver {
    /// [`siege`], within this solver's limits.
    pub fn siege<'a>(&self, grid: &'a Grid) -> Result<Siege<'a>> {
        Grid::afford(
            grid.rows() as u64,
            grid.columns() as u64,
            grid.cells.excess.len(),
            &self.begin(),
        )?;
        let (mut outside, border) = Region::whole_and_border(grid)?;
        let [empty, treasures] = Region::holding_bytes(
            grid,
            [crate::board::EMPTY, crate::board::TREASURE],
            &self.begin(),
        )?;
        let mut inside = empty.clone();
        inside.combine(&treasures, |empty, treasures| empty | treasures);
        inside.flood(&treasures);

        outside.combine(&inside, |whole, inside| whole & !inside);
        let mut wall = outside.clone();
        wall.keep_beside(&inside, &treasures);
        outside.combine(&wall, |rest, wall| rest & !wall);
        if inside.meets(&border) {
            return Ok(Siege {
                grid,
                empty,
                border,
                inside,
                wall,
                outside,
                safe_hits: None,
            });
        }
        outside.flood(&border);
        let mut touched = wall.clone();
        touched.keep_beside(&outside, &border);
        outside.combine(&touched, |outside, touched| outside | touched);

        let heavy = grid
            .cells
            .excess
            .iter()
            .filter(|stone| outside.contains(grid.place(stone.0)));
        let points = heavy.fold(u128::from(outside.sum(grid)), |points, stone| {
            points + u128::from(stone.1)
        });
        let safe_hits = u64::try_from(points - u128::from(touched.len()))
            .ok()
            .filter(|&hits| hits <= u64::MAX - 2);
        let safe_hits = safe_hits
            .ok_or_else(|| Error::limit("the game is longer than the limit of 2^64 - 1 plies"))?;
        Ok(Siege {
            grid,
            empty,
            border,
            inside,
            wall,
            outside,
            safe_hits: Some(safe_hits),
        })
    }
}

/// The value of a position with so many safe hits; `None` stands for a treasure in reach.
fn value_of(safe_hits: Option<u64>) -> Value {
    Value::last_mover_wins(safe_hits.map_or(1, |hits| hits + 2))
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
        (0..self.grid.cells.bytes.len())
            .filter_map(move |cell| Some((self.grid.place(cell), battle.worth(cell)?)))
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
}
