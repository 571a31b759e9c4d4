//! Fire, in its own words.

use super::{Answer, Fact, Mark, Move, ORDINALS, Piece, Position, Scene, Tone, name, notation};
use crate::error::{Error, Result, count};
use crate::games::fire::Fire;
use crate::value::{Outcome, Value};

static PLAYERS: [&str; 2] = ["Nikolay", "Vladimir"];

struct Robot<'a> {
    fire: &'a Fire<'a>,
    vertex: u32,
}

impl Answer for Fire<'_> {
    fn start(&self) -> Box<dyn Position + '_> {
        Box::new(Robot {
            fire: self,
            vertex: self.start,
        })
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
        Ok(self
            .fire
            .moves_at(self.vertex)
            .map(|(next, value)| (Move::Vertex(next), value))
            .collect())
    }

    fn play(&mut self, choice: &Move) -> Result<()> {
        if let Move::Vertex(next) = *choice {
            self.vertex = next;
        }
        Ok(())
    }

    fn read(&self, text: &str) -> Result<Move> {
        let next = notation::step(self.fire.graph, self.vertex, text)?;
        match u64::from(self.fire.days[next as usize]) {
            day if day > self.day() => Ok(Move::Vertex(next)),
            day => Err(Error::input(format!(
                "{} has been on fire since day {day}",
                name(self.fire.graph, next)
            ))),
        }
    }

    fn players(&self) -> &'static [&'static str] {
        &PLAYERS
    }

    fn turn(&self) -> usize {
        (self.day() as usize + 1) % 2
    }

    fn facts(&self) -> Vec<Fact> {
        Vec::new()
    }

    fn sentence(&self) -> String {
        let (value, place) = (self.value(), name(self.fire.graph, self.vertex));
        let (winner, plies) = (self.winner(), value.plies().unwrap_or(0));
        format!(
            "{} ({} player) wins {} vertex {place}: {} must move the robot into the fire on day {}.",
            PLAYERS[winner],
            ORDINALS[winner],
            if plies == 0 {
                "on".into()
            } else {
                format!("in {} from", count(plies, "ply"))
            },
            PLAYERS[1 - winner],
            self.day() + plies
        )
    }

    fn rules(&self) -> String {
        "The fire spreads one layer a day. The players take turns to move the robot along an edge, and only the next \
         layer is safe. Whoever has no safe move loses."
            .into()
    }

    fn reason(&self) -> String {
        let why = match self.value().plies() {
            Some(0) => "has no safe move",
            _ if self.value().outcome() == Outcome::Win => {
                "can always move to a vertex where the other loses"
            }
            _ => "can only move to vertices where the other wins",
        };
        format!("{} {why}.", PLAYERS[self.turn()])
    }

    fn tell(&self, choice: &Move) -> String {
        format!(
            "{} moves the robot to {}.",
            PLAYERS[self.turn()],
            name(self.fire.graph, choice.vertices()[0])
        )
    }

    fn pieces(&self) -> Vec<Piece> {
        vec![(self.vertex, "robot")]
    }

    fn scene(&self) -> Result<Scene<'_>> {
        let days = &self.fire.days[..];
        let mark = move |vertex: usize| match days[vertex] {
            0 => Mark::bare(Tone::Away),
            _ => Mark::valued(self.fire.value_at(vertex as u32)),
        };
        let legend = [
            (Tone::Won, "whoever is to move here wins, in so many plies"),
            (Tone::Lost, "whoever is to move here loses"),
            (Tone::Away, "never reached"),
        ];
        let title = |day| {
            if day == 0 {
                "never burns".into()
            } else {
                format!("burns day {day}")
            }
        };
        Ok(Scene {
            layers: Some((days, title)),
            burnt: self.day() as u32,
            ..Scene::new(mark, &legend)
        })
    }
}
