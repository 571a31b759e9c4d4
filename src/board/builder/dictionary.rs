//! Numbers the names of vertices in the order in which they first appear.
//!
//! It is a hash table with linear probing. A slot holds all of a short name, so finding one costs a single miss of the
//! cache, and a reader that knows its next names can prefetch that. `hashbrown` takes two misses, and has no prefetch.

use std::hash::BuildHasher;
use std::ops::Range;

use bytemuck::Zeroable;
use foldhash::quality::RandomState;

use crate::board::{Graph, Words};
use crate::error::{Error, Result, quoted};
use crate::limits::Limits;
use crate::machine::buffer::{prefetch, zeroed};
use crate::machine::simd::{self, WINDOW};

/// The longest name, in bytes of UTF-8.
pub const MAX_NAME: usize = 4096;

/// The table grows when it has fewer than three slots for two names, and then has three for each.
const SLOTS_PER_TWO_NAMES: usize = 3;
const MIN_SLOTS: usize = 16;
/// What a name costs beside its text, when the table is at its emptiest.
const BYTES_PER_NAME: u64 = (SLOTS_PER_TWO_NAMES * size_of::<Slot>()) as u64;
/// Nearly all searches end within so many slots from where they start.
const LIKELY_PROBES: usize = 3;
/// The names whose slots are prefetched in one burst while the table grows.
const PREFETCH_GROUP: usize = 32;

#[derive(Default)]
pub struct Dictionary {
    words: Words,
    slots: Vec<Slot>,
    hasher: NameHasher,
}

#[derive(Clone, Copy, Zeroable)]
struct Slot {
    key: Key,
    number: u32,
}

/// A short name is its own key, and a long one has its hash. The last byte is 1 more than the bytes that it holds.
#[derive(Clone, Copy, PartialEq, Zeroable)]
struct Key([u8; WINDOW]);

impl Key {
    const VACANT: Self = Self([0; WINDOW]);
    const LENGTH_SHIFT: usize = 8 * (WINDOW - 1);

    /// Whether a key holds all of a name of this length.
    #[inline(always)]
    fn holds(length: usize) -> bool {
        length < WINDOW
    }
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
        let contents = if Key::holds(length) {
            let window = u128::from_le_bytes(simd::window(&text[name.start..]));
            window & ((1 << (8 * length)) - 1)
        } else {
            self.0.hash_one(&text[name]).into()
        };
        let key = contents | (length as u128 + 1) << Key::LENGTH_SHIFT;
        NameHash {
            key: Key(key.to_le_bytes()),
            code: self.0.hash_one(key) as u32,
        }
    }

    #[inline(always)]
    fn hash_word(&self, word: &str) -> NameHash {
        self.hash(word.as_bytes(), 0..word.len())
    }
}

impl Dictionary {
    pub fn words(&self) -> &Words {
        &self.words
    }

    pub fn into_words(self) -> Words {
        self.words
    }

    pub fn hasher(&self) -> &NameHasher {
        &self.hasher
    }

    /// The number of `name`. A new one is added, if the budget has room for it beside so many `edges`.
    #[inline]
    pub fn number(&mut self, name: &str, edges: usize, limits: &Limits) -> Result<u32> {
        let hash = self.hasher.hash_word(name);
        match self.find(hash, name.as_bytes()) {
            Some(number) => Ok(number),
            None => {
                check_name(name)?;
                self.add(hash, name, edges, limits)
            }
        }
    }

    /// Readies the cache for `find`.
    #[inline(always)]
    pub fn prefetch(&self, hash: NameHash) {
        let home = self.home(hash);
        prefetch(&self.slots, home);
        prefetch(&self.slots, home + LIKELY_PROBES);
    }

    /// The number of the name that has these bytes, and this `hash`.
    #[inline(always)]
    pub fn find(&self, hash: NameHash, name: &[u8]) -> Option<u32> {
        let is_called_so = |number| self.words.get(number).as_bytes() == name;
        let mut at = self.home(hash);
        loop {
            let slot = self.slots.get(at)?;
            if slot.key == hash.key && (Key::holds(name.len()) || is_called_so(slot.number)) {
                return Some(slot.number);
            }
            if slot.key == Key::VACANT {
                return None;
            }
            at = self.after(at);
        }
    }

    /// Numbers a name that `find` has not found, and that `check_name` has passed.
    pub(super) fn add(
        &mut self,
        hash: NameHash,
        name: &str,
        edges: usize,
        limits: &Limits,
    ) -> Result<u32> {
        afford_one_more(&self.words, edges as u64, limits)?;
        let names = self.words.len() + 1;
        if 2 * self.slots.len() < SLOTS_PER_TWO_NAMES * names {
            self.rebuild(MIN_SLOTS.max(SLOTS_PER_TWO_NAMES * names))?;
        }
        let number = self.words.len() as u32;
        self.words.push(name);
        self.occupy(hash, number);
        Ok(number)
    }

    /// Makes a table of so many `slots` from the words. The old one is freed first.
    fn rebuild(&mut self, slots: usize) -> Result<()> {
        self.slots = Vec::new();
        self.slots = zeroed(slots)?;
        let names = self.words.len() as u32;
        let mut hashes = Vec::new();
        for first in (0..names).step_by(PREFETCH_GROUP) {
            let group = (first..names).take(PREFETCH_GROUP);
            let words = group.map(|number| self.words.get(number));
            hashes.extend(words.map(|word| self.hasher.hash_word(word)));
            for &hash in &hashes {
                self.prefetch(hash);
            }
            for (hash, number) in hashes.drain(..).zip(first..) {
                self.occupy(hash, number);
            }
        }
        Ok(())
    }

    /// Gives a slot to a name that has none.
    #[inline]
    fn occupy(&mut self, hash: NameHash, number: u32) {
        let mut at = self.home(hash);
        while self.slots[at].key != Key::VACANT {
            at = self.after(at);
        }
        let key = hash.key;
        self.slots[at] = Slot { key, number };
    }

    /// The slot at which a search starts. Multiplying and shifting is quicker than a remainder.
    #[inline(always)]
    fn home(&self, hash: NameHash) -> usize {
        let scaled = u128::from(hash.code) * self.slots.len() as u128;
        (scaled >> u32::BITS) as usize
    }

    #[inline(always)]
    fn after(&self, at: usize) -> usize {
        if at + 1 == self.slots.len() {
            0
        } else {
            at + 1
        }
    }
}

#[inline]
pub(super) fn check_name(name: &str) -> Result<()> {
    if name.len() > MAX_NAME {
        let name = quoted(name);
        let cause = format!("the name {name} is longer than the limit of {MAX_NAME} bytes");
        return Err(Error::limit(cause));
    }
    if name.bytes().any(|byte| byte == 0) {
        return Err(Error::input("a name holds a zero byte: this is not text"));
    }
    Ok(())
}

fn afford_one_more(words: &Words, edges: u64, limits: &Limits) -> Result<()> {
    let vertices = words.len() as u64 + 1;
    Graph::afford(vertices, edges, limits)?;
    // The graph gets a copy of the words.
    let names = 2 * words.bytes() as u64 + BYTES_PER_NAME * vertices;
    let pairs = size_of::<[u32; 2]>() as u64 * edges;
    limits.afford(names + pairs, || {
        format!("a board of {vertices} named vertices")
    })
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{config, unlimited};

    /// Names that differ in their last bytes, on both sides of the length that a key holds.
    fn names() -> impl Strategy<Value = Vec<String>> {
        let name =
            (0..2 * WINDOW, "[ab\u{1}é]{0,3}").prop_map(|(stem, end)| "a".repeat(stem) + &end);
        vec(name, 0..400)
    }

    proptest! {
        #![proptest_config(config(100))]

        #[test]
        fn numbers_agree_with_a_list(names in names()) {
            let mut dictionary = Dictionary::default();
            let mut list = Vec::new();
            for name in &names {
                let listed = list.iter().position(|&own| own == name);
                let text = format!(",{name},and more than a window");
                let hash = dictionary.hasher().hash(text.as_bytes(), 1..1 + name.len());
                let found = dictionary.find(hash, name.as_bytes());
                prop_assert_eq!(found.map(|number| number as usize), listed);

                let number = dictionary.number(name, 0, &unlimited(1)).unwrap();
                prop_assert_eq!(number as usize, listed.unwrap_or(list.len()));
                if listed.is_none() {
                    list.push(name);
                }
            }
        }
    }
}
