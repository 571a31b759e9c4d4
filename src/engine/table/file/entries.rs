//! A table's keys and values in the order of the file, a block at a time and past the cache.

use super::archive::Archive;
use super::codec::Code;
use super::directory::{Block, Keys};
use super::page::{OTHER_KEYS, Scratch, UNDECODABLE, check_code, is_whole_number};
use crate::error::Result;
use crate::machine::key::Key;
use crate::machine::{simd, varint};
use crate::value::Value;

/// One block after another, decoded into the same buffers.
pub struct Decoded<K> {
    scratch: Scratch,
    pub keys: Vec<K>,
    pub codes: Vec<u64>,
}

impl<K: Key> Decoded<K> {
    pub fn new() -> Self {
        Self {
            scratch: Scratch::default(),
            keys: Vec::new(),
            codes: Vec::new(),
        }
    }

    /// Reads and checks a block, whose keys must fit a `K`.
    pub fn read(&mut self, archive: &Archive, block: &Block) -> Result<()> {
        let file = &archive.file;
        let len = block.keys.len as usize;
        self.keys.resize(len, K::ZERO);
        self.codes.resize(len, 0);

        let gaps = self
            .scratch
            .decompress::<u128>(file, block.keys.part, len)?;
        if !decode_keys(gaps, &block.keys, &mut self.keys) {
            return Err(file.damaged(block.keys.part, OTHER_KEYS));
        }
        let codes = self.scratch.decompress::<u64>(file, block.values, len)?;
        let Some(max_code) = decode_codes(codes, &mut self.codes) else {
            return Err(file.damaged(block.values, UNDECODABLE));
        };
        check_code(file, block, max_code, archive.len())
    }
}

/// Fills `keys`, and tells whether they are the `expected` ones.
fn decode_keys<K: Key>(gaps: &[u8], expected: &Keys, keys: &mut [K]) -> bool {
    simd::tuned(
        #[inline(always)]
        || {
            let is_decoded = sum_short_gaps(gaps, keys) || sum_any_gaps(gaps, keys);
            // A sum that has wrapped round is less than the one before it.
            let pairs = keys.iter().zip(&keys[1..]);
            let ascends = pairs.fold(true, |ascends, (key, next)| ascends & (key < next));
            let ends = [keys[0].into(), keys[keys.len() - 1].into()];
            is_decoded && ascends && ends == [expected.first, expected.last]
        },
    )
}

/// Fills `keys` with the running sums of exactly so many gaps, if each after the first has at most 8 bytes. It takes a
/// byte at a time without a branch, since the lengths of gaps cannot be predicted.
#[inline(always)]
fn sum_short_gaps<K: Key>(mut gaps: &[u8], keys: &mut [K]) -> bool {
    const DIGIT_BITS: u32 = 7;
    const DIGIT_MASK: u8 = (1 << DIGIT_BITS) - 1;
    /// The place of the eighth digit.
    const MAX_SHIFT: u32 = 7 * DIGIT_BITS;

    let Some(first) = varint::take::<K>(&mut gaps) else {
        return false;
    };
    keys[0] = first;

    let mut key = first;
    let mut place = 1;
    let mut shift = 0;
    for &byte in gaps {
        if place >= keys.len() || shift > MAX_SHIFT {
            return false;
        }
        key = wrapping_add(key, K::from(u64::from(byte & DIGIT_MASK) << shift));
        keys[place] = key;
        let goes_on = u32::from(!is_whole_number(byte));
        place += 1 - goes_on as usize;
        shift = (shift + DIGIT_BITS) & goes_on.wrapping_neg();
    }
    place == keys.len()
}

/// The same for gaps of any length.
fn sum_any_gaps<K: Key>(gaps: &[u8], keys: &mut [K]) -> bool {
    let is_decoded = varint::decode(gaps, keys);
    for place in 1..keys.len() {
        keys[place] = wrapping_add(keys[place - 1], keys[place]);
    }
    is_decoded
}

#[inline(always)]
fn wrapping_add<K: Key>(key: K, gap: K) -> K {
    K::truncate(key.into().wrapping_add(gap.into()))
}

/// Fills `codes` and returns the largest, unless `bytes` are not so many.
fn decode_codes(bytes: &[u8], codes: &mut [u64]) -> Option<Code> {
    let max_byte = bytes.iter().copied().max()?;
    if bytes.len() == codes.len() && is_whole_number(max_byte) {
        for (code, &byte) in codes.iter_mut().zip(bytes) {
            *code = byte.into();
        }
        return Some(Code(max_byte.into()));
    }
    if !varint::decode(bytes, codes) {
        return None;
    }
    codes.iter().copied().max().map(Code)
}

/// The positions from some rank on. It ends after an error.
pub struct Entries<'a, K> {
    archive: &'a Archive,
    block: Decoded<K>,
    /// The place in `block` of the next position.
    place: usize,
    /// The rank of the first position that is not read yet.
    unread: u64,
}

impl<'a, K: Key> Entries<'a, K> {
    pub fn new(archive: &'a Archive, first: u64) -> Self {
        Self {
            archive,
            block: Decoded::new(),
            place: 0,
            unread: first,
        }
    }

    /// Reads the next block, and tells whether there is one.
    #[cold]
    fn refill(&mut self) -> Result<bool> {
        let index = &self.archive.index;
        let Some((number, place)) = index.block_of_rank(self.unread) else {
            return Ok(false);
        };
        if let Err(error) = self.block.read(self.archive, index.block(number)) {
            self.block.keys.clear();
            self.unread = index.len();
            return Err(error);
        }
        self.place = place;
        self.unread += (self.block.keys.len() - place) as u64;
        Ok(true)
    }
}

impl<K: Key> Iterator for Entries<'_, K> {
    type Item = Result<(K, Value)>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.place >= self.block.keys.len() {
            match self.refill() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(Err(error)),
            }
        }
        let key = self.block.keys[self.place];
        let code = Code(self.block.codes[self.place]);
        self.place += 1;
        Some(Ok((key, code.value())))
    }
}
