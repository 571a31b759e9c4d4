//! Reads the rows of one maze, whose shape is known from its header or its first row.

use super::header::Size;
use super::lines::{is_blank, numbers};
use super::separator::{Separator, cut_to};
use crate::board::MazeBuilder;
use crate::error::{Error, Result, count, quoted};
use crate::read::input::source::Source;
use crate::read::input::span::Span;
use crate::read::input::text::count_on_line;

/// The budget bounds a row, as it does all that is held of the input.
pub const MAX_ROW: usize = usize::MAX;

/// A line with more bytes is not the size of a maze.
const MAX_SIZE_BYTES: usize = 64;
/// No control character is above this, which bounds the search for one after each row.
const LAST_CONTROL: char = '\u{9f}';

/// A maze whose rows are being read.
pub struct Rows {
    pub maze: MazeBuilder,
    pub separator: Separator,
    pub size: Option<Size>,
    /// Whether a line of numbers is taken for a row.
    pub digits_are_cells: bool,
    /// Whether every row so far ends in a space, or in an empty cell.
    pub ends_in_spaces: bool,
}

impl Rows {
    /// Reads the rows that a header claims. Blank lines between them are passed over, as `scanf` would.
    pub fn read_sized(&mut self, source: &mut Source, size: Size) -> Result<()> {
        while (self.maze.rows() as u64) < size.rows {
            let Some(line) = source.line(MAX_ROW)? else {
                return Err(source.cut_short(self.too_few(size)));
            };
            if self.is_a_size(line.text()) {
                return Err(line.fault(self.too_few(size)));
            }
            if !self.is_a_gap(line.text()) {
                self.push(&line)?;
            }
        }
        Ok(())
    }

    /// Reads up to a blank line or a line of numbers.
    pub fn read_bare(&mut self, source: &mut Source) -> Result<()> {
        while self.maze.rows() == 0 || !self.numbers_follow(source)? {
            match source.line(MAX_ROW)? {
                Some(line) if !self.is_a_gap(line.text()) => self.push(&line)?,
                _ => break,
            }
        }
        Ok(())
    }

    /// Whether a line is blank, and not a row of spaces.
    fn is_a_gap(&self, line: &[u8]) -> bool {
        is_blank(line) && (line.is_empty() || !self.separator.fits(line, self.maze.columns()))
    }

    /// Whether a line is two numbers, such as a header has, though it may be as wide as a row.
    fn is_a_size(&self, line: &[u8]) -> bool {
        let may_be_cells = self.digits_are_cells && self.separator != Separator::Nothing;
        let is_short = line.len() <= MAX_SIZE_BYTES;
        is_short && !may_be_cells && numbers(line).is_some_and(|numbers| numbers.len() == 2)
    }

    /// Whether the next line is numbers that are no row.
    fn numbers_follow(&self, source: &mut Source) -> Result<bool> {
        if !source.peek(1)?.first().is_some_and(u8::is_ascii_digit) {
            return Ok(false);
        }
        if count_on_line(source.ready().iter(), MAX_SIZE_BYTES + 1) > MAX_SIZE_BYTES {
            return Ok(false);
        }
        source.look(|source| {
            let line = source.line(MAX_ROW)?.map_or(&[][..], |line| line.text());
            let is_a_row = self.separator.fits(line, self.maze.columns());
            let is_a_number = !self.digits_are_cells && !is_a_row && numbers(line).is_some();
            Ok(is_a_number || self.is_a_size(line))
        })
    }

    pub fn push(&mut self, line: &Span) -> Result<()> {
        let cells = self.separator.cells(line.text());
        let cells =
            cells.map_err(|field| line.part(field).unexpected("a cell of one character"))?;
        let Some(row) = cut_to(&cells, self.maze.columns()) else {
            return Err(self.unequal(line, cells.chars().count()));
        };
        self.ends_in_spaces &= row.ends_with(' ');
        let pushed = self.maze.push_row(row);
        pushed.map_err(|error| error.at_line(line.line))?;
        let mut low_marks = self.maze.marks().take_while(|&mark| mark <= LAST_CONTROL);
        if let Some(mark) = low_marks.find(|mark| mark.is_control()) {
            let mark = quoted(mark.to_string());
            return Err(line.fault(format!("a cell cannot be the control character {mark}")));
        }
        Ok(())
    }

    fn unequal(&self, line: &Span, width: usize) -> Error {
        let cells = count(width as u64, "cell");
        let columns = self.maze.columns();
        let error = line.fault(match self.size {
            Some(Size { line, .. }) => {
                format!("this row has {cells}, but line {line} says {columns}")
            }
            None => format!("this row has {cells}, but the maze's first row has {columns}"),
        });
        let is_indented = self.separator.fits(line.text().trim_ascii_start(), columns);
        if is_indented {
            return error.suffixed("; a space is a cell, so remove any indent");
        }
        error
    }

    pub fn too_few(&self, size: Size) -> String {
        let rows = count(self.maze.rows() as u64, "row");
        let line = size.line;
        format!(
            "the maze ends after {rows}, but line {line} says {}",
            size.rows
        )
    }
}
