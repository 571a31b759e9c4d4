//! The two parts of a block: keys as their gaps, and values as codes. Each is a list of LEB128 numbers in one zstd frame.

use zstd::bulk::{Compressor, Decompressor};

use super::directory::Keys;
use super::parts::{Part, Parts};
use crate::error::Result;
use crate::machine::key::Key;
use crate::machine::varint;
use crate::value::{Outcome, Value};

/// The fastest level of zstd that still codes by frequency.
const LEVEL: i32 = 1;

/// A value as a number: 0 for a draw, 2p + 1 for a loss in p plies, and 2p + 2 for a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(pub u64);

impl Code {
    pub const DRAW: Self = Self(0);

    /// A win, or else a loss.
    #[inline(always)]
    pub const fn decided(is_win: bool, plies: u64) -> Self {
        Self(2 * plies + 1 + is_win as u64)
    }

    #[inline(always)]
    pub fn of(value: Value) -> Self {
        match value.plies() {
            Some(plies) => Self::decided(value.outcome() == Outcome::Win, plies),
            None => Self::DRAW,
        }
    }

    #[inline(always)]
    pub fn value(self) -> Value {
        if self == Self::DRAW {
            return Value::DRAW;
        }
        let outcome = if self.is_loss() {
            Outcome::Loss
        } else {
            Outcome::Win
        };
        Value::new(outcome, self.plies())
    }

    #[inline(always)]
    pub fn is_loss(self) -> bool {
        self.0 % 2 == 1
    }

    /// It means nothing for the draw.
    #[inline(always)]
    pub fn plies(self) -> u64 {
        self.0.wrapping_sub(1) / 2
    }
}

/// One thread's means to make and read parts. It keeps its buffers from one block to the next.
#[derive(Default)]
pub struct Codec {
    compressor: Option<Compressor<'static>>,
    decompressor: Option<Decompressor<'static>>,
    compressed: Vec<u8>,
    numbers: Vec<u8>,
}

impl Codec {
    /// The part for ascending keys. The first gap is from 0.
    pub fn encode_keys<K: Key>(&mut self, keys: &[K]) -> Result<Vec<u8>> {
        let mut previous = K::ZERO;
        let gaps = keys
            .iter()
            .map(|&key| key - std::mem::replace(&mut previous, key));
        self.encode(gaps)
    }

    /// The part for the numbers of some [`Code`]s.
    pub fn encode_values(&mut self, codes: &[u64]) -> Result<Vec<u8>> {
        self.encode(codes.iter().copied())
    }

    /// Replaces `out` by the keys of a block, which must fit a `K`.
    pub fn read_keys<K: Key>(&mut self, file: &Parts, keys: &Keys, out: &mut Vec<K>) -> Result<()> {
        self.read(file, keys.part, keys.len as usize, out)?;
        let mut previous = K::ZERO;
        for key in out.iter_mut() {
            *key = K::truncate(previous.into().wrapping_add((*key).into()));
            previous = *key;
        }
        let ends = [out.first(), out.last()].map(|end| end.map(|&key| key.into()));
        if ends != [Some(keys.first), Some(keys.last)] || !out.is_sorted_by(|a, b| a < b) {
            return Err(file.damaged(keys.part, "holds other keys than the directory says"));
        }
        Ok(())
    }

    /// Replaces `out` by the `len` numbers of a part.
    pub fn read<K: Key>(
        &mut self,
        file: &Parts,
        part: Part,
        len: usize,
        out: &mut Vec<K>,
    ) -> Result<()> {
        let mut compressed = std::mem::take(&mut self.compressed);
        file.read(part, &mut compressed)?;
        let is_sound = self.decode(&compressed, len, out);
        self.compressed = compressed;
        if !is_sound {
            return Err(file.damaged(part, "cannot be decoded"));
        }
        Ok(())
    }

    /// Replaces `out` by the numbers in `compressed`, and tells whether they are `len` sound ones.
    #[must_use]
    pub fn decode<K: Key>(&mut self, compressed: &[u8], len: usize, out: &mut Vec<K>) -> bool {
        self.numbers.clear();
        self.numbers.reserve(len * varint::max_bytes::<K>());
        let decompressor = self.decompressor.get_or_insert_default();
        let decompressed = decompressor.decompress_to_buffer(compressed, &mut self.numbers);
        out.resize(len, K::ZERO);
        decompressed.is_ok() && varint::decode(&self.numbers, out)
    }

    fn encode<K: Key>(&mut self, numbers: impl ExactSizeIterator<Item = K>) -> Result<Vec<u8>> {
        let plain = varint::encode(numbers, &mut self.numbers);
        let compressor = match &mut self.compressor {
            Some(compressor) => compressor,
            none => none.insert(Compressor::new(LEVEL)?),
        };
        self.compressed.clear();
        self.compressed.reserve(zstd::compress_bound(plain.len()));
        compressor.compress_to_buffer(plain, &mut self.compressed)?;
        Ok(self.compressed.clone())
    }
}
