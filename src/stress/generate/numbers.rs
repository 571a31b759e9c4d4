//! Chooses how large the weights of a graph are, or the numbers of an array.
//!
//! Light ones make ties, free cycles and a failure that is easy to read. Heavy ones overflow a narrow sum within a few
//! terms, and on the longest path pass any infinity that is too small.

use super::{Recipe, Shape};
use crate::answer::statement::Bounds;
use crate::stress::random::Random;

/// The choices for how far a light number is from the simplest.
const LIGHT_REACHES: [i64; 4] = [1, 3, 9, 9];
/// How often a rough case is light. The others are heavy, or have any numbers.
const LIGHT_PERCENT: u32 = 60;
/// A heavy number is within one part in so many of an end of its bounds.
const HEAVY_PARTS: u64 = 100;

/// The part of the `allowed` numbers that one case draws from.
pub fn bounds(allowed: Bounds, recipe: Recipe, random: &mut Random) -> Bounds {
    if recipe.is_rough && random.chance(LIGHT_PERCENT) {
        return light(allowed, random);
    }
    let is_heavy = if recipe.is_rough {
        random.coin()
    } else {
        matches!(recipe.shape, Shape::Path | Shape::Cycle | Shape::Equal)
    };
    if is_heavy {
        return heavy(allowed, random);
    }
    allowed
}

fn light(allowed: Bounds, random: &mut Random) -> Bounds {
    let reach = random.pick(&LIGHT_REACHES);
    let simplest = allowed.simplest();
    Bounds {
        least: allowed.clamp(simplest.saturating_sub(reach)),
        greatest: allowed.clamp(simplest.saturating_add(reach)),
    }
}

fn heavy(allowed: Bounds, random: &mut Random) -> Bounds {
    let Bounds { least, greatest } = allowed;
    let reach = (greatest.abs_diff(least) / HEAVY_PARTS) as i64;
    if least < 0 && random.coin() {
        let greatest = least + reach;
        return Bounds { least, greatest };
    }
    let least = greatest - reach;
    Bounds { least, greatest }
}
