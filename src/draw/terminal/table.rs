//! A window of cells as text, with the numbers of their rows and columns.

use super::INDENT;
use crate::draw::grid::{Cell, Extent, Window};

const WALL: &str = "█";

pub struct Table {
    window: Window,
    /// What stands for each cell, row by row. A wall has nothing.
    signs: Vec<Option<String>>,
    /// The characters that each cell takes.
    pub cell_width: usize,
}

impl Table {
    pub fn new(window: Window, sign_of: impl FnMut(Cell) -> Option<String>) -> Self {
        let signs: Vec<_> = window.cells().map(sign_of).collect();
        let widths = signs.iter().flatten().map(|sign| sign.chars().count());
        let header_width = window.columns.end.to_string().len();
        Self {
            cell_width: widths.fold(header_width, usize::max) + 1,
            window,
            signs,
        }
    }

    /// The table, and a remark if it is only a part of the `board`.
    pub fn text(&self, board: Extent) -> String {
        let Window { rows, columns } = &self.window;
        let number_width = rows.end.to_string().len();
        let line =
            |number: &str, cells: String| format!("{INDENT}{number:>number_width$} │{cells}\n");
        let header = columns
            .clone()
            .map(|column| self.padded(&(column + 1).to_string()));

        let mut text = line("", header.collect());
        let left_rule = "─".repeat(number_width + 1);
        let right_rule = "─".repeat(self.cell_width * columns.len());
        text += &format!("{INDENT}{left_rule}┼{right_rule}\n");
        for (row, signs) in rows.clone().zip(self.signs.chunks(columns.len())) {
            let cells = signs.iter().map(|sign| match sign {
                Some(sign) => self.padded(sign),
                None => WALL.repeat(self.cell_width),
            });
            text += &line(&(row + 1).to_string(), cells.collect());
        }
        if self.window.extent() != board {
            let Extent { rows, columns } = board;
            text += &format!("{INDENT}… a part of {rows} × {columns} cells\n");
        }
        text
    }

    fn padded(&self, sign: &str) -> String {
        format!("{sign:>width$}", width = self.cell_width)
    }
}
