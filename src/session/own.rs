//! A session in a user's own game, whose solution it borrows.

use super::{Played, Session, Stage};
use crate::answer::own::{OwnGame, OwnPosition};
use crate::answer::{Move, Play, Playable};
use crate::error::Result;
use crate::limits::Limits;

/// A user's own game, at some point of play.
pub struct InOwnGame<'a> {
    game: &'a OwnGame<'a>,
    position: OwnPosition<'a>,
}

impl<'a> Session<InOwnGame<'a>> {
    /// A session at the game's start.
    pub(crate) fn of_own_game(game: &'a OwnGame<'a>) -> Result<Self> {
        let position = OwnPosition::start(game)?;
        Ok(Self::on(InOwnGame { game, position }))
    }

    pub(crate) fn own_position(&self) -> &OwnPosition<'a> {
        &self.stage.position
    }
}

impl Stage for InOwnGame<'_> {
    fn position(&self) -> &dyn Playable {
        &self.position
    }

    fn best(&mut self) -> Result<Option<Move>> {
        self.position.best()
    }

    fn play(&mut self, choice: Move) -> Result<Played> {
        Played::make_in_words(&mut self.position, choice)
    }

    fn replay(&mut self, history: &[Played]) -> Result<()> {
        let mut replayed = OwnPosition::start(self.game)?;
        for played in history {
            replayed.play(&played.choice)?;
        }
        self.position = replayed;
        Ok(())
    }

    fn spell(&self, choice: &Move) -> String {
        choice.label().into()
    }

    fn begin(&self) -> Limits {
        self.game.limits.renewed()
    }
}
