//! Token, in its own words.

use super::{
    Answer, Fact, Mark, Move, ORDINALS, Piece, Position, Scene, Tone, VertexValue, name, notation,
};
use crate::error::{Error, Result, count};
use crate::games::token::{Token, slide};
use crate::value::Value;

struct Tokens<'a, 'g> {
    token: &'a Token<'g>,
    tokens: Vec<u32>,
    turn: usize,
}

impl Answer for Token<'_> {
    fn start(&self) -> Box<dyn Position + '_> {
        Box::new(Tokens {
            token: self,
            tokens: self.starts.clone(),
            turn: 0,
        })
    }

    fn verify(&self) -> Result<()> {
        self.verify()
    }

    fn values(&self) -> Vec<VertexValue> {
        (0..self.graph.vertex_count())
            .map(|vertex| (self.value_at(vertex), self.nimber_at(vertex)))
            .collect()
    }
}

impl Position for Tokens<'_, '_> {
    fn value(&self) -> Value {
        self.token.value_of(&self.tokens)
    }

    fn moves(&self) -> Result<Vec<(Move, Value)>> {
        let choice = |(from, to)| {
            if self.tokens.len() == 1 {
                Move::Vertex(to)
            } else {
                Move::Vertices(vec![from, to])
            }
        };
        Ok(self
            .token
            .moves_of(&self.tokens)
            .map(|(slide, value)| (choice(slide), value))
            .collect())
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

    fn read(&self, text: &str) -> Result<Move> {
        let graph = self.token.graph;
        if let [vertex] = self.tokens[..] {
            return notation::step(graph, vertex, text).map(Move::Vertex);
        }
        let ends = notation::vertices(graph, text, 2, "a token's vertex and where it goes")?;
        if !self.tokens.contains(&ends[0]) {
            return Err(Error::input(format!(
                "no token is on {}",
                name(graph, ends[0])
            )));
        }
        notation::edge(graph, ends[0], ends[1]).map(|()| Move::Vertices(ends))
    }

    fn players(&self) -> &'static [&'static str] {
        &["the first player", "the second player"]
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
            [vertex] => format!("from vertex {}", name(self.token.graph, vertex)),
            _ => format!("with {}", count(self.tokens.len() as u64, "token")),
        };
        let winner = ORDINALS[self.winner()];
        let stuck = if self.token.misere {
            "the winner"
        } else {
            "the other"
        };
        match (value.plies(), nimber) {
            (Some(plies), _) => {
                let nimber = nimber
                    .map(|nimber| format!(" The nimber is {nimber}."))
                    .unwrap_or_default();
                format!(
                    "The {winner} player wins in {} {place}: {stuck} runs out of moves.{nimber}",
                    count(plies, "ply")
                )
            }
            (None, Some(sum)) if value != Value::DRAW => {
                format!(
                    "The {winner} player wins {place}: the exclusive or of their nimbers is {sum}."
                )
            }
            (None, _) => format!("A draw {place}: either player can keep the game going for ever."),
        }
    }

    fn rules(&self) -> String {
        let token = if self.tokens.len() == 1 { "the" } else { "one" };
        let fate = if self.token.misere { "wins" } else { "loses" };
        format!(
            "The players take turns to move {token} token along an edge, and whoever cannot move {fate}."
        )
    }

    fn reason(&self) -> String {
        let nimbers = self
            .tokens
            .iter()
            .filter_map(|&vertex| Some(self.token.nimber_at(vertex)?.to_string()));
        match (self.token.nimber_of(&self.tokens), self.tokens.len()) {
            (_, 1) => "A vertex is won if some move leads to a lost one, and lost if all lead to won ones. Otherwise \
                       play goes round for ever. A number after * is a nimber: the least number that no next \
                       vertex has."
                .into(),
            (Some(sum), _) => format!(
                "A vertex's nimber, after the *, is the least number that no next vertex has. The player to \
                 move loses exactly if the tokens' nimbers cancel under exclusive or, and here {} gives {sum}.",
                notation::some(nimbers.collect::<Vec<_>>().into_iter(), 12, " xor ")
            ),
            (None, _) => "Nimbers do not decide this game, so every position of the tokens is played out.".into(),
        }
    }

    fn tell(&self, choice: &Move) -> String {
        let (from, to) = self.steps(choice)[0];
        let (from, to, token) = (
            name(self.token.graph, from),
            name(self.token.graph, to),
            if self.tokens.len() == 1 { "the" } else { "a" },
        );
        format!(
            "The {} player moves {token} token from {from} to {to}.",
            ORDINALS[self.turn]
        )
    }

    fn pieces(&self) -> Vec<Piece> {
        self.tokens
            .iter()
            .map(|&vertex| (vertex, "token"))
            .collect()
    }

    fn steps(&self, choice: &Move) -> Vec<(u32, u32)> {
        match *choice.vertices() {
            [from, to] => vec![(from, to)],
            ref to => vec![(self.tokens[0], to[0])],
        }
    }

    fn scene(&self) -> Result<Scene<'_>> {
        let mark = |vertex: usize| {
            let Mark { tone, note } = Mark::valued(self.token.value_at(vertex as u32));
            let nimber = self
                .token
                .nimber_at(vertex as u32)
                .map(|nimber| format!(" *{nimber}"));
            Mark {
                tone,
                note: note + &nimber.unwrap_or_default(),
            }
        };
        let lone = (self.tokens.len() > 1)
            .then_some("a lone token here is a win for its mover, in so many plies");
        let legend = [
            (
                Tone::Won,
                lone.unwrap_or("whoever is to move here wins, in so many plies"),
            ),
            (
                Tone::Lost,
                lone.map_or("whoever is to move here loses", |_| "a loss for its mover"),
            ),
            (Tone::Drawn, "draw"),
        ];
        Ok(Scene::new(mark, &legend))
    }
}
