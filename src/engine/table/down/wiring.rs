//! The two things that settling keeps in order, each packed into a key: edges, and news of positions.

use super::cells::Update;
use crate::machine::key::Key;

/// What is to be done at some count of plies. As a key it sorts by position.
#[derive(Clone, Copy)]
pub struct News(pub u64);

impl News {
    const GOOD: u64 = 1;
    const SETTLED: u64 = 2;
    const FLAG_BITS: u32 = 2;

    /// A position's best move out of the band wins, or else loses.
    pub fn of_outer_move(id: u64, wins: bool) -> Self {
        Self(id << Self::FLAG_BITS | u64::from(wins))
    }

    /// A position is won, or else lost, and those before it are to be told.
    #[inline(always)]
    pub fn of_settled(id: u64, is_won: bool) -> Self {
        Self(id << Self::FLAG_BITS | Self::SETTLED | u64::from(is_won))
    }

    #[inline(always)]
    pub fn id(self) -> u64 {
        self.0 >> Self::FLAG_BITS
    }

    #[inline(always)]
    pub fn is_good(self) -> bool {
        self.0 & Self::GOOD != 0
    }

    #[inline(always)]
    pub fn is_settled(self) -> bool {
        self.0 & Self::SETTLED != 0
    }
}

/// How an edge fits a key: the low bits of its target, its source, and whether it keeps the turn. The target's other
/// bits, if a band is so large that it has any, are the number of the edge's *part*.
#[derive(Clone, Copy)]
pub struct Wiring {
    source_bits: u32,
    target_bits: u32,
}

impl Wiring {
    pub fn new(ids: u64) -> Self {
        let source_bits = ids.bit_len() + 1;
        let target_bits = if cfg!(test) {
            4
        } else {
            u64::BITS - source_bits
        };
        Self {
            source_bits,
            target_bits,
        }
    }

    #[inline(always)]
    pub fn part(self, target: u64) -> u64 {
        target >> self.target_bits
    }

    #[inline(always)]
    pub fn edge(self, target: u64, source: u64, again: bool) -> u64 {
        self.edges_into(target).0 | source << 1 | u64::from(again)
    }

    /// The target of an edge in a part.
    #[inline(always)]
    pub fn target(self, part: u64, edge: u64) -> u64 {
        part << self.target_bits | edge >> self.source_bits
    }

    /// The lowest and the highest key that an edge into `target` can have.
    #[inline(always)]
    pub fn edges_into(self, target: u64) -> (u64, u64) {
        let lowest = (target & u64::mask(self.target_bits)) << self.source_bits;
        (lowest, lowest | u64::mask(self.source_bits))
    }

    /// What the source of an edge learns when its target is won, or else lost.
    #[inline(always)]
    pub fn update(self, edge: u64, is_won: bool) -> Update {
        let source = (edge & u64::mask(self.source_bits)) >> 1;
        let again = edge & 1 == 1;
        Update::new(source, is_won == again)
    }
}
