//! Numbers the names of vertices in the order in which they first appear.

use std::sync::{Arc, Weak};

use super::slots::{BYTES_PER_SLOT, NameHash, NameHasher, Slots, is_short};
use crate::board::{Graph, Words};
use crate::error::{Error, Result, quoted};
use crate::limits::Limits;

/// The longest name, in bytes of UTF-8.
pub const MAX_NAME: usize = 4096;

/// The table grows when it has fewer than three slots for two names, and then has three for each.
const SLOTS_PER_TWO_NAMES: usize = 3;
const MIN_SLOTS: usize = 16;
/// What a name costs beside its text, when the table is at its emptiest.
const BYTES_PER_NAME: u64 = (SLOTS_PER_TWO_NAMES * BYTES_PER_SLOT) as u64;
/// The names whose slots are prefetched in one burst while the table grows.
const PREFETCH_GROUP: usize = 32;

#[derive(Default)]
pub struct Dictionary {
    words: Words,
    slots: Arc<Slots>,
    hasher: NameHasher,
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

    /// The table, for other threads to search. It gains the names that are added, until a larger one takes its place.
    pub fn share(&self) -> Weak<Slots> {
        Arc::downgrade(&self.slots)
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
        self.slots.prefetch(hash);
    }

    /// The number of the name that has these bytes, and this `hash`.
    #[inline(always)]
    pub fn find(&self, hash: NameHash, name: &[u8]) -> Option<u32> {
        let is_right = |number| is_short(name.len()) || self.words.get(number).as_bytes() == name;
        self.slots.find(hash, is_right)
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
        self.slots.occupy(hash, number);
        Ok(number)
    }

    /// Makes a table of so many `slots` from the words. The old one is freed first.
    fn rebuild(&mut self, slots: usize) -> Result<()> {
        self.slots = Arc::default();
        self.slots = Arc::new(Slots::new(slots)?);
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
                self.slots.occupy(hash, number);
            }
        }
        Ok(())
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
    use crate::machine::simd::WINDOW;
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

                let shared = dictionary.share().upgrade().unwrap();
                let short = found.filter(|_| name.len() < WINDOW);
                prop_assert_eq!(shared.find_short(hash, name.len()), short);

                let number = dictionary.number(name, 0, &unlimited(1)).unwrap();
                prop_assert_eq!(number as usize, listed.unwrap_or(list.len()));
                if listed.is_none() {
                    list.push(name);
                }
            }
        }
    }

    #[test]
    fn a_search_beside_the_filling_never_finds_half_a_slot() {
        const NAMES: u32 = if cfg!(miri) { 20 } else { 20_000 };

        let hasher = NameHasher::default();
        let slots = Slots::new(2 * NAMES as usize).unwrap();
        let hash = |number: u32| hasher.hash_word(&format!("{number:012}"));
        std::thread::scope(|scope| {
            scope.spawn(|| (0..NAMES).for_each(|number| slots.occupy(hash(number), number)));
            for number in 0..NAMES {
                let wanted = hash(number);
                let mut searches = std::iter::repeat_with(|| slots.find(wanted, |_| true));
                assert_eq!(searches.find_map(|found| found), Some(number));
            }
        });
    }
}
