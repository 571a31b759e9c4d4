//! The literal rules, for the engine. A position is the tokens' vertices in ascending order.

use super::Slide;
use crate::board::Graph;
use crate::engine::{Game, Moves};
use crate::value::Outcome;

#[derive(Clone, Copy, Debug)]
pub struct Rules<'a> {
    pub graph: &'a Graph,
    pub misere: bool,
}

impl Rules<'_> {
    /// The outcome for a player who cannot move.
    pub fn stuck(self) -> Outcome {
        if self.misere {
            Outcome::Win
        } else {
            Outcome::Loss
        }
    }
}

impl Game for Rules<'_> {
    type State = Vec<u32>;

    fn moves(&self, tokens: &Vec<u32>, moves: &mut Moves<Vec<u32>>) {
        for from in occupied(tokens) {
            for &to in self.graph.row(from).iter() {
                moves.push(slide(tokens, (from, to)));
            }
        }
    }

    fn outcome(&self, tokens: &Vec<u32>) -> Option<Outcome> {
        let is_dead_end = |&vertex: &u32| self.graph.row(vertex).is_empty();
        (self.misere && tokens.iter().all(is_dead_end)).then_some(Outcome::Win)
    }

    fn may_merge_states(&self) -> bool {
        false
    }
}

/// The vertices that hold a token, each once.
pub fn occupied(tokens: &[u32]) -> impl Iterator<Item = u32> {
    tokens.chunk_by(u32::eq).map(|pile| pile[0])
}

/// The tokens after a legal move.
pub fn slide(tokens: &[u32], (from, to): Slide) -> Vec<u32> {
    let mut tokens = tokens.to_vec();
    tokens.remove(tokens.partition_point(|&vertex| vertex < from));
    tokens.insert(tokens.partition_point(|&vertex| vertex < to), to);
    tokens
}
