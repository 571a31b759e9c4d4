//! A race in progress: its moves, its words and its scene.

use super::Race;
use super::listing::Solved;
use crate::answer::{
    Depict, Fact, Goals, Layers, Mark, Move, Piece, Play, Scene, Tell, Tone, Typed, ValuedMoves,
    name, vertex_moves,
};
use crate::error::{Error, Result, count};
use crate::limits::Limits;
use crate::value::Value;

#[derive(Clone)]
pub struct Runner<'a> {
    solved: &'a Solved<'a>,
    vertex: u32,
    played: u64,
}

impl<'a> Runner<'a> {
    pub fn new(solved: &'a Solved<'a>) -> Self {
        Self {
            solved,
            vertex: solved.race.start,
            played: 0,
        }
    }

    fn race(&self) -> &'a Race<'a> {
        &self.solved.race
    }

    fn is_shared(&self) -> bool {
        self.race().players > 1
    }

    fn is_over(&self) -> bool {
        self.vertex == self.race().goal
    }

    fn own_steps(&self) -> Option<u64> {
        self.race().steps_at(self.vertex, self.played)
    }

    fn name(&self, vertex: u32) -> String {
        name(self.race().graph, vertex)
    }

    fn goals(&self) -> Goals<'a> {
        Goals {
            vertices: std::slice::from_ref(&self.race().goal),
            name: "goal",
        }
    }

    /// The mark of a vertex in this `layer` from the start.
    fn mark(&self, vertex: u32, layer: u32) -> Mark {
        if layer == 0 {
            return Mark::bare(Tone::Away);
        }
        if self.is_shared() {
            return Mark::bare(Tone::Plain);
        }
        let Some(left) = self.race().value_at(vertex, 1).plies() else {
            return Mark::bare(Tone::Drawn);
        };
        let through_here = u64::from(layer) - 1 + left;
        let is_shortest = Some(through_here) == self.race().value().plies();
        let tone = if is_shortest { Tone::Won } else { Tone::Plain };
        Mark::new(tone, format!("{left} to go")).with_number(left)
    }
}

impl Play for Runner<'_> {
    fn value(&self) -> Value {
        self.race().value_at(self.vertex, self.played)
    }

    fn turn(&self) -> usize {
        0
    }

    fn moves(&self, _: &Limits) -> Result<ValuedMoves<'_>> {
        let moves = self.race().moves_at(self.vertex, self.played);
        Ok(vertex_moves(moves))
    }

    fn best(&mut self) -> Result<Option<Move>> {
        Ok(self
            .race()
            .best_at(self.vertex, self.played)
            .map(Move::Vertex))
    }

    fn read(&self, typed: &Typed) -> Result<Move> {
        if self.is_over() {
            return Err(Error::input("the goal has been reached"));
        }
        typed
            .neighbor(self.race().graph, self.vertex)
            .map(Move::Vertex)
    }

    fn play(&mut self, choice: &Move) -> Result<()> {
        self.vertex = choice.vertices()[0];
        self.played += 1;
        Ok(())
    }
}

impl Tell for Runner<'_> {
    fn players(&self) -> &'static [&'static str] {
        &["Lala"]
    }

    fn rules(&self) -> String {
        if !self.is_shared() {
            return "Lala wants to reach the goal along edges, in the fewest steps.".into();
        }
        let players = u64::from(self.race().players);
        let second = players + 1;
        let third = 2 * players + 1;
        format!(
            "{players} players take turns to push a token along edges. Lala wants it to first \
             touch the goal on a move of hers (1, {second}, {third}, …), as soon as can be."
        )
    }

    fn sentence(&self) -> String {
        let players = self.race().players;
        let from = self.name(self.vertex);
        let to = self.name(self.race().goal);
        let Some((plies, steps)) = self.value().plies().zip(self.own_steps()) else {
            return if self.is_over() {
                format!("A draw: the token has touched {to} on another player's move.")
            } else if self.is_shared() {
                format!(
                    "A draw: among {players} players, \
                     no walk from {from} first touches {to} on Lala's move."
                )
            } else {
                format!("A draw: no route leads from {from} to {to}.")
            };
        };
        let steps = count(steps, "step");
        if plies == 0 {
            format!("Lala wins: she is on the goal, {to}.")
        } else if self.is_shared() {
            let plies = count(plies, "ply");
            format!(
                "Lala wins in {steps} of her own: \
                 {players} players push the token from {from} to {to} in {plies}."
            )
        } else {
            format!("Lala wins in {steps}: no route from {from} to {to} is shorter.")
        }
    }

    fn reason(&self) -> String {
        let is_maze = self.race().graph.maze().is_some();
        let why = match (self.is_shared(), self.value().plies()) {
            (false, Some(_)) if is_maze => {
                "A step lowers the number in her cell by one at most, so no route beats one that lowers it each time."
            }
            (false, None) if is_maze => "Walls part her from the goal.",
            (false, Some(_)) => {
                "A step gains at most one layer, so no route beats one that gains a layer each time."
            }
            (false, None) => "No edge leads from where she can get to the goal.",
            (true, Some(_)) => "Every shorter walk to the goal arrives on another's move.",
            (true, None) => "No walk does, however it winds.",
        };
        if is_maze {
            return why.into();
        }
        format!("The layers hold the vertices by their distance from the start. {why}")
    }

    fn tell(&self, choice: &Move) -> String {
        let to = self.name(choice.vertices()[0]);
        match self.played % u64::from(self.race().players) {
            0 => format!("Lala steps to {to}."),
            other => format!("Player {} pushes the token to {to}.", other + 1),
        }
    }

    fn facts(&self) -> Vec<Fact> {
        vec![Fact::new("steps", self.own_steps())]
    }
}

impl Depict for Runner<'_> {
    fn scene(&self, limits: &Limits) -> Result<Scene<'_>> {
        let layers = self.solved.layers(limits)?;
        let mark = |vertex: usize| self.mark(vertex as u32, layers[vertex]);
        let mut legend = Vec::new();
        if !self.is_shared() {
            legend.push((Tone::Won, "on a shortest route"));
            legend.push((Tone::Plain, "on a longer route"));
            legend.push((Tone::Drawn, "no route to the goal"));
        }
        legend.push((Tone::Away, "never reached"));
        let mut scene = Scene::new(mark, &legend);
        scene.layers = Some(Layers {
            of: layers,
            title: layer_title,
        });
        scene.numbers = "steps to the goal";
        scene.regions = &[Tone::Won, Tone::Away];
        scene.goals = self.goals();
        Ok(scene)
    }

    fn bare_scene(&self, _: &Limits) -> Result<Scene<'_>> {
        let mut scene = Scene::blank();
        scene.goals = self.goals();
        Ok(scene)
    }

    fn question(&self) -> String {
        let question = if self.is_shared() {
            "Can the token first touch the goal on a move of Lala's, and how soon?"
        } else {
            "Can Lala reach the goal, and in how few steps?"
        };
        question.into()
    }

    fn pieces(&self) -> Vec<Piece> {
        let mover = if self.is_shared() { "token" } else { "Lala" };
        vec![Piece::new(self.vertex, mover)]
    }
}

fn layer_title(layer: u32) -> String {
    match layer {
        0 => "not reached".into(),
        1 => "start".into(),
        _ => count(u64::from(layer) - 1, "step"),
    }
}
