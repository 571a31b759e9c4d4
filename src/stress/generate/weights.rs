//! Puts weights on a graph's edges.
//!
//! Light weights make ties, free cycles and a failure that is easy to read. Heavy ones overflow a narrow sum within a
//! few edges, and on the longest path pass any infinity that is too small.

use std::ops::RangeInclusive;

use super::{Recipe, Shape};
use crate::stress::case::Edge;
use crate::stress::random::Random;

/// The choices for the greatest weight in a light graph.
const LIGHT_BOUNDS: [u64; 4] = [1, 3, 9, 9];
/// How often a rough graph is light. The others are heavy, or have any weights.
const LIGHT_PERCENT: u32 = 60;
/// A heavy weight falls short of the greatest by at most one part in so many.
const HEAVY_PARTS: u64 = 100;

pub fn weigh(edges: &mut [Edge], max_weight: u64, recipe: Recipe, random: &mut Random) {
    let range = range(max_weight, recipe, random);
    for edge in edges {
        edge.weight = random.among(&range);
    }
}

fn range(max_weight: u64, recipe: Recipe, random: &mut Random) -> RangeInclusive<u64> {
    if recipe.is_rough && random.chance(LIGHT_PERCENT) {
        return 0..=random.pick(&LIGHT_BOUNDS).min(max_weight);
    }
    let is_heavy = if recipe.is_rough {
        random.coin()
    } else {
        matches!(recipe.shape, Shape::Path | Shape::Cycle)
    };
    if is_heavy {
        return max_weight - max_weight / HEAVY_PARTS..=max_weight;
    }
    0..=max_weight
}
