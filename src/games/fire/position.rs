//! A game of fire in progress: its moves, its words and its scene.

use super::listing::Solved;
use crate::answer::{
    Depict, Layers, Mark, Move, ORDINALS, Piece, Play, Scene, Spread, Tell, Tone, Typed,
    ValuedMoves, name, noun, nouns, vertex_moves,
};
use crate::error::{Error, Result, count};
use crate::limits::Limits;
use crate::value::{Outcome, Value, best};

const PLAYERS: &[&str] = &["Nikolay", "Vladimir"];

/// The robot always stands on a vertex that is settled.
#[derive(Clone)]
pub struct Robot<'a, 'g> {
    solved: &'a Solved<'g>,
    vertex: u32,
}

impl<'a, 'g> Robot<'a, 'g> {
    pub fn new(solved: &'a Solved<'g>) -> Self {
        let vertex = solved.known().start;
        Self { solved, vertex }
    }

    fn today(&self) -> u32 {
        self.solved.known().day(self.vertex)
    }

    fn name(&self, vertex: u32) -> String {
        name(self.solved.known().graph, vertex)
    }

    /// Adds the fire to a scene.
    fn with_days<'s>(&'s self, mut scene: Scene<'s>) -> Result<Scene<'s>> {
        let days = &self.solved.whole()?.days;
        scene.layers = Some(Layers {
            of: days,
            title: layer_title,
        });
        scene.spread = Some(Spread {
            waves: days,
            last: self.today(),
            first_time: 1,
            label: "on fire",
            title: layer_title,
            meaning: "day on which a cell burns",
        });
        scene.legend.push((Tone::Spent, "on fire"));
        Ok(scene)
    }
}

impl Play for Robot<'_, '_> {
    fn value(&self) -> Value {
        self.solved.known().value_at(self.vertex)
    }

    fn turn(&self) -> usize {
        (self.today() as usize + 1) % 2
    }

    fn moves(&self, _: &Limits) -> Result<ValuedMoves<'_>> {
        let mut fire = self.solved.known();
        if !fire.knows_moves_at(self.vertex) {
            fire = self.solved.whole()?;
        }
        Ok(vertex_moves(fire.moves_at(self.vertex)))
    }

    fn best(&mut self) -> Result<Option<Move>> {
        let moves = self.solved.known().moves_at(self.vertex);
        Ok(best(moves).map(Move::Vertex))
    }

    fn read(&self, typed: &Typed) -> Result<Move> {
        let fire = self.solved.known();
        let next = typed.neighbor(fire.graph, self.vertex)?;
        let day = fire.day(next);
        if day <= self.today() {
            let next = self.name(next);
            return Err(Error::input(format!(
                "{next} has been on fire since day {day}"
            )));
        }
        Ok(Move::Vertex(next))
    }

    fn play(&mut self, choice: &Move) -> Result<()> {
        let next = choice.vertices()[0];
        if self.solved.known().value_at(next) == Value::DRAW {
            self.solved.whole()?;
        }
        self.vertex = next;
        Ok(())
    }
}

impl Tell for Robot<'_, '_> {
    fn players(&self) -> &'static [&'static str] {
        PLAYERS
    }

    fn rules(&self) -> String {
        "The fire spreads one layer a day. The players take turns to move the robot along an edge, \
         and only the next layer is safe. Whoever has no safe move loses."
            .into()
    }

    fn sentence(&self) -> String {
        let winner = PLAYERS[self.winner()];
        let ordinal = ORDINALS[self.winner()];
        let loser = PLAYERS[1 - self.winner()];
        let noun = noun(self.solved.known().graph);
        let place = self.name(self.vertex);
        let plies = self.value().plies().unwrap_or(0);
        let last_day = u64::from(self.today()) + plies;
        let when = match plies {
            0 => format!("on {noun} {place}"),
            _ => format!("in {} from {noun} {place}", count(plies, "ply")),
        };
        format!(
            "{winner} ({ordinal} player) wins {when}: \
             {loser} must move the robot into the fire on day {last_day}."
        )
    }

    fn reason(&self) -> String {
        let graph = self.solved.known().graph;
        let why = if self.value().plies() == Some(0) {
            "has no safe move".into()
        } else if self.value().outcome() == Outcome::Win {
            format!("can always move to a {} where the other loses", noun(graph))
        } else {
            format!("can only move to {} where the other wins", nouns(graph))
        };
        format!("{} {why}.", PLAYERS[self.turn()])
    }

    fn tell(&self, choice: &Move) -> String {
        let to = self.name(choice.vertices()[0]);
        format!("{} moves the robot to {to}.", PLAYERS[self.turn()])
    }
}

impl Depict for Robot<'_, '_> {
    fn scene(&self, _: &Limits) -> Result<Scene<'_>> {
        let fire = self.solved.whole()?;
        let mark = |vertex: usize| match fire.days[vertex] {
            0 => Mark::bare(Tone::Away),
            _ => Mark::valued(fire.value_at(vertex as u32)),
        };
        let legend = [
            (Tone::Won, "whoever is to move here wins, in so many plies"),
            (Tone::Lost, "whoever is to move here loses"),
            (Tone::Away, "never reached"),
        ];
        let mut scene = Scene::new(mark, &legend);
        scene.numbers = "plies left, with best play";
        scene.regions = &[Tone::Away];
        self.with_days(scene)
    }

    fn bare_scene(&self, _: &Limits) -> Result<Scene<'_>> {
        self.with_days(Scene::blank())
    }

    fn pieces(&self) -> Vec<Piece> {
        vec![Piece::new(self.vertex, "robot")]
    }
}

fn layer_title(day: u32) -> String {
    match day {
        0 => "never burns".into(),
        _ => format!("burns day {day}"),
    }
}
