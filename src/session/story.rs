//! A game to be shown: the moves that have been made, and then best play.

use foldhash::HashSet;

use super::{Played, Session};
use crate::answer::{Answer, Piece, Position};
use crate::error::{Result, count};
use crate::limits::Limits;
use crate::solver::Monitor;
use crate::value::Value;

pub struct Story<'a> {
    answer: &'a dyn Answer,
    pub plies: Vec<Played>,
    /// The first vertices with a piece, before each ply and after the last.
    pub occupied: Vec<Vec<u32>>,
    /// How many of the plies were made in the session.
    pub given: usize,
    /// Why the story stops before the game does.
    pub cut: Option<String>,
    /// The limits for showing it, which count the story as held.
    pub limits: Limits,
    /// About the memory that it holds.
    bytes: u64,
}

impl Session {
    /// The moves that have been made, and at most `line` plies of best play.
    pub(crate) fn story(&self, line: usize) -> Result<Story<'_>> {
        Story::new(self.answer(), self.history(), line, self.begin())
    }
}

impl<'a> Story<'a> {
    /// The most vertices with a piece that are kept for one position: as many as a figure of a large graph has.
    pub const MAX_OCCUPIED: usize = 44;
    /// What is said of a game in which a position has come again.
    pub const REPEATS: &'static str = "From there the play repeats for ever.";

    /// After `history`, best play goes on for at most `line` plies, and in a draw until a position comes again.
    pub fn new(
        answer: &'a dyn Answer,
        history: &[Played],
        line: usize,
        limits: Limits,
    ) -> Result<Self> {
        let mut position = answer.start();
        let mut story = Self {
            answer,
            plies: Vec::new(),
            occupied: vec![occupied(&*position)],
            given: history.len(),
            cut: None,
            limits: limits.clone(),
            bytes: 0,
        };
        let mut monitor = Monitor::new(&limits);
        for played in history {
            monitor.check("replaying moves", story.plies.len(), history.len(), 0)?;
            position.play(&played.choice)?;
            story.add(played.clone(), &*position)?;
        }
        story.add_best_play(&mut *position, line, &mut monitor)?;
        story.limits = limits.holding(story.bytes);
        Ok(story)
    }

    /// What is said of a game of which only so many plies are shown.
    pub fn cut_after(plies: usize) -> String {
        let plies = count(plies as u64, "ply");
        format!("Play goes on after the {plies} shown.")
    }

    /// The position before the first ply.
    pub fn start(&self) -> Box<dyn Position + 'a> {
        self.answer.start()
    }

    /// Shows `visit` the position before each ply, and after the last, with the number of plies made. It reports its
    /// progress, and can be cancelled.
    pub fn replay(&self, mut visit: impl FnMut(usize, &dyn Position) -> Result<()>) -> Result<()> {
        let mut monitor = Monitor::new(&self.limits);
        let mut position = self.start();
        for (made, ply) in self.plies.iter().enumerate() {
            monitor.check("drawing plies", made, self.plies.len(), 0)?;
            visit(made, &*position)?;
            position.play(&ply.choice)?;
        }
        visit(self.plies.len(), &*position)
    }

    fn add_best_play(
        &mut self,
        position: &mut dyn Position,
        line: usize,
        monitor: &mut Monitor,
    ) -> Result<()> {
        let mut drawn = HashSet::default();
        while let Some(choice) = position.best()? {
            if position.value() == Value::DRAW {
                let pieces = position.pieces();
                self.hold(size_of_val(&pieces[..]))?;
                if !drawn.insert((pieces, position.turn())) {
                    self.cut = Some(Self::REPEATS.into());
                    break;
                }
            }
            let followed = self.plies.len() - self.given;
            if followed == line {
                self.cut = Some(Self::cut_after(self.plies.len()));
                break;
            }
            monitor.check("following best play", followed, line, 0)?;
            let played = Played::make(position, choice)?;
            self.add(played, position)?;
        }
        Ok(())
    }

    /// Adds a ply that has led to `position`.
    fn add(&mut self, played: Played, position: &dyn Position) -> Result<()> {
        let occupied = occupied(position);
        self.hold(played.bytes() + size_of_val(&occupied[..]))?;
        self.plies.push(played);
        self.occupied.push(occupied);
        Ok(())
    }

    /// Asks for the whole story each time, since the default budget grants any small job unchecked.
    fn hold(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes as u64;
        self.limits
            .afford(self.bytes, || "showing so long a line".into())
    }
}

fn occupied(position: &dyn Position) -> Vec<u32> {
    Piece::first_vertices(&position.pieces(), Story::MAX_OCCUPIED)
}
