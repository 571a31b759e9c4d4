//! A map's hash table, from the high bits of a key to the places of the keys that share them. It is open-addressed and at
//! most a third full.

use std::ops::Range;

use crate::engine::table::rules::changed;
use crate::error::Result;
use crate::machine::buffer::prefetch;
use crate::machine::key::Key;
use crate::machine::region::Region;

const SLOTS_A_GROUP: usize = 3;
/// 2⁶⁴ divided by the golden ratio, which spreads regular keys evenly.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// A group, or its part in one block.
pub struct Head<K> {
    pub high: K,
    pub places: Range<u32>,
}

/// A group's high bits, and then its places. It is all zeros while it is free.
type Slot<K> = [K; 2];

#[inline(always)]
fn pack<K: Key>(places: Range<u32>) -> K {
    K::from(u64::from(places.end) << u32::BITS | u64::from(places.start))
}

#[inline(always)]
fn unpack<K: Key>(places: K) -> Range<u32> {
    places.low() as u32..(places.low() >> u32::BITS) as u32
}

pub struct Groups<K> {
    slots: Region<Slot<K>>,
    /// How many more groups it may take.
    room: usize,
}

impl<K: Key> Groups<K> {
    pub fn bytes(groups: usize) -> usize {
        groups * SLOTS_A_GROUP * size_of::<Slot<K>>()
    }

    pub fn new(groups: usize) -> Result<Self> {
        Ok(Self {
            slots: Region::zeroed(groups * SLOTS_A_GROUP + 2)?,
            room: groups,
        })
    }

    /// Adds the groups of the next block. Its first may go on from the block before.
    pub fn add(&mut self, heads: &[Head<K>]) -> Result<()> {
        self.room = self.room.checked_sub(heads.len()).ok_or_else(changed)?;
        let slots = &mut self.slots[..];
        for head in heads {
            View(slots).prefetch(View(slots).home(head.high));
        }
        for head in heads {
            let view = View(slots);
            let slot = &mut slots[view.slot_of(head.high, view.home(head.high))];
            let known = unpack(slot[1]);
            let start = if known.is_empty() {
                head.places.start
            } else {
                known.start
            };
            *slot = [head.high, pack(start..head.places.end)];
        }
        Ok(())
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_, K> {
        View(&self.slots)
    }
}

#[derive(Clone, Copy)]
pub struct View<'g, K>(&'g [Slot<K>]);

impl<K: Key> View<'_, K> {
    #[inline(always)]
    pub fn prefetch(self, home: usize) {
        prefetch(self.0, home);
    }

    /// It is empty if there is no such group.
    #[inline(always)]
    pub fn places_of(self, high: K, home: usize) -> Range<u32> {
        // Nearly every group is in one of two slots, but which cannot be predicted.
        let likely = home + usize::from(self.0[home][0] != high);
        let [found, places] = self.0[likely];
        if found == high && places != K::ZERO {
            return unpack(places);
        }
        unpack(self.0[self.slot_of(high, home)][1])
    }

    /// The group's slot, or else the free one where it belongs.
    #[inline(always)]
    fn slot_of(self, high: K, home: usize) -> usize {
        let mut index = home;
        loop {
            let [found, places] = self.0[index];
            if found == high || places == K::ZERO {
                return index;
            }
            index += 1;
            if index == self.0.len() {
                index = 0;
            }
        }
    }

    /// The first slot to try. It is never the last.
    #[inline(always)]
    pub fn home(self, high: K) -> usize {
        let high: u128 = high.into();
        let upper = (high >> u64::BITS) as u64;
        let hash = fold(high as u64 ^ fold(upper));
        ((u128::from(hash) * (self.0.len() - 1) as u128) >> u64::BITS) as usize
    }
}

/// Lets every bit of a word touch every other.
#[inline(always)]
fn fold(word: u64) -> u64 {
    let product = u128::from(word) * u128::from(SPREAD);
    product as u64 ^ (product >> u64::BITS) as u64
}
