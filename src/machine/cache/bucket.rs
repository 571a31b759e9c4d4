//! A few entries under one lock. With keys of 64 bits and values of 16, that is one cache line.
//!
//! One atomic word holds the lock and a byte of each key's hash code, its tag. A look-up compares all tags at once, and
//! takes the lock only if one matches, so most misses write nothing.

use std::cell::UnsafeCell;
use std::mem::MaybeUninit;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::machine::bits;

pub const WAYS: usize = 5;

/// A lock is held for nanoseconds, unless the system has put its holder to sleep.
const SPINS_BEFORE_YIELDING: u32 = 100;

/// All zeros is an empty bucket.
#[repr(C)]
pub struct Bucket<K, V: Copy> {
    header: AtomicU64,
    entries: UnsafeCell<Entries<K, V>>,
}

/// A way holds a key and a value if and only if it has a tag. An empty one costs 0.
#[repr(C)]
struct Entries<K, V> {
    costs: [u8; WAYS],
    values: [MaybeUninit<V>; WAYS],
    keys: [MaybeUninit<K>; WAYS],
}

// SAFETY: through a shared borrow, the entries are reached only under the lock, as in a `Mutex`.
unsafe impl<K: Send, V: Copy + Send> Sync for Bucket<K, V> {}

impl<K: Clone + Eq, V: Copy> Bucket<K, V> {
    #[inline(always)]
    pub fn get(&self, hash: u64, key: &K) -> Option<V> {
        if Tags(self.header.load(Relaxed)).matching(hash) == 0 {
            return None;
        }
        let locked = self.lock();
        let (_, value) = locked.find(hash, key)?;
        Some(value)
    }

    /// Returns whether the key is new.
    #[inline(always)]
    pub fn update(&self, hash: u64, key: &K, cost: u8, merge: impl FnOnce(Option<V>) -> V) -> bool {
        let cost = cost.max(1);
        let mut locked = self.lock();
        if let Some((way, old)) = locked.find(hash, key) {
            locked.entries.values[way].write(merge(Some(old)));
            locked.entries.costs[way] = locked.entries.costs[way].max(cost);
            return false;
        }

        // What can panic comes first, so that the tags never disagree with the entries.
        let value = merge(None);
        let key = key.clone();
        let way = locked.cheapest();
        let evicted = locked.take(way);
        locked.put(way, Tags::tag_of(hash), key, value, cost);
        drop(locked);
        drop(evicted);
        true
    }

    /// Moves the entries whose keys `leave` into `other`, which must be empty.
    pub fn split(&mut self, other: &mut Self, leave: impl Fn(&K) -> bool) {
        let mut from = self.exclusive();
        let mut to = other.exclusive();
        for way in 0..WAYS {
            let Some((key, value)) = from.entry(way) else {
                continue;
            };
            if !leave(key) {
                continue;
            }
            let tag = from.tags.get(way);
            let cost = from.entries.costs[way];
            if let Some(key) = from.take(way) {
                to.put(way, tag, key, value, cost);
            }
        }
    }
}

impl<K, V: Copy> Bucket<K, V> {
    #[inline(always)]
    fn lock(&self) -> Locked<'_, K, V> {
        let mut tags = self.header.load(Relaxed) & !Tags::LOCKED;
        let mut spins = 0;
        while let Err(seen) =
            (self.header).compare_exchange_weak(tags, tags | Tags::LOCKED, Acquire, Relaxed)
        {
            tags = seen & !Tags::LOCKED;
            wait(&mut spins);
        }
        Locked {
            header: &self.header,
            tags: Tags(tags),
            // SAFETY: this thread holds the lock until the guard is dropped.
            entries: unsafe { &mut *self.entries.get() },
        }
    }

    /// The guard without the lock, which an exclusive borrow does not need.
    #[inline(always)]
    fn exclusive(&mut self) -> Locked<'_, K, V> {
        Locked {
            tags: Tags(*self.header.get_mut()),
            header: &self.header,
            entries: self.entries.get_mut(),
        }
    }
}

impl<K, V: Copy> Drop for Bucket<K, V> {
    fn drop(&mut self) {
        // Writing to a bucket that was never used would bring its page into memory.
        if *self.header.get_mut() == 0 {
            return;
        }
        let mut locked = self.exclusive();
        for way in 0..WAYS {
            drop(locked.take(way));
        }
    }
}

#[cold]
fn wait(spins: &mut u32) {
    if *spins < SPINS_BEFORE_YIELDING {
        *spins += 1;
        std::hint::spin_loop();
    } else {
        std::thread::yield_now();
    }
}

/// Sole use of a bucket. Dropping it stores the tags and frees the lock, also if a key's `Eq` or `Clone` panics.
struct Locked<'a, K, V> {
    header: &'a AtomicU64,
    tags: Tags,
    entries: &'a mut Entries<K, V>,
}

impl<K, V: Copy> Locked<'_, K, V> {
    #[inline(always)]
    fn entry(&self, way: usize) -> Option<(&K, V)> {
        if self.tags.get(way) == Tags::EMPTY {
            return None;
        }
        // SAFETY: a way that has a tag holds a key.
        let key = unsafe { self.entries.keys[way].assume_init_ref() };
        // SAFETY: it holds a value too.
        let value = unsafe { self.entries.values[way].assume_init() };
        Some((key, value))
    }

    #[inline(always)]
    fn find(&self, hash: u64, wanted: &K) -> Option<(usize, V)>
    where
        K: Eq,
    {
        for bit in bits::ones(self.tags.matching(hash)) {
            let way = bit / u8::BITS as usize;
            if let Some((key, value)) = self.entry(way)
                && key == wanted
            {
                return Some((way, value));
            }
        }
        None
    }

    #[inline(always)]
    fn cheapest(&self) -> usize {
        let costs = &self.entries.costs;
        (0..WAYS).min_by_key(|&way| costs[way]).unwrap_or(0)
    }

    /// Empties a way.
    #[inline(always)]
    fn take(&mut self, way: usize) -> Option<K> {
        self.entry(way)?;
        self.tags.set(way, Tags::EMPTY);
        self.entries.costs[way] = 0;
        // SAFETY: the way held a key, and without its tag nothing reads that again.
        Some(unsafe { self.entries.keys[way].assume_init_read() })
    }

    /// Fills an empty way.
    #[inline(always)]
    fn put(&mut self, way: usize, tag: u8, key: K, value: V, cost: u8) {
        self.entries.keys[way].write(key);
        self.entries.values[way].write(value);
        self.entries.costs[way] = cost;
        self.tags.set(way, tag);
    }
}

impl<K, V> Drop for Locked<'_, K, V> {
    #[inline(always)]
    fn drop(&mut self) {
        self.header.store(self.tags.0, Release);
    }
}

/// A byte for each way, from the lowest.
#[derive(Clone, Copy)]
struct Tags(u64);

impl Tags {
    const EMPTY: u8 = 0;
    const LOCKED: u64 = 1 << 63;
    /// The lowest bit of each way's byte, and the highest.
    const LOW_BITS: u64 = u64::from_le_bytes([1; 8]) >> (u64::BITS - WAYS as u32 * u8::BITS);
    const HIGH_BITS: u64 = Self::LOW_BITS << (u8::BITS - 1);

    /// The top byte of the hash code, whose low bits pick the bucket.
    #[inline(always)]
    fn tag_of(hash: u64) -> u8 {
        hash.to_be_bytes()[0].max(Self::EMPTY + 1)
    }

    #[inline(always)]
    fn get(self, way: usize) -> u8 {
        (self.0 >> (way as u32 * u8::BITS)) as u8
    }

    #[inline(always)]
    fn set(&mut self, way: usize, tag: u8) {
        self.0 ^= u64::from(self.get(way) ^ tag) << (way as u32 * u8::BITS);
    }

    /// A bit in the byte of each way that has the tag of `hash`. A borrow can mark a way above those too.
    #[inline(always)]
    fn matching(self, hash: u64) -> u64 {
        let difference = self.0 ^ (Self::LOW_BITS * u64::from(Self::tag_of(hash)));
        difference.wrapping_sub(Self::LOW_BITS) & !difference & Self::HIGH_BITS
    }
}
