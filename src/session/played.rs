//! A move that has been made, and what it was worth.

use crate::answer::{Move, Position, Step};
use crate::error::Result;
use crate::value::Value;

/// A move that has been made.
#[derive(Clone)]
pub struct Played {
    /// The move.
    pub choice: Move,
    /// Its maker: 0 for the first player, 1 for the second.
    pub player: usize,
    /// The move as a sentence.
    pub told: String,
    /// Its value for its maker.
    pub value: Value,
    /// The best value that was to be had.
    pub best: Value,
    /// Whether it worsens its maker's outcome or, in a puzzle, makes the solution longer.
    pub mistake: bool,
    pub(crate) steps: Vec<Step>,
}

impl Played {
    /// Makes a legal move.
    pub(super) fn make(position: &mut dyn Position, choice: Move) -> Result<Self> {
        let best = position.value();
        let player = position.turn();
        let told = position.tell(&choice);
        let steps = position.steps(&choice);
        position.play(&choice)?;

        let keeps_turn = position.turn() == player;
        let value = position.value().before_move(keeps_turn);
        let mistake = if position.is_puzzle() {
            value != best
        } else {
            value.outcome() < best.outcome()
        };
        Ok(Self {
            choice,
            player,
            told,
            value,
            best,
            mistake,
            steps,
        })
    }

    /// What the move is worth, as a sentence.
    pub(crate) fn verdict(&self, players: &[&str]) -> String {
        let Self { value, best, .. } = self;
        let player = players[self.player];
        if self.mistake {
            format!("A mistake: it turns a {best} for {player} into a {value}.")
        } else if value == best {
            format!("That keeps a {value} for {player}.")
        } else {
            format!("That is a {value} for {player}, where the best is a {best}.")
        }
    }

    /// About the memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(self.choice.vertices())
            + self.told.len()
            + size_of_val(&self.steps[..])
    }
}
