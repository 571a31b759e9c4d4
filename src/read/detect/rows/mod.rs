//! The first rows of an input as a table: its separator, its header and its columns, and the traits that it shows.

mod choice;
mod column_names;
mod header;
mod index;
pub mod lists;
mod sample;
pub mod sizes;
pub mod square;
pub mod traits;
mod weights;

pub use column_names::{end_columns, words};
pub use header::MAX_TITLES;
use sample::Sample;
pub use sample::stated_separator;

use super::clues::Clues;
use super::konect;
use crate::error::Result;
use crate::read::formats::Title;
use crate::read::formats::edges::{Columns, Dialect, Header, Kind, Sides, direction};
use crate::read::input::number::{is_digits, plain};
use crate::read::input::row::Row;
use crate::read::input::source::Source;

/// The findings on a table.
pub struct Table {
    pub sample: Sample,
    /// How to read it as an edge list.
    pub dialect: Dialect,
    /// Whether the user says that there is a header.
    stated_header: Option<bool>,
}

impl Table {
    /// The sample's rows below the header.
    pub fn rows(&self) -> &[Row] {
        self.sample.below(self.dialect.header.as_ref())
    }

    /// Whether a header shows that the rows are edges.
    pub fn names_its_ends(&self) -> bool {
        let header = self.dialect.header.as_ref();
        header.is_some_and(|header| header.names_the_ends)
    }

    /// Whether the first row could be a contest file's `n m`. A header whose words say nothing could be its title.
    pub fn could_be_contest(&self) -> bool {
        let is_sizes = |row: &Row| row.len() == 2 && row.iter().all(is_digits);
        let is_headed = self.names_its_ends() || self.stated_header == Some(true);
        self.sample.separator.is_spaces() && !is_headed && self.rows().first().is_some_and(is_sizes)
    }
}

/// Examines the first rows. Nothing is consumed but a line that states the separator.
pub fn examine(source: &mut Source, clues: &Clues) -> Result<Table> {
    let sample = Sample::take(source)?;
    let request = &clues.request;
    let (header, mut columns) = match &request.columns {
        Some(choice) => choice::find(&sample, choice, clues.header)?,
        None if clues.rules_out_edges() => (None, Columns::from(0)),
        None => find_ends(&sample, clues)?,
    };
    let rows = sample.below(header.as_ref());
    let is_weighted =
        columns.weight.is_some() || weights::are_present(rows, header.as_ref(), columns);
    columns.weight = match request.keeps_weights {
        true => Some(weights::column(request, header.as_ref(), rows, columns)?),
        false => None,
    };

    let mut unknown_type = None;
    if let Some(column) = header
        .as_ref()
        .and_then(|header| type_column(header, rows, columns))
    {
        let mut words = rows.iter().map(|row| row.get(column));
        if words.clone().any(|word| direction(word).is_some()) {
            columns.direction = Some(column);
        } else if clues.directed.is_none() {
            unknown_type = words.find(|word| !word.is_empty()).map(Vec::from);
        }
    }
    let sides = header
        .as_ref()
        .map_or(Sides::One, |header| id_spaces(header, rows, columns));
    let is_sif = clues.extension == "sif" && clues.format.is_none() && header.is_some();
    let first_edge = rows.first().map_or(0, |row| row.line);
    let konect = source.look(|source| konect::find(source, first_edge))?;
    let heading = guessed_heading(&sample, header.as_ref());
    let dialect = Dialect {
        separator: sample.separator,
        columns,
        width: rows.first().map_or(0, Row::width),
        title: Title::on(heading.iter().map(|row| row.line)),
        header,
        header_is_guessed: clues.header.is_none(),
        is_declared: false,
        is_chosen: clues.request.columns.is_some(),
        is_weighted,
        directed: konect
            .map(|konect| konect.kind == Kind::Directed)
            .or(is_sif.then_some(true)),
        sides: konect.map_or(sides, |konect| konect.sides()),
        konect,
        unknown_type,
    };
    Ok(Table {
        sample,
        dialect,
        stated_header: clues.header,
    })
}

/// The header, if there is one, and the ends, where the user has not chosen them.
fn find_ends(sample: &Sample, clues: &Clues) -> Result<(Option<Header>, Columns)> {
    let (found, columns) = header::find(sample, clues.header, None)?;
    if clues.request.keeps_weights
        && clues.header != Some(false)
        && let Some((header, columns)) =
            weights::ends_beside_them(&clues.request, sample, found.as_ref(), columns)
    {
        return Ok((Some(header), columns));
    }
    Ok((found, columns))
}

/// Neo4j's `:START_ID(Person)` and `:END_ID(Movie)` number their vertices apart.
fn id_spaces(header: &Header, rows: &[Row], columns: Columns) -> Sides {
    let space = |column: usize| {
        let name = header.row.get(column.checked_sub(header.shift())?);
        let start = memchr::memmem::find(name, b"_ID(")?;
        Some(&name[start..])
    };
    let is_numbered = |row: &Row| {
        columns
            .ends
            .iter()
            .all(|&end| plain(row.get(end)).is_some())
    };
    match columns.ends.map(space) {
        [Some(from), Some(to)] if from != to && rows.iter().all(is_numbered) => {
            Sides::Two { left: 0 }
        }
        _ => Sides::One,
    }
}

/// The rows of a title and then the header, if there is a title and the header's words do not vouch for it.
fn guessed_heading<'a>(sample: &'a Sample, header: Option<&Header>) -> &'a [Row] {
    let end = sample.rows.len() - sample.below(header).len();
    let is_guessed = header.is_some_and(|header| !header.names_the_ends);
    if is_guessed && end > 1 {
        &sample.rows[..end]
    } else {
        &[]
    }
}

/// The column that is called as Gephi's `Type` is. Of several, it is one that says "directed" or "undirected".
fn type_column(header: &Header, rows: &[Row], columns: Columns) -> Option<usize> {
    let is_called_so = |&column: &usize| {
        let name = words(header.row.get(column - header.shift())).concat();
        matches!(&name[..], "type" | "direction" | "directed") && !columns.include(column)
    };
    let says_it = |&column: &usize| rows.iter().any(|row| direction(row.get(column)).is_some());
    let mut called_so = (header.shift()..header.width).filter(is_called_so);
    called_so.clone().find(says_it).or_else(|| called_so.next())
}
