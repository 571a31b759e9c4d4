//! How an edge list is written. Detection decides it from the first rows.

use crate::error::{Result, quoted};
use crate::read::formats::refusal::header_or_not;
use crate::read::input::number::is_number;
use crate::read::input::row::{Row, Separator};

/// All that is decided before an edge list is read.
pub struct Dialect {
    pub separator: Separator,
    pub columns: Columns,
    pub header: Option<Header>,
    /// Whether the user left it open if there is a header.
    pub header_is_guessed: bool,
    /// Whether the file's name or the user says that it is an edge list.
    pub is_declared: bool,
    /// Whether the first rows have weights.
    pub is_weighted: bool,
}

/// What the columns hold, counted from 0.
#[derive(Clone, Copy, PartialEq)]
pub struct Columns {
    pub ends: [usize; 2],
    /// The column that says whether each edge is directed.
    pub direction: Option<usize>,
}

impl Columns {
    /// Two ends side by side, and no direction.
    pub const fn from(first: usize) -> Self {
        Self {
            ends: [first, first + 1],
            direction: None,
        }
    }
}

/// A row of column names.
pub struct Header {
    pub row: Row,
    /// How many columns it covers, with an index that it does not name.
    pub width: usize,
    /// Whether it is beyond doubt a header, even if its words are also vertices.
    pub is_sure: bool,
}

impl Dialect {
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
