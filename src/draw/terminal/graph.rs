//! A graph as text: a list of its vertices.

use super::INDENT;
use crate::answer::{Piece, Scene};
use crate::board::Graph;
use crate::draw::svg::short_name;
use crate::error::{Result, count, some};
use crate::limits::Limits;
use crate::machine::bits::{self, WORD_BITS};
use crate::value::Weight;

// What fits on a small screen.
const MAX_VERTICES: usize = 24;
const MAX_NAME_COLUMNS: usize = 40;
const MAX_NEIGHBORS: usize = 10;
const MAX_NOTES: usize = 6;

/// A line for each vertex: its name, what is on it, and its neighbours.
pub fn text(graph: &Graph, scene: &Scene, pieces: &[Piece], limits: &Limits) -> Result<String> {
    let shown = shown_vertices(graph, scene, pieces, limits)?;
    let mut text = String::new();
    for &vertex in &shown {
        let is_occupied = pieces.iter().any(|piece| piece.vertex == vertex);
        let pointer = if is_occupied { '>' } else { ' ' };
        let notes = notes(vertex, pieces, scene);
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

/// The vertices of the pieces and the first goal, and then their neighbours, as far as there is room. They are in board order.
fn shown_vertices(
    graph: &Graph,
    scene: &Scene,
    pieces: &[Piece],
    limits: &Limits,
) -> Result<Vec<u32>> {
    if graph.vertex_count() as usize <= MAX_VERTICES || pieces.is_empty() {
        return Ok((0..graph.vertex_count()).take(MAX_VERTICES).collect());
    }
    let mut occupied = Piece::first_vertices(pieces, MAX_VERTICES);
    let goal = scene.goals.vertices.first();
    occupied.extend(goal.filter(|goal| !occupied.contains(goal)));
    let mut shown = occupied.clone();
    for vertex in occupied {
        for next in neighbors(graph, vertex, limits)? {
            if shown.len() >= MAX_VERTICES {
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

/// In brackets, the pieces on a vertex and what else is said of it.
fn notes(vertex: u32, pieces: &[Piece], scene: &Scene) -> String {
    let remark = match scene.spread {
        Some(spread) => spread.note(vertex),
        None => (scene.mark)(vertex as usize).note,
    };
    let here = pieces.iter().filter(|piece| piece.vertex == vertex);
    let names = here.map(|piece| -> &str { piece.name });
    let goal = scene.goals.contains(vertex).then_some(scene.goals.name);
    let remark = Some(remark.as_str()).filter(|remark| !remark.is_empty());
    let notes = some(
        names.chain(goal).chain(remark),
        MAX_NOTES,
        ", ",
        String::from,
    );
    if notes.is_empty() {
        return notes;
    }
    format!(" ({notes})")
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
