//! Tells the threads where the others are. A mark goes by hash code alone, since a wrong one costs only time.

use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

/// A thread marks a few dozen positions, so this many slots for each are seldom set by chance.
const SLOTS_PER_THREAD: usize = if cfg!(test) { 4 } else { 2048 };
const MAX_SLOTS: usize = 1 << 16;

/// What a move is expected to be among its siblings.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It is the first in a position where a cut is likely (a cut-node), so work on its siblings would be wasted.
    Favourite,
    /// Most likely no move cuts, and all must be searched (an all-node).
    OneOfAll,
}

impl Role {
    /// The role of the first move after one in this role: a move that cuts has no reply that does, and the reverse.
    #[inline(always)]
    pub fn next(self, again: bool) -> Self {
        match self {
            _ if again => self,
            Self::Favourite => Self::OneOfAll,
            Self::OneOfAll => Self::Favourite,
        }
    }
}

pub struct Marks {
    /// For each role, how many threads are searching a position.
    slots: Vec<[AtomicU16; 2]>,
    /// How often a thread has finished a position that another was searching too.
    overtakes: AtomicU64,
}

impl Marks {
    pub fn new(threads: usize) -> Self {
        let len = (threads * SLOTS_PER_THREAD).min(MAX_SLOTS);
        Self {
            slots: bytemuck::zeroed_vec(len.next_power_of_two()),
            overtakes: AtomicU64::new(0),
        }
    }

    #[inline(always)]
    pub fn has(&self, hash: u64, role: Role) -> bool {
        self.count(hash, role).load(Relaxed) > 0
    }

    #[inline(always)]
    pub fn has_any(&self, hash: u64) -> bool {
        self.has(hash, Role::Favourite) || self.has(hash, Role::OneOfAll)
    }

    pub fn set(&self, hash: u64, role: Role) {
        self.count(hash, role).fetch_add(1, Relaxed);
    }

    pub fn clear(&self, hash: u64, role: Role) {
        self.count(hash, role).fetch_sub(1, Relaxed);
    }

    /// Clears the mark of a position whose answer is in the cache now.
    pub fn finish(&self, hash: u64, role: Role) {
        self.clear(hash, role);
        if self.has_any(hash) {
            self.overtakes.fetch_add(1, Relaxed);
        }
    }

    pub fn overtakes(&self) -> u64 {
        self.overtakes.load(Relaxed)
    }

    #[inline(always)]
    fn count(&self, hash: u64, role: Role) -> &AtomicU16 {
        &self.slots[hash as usize & (self.slots.len() - 1)][role as usize]
    }
}
