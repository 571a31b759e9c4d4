//! A position of geography in words.

use super::Walk;
use crate::answer::{Move, ORDINALS, Play, Tell, UNNAMED_PLAYERS, name, noun, nouns};

impl Tell for Walk<'_> {
    fn players(&self) -> &'static [&'static str] {
        UNNAMED_PLAYERS
    }

    fn rules(&self) -> String {
        let noun = noun(self.graph);
        format!(
            "The players take turns to move the token along an edge to a {noun} where it has never \
             been, and whoever cannot move loses."
        )
    }

    fn sentence(&self) -> String {
        let winner = ORDINALS[self.winner()];
        let here = name(self.graph, self.token);
        if self.is_over() {
            return format!("The {winner} player wins: the token on {here} has nowhere new to go.");
        }
        let pairing = match self.plies {
            0 => "largest pairing of neighbours",
            _ => "largest pairing of the neighbours that remain",
        };
        let why = if self.winner() == self.turn() {
            format!("every {pairing} gives it a partner")
        } else {
            format!("a {pairing} leaves it out")
        };
        let noun = noun(self.graph);
        format!("The {winner} player wins from {noun} {here}: {why}.")
    }

    fn reason(&self) -> String {
        let winner = ORDINALS[self.winner()];
        let loser = ORDINALS[1 - self.winner()];
        let here = name(self.graph, self.token);
        if self.is_over() {
            let noun = noun(self.graph);
            return format!(
                "The {loser} player is to move, but no edge leads from {here} to a new {noun}."
            );
        }
        let nouns = nouns(self.graph);
        let why = if self.winner() == self.turn() {
            format!(
                "No such pairing can leave {here} out. The {loser} player can only reach paired \
                 {nouns}, or else shifting the pairs along the token's way would do just that."
            )
        } else {
            format!(
                "They leave {here} out. The {loser} player can only reach paired {nouns}, or \
                 else shifting the pairs along the token's way would make one more."
            )
        };
        format!(
            "The {winner} player always moves the token to the other end of its pair, and so \
             never runs out of moves. The pairs join neighbours, and are as many as can be. {why}"
        )
    }

    fn tell(&self, choice: &Move) -> String {
        let player = ORDINALS[self.turn()];
        let from = name(self.graph, self.token);
        let to = name(self.graph, choice.vertices()[0]);
        format!("The {player} player moves the token from {from} to {to}.")
    }
}
