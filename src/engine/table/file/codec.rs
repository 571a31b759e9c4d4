//! The two parts of a block: keys as their gaps, and values as codes. Each is a list of LEB128 numbers in one zstd frame.

use zstd::bulk::{Compressor, Decompressor};

use super::directory::{Block, Keys};
use super::parts::{Part, Parts};
use crate::error::Result;
use crate::machine::key::Key;
use crate::machine::simd::tuned;
use crate::machine::varint;

/// The fastest level of zstd that still codes by frequency.
const LEVEL: i32 = 1;

pub const OTHER_KEYS: &str = "holds other keys than the directory says";
pub const UNDECODABLE: &str = "cannot be decoded";

/// One thread's means to make and read parts. It keeps its buffers from one block to the next.
#[derive(Default)]
pub struct Codec {
    compressor: Option<Compressor<'static>>,
    unpacker: Unpacker,
    compressed: Vec<u8>,
    encoded: Vec<u8>,
}

impl Codec {
    /// The part for ascending keys, of which there must be one. The first gap is from 0.
    pub fn encode_keys<K: Key>(&mut self, keys: &[K]) -> Result<Vec<u8>> {
        let gap = |place: usize| {
            keys[place] - place.checked_sub(1).map_or(K::ZERO, |before| keys[before])
        };
        self.encode((0..keys.len()).map(gap))
    }

    /// The part for the numbers of some codes.
    pub fn encode_values(&mut self, codes: &[u64]) -> Result<Vec<u8>> {
        self.encode(codes.iter().copied())
    }

    /// Replaces `out` by the keys of a block, which must fit a `K`.
    pub fn read_keys<K: Key>(&mut self, file: &Parts, keys: &Keys, out: &mut Vec<K>) -> Result<()> {
        let len = keys.len as usize;
        let gaps = self.read::<u128>(file, keys.part, len)?;
        out.resize(len, K::ZERO);
        let are_right = tuned(
            #[inline(always)]
            || varint::decode_sums(gaps, out) && are_those_of(out, keys),
        );
        if !are_right {
            return Err(file.damaged(keys.part, OTHER_KEYS));
        }
        Ok(())
    }

    /// Replaces `out` by the numbers of a block's codes.
    pub fn read_values(&mut self, file: &Parts, block: &Block, out: &mut Vec<u64>) -> Result<()> {
        let len = block.keys.len as usize;
        if !decode_codes(self.read::<u64>(file, block.values, len)?, len, out) {
            return Err(file.damaged(block.values, UNDECODABLE));
        }
        Ok(())
    }

    /// The same for a part that is at hand. It tells whether that has `len` sound codes.
    #[must_use]
    pub fn decode_values(&mut self, part: &[u8], len: usize, out: &mut Vec<u64>) -> bool {
        self.unpack::<u64>(part, len)
            .is_some_and(|bytes| decode_codes(bytes, len, out))
    }

    /// The plain bytes of a part that should hold `len` numbers of the type `K`.
    pub fn read<K: Key>(&mut self, file: &Parts, part: Part, len: usize) -> Result<&[u8]> {
        file.read(part, &mut self.compressed)?;
        self.unpacker
            .unpack::<K>(&self.compressed, len)
            .ok_or_else(|| file.damaged(part, UNDECODABLE))
    }

    /// The same for a part that is at hand, unless it is not sound.
    pub fn unpack<K: Key>(&mut self, part: &[u8], len: usize) -> Option<&[u8]> {
        self.unpacker.unpack::<K>(part, len)
    }

    /// The part for any numbers.
    pub fn encode<K: Key>(
        &mut self,
        numbers: impl ExactSizeIterator<Item = K> + Clone,
    ) -> Result<Vec<u8>> {
        let plain = tuned(
            #[inline(always)]
            || varint::encode(numbers, &mut self.encoded),
        );
        let compressor = match &mut self.compressor {
            Some(compressor) => compressor,
            none => none.insert(Compressor::new(LEVEL)?),
        };
        Ok(compressor.compress(plain)?)
    }
}

/// One thread's codec, and the block that it has in hand.
#[derive(Default)]
pub struct BlockBuffers<K> {
    pub codec: Codec,
    pub keys: Vec<K>,
    pub codes: Vec<u64>,
}

/// A decompressor, which is made when it is first needed, and the buffer that it fills.
#[derive(Default)]
struct Unpacker {
    decompressor: Option<Decompressor<'static>>,
    plain: Vec<u8>,
}

impl Unpacker {
    fn unpack<K: Key>(&mut self, part: &[u8], len: usize) -> Option<&[u8]> {
        self.plain.clear();
        self.plain.reserve(len * varint::max_bytes::<K>());
        let decompressor = self.decompressor.get_or_insert_default();
        decompressor
            .decompress_to_buffer(part, &mut self.plain)
            .ok()?;
        Some(&self.plain)
    }
}

#[inline(always)]
fn are_those_of<K: Key>(keys: &[K], expected: &Keys) -> bool {
    // A sum that has wrapped round is less than the one before it.
    let pairs = keys.iter().zip(&keys[1..]);
    let ascends = pairs.fold(true, |ascends, (key, next)| ascends & (key < next));
    let ends = [keys[0].into(), keys[keys.len() - 1].into()];
    ascends && ends == [expected.first, expected.last]
}

fn decode_codes(bytes: &[u8], len: usize, out: &mut Vec<u64>) -> bool {
    out.resize(len, 0);
    tuned(
        #[inline(always)]
        || varint::decode(bytes, out),
    )
}
