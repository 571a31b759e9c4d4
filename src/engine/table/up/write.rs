//! Writes the keys of a band that is listed, with what the way down must know to size its maps.

use crate::engine::table::bands::{Listing, Span};
use crate::engine::table::crew::Crew;
use crate::engine::table::down::{best_shift, count_groups};
use crate::engine::table::file::BlockBuffers;
use crate::engine::table::output::NewKeys;
use crate::engine::table::plan::BLOCK;
use crate::engine::table::rules::{KeyOf, Packed, keep_unfinished};
use crate::engine::table::spares::Spares;
use crate::engine::table::work::{ListedBand, ListedBlock, Work};
use crate::error::Result;
use crate::machine::simd::tuned;

pub fn write_band<G: Packed>(
    game: &G,
    listing: &Listing<KeyOf<G>>,
    work: &Work,
    crew: &Crew,
    spares: &Spares<BlockBuffers<KeyOf<G>>>,
) -> Result<ListedBand> {
    let Listing { span, ref keys, .. } = *listing;
    let shift = best_shift(keys)?;
    let encode = |piece| {
        spares.with(|buffers| {
            let new = NewKeys::encode(&piece, buffers)?;
            let counts = tuned(
                #[inline(always)]
                || Counts::of(game, &mut buffers.keys, span, shift),
            );
            Ok((new, counts))
        })
    };

    let mut blocks = Vec::with_capacity(keys.len().div_ceil(BLOCK as u64) as usize);
    let append = |(new, counts): (NewKeys, Counts)| {
        blocks.push(ListedBlock {
            keys: new.append_to(&work.keys)?,
            groups: counts.groups,
            unfinished: counts.unfinished,
        });
        Ok(())
    };
    crew.run(keys.len(), keys.pieces(BLOCK), encode, append)?;
    Ok(ListedBand {
        span,
        ranges: listing.ranges.clone(),
        shift,
        blocks,
    })
}

/// As a `ListedBlock` has them.
struct Counts {
    groups: u32,
    unfinished: u32,
}

impl Counts {
    #[inline(always)]
    fn of<G: Packed>(game: &G, keys: &mut Vec<KeyOf<G>>, span: Span, shift: u32) -> Self {
        let groups = count_groups(keys, shift) as u32;
        let mut unfinished = 0;
        if span.has_inner_moves {
            keep_unfinished(game, keys);
            unfinished = keys.len() as u32;
        }
        Self { groups, unfinished }
    }
}
