//! The hash table of a dictionary, with linear probing. One thread fills it while any others search it.
//!
//! A slot holds all of a short name, so finding one costs a single miss of the cache, and a reader that knows its next
//! names can prefetch that. `hashbrown` takes two misses, and has no prefetch.
//!
//! A slot is written once, and the word that shows it to be taken is written last. So a search sees each slot as
//! vacant or whole. It may miss a name that is being added, but never finds a wrong one.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use bytemuck::Zeroable;
use foldhash::quality::RandomState;

use crate::error::Result;
use crate::machine::buffer::{prefetch, zeroed};
use crate::machine::simd::{self, WINDOW};

pub const BYTES_PER_SLOT: usize = size_of::<Slot>();

/// Nearly all searches end within so many slots from where they start.
const LIKELY_PROBES: usize = 3;
const KEY_WORDS: usize = WINDOW / size_of::<u32>();

/// A short name is its own key, and a long one has its hash. The last byte is 1 more than the bytes that it holds.
#[derive(Clone, Copy, PartialEq)]
struct Key([u32; KEY_WORDS]);

impl Key {
    const LENGTH_SHIFT: usize = 8 * (WINDOW - 1);

    #[inline(always)]
    fn of(bits: u128) -> Self {
        let word = |place| (bits >> (u32::BITS as usize * place)) as u32;
        Self(std::array::from_fn(word))
    }
}

/// Whether a slot holds all of a name of this length.
#[inline(always)]
pub fn is_short(length: usize) -> bool {
    length < WINDOW
}

/// What a search for a name starts from. It suits only the dictionary whose [`NameHasher`] has made it.
#[derive(Clone, Copy)]
pub struct NameHash {
    key: Key,
    code: u32,
}

/// Hashes names for one dictionary, on any thread.
#[derive(Clone, Default)]
pub struct NameHasher(RandomState);

impl NameHasher {
    /// The hash of the `name` in a `text`. Loading a whole window of that is quicker than copying a few bytes.
    #[inline(always)]
    pub fn hash(&self, text: &[u8], name: Range<usize>) -> NameHash {
        let length = name.len().min(WINDOW);
        let contents = if is_short(length) {
            let window = u128::from_le_bytes(simd::window(&text[name.start..]));
            window & ((1 << (8 * length)) - 1)
        } else {
            self.0.hash_one(&text[name]).into()
        };
        let key = contents | (length as u128 + 1) << Key::LENGTH_SHIFT;
        NameHash {
            key: Key::of(key),
            code: self.0.hash_one(key) as u32,
        }
    }

    #[inline(always)]
    pub(super) fn hash_word(&self, word: &str) -> NameHash {
        self.hash(word.as_bytes(), 0..word.len())
    }
}

#[derive(Zeroable)]
struct Slot {
    /// The last word is 0 while the slot is vacant.
    key: [AtomicU32; KEY_WORDS],
    number: AtomicU32,
}

impl Slot {
    #[inline(always)]
    fn key(&self) -> Option<Key> {
        let [a, b, c, last] = &self.key;
        let last = last.load(Acquire);
        if last == 0 {
            return None;
        }
        let [a, b, c] = [a, b, c].map(|word| word.load(Relaxed));
        Some(Key([a, b, c, last]))
    }

    #[inline(always)]
    fn fill(&self, Key([first @ .., last]): Key, number: u32) {
        self.number.store(number, Relaxed);
        for (word, value) in self.key.iter().zip(first) {
            word.store(value, Relaxed);
        }
        self.key[KEY_WORDS - 1].store(last, Release);
    }
}

/// A table of a fixed size. Unless that is 0, some slot must stay vacant.
#[derive(Default)]
pub struct Slots(Vec<Slot>);

impl Slots {
    pub(super) fn new(len: usize) -> Result<Self> {
        zeroed(len).map(Self)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Readies the cache for a search.
    #[inline(always)]
    pub fn prefetch(&self, hash: NameHash) {
        let home = self.home(hash);
        prefetch(&self.0, home);
        prefetch(&self.0, home + LIKELY_PROBES);
    }

    /// The number of the name with this `hash` and `length`, if it is here and short. A long one needs the dictionary.
    #[inline(always)]
    pub fn find_short(&self, hash: NameHash, length: usize) -> Option<u32> {
        if !is_short(length) {
            return None;
        }
        self.find(hash, |_| true)
    }

    /// The first number with the key of this `hash` that `is_right`.
    #[inline(always)]
    pub(super) fn find(&self, hash: NameHash, is_right: impl Fn(u32) -> bool) -> Option<u32> {
        let mut at = self.home(hash);
        loop {
            let slot = self.0.get(at)?;
            if slot.key()? == hash.key {
                let number = slot.number.load(Relaxed);
                if is_right(number) {
                    return Some(number);
                }
            }
            at = self.after(at);
        }
    }

    /// Gives a slot to a name that has none. No two threads may do so at once.
    #[inline]
    pub(super) fn occupy(&self, hash: NameHash, number: u32) {
        let mut at = self.home(hash);
        while self.0[at].key().is_some() {
            at = self.after(at);
        }
        self.0[at].fill(hash.key, number);
    }

    /// The slot at which a search starts. Multiplying and shifting is quicker than a remainder.
    #[inline(always)]
    fn home(&self, hash: NameHash) -> usize {
        let scaled = u128::from(hash.code) * self.0.len() as u128;
        (scaled >> u32::BITS) as usize
    }

    #[inline(always)]
    fn after(&self, at: usize) -> usize {
        if at + 1 == self.0.len() { 0 } else { at + 1 }
    }
}
