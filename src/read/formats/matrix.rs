//! Grids as plain rows: separated by spaces, or as CSV, where an empty cell is 0. pandas' and R's labels are dropped.

use std::collections::VecDeque;

use crate::board::{Cells, Grid, TREASURE};
use crate::error::{Error, Result, count, quoted};
use crate::machine::buffer::reserve;
use crate::machine::cells;
use crate::read::formats::contest::{CELL, LOOK};
use crate::read::input::row::{Row, Separator};
use crate::read::input::source::Source;
use crate::read::input::span::{integer, is_comment, is_number, natural};

const LONGEST_ROW: usize = 1 << 26;

pub struct Matrix {
    separator: Separator,
    header: Option<Row>,
    /// Whether each row starts with a label.
    labelled: bool,
    /// What was read in order to decide whether blank lines part the grids.
    ahead: VecDeque<Piece>,
    row: Row,
}

/// Rows between blank lines.
#[derive(Default)]
struct Piece {
    cells: Cells,
    rows: usize,
    columns: usize,
    line: u64,
}

/// The first two rows that hold anything, split in the way that they suggest.
pub fn first_rows(source: &mut Source) -> Result<(Separator, Vec<Row>)> {
    let mut start = Vec::new();
    source.look(|source| {
        while start.len() < 2 && source.position() < 1 << 24 {
            let Some(line) = source.line(LONGEST_ROW)? else {
                break;
            };
            if !is_comment(line.text()) && !line.text().iter().all(|&byte| byte == b' ') {
                start.push(line.text().to_vec());
            }
        }
        Ok::<_, Error>(())
    })?;
    let tabs = |row: &Vec<u8>| memchr::memchr_iter(b'\t', row).count();
    let gapped = |row: &Vec<u8>| {
        row.split(|&byte| byte == b'\t')
            .any(|cell| cell.trim_ascii().is_empty())
    };
    let separator = match b";,"
        .iter()
        .find(|mark| start.first().is_some_and(|row| row.contains(mark)))
    {
        Some(&mark) if mark == b';' || start.iter().all(|row| tabs(row) == 0) => {
            Separator::Byte(mark)
        }
        _ if start.iter().any(gapped) && start.iter().all(|row| tabs(row) == tabs(&start[0])) => {
            Separator::Byte(b'\t')
        }
        _ => Separator::Spaces,
    };
    source.look(|source| {
        let (mut rows, mut row) = (Vec::new(), Row::default());
        while rows.len() < 2 && row.read(source, separator, LONGEST_ROW)? {
            rows.extend((!is_blank(&row)).then(|| row.clone()));
        }
        Ok((separator, rows))
    })
}

fn is_blank(row: &Row) -> bool {
    row.len() <= 1 && row.width() == 0
}

impl Matrix {
    pub fn start(source: &mut Source, stated: Option<bool>) -> Result<Self> {
        let (separator, rows) = first_rows(source)?;
        let (first, second) = (rows.first().ok_or_else(crate::read::no_board)?, rows.get(1));
        let counts = |from: usize| {
            (0..)
                .zip(first.iter().skip(from))
                .all(|(place, name)| natural(name) == Some(place))
        };
        let cornered = first.get(0).is_empty() && first.len() > 1;
        let of_words = first.width() > 0
            && !first.iter().any(is_number)
            && second.is_some_and(|row| row.len() >= first.len());
        let of_pandas = cornered
            && first.width() == first.len()
            && counts(1)
            && second.is_some_and(|row| row.get(0) == b"0");
        if stated.is_none()
            && separator != Separator::Spaces
            && first.width() > 2
            && first.width() == first.len()
            && counts(0)
        {
            return Err(first.span().fault(
                "this row could be cells or the columns' numbers: use --header or --no-header",
            ));
        }
        let header = stated
            .unwrap_or(of_words || of_pandas)
            .then(|| first.clone());
        let labelled = header.is_some()
            && (cornered || second.is_some_and(|row| row.len() == first.len() + 1));
        let mut matrix = Self {
            separator,
            header,
            labelled,
            ahead: VecDeque::new(),
            row: Row::default(),
        };
        matrix.read_ahead(source)?;
        match matrix.ahead.front() {
            Some(piece) if stated.is_none() && separator != Separator::Spaces && !labelled => piece
                .lookalike()
                .map_or(Ok(matrix), |cause| Err(first.span().fault(cause))),
            Some(_) => Ok(matrix),
            None => Err(crate::read::no_board()),
        }
    }

    /// Reads a few pieces. If one lacks a treasure, the whole file is one grid.
    fn read_ahead(&mut self, source: &mut Source) -> Result<()> {
        let mut bound = u64::MAX;
        while self.ahead.iter().all(Piece::has_treasure)
            && (self.ahead.len() < 2 || self.ahead.len() < 16 && source.position() < bound)
        {
            let Some(piece) = self.piece(source, Piece::default(), false)? else {
                return Ok(());
            };
            self.ahead.push_back(piece);
            bound = bound.min(source.position() + LOOK);
        }
        if !self.ahead.iter().all(Piece::has_treasure) {
            let whole = self
                .ahead
                .drain(..)
                .try_fold(Piece::default(), Piece::join)?;
            let whole = self.piece(source, whole, true)?;
            self.ahead.extend(whole);
        }
        Ok(())
    }

    pub fn grid(&mut self, source: &mut Source) -> Result<Option<Grid>> {
        let next = self.ahead.pop_front().map_or_else(
            || self.piece(source, Piece::default(), false),
            |piece| Ok(Some(piece)),
        )?;
        next.map(|piece| {
            Grid::build(piece.rows, piece.columns, piece.cells)
                .map_err(|error| error.at_line(piece.line))
        })
        .transpose()
    }

    /// Adds rows to `piece` up to a blank line, or `to_the_end`.
    fn piece(
        &mut self,
        source: &mut Source,
        mut piece: Piece,
        to_the_end: bool,
    ) -> Result<Option<Piece>> {
        loop {
            if self.separator == Separator::Spaces
                && !self.labelled
                && piece.rows > 0
                && piece.take_plain_row(source)?
            {
                continue;
            }
            let row = &mut self.row;
            if !row.read(source, self.separator, LONGEST_ROW)? {
                break;
            }
            let is_header = self.header.as_ref().is_some_and(|header| {
                row.line == header.line
                    || piece.rows == 0 && !header.is_numeric() && row.iter().eq(header.iter())
            });
            if is_header
                || is_comment(row.written())
                || is_blank(row) && (to_the_end || piece.rows == 0)
            {
                continue;
            }
            if is_blank(row) {
                break;
            }
            let columns = usize::from(self.labelled)..row.len();
            if piece.rows == 0 {
                (piece.columns, piece.line) = (columns.len(), row.line);
            }
            piece
                .check_width(columns.len(), row.line)
                .map_err(|error| row.span().blame(error))?;
            piece
                .add_row(source)
                .map_err(|error| row.span().blame(error))?;
            for column in columns {
                let text = row.get(column);
                let cell = if text.is_empty() {
                    Some(0)
                } else {
                    integer(text)
                };
                // Where semicolons separate, "1.000" is likely a thousand.
                let cell = cell.filter(|_| {
                    self.separator != Separator::Byte(b';') || !text.ends_with(b".000")
                });
                let cell = cell.ok_or_else(|| {
                    row.fault(column, format!("expected {CELL}, found {}", quoted(text)))
                })?;
                piece
                    .cells
                    .push(cell)
                    .map_err(|error| row.fault(column, error.to_string()))?;
            }
        }
        Ok((piece.rows > 0).then_some(piece))
    }
}

impl Piece {
    fn has_treasure(&self) -> bool {
        memchr::memchr(TREASURE, &self.cells.bytes).is_some()
    }

    fn check_width(&self, columns: usize, line: u64) -> Result<()> {
        let cause = || {
            format!(
                "this row has {}, but line {} has {}",
                count(columns as u64, "cell"),
                self.line,
                self.columns
            )
        };
        if columns == self.columns {
            Ok(())
        } else {
            Err(Error::input(cause()).at_line(line))
        }
    }

    /// Makes room for one more row.
    fn add_row(&mut self, source: &Source) -> Result<()> {
        self.rows += 1;
        Grid::afford(
            self.rows as u64,
            self.columns as u64,
            self.cells.excess.len(),
            &source.limits,
        )?;
        reserve(&mut self.cells.bytes, self.columns + 32)
    }

    /// Takes the next row through the vector parser, if it is sound and has only small integers.
    fn take_plain_row(&mut self, source: &mut Source) -> Result<bool> {
        let ready = source.peek(4 * self.columns)?;
        let Some(end) = memchr::memchr(b'\n', ready) else {
            return Ok(false);
        };
        let before = self.cells.bytes.len();
        reserve(&mut self.cells.bytes, self.columns + 33)?;
        let taken = cells::parse(&ready[..=end], self.columns + 1, &mut self.cells.bytes);
        if taken.lines != 1 || self.cells.bytes.len() != before + self.columns {
            self.cells.bytes.truncate(before);
            return Ok(false);
        }
        self.add_row(source)
            .map_err(|error| error.at_line(source.line_number()))?;
        source.consume(end + 1, 1);
        Ok(true)
    }

    fn join(mut self, next: Self) -> Result<Self> {
        if self.rows == 0 {
            return Ok(next);
        }
        self.check_width(next.columns, next.line)?;
        (0..next.cells.bytes.len()).try_for_each(|cell| self.cells.push(next.cells.get(cell)))?;
        Ok(Self {
            rows: self.rows + next.rows,
            ..self
        })
    }

    /// Why a table from a spreadsheet may hold more than cells.
    fn lookalike(&self) -> Option<&'static str> {
        let cell = |index: usize| usize::try_from(self.cells.get(index)).ok();
        let sized = self.columns > 2
            && (0..self.columns).all(|column| {
                cell(column) == Some(*[self.rows - 1, self.columns].get(column).unwrap_or(&0))
            });
        if sized {
            return Some("this row could be cells or the grid's size: use --header or --no-header");
        }
        let indexed =
            self.rows > 2 && (0..self.rows).all(|row| cell(row * self.columns) == Some(row));
        indexed
            .then_some("the first column could be cells or the rows' numbers: remove it, or use --no-header to keep it")
    }
}
