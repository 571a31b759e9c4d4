//! A board at one moment of a story, and what the views of graphs and of grids have in common.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use super::grid::Map;
use super::legend::{Entry, Usage};
use super::spot::Spot;
use super::svg::Frame;
use crate::answer::{Piece, Scene, Tone};
use crate::error::Result;
use crate::session::Played;

/// Opens the group of elements that shows where play is. The script of a page scrolls to it.
pub const PIECES_GROUP: &str = r#"<g class="pieces">"#;

/// A drawing of a board.
pub struct Figure {
    pub frame: Frame,
    /// SVG elements, back to front, in fragments that tend to come again in other figures.
    pub fragments: Vec<Rc<str>>,
    /// The tones that it uses.
    pub tones: BTreeSet<Tone>,
    /// What is left out, if anything.
    pub note: Option<String>,
}

/// What a figure shows.
pub struct Moment<'a> {
    pub scene: Scene<'a>,
    pub pieces: Vec<Piece>,
    /// How many plies have been made.
    pub after: usize,
    /// The plies whose moves are drawn, by their indices in the story.
    pub marked: Range<usize>,
}

/// Draws one board at the moments of one story.
pub trait View {
    /// The most plies that one figure should mark.
    fn span(&self) -> usize;

    fn draw(&mut self, moment: &Moment) -> Result<Figure>;

    fn legend(&self, usage: &Usage) -> Vec<Entry>;

    /// What can be pointed at in the figure that was drawn last.
    fn spots(&self) -> Vec<Spot>;

    /// The scaled map of a large grid or maze.
    fn map(&self) -> Option<&Map> {
        None
    }

    /// Whether a figure has all of the board at full size.
    fn is_whole(&self) -> bool {
        self.map().is_none()
    }
}

/// The number of the ply at `index`. A mistake has a question mark, as in chess.
pub fn ply_number(index: usize, ply: &Played) -> String {
    let sign = if ply.mistake { "?" } else { "" };
    format!("{}{sign}", index + 1)
}
