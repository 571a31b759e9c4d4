//! Cops and robber, in its own words.

use super::{Answer, Fact, Move, Position, name};
use crate::error::{Result, count};
use crate::games::cops::{Chase, Cops};
use crate::value::Value;

impl Answer for Cops<'_> {
    fn start(&self) -> Box<dyn Position + '_> {
        Box::new(Chase::new(self))
    }

    fn verify(&self) -> Result<()> {
        self.verify()
    }
}

impl Chase<'_> {
    fn choice(&self, vertices: Vec<u32>) -> Move {
        if self.cops_to_move() { Move::Vertices(vertices) } else { Move::Vertex(vertices[0]) }
    }
}

impl Position for Chase<'_> {
    fn value(&self) -> Value {
        self.value
    }

    fn moves(&self) -> Result<Vec<(Move, Value)>> {
        Ok(self.moves()?.into_iter().map(|(vertices, value)| (self.choice(vertices), value)).collect())
    }

    fn best(&mut self) -> Result<Option<Move>> {
        Ok(Chase::best(self)?.map(|vertices| self.choice(vertices)))
    }

    fn play(&mut self, choice: &Move) -> Result<()> {
        self.play(choice.vertices())
    }

    fn turn(&self) -> usize {
        usize::from(!self.cops_to_move())
    }

    fn facts(&self) -> Vec<Fact> {
        vec![("cop_number", self.game.cop_number()), ("rounds", self.rounds())]
    }

    fn sentence(&self) -> String {
        let cops = self.game.placement().len() as u64;
        let (squad, catch) = (count(cops, "cop"), if cops == 1 { "catches" } else { "catch" });
        let when = match (self.rounds(), self.robber.filter(|_| self.is_over())) {
            (None, _) => return format!("A draw: the robber escapes from {squad} for ever."),
            (_, Some(robber)) => {
                return format!("The cops win: the robber is caught on {}.", name(self.game.graph, robber));
            }
            (Some(0), _) => "at once, since no vertex is free".into(),
            (Some(rounds), _) => format!("in {}", count(rounds, "round")),
        };
        match self.game.cop_number().filter(|_| self.played == 0) {
            None => format!("The cops win: {squad} {catch} the robber {when}."),
            Some(1) => format!("The cop number is 1: a lone cop catches the robber {when}."),
            Some(_) => format!(
                "The cop number is {cops}: the robber escapes from {}, but {squad} catch him {when}.",
                count(cops - 1, "cop")
            ),
        }
    }
}
