//! A maze as text: walls, pieces, goals, the route so far, and when the spread reaches each cell.

use foldhash::HashMap;

use super::table::Table;
use super::{EMPTY, GOAL, INDENT};
use crate::answer::{Piece, Position, Scene, Step};
use crate::board::Maze;
use crate::draw::grid::{Cell, Extent, Window};
use crate::error::some;
use crate::session::Played;

/// What fits on a small screen: so many cells at most, in so many characters a row.
const MAX_WINDOW: Extent = Extent::new(21, 24);
const MAX_WIDTH: usize = 72;
/// The cells of a kind of piece that the key names.
const MAX_PLACES: usize = 4;

const SPENT: &str = "*";
const MISTAKE: &str = "?";
/// For each player, the way out of a cell: up, left, right and down.
const ARROWS: [[char; 4]; 2] = [['↑', '←', '→', '↓'], ['⇑', '⇐', '⇒', '⇓']];

/// The cells around the first piece, and a key to them.
pub fn text(maze: &Maze, scene: &Scene, position: &dyn Position, history: &[Played]) -> String {
    let signs = Signs {
        maze,
        scene,
        pieces: position.pieces(),
        arrows: ways_out(maze, history),
    };
    let extent = Extent::of_maze(maze);
    let first = signs.pieces.first().map_or(0, |piece| piece.vertex);
    let table_within = |max| {
        let window = Window::around(extent, Cell::of_vertex(maze, first), max);
        Table::new(window, |cell| Some(signs.of(cell.vertex(maze)?)))
    };
    // Long numbers leave room for fewer columns.
    let columns = MAX_WIDTH / table_within(MAX_WINDOW).cell_width;
    let table = table_within(Extent::new(
        MAX_WINDOW.rows,
        columns.min(MAX_WINDOW.columns),
    ));

    let mut text = table.text(extent);
    for line in [
        signs.key_to_the_board(),
        key_to_play(position.players(), history),
    ] {
        if !line.is_empty() {
            text += &format!("{INDENT}{}\n", line.join("; "));
        }
    }
    text
}

struct Signs<'a> {
    maze: &'a Maze,
    scene: &'a Scene<'a>,
    pieces: Vec<Piece>,
    /// The arrow on each vertex that a piece has left.
    arrows: HashMap<u32, String>,
}

impl Signs<'_> {
    /// What is on a vertex, and then when the spread reaches it.
    fn of(&self, vertex: u32) -> String {
        let piles = Piece::piles(&self.pieces, |other| other == vertex);
        let initials = |(piece, size): (Piece, usize)| piece.initials(size);
        let mut sign: String = piles.into_iter().map(initials).collect();
        if sign.is_empty() {
            sign = self.arrows.get(&vertex).cloned().unwrap_or_default();
        }
        if self.scene.goals.contains(vertex) {
            sign += GOAL;
        }
        if let Some(spread) = self.scene.spread {
            if spread.has_reached(vertex) {
                sign += SPENT;
            } else if let Some(time) = spread.time(vertex) {
                sign += &time.to_string();
            }
        }
        if sign.is_empty() { EMPTY.into() } else { sign }
    }

    fn key_to_the_board(&self) -> Vec<String> {
        let places = |vertices: &mut dyn Iterator<Item = u32>| {
            some(vertices, MAX_PLACES, ", ", |vertex| self.maze.name(vertex))
        };
        let mut key = Vec::new();
        for kind in self.pieces.chunk_by(|a, b| a.name == b.name) {
            let places = places(&mut kind.iter().map(|piece| piece.vertex));
            key.push(format!(
                "{} {} on {places}",
                kind[0].initials(1),
                kind[0].name
            ));
        }
        let goals = self.scene.goals;
        match *goals.vertices {
            [] => {}
            [only] => key.push(format!("{GOAL} {} on {}", goals.name, self.maze.name(only))),
            _ => key.push(format!("{GOAL} {}", goals.name)),
        }
        if let Some(spread) = self.scene.spread {
            key.push(format!("{SPENT} {}", spread.label));
            key.push(format!("a number is the {}", spread.meaning));
        }
        key
    }
}

fn key_to_play(players: &[&str], history: &[Played]) -> Vec<String> {
    let mut key = Vec::new();
    for (player, (name, [_, _, right, _])) in players.iter().zip(ARROWS).enumerate() {
        let has_moved = |ply: &Played| ply.player == player && moves(ply).next().is_some();
        if history.iter().any(has_moved) {
            key.push(format!("{right} move of {name}"));
        }
    }
    if history
        .iter()
        .any(|ply| ply.mistake && moves(ply).next().is_some())
    {
        key.push(format!("{MISTAKE} mistake"));
    }
    key
}

fn moves(ply: &Played) -> impl Iterator<Item = &Step> {
    ply.steps.iter().filter(|step| !step.is_stay())
}

/// For each vertex that a piece has left, the arrow of the last such move.
fn ways_out(maze: &Maze, history: &[Played]) -> HashMap<u32, String> {
    let mut arrows = HashMap::default();
    for ply in history {
        let [up, left, right, down] = ARROWS[ply.player];
        for step in moves(ply) {
            let is_level = maze.place(step.from)[0] == maze.place(step.to)[0];
            let arrow = match (is_level, step.from < step.to) {
                (false, false) => up,
                (true, false) => left,
                (true, true) => right,
                (false, true) => down,
            };
            let remark = if ply.mistake { MISTAKE } else { "" };
            arrows.insert(step.from, format!("{arrow}{remark}"));
        }
    }
    arrows
}
