//! Tables of cells: whether one is an adjacency matrix, and what frames it.

use std::collections::HashSet;

use super::{MAX_TITLES, Table, index};
use crate::read::formats::Title;
use crate::read::formats::adjmatrix::{Frame, value};
use crate::read::input::number::{is_number, natural};
use crate::read::input::row::Row;

/// A smaller square of numbers is too like an edge list for its shape alone to tell.
const MIN_SIDE: usize = 3;

/// One way to see the sample as a matrix.
struct View<'a> {
    table: &'a Table,
    /// Titles, and perhaps the matrix's size.
    above: &'a [Row],
    header: Option<&'a Row>,
    /// The rows of cells, one at least.
    rows: &'a [Row],
    has_row_names: bool,
}

/// A square table with its column names down its side.
pub fn is_labelled(table: &Table) -> bool {
    views(table).any(|view| view.is_labelled())
}

/// Any other square that is all 0 and 1, or has zeros down its diagonal.
pub fn is_bare(table: &Table) -> bool {
    let is_telling = |view: View| match view.side() {
        MIN_SIDE.. => view.is_binary() || view.is_hollow() || view.names_match(),
        // Both readings of "0 1", "1 0" are the same graph, and a first row "1 …" may be a contest file's.
        2 if view.is_unframed() => {
            view.is_binary() && view.rows[0].get(0) == b"0" && !view.is_one_edge()
        }
        _ => false,
    };
    !is_surely_edges(table) && views(table).filter(View::fits).any(is_telling)
}

/// Rows that are each one run of 0 and 1, perhaps under their size.
pub fn is_packed(table: &Table) -> bool {
    let rows = &table.sample.rows;
    let cells = &rows[rows.iter().take(1).filter(|row| !is_a_run(row)).count()..];
    let is_as_long = |row: &Row| row.get(0).len() == cells[0].get(0).len();
    cells.len() > 1 && cells.iter().all(|row| is_a_run(row) && is_as_long(row))
}

/// Rows of 0 and 1 of any number, perhaps under their size or beside their names.
pub fn is_binary(table: &Table) -> bool {
    let rows = table.rows();
    let rows = &rows[rows.iter().take(1).filter(|row| row.len() <= 2).count()..];
    let is_cells = |row: &Row| {
        let names = usize::from(!is_a_bit(row.get(0)));
        row.width() >= names + MIN_SIDE && row.iter().skip(1).all(is_a_bit)
    };
    !is_surely_edges(table) && rows.len() >= MIN_SIDE && rows.iter().all(is_cells)
}

/// How to read the table as a matrix. Where no way fits, it is the likeliest, in which the reader will find the fault.
pub fn frame(table: &Table) -> Option<Frame> {
    let labelled = views(table).find(View::is_labelled);
    let fitting = labelled.or_else(|| views(table).find(View::fits));
    let view = fitting.or_else(|| views(table).find(View::starts_soundly));
    let view = view.or_else(|| views(table).find(View::is_unframed))?;
    let is_a_title = |row: &&Row| !row.is_numeric();
    Some(Frame {
        separator: table.sample.separator,
        first_line: view.first_line(),
        side: view.side(),
        top: view
            .header
            .map(|_| view.top().into_iter().map(Vec::from).collect()),
        has_row_names: view.has_row_names,
        is_packed: view.is_packed(),
        title: Title::on(view.above.iter().filter(is_a_title).map(|row| row.line)),
    })
}

/// Every way to see the sample, from the highest first row on, and of those the most framed first.
fn views(table: &Table) -> impl Iterator<Item = View<'_>> {
    let all = &table.sample.rows;
    let mut views = Vec::new();
    for start in 0..all.len().min(MAX_TITLES) {
        for has_header in [true, false] {
            let rows = &all[start + usize::from(has_header)..];
            if rows.is_empty() || table.stated_header == Some(!has_header) {
                continue;
            }
            views.extend([true, false].map(|has_row_names| View {
                table,
                above: &all[..start],
                header: has_header.then(|| &all[start]),
                rows,
                has_row_names,
            }));
        }
    }
    views.into_iter()
}

/// Words such as `a` and `b` may name the ends, but as well the first vertices of a matrix.
fn is_surely_edges(table: &Table) -> bool {
    let header = table.dialect.header.as_ref();
    header.is_some_and(|header| header.names_the_ends && header.is_sure)
}

fn is_a_bit(field: &[u8]) -> bool {
    matches!(field, b"0" | b"1")
}

fn is_a_run(row: &Row) -> bool {
    row.width() == 1 && row.get(0).len() > 1 && row.get(0).chunks(1).all(is_a_bit)
}

impl<'a> View<'a> {
    fn is_unframed(&self) -> bool {
        self.above.is_empty() && self.header.is_none() && !self.has_row_names
    }

    fn is_packed(&self) -> bool {
        !self.has_row_names && is_a_run(&self.rows[0])
    }

    /// The line of the first row of cells. Where names do not head them, rows of empty cells may come first.
    fn first_line(&self) -> u64 {
        let before = self.header.or(self.above.last());
        match before {
            Some(row) if !self.has_row_names => row.line + 1,
            None if !self.has_row_names => 1,
            _ => self.rows[0].line,
        }
    }

    /// The number of columns of cells.
    fn side(&self) -> usize {
        if self.header.is_some() {
            return self.top().len();
        }
        if self.is_packed() {
            return self.rows[0].get(0).len();
        }
        // Every row may end with a separator.
        let names = usize::from(self.has_row_names);
        let widest = self.rows.iter().map(Row::width).max().unwrap_or(0);
        let is_full = self
            .rows
            .iter()
            .all(|row| row.iter().all(|cell| !cell.is_empty()));
        let columns = if is_full { widest } else { self.rows[0].len() };
        columns.saturating_sub(names)
    }

    /// Whether the header has a field above the rows' names.
    fn has_corner(&self) -> bool {
        let is_as_long =
            |header: &Row| header.len() >= self.rows[0].len() || header.get(0).is_empty();
        self.has_row_names && self.header.is_some_and(is_as_long)
    }

    fn top(&self) -> Vec<&'a [u8]> {
        let names = self.header.into_iter().flat_map(Row::iter);
        names.skip(self.has_corner().into()).collect()
    }

    fn cells(&self, row: &'a Row) -> impl Iterator<Item = Option<f64>> + use<'a> {
        row.iter().skip(self.has_row_names.into()).map(value)
    }

    fn is_cells(&self, row: &'a Row, side: usize) -> bool {
        if self.is_packed() {
            return is_a_run(row) && row.get(0).len() == side;
        }
        let columns = side + usize::from(self.has_row_names);
        (row.width()..=row.len()).contains(&columns) && self.cells(row).all(|cell| cell.is_some())
    }

    /// Whether the frame is one, and the first row within it is cells.
    fn starts_soundly(&self) -> bool {
        let side = self.side();
        let is_title_or_size = |row: &Row| match row.iter().all(|field| value(field).is_some()) {
            true => side > 1 && row.width() <= 2 && natural(row.get(0)) == Some(side as u64),
            false => !is_number(row.get(0)) && !row.iter().skip(2).any(is_number),
        };
        side > 0
            && self.is_cells(&self.rows[0], side)
            && self.above.iter().all(is_title_or_size)
            && self.has_sound_names()
    }

    /// Names differ. Numbers are names only if they count up, or are the same on both edges.
    fn has_sound_names(&self) -> bool {
        let top = self.top();
        let are_words = |names: &[&[u8]]| names.iter().any(|name| value(name).is_none());
        let counts_from = |first: u64| {
            top.iter()
                .zip(first..)
                .all(|(name, place)| natural(name) == Some(place))
        };
        let is_stated = self.table.stated_header == Some(true);
        let top_is_sound = are_words(&top) || counts_from(0) || counts_from(1) || is_stated;

        let side: Vec<&[u8]> = self.rows.iter().map(|row| row.get(0)).collect();
        let side_is_sound =
            index::are_distinct(self.rows) && (are_words(&side) || index::counts_up(self.rows));
        let corner = self
            .header
            .filter(|_| self.has_corner())
            .map(|header| header.get(0));
        let are_distinct = top.iter().collect::<HashSet<_>>().len() == top.len();
        let are_sound = top_is_sound && (side_is_sound || !self.has_row_names);
        are_distinct && !corner.is_some_and(is_number) && (are_sound || self.names_match())
    }

    /// Whether the whole sample is such a matrix, or the start of one.
    fn fits(&self) -> bool {
        let side = self.side();
        let sample = &self.table.sample;
        // A row of empty cells is not in the sample.
        let has_gaps = |row: &Row| row.width() < side || row.iter().any(<[u8]>::is_empty);
        let may_lack_rows = !sample.is_whole
            || (!self.has_row_names && !self.is_packed() && self.rows.iter().all(has_gaps));
        let is_as_tall = self.rows.len() == side || (self.rows.len() < side && may_lack_rows);
        is_as_tall && self.starts_soundly() && self.rows.iter().all(|row| self.is_cells(row, side))
    }

    /// Whether each row is headed by a different one of the columns' names.
    fn names_match(&self) -> bool {
        let mut top: HashSet<&[u8]> = self.top().into_iter().collect();
        self.has_row_names && self.rows.iter().all(|row| top.remove(row.get(0)))
    }

    /// Whether the first rows are headed by the first columns' words, and are mostly cells. The rest may be at fault.
    fn starts_labelled(&self) -> bool {
        let Some(rows) = self.rows.get(..MIN_SIDE).filter(|_| self.has_row_names) else {
            return false;
        };
        let top = self.top();
        let is_headed = |(row, name): (&Row, &&[u8])| row.get(0) == *name && !is_number(name);
        let cells: Vec<_> = rows.iter().flat_map(|row| self.cells(row)).collect();
        let is_mostly_cells = 2 * cells.iter().flatten().count() > cells.len();
        top.len() >= MIN_SIDE && rows.iter().zip(&top).all(is_headed) && is_mostly_cells
    }

    fn is_labelled(&self) -> bool {
        if self.starts_labelled() {
            return true;
        }
        if self.rows.len() < 2 || !self.names_match() || !self.starts_soundly() {
            return false;
        }
        if !self.top().into_iter().all(is_number) {
            return true;
        }
        // pandas numbers the rows and the columns of an edge list too, and `n m` may head a contest file.
        let is_marked =
            |header: &Row| self.has_corner() || header.is_quoted(0) || header.is_indented();
        let is_telling = match self.side() {
            ..MIN_SIDE => self.is_binary() && self.header.is_some_and(is_marked),
            MIN_SIDE => self.is_binary() || self.is_hollow(),
            _ => true,
        };
        is_telling && self.fits()
    }

    fn is_binary(&self) -> bool {
        let is_bit = |cell| cell == Some(0.0) || cell == Some(1.0);
        self.is_packed() || self.rows.iter().all(|row| self.cells(row).all(is_bit))
    }

    /// Whether the diagonal is all zeros.
    fn is_hollow(&self) -> bool {
        let first = usize::from(self.has_row_names);
        let mut diagonal = self
            .rows
            .iter()
            .zip(first..)
            .map(|(row, column)| row.get(column));
        diagonal.all(|cell| value(cell) == Some(0.0))
    }

    fn is_one_edge(&self) -> bool {
        let cells = self.rows.iter().flat_map(|row| self.cells(row)).flatten();
        self.is_hollow() && cells.sum::<f64>() == 2.0
    }
}
