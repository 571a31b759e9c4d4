//! Recognises the files of KONECT: the heading of an `out.NAME`, and the `meta.NAME` that comes with it.

use super::probe::Probe;
use super::rows::Table;
use crate::error::Result;
use crate::read::formats::edges::{Kind, Konect, Sizes};
use crate::read::input::number::{is_digits, natural, plain};
use crate::read::input::row::Row;
use crate::read::input::source::Source;
use crate::read::input::span::Span;

/// How much of a line is looked at.
const WIDTH: usize = 256;
/// The keys by which a `meta.NAME` is known.
const META_KEYS: [&str; 3] = ["name:", "code:", "category:"];

/// The first heading above the line of the `first_edge`.
pub fn find(source: &mut Source, first_edge: u64) -> Result<Option<Konect>> {
    while let Some(line) = source.line_start(WIDTH)?
        && line.line < first_edge
    {
        let found = banner(&line);
        let next = line.line + 1;
        source.skip_to_line(next)?;
        if let Some(konect) = found {
            let sizes = source.line_start(WIDTH)?.and_then(|line| sizes(&line));
            return Ok(Some(Konect { sizes, ..konect }));
        }
    }
    Ok(None)
}

pub fn is_banner(line: &Span) -> bool {
    banner(line).is_some()
}

/// Whether a banner is among the comments that open the input.
pub fn opens(probe: &mut Probe) -> Result<bool> {
    let lines = &probe.head()?.lines;
    Ok(lines.iter().any(|line| is_banner(&line.span())))
}

/// Whether a banner is anywhere above the first edge.
pub fn heads(table: &Table) -> bool {
    table.dialect.konect.is_some()
}

/// Whether the rows describe a network, and none is an edge of it.
pub fn is_meta(table: &Table) -> bool {
    let rows = &table.sample.rows;
    let has_key = |key: &&str| {
        rows.iter()
            .any(|row| row.written().starts_with(key.as_bytes()))
    };
    let is_an_edge = |row: &Row| is_digits(row.get(0));
    META_KEYS.iter().all(has_key) && !rows.iter().any(is_an_edge)
}

/// The words after a line's `%`.
fn words<'a>(line: &'a Span) -> Option<Vec<&'a [u8]>> {
    let text = line.text().trim_ascii_start().strip_prefix(b"%")?;
    let words = text.split(u8::is_ascii_whitespace);
    Some(words.filter(|word| !word.is_empty()).collect())
}

fn banner(line: &Span) -> Option<Konect> {
    let (kind, is_dynamic) = match words(line)?[..] {
        [kind] => (kind, false),
        [kind, weights] => (kind, weights.eq_ignore_ascii_case(b"dynamic")),
        _ => return None,
    };
    let kind = match &kind.to_ascii_lowercase()[..] {
        b"sym" => Kind::Undirected,
        b"asym" => Kind::Directed,
        b"bip" => Kind::Bipartite,
        _ => return None,
    };
    Some(Konect {
        line: line.line,
        kind,
        is_dynamic,
        sizes: None,
    })
}

fn sizes(line: &Span) -> Option<Sizes> {
    let [edges, left, right] = words(line)?[..] else {
        return None;
    };
    Some(Sizes {
        line: line.line,
        edges: natural(edges)?,
        left: plain(left)?,
        right: plain(right)?,
    })
}
