//! The fast path for rows whose ends are names. Threads split and hash them, and one at a time looks them up in order.
//!
//! It takes only rows from which [`Edges`](super::Edges) would learn nothing but an edge, after one row like them.

use std::ops::Range;

use super::dialect::Columns;
use crate::board::{GraphBuilder, MAX_NAME, NameHash, NameHasher, Weight};
use crate::error::Result;
use crate::read::formats::names::is_missing;
use crate::read::formats::weight;
use crate::read::input::decode;
use crate::read::input::fields::{Field, Splitter};
use crate::read::input::number::is_digits;
use crate::read::input::row::Separator;
use crate::read::input::runs::{FastPath, Taken};
use crate::read::input::text::is_spreadsheet_error;

/// How many rows ahead of the look-ups the dictionary is prefetched.
const PREFETCH_DISTANCE: usize = 16;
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
}

pub struct Batch {
    edges: Vec<[End; 2]>,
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
            weights: Vec::new(),
        }
    }

    fn parse(&self, text: &[u8], max_lines: usize, batch: &mut Batch) -> Taken {
        batch.edges.clear();
        batch.weights.clear();
        let text = &text[..text.len().min(MAX_TEXT)];
        let mut splitter = Splitter::new(text, self.separator);
        let mut bytes = 0;
        while batch.edges.len() < max_lines
            && let Some((ends, weight)) = self.row(text, &mut splitter)
        {
            batch.edges.push(ends);
            if let Some(weight) = weight {
                batch.weights.push(weight);
            }
            bytes = splitter.position();
        }
        let lines = batch.edges.len();
        Taken { bytes, lines }
    }

    fn append(&self, text: &[u8], batch: &Batch, graph: &mut GraphBuilder) -> Result<()> {
        for (index, [from, to]) in batch.edges.iter().enumerate() {
            if let Some(ahead) = batch.edges.get(index + PREFETCH_DISTANCE)
                && let Some(dictionary) = graph.dictionary()
            {
                dictionary.prefetch(ahead[0].hash);
                dictionary.prefetch(ahead[1].hash);
            }
            let from = from.vertex(text, graph)?;
            let to = to.vertex(text, graph)?;
            graph.add_edge([from, to])?;
            if let Some(&weight) = batch.weights.get(index) {
                graph.add_weight(weight)?;
            }
        }
        Ok(())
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
