//! All that is asked about one board, as data. `json` and `text` write it.

use super::{Answer, Board, Fact, Move};
use crate::error::Result;
use crate::limits::Limits;
use crate::read::Format;
use crate::value::Value;

/// What to find out, beyond the value.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The most moves of the best line to give.
    pub line: u64,
    pub each_move: bool,
}

pub struct Report<'a> {
    pub game: &'static str,
    pub board: &'a Board,
    pub format: Option<Format>,
    pub value: Value,
    pub facts: Vec<Fact>,
    pub sentence: String,
    pub line: Vec<Move>,
    pub line_complete: bool,
    pub moves: Option<Vec<(Move, Value)>>,
}

impl Request {
    pub fn report<'a>(
        &self,
        game: &'static str,
        board: &'a Board,
        answer: &dyn Answer,
        limits: &Limits,
    ) -> Result<Report<'a>> {
        let mut position = answer.start();
        let (value, facts, sentence) = (position.value(), position.facts(), position.sentence());
        let moves = self.each_move.then(|| position.moves()).transpose()?;
        let mut line = Vec::new();
        let afford = |moves: u64| limits.afford(moves.saturating_mul(64), || format!("a line of {moves} moves"));
        afford(value.plies().unwrap_or(0).min(self.line))?;
        let line_complete = loop {
            let Some(choice) = position.best()? else { break true };
            if line.len() as u64 == self.line {
                break false;
            }
            afford(line.len() as u64)?;
            position.play(&choice);
            line.push(choice);
        };
        Ok(Report { game, board, format: None, value, facts, sentence, line, line_complete, moves })
    }
}
