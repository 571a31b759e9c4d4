//! Makes arrays. The numbers are drawn first, and the shape then puts them in order.

use super::{Recipe, Shape, numbers};
use crate::answer::statement::Bounds;
use crate::stress::case::ArrayCase;
use crate::stress::random::Random;

pub const SHAPES: &[Shape] = &[
    Shape::Random,
    Shape::Ascending,
    Shape::Descending,
    Shape::Equal,
    Shape::Zigzag,
];

/// The most numbers of a rough array that go against its shape.
const MAX_STRAY_NUMBERS: u32 = 2;
/// The number and its text, with room to grow.
const BYTES_PER_NUMBER: u64 = 60;

pub fn memory(recipe: Recipe) -> u64 {
    BYTES_PER_NUMBER * u64::from(recipe.size)
}

pub fn least(bounds: Bounds) -> ArrayCase {
    let numbers = vec![bounds.simplest()];
    ArrayCase { bounds, numbers }
}

pub fn make(bounds: Bounds, recipe: Recipe, random: &mut Random) -> ArrayCase {
    let drawn = numbers::bounds(bounds, recipe, random);
    let mut numbers: Vec<i64> = (0..recipe.size).map(|_| random.among(drawn)).collect();
    match recipe.shape {
        Shape::Ascending => numbers.sort_unstable(),
        Shape::Descending => numbers.sort_unstable_by(|one, other| other.cmp(one)),
        Shape::Equal => numbers.fill(random.among(drawn)),
        Shape::Zigzag => numbers = zigzag(numbers),
        _ => {}
    }
    if recipe.is_rough {
        for _ in 0..random.within(0, MAX_STRAY_NUMBERS) {
            let place = random.below(recipe.size) as usize;
            numbers[place] = random.among(drawn);
        }
    }
    ArrayCase { bounds, numbers }
}

/// The least, the greatest, the second least, and so on.
fn zigzag(mut numbers: Vec<i64>) -> Vec<i64> {
    numbers.sort_unstable();
    let mut sorted = numbers.into_iter();
    let mut zigzag = Vec::with_capacity(sorted.len());
    while let Some(low) = sorted.next() {
        zigzag.push(low);
        zigzag.extend(sorted.next_back());
    }
    zigzag
}
