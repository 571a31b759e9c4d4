//! Makes mazes. The walls are built first, and then the marks are put in, whatever they mean.
//!
//! The start is as a rule off the border, and most mazes have a wall around them with a few doors. So the way out is
//! neither always there nor always short.

use super::sides::{MIN_INNER_SIDE, Place, Sides};
use super::{Recipe, Shape};
use crate::answer::statement::MazeFamily;
use crate::stress::case::{FLOOR, GridCase, MazeCase, WALL};
use crate::stress::random::Random;

pub const SHAPES: &[Shape] = &[
    Shape::Spiral,
    Shape::Open,
    Shape::Dense,
    Shape::Narrow,
    Shape::Corridors,
    Shape::Random,
    Shape::Islands,
];

/// The bounds on the share of walls in a random maze. Beyond 40%, a large one falls apart into small rooms.
const MIN_WALL_PERCENT: u32 = 10;
const MAX_WALL_PERCENT: u32 = 35;
/// How often a rough maze of loose walls has a wall around it.
const ENCLOSED_PERCENT: u32 = 60;
/// The choices for the number of doors in the wall around a maze.
const DOORS: [u32; 6] = [0, 1, 2, 2, 3, 4];
/// The most walls that cut a maze into islands.
const MAX_PARTITIONS: u32 = 3;
/// How often corridors have a needless opening, which closes a loop.
const LOOP_PERCENT: u32 = 10;
/// The choices for the share of a rough maze's cells that go against its shape.
const STRAY_PERCENTS: [u32; 3] = [0, 0, 10];

/// The choices for how often a repeated mark appears.
const REPEATS: [u32; 7] = [0, 1, 1, 2, 2, 3, 4];
/// In a dense maze, repeated marks fill the top rows: one part in so many.
const DENSE_PARTS: u32 = 4;
/// So many places are drawn in search of a floor for a mark. Then it replaces a wall.
const FLOOR_DRAWS: u32 = 20;

/// The cell, its text and its place on a spiral, with room to grow.
const BYTES_PER_CELL: u64 = 12;

pub fn memory(recipe: Recipe) -> u64 {
    BYTES_PER_CELL * u64::from(recipe.size).pow(2)
}

/// The single marks, side by side, or else one cell of floor.
pub fn least(family: &MazeFamily) -> MazeCase {
    let mut cells = Vec::from(family.single_marks);
    if cells.is_empty() {
        cells.push(FLOOR);
    }
    MazeCase {
        family: *family,
        grid: GridCase {
            columns: cells.len(),
            cells,
        },
    }
}

pub fn make(family: &MazeFamily, recipe: Recipe, random: &mut Random) -> MazeCase {
    let sides = Sides::new(recipe, random);
    if sides.cells() < family.single_marks.len() {
        return least(family);
    }
    let mut maker = Maker {
        family,
        recipe,
        sides,
        cells: vec![FLOOR; sides.cells()],
        trail: Vec::new(),
        random,
    };
    maker.build_walls();
    maker.put_repeated_marks();
    maker.put_single_marks();
    MazeCase {
        family: *family,
        grid: GridCase {
            columns: sides.columns as usize,
            cells: maker.cells,
        },
    }
}

struct Maker<'a> {
    family: &'a MazeFamily,
    recipe: Recipe,
    sides: Sides,
    cells: Vec<u8>,
    /// The places along a spiral that hold no mark, from its door inwards.
    trail: Vec<Place>,
    random: &'a mut Random,
}

impl Maker<'_> {
    fn build_walls(&mut self) {
        let has_inside = self.sides.rows.min(self.sides.columns) >= MIN_INNER_SIDE;
        match self.recipe.shape {
            Shape::Open | Shape::Dense => {}
            _ if !has_inside => self.flip_cells(MAX_WALL_PERCENT),
            Shape::Spiral => self.dig_spiral(),
            Shape::Corridors => {
                self.dig_corridors();
                self.open_doors();
            }
            Shape::Islands => {
                self.partition();
                self.enclose();
            }
            Shape::Narrow if !self.recipe.is_rough => self.enclose(),
            _ => {
                let percent = self.random.within(MIN_WALL_PERCENT, MAX_WALL_PERCENT);
                self.flip_cells(percent);
                if self.recipe.is_rough && self.random.chance(ENCLOSED_PERCENT) {
                    self.enclose();
                }
            }
        }
        if self.recipe.is_rough {
            let percent = self.random.pick(&STRAY_PERCENTS);
            self.flip_cells(percent);
        }
    }

    /// So many cells in a hundred turn from floor to wall, or back.
    fn flip_cells(&mut self, percent: u32) {
        for cell in &mut self.cells {
            if self.random.chance(percent) {
                *cell = if *cell == WALL { FLOOR } else { WALL };
            }
        }
    }

    /// Builds a wall all around, with its doors.
    fn enclose(&mut self) {
        self.wall_row(0);
        self.wall_row(self.sides.rows - 1);
        self.wall_column(0);
        self.wall_column(self.sides.columns - 1);
        self.open_doors();
    }

    /// A door is two cells deep, so that it leads in past a wall that stands behind it.
    fn open_doors(&mut self) {
        let Sides { rows, columns } = self.sides;
        for _ in 0..self.random.pick(&DOORS) {
            let row = self.random.within(1, rows - 2);
            let column = self.random.within(1, columns - 2);
            let doors = [
                [(0, column), (1, column)],
                [(rows - 1, column), (rows - 2, column)],
                [(row, 0), (row, 1)],
                [(row, columns - 1), (row, columns - 2)],
            ];
            for (row, column) in self.random.pick(&doors) {
                self.set(Place { row, column }, FLOOR);
            }
        }
    }

    /// Builds walls from side to side, which nothing passes.
    fn partition(&mut self) {
        for _ in 0..self.random.within(1, MAX_PARTITIONS) {
            let Place { row, column } = Place::inner(self.sides, self.recipe, self.random);
            if self.random.coin() {
                self.wall_row(row);
            } else {
                self.wall_column(column);
            }
        }
    }

    /// The sidewinder algorithm. Every other row is cut into runs, and each run is joined once to the row above it.
    fn dig_corridors(&mut self) {
        self.cells.fill(WALL);
        let Sides { rows, columns } = self.sides;
        for row in (1..rows - 1).step_by(2) {
            let mut run = Vec::new();
            for column in (1..columns - 1).step_by(2) {
                self.set(Place { row, column }, FLOOR);
                run.push(column);
                let is_last = column + 2 >= columns - 1;
                let ends_run = row > 1 && (is_last || self.random.coin());
                if ends_run {
                    let column = self.random.pick(&run);
                    self.set(Place::new(row - 1, column), FLOOR);
                    run.clear();
                }
                if !is_last && (!ends_run || self.random.chance(LOOP_PERCENT)) {
                    self.set(Place::new(row, column + 1), FLOOR);
                }
            }
        }
    }

    /// Digs from a door beside the first corner, and turns right wherever a wall has to stay.
    fn dig_spiral(&mut self) {
        self.cells.fill(WALL);
        let mut place = Place::new(1, 0);
        let mut heading = Heading::RIGHT;
        loop {
            self.set(place, FLOOR);
            self.trail.push(place);
            if !self.may_dig(place, heading) {
                heading = heading.turned_right();
            }
            if !self.may_dig(place, heading) {
                return;
            }
            place = heading.step_from(place);
        }
    }

    /// Whether the next cell is off the border, and would touch no floor but `from`.
    fn may_dig(&self, from: Place, heading: Heading) -> bool {
        let next = heading.step_from(from);
        let is_sealed = |side: &Heading| {
            let beside = side.step_from(next);
            beside == from || self.get(beside) == WALL
        };
        self.sides.depth(next) > 0 && Heading::ALL.iter().all(is_sealed)
    }

    fn put_repeated_marks(&mut self) {
        let marks = self.family.repeated_marks.as_bytes();
        if self.recipe.shape == Shape::Dense && !marks.is_empty() {
            let rows = self.sides.rows.div_ceil(DENSE_PARTS);
            let below = self.sides.index(Place::new(rows, 0));
            self.cells[..below].fill_with(|| self.random.pick(marks));
            return;
        }
        for &mark in marks {
            // Behind the start, a mark leaves it the whole of the spiral.
            if !self.recipe.is_rough
                && let Some(end) = self.trail.pop()
            {
                self.set(end, mark);
                continue;
            }
            for _ in 0..self.random.pick(&REPEATS) {
                let place = self.find_floor(Self::any_place);
                self.set(place, mark);
            }
        }
    }

    /// They come last, so that nothing replaces them.
    fn put_single_marks(&mut self) {
        let mut taken = Vec::new();
        for mark in self.family.single_marks.bytes() {
            let mut place = if taken.is_empty() {
                self.start_place()
            } else {
                self.find_floor(Self::any_place)
            };
            while taken.contains(&place) {
                place = self.any_place();
            }
            self.set(place, mark);
            taken.push(place);
        }
    }

    fn start_place(&mut self) -> Place {
        if let Some(end) = self.trail.pop() {
            return end;
        }
        if !self.recipe.is_rough && matches!(self.recipe.shape, Shape::Open | Shape::Dense) {
            return Place::new(self.sides.rows / 2, self.sides.columns / 2);
        }
        self.find_floor(|maker| Place::inner(maker.sides, maker.recipe, maker.random))
    }

    fn any_place(&mut self) -> Place {
        let row = self.random.below(self.sides.rows);
        let column = self.random.below(self.sides.columns);
        Place { row, column }
    }

    fn find_floor(&mut self, draw: fn(&mut Self) -> Place) -> Place {
        for _ in 1..FLOOR_DRAWS {
            let place = draw(self);
            if self.get(place) == FLOOR {
                return place;
            }
        }
        draw(self)
    }

    fn wall_row(&mut self, row: u32) {
        for column in 0..self.sides.columns {
            self.set(Place { row, column }, WALL);
        }
    }

    fn wall_column(&mut self, column: u32) {
        for row in 0..self.sides.rows {
            self.set(Place { row, column }, WALL);
        }
    }

    fn get(&self, place: Place) -> u8 {
        self.cells[self.sides.index(place)]
    }

    fn set(&mut self, place: Place, cell: u8) {
        self.cells[self.sides.index(place)] = cell;
    }
}

/// The change of row and of column in one step.
#[derive(Clone, Copy)]
struct Heading {
    down: i32,
    right: i32,
}

impl Heading {
    const RIGHT: Self = Self { down: 0, right: 1 };
    const DOWN: Self = Self::RIGHT.turned_right();
    const LEFT: Self = Self::DOWN.turned_right();
    const UP: Self = Self::LEFT.turned_right();
    const ALL: [Self; 4] = [Self::RIGHT, Self::DOWN, Self::LEFT, Self::UP];

    const fn turned_right(self) -> Self {
        Self {
            down: self.right,
            right: -self.down,
        }
    }

    /// The step must stay within the maze.
    fn step_from(self, place: Place) -> Place {
        Place {
            row: place.row.wrapping_add_signed(self.down),
            column: place.column.wrapping_add_signed(self.right),
        }
    }
}
