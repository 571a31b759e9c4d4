//! Draws a game: as an SVG picture, as an HTML page that steps through it, or as text.
//!
//! Pictures use attributes and no style sheet, so that they look the same in every viewer. Lines and words outside
//! shapes take `currentColor`, which is all that a dark page changes.

mod graph;
mod grid;
mod ink;
mod layout;
mod page;
mod part;
mod picture;
mod terminal;

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

pub(crate) use terminal::terminal;

use crate::answer::{Answer, Scene, Tone};
use crate::board::Board;
use crate::session::{Session, Story};

/// The moves of best play that are shown, unless a user asks for more or fewer.
pub const DEFAULT_LINE: u16 = 100;

/// An SVG picture of the session's position, and of at most `line` moves of best play from there.
pub fn picture(session: &Session, line: u16) -> crate::error::Result<String> {
    picture::picture(Subject::new(session, &session.story(line.into())?))
}

/// An HTML page that steps through the session's moves, and at most `line` moves of best play after them.
pub fn page(session: &Session, line: u16) -> crate::error::Result<String> {
    page::page(Subject::new(session, &session.story(line.into())?))
}

/// What is drawn.
#[derive(Clone, Copy)]
struct Subject<'a> {
    pub game: &'static str,
    pub board: Board<'a>,
    pub answer: &'a dyn Answer,
    pub story: &'a Story<'a>,
}

/// A board at one moment.
struct Figure {
    /// Left, top, width and height.
    frame: [f64; 4],
    /// SVG elements, back to front, in pieces that tend to come again in other figures.
    pieces: Vec<Rc<str>>,
    tones: BTreeSet<Tone>,
    /// What is left out, if anything.
    note: Option<String>,
}

trait View {
    /// The most plies that one figure should show.
    fn span(&self) -> usize;

    /// Draws the `scene` after so many plies, and marks the plies in `marked`.
    fn draw(&mut self, scene: &Scene, after: usize, marked: Range<usize>) -> Figure;
}

impl<'a> Subject<'a> {
    fn new(session: &'a Session, story: &'a Story<'a>) -> Self {
        Self {
            game: session.game().name,
            board: session.board(),
            answer: session.answer(),
            story,
        }
    }

    /// On a large grid, a view either `follows` the hits or stays with the treasure.
    fn view(self, scene: &Scene, follows: bool) -> Box<dyn View + 'a> {
        match self.board {
            Board::Graph(graph) => Box::new(graph::GraphView::new(graph, self.story, scene)),
            Board::Grid(grid) => Box::new(grid::GridView::new(grid, self.story, scene, follows)),
        }
    }
}

pub(crate) use crate::error::capital;
