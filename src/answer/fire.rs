//! Fire, in its own words.

use super::{Answer, Fact, Move, Position, name};
use crate::error::{Result, count};
use crate::games::fire::Fire;
use crate::value::{Outcome, Value};

const PLAYERS: [&str; 2] = ["Nikolay", "Vladimir"];

struct Robot<'a> {
    fire: &'a Fire<'a>,
    vertex: u32,
}

impl Answer for Fire<'_> {
    fn start(&self) -> Box<dyn Position + '_> {
        Box::new(Robot { fire: self, vertex: self.start })
    }

    fn verify(&self) -> Result<()> {
        self.verify()
    }
}

impl Robot<'_> {
    fn day(&self) -> u64 {
        self.fire.days[self.vertex as usize].into()
    }
}

impl Position for Robot<'_> {
    fn value(&self) -> Value {
        self.fire.value_at(self.vertex)
    }

    fn moves(&self) -> Result<Vec<(Move, Value)>> {
        Ok(self.fire.moves_at(self.vertex).map(|(next, value)| (Move::Vertex(next), value)).collect())
    }

    fn play(&mut self, choice: &Move) -> Result<()> {
        if let Move::Vertex(next) = *choice {
            self.vertex = next;
        }
        Ok(())
    }

    fn turn(&self) -> usize {
        (self.day() as usize + 1) % 2
    }

    fn facts(&self) -> Vec<Fact> {
        Vec::new()
    }

    fn sentence(&self) -> String {
        let (value, place) = (self.value(), name(self.fire.graph, self.vertex));
        let (winner, plies) = (self.turn() ^ usize::from(value.outcome() != Outcome::Win), value.plies().unwrap_or(0));
        format!(
            "{} ({} player) wins in {}: with the robot on {place}, {} must move it into the fire on day {}.",
            PLAYERS[winner],
            ["first", "second"][winner],
            count(plies, "ply"),
            PLAYERS[1 - winner],
            self.day() + plies
        )
    }
}
