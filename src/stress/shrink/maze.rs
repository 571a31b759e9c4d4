//! Makes a maze smaller, or emptier.

use std::ops::Range;

use crate::stress::case::{FLOOR, MazeCase, WALL};

/// What is done to a span of rows, columns or cells. The steps that remove most come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MazeStep {
    DropRows,
    DropColumns,
    /// The repeated marks become floor.
    ClearMarks,
    ClearWalls,
}

impl MazeStep {
    pub const ALL: [Self; 4] = [
        Self::DropRows,
        Self::DropColumns,
        Self::ClearMarks,
        Self::ClearWalls,
    ];

    /// The length of the list that its spans are taken from.
    pub fn items(self, maze: &MazeCase) -> usize {
        match self {
            Self::DropRows => maze.grid.rows(),
            Self::DropColumns => maze.grid.columns,
            Self::ClearMarks | Self::ClearWalls => maze.grid.cells.len(),
        }
    }

    pub fn removes(self) -> bool {
        matches!(self, Self::DropRows | Self::DropColumns)
    }

    /// Returns whether what is left is valid.
    pub fn apply(self, span: Range<usize>, maze: &mut MazeCase) -> bool {
        let MazeCase { family, grid } = maze;
        match self {
            Self::DropRows => grid.drop_rows(span),
            Self::DropColumns => grid.drop_columns(span),
            Self::ClearMarks => clear(&mut grid.cells[span], family.repeated_marks.as_bytes()),
            Self::ClearWalls => clear(&mut grid.cells[span], &[WALL]),
        }
        let mut single_marks = family.single_marks.bytes();
        !grid.cells.is_empty() && single_marks.all(|mark| grid.cells.contains(&mark))
    }
}

fn clear(cells: &mut [u8], unwanted: &[u8]) {
    for cell in cells {
        if unwanted.contains(cell) {
            *cell = FLOOR;
        }
    }
}
