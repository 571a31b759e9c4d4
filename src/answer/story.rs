//! Moves that are made: whether each is legal, what it is worth, and a whole game of them.

use super::{Answer, Move, Piece, Position, notation};
use crate::board::Board;
use crate::error::{Result, quoted};
use crate::value::Value;

/// A move that has been made.
pub struct Played {
    pub choice: Move,
    pub player: usize,
    pub told: String,
    pub steps: Vec<(u32, u32)>,
    /// The move's value for its maker, and the best that was to be had.
    pub value: Value,
    pub best: Value,
    pub mistake: bool,
}

impl Played {
    /// What the move is worth, as a sentence.
    pub fn verdict(&self, players: &[&str]) -> String {
        let Self { value, best, .. } = self;
        let player = players[self.player];
        match (self.mistake, value == best) {
            (true, _) => format!("A mistake: it turns a {best} for {player} into a {value}."),
            (_, true) => format!("That keeps a {value} for {player}."),
            (_, false) => format!("That is a {value} for {player}, where the best is a {best}."),
        }
    }
}

/// The legal move that `text` stands for. The error says why it is none, and lists those that are.
pub fn choose(position: &dyn Position, board: Board, text: &str) -> Result<Move> {
    position.read(text).map_err(|error| {
        let legal = match (!position.is_broad()).then(|| position.moves()) {
            Some(Ok(moves)) if moves.is_empty() => {
                ". The game is over: there is no legal move".into()
            }
            Some(Ok(moves)) => {
                format!(
                    ". Legal moves: {}",
                    board.spell_some(moves.iter().map(|(choice, _)| choice), 30)
                )
            }
            _ => String::new(),
        };
        error
            .prefixed(format!("{} is not legal: ", quoted(text)))
            .suffixed(legal)
    })
}

impl Board<'_> {
    pub(crate) fn spell_some<'m>(
        self,
        moves: impl ExactSizeIterator<Item = &'m Move>,
        most: usize,
    ) -> String {
        notation::some(moves.map(|choice| self.spell(choice)), most, " | ")
    }
}

/// Makes a legal move. A mistake worsens its maker's outcome or, in a puzzle, makes the solution longer.
pub fn make(position: &mut dyn Position, choice: Move) -> Result<Played> {
    let (best, player, told, steps) = (
        position.value(),
        position.turn(),
        position.tell(&choice),
        position.steps(&choice),
    );
    position.play(&choice)?;
    let value = position.value().before_move(position.turn() == player);
    let mistake = if position.players().len() == 1 {
        value != best
    } else {
        value.outcome() < best.outcome()
    };
    Ok(Played {
        choice,
        player,
        told,
        steps,
        value,
        best,
        mistake,
    })
}

/// Some given moves, and then best play.
pub struct Story {
    pub plies: Vec<Played>,
    /// The pieces before each ply, and after the last.
    pub pieces: Vec<Vec<Piece>>,
    pub given: usize,
    /// Why the story stops before the game does.
    pub cut: Option<String>,
}

impl Story {
    /// Best play goes on for at most `line` plies, and in a draw until a position comes again.
    pub fn new(answer: &dyn Answer, board: Board, given: &[String], line: usize) -> Result<Self> {
        let mut position = answer.start();
        let mut story = Self {
            plies: position.follow(board, given)?,
            pieces: Vec::new(),
            given: given.len(),
            cut: None,
        };
        let mut seen = foldhash::HashSet::default();
        while let Some(choice) = position.best()? {
            if position.value() == Value::DRAW && !seen.insert((position.pieces(), position.turn()))
            {
                story.cut = Some("From there the play repeats for ever.".into());
            } else if story.plies.len() - story.given == line {
                story.cut = Some(Self::cut_after(story.plies.len()));
            } else {
                story.plies.push(make(&mut *position, choice)?);
                continue;
            }
            break;
        }
        let mut pieces = Vec::new();
        story.replay(answer, |_, position| {
            pieces.push(position.pieces());
            Ok(())
        })?;
        Ok(Self { pieces, ..story })
    }

    pub fn cut_after(plies: usize) -> String {
        format!(
            "Play goes on after the {} shown.",
            crate::error::count(plies as u64, "ply")
        )
    }

    /// Shows `visit` the position before each ply, and after the last.
    pub fn replay(
        &self,
        answer: &dyn Answer,
        mut visit: impl FnMut(usize, &dyn Position) -> Result<()>,
    ) -> Result<()> {
        let mut position = answer.start();
        for (index, ply) in self.plies.iter().enumerate() {
            visit(index, &*position)?;
            position.play(&ply.choice)?;
        }
        visit(self.plies.len(), &*position)
    }
}

impl dyn Position + '_ {
    /// Makes moves as a user typed them.
    pub fn follow(&mut self, board: Board, moves: &[String]) -> Result<Vec<Played>> {
        let follow = |(number, text): (u64, &String)| {
            let choice = choose(self, board, text)
                .map_err(|error| error.prefixed(format!("move {number}: ")))?;
            make(self, choice)
        };
        (1..).zip(moves).map(follow).collect()
    }
}
