//! Decides the size of the cache: as small as the search allows, and no larger than the budget does.
//!
//! The cache doubles when it has taken so many entries, and the last time by what is left. Where states own heap memory,
//! the process is measured, and each new entry is expected to bring as much as the old ones have. If memory runs over
//! all the same, the cache gives way. Only a line of play that does not fit by itself ends a search.

use std::hash::Hash;

use super::team::STAGE;
use crate::error::Result;
use crate::limits::{Limits, MIB};
use crate::machine::cache::Cache;
use crate::solver::Monitor;

/// A cache with room for more entries than this takes `LARGE_TURNOVER` times as many before it grows. Most of those that
/// it replaces meanwhile are quicker to find again than fresh memory is to touch.
const LARGE: usize = 2_000_000;
const LARGE_TURNOVER: u64 = 3;
/// A budget of this many times what a search holds has room for the cache to double.
const AMPLE: u64 = 4;
/// One part in so many of the budget is kept from the cache, for paths that grow and estimates that are off.
const RESERVE_DIVISOR: u64 = 16;
/// What paths may take beyond the budget, so that even a tiny one suits any game that ends.
pub const PATH_ALLOWANCE: u64 = 16 * MIB;

#[derive(Default)]
pub struct Room {
    /// The entries that the cache has taken, but no more than it could hold when it last grew.
    entries: u64,
    is_final: bool,
    is_exhausted: bool,
    /// Memory that the cache has freed may stay with the allocator. So it gives way again only beyond this.
    tolerated: u64,
}

impl Room {
    pub fn note(&mut self, entries: u64) {
        self.entries += entries;
    }

    /// Whether the cache has nothing left to give.
    pub fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    pub fn entries_until_full(&self, capacity: usize) -> u64 {
        if self.is_final {
            return u64::MAX;
        }
        let turnover = if capacity > LARGE { LARGE_TURNOVER } else { 1 };
        (capacity as u64 * turnover).saturating_sub(self.entries)
    }

    /// Grows or shrinks the cache, beside paths of so many bytes. `positions` is for reports.
    pub fn fit<K: Clone + Eq + Hash + Send, V: Copy + Send>(
        &mut self,
        cache: &mut Cache<K, V>,
        paths: usize,
        positions: u64,
        monitor: &mut Monitor,
    ) -> Result<()> {
        let counted = (cache.bytes() + paths) as u64;
        let held = monitor.measure(counted);
        if held > self.tolerated && !monitor.limits().fits(held) {
            return self.give_way(cache, paths, held, monitor);
        }
        if self.entries_until_full(cache.capacity()) > 0 {
            return Ok(());
        }

        self.entries = self.entries.min(cache.capacity() as u64);
        let heap_per_entry = (held - counted) as f64 / self.entries.max(1) as f64;
        let when_full = counted + (heap_per_entry * cache.capacity() as f64) as u64;
        // With its heap memory, an entry takes this many times its room in the cache.
        let inflation = 1.0 + heap_per_entry / Cache::<K, V>::ENTRY_BYTES as f64;

        let limits = monitor.limits();
        let budget = budget_for(when_full, limits);
        let spare = (budget - budget / RESERVE_DIVISOR).saturating_sub(when_full);
        let spare = (spare as f64 / inflation) as usize;
        let threads = limits.threads;
        let has_grown = cache.grow(spare, threads, || monitor.report_growing(STAGE, positions))?;
        self.is_final = !has_grown || !cache.can_grow();
        Ok(())
    }

    fn give_way<K: Clone + Eq + Hash + Send, V: Copy + Send>(
        &mut self,
        cache: &mut Cache<K, V>,
        paths: usize,
        held: u64,
        monitor: &mut Monitor,
    ) -> Result<()> {
        self.is_final = true;
        let budget = monitor.limits().max_memory();
        if cache.shrink() {
            let left = monitor.measure((cache.bytes() + paths) as u64);
            if std::mem::needs_drop::<K>() {
                self.tolerated = left + budget / RESERVE_DIVISOR;
            }
            return Ok(());
        }
        let was_exhausted = std::mem::replace(&mut self.is_exhausted, true);
        if was_exhausted && held > budget.saturating_add(PATH_ALLOWANCE) {
            return Err(monitor.out_of_memory());
        }
        Ok(())
    }
}

/// The budget that a search which holds so many bytes can count on. A small one does not ask the system.
fn budget_for(held: u64, limits: &Limits) -> u64 {
    if limits.fits(AMPLE * held) && limits.renewed().fits(AMPLE * held) {
        return AMPLE * held;
    }
    // Since the run began, others may have taken some of the memory that was spare.
    let now = limits.renewed().holding(held).max_memory();
    now.min(limits.max_memory())
}
