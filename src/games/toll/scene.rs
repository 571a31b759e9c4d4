//! What a game of toll looks like.

use super::position::Payers;
use super::{FIRST, SECOND};
use crate::answer::{Depict, Mark, Piece, Scene, Tone};
use crate::error::Result;
use crate::limits::Limits;

impl Depict for Payers<'_> {
    fn scene(&self, _: &Limits) -> Result<Scene<'_>> {
        let mark = |vertex: usize| {
            let [first, second] = [FIRST, SECOND].map(|turn| {
                match self
                    .toll
                    .label(vertex as u32, turn)
                    .total(self.toll.is_real)
                {
                    Ok(Some(cost)) => cost.to_string(),
                    Ok(None) => "∞".into(),
                    Err(_) => "overflow".into(),
                }
            });
            Mark::new(Tone::Plain, format!("{first} | {second}"))
        };
        let legend = [(
            Tone::Plain,
            "the cost with the first player to move | with the second",
        )];
        Ok(Scene::new(mark, &legend))
    }

    fn pieces(&self) -> Vec<Piece> {
        vec![Piece::new(self.vertex, "token")]
    }
}
