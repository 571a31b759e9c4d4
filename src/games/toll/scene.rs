//! What a game of toll looks like: on each vertex, its cost with either player to move.

use super::position::Payers;
use super::{FIRST, SECOND, Toll};
use crate::answer::{Depict, Mark, Piece, Scene, Tone, brief_weight};
use crate::error::Result;
use crate::kernels::Label;
use crate::limits::Limits;

const LEGEND: &[(Tone, &str)] = &[
    (Tone::Won, "the first player can force an end from here"),
    (
        Tone::Plain,
        "whether the first player can force an end depends on who is to move",
    ),
    (
        Tone::Drawn,
        "the first player cannot force an end from here",
    ),
];

impl Toll<'_> {
    /// The cost from a vertex on, as a picture has it.
    pub(super) fn figure(&self, vertex: u32, turn: usize) -> String {
        match self.label(vertex, turn).total(self.is_real) {
            Ok(Some(cost)) => brief_weight(cost),
            Ok(None) => Mark::FOR_EVER.into(),
            Err(_) => "too much".into(),
        }
    }

    fn mark(&self, vertex: u32) -> Mark {
        let ends = |turn| self.label(vertex, turn) != Label::ENDLESS;
        let tone = match (ends(FIRST), ends(SECOND)) {
            (true, true) => Tone::Won,
            (false, false) => Tone::Drawn,
            _ => Tone::Plain,
        };
        let first = self.figure(vertex, FIRST);
        let second = self.figure(vertex, SECOND);
        Mark::new(tone, format!("1st: {first} · 2nd: {second}"))
    }
}

impl Depict for Payers<'_> {
    fn scene(&self, _: &Limits) -> Result<Scene<'_>> {
        Ok(Scene::new(|vertex| self.toll.mark(vertex as u32), LEGEND))
    }

    fn question(&self) -> String {
        "Can the first player force an end, and at what cost?".into()
    }

    fn pieces(&self) -> Vec<Piece> {
        vec![Piece::new(self.vertex, "token")]
    }
}
