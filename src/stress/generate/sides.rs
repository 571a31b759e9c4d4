//! The sides of a grid or a maze, and the places within them.

use super::{Recipe, Shape};
use crate::stress::random::Random;

/// The shortest side that has a cell off the border.
pub const MIN_INNER_SIDE: u32 = 3;
/// The longest short side of a narrow grid.
const MAX_NARROW_SIDE: u32 = 5;
/// How often a place in a rough grid may be on the border.
const BORDER_PERCENT: u32 = 8;

#[derive(Clone, Copy)]
pub struct Sides {
    pub rows: u32,
    pub columns: u32,
}

impl Sides {
    pub fn new(recipe: Recipe, random: &mut Random) -> Self {
        let longer = recipe.size;
        let shorter = if recipe.shape == Shape::Narrow {
            let shortest = if recipe.is_rough { 1 } else { MIN_INNER_SIDE };
            random.within(longer.min(shortest), longer.min(MAX_NARROW_SIDE))
        } else if recipe.is_rough {
            random.within(longer.min(MIN_INNER_SIDE), longer)
        } else {
            longer
        };
        let is_tall = random.coin();
        Self {
            rows: if is_tall { longer } else { shorter },
            columns: if is_tall { shorter } else { longer },
        }
    }

    pub fn cells(self) -> usize {
        self.rows as usize * self.columns as usize
    }

    /// Where a place is among the cells, row by row.
    pub fn index(self, place: Place) -> usize {
        place.row as usize * self.columns as usize + place.column as usize
    }

    /// The number of rings of cells outside a place: 0 on the border.
    pub fn depth(self, place: Place) -> u32 {
        let from_top_left = place.row.min(place.column);
        let from_bottom = self.rows - 1 - place.row;
        let from_right = self.columns - 1 - place.column;
        from_top_left.min(from_bottom).min(from_right)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub row: u32,
    pub column: u32,
}

impl Place {
    pub fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// A place that is, as a rule, off the border.
    pub fn inner(sides: Sides, recipe: Recipe, random: &mut Random) -> Self {
        let row = inner_index(sides.rows, recipe, random);
        let column = inner_index(sides.columns, recipe, random);
        Self { row, column }
    }

    pub fn manhattan_distance(self, other: Self) -> u32 {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }

    pub fn chebyshev_distance(self, other: Self) -> u32 {
        let rows = self.row.abs_diff(other.row);
        let columns = self.column.abs_diff(other.column);
        rows.max(columns)
    }
}

fn inner_index(side: u32, recipe: Recipe, random: &mut Random) -> u32 {
    if matches!(recipe.shape, Shape::Rings | Shape::Spiral) {
        return side / 2;
    }
    if side < MIN_INNER_SIDE || (recipe.is_rough && random.chance(BORDER_PERCENT)) {
        return random.below(side);
    }
    random.within(1, side - 2)
}
