//! A game to be shown: the moves that have been made, and then best play.

use foldhash::HashSet;

use super::{Played, Session};
use crate::answer::{Answer, Piece, Position, Scene};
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
    /// Whether it keeps the answer back: it has no best play and no mistakes, and its scenes are bare.
    pub is_question: bool,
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

    /// The moves that have been made, and nothing of what they are worth.
    pub(crate) fn question(&self) -> Result<Story<'_>> {
        Story::question(self.answer(), self.history(), self.begin())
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
        let mut story = Self::empty(answer, &*position, &limits);
        story.add_history(history, &mut *position)?;
        story.add_best_play(&mut *position, line, &mut Monitor::new(&limits))?;
        story.limits = limits.holding(story.bytes);
        Ok(story)
    }

    fn question(answer: &'a dyn Answer, history: &[Played], limits: Limits) -> Result<Self> {
        let mut position = answer.start();
        let mut story = Self::empty(answer, &*position, &limits);
        story.is_question = true;
        story.add_history(history, &mut *position)?;
        story.limits = limits.holding(story.bytes);
        Ok(story)
    }

    fn empty(answer: &'a dyn Answer, start: &dyn Position, limits: &Limits) -> Self {
        Self {
            answer,
            plies: Vec::new(),
            occupied: vec![occupied(start)],
            given: 0,
            cut: None,
            is_question: false,
            limits: limits.clone(),
            bytes: 0,
        }
    }

    /// What is shown of one of its positions.
    pub fn scene<'p>(&self, position: &'p dyn Position) -> Result<Scene<'p>> {
        if self.is_question {
            return position.bare_scene(&self.limits);
        }
        position.scene(&self.limits)
    }

    /// What is said first of one of its positions: who wins, or the question.
    pub fn headline(&self, position: &dyn Position) -> String {
        if !self.is_question {
            return position.sentence();
        }
        let question = position.question();
        if position.is_puzzle() {
            return question;
        }
        let player = position.players()[position.turn()];
        format!("{question} To move: {player}.")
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

    /// Makes the moves of `history` on `position`, which is the start.
    fn add_history(&mut self, history: &[Played], position: &mut dyn Position) -> Result<()> {
        let limits = self.limits.clone();
        let mut monitor = Monitor::new(&limits);
        for played in history {
            monitor.check("replaying moves", self.plies.len(), history.len(), 0)?;
            let mut played = played.clone();
            if self.is_question {
                played.mistake = false;
                played.told = position.tell_plainly(&played.choice);
            }
            position.play(&played.choice)?;
            self.add(played, position)?;
        }
        self.given = history.len();
        Ok(())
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
