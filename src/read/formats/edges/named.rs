//! The fast path for rows whose ends are names. Each thread splits its rows, and looks up the short names that are known.
//! One at a time then numbers the others, in order. So little more than the edges passes from one core to another.
//!
//! It takes only rows from which [`Edges`](super::Edges) would learn nothing but an edge, after one row like them.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Mutex, Weak};

use super::dialect::Columns;
use crate::board::{Bounds, GraphBuilder, MAX_NAME, NameHash, NameHasher, Slots, Weight};
use crate::error::Result;
use crate::machine::buffer::prefetch;
use crate::machine::threads::lock;
use crate::read::formats::names::is_missing;
use crate::read::formats::weight;
use crate::read::input::decode;
use crate::read::input::fields::{Field, Splitter};
use crate::read::input::number::is_digits;
use crate::read::input::row::Separator;
use crate::read::input::runs::{FastPath, Taken};
use crate::read::input::text::is_spreadsheet_error;

/// How many rows or ends ahead of the look-ups the dictionary is prefetched.
const PREFETCH_DISTANCE: usize = if cfg!(test) { 4 } else { 32 };
/// The most text in a batch. It bounds the batch's memory, and is far below the longest line that is read at all.
const MAX_TEXT: usize = 1 << 18;

/// The rows that the fast path may take.
pub struct NamedRows<'a> {
    pub separator: Separator,
    /// The fields of each row.
    pub width: usize,
    pub columns: Columns,
    /// The column that must hold a number, lest it be a piece of a name.
    pub numeric_column: Option<usize>,
    /// A row that starts with this field may be a copy of the header.
    pub header_start: Option<&'a [u8]>,
    /// Whether a name may be a word without quotes. The first such is news to the watch for missing values.
    pub has_bare_words: bool,
    pub hasher: NameHasher,
    /// The dictionary's table, as of the last batch.
    pub slots: Mutex<Weak<Slots>>,
}

pub struct Batch {
    edges: Vec<[u32; 2]>,
    /// The ends that are not yet in those, each with its place among all ends.
    unknown: Vec<(u32, End)>,
    /// One for each edge, if they are kept.
    weights: Vec<Weight>,
}

/// A name that is not yet looked up.
struct End {
    hash: NameHash,
    /// Where it is in the batch's text.
    range: Range<u32>,
}

impl NamedRows<'_> {
    /// The ends and the weight on the next row, if that is plain.
    #[inline(always)]
    fn row(&self, text: &[u8], splitter: &mut Splitter) -> Option<([End; 2], Option<Weight>)> {
        let mut from = None;
        let mut to = None;
        let mut weight = None;
        for column in 0..self.width {
            let is_last = column + 1 == self.width;
            let field = splitter.field(is_last)?;
            let contents = &text[field.range.clone()];
            let is_narrower = is_last && contents.is_empty();
            if is_narrower || (column == 0 && self.header_start == Some(contents)) {
                return None;
            }
            if self.numeric_column == Some(column) && !is_decimal(contents) {
                return None;
            }
            if column == self.columns.ends[0] {
                from = Some(self.end(text, field)?);
            } else if column == self.columns.ends[1] {
                to = Some(self.end(text, field)?);
            } else if self.columns.weight == Some(column) {
                weight = Some(plain_weight(contents)?);
            }
        }
        let lacks_its_weight = self.columns.weight.is_some() && weight.is_none();
        (!lacks_its_weight).then_some(([from?, to?], weight))
    }

    #[inline(always)]
    fn end(&self, text: &[u8], field: Field) -> Option<End> {
        let name = &text[field.range.clone()];
        let is_faulty = name.is_empty() || name.len() > MAX_NAME || is_spreadsheet_error(name);
        let is_news = if field.is_quoted {
            false
        } else if self.has_bare_words {
            is_missing(name)
        } else {
            !is_digits(name)
        };
        if is_faulty || is_news {
            return None;
        }
        let range = field.range.start as u32..field.range.end as u32;
        let hash = self.hasher.hash(text, field.range);
        Some(End { hash, range })
    }
}

/// Whether `text` is digits, with at most one point between them.
#[inline]
fn is_decimal(text: &[u8]) -> bool {
    text.splitn(2, |&byte| byte == b'.').all(is_digits)
}

fn plain_weight(text: &[u8]) -> Option<Weight> {
    is_decimal(text).then(|| weight::parse(text).ok())?
}

impl FastPath for NamedRows<'_> {
    const CHUNK: usize = if cfg!(test) { 1 << 8 } else { 1 << 16 };
    const MAX_LINE: usize = Self::CHUNK / 4;

    type Batch = Batch;

    fn new_batch(_: bool) -> Batch {
        Batch {
            edges: Vec::new(),
            unknown: Vec::new(),
            weights: Vec::new(),
        }
    }

    fn parse(&self, text: &[u8], max_lines: usize, batch: &mut Batch) -> Taken {
        batch.edges.clear();
        batch.unknown.clear();
        batch.weights.clear();
        let shared = lock(&self.slots).upgrade();
        let no_slots = Slots::default();
        let slots = shared.as_deref().unwrap_or(&no_slots);

        let text = &text[..text.len().min(MAX_TEXT)];
        let mut splitter = Splitter::new(text, self.separator);
        let mut taken = Taken::default();
        let mut prefetched = VecDeque::with_capacity(PREFETCH_DISTANCE);
        while taken.lines < max_lines
            && let Some((ends, weight)) = self.row(text, &mut splitter)
        {
            slots.prefetch(ends[0].hash);
            slots.prefetch(ends[1].hash);
            if prefetched.len() == PREFETCH_DISTANCE
                && let Some(oldest) = prefetched.pop_front()
            {
                batch.push(oldest, slots);
            }
            prefetched.push_back(ends);
            if let Some(weight) = weight {
                batch.weights.push(weight);
            }
            taken.lines += 1;
            taken.bytes = splitter.position();
        }
        for ends in prefetched {
            batch.push(ends, slots);
        }
        taken
    }

    fn append(&self, text: &[u8], batch: &mut Batch, graph: &mut GraphBuilder) -> Result<()> {
        if batch.edges.is_empty() {
            return Ok(());
        }
        let ends = batch.edges.as_flattened_mut();
        for (index, (place, end)) in batch.unknown.iter().enumerate() {
            if let Some((_, ahead)) = batch.unknown.get(index + PREFETCH_DISTANCE)
                && let Some(dictionary) = graph.dictionary()
            {
                dictionary.prefetch(ahead.hash);
                prefetch(text, ahead.range.start as usize);
            }
            ends[*place as usize] = end.vertex(text, graph)?;
        }
        if let Some(dictionary) = graph.dictionary() {
            *lock(&self.slots) = dictionary.share();
        }

        graph.reserve(batch.edges.len())?;
        graph.add_edges(&batch.edges, Bounds::of_many(&batch.edges))?;
        graph.add_each_weight(&batch.weights)
    }
}

impl Batch {
    #[inline(always)]
    fn push(&mut self, [from, to]: [End; 2], slots: &Slots) {
        let place = 2 * self.edges.len() as u32;
        let from = self.look_up(from, place, slots);
        let to = self.look_up(to, place + 1, slots);
        self.edges.push([from, to]);
    }

    /// The vertex of the end at this `place`. If `slots` lacks it, it is listed as unknown, and 0 stands in.
    #[inline(always)]
    fn look_up(&mut self, end: End, place: u32, slots: &Slots) -> u32 {
        let found = slots.find_short(end.hash, end.range.len());
        if found.is_none() {
            self.unknown.push((place, end));
        }
        found.unwrap_or(0)
    }
}

impl End {
    /// Bytes that are not UTF-8 are no name in the dictionary, so only a name that is not found needs decoding.
    #[inline(always)]
    fn vertex(&self, text: &[u8], graph: &mut GraphBuilder) -> Result<u32> {
        let name = &text[self.range.start as usize..self.range.end as usize];
        let dictionary = graph.dictionary();
        match dictionary.and_then(|dictionary| dictionary.find(self.hash, name)) {
            Some(vertex) => Ok(vertex),
            None => graph.vertex(&decode::name(name)),
        }
    }
}
