//! The bands that moves can lead to, cut into slices that each fit the memory, and the maps of those that are in it.
//!
//! A band is solved in passes. Each pass has some slices *open*, and answers the moves into those. The first has all that
//! are in memory, and notes which others are wanted. Later passes open those in turn, and skip the blocks that have no
//! move into them. Mostly one pass is enough.

mod route;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use route::Scratch;

use super::map::{Layout, Map};
use crate::engine::table::work::{ListedBand, ListedBlock};
use crate::error::Result;
use crate::machine::key::Key;

/// Blocks of one band that follow each other.
pub struct Slice<K> {
    pub band: usize,
    pub blocks: Range<usize>,
    pub layout: Layout,
    first_tier: u64,
    /// Its band's last tier, and its own last key.
    end: (u64, K),
    /// The number of its first key, among those that the band's slices have.
    first_place: u64,
    map: Option<Map<K>>,
    /// The last band that wanted it. Bands count down.
    last_user: usize,
    /// For the band in hand: whether a move has led here, and the slice's part in the passes.
    is_wanted: AtomicBool,
    turn: Turn,
}

#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Later,
    Open,
    Done,
}

pub struct Shelf<K> {
    /// From the highest down.
    slices: Vec<Slice<K>>,
    /// The most bytes of a slice with more than one block.
    max_slice_bytes: usize,
    /// The bytes of the maps in memory.
    held: usize,
}

impl<K: Key> Shelf<K> {
    pub fn new(max_slice_bytes: usize) -> Self {
        Self {
            slices: Vec::new(),
            max_slice_bytes,
            held: 0,
        }
    }

    /// Adds a band that is solved, below all others. Its maps give codes.
    pub fn add_solved(&mut self, number: usize, band: &ListedBand, max_code: u64) {
        let code_bytes = max_code.bit_len().div_ceil(u8::BITS).max(1) as usize;
        self.add(number, band, code_bytes, |block| block.keys.len);
    }

    /// Adds the unfinished positions of the band in hand. Its maps give their numbers.
    pub fn add_unsolved(&mut self, number: usize, band: &ListedBand) {
        self.add(number, band, 0, |block| block.unfinished);
    }

    fn add(
        &mut self,
        number: usize,
        band: &ListedBand,
        code_bytes: usize,
        len_of: impl Fn(&ListedBlock) -> u32,
    ) {
        let layout_of = |block| Layout {
            shift: band.shift,
            len: len_of(block) as usize,
            groups: block.groups.min(len_of(block)) as usize,
            code_bytes,
        };
        let mut slices: Vec<Slice<K>> = Vec::new();
        let mut first_place = 0;
        for (index, block) in band.blocks.iter().enumerate() {
            let slice = Slice {
                band: number,
                blocks: index..index + 1,
                layout: layout_of(block),
                first_tier: band.span.first_tier,
                end: (band.span.last_tier, K::truncate(block.keys.last)),
                first_place,
                map: None,
                last_user: number,
                is_wanted: AtomicBool::new(false),
                turn: Turn::Later,
            };
            first_place += slice.layout.len as u64;
            let last = slices.last_mut();
            if !last.is_some_and(|last| last.absorb(&slice, self.max_slice_bytes)) {
                slices.push(slice);
            }
        }
        self.slices.extend(slices.into_iter().rev());
    }

    /// Takes the slices of the lowest band off, if it has this number.
    pub fn remove(&mut self, band: usize) {
        while let Some(mut slice) = self.slices.pop_if(|slice| slice.band == band) {
            self.held -= slice.unload();
        }
    }

    /// Forgets the bands that begin above `tier`.
    pub fn forget_above(&mut self, tier: u64) {
        let above = self.slices.partition_point(|slice| slice.first_tier > tier);
        for mut slice in self.slices.drain(..above) {
            self.held -= slice.unload();
        }
    }

    pub fn unload_all(&mut self) {
        for slice in &mut self.slices {
            self.held -= slice.unload();
        }
    }

    /// What the maps of all slices would take.
    pub fn bytes(&self) -> usize {
        self.slices
            .iter()
            .map(Slice::bytes)
            .fold(0, usize::saturating_add)
    }

    /// Begins the passes of `band`, whose moves reach up to `reach`. Its own slices and the next band's are sure to be
    /// wanted, so as many as fit in `room` are loaded.
    pub fn open_first(
        &mut self,
        band: usize,
        reach: u64,
        room: usize,
        load: impl Fn(&Slice<K>) -> Result<Map<K>>,
    ) -> Result<()> {
        for slice in &mut self.slices {
            *slice.is_wanted.get_mut() = false;
            slice.turn = Turn::Later;
        }
        let is_near = |slice: &Slice<K>| slice.band <= band + 1 && slice.first_tier <= reach;
        self.open(is_near, room, load)?;
        for slice in &mut self.slices {
            if slice.map.is_some() {
                slice.turn = Turn::Open;
            }
        }
        Ok(())
    }

    /// Ends a pass of `band`, and opens the next slices that are wanted. Returns whether there are any.
    pub fn open_next(
        &mut self,
        band: usize,
        room: usize,
        load: impl Fn(&Slice<K>) -> Result<Map<K>>,
    ) -> Result<bool> {
        for slice in &mut self.slices {
            if slice.turn == Turn::Open {
                slice.turn = Turn::Done;
            }
            if *slice.is_wanted.get_mut() {
                slice.last_user = band;
            }
        }
        self.open(|slice| slice.is_wanted.load(Relaxed), room, load)
    }

    /// Opens the lowest of the chosen slices that wait: as many as fit in `room`, and at least one if there is any.
    fn open(
        &mut self,
        is_chosen: impl Fn(&Slice<K>) -> bool,
        room: usize,
        load: impl Fn(&Slice<K>) -> Result<Map<K>>,
    ) -> Result<bool> {
        let mut opened = Vec::new();
        let mut bytes = 0;
        let mut missing = 0;
        for (index, slice) in self.slices.iter_mut().enumerate().rev() {
            if slice.turn != Turn::Later || !is_chosen(slice) {
                continue;
            }
            bytes += slice.bytes();
            if bytes > room && !opened.is_empty() {
                break;
            }
            slice.turn = Turn::Open;
            opened.push(index);
            if slice.map.is_none() {
                missing += slice.bytes();
            }
        }

        self.unload_down_to(room.saturating_sub(missing));
        for &index in &opened {
            let slice = &mut self.slices[index];
            if slice.map.is_none() {
                slice.map = Some(load(slice)?);
                self.held += slice.bytes();
            }
        }
        Ok(!opened.is_empty())
    }

    /// Drops the maps that are not open and have been unused the longest, until no more than `bytes` are held.
    fn unload_down_to(&mut self, bytes: usize) {
        if self.held <= bytes {
            return;
        }
        let is_idle = |slice: &&mut Slice<K>| slice.map.is_some() && slice.turn != Turn::Open;
        let mut idle: Vec<_> = self.slices.iter_mut().filter(is_idle).collect();
        idle.sort_by_key(|slice| slice.last_user);
        while self.held > bytes
            && let Some(slice) = idle.pop()
        {
            self.held -= slice.unload();
        }
    }

    pub fn is_open(&self, slice: usize) -> bool {
        self.slices[slice].turn == Turn::Open
    }
}

impl<K: Key> Slice<K> {
    fn bytes(&self) -> usize {
        self.layout.bytes::<K>()
    }

    /// Takes on the `next` slice's blocks, if both fit in `max_bytes`.
    fn absorb(&mut self, next: &Self, max_bytes: usize) -> bool {
        let len = self.layout.len + next.layout.len;
        if self.bytes() + next.bytes() > max_bytes || len > Layout::MAX_LEN {
            return false;
        }
        self.layout.len = len;
        self.layout.groups += next.layout.groups;
        self.blocks.end = next.blocks.end;
        self.end = next.end;
        true
    }

    /// Drops its map, and returns the bytes that this frees.
    fn unload(&mut self) -> usize {
        self.map.take().map_or(0, |_| self.bytes())
    }
}
