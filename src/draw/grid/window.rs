//! The rows and columns of a grid that are shown cell by cell.

use std::ops::Range;

use crate::answer::Move;
use crate::board::Grid;

/// A cell's row and column, from 0.
#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

impl Cell {
    /// The cell on which a move is made.
    pub fn of_move(choice: &Move) -> Option<Self> {
        match *choice {
            Move::Cell { row, column } => Some(Self { row, column }),
            _ => None,
        }
    }

    /// What a scene knows the cell by.
    pub fn index(self, grid: &Grid) -> usize {
        self.row * grid.columns() + self.column
    }
}

pub struct Window {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Window {
    pub fn whole(grid: &Grid) -> Self {
        Self {
            rows: 0..grid.rows(),
            columns: 0..grid.columns(),
        }
    }

    /// At most so many rows and columns, with `middle` as near to their middle as the grid allows.
    pub fn around(grid: &Grid, middle: Cell, max_rows: usize, max_columns: usize) -> Self {
        Self {
            rows: range_around(middle.row, max_rows, grid.rows()),
            columns: range_around(middle.column, max_columns, grid.columns()),
        }
    }

    pub fn is_whole(&self, grid: &Grid) -> bool {
        self.rows.len() == grid.rows() && self.columns.len() == grid.columns()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.rows.contains(&cell.row) && self.columns.contains(&cell.column)
    }

    /// Its cells in one row.
    pub fn cells_in(&self, row: usize) -> impl Iterator<Item = Cell> + use<> {
        self.columns.clone().map(move |column| Cell { row, column })
    }
}

/// At most `len` numbers around `middle`, within `0..side`.
fn range_around(middle: usize, len: usize, side: usize) -> Range<usize> {
    let last_start = side.saturating_sub(len);
    let start = middle.saturating_sub(len / 2).min(last_start);
    start..side.min(start + len)
}
