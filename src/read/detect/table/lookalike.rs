//! Tables that would pass for an edge list, but are more likely something else.

use super::header::Header;
use super::sample::Sample;
use crate::error::Error;
use crate::read::input::row::{Row, Separator};
use crate::read::input::span::{is_digits, is_number, natural, real};

pub const NARROWER: &str = "this row has fewer numbers than the first, as in an adjacency list, which Outplay does not \
                            read: write one edge a row, or use --format edges if each row is one already";

/// Why the sample should not be read as edges. What is `declared` an edge list is refused on fewer grounds.
pub fn find(sample: &Sample, header: &Header, declared: bool) -> Option<Error> {
    let rows = sample.after(header.line);
    let (first, spaced) = (rows.first()?, sample.separator == Separator::Spaces);
    let [from, to] = header.ends.map(|column| first.get(column));
    let is_arrow = |field: &[u8]| {
        ["-", "--", "->", "<->", "<-", "=>", ">", "|", ":", "→"]
            .map(str::as_bytes)
            .contains(&field)
    };
    let tagged = |row: &Row| row.get(0) == from && is_digits(row.get(1)) && is_digits(row.get(2));
    let (what, advice) = if is_matrix(rows, header, sample.whole) {
        (
            "an adjacency matrix",
            "write one edge a row, or use Matrix Market",
        )
    } else if declared {
        return None;
    } else if rows.iter().all(|row| row.get(0).ends_with(b":"))
        || sample.whole && is_adjacency_list(rows)
    {
        ("an adjacency list", "write one edge a row")
    } else if matches!(from, [b'(' | b'[' | b'{', ..])
        && !from.iter().any(|byte| b")]}".contains(byte))
    {
        ("a list in brackets", "write one edge a row, without them")
    } else if spaced && first.len() > 2 && is_arrow(to) {
        ("an arrow between two ends", "leave it out, or write DOT")
    } else if spaced && matches!(from, b"e" | b"a") && rows.iter().all(tagged) {
        ("DIMACS without its \"p\" line", "add that line")
    } else if spaced && sample.whole && !header.sure && is_contest(rows) {
        ("a contest file under a line of text", "remove that line")
    } else if spaced && sample.whole && rows.len() == 1 && is_contest_on_a_line(first) {
        ("a contest file on one line", "use --format contest")
    } else {
        return None;
    };
    Some(first.span().fault(format!(
        "this looks like {what}: {advice}; if it is an edge list, use --format edges"
    )))
}

/// A square table of 0 and 1, or one of numbers with zeros down its diagonal, with or without labels.
fn is_matrix(rows: &[Row], header: &Header, whole: bool) -> bool {
    let labels = |row: &Row| {
        row.iter()
            .skip(usize::from(row.len() == rows[0].len()))
            .map(<[u8]>::to_vec)
            .collect::<Vec<_>>()
    };
    let labelled = header.row.as_ref().is_some_and(|row| {
        labels(row)
            .iter()
            .zip(rows)
            .all(|(label, row)| label == row.get(0))
    });
    (0..2).any(|skip: usize| {
        let side = rows[0].len().saturating_sub(skip);
        let square = rows.iter().all(|row| row.len() == side + skip)
            && if whole {
                rows.len() == side
            } else {
                rows.len() <= side
            };
        let cells = || {
            rows.iter()
                .flat_map(|row| row.iter().skip(skip))
                .filter(|cell| !cell.is_empty())
                .map(real)
        };
        let binary = cells().all(|cell| matches!(cell, Some(0.0 | 1.0)));
        let hollow = rows
            .iter()
            .enumerate()
            .all(|(place, row)| real(row.get(place + skip)) == Some(0.0));
        let weighted = side > 2 && cells().all(|cell| cell.is_some()) && (hollow || labelled);
        // Both readings of "0 1", "1 0" are the same graph.
        let plain = side > 2
            || side == 2
                && header.row.is_none()
                && !(hollow && cells().flatten().sum::<f64>() == 2.0);
        square
            && if skip == 0 {
                binary && plain || weighted
            } else {
                (labelled || side > 2) && (binary || weighted) && side > 1 && (labelled || hollow)
            }
    })
}

/// Rows of several widths, each headed by a different vertex, whose further numbers are such vertices too.
fn is_adjacency_list(rows: &[Row]) -> bool {
    let heads = |name: &[u8]| rows.iter().filter(|row| row.get(0) == name).count();
    rows.iter().any(|row| row.len() != rows[0].len())
        && rows
            .iter()
            .all(|row| row.iter().all(|name| is_number(name) && heads(name) == 1))
}

fn is_contest(rows: &[Row]) -> bool {
    let numbers: Option<Vec<u64>> = rows
        .iter()
        .flat_map(|row| [row.get(0), row.get(1)])
        .map(natural)
        .collect();
    rows[0].len() == 2 && numbers.is_some_and(|numbers| is_block(&numbers))
}

fn is_contest_on_a_line(row: &Row) -> bool {
    let numbers: Option<Vec<u64>> = row.iter().map(natural).collect();
    numbers.is_some_and(|numbers| is_block(numbers.strip_suffix(&[0, 0]).unwrap_or(&numbers)))
}

fn is_block(numbers: &[u64]) -> bool {
    matches!(numbers, [n, m @ 1..=u64::MAX, ids @ ..] if m.checked_mul(2) == Some(ids.len() as u64) && ids.iter().all(|id| id <= n))
}
