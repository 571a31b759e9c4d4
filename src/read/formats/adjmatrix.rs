//! Adjacency matrices: row i, column j is an edge from i to j unless it is empty, zero or infinite.
//!
//! The graph is directed unless the matrix is symmetric.

use foldhash::HashMap;

use super::edges::{Points, read_weight};
use super::names::is_missing;
use super::{GraphReader, Notes, Request, Title, WEIGHT_NAME, weight};
use crate::board::{EdgeList, GraphBuilder};
use crate::error::{Error, Result, count, quoted};
use crate::machine::buffer::reserve;
use crate::read::input::decode;
use crate::read::input::number::real;
use crate::read::input::row::{MAX_ROW, Row, Separator};
use crate::read::input::source::Source;

/// What an edge costs until the symmetry is known: its ends, its value, its weight, and its place in an order.
const BYTES_PER_EDGE: u64 = 28;

/// How a matrix is laid out. Detection decides it from the first rows.
pub struct Frame {
    pub separator: Separator,
    /// The line of the first row of cells.
    pub first_line: u64,
    /// The number of vertices.
    pub side: usize,
    /// The names above the columns, if there are any.
    pub top: Option<Vec<Vec<u8>>>,
    /// Whether each row starts with its name.
    pub has_row_names: bool,
    /// Whether a row is one run of digits, a cell each.
    pub is_packed: bool,
    /// What stands above it all.
    pub title: Option<Title>,
}

/// An adjacency matrix. It holds one graph.
pub struct Adjmatrix(pub Frame);

/// The rows, as far as they are read. Ends are places among the rows and among the columns.
struct Cells<'a> {
    frame: &'a Frame,
    graph: GraphBuilder,
    /// The value of each edge's cell.
    values: Vec<f64>,
    /// The name and the line of each row.
    names: Vec<(Vec<u8>, u64)>,
    rows: usize,
    points: Points,
}

impl GraphReader for Adjmatrix {
    fn holds_one(&self) -> bool {
        true
    }

    fn next_graph(
        &mut self,
        source: &mut Source,
        request: &Request,
        notes: &mut Notes,
    ) -> Result<Option<EdgeList>> {
        let Self(frame) = self;
        let mut cells = Cells {
            frame,
            graph: request.builder(&source.limits),
            values: Vec::new(),
            names: Vec::new(),
            rows: 0,
            points: Points::between(frame.separator),
        };
        cells.read(source)?;
        cells.points.confirm()?;
        if let Some(title) = frame.title {
            notes.pass_over_a_title(title);
        }
        if cells.values.iter().any(|&value| value != 1.0) {
            notes.pass_over_weights(request);
        }
        cells.finish(notes).map(Some)
    }
}

impl Cells<'_> {
    fn read(&mut self, source: &mut Source) -> Result<()> {
        let Frame { side, .. } = *self.frame;
        source.skip_to_line(self.frame.first_line)?;
        let mut row = Row::default();
        while row.read(source, self.frame.separator, MAX_ROW)? {
            let may_be_empty_cells = !self.frame.has_row_names && self.rows < side;
            if row.is_blank() || (row.width() == 0 && !may_be_empty_cells) {
                continue;
            }
            if self.rows == side {
                let columns = count(side as u64, "column");
                let cause = format!(
                    "an adjacency matrix is square, but this has more rows than its {columns}"
                );
                return Err(row.span().fault(cause));
            }
            self.add_row(&row)?;
            let edges = self.values.len() as u64;
            let job = || format!("a matrix of {}", count(edges, "edge"));
            let afforded = source.limits.afford(BYTES_PER_EDGE * edges, job);
            afforded.map_err(|error| error.at_line(row.line))?;
        }
        if self.rows < side {
            let rows = count(self.rows as u64, "row");
            let cause =
                format!("an adjacency matrix is square, but this has {rows} and {side} columns");
            return Err(source.cut_short(cause));
        }
        Ok(())
    }

    fn add_row(&mut self, row: &Row) -> Result<()> {
        let Frame { side, .. } = *self.frame;
        let first = usize::from(self.frame.has_row_names);
        if self.frame.has_row_names {
            self.names.push((row.get(0).to_vec(), row.line));
        }
        if self.frame.is_packed && row.width() == 1 {
            check_length(row, row.get(0).len(), side)?;
            for (column, digit) in row.get(0).chunks(1).enumerate() {
                self.add_cell(digit, column)
                    .map_err(|error| row.span().blame(error))?;
            }
        } else {
            // Empty cells may follow the last column.
            let cells = row.len().min(row.width().max(first + side)) - first;
            check_length(row, cells, side)?;
            for column in 0..side {
                let added = self.add_cell(row.get(first + column), column);
                added.map_err(|error| row.field_span(first + column).blame(error))?;
                if self.graph.keeps_weights() {
                    self.check_thousands(row, first + column)?;
                }
            }
        }
        self.rows += 1;
        Ok(())
    }

    /// Holds a cell to an edge list's rule for a weight that could have thousands or decimals.
    fn check_thousands(&mut self, row: &Row, column: usize) -> Result<()> {
        self.points.see(row, column);
        if row.get(column).contains(&b',') {
            read_weight(row, column, WEIGHT_NAME, self.frame.separator)?;
        }
        Ok(())
    }

    #[inline]
    fn add_cell(&mut self, text: &[u8], column: usize) -> Result<()> {
        let Some(value) = value(text) else {
            let cause = format!("expected a number, found {}", quoted(text));
            return Err(Error::input(cause));
        };
        if value == 0.0 {
            return Ok(());
        }
        self.graph.add_edge([self.rows as u32, column as u32])?;
        reserve(&mut self.values, 1)?;
        self.values.push(value);
        if self.graph.keeps_weights() {
            let number = if value == 1.0 { b"1" } else { text };
            self.graph.add_weight(weight::parse(number)?)?;
        }
        Ok(())
    }

    fn finish(mut self, notes: &mut Notes) -> Result<EdgeList> {
        let mut is_sorted = true;
        if let Some(rows) = self.rows_of_the_columns(notes) {
            is_sorted = rows.is_sorted();
            self.graph.renumber_second_ends(&rows);
        }
        if self.is_symmetric(is_sorted) {
            self.graph.keep_one_of_each_mirrored_pair()?;
        } else {
            self.graph.set_directed(true);
        }

        if let Some(top) = &self.frame.top
            && !self.frame.has_row_names
        {
            let line = self.frame.first_line - 1;
            self.names = top.iter().map(|name| (name.clone(), line)).collect();
        }
        if self.names.is_empty() {
            return Ok(self.graph.finish_counted_from_one(self.rows));
        }
        self.graph.start_naming();
        for ((name, line), place) in self.names.iter().zip(0..) {
            let vertex = self.graph.vertex(&decode::name(name));
            if vertex.map_err(|error| error.at_line(*line))? != place || name.is_empty() {
                let cause = format!(
                    "each vertex needs a name of its own, and {} is none",
                    quoted(name)
                );
                return Err(Error::input(cause).at_line(*line));
            }
        }
        self.graph.finish()
    }

    /// For each column, the row of the same name, if both have names and those match.
    fn rows_of_the_columns(&self, notes: &mut Notes) -> Option<Vec<u32>> {
        let top = self.frame.top.as_ref()?;
        if !self.frame.has_row_names {
            return None;
        }
        let names = self.names.iter().map(|(name, _)| &name[..]);
        let mut places: HashMap<&[u8], u32> = names.zip(0..).collect();
        let rows: Option<Vec<u32>> = top.iter().map(|name| places.remove(&name[..])).collect();
        if rows.is_none() {
            notes.say("columns", || {
                "the columns are named otherwise than the rows, so they are taken in the rows' order"
            });
        }
        rows
    }

    /// Whether every cell equals its mirror. The edges are row by row and, if `is_sorted`, by column within a row.
    fn is_symmetric(&self, is_sorted: bool) -> bool {
        let edges = self.graph.edges();
        let mut order: Vec<u32> = (0..edges.len() as u32).collect();
        if !is_sorted {
            order.sort_unstable_by_key(|&edge| edges[edge as usize]);
        }
        // A symmetric matrix meets the cells of row j, in order, as it passes column j in each row.
        let start_of = |row| edges.partition_point(|&[from, _]| from < row);
        let mut cursors: Vec<usize> = (0..self.rows as u32).map(start_of).collect();
        edges.iter().zip(&self.values).all(|(&[from, to], &value)| {
            let cursor = &mut cursors[to as usize];
            let mirror = order.get(*cursor).map(|&edge| edge as usize);
            *cursor += 1;
            mirror.is_some_and(|edge| edges[edge] == [to, from] && self.values[edge] == value)
        })
    }
}

fn check_length(row: &Row, cells: usize, side: usize) -> Result<()> {
    if cells == side {
        return Ok(());
    }
    let cells = count(cells as u64, "cell");
    let cause = format!("this row has {cells}, but the matrix has {side} columns");
    Err(row.span().fault(cause))
}

/// A cell's value, which is 0 where it stands for no edge. `None` for what is no cell.
#[inline]
pub fn value(text: &[u8]) -> Option<f64> {
    match text {
        b"" | b"0" | b"-" | b"." | b"FALSE" | b"False" | b"false" => Some(0.0),
        b"1" | b"x" | b"X" | b"TRUE" | b"True" | b"true" => Some(1.0),
        _ if is_missing(text) => None,
        _ if text == "∞".as_bytes() => Some(0.0),
        _ => {
            let value = real(text).filter(|value| !value.is_nan())?;
            Some(if value.is_finite() { value } else { 0.0 })
        }
    }
}
