//! What a race with weights looks like.

use super::position::Traveller;
use crate::answer::{Depict, Mark, Piece, Scene, Tone};
use crate::error::Result;
use crate::limits::Limits;

impl Depict for Traveller<'_> {
    fn scene(&self, _: &Limits) -> Result<Scene<'_>> {
        let mark = |vertex: usize| match self.race.labels[vertex].total(self.race.is_real) {
            Ok(Some(cost)) => Mark::new(Tone::Won, format!("{cost} to go")),
            Ok(None) => Mark::bare(Tone::Drawn),
            Err(_) => Mark::new(Tone::Won, "overflow"),
        };
        let legend = [
            (Tone::Won, "the least cost from here to the goal"),
            (Tone::Drawn, "no route to the goal"),
        ];
        Ok(Scene::new(mark, &legend))
    }

    fn pieces(&self) -> Vec<Piece> {
        vec![
            Piece::new(self.vertex, "Lala"),
            Piece::new(self.race.goal, "goal"),
        ]
    }
}
