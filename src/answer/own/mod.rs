//! The one adapter for any solved [`Game`](crate::engine::Game), in memory or in a table.
//!
//! An `atlas` numbers the real positions as they are met, so that nothing beyond it depends on the game's types. A
//! `position` plays and tells them, in the user's own `words`.

mod atlas;
mod position;
mod words;

use std::cell::Cell;

pub use atlas::{Choice, Id, Node};
pub use position::OwnPosition;
pub use words::{Words, labels, sketch};

use self::atlas::{Atlas, Numbering};
use super::UNNAMED_PLAYERS;
use crate::engine::lookup::{Lookup, State};
use crate::error::Result;
use crate::limits::Limits;

/// The moves near the start that are looked at, to tell a puzzle from a game of two.
const SURVEYED_MOVES: usize = 2048;

/// A solved game from one start on.
pub struct OwnGame<'a> {
    atlas: Box<dyn Atlas + 'a>,
    /// Safe to print, on one line.
    pub title: Option<String>,
    /// Safe to print.
    pub rules: Option<String>,
    pub limits: Limits,
    /// Whether some move has been seen to pass the turn.
    has_opponent: Cell<bool>,
}

impl<'a> OwnGame<'a> {
    pub const START: Id = 0;

    /// It fails if `start` is never reached.
    pub fn new<L: Lookup>(
        solved: &'a L,
        start: State<L>,
        own_words: Words<'a, State<L>>,
    ) -> Result<Self> {
        let atlas = Numbering::new(solved, start, own_words.show);
        let has_moves = !atlas.node(Self::START)?.choices.is_empty();
        let is_puzzle = has_moves && !atlas.passes_the_turn_within(SURVEYED_MOVES)?;
        Ok(Self {
            atlas: Box::new(atlas),
            title: own_words.title.as_deref().and_then(words::name),
            rules: own_words.rules.as_deref().and_then(words::prose),
            limits: solved.begin(),
            has_opponent: Cell::new(!is_puzzle),
        })
    }

    /// A position's value and its moves.
    pub fn node(&self, id: Id) -> Result<Node> {
        let node = self.atlas.node(id)?;
        if node.choices.iter().any(|choice| !choice.again) {
            self.has_opponent.set(true);
        }
        Ok(node)
    }

    /// A position as lines of text that are safe to print.
    pub fn show(&self, id: Id) -> Result<String> {
        Ok(words::picture(&self.atlas.show(id)?))
    }

    /// Whether every move that has been seen keeps the turn.
    pub fn is_puzzle(&self) -> bool {
        !self.has_opponent.get()
    }

    /// The players' names as they stand within a sentence.
    pub fn players(&self) -> &'static [&'static str] {
        if self.is_puzzle() {
            &["the player"]
        } else {
            UNNAMED_PLAYERS
        }
    }
}
