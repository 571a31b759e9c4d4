//! A block in the form in which it is cached and searched.
//!
//! It stays the LEB128 numbers that zstd gives back, a byte or two for a key, with a mark at every `STRIDE`th key. A
//! look-up searches the marks, and adds up the gaps from there.

use super::archive::Archive;
use super::code::Code;
use super::codec::{Codec, OTHER_KEYS, UNDECODABLE};
use super::directory::{Block, Keys};
use crate::error::Result;
use crate::machine::key::Key;
use crate::machine::varint;

/// The keys from one mark to the next. Marks then take about a third of a page of dense keys.
const STRIDE: usize = 32;

pub struct Page {
    len: usize,
    gaps: Box<[u8]>,
    codes: Box<[u8]>,
    /// Every `STRIDE`th key, from the first.
    marked_keys: Vec<u128>,
    /// Where the gap after each marked key starts.
    gap_offsets: Vec<u32>,
    /// Where the code of each marked key starts. There are none if every code is one byte.
    code_offsets: Vec<u32>,
}

impl Page {
    /// Reads and checks a block.
    pub fn read(archive: &Archive, block: &Block, codec: &mut Codec) -> Result<Self> {
        let file = &archive.file;
        let len = block.keys.len as usize;
        let mut page = Self {
            len,
            gaps: codec.read::<u128>(file, block.keys.part, len)?.into(),
            codes: codec.read::<u64>(file, block.values, len)?.into(),
            marked_keys: Vec::with_capacity(len.div_ceil(STRIDE)),
            gap_offsets: Vec::with_capacity(len.div_ceil(STRIDE)),
            code_offsets: Vec::new(),
        };
        if page.mark_keys(&block.keys).is_none() {
            return Err(file.damaged(block.keys.part, OTHER_KEYS));
        }
        let Some(max_code) = page.mark_codes() else {
            return Err(file.damaged(block.values, UNDECODABLE));
        };
        check_code(archive, block, max_code)?;
        Ok(page)
    }

    /// The bytes of memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.gaps.len()
            + self.codes.len()
            + size_of_val(&self.marked_keys[..])
            + size_of_val(&self.gap_offsets[..])
            + size_of_val(&self.code_offsets[..])
    }

    pub fn find(&self, key: u128) -> Option<Code> {
        let marks_below = self.marked_keys.partition_point(|&marked| marked <= key);
        let mark = marks_below.checked_sub(1)?;

        let mut gaps = &self.gaps[self.gap_offsets[mark] as usize..];
        let mut distance = key - self.marked_keys[mark];
        let mut place = mark * STRIDE;
        while distance > 0 {
            distance = distance.checked_sub(take(&mut gaps)?)?;
            place += 1;
        }
        self.code_at(place)
    }

    /// The keys from this place on.
    pub fn keys_from(&self, place: usize) -> impl Iterator<Item = u128> {
        let mark = place / STRIDE;
        let mut gaps = &self.gaps[self.gap_offsets[mark] as usize..];
        let next = move |key: &u128| Some(key + take::<u128>(&mut gaps)?);
        std::iter::successors(Some(self.marked_keys[mark]), next).skip(place % STRIDE)
    }

    fn code_at(&self, place: usize) -> Option<Code> {
        if self.code_offsets.is_empty() {
            return Some(Code(self.codes[place].into()));
        }
        let mut codes = &self.codes[self.code_offsets[place / STRIDE] as usize..];
        for _ in 0..place % STRIDE {
            take::<u64>(&mut codes)?;
        }
        take(&mut codes).map(Code)
    }

    /// Sets the marks, unless the gaps give other keys than `expected`.
    fn mark_keys(&mut self, expected: &Keys) -> Option<()> {
        let mut gaps = &self.gaps[..];
        let mut key: u128 = take(&mut gaps)?;
        let is_first_right = key == expected.first;

        for place in (0..self.len).step_by(STRIDE) {
            self.marked_keys.push(key);
            self.gap_offsets.push((self.gaps.len() - gaps.len()) as u32);
            let later_keys = self.len - place - 1;
            key = key.checked_add(sum_gaps(&mut gaps, later_keys.min(STRIDE))?)?;
        }
        (is_first_right && key == expected.last && gaps.is_empty()).then_some(())
    }

    /// Sets the marks, and returns the largest code, unless the codes are not one for each key.
    fn mark_codes(&mut self) -> Option<Code> {
        let max_byte = self.codes.iter().copied().max()?;
        if self.codes.len() == self.len && varint::is_last(max_byte) {
            return Some(Code(max_byte.into()));
        }

        let mut codes = &self.codes[..];
        let mut max_code = 0;
        self.code_offsets.reserve_exact(self.marked_keys.len());
        for place in 0..self.len {
            if place % STRIDE == 0 {
                self.code_offsets
                    .push((self.codes.len() - codes.len()) as u32);
            }
            max_code = take::<u64>(&mut codes)?.max(max_code);
        }
        codes.is_empty().then_some(Code(max_code))
    }
}

/// Refuses a block whose largest code is impossible. Best play from a win or a loss never repeats a position, so it has
/// fewer plies than the table has positions. That also keeps all later sums of plies from overflowing. Any score is
/// possible.
pub fn check_code(archive: &Archive, block: &Block, max_code: Code) -> Result<()> {
    if max_code.value(archive.kind).plies() >= Some(archive.len()) {
        return Err(archive
            .file
            .damaged(block.values, "holds an impossible value"));
    }
    Ok(())
}

/// Takes `count` gaps and adds them up, unless one is 0 or missing, or the sum overflows.
#[inline(always)]
fn sum_gaps(gaps: &mut &[u8], count: usize) -> Option<u128> {
    let mut sum: u128 = 0;
    for _ in 0..count {
        let gap = take::<u128>(gaps).filter(|&gap| gap > 0)?;
        sum = sum.checked_add(gap)?;
    }
    Some(sum)
}

/// Takes the first number. Most are one byte.
#[inline(always)]
fn take<K: Key>(bytes: &mut &[u8]) -> Option<K> {
    match **bytes {
        [byte, ref rest @ ..] if varint::is_last(byte) => {
            *bytes = rest;
            Some(K::from(byte.into()))
        }
        _ => varint::take(bytes),
    }
}
