//! A table's keys and values in the order of the file, a block at a time and past the cache.

use super::archive::Archive;
use super::code::Code;
use super::codec::BlockBuffers;
use super::directory::Block;
use super::page::check_code;
use crate::error::Result;
use crate::machine::key::Key;
use crate::machine::simd::tuned;
use crate::value::Value;

impl<K: Key> BlockBuffers<K> {
    /// Reads and checks a block, whose keys must fit a `K`.
    pub(super) fn read(&mut self, archive: &Archive, block: &Block) -> Result<()> {
        let file = &archive.file;
        self.codec.read_keys(file, &block.keys, &mut self.keys)?;
        self.codec.read_values(file, block, &mut self.codes)?;
        let max_code = tuned(
            #[inline(always)]
            || self.codes.iter().copied().fold(0, u64::max),
        );
        check_code(archive, block, Code(max_code))
    }
}

/// The positions from some rank on. It ends after an error.
pub struct Entries<'a, K> {
    archive: &'a Archive,
    block: BlockBuffers<K>,
    /// The place in `block` of the next position.
    place: usize,
    /// The rank of the first position that is not read yet.
    unread: u64,
}

impl<'a, K: Key> Entries<'a, K> {
    pub fn new(archive: &'a Archive, first: u64) -> Self {
        Self {
            archive,
            block: BlockBuffers::default(),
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
        Some(Ok((key, code.value(self.archive.kind))))
    }
}
