//! Flood fill, a tile at a time.
//!
//! The flood takes a tile from a queue, fills it from its seeds with word operations, and seeds its four neighbours.
//! Seeds for a tile that is already waiting are merged. Invariant: seeds are dry cells, and a tile waits in the queue,
//! once, exactly if it has seeds. So every visit wets at least one cell: even a spiral is linear, and open ground goes
//! up to 64 cells at a step.
//!
//! Memory: 16 bytes a tile, and 4 to 8 for the queue.

use bytemuck::Zeroable;

use super::{Region, tile};
use crate::machine::buffer::{afforded, prefetch};
use crate::machine::simd::tuned;

/// How many bands to the north and south of a visit are prefetched. A step to another band is a step to another cache
/// line, too far away for the processor to foresee.
const PREFETCH_BANDS: usize = 4;

impl Region {
    /// Keeps the cells that are joined, through the set, to a cell of the set that is in `seeds`.
    pub fn flood(&mut self, seeds: &Self) {
        let mut states = afforded::<TileState>(self.tiles.len());
        let mut slots = afforded::<u32>(Ring::slots_for(self.tiles.len()));
        let mut queue = Ring::new(&mut slots);

        let tiles = self.tiles.iter().zip(&seeds.tiles);
        for (index, (state, (&open, &seeds))) in states.iter_mut().zip(tiles).enumerate() {
            state.dry = open;
            state.seeds = open & seeds;
            queue.push_if(state.seeds != 0, index);
        }

        tuned(
            #[inline(always)]
            || spread(&mut states, queue, self.stride),
        );

        for (open, state) in self.tiles.iter_mut().zip(&states) {
            *open &= !state.dry;
        }
    }
}

/// How far the flood has got in one tile.
#[derive(Clone, Copy, Zeroable)]
struct TileState {
    /// The open cells that are not filled yet.
    dry: u64,
    /// Those of them that the next visit starts from.
    seeds: u64,
}

/// Visits tiles until none has seeds.
#[inline(always)]
fn spread(states: &mut [TileState], mut queue: Ring, stride: usize) {
    while let Some(index) = queue.pop() {
        let state = &mut states[index];
        let wet = tile::fill(state.seeds, state.dry);
        state.dry &= !wet;
        state.seeds = 0;

        seed(states, &mut queue, index - 1, tile::spill_west(wet));
        seed(states, &mut queue, index + 1, tile::spill_east(wet));
        seed(states, &mut queue, index - stride, tile::spill_north(wet));
        seed(states, &mut queue, index + stride, tile::spill_south(wet));

        prefetch(states, index + PREFETCH_BANDS * stride);
        prefetch(states, index.wrapping_sub(PREFETCH_BANDS * stride));
    }
}

/// Seeds the dry ones among `cells`, and queues their tile unless it is waiting.
#[inline(always)]
fn seed(states: &mut [TileState], queue: &mut Ring, index: usize, cells: u64) {
    let state = &mut states[index];
    let seeds = cells & state.dry;
    let is_idle = state.seeds == 0;
    state.seeds |= seeds;
    queue.push_if(is_idle & (seeds != 0), index);
}

/// A queue of tiles in a ring buffer.
struct Ring<'a> {
    /// Their number is a power of two, and one at least is always free.
    slots: &'a mut [u32],
    popped: usize,
    pushed: usize,
}

impl<'a> Ring<'a> {
    /// The slots of a ring in which so many tiles can wait.
    fn slots_for(tiles: usize) -> usize {
        (tiles + 1).next_power_of_two()
    }

    fn new(slots: &'a mut [u32]) -> Self {
        Self {
            slots,
            popped: 0,
            pushed: 0,
        }
    }

    #[inline(always)]
    fn slot(&mut self, turn: usize) -> &mut u32 {
        &mut self.slots[turn & (self.slots.len() - 1)]
    }

    /// Writes to the free slot either way, since a branch on `wanted` would be unpredictable.
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, tile: usize) {
        *self.slot(self.pushed) = tile as u32;
        self.pushed += usize::from(wanted);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        if self.popped == self.pushed {
            return None;
        }
        let tile = *self.slot(self.popped);
        self.popped += 1;
        Some(tile as usize)
    }
}
