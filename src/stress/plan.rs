//! The input of each run of a search.
//!
//! Most runs are small and rough, since most faults show there and are easiest to read. Then sizes grow, and the last
//! runs try each shape at the largest size. A run's input depends on the seed and its own number, not on other runs.

use super::case::Case;
use super::generate::{self, MIN_SIZE, Recipe, Shape};
use super::input::{Input, Origin, SMALL_SIZE};
use super::random::Random;
use crate::answer::statement::{Cases, Family, Statement};
use crate::error::Result;
use crate::limits::Limits;

pub const DEFAULT_RUNS: u32 = 200;
/// Where an input holds many cases, fewer runs try as much.
const DEFAULT_RUNS_OF_MANY_CASES: u32 = 80;

/// The square of a small size grows by this much in each run, so that `SMALL_SIZE` is reached within 40 runs.
const SQUARE_GROWTH: u32 = 3;
/// The middle sizes end at this fraction of the largest.
const MIDDLE_SIZE_DIVISOR: u32 = 3;

/// One run in so many has the largest size, and one in so many of the others a middle size.
const RUNS_PER_LARGEST: u32 = 20;
const RUNS_PER_MIDDLE: u32 = 8;
/// Even a search in a hurry makes so many small runs, and one in so many of the middle runs.
const ESSENTIAL_SMALL_RUNS: u32 = 40;
const ESSENTIAL_MIDDLE_STRIDE: u32 = 4;

/// Most faults show on these shapes, so all but one in `SHAPE_DRAWS` of the rough cases are drawn from them alone.
/// A tangle counts twice, since no other shape has cycles that a game depends on.
const IRREGULAR_SHAPES: [Shape; 5] = [
    Shape::Random,
    Shape::Layers,
    Shape::Islands,
    Shape::Tangle,
    Shape::Tangle,
];
const SHAPE_DRAWS: u32 = 3;

/// Where an input holds many cases, so many small ones follow the first, to catch state that is not reset.
const MAX_CASES_AFTER_SMALL: u32 = 30;
const CASES_AFTER_MIDDLE: u32 = 2;
const CASES_AFTER_LARGEST: u32 = 1;

/// The inputs of a search. Runs are counted from 0.
pub struct Plan {
    statement: Statement,
    seed: u64,
    runs: u32,
    shapes: &'static [Shape],
    small_size: u32,
    first_middle_run: u32,
    first_largest_run: u32,
}

#[derive(Clone, Copy)]
enum Stage {
    Small,
    Middle,
    Largest,
}

impl Plan {
    pub fn new(
        statement: &Statement,
        seed: u64,
        runs: Option<u32>,
        largest_size: u32,
        limits: &Limits,
    ) -> Result<Self> {
        let mut statement = statement.stretched_to(largest_size);
        statement.max_size = largest_size;
        let shapes = Shape::all_of(&statement.family);
        for &shape in shapes {
            Recipe::pure(shape, largest_size).afford(&statement.family, limits)?;
        }
        let runs = runs.unwrap_or(match statement.cases {
            Cases::One => DEFAULT_RUNS,
            _ => DEFAULT_RUNS_OF_MANY_CASES,
        });
        let wanted_largest = (runs / RUNS_PER_LARGEST).max(shapes.len() as u32);
        let first_largest_run = runs - wanted_largest.min(runs / 2);
        Ok(Self {
            statement,
            seed,
            runs,
            shapes,
            small_size: SMALL_SIZE.min(largest_size),
            first_middle_run: first_largest_run - first_largest_run / RUNS_PER_MIDDLE,
            first_largest_run,
        })
    }

    pub fn statement(&self) -> &Statement {
        &self.statement
    }

    pub fn runs(&self) -> u32 {
        self.runs
    }

    /// Leaves out the runs that are not small, and keeps the others within this size.
    pub fn cap(&mut self, size: u32) {
        self.runs = self.first_middle_run;
        self.small_size = size;
    }

    /// Whether a search makes this run even when it is in a hurry.
    pub fn is_essential(&self, run: u32) -> bool {
        match self.stage(run) {
            Stage::Small => run < ESSENTIAL_SMALL_RUNS,
            Stage::Middle => run.is_multiple_of(ESSENTIAL_MIDDLE_STRIDE),
            Stage::Largest => true,
        }
    }

    pub fn input(&self, run: u32) -> Input {
        let family = &self.statement.family;
        let random = &mut Random::new(self.seed, run.into());
        let (first, shape) = self.first_case(run, random);
        let mut cases = vec![first];
        let max_size = self.small_size.min(run.saturating_add(MIN_SIZE));
        for _ in 0..self.cases_after_first(run) {
            let size = random.within(MIN_SIZE, max_size);
            cases.push(rough_recipe(family, size, random).make(family, random));
        }
        Input::of_cases(&self.statement, cases, Origin::Planned(shape))
    }

    fn stage(&self, run: u32) -> Stage {
        if run < self.first_middle_run {
            Stage::Small
        } else if run < self.first_largest_run {
            Stage::Middle
        } else {
            Stage::Largest
        }
    }

    /// The first case of a run, and its shape unless it is the least of all.
    fn first_case(&self, run: u32, random: &mut Random) -> (Case, Option<Shape>) {
        let family = &self.statement.family;
        if run == 0
            && let Some(least) = generate::least(family)
        {
            return (least, None);
        }
        let recipe = match self.stage(run) {
            Stage::Small => rough_recipe(family, self.small_size(run, random), random),
            Stage::Middle => rough_recipe(family, self.middle_size(run), random),
            Stage::Largest => self.largest_recipe(run),
        };
        (recipe.make(family, random), Some(recipe.shape))
    }

    fn cases_after_first(&self, run: u32) -> u32 {
        if self.statement.cases == Cases::One {
            return 0;
        }
        match self.stage(run) {
            Stage::Small => run.min(MAX_CASES_AFTER_SMALL),
            Stage::Middle => CASES_AFTER_MIDDLE,
            Stage::Largest => CASES_AFTER_LARGEST,
        }
    }

    /// A size in the top third below a bound, which grows as the square root of the run.
    fn small_size(&self, run: u32, random: &mut Random) -> u32 {
        let growth = run.saturating_mul(SQUARE_GROWTH).isqrt();
        let highest = (MIN_SIZE + growth).min(self.small_size);
        let lowest = (highest * 2 / 3).max(MIN_SIZE);
        random.within(lowest, highest)
    }

    /// A size that grows as the square of the run.
    fn middle_size(&self, run: u32) -> u32 {
        let step = u64::from(run - self.first_middle_run + 1);
        let steps = u64::from(self.first_largest_run - self.first_middle_run);
        let span = (self.statement.max_size / MIDDLE_SIZE_DIVISOR).saturating_sub(self.small_size);
        let growth = u64::from(span) * step * step / steps / steps;
        self.small_size + growth as u32
    }

    /// The shapes take turns.
    fn largest_recipe(&self, run: u32) -> Recipe {
        let turn = (run - self.first_largest_run) as usize;
        Recipe::pure(
            self.shapes[turn % self.shapes.len()],
            self.statement.max_size,
        )
    }
}

/// A recipe for the kind of case that most faults show on.
pub fn rough_recipe(family: &Family, size: u32, random: &mut Random) -> Recipe {
    let mut shapes = Shape::all_of(family).to_vec();
    if random.below(SHAPE_DRAWS) != 0 {
        let is_known = |shape: &Shape| shapes.contains(shape);
        shapes = IRREGULAR_SHAPES.into_iter().filter(is_known).collect();
    }
    Recipe {
        shape: random.pick(&shapes),
        size,
        is_rough: true,
    }
}
