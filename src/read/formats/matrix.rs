//! Grids as plain rows: separated by spaces, or as CSV, where an empty cell is 0. pandas' and R's labels are dropped.
//!
//! Blank lines part the file into blocks. Each block is a grid, unless one of the first few lacks a treasure: then the
//! whole file is one grid.
//!
//! A spreadsheet saves its margins, and the gap between two tables, as empty cells. So those get a note.

use std::collections::VecDeque;

use super::refusal::A_CELL;
use super::{GridReader, Notes};
use crate::board::{Cells, Grid, TREASURE};
use crate::error::{Error, Result, count, quoted};
use crate::limits::Limits;
use crate::machine::buffer::reserve;
use crate::machine::cells;
use crate::read::input::number::{integer, plain};
use crate::read::input::row::{MAX_ROW, Row, Separator};
use crate::read::input::source::{MAX_LOOKAHEAD, Source};
use crate::read::input::text::is_comment;

/// The fewest and the most blocks that decide whether each is a grid.
const MIN_BLOCKS_AHEAD: usize = 2;
const MAX_BLOCKS_AHEAD: usize = 16;
/// The longest cell that the vector parser takes, with the space after it.
const MAX_PLAIN_CELL: usize = 4;
/// Room beyond the cells, for the vector parser's last store.
pub const CELL_SLACK: usize = 32;

/// How a matrix is written. Detection decides it from the first rows.
pub struct Dialect {
    pub separator: Separator,
    /// The rows above the cells: titles and a header.
    pub heading: Vec<Row>,
    /// How many labels each row starts with.
    pub labels: usize,
}

/// A file of rows, as far as it is read.
pub struct Matrix {
    dialect: Dialect,
    /// What was read in order to decide whether blank lines part the grids.
    ahead: VecDeque<Block>,
    row: Row,
}

/// Rows of cells.
#[derive(Default)]
pub struct Block {
    pub cells: Cells,
    pub rows: usize,
    pub columns: usize,
    /// The line of the first row.
    line: u64,
    blanks: Blanks,
}

/// Where nothing is written in a block. Fields that are left empty are cells, but may not be meant so.
#[derive(Default)]
struct Blanks {
    /// The line of the first row, and of the last so far, if it has only separators.
    first_row: Option<u64>,
    last_row: Option<u64>,
    /// The first such row below a treasure: its line, and the number of cells up to it.
    gap: Option<(u64, usize)>,
    /// How many cells are known to hold no treasure.
    searched: usize,
    is_first_column_written: bool,
    is_last_column_written: bool,
}

/// Where a block ends.
#[derive(Clone, Copy, PartialEq)]
enum Until {
    BlankLine,
    End,
}

impl GridReader for Matrix {
    fn next_grid(&mut self, source: &mut Source, notes: &mut Notes) -> Result<Option<Grid>> {
        let block = match self.ahead.pop_front() {
            Some(block) => Some(block),
            None => self.next_block(source)?,
        };
        if let Some(doubt) = block.as_ref().and_then(Block::doubt_on_blanks) {
            notes.say("blanks", || doubt);
        }
        block.map(Block::into_grid).transpose()
    }
}

impl Matrix {
    /// Starts on a file, and reads enough of it to know what its blank lines mean.
    pub fn start(source: &mut Source, dialect: Dialect) -> Result<Self> {
        let mut matrix = Self {
            dialect,
            ahead: VecDeque::new(),
            row: Row::default(),
        };
        matrix.read_ahead(source)?;
        Ok(matrix)
    }

    /// The cells of the first grid, if there is one.
    pub fn first_block(&self) -> Option<&Block> {
        self.ahead.front()
    }

    fn read_ahead(&mut self, source: &mut Source) -> Result<()> {
        let mut bound = None;
        while let Some(block) = self.next_block(source)? {
            let has_treasure = block.has_treasure();
            self.ahead.push_back(block);
            if !has_treasure {
                return self.read_as_one_grid(source);
            }
            let bound = *bound.get_or_insert(source.position() + MAX_LOOKAHEAD);
            let blocks = self.ahead.len();
            let is_far = source.position() >= bound;
            if blocks == MAX_BLOCKS_AHEAD || (blocks >= MIN_BLOCKS_AHEAD && is_far) {
                break;
            }
        }
        Ok(())
    }

    /// Joins the blocks ahead and the rest of the file.
    fn read_as_one_grid(&mut self, source: &mut Source) -> Result<()> {
        let mut whole = self.ahead.pop_front().unwrap_or_default();
        for block in self.ahead.drain(..) {
            whole.append(&block)?;
        }
        self.read_rows(source, &mut whole, Until::End)?;
        self.ahead.push_back(whole);
        Ok(())
    }

    fn next_block(&mut self, source: &mut Source) -> Result<Option<Block>> {
        let mut block = Block::default();
        self.read_rows(source, &mut block, Until::BlankLine)?;
        Ok((block.rows > 0).then_some(block))
    }

    fn read_rows(&mut self, source: &mut Source, block: &mut Block, until: Until) -> Result<()> {
        let dialect = &self.dialect;
        let row = &mut self.row;
        let may_be_plain = dialect.separator.is_spaces() && dialect.labels == 0;
        loop {
            let is_begun = block.rows > 0;
            if may_be_plain && is_begun && block.take_plain_row(source)? {
                continue;
            }
            if !row.read(source, dialect.separator, MAX_ROW)? {
                return Ok(());
            }
            if dialect.is_heading(row, is_begun) || is_comment(row.written()) {
                continue;
            }
            if !row.is_blank() {
                block.add_row(row, dialect, &source.limits)?;
            } else if is_begun && until == Until::BlankLine {
                return Ok(());
            }
        }
    }
}

impl Dialect {
    /// Whether `row` is in the heading, or a copy of its words above another block.
    fn is_heading(&self, row: &Row, is_within_a_block: bool) -> bool {
        let is_copied = |own: &Row| !own.is_numeric() && row.has_same_fields(own);
        let mut heading = self.heading.iter();
        !is_within_a_block && heading.any(|own| row.line == own.line || is_copied(own))
    }

    #[inline]
    fn cell(&self, text: &[u8]) -> Option<i64> {
        if text.is_empty() {
            return Some(0);
        }
        if let Some(points) = plain(text) {
            return Some(points.into());
        }
        // Where semicolons separate, "1.000" is likely a thousand.
        if self.separator == Separator::Byte(b';') && text.ends_with(b".000") {
            return None;
        }
        integer(text)
    }
}

impl Block {
    fn has_treasure(&self) -> bool {
        memchr::memchr(TREASURE, &self.cells.bytes).is_some()
    }

    /// What is read as empty cells, but may be a margin or a gap between two grids.
    fn doubt_on_blanks(&self) -> Option<String> {
        let blanks = &self.blanks;
        if let Some((line, above)) = blanks.gap
            && self.cells.bytes[above..].contains(&TREASURE)
        {
            return Some(format!(
                "line {line} has only separators, and is read as empty cells: to part two grids, leave it blank"
            ));
        }
        let rows = [blanks.first_row, blanks.last_row].into_iter().flatten();
        let mut margins: Vec<_> = rows.map(|line| format!("line {line}")).collect();
        if !blanks.is_first_column_written {
            margins.push("the first column".into());
        }
        if !blanks.is_last_column_written {
            margins.push("the last column".into());
        }
        if margins.is_empty() {
            return None;
        }
        Some(format!(
            "blank margins ({}) are read as empty cells: they count in the grid's size and in where a move is, \
             but not in who wins",
            margins.join(", ")
        ))
    }

    fn into_grid(self) -> Result<Grid> {
        let grid = Grid::build(self.rows, self.columns, self.cells);
        grid.map_err(|error| error.at_line(self.line))
    }

    fn add_row(&mut self, row: &Row, dialect: &Dialect, limits: &Limits) -> Result<()> {
        let columns = dialect.labels..row.len();
        if self.rows == 0 {
            self.columns = columns.len();
            self.line = row.line;
        }
        let blame = |error| row.span().blame(error);
        self.check_width(columns.len(), row.line).map_err(blame)?;
        self.count_row(limits).map_err(blame)?;
        self.note_blanks(row, dialect.labels);
        for column in columns {
            let text = row.get(column);
            let Some(cell) = dialect.cell(text) else {
                let cause = format!("expected {A_CELL}, found {}", quoted(text));
                return Err(row.fault(column, cause));
            };
            let pushed = self.cells.push(cell);
            pushed.map_err(|error| row.fault(column, error.message()))?;
        }
        Ok(())
    }

    /// Notes what a row leaves blank after its `labels`. It is counted, and its cells are yet to be added.
    fn note_blanks(&mut self, row: &Row, labels: usize) {
        let blanks = &mut self.blanks;
        blanks.is_first_column_written |= !row.get(labels).is_empty();
        blanks.is_last_column_written |= row.width() == row.len();
        blanks.last_row = (row.width() == 0).then_some(row.line);
        if self.rows == 1 {
            blanks.first_row = blanks.last_row;
        }
        if blanks.last_row.is_some() && blanks.gap.is_none() {
            let cells = &self.cells.bytes;
            let is_below_a_treasure = cells[blanks.searched..].contains(&TREASURE);
            blanks.gap = is_below_a_treasure.then_some((row.line, cells.len()));
            blanks.searched = cells.len();
        }
    }

    /// Takes the next row through the vector parser, if it is sound and has only small integers.
    fn take_plain_row(&mut self, source: &mut Source) -> Result<bool> {
        let ready = source.peek(MAX_PLAIN_CELL * self.columns)?;
        let Some(end) = memchr::memchr(b'\n', ready) else {
            return Ok(false);
        };
        let before = self.cells.bytes.len();
        // Asking for one more cell than the row should have makes the parser pass the line's end.
        let max_cells = self.columns + 1;
        reserve(&mut self.cells.bytes, max_cells + CELL_SLACK)?;
        let taken = cells::parse(&ready[..=end], max_cells, &mut self.cells.bytes);
        if taken.lines != 1 || self.cells.bytes.len() != before + self.columns {
            self.cells.bytes.truncate(before);
            return Ok(false);
        }
        let counted = self.count_row(&source.limits);
        counted.map_err(|error| error.at_line(source.line_number()))?;
        source.consume(end + 1, 1);
        Ok(true)
    }

    fn append(&mut self, next: &Self) -> Result<()> {
        self.check_width(next.columns, next.line)?;
        for index in 0..next.cells.bytes.len() {
            self.cells.push(next.cells.get(index))?;
        }
        self.rows += next.rows;
        self.blanks.last_row = next.blanks.last_row;
        self.blanks.is_first_column_written |= next.blanks.is_first_column_written;
        self.blanks.is_last_column_written |= next.blanks.is_last_column_written;
        Ok(())
    }

    /// Fails unless a row of so many `columns`, on this `line`, is as wide as the first.
    fn check_width(&self, columns: usize, line: u64) -> Result<()> {
        if columns == self.columns {
            return Ok(());
        }
        let cause = format!(
            "this row has {}, but line {} has {}",
            count(columns as u64, "cell"),
            self.line,
            self.columns
        );
        Err(Error::input(cause).at_line(line))
    }

    /// Counts one more row against the budget, and makes room for it.
    fn count_row(&mut self, limits: &Limits) -> Result<()> {
        self.rows += 1;
        let heavy = self.cells.excess.len();
        Grid::afford(self.rows as u64, self.columns as u64, heavy, limits)?;
        reserve(&mut self.cells.bytes, self.columns + CELL_SLACK)
    }
}
