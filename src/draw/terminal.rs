//! A board as plain text. It gives no value away.

use super::grid::around;
use super::ink::shorten;
use crate::answer::{Move, Position, Tone, name, some};
use crate::board::{Board, Graph, Grid};
use crate::error::{Result, count};

/// The most vertices or columns that are shown, and the most rows of a grid.
const MOST: usize = 24;
const MOST_ROWS: usize = 16;

/// On a large board, the part around the pieces or the `last` hit.
pub fn terminal(board: Board, position: &dyn Position, last: Option<&Move>) -> Result<String> {
    match board {
        Board::Graph(graph) => vertices(graph, position),
        Board::Grid(grid) => cells(grid, position, last),
    }
}

/// A line for each vertex: its name, its neighbours, and what is on it.
fn vertices(graph: &Graph, position: &dyn Position) -> Result<String> {
    let (pieces, scene, total) = (position.pieces(), position.scene()?, graph.vertex_count());
    let mut shown: Vec<u32> = if total as usize <= MOST || pieces.is_empty() {
        (0..total).take(MOST).collect()
    } else {
        Vec::new()
    };
    let near = pieces
        .iter()
        .flat_map(|piece| graph.neighbors(piece.0).take(MOST));
    for vertex in pieces.iter().map(|piece| piece.0).chain(near) {
        if shown.len() < MOST && !shown.contains(&vertex) {
            shown.push(vertex);
        }
    }
    shown.sort_unstable();
    let brief = |vertex| shorten(&name(graph, vertex), 40).into_owned();
    let line = |&vertex: &u32| {
        let fire = scene
            .layers
            .filter(|_| scene.burnt > 0)
            .map(|(layers, title)| match layers[vertex as usize] {
                day if (1..=scene.burnt).contains(&day) => "on fire".into(),
                day => title(day),
            });
        let here: Vec<_> = pieces
            .iter()
            .filter(|piece| piece.0 == vertex)
            .map(|piece| piece.1.to_string())
            .collect();
        let sign = if here.is_empty() { ' ' } else { '>' };
        let notes: Vec<_> = here.into_iter().chain(fire).collect();
        let notes = if notes.is_empty() {
            String::new()
        } else {
            format!(" ({})", some(notes.into_iter(), 6, ", "))
        };
        let next = some(
            graph
                .neighbors(vertex)
                .collect::<Vec<_>>()
                .into_iter()
                .map(brief),
            10,
            ", ",
        );
        format!(
            "{sign} {}{notes} → {}\n",
            brief(vertex),
            if next.is_empty() { "nowhere" } else { &next }
        )
    };
    let rest = total as usize - shown.len();
    Ok(shown
        .iter()
        .map(line)
        .chain((rest > 0).then(|| format!("  … and {} not shown\n", count(rest as u64, "vertex"))))
        .collect())
}

fn cells(grid: &Grid, position: &dyn Position, last: Option<&Move>) -> Result<String> {
    let (scene, (row, column)) = (
        position.scene()?,
        if let Some(&Move::Cell(row, column)) = last {
            (row, column)
        } else {
            (0, 0)
        },
    );
    let (rows, columns) = (
        around(row, MOST_ROWS, grid.rows()),
        around(column, MOST, grid.columns()),
    );
    let cell = |row: usize, column: usize| match (scene.mark)(row * grid.columns() + column) {
        mark if mark.tone == Tone::Treasure => "$".into(),
        mark if mark.note.is_empty() => ".".into(),
        mark => mark.note,
    };
    let mut table = vec![(
        String::new(),
        columns
            .clone()
            .map(|column| (column + 1).to_string())
            .collect::<Vec<_>>(),
    )];
    table.extend(rows.clone().map(|row| {
        (
            (row + 1).to_string(),
            columns.clone().map(|column| cell(row, column)).collect(),
        )
    }));
    let (margin, width) = (
        rows.end.to_string().len() + 2,
        table
            .iter()
            .flat_map(|row| &row.1)
            .map(String::len)
            .max()
            .unwrap_or(0)
            + 1,
    );
    let line = |(number, cells): &(String, Vec<String>)| {
        format!(
            "{number:>margin$} │{}\n",
            cells
                .iter()
                .map(|cell| format!("{cell:>width$}"))
                .collect::<String>()
        )
    };
    let mut lines: Vec<_> = table.iter().map(line).collect();
    lines.insert(
        1,
        format!(
            "  {}┼{}\n",
            "─".repeat(margin - 1),
            "─".repeat(width * columns.len())
        ),
    );
    if rows.len() < grid.rows() || columns.len() < grid.columns() {
        lines.push(format!(
            "  … a part of {} × {} cells\n",
            grid.rows(),
            grid.columns()
        ));
    }
    Ok(lines.concat())
}
