//! The input of each run of a search.
//!
//! Most runs are small and rough, since most faults show there and are easiest to read. Then sizes grow, and the last
//! runs try each shape at the largest size. A run's input depends on the seed and its own number, not on other runs.

use super::case::Case;
use super::generate::{self, MIN_SIZE, Recipe, Shape};
use super::random::Random;
use crate::answer::statement::{Cases, Statement};

/// The greatest size that counts as small.
pub const SMALL_SIZE: u32 = 12;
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
pub struct Plan<'a> {
    statement: &'a Statement,
    seed: u64,
    shapes: &'static [Shape],
    small_size: u32,
    largest_size: u32,
    first_middle_run: u32,
    first_largest_run: u32,
}

#[derive(Clone, Copy)]
enum Stage {
    Small,
    Middle,
    Largest,
}

impl<'a> Plan<'a> {
    pub fn new(statement: &'a Statement, seed: u64, runs: u32, largest_size: u32) -> Self {
        let shapes = Shape::all_of(&statement.family);
        let wanted_largest = (runs / RUNS_PER_LARGEST).max(shapes.len() as u32);
        let first_largest_run = runs - wanted_largest.min(runs / 2);
        Self {
            statement,
            seed,
            shapes,
            small_size: SMALL_SIZE.min(largest_size),
            largest_size,
            first_middle_run: first_largest_run - first_largest_run / RUNS_PER_MIDDLE,
            first_largest_run,
        }
    }

    /// Whether a search makes this run even when it is in a hurry.
    pub fn is_essential(&self, run: u32) -> bool {
        match self.stage(run) {
            Stage::Small => run < ESSENTIAL_SMALL_RUNS,
            Stage::Middle => run.is_multiple_of(ESSENTIAL_MIDDLE_STRIDE),
            Stage::Largest => true,
        }
    }

    pub fn input(&self, run: u32) -> Vec<Case> {
        let random = &mut Random::new(self.seed, run.into());
        let mut cases = vec![self.first_case(run, random)];
        let max_size = self.small_size.min(run.saturating_add(MIN_SIZE));
        for _ in 0..self.cases_after_first(run) {
            let size = random.within(MIN_SIZE, max_size);
            cases.push(self.rough_case(size, random));
        }
        cases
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

    fn first_case(&self, run: u32, random: &mut Random) -> Case {
        if run == 0
            && let Some(least) = generate::least(&self.statement.family)
        {
            return least;
        }
        let size = match self.stage(run) {
            Stage::Small => self.small_size(run, random),
            Stage::Middle => self.middle_size(run),
            Stage::Largest => return self.largest_case(run, random),
        };
        self.rough_case(size, random)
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
        let span = (self.largest_size / MIDDLE_SIZE_DIVISOR).saturating_sub(self.small_size);
        let growth = u64::from(span) * step * step / steps / steps;
        self.small_size + growth as u32
    }

    /// The shapes take turns.
    fn largest_case(&self, run: u32, random: &mut Random) -> Case {
        let family = &self.statement.family;
        let turn = (run - self.first_largest_run) as usize;
        let shape = self.shapes[turn % self.shapes.len()];
        let size = shape.fitting_size(family, self.largest_size);
        Recipe::pure(shape, size).make(family, random)
    }

    fn rough_case(&self, size: u32, random: &mut Random) -> Case {
        let recipe = Recipe {
            shape: self.rough_shape(random),
            size,
            is_rough: true,
        };
        recipe.make(&self.statement.family, random)
    }

    fn rough_shape(&self, random: &mut Random) -> Shape {
        if random.below(SHAPE_DRAWS) == 0 {
            return random.pick(self.shapes);
        }
        let mut irregular = IRREGULAR_SHAPES.to_vec();
        irregular.retain(|shape| self.shapes.contains(shape));
        random.pick(&irregular)
    }
}
