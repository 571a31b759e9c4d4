//! How an edge list is written. Detection decides it from the first rows.

use super::konect::Konect;
use crate::error::{Result, quoted};
use crate::read::formats::Title;
use crate::read::formats::refusal::header_or_not;
use crate::read::input::number::is_number;
use crate::read::input::row::{Row, Separator};

/// All that is decided before an edge list is read.
#[derive(Clone)]
pub struct Dialect {
    pub separator: Separator,
    pub columns: Columns,
    pub header: Option<Header>,
    /// How many fields the first row below the header has.
    pub width: usize,
    /// Whether the user left it open if there is a header.
    pub header_is_guessed: bool,
    /// Whether the file's name or the user says that it is an edge list.
    pub is_declared: bool,
    /// Whether the user has chosen the columns, and so answers for the others.
    pub is_chosen: bool,
    /// Whether the first rows have weights.
    pub is_weighted: bool,
    /// Whether edges go one way, if the file says so of them all.
    pub directed: Option<bool>,
    pub sides: Sides,
    pub konect: Option<Konect>,
    /// A title that is passed over on a guess, and the header below it.
    pub title: Option<Title>,
    /// A word in a `Type` column that says neither directed nor undirected.
    pub unknown_type: Option<Vec<u8>>,
}

/// Whether the two columns of ends count the same vertices.
#[derive(Clone, Copy, PartialEq)]
pub enum Sides {
    One,
    /// Each has its own, and the first at least so many.
    Two {
        left: u32,
    },
}

/// What the columns hold, counted from 0.
#[derive(Clone, Copy, PartialEq)]
pub struct Columns {
    pub ends: [usize; 2],
    /// The column that says whether each edge is directed.
    pub direction: Option<usize>,
    /// The column of the weights, if they are kept.
    pub weight: Option<usize>,
}

impl Columns {
    /// Two ends, and nothing else.
    pub const fn of(ends: [usize; 2]) -> Self {
        Self {
            ends,
            direction: None,
            weight: None,
        }
    }

    /// Two ends side by side, and nothing else.
    pub const fn from(first: usize) -> Self {
        Self::of([first, first + 1])
    }

    /// Whether anything is read from this column.
    #[inline]
    pub fn include(&self, column: usize) -> bool {
        self.ends.contains(&column) || [self.direction, self.weight].contains(&Some(column))
    }

    /// How many columns are read.
    pub fn read_count(&self) -> usize {
        self.ends.len() + self.direction.iter().chain(&self.weight).count()
    }
}

/// A row of column names.
#[derive(Clone)]
pub struct Header {
    pub row: Row,
    /// How many columns it covers, with an index that it does not name.
    pub width: usize,
    /// Whether it is beyond doubt a header, even if its words are also vertices.
    pub is_sure: bool,
    /// Whether its words say which columns are the ends.
    pub names_the_ends: bool,
}

impl Header {
    /// How many columns of the rows come before its first: 1 for an index that it does not name.
    pub fn shift(&self) -> usize {
        self.width - self.row.len()
    }
}

impl Dialect {
    /// Whether a column is read, or the user or the header shows that it need not be.
    #[inline]
    pub(super) fn explains(&self, column: usize) -> bool {
        let is_named = |header: &Header| {
            header.names_the_ends && (header.shift()..header.width).contains(&column)
        };
        self.is_chosen || self.columns.include(column) || self.header.as_ref().is_some_and(is_named)
    }

    /// Whether `row` is the header, or a copy of it where files were joined. A copy could be an edge, so it raises doubt.
    #[inline]
    pub(super) fn takes_as_header(&mut self, row: &Row) -> bool {
        let Some(header) = &mut self.header else {
            return false;
        };
        if row.line <= header.row.line {
            return row.line == header.row.line;
        }
        if !row.has_same_fields(&header.row) || row.is_numeric() {
            return false;
        }
        if self.header_is_guessed {
            header.is_sure = false;
        }
        self.header_is_guessed || header.row.width() > 2
    }

    /// Fails if a word of a doubtful header has turned out to be a vertex.
    pub(super) fn confirm_header(&self, is_vertex: impl Fn(&[u8]) -> bool) -> Result<()> {
        let Some(header) = self.header.as_ref().filter(|header| !header.is_sure) else {
            return Ok(());
        };
        for column in self.columns.ends {
            let column = column.saturating_sub(header.shift());
            let name = header.row.get(column);
            if !is_number(name) && is_vertex(name) {
                let name = quoted(name);
                let doubt = format!("this looks like a header, but {name} is also a vertex");
                return Err(header.row.fault(column, header_or_not(&doubt)));
            }
        }
        Ok(())
    }
}

/// Whether a field of Gephi's `Type` column says that its edge is directed.
pub fn direction(field: &[u8]) -> Option<bool> {
    let says = |word: &str| field.eq_ignore_ascii_case(word.as_bytes());
    if says("directed") {
        Some(true)
    } else if says("undirected") || says("mutual") {
        Some(false)
    } else {
        None
    }
}
