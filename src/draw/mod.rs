//! Draws a game: as an SVG picture, as an HTML page that steps through it, as a `live` figure to click on, or as text.
//!
//! A view (`graph`, `maze` or `grid`) turns a scene into a figure. A picture arranges a few figures, and a page has one for
//! each ply. A view goes over the whole board once at most: one more figure costs as much as it shows. A user's `own`
//! game has no board, and is drawn from its text.
//!
//! Pictures use attributes and no style sheet, so that they look the same in every viewer. Lines and words outside
//! shapes take `currentColor`, which is all that a dark page changes.

mod figure;
mod graph;
mod grid;
mod ledger;
mod legend;
mod live;
mod maze;
mod meter;
pub(crate) mod own;
mod page;
mod picture;
mod spot;
mod svg;
mod terminal;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use graph::Springs;
pub(crate) use grid::Cell;
pub(crate) use live::{live, live_story};
pub(crate) use page::ranking::Ranking;
pub(crate) use spot::{Spot, Target};
pub(crate) use svg::Rect;
pub(crate) use terminal::terminal;

use crate::error::Result;
use crate::session::{Session, Story};

/// The moves of best play that are shown, unless a user asks for more or fewer.
pub const DEFAULT_LINE: u16 = 100;

/// A picture or a page.
#[derive(Debug)]
pub(crate) struct Drawing {
    pub text: String,
    /// Whether it has all of the board at full size.
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only the command has notes")
    )]
    pub is_whole: bool,
}

/// An SVG picture of the session's position, and of at most `line` moves of best play from there.
pub fn picture(session: &Session, line: u16) -> Result<String> {
    Ok(picture_of(session, &session.story(line.into())?)?.text)
}

/// An HTML page that steps through the session's moves, and at most `line` moves of best play after them.
pub fn page(session: &Session, line: u16) -> Result<String> {
    Ok(page_of(session, &session.story(line.into())?)?.text)
}

/// A picture of the session's position with the rules and a question, and nothing of the answer.
pub fn question_picture(session: &Session) -> Result<String> {
    Ok(picture_of(session, &session.question()?)?.text)
}

/// The same as a page, which steps through the session's moves.
pub fn question_page(session: &Session) -> Result<String> {
    Ok(page_of(session, &session.question()?)?.text)
}

pub(crate) fn picture_of(session: &Session, story: &Story) -> Result<Drawing> {
    picture::picture(session.board(), story)
}

pub(crate) fn page_of(session: &Session, story: &Story) -> Result<Drawing> {
    page::page(session.game().name, session.board(), story)
}
