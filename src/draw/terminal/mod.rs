//! A board as plain text. It is made from the bare scene, and so gives no value away.

mod graph;
mod maze;
mod table;

use self::table::Table;
use super::grid::{Cell, Extent, Window};
use crate::answer::{Mark, Scene, Tone};
use crate::board::{Board, Grid};
use crate::error::Result;
use crate::session::Session;

/// What fits on a small screen.
const GRID_WINDOW: Extent = Extent::new(16, 24);
/// The spaces before the longest number of a row.
const INDENT: &str = "  ";
/// What stands for a goal, and for a cell with nothing to show.
const GOAL: &str = "$";
const EMPTY: &str = ".";

/// The board of a session. Of a large one, it is the part around the pieces or the last move.
pub fn terminal(session: &Session) -> Result<String> {
    let limits = session.begin();
    let position = session.position();
    let scene = position.bare_scene(&limits)?;
    match session.board() {
        Board::Graph(graph) => match graph.maze() {
            Some(maze) => Ok(maze::text(maze, &scene, position, session.history())),
            None => graph::text(graph, &scene, &position.pieces(), &limits),
        },
        Board::Grid(grid) => {
            let last = session.history().last();
            let middle = last.and_then(|played| Cell::of_move(&played.choice));
            Ok(grid_text(grid, &scene, middle.unwrap_or_default()))
        }
    }
}

/// A table of the cells around `middle`.
fn grid_text(grid: &Grid, scene: &Scene, middle: Cell) -> String {
    let extent = Extent::of_grid(grid);
    let window = Window::around(extent, middle, GRID_WINDOW);
    let sign_of = |cell: Cell| Some(sign((scene.mark)(cell.index(grid))));
    Table::new(window, sign_of).text(extent)
}

/// What stands for a cell of a grid.
fn sign(mark: Mark) -> String {
    if mark.tone == Tone::Goal {
        GOAL.into()
    } else if mark.note.is_empty() {
        EMPTY.into()
    } else {
        mark.note
    }
}
