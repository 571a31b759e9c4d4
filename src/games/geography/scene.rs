//! What a position of geography looks like.

use super::Walk;
use crate::answer::{Depict, Mark, Piece, Scene, Tone, name};
use crate::error::Result;
use crate::limits::Limits;

impl Walk<'_> {
    fn mark(&self, vertex: u32) -> Mark {
        if self.has_left(vertex) {
            return Mark::bare(Tone::Away);
        }
        match self.partner(vertex) {
            Some(partner) => Mark::new(Tone::Plain, format!("with {}", name(self.graph, partner))),
            None => Mark::bare(Tone::Lost),
        }
    }
}

impl Depict for Walk<'_> {
    fn scene(&self, _: &Limits) -> Result<Scene<'_>> {
        let legend = [
            (Tone::Plain, "in a pair"),
            (Tone::Lost, "in no pair"),
            (Tone::Away, "visited"),
        ];
        Ok(Scene::new(|vertex| self.mark(vertex as u32), &legend))
    }

    fn pieces(&self) -> Vec<Piece> {
        vec![Piece::new(self.token, "token")]
    }
}
