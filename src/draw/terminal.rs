//! A board as plain text. It gives no value away.

use super::grid::{Cell, Window};
use super::svg::short_name;
use crate::answer::{Layers, Mark, Piece, Scene, Tone};
use crate::board::{Board, Graph, Grid};
use crate::error::{Result, count, some};
use crate::limits::Limits;
use crate::machine::bits;
use crate::session::Session;
use crate::value::Weight;

// What fits on a small screen.
const MAX_VERTICES: usize = 24;
const MAX_ROWS: usize = 16;
const MAX_COLUMNS: usize = 24;
const MAX_NAME_COLUMNS: usize = 40;
const MAX_NEIGHBORS: usize = 10;
const MAX_NOTES: usize = 6;

/// The spaces before the longest number of a row.
const INDENT: &str = "  ";
const WORD_BITS: usize = u64::BITS as usize;

/// The board of a session. Of a large one, it is the part around the pieces or the last move.
pub fn terminal(session: &Session) -> Result<String> {
    let limits = session.begin();
    let position = session.position();
    let scene = position.bare_scene(&limits)?;
    match session.board() {
        Board::Graph(graph) => graph_text(graph, &scene, &position.pieces(), &limits),
        Board::Grid(grid) => {
            let last = session.history().last();
            let middle = last.and_then(|played| Cell::of_move(&played.choice));
            Ok(grid_text(grid, &scene, middle.unwrap_or_default()))
        }
    }
}

/// A line for each vertex: its name, what is on it, and its neighbours.
fn graph_text(graph: &Graph, scene: &Scene, pieces: &[Piece], limits: &Limits) -> Result<String> {
    let shown = shown_vertices(graph, pieces, limits)?;
    let mut text = String::new();
    for &vertex in &shown {
        let is_occupied = pieces.iter().any(|piece| piece.vertex == vertex);
        let pointer = if is_occupied { '>' } else { ' ' };
        let notes = notes(vertex, pieces, scene.layers);
        let next = destinations(graph, vertex, limits)?;
        let name = short_name(graph, vertex, MAX_NAME_COLUMNS);
        text += &format!("{pointer} {name}{notes} → {next}\n");
    }
    let hidden = u64::from(graph.vertex_count()) - shown.len() as u64;
    if hidden > 0 {
        text += &format!("{INDENT}… and {} not shown\n", count(hidden, "vertex"));
    }
    Ok(text)
}

/// Where the edges of a vertex lead, and what they cost.
fn destinations(graph: &Graph, vertex: u32, limits: &Limits) -> Result<String> {
    let brief = |vertex| short_name(graph, vertex, MAX_NAME_COLUMNS);
    if graph.row(vertex).is_empty() {
        return Ok("nowhere".into());
    }
    if graph.weighted_row(vertex).is_none() {
        let neighbors = neighbors(graph, vertex, limits)?;
        return Ok(some(neighbors, MAX_NEIGHBORS, ", ", brief));
    }
    let bytes = graph.row(vertex).len() * size_of::<(u32, Weight)>();
    limits.afford(bytes as u64, || "showing the board".into())?;
    let priced = |(next, weight)| format!("{} for {weight}", brief(next));
    let edges = graph.weighted_moves(vertex);
    Ok(some(edges, MAX_NEIGHBORS, ", ", priced))
}

/// The vertices of the pieces and then their neighbours, as far as there is room. They are in board order.
fn shown_vertices(graph: &Graph, pieces: &[Piece], limits: &Limits) -> Result<Vec<u32>> {
    if graph.vertex_count() as usize <= MAX_VERTICES || pieces.is_empty() {
        return Ok((0..graph.vertex_count()).take(MAX_VERTICES).collect());
    }
    let occupied = Piece::first_vertices(pieces, MAX_VERTICES);
    let mut shown = occupied.clone();
    for vertex in occupied {
        for next in neighbors(graph, vertex, limits)? {
            if shown.len() == MAX_VERTICES {
                break;
            }
            if !shown.contains(&next) {
                shown.push(next);
            }
        }
    }
    shown.sort_unstable();
    Ok(shown)
}

/// The neighbours in board order, each once. Those of a hub are not copied and sorted, but ticked off in a bit set.
fn neighbors(graph: &Graph, vertex: u32, limits: &Limits) -> Result<Box<dyn Iterator<Item = u32>>> {
    let row = graph.row(vertex);
    let words = graph.links.len().div_ceil(WORD_BITS);
    let set_bytes = words * size_of::<u64>();
    let bytes = set_bytes.min(size_of_val(&*row));
    limits.afford(bytes as u64, || "showing the board".into())?;
    if size_of_val(&*row) <= set_bytes {
        return Ok(Box::new(graph.neighbors(vertex)));
    }
    let mut set = vec![0; words];
    for &next in row.iter() {
        bits::insert(&mut set, next as usize);
    }
    let members = set.into_iter().enumerate().flat_map(|(index, word)| {
        bits::ones(word).map(move |bit| (index * WORD_BITS + bit) as u32)
    });
    Ok(Box::new(members))
}

/// In brackets, the pieces on a vertex and what is said of its layer.
fn notes(vertex: u32, pieces: &[Piece], layers: Option<Layers>) -> String {
    let of_layer = layers.map(|layers| layer_note(vertex, &layers));
    let here = pieces.iter().filter(|piece| piece.vertex == vertex);
    let names = here.map(|piece| -> &str { piece.name });
    let notes = some(
        names.chain(of_layer.as_deref()),
        MAX_NOTES,
        ", ",
        String::from,
    );
    if notes.is_empty() {
        return notes;
    }
    format!(" ({notes})")
}

fn layer_note(vertex: u32, layers: &Layers) -> String {
    let layer = layers.of[vertex as usize];
    match layers.spent_label(layer) {
        Some(label) => label.into(),
        None => (layers.title)(layer),
    }
}

/// A table of the cells around `middle`, with the numbers of their rows and columns.
fn grid_text(grid: &Grid, scene: &Scene, middle: Cell) -> String {
    let window = Window::around(grid, middle, MAX_ROWS, MAX_COLUMNS);
    let number = |index: usize| (index + 1).to_string();
    let sign_of = |cell: Cell| sign((scene.mark)(cell.index(grid)));
    let signs_in = |row: usize| window.cells_in(row).map(sign_of).collect();
    let header: Vec<String> = window.columns.clone().map(number).collect();
    let rows: Vec<Vec<String>> = window.rows.clone().map(signs_in).collect();

    let entries = header.iter().chain(rows.iter().flatten());
    let cell_width = entries.map(String::len).max().unwrap_or(0) + 1;
    let number_width = window.rows.end.to_string().len();
    let line = |number: &str, cells: &[String]| {
        let mut line = format!("{INDENT}{number:>number_width$} │");
        for cell in cells {
            line += &format!("{cell:>cell_width$}");
        }
        line + "\n"
    };

    let mut text = line("", &header);
    let left_rule = "─".repeat(number_width + 1);
    let right_rule = "─".repeat(cell_width * header.len());
    text += &format!("{INDENT}{left_rule}┼{right_rule}\n");
    for (row, cells) in window.rows.clone().zip(&rows) {
        text += &line(&number(row), cells);
    }
    if !window.is_whole(grid) {
        let size = format!("{} × {}", grid.rows(), grid.columns());
        text += &format!("{INDENT}… a part of {size} cells\n");
    }
    text
}

/// What stands for a cell.
fn sign(mark: Mark) -> String {
    if mark.tone == Tone::Goal {
        "$".into()
    } else if mark.note.is_empty() {
        ".".into()
    } else {
        mark.note
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Budget;

    #[test]
    fn the_neighbors_of_a_hub_take_a_bit_each_and_are_counted() {
        let leaves = 1..6400;
        let spokes = leaves.clone().rev().chain([7]).map(|leaf| (0, leaf));
        let star = Graph::undirected(leaves.end, spokes).unwrap();
        let set_bytes = u64::from(leaves.end / u8::BITS);
        let within = |bytes| neighbors(&star, 0, &Limits::new(1, Budget::Given(bytes)));
        assert!(within(set_bytes).unwrap().eq(leaves));
        assert!(within(set_bytes - 1).is_err());
    }
}
