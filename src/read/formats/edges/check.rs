//! The ways in which one row can fail to be an edge.

use super::dialect::{Dialect, direction};
use crate::error::{Error, Hint, Message, Result, quoted};
use crate::read::formats::Format;
use crate::read::input::decode;
use crate::read::input::number::is_number;
use crate::read::input::row::{Row, Separator};
use crate::read::input::text::is_spreadsheet_error;

/// Fails unless both ends are names.
#[inline]
pub fn ends(row: &Row, columns: [usize; 2], is_first: bool) -> Result<()> {
    if columns.iter().any(|&column| row.get(column).is_empty()) {
        return Err(lacks_an_end(row, columns, is_first));
    }
    for column in columns {
        if is_spreadsheet_error(row.get(column)) {
            return Err(row.fault(column, "expected a name, found a spreadsheet's error"));
        }
    }
    Ok(())
}

#[cold]
fn lacks_an_end(row: &Row, [from, to]: [usize; 2], is_first: bool) -> Error {
    let other = if row.get(from).is_empty() { to } else { from };
    let found = match row.get(other) {
        [] => "none",
        _ => "one",
    };
    let mut cause = Message::from(format!("an edge needs two ends, but this row has {found}"));
    let is_drawn = !decode::name(row.written()).contains(char::is_alphanumeric);
    if is_first && is_drawn {
        return row.fault(
            other,
            cause
                .and("; if it is a maze, name its walls with ")
                .and(Hint::Wall),
        );
    }
    if is_first {
        cause = cause.and("; if it is a title, start it with #");
    }
    if row.width() == 1 && from == 0 {
        cause = cause.and(or_as_adjlist());
    }
    row.fault(other, cause)
}

/// The most fields that a row may have without raising doubt.
#[inline]
pub fn expected_width(separator: Separator, dialect: &Dialect, first: &Row) -> usize {
    match &dialect.header {
        _ if dialect.is_chosen => usize::MAX,
        Some(header) => header.width,
        None if separator.is_spaces() => 2,
        None => first.len(),
    }
}

/// Fails on fields beyond those expected, which are a sign of separators inside a name.
#[inline]
pub fn extra_fields(row: &Row, separator: Separator, dialect: &Dialect, first: &Row) -> Result<()> {
    let expected = expected_width(separator, dialect, first);
    if row.width() <= expected {
        return Ok(());
    }
    let is_word = |column| {
        let field = row.get(column);
        !is_number(field) && !field.starts_with(b"{") && !row.is_quoted(column)
    };
    // A name in two pieces pushes a word into the third column, or into the last that the header names.
    let has_wide_header = dialect.header.is_some() && expected > 2;
    if is_word(2) || (has_wide_header && is_word(expected - 1)) {
        return Err(row.fault(expected, too_many_fields(separator)));
    }
    Ok(())
}

fn too_many_fields(separator: Separator) -> Message {
    let cause = match separator {
        Separator::Spaces => "this row has more than two names: put a name with spaces in quotes, \
                              or separate the columns by commas or tabs"
            .into(),
        Separator::Byte(byte) => format!(
            "this row has more fields than the first: put a name with {} in quotes, or name the column",
            quoted([byte])
        ),
    };
    let choose = Message::from(cause).and("; to take two of the fields, use ");
    choose.and(Hint::Columns).and(or_as_adjlist())
}

fn or_as_adjlist() -> Message {
    Message::from("; if a row lists a vertex and its neighbours, use ").and(Format::Adjlist.hint())
}

/// Fails on a row that is narrower than the `first`, if it may have lost an end or belong to another format.
pub fn narrower_row(row: &Row, dialect: &Dialect, first: &Row) -> Result<()> {
    let [_, to] = dialect.columns.ends;
    let has_shifted = |column| !is_number(first.get(column)) && is_number(row.get(column));
    let is_weight_last = is_number(first.get(to + 1)) && !is_number(first.get(0));
    if has_shifted(to) && is_weight_last && row.width() == to + 1 && !dialect.is_chosen {
        let cause = "this row has a number where the first has a name, and nothing where that has a number; \
                     if it does not lack an end, use ";
        return Err(row.fault(to, Message::from(cause).and(Hint::Columns)));
    }
    let has_empty_fields = row.len() == first.len();
    let is_vouched_for = dialect.is_declared || dialect.header.is_some() || has_empty_fields;
    if is_vouched_for || !row.is_numeric() || !first.is_numeric() {
        return Ok(());
    }
    let mut cause =
        Message::from("this row has fewer numbers than the first: if each row is an edge, use ")
            .and(Format::Edges.hint());
    if dialect.separator.is_spaces() {
        cause = cause
            .and("; if the first is a header, use ")
            .and(Format::Contest.hint());
    }
    Err(row.span().fault(cause.and(or_as_adjlist())))
}

/// Whether the row's edge is directed, as this column must say.
pub fn stated_direction(row: &Row, column: usize) -> Result<bool> {
    let field = row.get(column);
    direction(field).ok_or_else(|| {
        let cause = format!("expected Directed or Undirected, found {}", quoted(field));
        row.fault(column, cause)
    })
}
