//! A report for people to read.

use std::fmt;

use super::{Board, Report};
use crate::error::count;

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.sentence)?;
        for (index, choice) in self.line.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "Best line: " } else { " → " }, self.board.spell(choice))?;
        }
        if !self.line.is_empty() {
            writeln!(f, "{}", if self.line_complete { "" } else { " → … (--line N shows more)" })?;
        }
        if let Some(moves) = &self.moves {
            writeln!(f, "{}", if moves.is_empty() { "There is no legal move." } else { "Each move, for its maker:" })?;
            moves.iter().try_for_each(|(choice, value)| writeln!(f, "  {}: {value}", self.board.spell(choice)))?;
        }
        let Some(format) = self.format else { return Ok(()) };
        match self.board {
            Board::Graph(graph) => writeln!(
                f,
                "Read as {format}: {}, {}, {}.",
                count(graph.vertex_count().into(), "vertex"),
                count(graph.edge_count(), "edge"),
                if graph.is_directed() { "directed" } else { "undirected" }
            ),
            Board::Grid(grid) => {
                writeln!(
                    f,
                    "Read as {format}: {}, {}.",
                    count(grid.rows() as u64, "row"),
                    count(grid.columns() as u64, "column")
                )
            }
        }
    }
}
