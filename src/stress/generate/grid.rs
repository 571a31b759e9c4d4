//! Makes grids with one treasure. A layout is drawn first, and then says of each cell whether it is a stone.

use super::sides::{Place, Sides};
use super::{Recipe, Shape};
use crate::answer::statement::GridFamily;
use crate::stress::case::{Cell, EMPTY, GridCase, TREASURE};
use crate::stress::random::Random;

pub const SHAPES: &[Shape] = &[
    Shape::Spiral,
    Shape::Open,
    Shape::Random,
    Shape::Rings,
    Shape::Islands,
    Shape::Dense,
    Shape::Narrow,
];

/// From this size on, there is room for an empty border around the outermost wall.
const MIN_INSET_SIZE: u32 = 7;

/// The bounds on the share of stones in a random grid.
const MIN_STONE_PERCENT: u32 = 45;
const MAX_STONE_PERCENT: u32 = 85;
/// The choices for the share of loose stones among islands.
const RUBBLE_PERCENTS: [u32; 3] = [0, 10, 25];
/// The choices for the share of a rough grid's cells that go against its shape.
const STRAY_PERCENTS: [u32; 3] = [0, 5, 15];

/// The cell and its text, with room to grow.
const BYTES_PER_CELL: u64 = 8;

pub fn memory(recipe: Recipe) -> u64 {
    BYTES_PER_CELL * u64::from(recipe.size).pow(2)
}

pub fn make(family: &GridFamily, recipe: Recipe, random: &mut Random) -> GridCase {
    let layout = Layout::new(family, recipe, random);
    let Sides { rows, columns } = layout.sides;
    let mut cells = Vec::with_capacity(layout.sides.cells());
    for row in 0..rows {
        for column in 0..columns {
            cells.push(layout.cell(Place { row, column }, random));
        }
    }
    GridCase {
        columns: columns as usize,
        cells,
    }
}

/// All that is chosen once for a whole grid.
struct Layout {
    shape: Shape,
    sides: Sides,
    max_points: Cell,
    treasure: Place,
    /// The centre of a block of nine stones among islands.
    island: Place,
    /// The depth of the outermost wall.
    wall_depth: u32,
    stone_percent: u32,
    rubble_percent: u32,
    stray_percent: u32,
}

impl Layout {
    fn new(family: &GridFamily, recipe: Recipe, random: &mut Random) -> Self {
        let sides = Sides::new(recipe, random);
        let mut max_points = family.max_points;
        if recipe.is_rough {
            // Light stones make a failure easier to read.
            max_points = random.pick(&[1, 2, 3, 9, max_points]).min(max_points);
        }
        let stone_percent = random.within(MIN_STONE_PERCENT, MAX_STONE_PERCENT);
        let treasure = Place::inner(sides, recipe, random);
        let island = Place::inner(sides, recipe, random);
        let rubble_percent = random.pick(&RUBBLE_PERCENTS);
        let is_inset = recipe.size >= MIN_INSET_SIZE && random.coin();
        let mut stray_percent = 0;
        if recipe.is_rough {
            stray_percent = random.pick(&STRAY_PERCENTS);
        }
        Self {
            shape: recipe.shape,
            sides,
            max_points,
            treasure,
            island,
            wall_depth: u32::from(is_inset),
            stone_percent,
            rubble_percent,
            stray_percent,
        }
    }

    fn cell(&self, place: Place, random: &mut Random) -> Cell {
        let is_stone = self.is_stone(place, random);
        if place == self.treasure {
            return TREASURE;
        }
        let points = random.within(1, self.max_points as u32) as Cell;
        let is_stray = random.chance(self.stray_percent);
        if is_stone != is_stray { points } else { EMPTY }
    }

    /// Whether the shape has a stone at a place.
    fn is_stone(&self, place: Place, random: &mut Random) -> bool {
        let depth = self.sides.depth(place);
        match self.shape {
            Shape::Dense => true,
            Shape::Open => place.manhattan_distance(self.treasure) == 1,
            Shape::Rings => depth % 2 == self.wall_depth,
            Shape::Spiral => {
                // Each ring is cut open beside its corner, and joined there to the next, but for the outermost.
                let is_cut = depth > 0 && place.column == depth && place.row == depth + 1;
                depth.is_multiple_of(2) != is_cut
            }
            Shape::Islands => {
                depth == self.wall_depth
                    || place.chebyshev_distance(self.island) <= 1
                    || random.chance(self.rubble_percent)
            }
            _ => random.chance(self.stone_percent),
        }
    }
}
