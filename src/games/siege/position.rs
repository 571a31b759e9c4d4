//! A siege in progress: its moves, its words and its scene.

use super::{Battle, CLOSING_PLIES, Siege, TREASURE_POINTS};
use crate::answer::{
    Depict, Fact, Mark, Move, ORDINALS, Play, Scene, Tell, Tone, Typed, ValuedMoves,
};
use crate::board::TREASURE;
use crate::error::{Error, Result, count};
use crate::limits::Limits;
use crate::value::Value;

const PLAYERS: &[&str] = &["Ali", "Baba"];

#[derive(Clone)]
pub struct Besiegers<'a> {
    siege: &'a Siege<'a>,
    battle: Battle<'a>,
    turn: usize,
    first_treasure: usize,
}

impl<'a> Besiegers<'a> {
    pub fn new(siege: &'a Siege<'a>) -> Self {
        let first_treasure = memchr::memchr(TREASURE, &siege.grid.cells.bytes);
        Self {
            siege,
            battle: Battle::new(siege),
            turn: 0,
            first_treasure: first_treasure.expect("a grid has a treasure"),
        }
    }

    fn hit_on(&self, cell: usize) -> Move {
        let (row, column) = self.siege.grid.place(cell);
        Move::Cell { row, column }
    }

    fn cell_of(&self, choice: &Move) -> usize {
        let Move::Cell { row, column } = *choice else {
            unreachable!("every legal move is a cell");
        };
        row * self.siege.grid.columns() + column
    }

    /// A cell in words.
    fn place(&self, cell: usize) -> String {
        let (row, column) = self.siege.grid.place(cell);
        format!("row {}, column {}", row + 1, column + 1)
    }

    fn tone(&self, cell: usize) -> Tone {
        let siege = self.siege;
        let place = siege.grid.place(cell);
        let is_wall = siege.wall.contains(place);
        let is_walled_in = siege.safe_hits.is_some();
        let is_sealed_off = is_walled_in && !siege.outside.contains(place);
        let points = self.battle.points(cell);
        if points == TREASURE_POINTS {
            Tone::Goal
        } else if points == 0 && (is_wall || siege.inside.contains(place)) {
            Tone::Inner
        } else if is_sealed_off {
            Tone::Idle
        } else if points == 0 {
            Tone::Open
        } else if is_wall && is_walled_in {
            Tone::Critical
        } else {
            Tone::Filled
        }
    }

    /// Whether a cell is a stone of the wall that can be reached from outside.
    fn is_outer_wall(&self, cell: usize) -> bool {
        self.siege.is_wall(cell) && self.tone(cell) == Tone::Critical
    }

    fn mark(&self, cell: usize) -> Mark {
        match self.battle.points(cell) {
            points @ 1.. => Mark::new(self.tone(cell), points.to_string()),
            _ => Mark::bare(self.tone(cell)),
        }
    }

    fn bare_mark(&self, cell: usize) -> Mark {
        match self.battle.points(cell) {
            TREASURE_POINTS => Mark::bare(Tone::Goal),
            0 => Mark::bare(Tone::Open),
            points => Mark::new(Tone::Filled, points.to_string()),
        }
    }
}

impl Play for Besiegers<'_> {
    fn value(&self) -> Value {
        self.battle.value()
    }

    fn turn(&self) -> usize {
        self.turn
    }

    fn moves(&self, _: &Limits) -> Result<ValuedMoves<'_>> {
        let hits = self.battle.hits();
        Ok(Box::new(
            hits.map(|(cell, value)| (self.hit_on(cell), value)),
        ))
    }

    fn best(&mut self) -> Result<Option<Move>> {
        Ok(self.battle.best().map(|cell| self.hit_on(cell)))
    }

    fn read(&self, typed: &Typed) -> Result<Move> {
        let cell = typed.cell(self.siege.grid)?;
        if self.battle.worth(cell).is_some() {
            return Ok(self.hit_on(cell));
        }
        Err(Error::input(if self.battle.is_over {
            "the treasure has been hit"
        } else if self.battle.points(cell) == 0 {
            "that cell is empty"
        } else {
            "that cell cannot be touched from outside through empty cells"
        }))
    }

    fn play(&mut self, choice: &Move) -> Result<()> {
        self.battle.hit(self.cell_of(choice));
        self.turn = 1 - self.turn;
        Ok(())
    }
}

impl Tell for Besiegers<'_> {
    fn players(&self) -> &'static [&'static str] {
        PLAYERS
    }

    fn rules(&self) -> String {
        "The players take turns to knock a point off a stone that can be touched from outside the \
         grid through empty cells. Whoever hits a treasure wins."
            .into()
    }

    fn sentence(&self) -> String {
        let winner = self.winner();
        let wins = format!("{} ({} player) wins", PLAYERS[winner], ORDINALS[winner]);
        if self.battle.is_over {
            return format!("{wins}: he has hit the treasure.");
        }
        let Some(hits) = self.battle.safe_hits else {
            return format!("{wins} in 1 ply: a treasure can be touched from outside.");
        };
        let plies = count(hits + CLOSING_PLIES, "ply");
        let parity = if hits % 2 == 0 { "even" } else { "odd" };
        let hits = count(hits, "safe hit");
        let loser = PLAYERS[1 - winner];
        format!(
            "{wins} in {plies}: with {hits} left, an {parity} number, {loser} must breach the wall."
        )
    }

    fn reason(&self) -> String {
        let Some(hits) = self.battle.safe_hits else {
            return "Here no stone stands between a treasure and the outside.".into();
        };
        let mut stones = 0;
        let mut points = 0;
        for cell in (0..self.siege.cell_count()).filter(|&cell| self.is_outer_wall(cell)) {
            stones += 1;
            points += self.battle.points(cell) as u128;
        }
        let outside = u128::from(hits) + stones - points;
        let loser = PLAYERS[1 - self.winner()];
        format!(
            "Whoever takes the last point of a wall stone loses, and every other hit is safe. \
             Safe hits: {outside} outside the wall + {points} in it − {stones} last points = {hits}. \
             They run out on {loser}'s turn."
        )
    }

    fn tell(&self, choice: &Move) -> String {
        let cell = self.cell_of(choice);
        if self.battle.points(cell) == 1 && self.is_outer_wall(cell) {
            return format!(
                "{} breaches the wall at {}.",
                PLAYERS[self.turn],
                self.place(cell)
            );
        }
        self.tell_plainly(choice)
    }

    fn tell_plainly(&self, choice: &Move) -> String {
        let player = PLAYERS[self.turn];
        let cell = self.cell_of(choice);
        let place = self.place(cell);
        match self.battle.points(cell) {
            TREASURE_POINTS => format!("{player} hits the treasure at {place}."),
            1 => format!("{player} clears the stone at {place}."),
            points => {
                let left = count(points as u64 - 1, "point");
                format!("{player} hits the stone at {place}, and leaves it {left}.")
            }
        }
    }

    fn facts(&self) -> Vec<Fact> {
        vec![Fact::new("safe_hits", self.battle.safe_hits)]
    }
}

impl Depict for Besiegers<'_> {
    fn scene(&self, _: &Limits) -> Result<Scene<'_>> {
        let stone = match self.siege.safe_hits {
            Some(_) => "outside stone: every point is safe",
            None => "stone, with its points",
        };
        let legend = [
            (Tone::Goal, "treasure"),
            (Tone::Inner, "inside: empty, and joined to a treasure"),
            (Tone::Critical, "wall: all but the last point are safe"),
            (Tone::Filled, stone),
            (Tone::Idle, "sealed off: counts for nothing"),
            (Tone::Open, "empty"),
        ];
        let mut scene = Scene::new(|cell| self.mark(cell), &legend);
        scene.focus = self.first_treasure;
        Ok(scene)
    }

    fn bare_scene(&self, _: &Limits) -> Result<Scene<'_>> {
        let legend = [
            (Tone::Goal, "treasure"),
            (Tone::Filled, "stone, with its points"),
            (Tone::Open, "empty"),
        ];
        let mut scene = Scene::new(|cell| self.bare_mark(cell), &legend);
        scene.focus = self.first_treasure;
        Ok(scene)
    }
}
