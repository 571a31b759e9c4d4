//! A grid of empty cells, stones and treasures, in a byte a cell.

use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::machine::cells::LARGEST;

/// The byte of an empty cell.
pub(crate) const EMPTY: u8 = 0;
/// The byte of a treasure.
pub(crate) const TREASURE: u8 = u8::MAX;
/// The byte of a stone with too many points for a byte.
const HEAVY: u8 = LARGEST + 1;

/// A board of cells. Each is empty (0), a stone with hit points (above 0) or a treasure (-1).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    rows: usize,
    columns: usize,
    pub(crate) cells: Cells,
}

/// Cells row by row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cells {
    pub bytes: Vec<u8>,
    /// For each heavy stone, in order: its index, and its points beyond what its byte says.
    pub excess: Vec<(usize, u64)>,
}

impl Cells {
    pub fn push(&mut self, cell: i64) -> Result<()> {
        if cell < -1 {
            return Err(Error::input(format!(
                "a cell is 0 (empty), a stone's points or -1 (treasure), not {cell}"
            )));
        }
        if cell >= HEAVY.into() {
            crate::machine::buffer::reserve(&mut self.excess, 1)?;
            self.excess
                .push((self.bytes.len(), cell as u64 - u64::from(HEAVY)));
        }
        self.bytes.push(cell.min(HEAVY.into()) as u8);
        Ok(())
    }

    pub fn get(&self, index: usize) -> i64 {
        match self.bytes[index] {
            TREASURE => -1,
            HEAVY => {
                i64::from(HEAVY)
                    + self.excess[self.excess.partition_point(|stone| stone.0 < index)].1 as i64
            }
            points => points.into(),
        }
    }
}

impl Grid {
    const MOST_CELLS: u64 = (1 << 32) - 1;

    /// A grid from its cells, row by row. It fails unless there are `rows * columns` of them, none is below -1, and
    /// one at least is a treasure.
    pub fn new(rows: usize, columns: usize, cells: impl IntoIterator<Item = i64>) -> Result<Self> {
        Self::afford(rows as u64, columns as u64, 0, &Limits::default())?;
        let mut packed = Cells::default();
        cells
            .into_iter()
            .take(rows * columns + 1)
            .try_for_each(|cell| packed.push(cell))?;
        Self::build(rows, columns, packed)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The cell at a row and a column, both counted from 0.
    pub fn get(&self, row: usize, column: usize) -> Option<i64> {
        (row < self.rows && column < self.columns)
            .then(|| self.cells.get(row * self.columns + column))
    }

    pub(crate) fn build(rows: usize, columns: usize, cells: Cells) -> Result<Self> {
        if cells.bytes.len() != rows * columns {
            return Err(Error::input(format!(
                "a grid of {rows} × {columns} needs exactly {} cells",
                rows * columns
            )));
        }
        if memchr::memchr(TREASURE, &cells.bytes).is_none() {
            return Err(Error::input(
                "the grid has no treasure: one cell must be -1",
            ));
        }
        Ok(Self {
            rows,
            columns,
            cells,
        })
    }

    /// Refuses a grid that is too large to read and flood, when `heavy` of its stones do not fit a byte.
    pub(crate) fn afford(rows: u64, columns: u64, heavy: usize, limits: &Limits) -> Result<()> {
        let (cells, board) = (rows.saturating_mul(columns), || {
            format!("a grid of {rows} × {columns}")
        });
        let tiles = (rows / 8 + 3).saturating_mul(columns / 8 + 2);
        limits.afford(
            cells
                .saturating_add(tiles.saturating_mul(72))
                .saturating_add(heavy as u64 * 16),
            board,
        )?;
        if cells > Self::MOST_CELLS {
            return Err(Error::limit(format!(
                "{} is past the limit of {} cells",
                board(),
                Self::MOST_CELLS
            )));
        }
        Ok(())
    }

    /// The memory held.
    #[allow(dead_code)]
    pub(crate) fn bytes(&self) -> u64 {
        (size_of_val(&self.cells.bytes[..]) + size_of_val(&self.cells.excess[..])) as u64
    }

    /// The row and the column of the cell at `index`.
    #[inline]
    pub(crate) fn place(&self, index: usize) -> (usize, usize) {
        (index / self.columns, index % self.columns)
    }

    /// The cells that share a side with the cell at `index`.
    pub(crate) fn sides(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        let (row, column) = self.place(index);
        let sides = [
            (row > 0).then(|| index - self.columns),
            (column > 0).then(|| index - 1),
            (column + 1 < self.columns).then_some(index + 1),
            (row + 1 < self.rows).then_some(index + self.columns),
        ];
        sides.into_iter().flatten()
    }

    pub(crate) fn on_border(&self, index: usize) -> bool {
        self.sides(index).count() < 4
    }
}
