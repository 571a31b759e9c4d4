//! What is known of a block while its band is solved. Its values wait in the store, compressed as the table has them.

use super::cycles::{Cycles, UNSETTLED};
use crate::engine::table::file::{Code, Codec, Counts};
use crate::engine::table::output::count;
use crate::engine::table::sorted::{Blob, Store};
use crate::engine::table::work::{ListedBand, ListedBlock};
use crate::error::Result;

pub struct PartialBlock<'a> {
    pub listed: &'a ListedBlock,
    /// The number of its first unfinished position, among those of the band.
    pub first_id: u64,
    /// Its part of values, with the best of the moves so far. There is none before the first pass.
    values: Option<Blob<'a>>,
    pub counts: Counts,
    pub max_code: u64,
    /// The first slice that it still waits for.
    pub waits_for: Option<usize>,
}

impl<'a> PartialBlock<'a> {
    /// The blocks of a band, before its first pass.
    pub fn all(band: &'a ListedBand) -> Vec<Self> {
        let mut blocks = Vec::with_capacity(band.blocks.len());
        let mut first_id = 0;
        for listed in &band.blocks {
            blocks.push(Self {
                listed,
                first_id,
                values: None,
                counts: Counts::default(),
                max_code: 0,
                waits_for: None,
            });
            first_id += u64::from(listed.unfinished);
        }
        blocks
    }

    pub fn is_new(&self) -> bool {
        self.values.is_none()
    }

    /// Its part of values.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        self.values.as_ref().map_or(Ok(Vec::new()), Blob::read)
    }

    /// Replaces `codes` by its own.
    pub fn read(&self, codec: &mut Codec, codes: &mut Vec<u64>) -> Result<()> {
        if codec.decode_values(&self.bytes()?, self.listed.keys.len as usize, codes) {
            return Ok(());
        }
        Err(std::io::Error::other("a scratch file has been damaged").into())
    }

    /// Replaces its values by `codes`.
    #[inline(always)]
    pub fn write(&mut self, codes: &[u64], codec: &mut Codec, store: &'a Store) -> Result<()> {
        self.counts = count(codes);
        self.max_code = codes.iter().copied().fold(0, u64::max);
        self.values = Some(store.keep_blob(&codec.encode_values(codes)?)?);
        Ok(())
    }

    /// Gives its unfinished positions the values that `cycles` has settled. `codes` is scratch space.
    pub fn fill_in(
        &mut self,
        cycles: &Cycles,
        codec: &mut Codec,
        codes: &mut Vec<u64>,
        store: &'a Store,
    ) -> Result<()> {
        self.read(codec, codes)?;
        let unfinished = self.listed.unfinished as usize;
        let settled = cycles.codes(self.first_id, unfinished)?;
        let unsettled = codes.iter_mut().filter(|code| Code(**code) == UNSETTLED);
        for (code, settled) in unsettled.zip(settled) {
            *code = settled.0;
        }
        self.write(codes, codec, store)
    }
}
