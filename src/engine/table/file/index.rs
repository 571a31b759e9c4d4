//! A table's directory, checked, with the means to find a block by tier and key, or by rank.
//!
//! Blocks are numbered through all the bands, and a position's rank is its place in that order. Nothing after this file
//! doubts a length, an offset or a count of the directory.

use std::ops::Range;

use super::directory::{Band, Block, Counts, Directory, Keys, MAX_BLOCK};
use super::frame::HEADER_BYTES;
use super::parse::{damaged, parse};
use super::parts::{Part, Parts};
use crate::error::Result;
use crate::limits::{Limits, MIB};

/// The longest part of a block. The widest keys of the longest block take less, even where zstd gains nothing.
const MAX_PART: u64 = 2 * MIB;

pub struct Index {
    pub directory: Directory,
    /// Where the directory is in the file.
    pub part: Part,
    /// The number of each band's first block, and then the number of blocks.
    first_blocks: Vec<usize>,
    /// The rank of each block's first position, and then the number of positions.
    ranks: Vec<u64>,
}

impl Index {
    /// Reads the directory at `part`, which is inside the file.
    pub fn read(file: &Parts, part: Part, limits: &Limits) -> Result<Self> {
        let directory = parse(file, part, limits)?;
        let parts = HEADER_BYTES..part.offset;
        check(&directory, &parts).map_err(|fault| damaged(file, fault))?;

        let mut first_blocks = vec![0];
        let mut blocks = 0;
        for band in &directory.bands {
            blocks += band.blocks.len();
            first_blocks.push(blocks);
        }

        let mut ranks = Vec::with_capacity(blocks + 1);
        let mut rank = 0;
        ranks.push(rank);
        for block in directory.bands.iter().flat_map(|band| &band.blocks) {
            rank += u64::from(block.keys.len);
            ranks.push(rank);
        }
        Ok(Self {
            directory,
            part,
            first_blocks,
            ranks,
        })
    }

    /// The number of positions.
    #[inline]
    pub fn len(&self) -> u64 {
        self.ranks[self.ranks.len() - 1]
    }

    /// The ranks of a band's positions.
    pub fn ranks_in(&self, band: usize) -> Range<u64> {
        self.ranks[self.first_blocks[band]]..self.ranks[self.first_blocks[band + 1]]
    }

    pub fn block(&self, number: usize) -> &Block {
        let band = self.first_blocks.partition_point(|&first| first <= number) - 1;
        &self.directory.bands[band].blocks[number - self.first_blocks[band]]
    }

    /// The number of the block that holds a rank, and the rank's place in it.
    pub fn block_of_rank(&self, rank: u64) -> Option<(usize, usize)> {
        let number = self.ranks.partition_point(|&first| first <= rank) - 1;
        (rank < self.len()).then(|| (number, (rank - self.ranks[number]) as usize))
    }

    /// The number of the one block of a band that could hold `key`.
    #[inline]
    pub fn block_of_key(&self, band: usize, key: u128) -> Option<usize> {
        let blocks = &self.directory.bands[band].blocks;
        let place = blocks.partition_point(|block| block.keys.last < key);
        (blocks.get(place)?.keys.first <= key).then(|| self.first_blocks[band] + place)
    }

    #[inline]
    pub fn band_of_tier(&self, tier: u64) -> Option<usize> {
        let bands = &self.directory.bands;
        let place = bands.partition_point(|band| band.last_tier < tier);
        (bands.get(place)?.first_tier <= tier).then_some(place)
    }
}

/// What is wrong with a directory, if anything. It completes "its directory …".
type Checked<T = ()> = Result<T, &'static str>;

fn require(holds: bool, fault: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(fault) }
}

/// Checks all that can be told without reading a block. Every part must lie within `parts`.
fn check(directory: &Directory, parts: &Range<u64>) -> Checked {
    let max_key = match u32::from(directory.key_bits) {
        u64::BITS => u64::MAX.into(),
        u128::BITS => u128::MAX,
        _ => return Err("has an unknown width of keys"),
    };
    let bands = &directory.bands;
    let is_ordered = bands.is_sorted_by(|lower, upper| lower.last_tier < upper.first_tier);
    require(is_ordered, "has tiers out of order")?;

    let mut positions = 0;
    for band in bands {
        let keys = band.blocks.iter().map(|block| &block.keys);
        let len = check_keys(keys, max_key, parts)?;
        check_band(band, len, parts)?;
        positions += len;
    }
    let starts = check_keys(directory.starts.iter(), max_key, parts)?;
    require(starts <= positions, "has more starts than positions")
}

/// Checks a band that has `len` keys.
fn check_band(band: &Band, len: u64, parts: &Range<u64>) -> Checked {
    require(band.first_tier <= band.last_tier, "has tiers out of order")?;
    let span = (band.last_tier - band.first_tier).saturating_add(1);
    let is_possible = (1..=span.min(len)).contains(&band.tiers);
    require(is_possible, "has a wrong count of tiers")?;

    let Counts {
        wins,
        losses,
        draws,
    } = band.counts;
    let counted = wins.saturating_add(losses).saturating_add(draws);
    require(counted == len, "has counts that do not add up")?;

    let mut values = band.blocks.iter().map(|block| block.values);
    values.try_for_each(|part| check_part(part, parts))
}

/// Checks the blocks of one ascending list of keys, and counts the keys.
fn check_keys<'a>(
    blocks: impl Iterator<Item = &'a Keys>,
    max_key: u128,
    parts: &Range<u64>,
) -> Checked<u64> {
    let mut total = 0;
    let mut previous = None;
    for keys in blocks {
        let is_ordered = previous < Some(keys.first) && keys.first <= keys.last;
        require(is_ordered, "has keys out of order")?;
        require(keys.last <= max_key, "has a key that is too wide")?;

        let has_room = (1..=MAX_BLOCK).contains(&(keys.len as usize))
            && u128::from(keys.len - 1) <= keys.last - keys.first;
        require(has_room, "has a block of an impossible length")?;
        check_part(keys.part, parts)?;

        previous = Some(keys.last);
        total += u64::from(keys.len);
    }
    Ok(total)
}

fn check_part(part: Part, parts: &Range<u64>) -> Checked {
    let is_inside = parts.start <= part.offset && part.end() <= parts.end;
    require(is_inside, "has a part that is out of bounds")?;
    require(
        u64::from(part.len) <= MAX_PART,
        "has a part that is too long",
    )
}
