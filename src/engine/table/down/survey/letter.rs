//! What one host tells another of a block's moves.
//!
//! A letter is its [`Heading`], and then the keys that the moves lead to. If it asks for their codes, each key comes
//! once, and the sender keeps the moves' [`Tickets`]. If the moves are to become edges, the tickets follow the keys.

use serde::{Deserialize, Serialize};

use crate::engine::table::file::Code;
use crate::engine::table::party::{Bound, Packer, put_bytes, take_bytes};
use crate::engine::table::plan::BLOCK;
use crate::error::Result;

#[derive(Serialize, Deserialize)]
pub struct Heading {
    /// For each band that its keys lie in: a tier of it, and how many keys.
    pub bands: Vec<(u64, usize)>,
    /// If the moves stay in their band: the number of the block's first unfinished position.
    pub first_source: Option<u64>,
}

/// Where a move is from.
#[derive(Clone, Copy)]
pub struct Ticket(u16);

impl Ticket {
    const AGAIN: u16 = 1;
    const REPEATS: u16 = 2;
    const FLAG_BITS: u32 = 2;

    /// `position` counts among the unfinished ones of its block.
    #[inline(always)]
    pub fn new(position: u32, again: bool) -> Self {
        const { assert!(BLOCK <= 1 << (u16::BITS - Self::FLAG_BITS)) };
        Self((position as u16) << Self::FLAG_BITS | u16::from(again))
    }

    #[inline(always)]
    pub fn position(self) -> usize {
        (self.0 >> Self::FLAG_BITS).into()
    }

    #[inline(always)]
    pub fn again(self) -> bool {
        self.0 & Self::AGAIN != 0
    }

    /// Whether the move leads where the one before it does.
    #[inline(always)]
    pub fn repeats(self) -> bool {
        self.0 & Self::REPEATS != 0
    }

    #[inline(always)]
    pub fn repeating_if(self, repeats: bool) -> Self {
        Self(self.0 | (Self::REPEATS * u16::from(repeats)))
    }
}

/// The tickets of some moves, and in a scored game their gains.
#[derive(Default)]
pub struct Tickets {
    pub list: Vec<Ticket>,
    pub gains: Vec<i64>,
}

impl Tickets {
    pub fn clear(&mut self) {
        self.list.clear();
        self.gains.clear();
    }

    #[inline(always)]
    pub fn gain(&self, index: usize) -> i64 {
        self.gains.get(index).copied().unwrap_or(0)
    }

    /// Tickets follow no pattern that would be worth compressing.
    pub fn put(&self, packet: &mut Vec<u8>, packer: &mut Packer, bound: Bound) -> Result<()> {
        let bytes = Vec::from_iter(self.list.iter().map(|ticket| ticket.0.to_le_bytes()));
        put_bytes(packet, bytes.as_flattened());
        if !self.gains.is_empty() {
            let codes = Vec::from_iter(self.gains.iter().map(|&gain| Code::of_score(gain).0));
            packer.put(packet, &codes, bound)?;
        }
        Ok(())
    }

    /// Replaces them by those that end a packet.
    pub fn take(&mut self, packet: &mut &[u8], packer: &mut Packer) -> Result<()> {
        self.clear();
        let (pairs, _) = take_bytes(packet)?.as_chunks();
        self.list
            .extend(pairs.iter().map(|&pair| Ticket(u16::from_le_bytes(pair))));
        if !packet.is_empty() {
            let mut codes = Vec::new();
            packer.take(packet, &mut codes)?;
            self.gains
                .extend(codes.into_iter().map(|code| Code(code).score()));
        }
        Ok(())
    }
}
