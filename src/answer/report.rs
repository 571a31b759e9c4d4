//! All that is asked about one board, as data. `json` and `text` write it.

use super::{Board, Fact, Move, Played, Rules, VertexValue};
use crate::error::Result;
use crate::read::Format;
use crate::solver::Solver;
use crate::value::Value;

/// What to find out, beyond the value.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The most moves of the best line to give.
    pub line: u64,
    /// Moves to make first, as typed.
    pub moves: Vec<String>,
    pub each_move: bool,
    pub all: bool,
    pub verify: bool,
}

pub struct Report<'a> {
    pub game: &'static str,
    pub board: Board<'a>,
    pub format: Option<Format>,
    pub players: &'static [&'static str],
    pub played: Vec<Played>,
    /// The player to move after those: 0 or 1.
    pub turn: usize,
    pub value: Value,
    pub facts: Vec<Fact>,
    pub sentence: String,
    pub line: Vec<Move>,
    pub line_complete: bool,
    pub moves: Option<Vec<(Move, Value)>>,
    pub values: Option<Vec<VertexValue>>,
    pub verified: bool,
}

impl Request {
    /// Whether the start's outcome is all that a verdict depends on.
    pub(super) fn is_plain(&self) -> bool {
        !self.verify && self.moves.is_empty()
    }

    pub fn report<'a>(
        &self,
        rules: &Rules<u32>,
        board: Board<'a>,
        solver: &Solver,
    ) -> Result<Report<'a>> {
        let answer = rules.solve(board, solver, !self.is_plain())?;
        if self.verify {
            answer.verify()?;
        }
        let mut position = answer.start();
        let played = position.follow(board, &self.moves)?;
        let (players, turn) = (position.players(), position.turn());
        let (value, facts, sentence) = (position.value(), position.facts(), position.sentence());
        let moves = self.each_move.then(|| position.moves()).transpose()?;
        let mut line = Vec::new();
        let afford = |bytes: u64| solver.begin().afford(bytes, || "so long a line".into());
        let mut bytes = 0;
        afford(value.plies().unwrap_or(0).min(self.line).saturating_mul(64))?;
        let line_complete = loop {
            let Some(choice) = position.best()? else {
                break true;
            };
            if line.len() as u64 == self.line {
                break false;
            }
            bytes += 48 + 16 * choice.vertices().len().max(1) as u64;
            afford(bytes)?;
            position.play(&choice)?;
            line.push(choice);
        };
        let (game, values, verified) =
            (rules.name(), self.all.then(|| answer.values()), self.verify);
        Ok(Report {
            game,
            board,
            format: None,
            players,
            played,
            turn,
            value,
            facts,
            sentence,
            line,
            line_complete,
            moves,
            values,
            verified,
        })
    }
}
