//! Moves that wait for another host: the key that each leads to, and a ticket that tells where it is from.

use std::ops::Range;

use crate::engine::table::file::Code;
use crate::engine::table::party::{Bound, Packer, put_bytes, take_bytes};
use crate::engine::table::plan::BLOCK;
use crate::error::Result;
use crate::machine::key::Key;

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

/// Moves: where each leads, and where it is from.
#[derive(Default)]
pub struct MoveList<K> {
    pub keys: Vec<K>,
    /// There are none if all moves lead to one band.
    pub tiers: Vec<u64>,
    pub tickets: Tickets,
}

impl<K: Key> MoveList<K> {
    pub fn clear(&mut self) {
        self.keys.clear();
        self.tiers.clear();
        self.tickets.clear();
    }

    /// Replaces its moves by those at some `places` of another list.
    #[inline(always)]
    pub fn pick(&mut self, from: &Self, places: &[u64]) {
        pick(&mut self.keys, &from.keys, places);
        pick(&mut self.tiers, &from.tiers, places);
        pick(&mut self.tickets.list, &from.tickets.list, places);
        pick(&mut self.tickets.gains, &from.tickets.gains, places);
    }

    /// Adds a stretch of another list, but for its tiers.
    #[inline(always)]
    pub fn extend(&mut self, from: &Self, places: Range<usize>) {
        self.keys.extend_from_slice(&from.keys[places.clone()]);
        let Tickets { list, gains } = &mut self.tickets;
        list.extend_from_slice(&from.tickets.list[places.clone()]);
        gains.extend_from_slice(from.tickets.gains.get(places).unwrap_or_default());
    }

    /// Keeps one of each key from `start` on, where they ascend, and marks the tickets of the others.
    #[inline(always)]
    pub fn drop_repeats(&mut self, start: usize) {
        let keys = &mut self.keys[start..];
        let first_ticket = self.tickets.list.len() - keys.len();
        let mut last = keys[0];
        let mut kept = 1;
        for (place, ticket) in (1..keys.len()).zip(&mut self.tickets.list[first_ticket + 1..]) {
            let key = keys[place];
            *ticket = ticket.repeating_if(key == last);
            keys[kept] = key;
            kept += usize::from(key != last);
            last = key;
        }
        self.keys.truncate(start + kept);
    }
}

#[inline(always)]
fn pick<T: Copy>(picked: &mut Vec<T>, from: &[T], places: &[u64]) {
    picked.clear();
    if !from.is_empty() {
        picked.extend(places.iter().map(|&place| from[place as usize]));
    }
}
