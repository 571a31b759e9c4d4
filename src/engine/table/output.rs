//! Writing blocks, as `tabulate` and `save` both do. The table's bytes are the same either way: the header, the starts,
//! the bands from the last to the first, and the directory.

use std::sync::Mutex;

use super::bands::Span;
use super::file::{
    Band, Block, BlockBuffers, Code, Counts, HEADER_BYTES, Keys, Kind, Part, Parts, write_header,
};
use super::plan::BLOCK;
use super::sorted::{Merger, Piece, Run};
use super::spares::Spares;
use crate::error::Result;
use crate::machine::key::Key;
use crate::machine::threads::lock;

/// A file that grows by parts.
pub struct Output {
    pub parts: Parts,
    end: Mutex<u64>,
}

impl Output {
    pub fn new(parts: Parts) -> Self {
        let end = Mutex::new(0);
        Self { parts, end }
    }

    pub fn end(&self) -> u64 {
        *lock(&self.end)
    }

    /// Drops all from `end` on, and goes on there.
    pub fn cut(&self, end: u64) -> Result<()> {
        *lock(&self.end) = end;
        let cut = self.parts.file().set_len(end);
        cut.map_err(|error| self.parts.named(error))
    }

    pub fn append(&self, bytes: &[u8]) -> Result<Part> {
        self.parts.append(&mut lock(&self.end), bytes)
    }

    /// Leaves room for a part, and returns its offset.
    pub fn reserve(&self, len: u32) -> u64 {
        let mut end = lock(&self.end);
        let offset = *end;
        *end += u64::from(len);
        offset
    }

    /// Writes a table's header, and goes on after it.
    pub fn begin(&self, kind: Kind) -> Result<()> {
        write_header(&self.parts, kind)?;
        *lock(&self.end) = HEADER_BYTES;
        Ok(())
    }

    /// Writes a table's header and its starts, over whatever is there.
    pub fn begin_table<K: Key>(
        &self,
        kind: Kind,
        starts: &Run<K>,
        merger: &Merger<K>,
    ) -> Result<Vec<Keys>> {
        self.begin(kind)?;

        let spares = Spares::new();
        let encode = |piece| spares.with(|buffers| NewKeys::encode(&piece, buffers));
        let mut written = Vec::new();
        let append = |keys: NewKeys| {
            written.push(keys.append_to(self)?);
            Ok(())
        };
        merger
            .crew
            .run(starts.len(), starts.pieces(BLOCK), encode, append)?;
        Ok(written)
    }
}

/// A block's keys, ready to be written.
pub struct NewKeys {
    first: u128,
    last: u128,
    len: u32,
    bytes: Vec<u8>,
}

impl NewKeys {
    /// Encodes a piece, and leaves its keys in the `buffers`.
    pub fn encode<K: Key>(piece: &Piece<K>, buffers: &mut BlockBuffers<K>) -> Result<Self> {
        let BlockBuffers { codec, keys, .. } = buffers;
        piece.read(keys)?;
        Ok(Self {
            first: keys[0].into(),
            last: keys[keys.len() - 1].into(),
            len: keys.len() as u32,
            bytes: codec.encode_keys(keys)?,
        })
    }

    /// Keys that another file has.
    pub fn read(file: &Parts, keys: &Keys) -> Result<Self> {
        let mut bytes = Vec::new();
        file.read(keys.part, &mut bytes)?;
        Ok(Self {
            first: keys.first,
            last: keys.last,
            len: keys.len,
            bytes,
        })
    }

    pub fn append_to(&self, file: &Output) -> Result<Keys> {
        Ok(Keys {
            first: self.first,
            last: self.last,
            len: self.len,
            part: file.append(&self.bytes)?,
        })
    }
}

/// The positions with each outcome among some [`Code`]s.
#[inline(always)]
pub fn count(codes: &[u64]) -> Counts {
    let draws = codes
        .iter()
        .filter(|&&code| Code(code) == Code::DRAW)
        .count() as u64;
    let losses = codes.iter().filter(|&&code| Code(code).is_loss()).count() as u64;
    Counts {
        wins: codes.len() as u64 - draws - losses,
        losses,
        draws,
    }
}

/// A block, ready to be written.
pub struct NewBlock {
    pub keys: NewKeys,
    pub values: Vec<u8>,
    pub counts: Counts,
}

impl NewBlock {
    pub fn append_to(self, band: &mut Band, table: &Output) -> Result<()> {
        let keys = self.keys.append_to(table)?;
        let values = table.append(&self.values)?;
        band.blocks.push(Block { keys, values });
        band.counts.add(self.counts);
        Ok(())
    }
}

/// A band that has room for so many blocks, and has none yet.
pub fn empty_band(span: Span, blocks: usize) -> Band {
    Band {
        first_tier: span.first_tier,
        last_tier: span.last_tier,
        tiers: span.tiers,
        counts: Counts::default(),
        blocks: Vec::with_capacity(blocks),
    }
}
