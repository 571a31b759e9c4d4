//! A game to be shown: the moves that have been made, and then best play.

use foldhash::HashSet;

use super::{Played, Session};
use crate::answer::{Answer, Piece, Position};
use crate::error::{Result, count};
use crate::limits::Limits;
use crate::value::Value;

pub struct Story<'a> {
    answer: &'a dyn Answer,
    pub plies: Vec<Played>,
    /// The pieces before each ply, and after the last.
    pub pieces: Vec<Vec<Piece>>,
    /// How many of the plies were made in the session.
    pub given: usize,
    /// Why the story stops before the game does.
    pub cut: Option<String>,
    /// The limits for showing it, which count the story as held.
    pub limits: Limits,
}

impl Session {
    /// Best play goes on for at most `line` plies, and in a draw until a position comes again.
    pub(crate) fn story(&self, line: usize) -> Result<Story<'_>> {
        let mut position = self.answer().start();
        let mut story = Story {
            answer: self.answer(),
            plies: Vec::new(),
            pieces: vec![position.pieces()],
            given: self.history().len(),
            cut: None,
            limits: self.begin(),
        };
        for played in self.history() {
            position.play(&played.choice)?;
            story.add(played.clone(), position.pieces())?;
        }
        let mut drawn = HashSet::default();
        while let Some(choice) = position.best()? {
            if position.value() == Value::DRAW
                && !drawn.insert((position.pieces(), position.turn()))
            {
                story.cut = Some("From there the play repeats for ever.".into());
                break;
            }
            if story.plies.len() - story.given == line {
                story.cut = Some(Story::cut_after(story.plies.len()));
                break;
            }
            let played = Played::make(&mut *position, choice)?;
            story.add(played, position.pieces())?;
        }
        Ok(story)
    }
}

impl Story<'_> {
    /// What is said of a game of which only so many plies are shown.
    pub fn cut_after(plies: usize) -> String {
        format!(
            "Play goes on after the {} shown.",
            count(plies as u64, "ply")
        )
    }

    /// Shows `visit` the position before each ply, and after the last, with the number of plies made.
    pub fn replay(&self, mut visit: impl FnMut(usize, &dyn Position) -> Result<()>) -> Result<()> {
        let mut position = self.answer.start();
        for (made, ply) in self.plies.iter().enumerate() {
            visit(made, &*position)?;
            position.play(&ply.choice)?;
        }
        visit(self.plies.len(), &*position)
    }

    fn add(&mut self, played: Played, pieces: Vec<Piece>) -> Result<()> {
        // In a draw, the pieces are kept a second time to find a repetition.
        let bytes = (played.bytes() + 2 * size_of_val(&pieces[..])) as u64;
        self.limits
            .afford(bytes, || "showing so long a line".into())?;
        self.limits = self.limits.holding(bytes);
        self.plies.push(played);
        self.pieces.push(pieces);
        Ok(())
    }
}
