//! A board as plain text. It gives no value away.

use super::grid::around;
use super::ink::shorten;
use crate::answer::{Move, Position, Scene, Tone, name, some};
use crate::board::{Board, Graph, Grid};
use crate::error::{Result, count};
use crate::session::Session;

/// The most vertices or columns that are shown, and the most rows of a grid.
const MOST: usize = 24;
const MOST_ROWS: usize = 16;

/// On a large board, the part around the pieces or the `last` hit.
pub fn terminal(session: &Session) -> Result<String> {
    let position = session.position();
    let scene = position.scene(&session.begin())?;
    let last = session.history().last().map(|played| &played.choice);
    match session.board() {
        Board::Graph(graph) => vertices(graph, position, scene),
        Board::Grid(grid) => cells(grid, scene, last),
    }
}

/// A line for each vertex: its name, its neighbours, and what is on it.
fn vertices(graph: &Graph, position: &dyn Position, scene: Scene) -> Result<String> {
    let (pieces, scene, total) = (position.pieces(), scene, graph.vertex_count());
    let mut shown: Vec<u32> = if total as usize <= MOST || pieces.is_empty() {
        (0..total).take(MOST).collect()
    } else {
        Vec::new()
    };
    let near = pieces
        .iter()
        .flat_map(|piece| graph.neighbors(piece.vertex).take(MOST));
    for vertex in pieces.iter().map(|piece| piece.vertex).chain(near) {
        if shown.len() < MOST && !shown.contains(&vertex) {
            shown.push(vertex);
        }
    }
    shown.sort_unstable();
    let brief = |vertex| shorten(&name(graph, vertex), 40).into_owned();
    let line = |&vertex: &u32| {
        let fire = scene
            .layers
            .filter(|layers| layers.spent.is_some())
            .map(|layers| {
                let layer = layers.of[vertex as usize];
                layers
                    .spent_label(layer)
                    .map_or_else(|| (layers.title)(layer), String::from)
            });
        let here: Vec<_> = pieces
            .iter()
            .filter(|piece| piece.vertex == vertex)
            .map(|piece| piece.name.to_string())
            .collect();
        let sign = if here.is_empty() { ' ' } else { '>' };
        let notes: Vec<_> = here.into_iter().chain(fire).collect();
        let notes = if notes.is_empty() {
            String::new()
        } else {
            format!(" ({})", some(notes, 6, ", ", String::from))
        };
        let next = some(graph.neighbors(vertex), 10, ", ", brief);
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

fn cells(grid: &Grid, scene: Scene, last: Option<&Move>) -> Result<String> {
    let (scene, (row, column)) = (
        scene,
        if let Some(&Move::Cell { row, column }) = last {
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
        mark if mark.tone == Tone::Goal => "$".into(),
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
