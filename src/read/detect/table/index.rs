//! A first column that only numbers the rows, as pandas and R write it.

use crate::read::input::number::{is_number, natural};
use crate::read::input::row::Row;

/// Whether there are rows, and their first fields count up from 0 or from 1.
pub fn counts_up(rows: &[Row]) -> bool {
    let counts_from = |first: u64| {
        let mut numbered = rows.iter().zip(first..);
        numbered.all(|(row, place)| natural(row.get(0)) == Some(place))
    };
    !rows.is_empty() && (counts_from(0) || counts_from(1))
}

/// Whether rows are an index and then two names.
pub fn precedes_names(rows: &[Row]) -> bool {
    let is_name = |field: &[u8]| !field.is_empty() && !is_number(field);
    let has_names = |row: &Row| is_name(row.get(1)) && is_name(row.get(2));
    rows.len() > 1 && counts_up(rows) && rows.iter().all(has_names)
}

/// Whether `rows` start with an index for which the header has no field, as R writes them.
pub fn is_unnamed(header: &Row, rows: &[Row]) -> bool {
    let is_indexed = |row: &Row| {
        // Three bare numbers are rather an edge and its weight.
        let is_no_weighted_edge = row.is_quoted(0) || !is_number(row.get(2));
        row.len() == header.len() + 1 && is_no_weighted_edge
    };
    counts_up(rows) && rows.iter().all(is_indexed)
}

/// Whether a header's first field, as letters and digits in lower case, names an index of these `rows`.
pub fn is_named_by(name: &str, rows: &[Row]) -> bool {
    match name {
        "" | "index" | "unnamed0" | "edge" | "edgeid" => true,
        "id" | "no" | "nr" => precedes_names(rows),
        _ => false,
    }
}
