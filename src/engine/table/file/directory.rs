//! What a table holds, and where.
//!
//! The order and the types of these fields are the file's layout, through postcard's wire format. They cannot change
//! within a version of the file.

use serde::{Deserialize, Serialize};

use super::parts::Part;
use crate::value::Outcome;

/// The most keys that a block may hold.
pub const MAX_BLOCK: usize = 1 << 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Directory {
    /// 64 if every key fits in so many bits, and otherwise 128.
    pub key_bits: u8,
    /// The canonical starts, in ascending order.
    pub starts: Vec<Keys>,
    /// In ascending order of tiers.
    pub bands: Vec<Band>,
}

impl Directory {
    pub fn new(starts: Vec<Keys>, bands: Vec<Band>) -> Self {
        let mut blocks = bands.iter().flat_map(|band| &band.blocks);
        let is_wide = blocks.any(|block| block.keys.last > u64::MAX.into());
        let key_bits = if is_wide { u128::BITS } else { u64::BITS };
        Self {
            key_bits: key_bits as u8,
            starts,
            bands,
        }
    }
}

/// The positions of one tier, or of several small ones that follow each other, in ascending order of keys.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Band {
    pub first_tier: u64,
    pub last_tier: u64,
    /// How many of the tiers from the first to the last have a position.
    pub tiers: u64,
    pub counts: Counts,
    pub blocks: Vec<Block>,
}

/// Positions, by their outcome for the player to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
}

impl Counts {
    pub fn of(self, outcome: Outcome) -> u64 {
        match outcome {
            Outcome::Win => self.wins,
            Outcome::Loss => self.losses,
            Outcome::Draw => self.draws,
        }
    }

    pub fn add(&mut self, more: Self) {
        self.wins += more.wins;
        self.losses += more.losses;
        self.draws += more.draws;
    }
}

/// Neighbouring positions of a band. Its parts depend on nothing outside them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub keys: Keys,
    /// A value for each key.
    pub values: Part,
}

/// Keys in ascending order: at least one, and at most `MAX_BLOCK`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Keys {
    pub first: u128,
    pub last: u128,
    pub len: u32,
    pub part: Part,
}
