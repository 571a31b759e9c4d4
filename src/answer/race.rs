//! Race, in its own words.

use std::cell::OnceCell;

use super::{Answer, Fact, Mark, Move, Piece, Position, Scene, Tone, name, notation};
use crate::error::{Error, Result, count};
use crate::games::race::Race;
use crate::kernels::{Layers, Until};
use crate::limits::Limits;
use crate::value::Value;

struct Runner<'a> {
    race: &'a Race<'a>,
    vertex: u32,
    played: u64,
    /// Each vertex's distance from the start plus 1, which only a scene needs.
    depths: OnceCell<Vec<u32>>,
}

impl Answer for Race<'_> {
    fn start(&self) -> Box<dyn Position + '_> {
        Box::new(Runner {
            race: self,
            vertex: self.start,
            played: 0,
            depths: OnceCell::new(),
        })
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
        Ok(self
            .race
            .moves_at(self.vertex, self.played)
            .map(|(next, value)| (Move::Vertex(next), value))
            .collect())
    }

    fn best(&mut self) -> Result<Option<Move>> {
        Ok(self
            .race
            .best_at(self.vertex, self.played)
            .map(Move::Vertex))
    }

    fn play(&mut self, choice: &Move) -> Result<()> {
        if let Move::Vertex(next) = *choice {
            (self.vertex, self.played) = (next, self.played + 1);
        }
        Ok(())
    }

    fn read(&self, text: &str) -> Result<Move> {
        if self.vertex == self.race.goal {
            return Err(Error::input("the goal has been reached"));
        }
        notation::step(self.race.graph, self.vertex, text).map(Move::Vertex)
    }

    fn players(&self) -> &'static [&'static str] {
        &["Lala"]
    }

    fn turn(&self) -> usize {
        0
    }

    fn facts(&self) -> Vec<Fact> {
        vec![("steps", self.race.steps_at(self.vertex, self.played))]
    }

    fn sentence(&self) -> String {
        let Race {
            graph,
            goal,
            players,
            ..
        } = *self.race;
        let (from, to) = (name(graph, self.vertex), name(graph, goal));
        match (
            self.value()
                .plies()
                .zip(self.race.steps_at(self.vertex, self.played)),
            players,
        ) {
            (Some((0, _)), _) => format!("Lala wins: she is on the goal, {to}."),
            (Some((_, steps)), 1) => {
                format!(
                    "Lala wins in {}: no route from {from} to {to} is shorter.",
                    count(steps, "step")
                )
            }
            (Some((plies, steps)), _) => format!(
                "Lala wins in {} of her own: {players} players push the token from {from} to {to} in {}.",
                count(steps, "step"),
                count(plies, "ply")
            ),
            (None, _) if self.vertex == goal => {
                format!("A draw: the token has touched {to} on another player's move.")
            }
            (None, 1) => format!("A draw: no route leads from {from} to {to}."),
            (None, _) => {
                format!(
                    "A draw: among {players} players, no walk from {from} first touches {to} on Lala's move."
                )
            }
        }
    }

    fn rules(&self) -> String {
        match u64::from(self.race.players) {
            1 => "Lala wants to reach the goal along edges, in the fewest steps.".into(),
            players => format!(
                "{players} players take turns to push a token along edges. Lala wants it to first touch the goal on \
                 a move of hers (1, {}, {}, …), as soon as can be.",
                players + 1,
                2 * players + 1
            ),
        }
    }

    fn reason(&self) -> String {
        let why = match (self.race.players, self.value().plies()) {
            (1, Some(_)) => {
                "A step gains at most one layer, so no route beats one that gains a layer each time."
            }
            (1, None) => "No edge leads from where she can get to the goal.",
            (_, Some(_)) => "Every shorter walk to the goal arrives on another's move.",
            (_, None) => "No walk does, however it winds.",
        };
        format!("The layers hold the vertices by their distance from the start. {why}")
    }

    fn tell(&self, choice: &Move) -> String {
        let to = name(self.race.graph, choice.vertices()[0]);
        match self.played % u64::from(self.race.players) {
            0 => format!("Lala steps to {to}."),
            other => format!("Player {} pushes the token to {to}.", other + 1),
        }
    }

    fn pieces(&self) -> Vec<Piece> {
        vec![
            (
                self.vertex,
                if self.race.players == 1 {
                    "Lala"
                } else {
                    "token"
                },
            ),
            (self.race.goal, "goal"),
        ]
    }

    fn scene(&self) -> Result<Scene<'_>> {
        let Race {
            graph,
            start,
            players,
            ..
        } = *self.race;
        let depths = match self.depths.get() {
            Some(depths) => depths,
            None => {
                let layers = Layers::search(
                    &graph.csr,
                    !graph.is_directed(),
                    start,
                    Until::End,
                    &Limits::default(),
                )?;
                self.depths.get_or_init(|| layers.into_depths())
            }
        };
        let mark = move |vertex: usize| match (
            u64::from(depths[vertex]),
            self.race.value_at(vertex as u32, 1).plies(),
        ) {
            (0, _) => Mark::bare(Tone::Away),
            (_, _) if players > 1 => Mark::bare(Tone::Plain),
            (_, None) => Mark::bare(Tone::Drawn),
            (depth, Some(left)) => {
                let direct = Some(depth - 1 + left) == self.race.value().plies();
                Mark {
                    tone: if direct { Tone::Won } else { Tone::Plain },
                    note: format!("{left} to go"),
                }
            }
        };
        let legend = [
            (Tone::Won, "on a shortest route"),
            (Tone::Plain, "on a longer route"),
            (Tone::Drawn, "no route to the goal"),
            (Tone::Away, "never reached"),
        ];
        let title = |depth: u32| match depth {
            0 => "not reached".into(),
            1 => "start".into(),
            _ => count(u64::from(depth) - 1, "step"),
        };
        Ok(Scene {
            layers: Some((depths, title)),
            ..Scene::new(mark, &legend[if players > 1 { 3 } else { 0 }..])
        })
    }
}
