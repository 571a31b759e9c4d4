//! The pages that were read lately, within a bound on their bytes. Threads share it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use foldhash::fast::FixedState;
use quick_cache::sync::{self, DefaultLifecycle};
use quick_cache::{OptionsBuilder, Weighter};

use super::codec::Codec;
use super::page::Page;
use crate::engine::table::spares::Spares;
use crate::error::Result;
use crate::limits::{KIB, MIB};

/// Shards keep threads from waiting for each other, but each evicts by itself, so none should be small.
const SHARD_BYTES: u64 = 8 * MIB;
const MAX_SHARDS: u64 = 64;
/// A page of 16 K dense keys.
const USUAL_PAGE_BYTES: u64 = 48 * KIB;
/// The cache sets room aside for the pages that it expects. Beyond so many, it grows when it must.
const MAX_EXPECTED_PAGES: u64 = 1 << 16;

pub struct Cache {
    pages: sync::Cache<usize, Arc<Page>, ByBytes, FixedState>,
    codecs: Spares<Codec>,
    reads: AtomicU64,
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<usize, Arc<Page>> for ByBytes {
    fn weight(&self, _: &usize, page: &Arc<Page>) -> u64 {
        page.bytes() as u64
    }
}

impl Cache {
    /// A cache of about so many bytes. It takes them only as it fills.
    pub fn new(bytes: u64) -> Self {
        let options = OptionsBuilder::new()
            .weight_capacity(bytes)
            .estimated_items_capacity((bytes / USUAL_PAGE_BYTES).min(MAX_EXPECTED_PAGES) as usize)
            .shards((bytes / SHARD_BYTES).clamp(1, MAX_SHARDS) as usize)
            .build()
            .expect("both capacities are given");
        let hasher = FixedState::default();
        Self {
            pages: sync::Cache::with_options(options, ByBytes, hasher, DefaultLifecycle::default()),
            codecs: Spares::new(),
            reads: AtomicU64::new(0),
        }
    }

    /// How many pages it has had to read.
    pub fn reads(&self) -> u64 {
        self.reads.load(Relaxed)
    }

    /// The page of a block, from the cache or else from `read`. Two threads that miss the same page both read it,
    /// which costs less than one waiting for the other.
    #[inline]
    pub(super) fn page(
        &self,
        block: usize,
        read: impl FnOnce(&mut Codec) -> Result<Page>,
    ) -> Result<Arc<Page>> {
        if let Some(page) = self.pages.get(&block) {
            return Ok(page);
        }
        let page = Arc::new(self.codecs.with(read)?);
        self.reads.fetch_add(1, Relaxed);
        self.pages.insert(block, Arc::clone(&page));
        Ok(page)
    }
}
