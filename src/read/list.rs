//! Collects edges by the names of their ends, and numbers the vertices in board order.
//!
//! While every name is a plain 32-bit number, the pairs hold the numbers themselves. The first other name switches to
//! a dictionary. Either way memory follows the edges, never the size of a number.

use std::cmp::Ordering;
use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::{HashTable, hash_table::Entry};

use crate::board::{Graph, Names, Words};
use crate::error::{Error, Result, quoted};
use crate::limits::Limits;
use crate::machine::buffer::zeroed;
use crate::machine::threads;
use crate::read::draft::{Direction, Draft};
use crate::read::input::decode;
use crate::read::input::pairs::{Bounds, Pairs};
use crate::read::input::span::{integer, is_digits, natural};

/// In bytes of UTF-8.
const LONGEST_NAME: usize = 4096;

pub struct EdgeList {
    pub pairs: Pairs,
    dictionary: Option<Dictionary>,
    limits: Limits,
}

impl EdgeList {
    pub fn new(limits: &Limits) -> Self {
        Self {
            pairs: Pairs::new(),
            dictionary: None,
            limits: limits.clone(),
        }
    }

    /// Edges whose ends are their names.
    pub fn of_numbers(list: Vec<[u32; 2]>, limits: &Limits) -> Self {
        let mut edges = Self::new(limits);
        let ends = list.as_flattened().iter().copied();
        edges.pairs.bounds = Bounds {
            least: ends.clone().min().unwrap_or(0),
            greatest: ends.max().unwrap_or(0),
        };
        edges.pairs.list = list;
        edges
    }

    /// Whether the pairs hold the names themselves.
    pub fn is_numeric(&self) -> bool {
        self.dictionary.is_none()
    }

    #[inline]
    pub fn add(&mut self, ends: [&[u8]; 2]) -> Result<()> {
        let number = |name: &[u8]| {
            natural(name)
                .filter(|_| name.len() == 1 || name[0] != b'0')?
                .try_into()
                .ok()
        };
        if self.is_numeric()
            && let (Some(from), Some(to)) = (number(ends[0]), number(ends[1]))
        {
            return self.pairs.push([from, to], &self.limits);
        }
        let pair = [self.vertex(ends[0])?, self.vertex(ends[1])?];
        self.push(pair)
    }

    /// Adds an edge between vertices that `vertex` has numbered.
    pub fn push(&mut self, pair: [u32; 2]) -> Result<()> {
        self.pairs.push(pair, &self.limits)
    }

    /// The dictionary's number for `name`, which is added if it is new.
    #[inline]
    pub fn vertex(&mut self, name: &[u8]) -> Result<u32> {
        let (edges, limits) = (self.pairs.len(), &self.limits);
        let dictionary = match &mut self.dictionary {
            Some(dictionary) => dictionary,
            None => {
                let dictionary = self.dictionary.insert(Dictionary::default());
                for end in self.pairs.list.as_flattened_mut() {
                    *end = dictionary.number(&end.to_string(), edges, limits)?;
                }
                dictionary
            }
        };
        dictionary.number(&decode::text(name), edges, limits)
    }

    /// The number that an end in `pairs` is called, if its name is a number.
    pub fn number(&self, end: u32) -> Option<u64> {
        self.dictionary
            .as_ref()
            .map_or(Some(end.into()), |dictionary| {
                natural(dictionary.words.get(end).as_bytes())
            })
    }

    /// Whether a vertex has this name, which is not a plain number.
    pub fn has(&self, name: &[u8]) -> bool {
        self.dictionary.as_ref().is_some_and(|dictionary| {
            dictionary
                .words
                .iter()
                .any(|word| word == decode::text(name))
        })
    }

    /// The name of a vertex that `vertex` has numbered.
    pub fn name(&self, vertex: u32) -> &str {
        self.dictionary
            .as_ref()
            .map_or("", |dictionary| dictionary.words.get(vertex))
    }

    /// Calls each vertex that `vertex` has numbered by a new name, if all of these differ.
    pub fn rename<'a>(&mut self, names: impl Iterator<Item = &'a str>) -> Result<()> {
        let mut renamed = Dictionary::default();
        for name in names {
            renamed.number(name, self.pairs.len(), &self.limits)?;
        }
        if self
            .dictionary
            .as_ref()
            .is_some_and(|old| old.words.len() == renamed.words.len())
        {
            self.dictionary = Some(renamed);
        }
        Ok(())
    }

    /// Where all names are integers and some have a decimal point, as NumPy and pandas write them, `7.0` is `7`.
    pub fn drop_decimal_points(&mut self) -> Result<()> {
        let Some(Dictionary { words, .. }) = &self.dictionary else {
            return Ok(());
        };
        let is_real = |word: &str| word.contains('.') || word.contains("e+") || word.contains("E+");
        let value = |word: &str| {
            integer(word.as_bytes()).filter(|value| is_real(word) || value.to_string() == word)
        };
        if !words.iter().all(|word| value(word).is_some()) || !words.iter().any(is_real) {
            return Ok(());
        }
        let mut merged = Dictionary::default();
        let number = |value: i64| merged.number(&value.to_string(), self.pairs.len(), &self.limits);
        let numbers = words
            .iter()
            .filter_map(value)
            .map(number)
            .collect::<Result<Vec<_>>>()?;
        self.pairs
            .list
            .as_flattened_mut()
            .iter_mut()
            .for_each(|end| *end = numbers[*end as usize]);
        self.dictionary = Some(merged);
        Ok(())
    }

    pub fn finish(mut self, direction: Direction) -> Result<Draft> {
        let (ends, limits) = (self.pairs.list.as_flattened_mut(), &self.limits);
        let (vertices, names) = match self.dictionary {
            Some(dictionary) => (dictionary.words.len(), order_words(dictionary.words, ends)),
            None if ends.is_empty() => (0, Names::From(0)),
            None => order_numbers(ends, self.pairs.bounds, limits)?,
        };
        Ok(Draft {
            vertices,
            pairs: self.pairs.list,
            names,
            direction,
        })
    }
}

#[derive(Default)]
struct Dictionary {
    words: Words,
    /// Each word's key and number.
    table: HashTable<([u8; 16], u32)>,
    hasher: RandomState,
}

impl Dictionary {
    /// A short name is its own key, so finding it reads no words. A long one has its hash. The last byte is the length.
    #[inline]
    fn key(&self, name: &str) -> [u8; 16] {
        let mut key = [0; 16];
        match name.len() {
            len @ ..16 => key[..len].copy_from_slice(name.as_bytes()),
            _ => key[..8].copy_from_slice(&self.hasher.hash_one(name).to_le_bytes()),
        }
        key[15] = name.len().min(16) as u8;
        key
    }

    #[inline]
    fn number(&mut self, name: &str, edges: usize, limits: &Limits) -> Result<u32> {
        let (key, words) = (self.key(name), &mut self.words);
        let hash = |key| self.hasher.hash_one(u128::from_le_bytes(key));
        let is_it =
            |found: &(_, u32)| found.0 == key && (name.len() < 16 || words.get(found.1) == name);
        match self.table.entry(hash(key), is_it, |found| hash(found.0)) {
            Entry::Occupied(found) => Ok(found.get().1),
            Entry::Vacant(_) if name.len() > LONGEST_NAME => Err(Error::input(format!(
                "the name {} is longer than the limit of {LONGEST_NAME} bytes",
                quoted(name)
            ))),
            Entry::Vacant(_) if name.contains('\0') => {
                Err(Error::input("a name holds a zero byte: this is not text"))
            }
            Entry::Vacant(place) => {
                let vertices = words.len() as u64 + 1;
                Graph::afford(vertices, edges as u64, limits)?;
                let bytes = 2 * words.bytes() as u64 + 64 * vertices + 8 * edges as u64;
                limits.afford(bytes, || format!("a board of {vertices} named vertices"))?;
                words.push(name);
                Ok(place.insert((key, words.len() as u32 - 1)).get().1)
            }
        }
    }
}

/// Leaves words as first named, unless all are integers.
fn order_words(words: Words, ends: &mut [u32]) -> Names {
    if !words
        .iter()
        .all(|word| is_digits(word.strip_prefix('-').unwrap_or(word).as_bytes()))
    {
        return Names::Words {
            words,
            numeric: false,
        };
    }
    let rough = |word: &str| word.parse::<f64>().unwrap_or(0.0);
    let mut order: Vec<(f64, u32)> = words.iter().map(rough).zip(0..).collect();
    order.sort_unstable_by(|a, b| {
        a.0.total_cmp(&b.0)
            .then_with(|| compare_integers(words.get(a.1), words.get(b.1)))
    });
    let (mut sorted, mut places) = (Words::default(), vec![0; words.len()]);
    for (place, &(_, word)) in (0..).zip(&order) {
        sorted.push(words.get(word));
        places[word as usize] = place;
    }
    ends.iter_mut().for_each(|end| *end = places[*end as usize]);
    Names::Words {
        words: sorted,
        numeric: true,
    }
}

/// Compares integers of one sign and any length. Of two spellings of one number, the shorter comes first.
fn compare_integers(a: &str, b: &str) -> Ordering {
    let (x, y) = (
        a.trim_start_matches(['-', '0']),
        b.trim_start_matches(['-', '0']),
    );
    let by_size = (x.len(), x).cmp(&(y.len(), y));
    (if a.starts_with('-') {
        by_size.reverse()
    } else {
        by_size
    })
    .then(a.len().cmp(&b.len()))
}

/// Replaces each number by its rank, unless they are consecutive. Returns how many there are, and their names.
fn order_numbers(ends: &mut [u32], bounds: Bounds, limits: &Limits) -> Result<(usize, Names)> {
    let (least, span) = (bounds.least, (bounds.greatest - bounds.least) as usize + 1);
    if span / 2 > ends.len() {
        return Ok(order_sparse_numbers(ends));
    }
    let threads = limits.threads_for(ends.len(), (1 << 18).max(span / 2));
    let share = ends.len().div_ceil(threads);
    let mut marks = threads::map(threads, ends.chunks(share), |ends| {
        let mut marks = zeroed::<u8>(span)?;
        ends.iter()
            .for_each(|end| marks[(end - least) as usize] = 1);
        Ok::<_, Error>(marks)
    });
    let mut present = marks.swap_remove(0)?;
    for marks in marks {
        present
            .iter_mut()
            .zip(marks?)
            .for_each(|(mark, other)| *mark |= other);
    }
    if memchr::memchr(0, &present).is_none() {
        return Ok((span, Names::From(least)));
    }
    let (mut ranks, mut vertices) = (zeroed::<u32>(span)?, 0);
    for (rank, &mark) in ranks.iter_mut().zip(&present) {
        *rank = vertices;
        vertices += u32::from(mark);
    }
    let rename = |ends: &mut [u32], ranks: &[u32]| {
        ends.iter_mut()
            .for_each(|end| *end = ranks[(*end - least) as usize])
    };
    threads::map(threads, ends.chunks_mut(share), |ends| rename(ends, &ranks));
    // The table has served, and becomes the list of names.
    let (mut numbers, mut found) = (ranks, 0);
    for (offset, &mark) in present.iter().enumerate() {
        numbers[found] = least + offset as u32;
        found += usize::from(mark);
    }
    numbers.truncate(found);
    Ok((found, Names::Numbers(numbers)))
}

fn order_sparse_numbers(ends: &mut [u32]) -> (usize, Names) {
    let mut ranks = foldhash::HashMap::<u32, u32>::default();
    for &end in &*ends {
        ranks.insert(end, 0);
    }
    let mut numbers: Vec<u32> = ranks.keys().copied().collect();
    numbers.sort_unstable();
    ranks.extend(numbers.iter().copied().zip(0..));
    ends.iter_mut().for_each(|end| *end = ranks[end]);
    (numbers.len(), Names::Numbers(numbers))
}
