//! The set of positions, split by hash into shards so that each has one writer and needs no locks.
//!
//! A shard keeps its states in the order in which they were found, the finished ones apart by outcome: those need no
//! value, no edges and no id. Its index is an array of cache lines, each with twelve one-byte tags and twelve slots.

use std::hash::{BuildHasher, Hash};

use bytemuck::{Pod, Zeroable};

use crate::error::{Error, Result};
use crate::machine::buffer::{Aligned, prefetch, reserve};
use crate::machine::{bits, simd};
use crate::value::Outcome;

pub const MOST_SHARDS: usize = 64;
/// The lists of a shard. Unfinished positions come first.
pub const KINDS: [Option<Outcome>; 4] = [None, Some(Outcome::Loss), Some(Outcome::Draw), Some(Outcome::Win)];
/// Probes are prefetched this many at a time.
pub const BATCH: usize = 64;
const WIDTH: usize = 12;

/// Its low bits choose the shard, the next byte is the tag, and the high bits choose the line.
#[inline(always)]
pub fn hash(state: &impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(state)
}

/// How many shards to use: a power of two, and enough to keep the threads equally busy.
pub fn shards_for(threads: usize) -> usize {
    (4 * threads).next_power_of_two().min(MOST_SHARDS)
}

#[inline(always)]
pub fn shard_of(hash: u64, shards: usize) -> usize {
    hash as usize & (shards - 1)
}

#[inline(always)]
fn tag(hash: u64) -> u8 {
    (hash >> 8) as u8
}

/// Where a shard keeps a state: its place in a list, and which list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Slot(u32);

impl Slot {
    #[inline(always)]
    fn new(kind: usize, place: usize) -> Self {
        Self((place << 2 | kind) as u32)
    }

    #[inline(always)]
    pub fn kind(self) -> usize {
        self.0 as usize % 4
    }

    #[inline(always)]
    pub fn place(self) -> usize {
        self.0 as usize / 4
    }
}

/// One cache line of the index. The last of the tags counts the slots in use.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Line {
    tags: [u8; 16],
    slots: [Slot; WIDTH],
}

impl Line {
    #[inline(always)]
    fn len(&self) -> usize {
        usize::from(self.tags[15]) % 16
    }

    /// The places whose tag is that of `hash`.
    #[inline(always)]
    fn candidates(&self, hash: u64) -> u64 {
        u64::from(simd::matches(&self.tags, tag(hash))) & ((1 << self.len()) - 1)
    }
}

pub struct Shard<S> {
    pub states: [Vec<S>; 4],
    lines: Aligned<Line>,
    /// The most states in a list: an edge holds a place, a shard and one flag in 32 bits.
    most: usize,
}

impl<S: Eq + Hash> Shard<S> {
    pub fn new(shards: usize) -> Self {
        Self { states: Default::default(), lines: Aligned::empty(), most: (1 << 31) / shards }
    }

    pub fn len(&self) -> usize {
        self.states.iter().map(Vec::len).sum()
    }

    pub fn state_bytes(&self) -> usize {
        self.len() * size_of::<S>()
    }

    /// The bytes of the index, once there is room for `more` states.
    pub fn index_bytes(&self, more: usize) -> usize {
        self.lines_for(more) * size_of::<Line>()
    }

    /// A small index grows fast, since growing costs time. A large one grows slowly, since it costs memory.
    fn lines_for(&self, more: usize) -> usize {
        let (needed, lines) = ((self.len() + more).div_ceil(WIDTH - 2), self.lines.len());
        if needed <= lines {
            lines
        } else {
            needed.max(if lines < 1 << 16 { 4 * lines } else { lines + lines * 3 / 4 })
        }
    }

    /// Makes sure that the index can take `more` states. The old one is freed first, and the new one filled from the
    /// states.
    pub fn make_room(&mut self, more: usize) -> Result<()> {
        let lines = self.lines_for(more);
        if lines == self.lines.len() {
            return Ok(());
        }
        self.drop_index();
        self.lines = Aligned::zeroed(lines)?;
        let lines = &mut self.lines[..];
        for (kind, states) in self.states.iter().enumerate() {
            let mut ring = [0; BATCH];
            for place in 0..states.len() + BATCH {
                if place >= BATCH {
                    add(lines, ring[place % BATCH], Slot::new(kind, place - BATCH));
                }
                if let Some(state) = states.get(place) {
                    ring[place % BATCH] = hash(state);
                    prefetch(lines, home(lines, ring[place % BATCH]));
                }
            }
        }
        Ok(())
    }

    pub fn drop_index(&mut self) {
        self.lines = Aligned::empty();
    }

    #[inline(always)]
    pub fn prefetch_line(&self, hash: u64) {
        prefetch(&self.lines, home(&self.lines, hash));
    }

    /// The slot that most likely holds the state, found without a branch. That state is prefetched, and so is the next
    /// line if this one is full.
    #[inline(always)]
    pub fn guess(&self, hash: u64) -> Slot {
        let home = home(&self.lines, hash);
        let line = &self.lines[home];
        let candidates = line.candidates(hash);
        let first = line.slots[(candidates | 1 << (WIDTH - 1)).trailing_zeros() as usize];
        let slot = std::hint::select_unpredictable(candidates != 0, first, Slot(0));
        prefetch(&self.states[slot.kind()], slot.place());
        prefetch(&self.lines, home + usize::from(line.len() == WIDTH));
        slot
    }

    #[inline(always)]
    pub fn holds(&self, slot: Slot, state: &S) -> bool {
        self.states[slot.kind()].get(slot.place()).is_some_and(|held| held == state)
    }

    #[inline(always)]
    pub fn find(&self, hash: u64, state: &S) -> Option<Slot> {
        let mut at = home(&self.lines, hash);
        for _ in 0..self.lines.len() {
            let line = &self.lines[at];
            for candidate in bits::ones(line.candidates(hash)) {
                let slot = line.slots[candidate];
                if self.holds(slot, state) {
                    return Some(slot);
                }
            }
            if line.len() < WIDTH {
                break;
            }
            at = if at + 1 == self.lines.len() { 0 } else { at + 1 };
        }
        None
    }

    /// Adds a new state, for which there is room in the index.
    #[inline(always)]
    pub fn insert(&mut self, hash: u64, state: S, outcome: Option<Outcome>) -> Result<Slot> {
        let kind = outcome.map_or(0, |outcome| outcome as usize + 1);
        let states = &mut self.states[kind];
        if states.len() >= self.most {
            return Err(Error::limit(
                "the limit of 2^31 unfinished positions, or as many with one outcome, was reached",
            ));
        }
        reserve(states, 1)?;
        let slot = Slot::new(kind, states.len());
        states.push(state);
        add(&mut self.lines, hash, slot);
        Ok(slot)
    }
}

#[inline(always)]
fn home(lines: &[Line], hash: u64) -> usize {
    ((u128::from(hash) * lines.len() as u128) >> 64) as usize
}

#[inline(always)]
fn add(lines: &mut [Line], hash: u64, slot: Slot) {
    let mut at = home(lines, hash);
    while lines[at].len() >= WIDTH {
        at = if at + 1 == lines.len() { 0 } else { at + 1 };
    }
    let (len, line) = (lines[at].len(), &mut lines[at]);
    (line.tags[len], line.slots[len], line.tags[15]) = (tag(hash), slot, len as u8 + 1);
}
