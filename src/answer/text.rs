//! A report for people to read.

use std::fmt;

use super::{Board, Report, VertexValue, csv_field, name};
use crate::board::Graph;
use crate::error::count;

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Some(values), Board::Graph(graph)) = (&self.values, self.board) {
            return table(f, graph, values);
        }
        for (number, played) in (1..).zip(&self.played) {
            writeln!(
                f,
                "{number}. {} {}",
                played.told,
                played.verdict(self.players)
            )?;
        }
        writeln!(f, "{}", self.sentence)?;
        for (index, choice) in self.line.iter().enumerate() {
            write!(
                f,
                "{}{}",
                if index == 0 { "Best line: " } else { " → " },
                self.board.spell(choice)
            )?;
        }
        if !self.line.is_empty() {
            writeln!(
                f,
                "{}",
                if self.line_complete {
                    ""
                } else {
                    " → … (--line N shows more)"
                }
            )?;
        }
        if let Some(moves) = &self.moves {
            writeln!(
                f,
                "{}",
                if moves.is_empty() {
                    "There is no legal move."
                } else {
                    "Each move, for its maker:"
                }
            )?;
            moves.iter().try_for_each(|(choice, value)| {
                writeln!(f, "  {}: {value}", self.board.spell(choice))
            })?;
        }
        if self.verified {
            writeln!(f, "Verified: plain code has rechecked this answer.")?;
        }
        let Some(format) = self.format else {
            return Ok(());
        };
        match self.board {
            Board::Graph(graph) => writeln!(
                f,
                "Read as {format}: {}, {}, {}.",
                count(graph.vertex_count().into(), "vertex"),
                count(graph.edge_count(), "edge"),
                if graph.is_directed() {
                    "directed"
                } else {
                    "undirected"
                }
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

/// Every vertex's value as CSV. A name that a spreadsheet would run as a formula gets an apostrophe.
fn table(f: &mut fmt::Formatter<'_>, graph: &Graph, values: &[VertexValue]) -> fmt::Result {
    writeln!(f, "vertex,outcome,plies,nimber")?;
    let field = |number: Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
    (0..)
        .zip(values)
        .try_for_each(|(vertex, &(value, nimber))| {
            let mut name = name(graph, vertex);
            if name.trim_start().starts_with(['=', '+', '-', '@']) && name.parse::<i128>().is_err()
            {
                name.insert(0, '\'');
            }
            writeln!(
                f,
                "{},{},{},{}",
                csv_field(name),
                value.outcome(),
                field(value.plies()),
                field(nimber)
            )
        })
}
