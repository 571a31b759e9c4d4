//! A race with weights in progress: its moves and its words.

use super::{WeightedRace, verify};
use crate::answer::{
    Answer, Fact, Move, Play, Position, Tell, Typed, ValuedMoves, edge_moves, name,
};
use crate::error::{Error, Result, count};
use crate::limits::Limits;
use crate::value::Value;

impl Answer for WeightedRace<'_> {
    fn start(&self) -> Box<dyn Position + '_> {
        Box::new(Traveller {
            race: self,
            vertex: self.start,
            value: self.value,
        })
    }

    fn verify(&self, _: &Limits) -> Result<()> {
        verify::verify(self)
    }

    fn bytes(&self) -> u64 {
        // As much again is kept for the labels of the whole board.
        (2 * size_of_val(&self.route.labels[..]) + size_of_val(&self.on_line[..])) as u64
    }
}

#[derive(Clone)]
pub struct Traveller<'a> {
    pub(super) race: &'a WeightedRace<'a>,
    pub(super) vertex: u32,
    value: Value,
}

impl Play for Traveller<'_> {
    fn value(&self) -> Value {
        self.value
    }

    fn turn(&self) -> usize {
        0
    }

    fn moves(&self, limits: &Limits) -> Result<ValuedMoves<'_>> {
        if self.vertex == self.race.goal {
            return Ok(Box::new(std::iter::empty()));
        }
        let value_of = |to, weight| self.race.value_of(to, weight);
        edge_moves(self.race.graph, self.vertex, value_of, limits)
    }

    fn best(&mut self) -> Result<Option<Move>> {
        let best = self.race.best_at(self.vertex);
        Ok(best.map(|edge| Move::along(self.race.graph, self.vertex, edge)))
    }

    fn read(&self, typed: &Typed) -> Result<Move> {
        if self.vertex == self.race.goal {
            return Err(Error::input("the goal has been reached"));
        }
        let [cheapest, _] = typed.edges(self.race.graph, self.vertex)?;
        Ok(cheapest)
    }

    fn worth(&self, choice: &Move) -> Result<Option<Value>> {
        let (to, weight) = choice.edge();
        self.race.value_of(to, weight).map(Some)
    }

    fn play(&mut self, choice: &Move) -> Result<()> {
        let (to, _) = choice.edge();
        self.value = self.race.value_at(to)?;
        self.vertex = to;
        Ok(())
    }
}

impl Tell for Traveller<'_> {
    fn players(&self) -> &'static [&'static str] {
        &["Lala"]
    }

    fn rules(&self) -> String {
        "Lala wants to reach the goal along edges, each of which costs its weight, at the least cost.".into()
    }

    fn sentence(&self) -> String {
        let from = name(self.race.graph, self.vertex);
        let to = name(self.race.graph, self.race.goal);
        match self.value.cost().zip(self.value.plies()) {
            None => format!("A draw: no route leads from {from} to {to}."),
            Some((_, 0)) => format!("Lala wins: she is on the goal, {to}."),
            Some((cost, steps)) => {
                let steps = count(steps, "step");
                format!(
                    "Lala wins at a cost of {cost}, in {steps}: no route from {from} to {to} is cheaper."
                )
            }
        }
    }

    fn reason(&self) -> String {
        match self.value.cost() {
            Some(_) => {
                "Each vertex shows the cost from there to the goal: the least, over its edges, of the weight \
                 plus the cost at the other end. Her route takes such an edge each time."
            }
            None => "No edge leads from where she can get to the goal.",
        }
        .into()
    }

    fn tell(&self, choice: &Move) -> String {
        let (to, weight) = choice.edge();
        format!(
            "Lala steps to {}, which costs {weight}.",
            name(self.race.graph, to)
        )
    }

    fn facts(&self) -> Vec<Fact> {
        vec![Fact::new("steps", self.value.plies())]
    }

    fn praise(&self, is_best: bool) -> &'static str {
        if is_best {
            "You match the cheapest route"
        } else {
            "You arrive, but a route was cheaper"
        }
    }
}
