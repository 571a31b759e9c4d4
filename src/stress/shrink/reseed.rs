//! Shrinks an input of the user's generator. Only that knows what is valid, so it is asked for a shorter one.
//!
//! The failing seed is tried at smaller sizes first, from the least up, since many generators then make a similar input.
//! Other seeds follow at the sizes near the failure's. The program is run only on an input that would be a gain.

use std::collections::BTreeSet;

use super::shrinker::{Shrinker, for_a_while};
use crate::error::Result;
use crate::stress::generator::Generator;
use crate::stress::input::{Draw, Input, Origin};
use crate::stress::tokens::tokens;

/// So many other seeds are tried after the last gain.
const SEEDS_PER_ROUND: usize = 200;

pub fn shrink(shrinker: &mut Shrinker, generator: &Generator) -> Result<()> {
    let mut fresh_seeds = (u64::from(generator.runs())..).map(|index| generator.seed(index));
    while let Origin::Generated { draw, .. } = shrinker.failure().input.origin {
        let sizes = match draw.size {
            Some(size) => ladder(generator.least_size(), size).map(Some).collect(),
            None => vec![None],
        };
        let same_seed = sizes.iter().map(|&size| Draw { size, ..draw });
        let half_size = draw.size.map(|size| size / 2);
        let near_sizes = sizes.iter().filter(|&&size| size >= half_size);
        let seeds: Vec<u32> = fresh_seeds.by_ref().take(SEEDS_PER_ROUND).collect();
        let other_seeds = seeds.into_iter().zip(near_sizes.cycle());
        let other_seeds = other_seeds.map(|(seed, &size)| Draw { seed, size });

        let old_length = length(&shrinker.failure().input);
        let make = |&draw: &Draw| {
            let input = generator.make(draw)?.ok();
            Ok(input.filter(|input| length(input) < old_length))
        };
        let draws = same_seed.chain(for_a_while(other_seeds));
        let Some((_, shorter)) = shrinker.find(draws, make)? else {
            break;
        };
        shrinker.keep(shorter);
    }
    Ok(())
}

/// Sizes from `least` to `size`, ascending, and ever closer together towards either end.
fn ladder(least: u32, size: u32) -> impl Iterator<Item = u32> {
    let mut rungs = BTreeSet::from([least, size]);
    let mut gap = (size - least) / 2;
    while gap > 0 {
        rungs.extend([least + gap, size - gap]);
        gap /= 2;
    }
    rungs.into_iter()
}

/// Its tokens, and then its bytes.
fn length(input: &Input) -> (usize, usize) {
    (tokens(&input.text).count(), input.text.len())
}
