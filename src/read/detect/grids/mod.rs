//! Chooses the reader for an input of grids: a contest file, or a matrix in some dialect.

mod heading;
mod start;

use super::clues::{Clues, Detected};
use super::rows::stated_separator;
use crate::error::{Error, ErrorKind, Hint, Message, Result};
use crate::read::formats::contest::trial::{self, GridFit};
use crate::read::formats::contest::{Contest, Layout};
use crate::read::formats::matrix::{Block, Dialect, Matrix};
use crate::read::formats::refusal::{header_or_not, no_board};
use crate::read::formats::{Format, GridReader, Notes};
use crate::read::input::row::{MAX_ROW, Separator};
use crate::read::input::source::Source;
use heading::Heading;
use start::{MAX_PREAMBLE, Start};

/// How many rows of numbers tell a contest file from a matrix. A pipe may hold back any more.
const CONTEST_ROWS: usize = 2;
/// How many rows of numbers show how a matrix is written.
const MATRIX_ROWS: usize = 16;
/// The numbers in a contest file's header.
const HEADER_WIDTH: usize = 2;
/// Fewer numbers than this may count up, or match the grid's size, by chance.
const MIN_PATTERN: usize = 3;

/// The format of an input of grids, and its reader.
pub fn grids(
    source: &mut Source,
    clues: &Clues,
    notes: &mut Notes,
) -> Result<Detected<dyn GridReader>> {
    let separator = stated_separator(source)?.map(Separator::Byte);
    let format = match clues.format {
        Some(format) => format,
        None if clues.header.is_some() || separator.is_some() => Format::Matrix,
        None if clues.is_named_as_contest() || is_contest(source) => Format::Contest,
        None if passes_a_contest_title(source, notes)? => Format::Contest,
        None => Format::Matrix,
    };
    let reader: Box<dyn GridReader> = match format {
        Format::Contest => {
            let layout = Layout::flowing(source)?;
            Box::new(Contest::open(source, layout)?)
        }
        Format::Matrix => Box::new(matrix(source, separator, clues.header, notes)?),
        _ => {
            let cause = format!("{format} is a format for graphs, not for grids");
            return Err(Error::input(cause));
        }
    };
    Ok(Detected { format, reader })
}

fn is_contest(source: &mut Source) -> bool {
    let start = match Start::read(source, None, CONTEST_ROWS) {
        Ok(start) => start,
        // A row too long for a matrix can only be a contest file on one line.
        Err(_) if source.ready().len() > MAX_PREAMBLE => return true,
        // A contest file is read without splitting its rows, so it may fit where they do not.
        Err(error) if error.kind() == ErrorKind::Limit => return fits_contest(source, usize::MAX),
        Err(_) => return false,
    };
    let Some(first) = start.rows.first() else {
        return false;
    };
    if !start.separator.is_spaces() || !first.is_numeric() {
        return false;
    }
    // No matrix has rows of two widths.
    if let Some(second) = start.rows.get(1) {
        let is_header = first.len() == HEADER_WIDTH && second.len() != HEADER_WIDTH;
        let is_count = first.len() == 1 && second.len() > 1;
        if is_header || is_count {
            return true;
        }
    }
    let widest = match first.len() {
        HEADER_WIDTH => HEADER_WIDTH,
        _ => usize::MAX,
    };
    fits_contest(source, widest)
}

/// Whether the numbers fit a contest file, or some row is wider than `widest`, as none of a matrix can be.
fn fits_contest(source: &mut Source, widest: usize) -> bool {
    match trial::grids(source, widest) {
        GridFit::Whole | GridFit::WideRow => true,
        GridFit::SoFar {
            each_has_a_treasure,
        } => each_has_a_treasure,
        GridFit::Misfit => false,
    }
}

/// Consumes the titles above a contest file, if that is what the input is.
fn passes_a_contest_title(source: &mut Source, notes: &mut Notes) -> Result<bool> {
    let start = Start::read(source, None, CONTEST_ROWS)?;
    let heading = Heading::of_words(&start);
    let Some(last) = heading.titles.last().filter(|_| heading.header.is_none()) else {
        return Ok(false);
    };
    let pass = |source: &mut Source| -> Result<()> {
        while source.line_number() <= last.line && source.line(MAX_ROW)?.is_some() {}
        Ok(())
    };
    if !source.look(|source| pass(source).is_ok() && is_contest(source)) {
        return Ok(false);
    }
    pass(source)?;
    heading.tell(None, notes);
    Ok(true)
}

/// A reader for a matrix, which has a header if that is `stated`, or else if its first rows show one.
fn matrix(
    source: &mut Source,
    separator: Option<Separator>,
    stated: Option<bool>,
    notes: &mut Notes,
) -> Result<Matrix> {
    let start = Start::read(source, separator, MATRIX_ROWS)?;
    if start.rows.is_empty() {
        return Err(no_rows(source));
    }
    let heading = Heading::find(&start, stated)?;
    heading.tell(stated, notes);
    let first = start.rows.get(heading.rows).ok_or_else(no_cells)?;
    let dialect = Dialect {
        separator: start.separator,
        heading: start.rows[..heading.rows].to_vec(),
        labels: heading.labels,
    };
    let matrix = Matrix::start(source, dialect)?;
    let block = matrix.first_block().ok_or_else(no_cells)?;

    // A spreadsheet's table may hold more than cells.
    if stated.is_some() || start.separator.is_spaces() || heading.labels > 0 {
        return Ok(matrix);
    }
    let has_header = heading.header.is_some();
    if let Some(doubt) = lookalike(block, has_header) {
        return Err(first.span().fault(doubt));
    }
    if has_header && numbers_its_rows(block, 1) {
        notes.say("index", || {
            "the first column counts 1, 2, 3, and is read as cells: remove it if it numbers the rows"
        });
    }
    Ok(matrix)
}

fn no_rows(source: &Source) -> Error {
    if source.ready().trim_ascii().is_empty() {
        return no_board();
    }
    Error::input("there is no board: every line starts as a comment does")
}

fn no_cells() -> Error {
    Error::input("there is no board: no cells follow the header")
}

/// Why the first row or column of a block may not be cells.
fn lookalike(block: &Block, has_header: bool) -> Option<Message> {
    let starts_with_its_size = block.columns >= MIN_PATTERN
        && holds(block, 0, block.rows - 1)
        && holds(block, 1, block.columns)
        && (HEADER_WIDTH..block.columns).all(|column| holds(block, column, 0));
    if starts_with_its_size && !has_header {
        return Some(header_or_not("this row could be cells or the grid's size"));
    }
    if numbers_its_rows(block, 0) {
        let doubt = "the first column could be cells or the rows' numbers: remove it, or use ";
        let doubt = Message::from(doubt).and(Hint::Header(has_header));
        return Some(doubt.and(" to keep it"));
    }
    None
}

/// Whether the first column counts up from `first`.
fn numbers_its_rows(block: &Block, first: usize) -> bool {
    let has_its_number = |row| holds(block, row * block.columns, first + row);
    block.rows >= MIN_PATTERN && (0..block.rows).all(has_its_number)
}

fn holds(block: &Block, index: usize, value: usize) -> bool {
    usize::try_from(block.cells.get(index)) == Ok(value)
}
