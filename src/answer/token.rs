//! Token, in its own words.

use super::{Answer, Fact, Move, Position, VertexValue, name};
use crate::error::{Result, count};
use crate::games::token::{Token, slide};
use crate::value::{Outcome, Value};

struct Tokens<'a, 'g> {
    token: &'a Token<'g>,
    tokens: Vec<u32>,
    turn: usize,
}

impl Answer for Token<'_> {
    fn start(&self) -> Box<dyn Position + '_> {
        Box::new(Tokens { token: self, tokens: self.starts.clone(), turn: 0 })
    }

    fn verify(&self) -> Result<()> {
        self.verify()
    }

    fn values(&self) -> Vec<VertexValue> {
        (0..self.graph.vertex_count()).map(|vertex| (self.value_at(vertex), self.nimber_at(vertex))).collect()
    }
}

impl Position for Tokens<'_, '_> {
    fn value(&self) -> Value {
        self.token.value_of(&self.tokens)
    }

    fn moves(&self) -> Result<Vec<(Move, Value)>> {
        let choice =
            |(from, to)| if self.tokens.len() == 1 { Move::Vertex(to) } else { Move::Vertices(vec![from, to]) };
        Ok(self.token.moves_of(&self.tokens).map(|(slide, value)| (choice(slide), value)).collect())
    }

    fn play(&mut self, choice: &Move) -> Result<()> {
        self.tokens = match choice {
            &Move::Vertex(to) => vec![to],
            Move::Vertices(ends) => slide(&self.tokens, (ends[0], ends[1])),
            Move::Cell(..) => return Ok(()),
        };
        self.turn ^= 1;
        Ok(())
    }

    fn turn(&self) -> usize {
        self.turn
    }

    fn facts(&self) -> Vec<Fact> {
        vec![("nimber", self.token.nimber_of(&self.tokens))]
    }

    fn sentence(&self) -> String {
        let (value, nimber) = (self.value(), self.token.nimber_of(&self.tokens));
        let place = match self.tokens[..] {
            [vertex] => format!("the token on {}", name(self.token.graph, vertex)),
            _ => count(self.tokens.len() as u64, "token"),
        };
        let winner = ["first", "second"][self.turn ^ usize::from(value.outcome() != Outcome::Win)];
        let stuck = if self.token.misere { "the winner" } else { "the other" };
        match (value.plies(), nimber) {
            (Some(plies), _) => {
                let nimber = nimber.map(|nimber| format!(" The nimber is {nimber}.")).unwrap_or_default();
                format!(
                    "The {winner} player wins in {}: with {place}, {stuck} runs out of moves.{nimber}",
                    count(plies, "ply")
                )
            }
            (None, Some(sum)) if value != Value::DRAW => {
                format!("The {winner} player wins: the nimbers of the {place} have the exclusive or {sum}.")
            }
            (None, _) => format!("A draw: with {place}, either player can keep the game going for ever."),
        }
    }
}
