//! Chooses the reader for an input of grids: a contest file, or a matrix in some dialect.

use super::clues::{Clues, Detected};
use crate::error::{Error, ErrorKind, Hint, Message, Result};
use crate::read::formats::contest::Contest;
use crate::read::formats::contest::trial::{self, GridFit};
use crate::read::formats::matrix::{Block, Dialect, MAX_ROW, Matrix};
use crate::read::formats::refusal::{header_or_not, no_board};
use crate::read::formats::{Format, GridReader};
use crate::read::input::number::{is_number, natural};
use crate::read::input::row::{Row, Separator};
use crate::read::input::source::Source;
use crate::read::input::text::is_comment;

/// How far the first rows are looked for, in bytes. A first row that is unreadable so far in is too long for a matrix.
const MAX_PREAMBLE: usize = 1 << 24;
/// How many rows decide.
const FIRST_ROWS: usize = 2;
/// The numbers in a contest file's header.
const HEADER_WIDTH: usize = 2;
/// Fewer numbers than this may count up, or match the grid's size, by chance.
const MIN_PATTERN: usize = 3;

/// The format of an input of grids, and its reader.
pub fn grids(source: &mut Source, clues: &Clues) -> Result<Detected<dyn GridReader>> {
    let format = choose_format(source, clues)?;
    let reader: Box<dyn GridReader> = match format {
        Format::Contest => Box::new(Contest::start(source)?),
        Format::Matrix => Box::new(matrix(source, clues.header)?),
        _ => {
            let cause = format!("{format} is a format for graphs, not for grids");
            return Err(Error::input(cause));
        }
    };
    Ok(Detected { format, reader })
}

fn choose_format(source: &mut Source, clues: &Clues) -> Result<Format> {
    if let Some(format) = clues.format {
        return Ok(format);
    }
    if clues.header.is_none() && (clues.is_named_as_contest() || is_contest(source)) {
        return Ok(Format::Contest);
    }
    Ok(Format::Matrix)
}

fn is_contest(source: &mut Source) -> bool {
    let start = match Start::read(source) {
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

/// The first rows that hold anything, split in the way that they suggest.
struct Start {
    separator: Separator,
    rows: Vec<Row>,
}

impl Start {
    /// Nothing is consumed.
    fn read(source: &mut Source) -> Result<Self> {
        let separator = separator_of(&source.look(first_lines)?);
        let mut rows = Vec::new();
        source.look(|source| {
            let mut row = Row::default();
            while rows.len() < FIRST_ROWS && row.read(source, separator, MAX_ROW)? {
                if !row.is_blank() {
                    rows.push(row.clone());
                }
            }
            Ok(Self { separator, rows })
        })
    }
}

fn first_lines(source: &mut Source) -> Result<Vec<Vec<u8>>> {
    let mut lines = Vec::new();
    while lines.len() < FIRST_ROWS
        && source.position() < MAX_PREAMBLE as u64
        && let Some(line) = source.line(MAX_ROW)?
    {
        let is_blank = line.text().iter().all(|&byte| byte == b' ');
        if !is_blank && !is_comment(line.text()) {
            lines.push(line.text().to_vec());
        }
    }
    Ok(lines)
}

fn separator_of(lines: &[Vec<u8>]) -> Separator {
    let Some(first) = lines.first() else {
        return Separator::Spaces;
    };
    let tabs = |line: &[u8]| memchr::memchr_iter(b'\t', line).count();
    if first.contains(&b';') {
        return Separator::Byte(b';');
    }
    // Beside tabs, a comma is a decimal comma.
    if first.contains(&b',') && lines.iter().all(|line| tabs(line) == 0) {
        return Separator::Byte(b',');
    }
    // Tabs differ from other white space only where they leave a cell empty.
    let mut cells = lines
        .iter()
        .flat_map(|line| line.split(|&byte| byte == b'\t'));
    let has_an_empty_cell = cells.any(|cell| cell.trim_ascii().is_empty());
    if has_an_empty_cell && lines.iter().all(|line| tabs(line) == tabs(first)) {
        return Separator::TAB;
    }
    Separator::Spaces
}

/// A reader for a matrix, which has a header if that is `stated`, or else if its first rows show one.
fn matrix(source: &mut Source, stated: Option<bool>) -> Result<Matrix> {
    let Start { separator, rows } = Start::read(source)?;
    let first = rows.first().ok_or_else(no_board)?;
    let second = rows.get(1);

    // A spreadsheet's table may hold more than cells.
    let is_in_doubt = stated.is_none() && !separator.is_spaces();
    if is_in_doubt && first.width() >= MIN_PATTERN && numbers_its_columns(first, 0) {
        let doubt = "this row could be cells or the columns' numbers";
        return Err(first.span().fault(header_or_not(doubt)));
    }
    let has_header = stated.unwrap_or_else(|| is_header(first, second));
    let is_over_labels = second.is_some_and(|second| second.len() == first.len() + 1);
    let is_labelled = has_header && (has_empty_corner(first) || is_over_labels);
    let dialect = Dialect {
        separator,
        header: has_header.then(|| first.clone()),
        is_labelled,
    };

    let matrix = Matrix::start(source, dialect)?;
    let block = matrix.first_block().ok_or_else(no_board)?;
    if is_in_doubt
        && !is_labelled
        && let Some(doubt) = lookalike(block)
    {
        return Err(first.span().fault(doubt));
    }
    Ok(matrix)
}

/// Whether the `first` row is words, or the numbers that pandas writes above its index and columns.
fn is_header(first: &Row, second: Option<&Row>) -> bool {
    let Some(second) = second else {
        return false;
    };
    let is_words = first.width() > 0 && !first.iter().any(is_number) && second.len() >= first.len();
    let is_pandas =
        has_empty_corner(first) && numbers_its_columns(first, 1) && second.get(0) == b"0";
    is_words || is_pandas
}

fn has_empty_corner(row: &Row) -> bool {
    row.get(0).is_empty() && row.len() > 1
}

/// Whether a row counts 0, 1, 2 and so on from the column `first` to its very end.
fn numbers_its_columns(row: &Row, first: usize) -> bool {
    let mut fields = row.iter().skip(first).zip(0..);
    row.width() == row.len() && fields.all(|(field, place)| natural(field) == Some(place))
}

/// Why the first row or column of a block may not be cells.
fn lookalike(block: &Block) -> Option<Message> {
    let holds = |index: usize, value: usize| usize::try_from(block.cells.get(index)) == Ok(value);
    let starts_with_its_size = block.columns >= MIN_PATTERN
        && holds(0, block.rows - 1)
        && holds(1, block.columns)
        && (HEADER_WIDTH..block.columns).all(|column| holds(column, 0));
    if starts_with_its_size {
        return Some(header_or_not("this row could be cells or the grid's size"));
    }
    let is_indexed =
        block.rows >= MIN_PATTERN && (0..block.rows).all(|row| holds(row * block.columns, row));
    if is_indexed {
        let doubt = "the first column could be cells or the rows' numbers: remove it, or use ";
        let doubt = Message::from(doubt).and(Hint::Header(false));
        return Some(doubt.and(" to keep it"));
    }
    None
}
