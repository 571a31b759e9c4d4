//! The column of an edge list that holds its weights.

use super::choice::{column_called, listed, place_of};
use super::sample::Sample;
use crate::error::{Result, count, quoted};
use crate::read::formats::edges::{Columns, Header, is_weight};
use crate::read::formats::{Request, is_called_weight};
use crate::read::input::brackets::is_dictionary;
use crate::read::input::row::Row;

/// The header and the ends, where a column that is named as the weights' stands before the second end.
///
/// Unless the header that was `found` names the ends, they are then the first two other columns.
pub fn ends_beside_them(
    request: &Request,
    sample: &Sample,
    found: Option<&Header>,
    columns: Columns,
) -> Option<(Header, Columns)> {
    let header = match found {
        Some(header) if header.names_the_ends => return None,
        Some(header) => header.clone(),
        None => {
            // With no number in it, the row is no weighted edge.
            let row = sample
                .rows
                .first()
                .filter(|row| !row.iter().any(is_weight))?;
            Header {
                row: row.clone(),
                width: row.len(),
                is_sure: true,
                names_the_ends: false,
            }
        }
    };
    let weights = column_called(&header.row, request.weight_name())? + header.shift();
    if !columns.ends.contains(&weights) {
        return None;
    }
    let mut others = (columns.ends[0]..header.width).filter(|&column| column != weights);
    let ends = [others.next()?, others.next()?];
    Some((header, Columns::of(ends)))
}

/// The column that the user has chosen, or else the usual one. `rows` are those below the header.
pub fn column(
    request: &Request,
    header: Option<&Header>,
    rows: &[Row],
    columns: Columns,
) -> Result<usize> {
    if let Some(column) = columns.weight {
        return Ok(column);
    }
    match (request.chosen_weight(), rows.first()) {
        (Some(name), Some(first)) => chosen_column(name, header, first, columns),
        _ => Ok(usual_column(header, columns)),
    }
}

/// The column with this name or number, or else the one whose dictionaries may have an entry of this name.
fn chosen_column(
    name: &str,
    header: Option<&Header>,
    first: &Row,
    columns: Columns,
) -> Result<usize> {
    let in_header = |header: &Header| Some(column_called(&header.row, name)? + header.shift());
    let of_dictionaries = || first.iter().position(is_dictionary);
    let found = header.and_then(in_header).or(place_of(name));
    let name = quoted(name);
    let cause = match (found.or_else(of_dictionaries), header) {
        (Some(column), _) if columns.ends.contains(&column) => {
            format!("column {name} holds an end of each edge, and not its weight")
        }
        (Some(column), _) => return Ok(column),
        (None, Some(header)) => {
            let names = listed(&header.row);
            format!("no column is called {name}: choose among {names}, or by a number from 1")
        }
        (None, None) => {
            let columns = count(first.len() as u64, "column");
            format!("no column is called {name}: the {columns} have only numbers, from 1")
        }
    };
    let row = header.map_or(first, |header| &header.row);
    Err(row.span().fault(cause))
}

/// The column that is called `weight`, or else the first other one after an end.
fn usual_column(header: Option<&Header>, columns: Columns) -> usize {
    if let Some(header) = header
        && let Some(place) = header.row.iter().position(is_called_weight)
        && !columns.ends.contains(&(place + header.shift()))
    {
        return place + header.shift();
    }
    let [from, to] = columns.ends;
    let after_first = from.min(to) + 1;
    after_first + usize::from(columns.ends.contains(&after_first))
}

/// Whether any row has a weight beside its ends. A first column of numbers is an index, unless it is called `weight`.
pub fn are_present(rows: &[Row], header: Option<&Header>, columns: Columns) -> bool {
    let starts_with_weight = header.is_some_and(|header| is_called_weight(header.row.get(0)));
    let first = if starts_with_weight { 0 } else { 1 };
    rows.iter().any(|row| {
        let mut others = (first..row.len()).filter(|column| !columns.ends.contains(column));
        others.any(|column| is_weight(row.get(column)))
    })
}
