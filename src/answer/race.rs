//! Race, in its own words.

use super::{Answer, Fact, Move, Position, name};
use crate::error::{Result, count};
use crate::games::race::Race;
use crate::value::Value;

struct Runner<'a> {
    race: &'a Race<'a>,
    vertex: u32,
    played: u64,
}

impl Answer for Race<'_> {
    fn start(&self) -> Box<dyn Position + '_> {
        Box::new(Runner { race: self, vertex: self.start, played: 0 })
    }

    fn verify(&self) -> Result<()> {
        self.verify()
    }
}

impl Position for Runner<'_> {
    fn value(&self) -> Value {
        self.race.value_at(self.vertex, self.played)
    }

    fn moves(&self) -> Result<Vec<(Move, Value)>> {
        Ok(self.race.moves_at(self.vertex, self.played).map(|(next, value)| (Move::Vertex(next), value)).collect())
    }

    fn best(&mut self) -> Result<Option<Move>> {
        Ok(self.race.best_at(self.vertex, self.played).map(Move::Vertex))
    }

    fn play(&mut self, choice: &Move) -> Result<()> {
        if let Move::Vertex(next) = *choice {
            (self.vertex, self.played) = (next, self.played + 1);
        }
        Ok(())
    }

    fn turn(&self) -> usize {
        0
    }

    fn facts(&self) -> Vec<Fact> {
        vec![("steps", self.race.steps_at(self.vertex, self.played))]
    }

    fn sentence(&self) -> String {
        let Race { graph, goal, players, .. } = *self.race;
        let (from, to) = (name(graph, self.vertex), name(graph, goal));
        match (self.value().plies().zip(self.race.steps_at(self.vertex, self.played)), players) {
            (Some((0, _)), _) => format!("Lala wins: she is on the goal, {to}."),
            (Some((_, steps)), 1) => {
                format!("Lala wins in {}: no route from {from} to {to} is shorter.", count(steps, "step"))
            }
            (Some((plies, steps)), _) => format!(
                "Lala wins in {} of her own: {players} players push the token from {from} to {to} in {}.",
                count(steps, "step"),
                count(plies, "ply")
            ),
            (None, 1) => format!("A draw: no route leads from {from} to {to}."),
            (None, _) => {
                format!("A draw: among {players} players, no walk from {from} first touches {to} on Lala's move.")
            }
        }
    }
}
