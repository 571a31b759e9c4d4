//! What an escape looks like.

use super::position::Fugitive;
use crate::answer::{Depict, Mark, Piece, Scene, Tone};
use crate::error::Result;
use crate::limits::Limits;

impl Depict for Fugitive<'_, '_> {
    fn scene(&self, limits: &Limits) -> Result<Scene<'_>> {
        let ground = &self.escape.ground;
        let times = ground.burn_times(limits)?;
        let mark = move |vertex: usize| {
            let vertex = vertex as u32;
            let tone = if ground.is_exit(vertex) {
                Tone::Won
            } else {
                Tone::Plain
            };
            match times.of(vertex) {
                Some(time) => Mark::new(tone, format!("burns {time}")),
                None => Mark::bare(tone),
            }
        };
        Ok(Scene::new(mark, &[(Tone::Won, "exit")]))
    }

    fn pieces(&self) -> Vec<Piece> {
        vec![Piece::new(self.course.spot.vertex, "runner")]
    }
}
