//! What a position of geography looks like: where the token has been, and the pairs by which the winner moves.

use super::Walk;
use crate::answer::{Depict, Mark, Pairs, Piece, Scene, Tone};
use crate::error::Result;
use crate::limits::Limits;

const VISITED: (Tone, &str) = (Tone::Away, "visited: the token cannot return");

impl Walk<'_> {
    fn bare_mark(&self, vertex: u32) -> Mark {
        if self.has_left(vertex) {
            return Mark::new(Tone::Away, "visited");
        }
        Mark::bare(Tone::Plain)
    }

    fn mark(&self, vertex: u32) -> Mark {
        if self.has_left(vertex) || self.partner(vertex).is_some() {
            return self.bare_mark(vertex);
        }
        Mark::new(Tone::Lost, "single")
    }
}

impl Depict for Walk<'_> {
    fn scene(&self, _: &Limits) -> Result<Scene<'_>> {
        let legend = [(Tone::Lost, "single: in no pair"), VISITED];
        let mut scene = Scene::new(|vertex| self.mark(vertex as u32), &legend);
        scene.pairs = Some(Pairs {
            partner: Box::new(|vertex| self.partner(vertex)),
            meaning: "pair: the winner always moves to its other end",
        });
        Ok(scene)
    }

    fn bare_scene(&self, _: &Limits) -> Result<Scene<'_>> {
        let mark = |vertex| self.bare_mark(vertex as u32);
        Ok(Scene::new(mark, &[VISITED]))
    }

    fn search_size(&self) -> u64 {
        if self.has_choice() {
            self.graph.size()
        } else {
            0
        }
    }

    fn pieces(&self) -> Vec<Piece> {
        vec![Piece::new(self.token, "token")]
    }
}
