//! Decides the size of the cache: as small as the search allows, and no larger than the budget does.
//!
//! The cache doubles when it has taken so many entries, and the last time by what is left. Where states own heap memory,
//! the process is measured, and every state is taken to own as much as the others. If memory runs over, as it does when
//! a line of play is long, the cache gives way, and it grows again later. Only a line that is too long ends a search.

use std::hash::Hash;

use super::path::Extent;
use super::team::STAGE;
use crate::error::{Error, Hint, Message, Result};
use crate::limits::{KIB, Limits, MIB, size};
use crate::machine::cache::Cache;
use crate::solver::Monitor;

/// What paths may take beside the budget, so that even a tiny one suits most games.
pub const PATH_ALLOWANCE: u64 = 16 * MIB;
/// A smaller budget counts as this one.
const MIN_BUDGET: u64 = if cfg!(test) { 1 } else { 256 * KIB };
/// The cache is sure of one part in so many of the budget. Without any, a search would take exponential time.
const SURE_DIVISOR: u64 = 4;
/// One part in so many is kept from the cache, for estimates that are off.
const RESERVE_DIVISOR: u64 = 16;
/// A budget of this many times what a search holds has room for the cache to double.
const AMPLE: u64 = 4;

/// A cache with room for more entries than this takes `LARGE_TURNOVER` times as many before it grows. Most of those that
/// it replaces meanwhile are quicker to find again than fresh memory is to touch.
const LARGE: u64 = 2_000_000;
const LARGE_TURNOVER: u64 = 3;
/// A cache that could not grow takes this many entries before it tries again.
const RETRY: u64 = if cfg!(test) { 16 } else { 1 << 16 };

/// The bytes that count against the budget.
#[derive(Clone, Copy)]
struct Charges {
    of_cache: u64,
    /// Beyond their allowance.
    of_paths: u64,
}

impl Charges {
    fn total(self) -> u64 {
        self.of_cache + self.of_paths
    }
}

#[derive(Default)]
pub struct Room {
    /// The entries that the cache has taken, but no more than it could hold when its size last changed.
    entries: u64,
    /// At this many it grows.
    max_entries: u64,
    /// About how many it holds.
    cached: u64,
    heap_per_state: u64,
    /// The most states since `left_behind` was set, and the heap memory that each had then.
    peak_states: u64,
    heap_per_state_at_peak: u64,
    /// What a long line has freed and the allocator has kept. It is charged to the paths.
    left_behind: u64,
    /// Memory that the cache has freed may stay with the allocator. So it gives way again only beyond this.
    tolerated: u64,
}

impl Room {
    pub fn note(&mut self, entries: u64) {
        self.entries += entries;
    }

    /// The entries that may be added before the next [`fit`](Self::fit).
    pub fn free_entries(&self) -> u64 {
        self.max_entries.saturating_sub(self.entries)
    }

    /// What paths take, with the heap memory of their states.
    pub fn bytes_of(&self, paths: Extent) -> u64 {
        paths.bytes + paths.states * self.heap_per_state
    }

    /// Grows or shrinks the cache, beside these paths. `positions` is for reports.
    pub fn fit<K: Clone + Eq + Hash + Send, V: Copy + Send>(
        &mut self,
        cache: &mut Cache<K, V>,
        paths: Extent,
        positions: u64,
        monitor: &mut Monitor,
    ) -> Result<()> {
        self.cached = self.entries.min(cache.capacity() as u64);
        let charges = self.measure(cache.bytes() as u64, paths, monitor);
        let limits = monitor.limits();
        let charged = charges.total();
        if charged > MIN_BUDGET.max(self.tolerated) && !limits.fits(charged) {
            let budget = limits.max_memory().max(MIN_BUDGET);
            if charges.of_cache > budget / SURE_DIVISOR && cache.shrink() {
                self.entries = self.cached.min(cache.capacity() as u64);
                self.max_entries = self.entries + RETRY;
                if std::mem::needs_drop::<K>() {
                    self.tolerated = charged + budget / RESERVE_DIVISOR;
                }
                return Ok(());
            }
            // If there are several paths, the team makes do with fewer next.
            if self.bytes_of(paths) > PATH_ALLOWANCE && paths.count == 1 {
                return Err(too_long(paths.depth, limits));
            }
        }
        if self.free_entries() > 0 {
            return Ok(());
        }

        let spare = self.spare(
            cache.capacity(),
            Cache::<K, V>::ENTRY_BYTES,
            charges,
            limits,
        );
        let threads = limits.threads;
        let has_grown = cache.grow(spare, threads, || monitor.report_growing(STAGE, positions))?;
        self.entries = self.cached;
        self.max_entries = match cache.capacity() as u64 {
            _ if !has_grown => self.entries + RETRY,
            capacity @ ..=LARGE => capacity,
            capacity => capacity * LARGE_TURNOVER,
        };
        Ok(())
    }

    /// Divides what the search holds between a cache of so many bytes and the paths.
    fn measure(&mut self, cache: u64, paths: Extent, monitor: &mut Monitor) -> Charges {
        let counted = cache + paths.bytes;
        let heap = monitor.measure(counted) - counted;
        let states = self.cached + paths.states;
        if 2 * states < self.peak_states {
            self.left_behind = heap.saturating_sub(states * self.heap_per_state_at_peak);
            self.peak_states = states;
        }
        self.left_behind = self.left_behind.min(heap);
        self.heap_per_state = (heap - self.left_behind) / states;
        if states > self.peak_states {
            self.peak_states = states;
            self.heap_per_state_at_peak = self.heap_per_state;
        }

        let of_paths = self.bytes_of(paths) + self.left_behind;
        Charges {
            of_cache: counted + heap - of_paths,
            of_paths: of_paths.saturating_sub(PATH_ALLOWANCE),
        }
    }

    /// The bytes that a cache may add, with room left for the heap memory of all that it will hold.
    fn spare(
        &self,
        capacity: usize,
        entry_bytes: usize,
        mut charges: Charges,
        limits: &Limits,
    ) -> usize {
        charges.of_cache += (capacity as u64 - self.cached) * self.heap_per_state;
        let spare = allotment(charges, limits).saturating_sub(charges.of_cache);
        let own_share = entry_bytes as f64 / (entry_bytes as f64 + self.heap_per_state as f64);
        (spare as f64 * own_share) as usize
    }
}

/// What the cache may grow to. A small search does not ask the system.
fn allotment(charges: Charges, limits: &Limits) -> u64 {
    let held = charges.total();
    let ample = MIN_BUDGET.max(AMPLE * held);
    // Since the run began, others may have taken some of the memory that was spare.
    let now = limits.renewed();
    let budget = if limits.fits(ample) && now.fits(ample) {
        ample
    } else {
        let spare_now = now.renewed().holding(held).max_memory();
        limits.max_memory().min(spare_now).max(MIN_BUDGET)
    };
    let left = (budget - budget / RESERVE_DIVISOR).saturating_sub(charges.of_paths);
    left.max(budget / SURE_DIVISOR)
}

#[cold]
fn too_long(depth: u64, limits: &Limits) -> Error {
    let budget = size(limits.max_memory());
    let cause = format!(
        "the memory budget of {budget} ran out while searching a line that is {depth} moves long: \
         if the game is finite, use "
    );
    Error::limit(Message::from(cause).and(Hint::Solve))
}
