//! The columns that the user has chosen, by their names or by numbers from 1.

use super::header::{self, MAX_TITLES};
use super::index;
use super::sample::Sample;
use crate::error::{Error, Hint, Message, Result, count, quoted};
use crate::read::formats::Choice;
use crate::read::formats::edges::{Columns, Header};
use crate::read::input::decode;
use crate::read::input::row::Row;

/// How many of a header's names an error lists.
const MAX_LISTED: usize = 12;

/// The header, if there is one, and the columns. A choice by names implies a header.
pub fn find(
    sample: &Sample,
    choice: &Choice,
    stated: Option<bool>,
) -> Result<(Option<Header>, Columns)> {
    let wanted: Vec<&str> = choice
        .ends
        .iter()
        .chain(&choice.weight)
        .map(String::as_str)
        .collect();
    let numbers: Option<Vec<usize>> = wanted.iter().map(|name| place_of(name)).collect();
    let (header, places) = match numbers {
        Some(places) => {
            let ends = [places[0], places[1]];
            (header::find(sample, stated, Some(ends))?.0, places)
        }
        None if stated == Some(false) => {
            let cause = Message::from("columns have no names with ").and(Hint::Header(false));
            return Err(Error::input(cause.and(": choose them by numbers from 1")));
        }
        None => by_names(sample, &wanted)?,
    };
    check(sample.below(header.as_ref()), &places)?;
    let columns = Columns {
        weight: places.get(2).copied(),
        ..Columns::of([places[0], places[1]])
    };
    Ok((header, columns))
}

/// The place from 0 that a number from 1 stands for.
pub(super) fn place_of(name: &str) -> Option<usize> {
    name.parse::<usize>().ok()?.checked_sub(1)
}

/// The first row that has all the `wanted` names, and their places in the rows below it.
fn by_names(sample: &Sample, wanted: &[&str]) -> Result<(Option<Header>, Vec<usize>)> {
    let candidates = &sample.rows[..sample.rows.len().min(MAX_TITLES)];
    for (place, row) in candidates.iter().enumerate() {
        let shift = usize::from(index::is_unnamed(row, &sample.rows[place + 1..]));
        let find = |name: &&str| match column_called(row, name) {
            Some(column) => Some(column + shift),
            None => place_of(name),
        };
        if let Some(places) = wanted.iter().map(find).collect() {
            let header = Header {
                row: row.clone(),
                width: row.len() + shift,
                is_sure: true,
                names_the_ends: true,
            };
            return Ok((Some(header), places));
        }
    }

    let names_in = |row: &&Row| {
        wanted
            .iter()
            .filter(|name| column_called(row, name).is_some())
            .count()
    };
    let likeliest = candidates
        .iter()
        .rev()
        .max_by_key(|row| (names_in(row), row.width()));
    let Some(row) = likeliest else {
        return Ok((None, vec![0, 1]));
    };
    let is_lacking = |name: &&&str| column_called(row, name).is_none() && place_of(name).is_none();
    let lacking = quoted(wanted.iter().find(is_lacking).unwrap_or(&""));
    let names = listed(row);
    let cause =
        format!("no column is called {lacking}: choose among {names}, or by numbers from 1");
    Err(row.span().fault(cause))
}

/// A header's first names, for an error.
pub(super) fn listed(header: &Row) -> String {
    let names: Vec<String> = header.iter().take(MAX_LISTED).map(quoted).collect();
    names.join(", ")
}

/// The column of exactly this name, or else of this name in another case.
pub(super) fn column_called(row: &Row, name: &str) -> Option<usize> {
    let mut names = row.iter().map(decode::name);
    let exact = names.clone().position(|own| own == name);
    exact.or_else(|| names.position(|own| own.to_lowercase() == name.to_lowercase()))
}

fn check(rows: &[Row], places: &[usize]) -> Result<()> {
    for (index, place) in places.iter().enumerate() {
        let number = place + 1;
        if places[..index].contains(place) {
            return Err(Error::input(format!("column {number} is chosen twice")));
        }
        if let Some(widest) = rows.iter().rev().max_by_key(|row| row.len())
            && widest.len() < number
        {
            let columns = count(widest.len() as u64, "column");
            let cause = format!("there is no column {number}: the rows have {columns}");
            return Err(widest.span().fault(cause));
        }
    }
    Ok(())
}
