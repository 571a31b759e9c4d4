//! How a run divides its memory budget. Each buffer is sized from here before it is made, and what does not fit goes
//! to disk or waits for another pass. Only the lists of blocks and pages grow with the game.

use crate::error::{Error, Result};
use crate::limits::{KIB, Limits, MIB, size};

/// The keys in a full block. It is the same under any budget, since it shapes the file.
pub const BLOCK: usize = if cfg!(test) { 8 } else { 1 << 14 };

/// What each thread holds under any budget: a block's keys and values, and the state of zstd.
const THREAD_BYTES: u64 = if cfg!(test) { 1 } else { 3 * MIB };
/// The threads' share of the budget is one part in so many, and so is that of their buffers for sorting.
const THREADS_DIVISOR: u64 = 8;
/// So many threads may run under any budget.
const MIN_THREADS: u64 = if cfg!(test) { 4 } else { 2 };
/// What a thread's buffers for sorting take, in keys for each key that they hold.
const SORT_OVERHEAD: u64 = 6;
/// Larger sorts take more memory and gain nothing, except for edges: those scatter, so fewer runs merge much faster.
const MAX_SORT_KEYS: u64 = if cfg!(test) { 64 } else { 1 << 18 };
const MAX_SORT_EDGES: u64 = 4 * MAX_SORT_KEYS;
const MIN_SORT_KEYS: u64 = if cfg!(test) { 16 } else { 1 << 12 };
/// One part in so many is left for the allocator and the program itself.
const SLACK_DIVISOR: u64 = 32;
/// A run has this much room under any budget.
const MIN_ROOM: u64 = if cfg!(test) { 128 } else { 256 * KIB };
/// The lists may take this much under any budget.
const MIN_LIST_BYTES: usize = 4 * MIB as usize;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub threads: usize,
    /// The most keys that a thread sorts at once, and the most edges.
    pub sort_keys: usize,
    sort_edges: usize,
    /// The bytes for what all threads share: sorted keys, maps and cells.
    pub room: usize,
    /// The bytes for the lists of blocks and pages.
    pub list_room: usize,
    budget: u64,
}

impl Plan {
    /// For keys of the type `K`.
    pub fn new<K>(limits: &Limits) -> Self {
        let budget = limits.max_memory();
        let free = limits.unheld().min(isize::MAX as u64);

        let share = free / THREADS_DIVISOR;
        let max_threads = (share / THREAD_BYTES).max(MIN_THREADS);
        let threads = max_threads.min(limits.threads as u64);
        let bytes_a_key = SORT_OVERHEAD * size_of::<K>() as u64;
        let sort_len = (share / threads / bytes_a_key).clamp(MIN_SORT_KEYS, MAX_SORT_EDGES);

        let taken = threads * (THREAD_BYTES + sort_len * bytes_a_key) + free / SLACK_DIVISOR;
        let shared = free.saturating_sub(taken).max(MIN_ROOM);
        let list_room = Self::list_share(shared);
        Self {
            threads: threads as usize,
            sort_keys: sort_len.min(MAX_SORT_KEYS) as usize,
            sort_edges: sort_len as usize,
            room: (shared - list_room) as usize,
            list_room: list_room as usize,
            budget,
        }
    }

    /// Takes so many bytes out of the room, as far as that can spare them.
    pub fn set_aside(&mut self, bytes: usize) {
        self.room = self.room.saturating_sub(bytes).max(MIN_ROOM as usize);
    }

    /// The most edges that a thread sorts at once. Wide ones take twice the room, and buffers of their own.
    pub fn sort_edges(&self, are_wide: bool) -> usize {
        const WIDE_DIVISOR: usize = 3;
        if are_wide {
            (self.sort_edges / WIDE_DIVISOR).max(MIN_SORT_KEYS as usize)
        } else {
            self.sort_edges
        }
    }

    /// A small budget is more likely to be far smaller than its game, so its lists get a larger part.
    fn list_share(shared: u64) -> u64 {
        const SMALL: u64 = 256 * MIB;
        const SMALL_DIVISOR: u64 = 4;
        const LARGE_DIVISOR: u64 = 32;
        shared.min(SMALL) / SMALL_DIVISOR + shared.saturating_sub(SMALL) / LARGE_DIVISOR
    }

    /// Refuses a game whose lists take more than their share.
    pub fn afford_lists(&self, bytes: usize) -> Result<()> {
        if bytes <= self.list_room.max(MIN_LIST_BYTES) {
            return Ok(());
        }
        Err(Error::limit(format!(
            "the memory budget of {} is too small even to list this game's blocks on disk",
            size(self.budget)
        )))
    }
}
