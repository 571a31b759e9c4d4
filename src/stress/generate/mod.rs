//! Makes valid cases, in shapes that random boards miss.

mod array;
mod graph;
mod grid;
mod maze;
mod numbers;
mod sides;

use clap::ValueEnum;

use super::case::{self, Case};
use super::random::Random;
use crate::answer::statement::{Family, Statement};
use crate::error::Result;
use crate::limits::Limits;

/// The smallest size of a case.
pub const MIN_SIZE: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Shape {
    Random,
    /// A few vertices at each distance from the start, with edges within the layers too
    Layers,
    /// A chain of diamonds, which has exponentially many shortest paths
    Diamonds,
    Path,
    Star,
    /// A path with leaves along it
    Caterpillar,
    Cycle,
    Lattice,
    /// As many edges, or stones, as are allowed; a maze whose top quarter is marks
    Dense,
    /// Several components or rooms, or stones within the treasure's room
    Islands,
    /// Walls within walls
    Rings,
    /// One corridor that winds from the border to the treasure, or the start
    Spiral,
    /// At most five rows, or five columns
    Narrow,
    /// Hardly any stones but those beside the treasure; a maze without walls
    Open,
    /// A labyrinth, with a few loops and doors
    Corridors,
    /// Arcs that lead a little way on, or any way back: many cycles, and few dead ends
    Tangle,
    /// Numbers that never fall
    Ascending,
    /// Numbers that never rise
    Descending,
    /// One number, again and again
    Equal,
    /// Low and high numbers in turn
    Zigzag,
}

impl Shape {
    /// The shapes that a family has, in the order in which a search tries them at the largest size.
    pub fn all_of(family: &Family) -> &'static [Self] {
        match family {
            Family::Graphs(graphs) => graph::shapes(graphs),
            Family::Grids(_) => grid::SHAPES,
            Family::Mazes(_) => maze::SHAPES,
            Family::Arrays(_) => array::SHAPES,
        }
    }

    /// What the command line calls it.
    pub fn name(self) -> String {
        let value = self.to_possible_value().expect("no shape is hidden");
        value.get_name().into()
    }

    /// The greatest size, up to `size`, at which the family's limits leave room for the whole of this shape.
    pub fn fitting_size(self, family: &Family, size: u32) -> u32 {
        match family {
            Family::Graphs(graphs) => graph::fitting_size(graphs, self, size),
            Family::Grids(_) | Family::Mazes(_) | Family::Arrays(_) => size,
        }
    }
}

/// What one case is to be like.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// One of the family's shapes.
    pub shape: Shape,
    /// The vertices, the longer side or the numbers. It is `MIN_SIZE` at least.
    pub size: u32,
    /// Whether it has stray edges, or stray cells and sides that differ.
    pub is_rough: bool,
}

impl Recipe {
    /// A shape with nothing stray.
    pub fn pure(shape: Shape, size: u32) -> Self {
        Self {
            shape,
            size,
            is_rough: false,
        }
    }

    /// The case is smaller than the recipe says if its shape needs more edges than the family allows.
    pub fn make(mut self, family: &Family, random: &mut Random) -> Case {
        self.size = self.shape.fitting_size(family, self.size);
        match family {
            Family::Graphs(graphs) => Case::Graph(graph::make(graphs, self, random)),
            Family::Grids(grids) => Case::Grid(grid::make(grids, self, random)),
            Family::Mazes(mazes) => Case::Maze(maze::make(mazes, self, random)),
            Family::Arrays(bounds) => Case::Array(array::make(*bounds, self, random)),
        }
    }

    /// Refuses a case that cannot be made, with its text, within the budget.
    pub fn afford(self, family: &Family, limits: &Limits) -> Result<()> {
        let bytes = match family {
            Family::Graphs(graphs) => graph::memory(graphs, self),
            Family::Mazes(_) => maze::memory(self),
            Family::Grids(_) => grid::memory(self),
            Family::Arrays(_) => array::memory(self),
        };
        limits.afford(bytes, || format!("an input of size {}", self.size))
    }
}

/// The case below `MIN_SIZE`, if the family has one: a lone vertex or number, or a maze of nothing but its single marks.
pub fn least(family: &Family) -> Option<Case> {
    match family {
        Family::Graphs(graphs) => graph::least(graphs).map(Case::Graph),
        Family::Grids(_) => None,
        Family::Mazes(mazes) => Some(Case::Maze(maze::least(mazes))),
        Family::Arrays(bounds) => Some(Case::Array(array::least(*bounds))),
    }
}

/// The text of an input with one case, in one of the family's shapes.
pub fn generate(
    statement: &Statement,
    shape: Shape,
    size: u32,
    seed: u64,
    limits: &Limits,
) -> Result<String> {
    let recipe = Recipe::pure(shape, size);
    recipe.afford(&statement.family, limits)?;
    let case = recipe.make(&statement.family, &mut Random::new(seed, 0));
    Ok(case::input_text(statement, &[case]))
}
