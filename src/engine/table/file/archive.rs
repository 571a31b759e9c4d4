//! A table's file, open for reading: keys and their values, without any rules.
//!
//! Opening reads the directory alone. A block is read and checked when it is needed, so a look-up costs one block
//! whatever the size of the table.

use std::fmt;
use std::fs::{self, File};
use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::cache::Cache;
use super::code::Kind;
use super::codec::Codec;
use super::directory::{Directory, Keys};
use super::entries::Entries;
use super::frame::read_frame;
use super::index::Index;
use super::page::Page;
use super::parts::Parts;
use super::target::at;
use crate::engine::table::work::is_begun;
use crate::error::{Error, Result};
use crate::limits::{Limits, MIB};
use crate::machine::key::Key;
use crate::solver::Solver;
use crate::value::{Outcome, Value};

/// Look-ups keep pages in one part in so many of the budget, and in no more than `MAX_CACHE`.
const CACHE_DIVISOR: u64 = 4;
const MAX_CACHE: u64 = 64 * MIB;
/// Any budget has room for so many bytes of pages. A miss costs a thousand hits.
pub(super) const MIN_CACHE: u64 = 8 * MIB;

/// A table without its rules. It keeps its file open, and answers from that even if the path is given to another.
pub struct Archive {
    pub(super) file: Parts,
    pub(super) index: Index,
    pub(super) kind: Kind,
    bytes: u64,
    cache: Cache,
    limits: Limits,
}

impl Archive {
    /// Opens a table, and checks its header and its directory.
    pub fn open(solver: &Solver, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let file = open_file(path).map_err(|error| at(path, error))?;
        let limits = solver.begin();
        Self::read(Parts::new(file, path), &limits.clone(), limits)
    }

    /// Opens a table that this process has just written. Its directory has been in memory, so it is not refused.
    pub(crate) fn written(file: Parts, limits: Limits) -> Result<Self> {
        Self::read(file, &limits.unmetered(), limits)
    }

    /// `opening` limits this call, and `limits` all that follows.
    fn read(file: Parts, opening: &Limits, limits: Limits) -> Result<Self> {
        let metadata = file.file().metadata().map_err(|error| file.named(error))?;
        let bytes = metadata.len();
        let (kind, directory) = read_frame(&file, bytes)?;
        let index = Index::read(&file, directory, opening)?;
        Ok(Self {
            file,
            index,
            kind,
            bytes,
            cache: Cache::new((limits.max_memory() / CACHE_DIVISOR).clamp(MIN_CACHE, MAX_CACHE)),
            limits,
        })
    }

    /// The number of positions.
    #[inline]
    pub fn len(&self) -> u64 {
        self.index.len()
    }

    /// Whether there are no positions.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether its values are scores.
    pub fn is_scored(&self) -> bool {
        self.kind == Kind::Scores
    }

    /// The number of positions with this outcome for the player to move.
    pub fn count(&self, outcome: Outcome) -> u64 {
        let counts = self.directory().bands.iter().map(|band| band.counts);
        counts.map(|counts| counts.of(outcome)).sum()
    }

    /// The number of tiers that have a position.
    pub fn tiers(&self) -> u64 {
        self.directory().bands.iter().map(|band| band.tiers).sum()
    }

    /// The size of the file.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The value of a key, or `None` if it is never reached. It tries each band whose range could hold the key.
    pub fn find(&self, key: u128) -> Result<Option<Value>> {
        self.find_in(&self.cache, None, key)
    }

    /// The keys and values from the rank `first` on, by band and then by key. It ends after an error.
    pub fn entries(&self, first: u64) -> impl Iterator<Item = Result<(u128, Value)>> {
        self.entries_as(first)
    }

    /// The same for keys that are known to fit a `K`.
    pub(crate) fn entries_as<K: Key>(
        &self,
        first: u64,
    ) -> impl Iterator<Item = Result<(K, Value)>> {
        Entries::new(self, first)
    }

    /// Looks a key up through `cache`, in the band of its tier if that is known.
    #[inline]
    pub(crate) fn find_in(
        &self,
        cache: &Cache,
        tier: Option<u64>,
        key: u128,
    ) -> Result<Option<Value>> {
        let bands = match tier.map(|tier| self.index.band_of_tier(tier)) {
            Some(Some(band)) => band..band + 1,
            Some(None) => return Ok(None),
            None => 0..self.directory().bands.len(),
        };
        for band in bands {
            if let Some(block) = self.index.block_of_key(band, key)
                && let Some(code) = self.page(cache, block)?.find(key)
            {
                return Ok(Some(code.value(self.kind)));
            }
        }
        Ok(None)
    }

    /// Up to `most` keys from a rank on, as far as its block reaches.
    pub(crate) fn keys_at(&self, cache: &Cache, rank: u64, most: usize) -> Result<Vec<u128>> {
        let Some((block, place)) = self.index.block_of_rank(rank) else {
            return Ok(Vec::new());
        };
        let page = self.page(cache, block)?;
        Ok(page.keys_from(place).take(most).collect())
    }

    /// The keys in one block of the starts.
    pub(crate) fn starts_in(&self, block: &Keys) -> Result<Vec<u128>> {
        let mut keys = Vec::new();
        Codec::default().read_keys(&self.file, block, &mut keys)?;
        Ok(keys)
    }

    /// Fails unless a start is among the positions.
    pub(crate) fn require_start(&self, cache: &Cache, key: u128) -> Result<()> {
        if self.find_in(cache, None, key)?.is_none() {
            let cause = format!("the table is damaged: its start {key} is not among its positions");
            return Err(self.named(Error::input(cause)));
        }
        Ok(())
    }

    /// The tier in which to look for a state, if both the table and the rules have tiers. Rules that have none say 0
    /// of every state.
    #[inline]
    pub(crate) fn known_tier(&self, ask_rules: impl FnOnce() -> u64) -> Option<u64> {
        let top = self.directory().bands.last()?;
        if top.last_tier == 0 {
            return None;
        }
        Some(ask_rules()).filter(|&tier| tier > 0)
    }

    /// The ranks of a band's positions.
    pub(crate) fn ranks_in(&self, band: usize) -> Range<u64> {
        self.index.ranks_in(band)
    }

    #[inline]
    pub(crate) fn directory(&self) -> &Directory {
        &self.index.directory
    }

    #[inline]
    pub(crate) fn cache(&self) -> &Cache {
        &self.cache
    }

    /// The limits of a run on it that begins now.
    pub(crate) fn begin(&self) -> Limits {
        self.limits.renewed()
    }

    /// Names the file in an error.
    pub(crate) fn named(&self, error: Error) -> Error {
        self.file.named(error)
    }

    #[inline]
    fn page(&self, cache: &Cache, block: usize) -> Result<Arc<Page>> {
        cache.page(block, |scratch| {
            Page::read(self, self.index.block(block), scratch)
        })
    }
}

/// Looks before it opens, since opening a named pipe waits for a writer.
fn open_file(path: &Path) -> Result<File> {
    let metadata = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound && is_begun(path) => {
            let cause = "the table is unfinished: its work so far is in the .partial files beside it, \
                         and solving into it again resumes that";
            return Err(io::Error::new(error.kind(), cause).into());
        }
        metadata => metadata?,
    };
    if metadata.is_dir() {
        return Err(Error::input("this is not a table, but a directory"));
    }
    if !metadata.is_file() {
        let cause =
            "a table must be a regular file, not a pipe or a device: it is read out of order";
        return Err(Error::input(cause));
    }
    Ok(File::open(path)?)
}

impl fmt::Debug for Archive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Archive")
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}
