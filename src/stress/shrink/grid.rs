//! Makes a grid smaller, or its stones lighter.

use std::ops::Range;

use crate::stress::case::{Cell, EMPTY, GridCase, TREASURE};

/// Lowering a stone takes this fraction of its points, so that a heavy one comes down in few steps.
const LOWERING_DIVISOR: Cell = 4;

/// What is done to a span of rows, columns or cells. The steps that remove most come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GridStep {
    DropRows,
    DropColumns,
    /// Stones go down to 1 or 2 points, whichever has their parity.
    KeepParity,
    ClearStones,
    LowerStones,
}

impl GridStep {
    pub const ALL: [Self; 5] = [
        Self::DropRows,
        Self::DropColumns,
        Self::KeepParity,
        Self::ClearStones,
        Self::LowerStones,
    ];

    /// The length of the list that its spans are taken from.
    pub fn items(self, grid: &GridCase) -> usize {
        match self {
            Self::DropRows => grid.rows(),
            Self::DropColumns => grid.columns,
            Self::KeepParity | Self::ClearStones | Self::LowerStones => grid.cells.len(),
        }
    }

    pub fn removes(self) -> bool {
        matches!(self, Self::DropRows | Self::DropColumns)
    }

    /// Returns whether what is left is valid.
    pub fn apply(self, span: Range<usize>, grid: &mut GridCase) -> bool {
        match self {
            Self::DropRows => grid.drop_rows(span),
            Self::DropColumns => grid.drop_columns(span),
            Self::KeepParity => change_stones(&mut grid.cells[span], |points| 2 - points % 2),
            Self::ClearStones => change_stones(&mut grid.cells[span], |_| EMPTY),
            Self::LowerStones => change_stones(&mut grid.cells[span], lowered),
        }
        grid.cells.contains(&TREASURE)
    }
}

fn change_stones(cells: &mut [Cell], change: fn(Cell) -> Cell) {
    for cell in cells {
        if *cell > EMPTY {
            *cell = change(*cell);
        }
    }
}

/// A stone loses a point at least, but never its last.
fn lowered(points: Cell) -> Cell {
    let loss = (points / LOWERING_DIVISOR).max(1);
    (points - loss).max(1)
}
