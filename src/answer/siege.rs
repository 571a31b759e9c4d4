//! Siege, in its own words.

use super::{Answer, Fact, Mark, Move, ORDINALS, Piece, Position, Scene, Tone, notation};
use crate::board::Grid;
use crate::error::{Error, Result, count};
use crate::games::siege::{Battle, Siege};
use crate::value::Value;

static PLAYERS: [&str; 2] = ["Ali", "Baba"];

struct Besiegers<'a> {
    siege: &'a Siege<'a>,
    grid: &'a Grid,
    battle: Battle<'a>,
    turn: usize,
}

impl Answer for Siege<'_> {
    fn start(&self) -> Box<dyn Position + '_> {
        Box::new(Besiegers {
            siege: self,
            grid: self.grid,
            battle: Battle::new(self),
            turn: 0,
        })
    }

    fn verify(&self) -> Result<()> {
        self.verify()
    }
}

impl Besiegers<'_> {
    fn at(&self, cell: usize) -> Move {
        let (row, column) = self.grid.place(cell);
        Move::Cell(row, column)
    }

    fn tone(&self, cell: usize) -> Tone {
        let (
            Siege {
                inside,
                wall,
                outside,
                ..
            },
            place,
        ) = (self.siege, self.grid.place(cell));
        let outside = self.siege.safe_hits().is_none() || outside.contains(place);
        match self.battle.points(cell) {
            -1 => Tone::Treasure,
            0 if inside.contains(place) || wall.contains(place) => Tone::Inside,
            0 if outside => Tone::Open,
            _ if !outside => Tone::Sealed,
            _ if wall.contains(place) => Tone::Wall,
            _ => Tone::Stone,
        }
    }
}

impl Position for Besiegers<'_> {
    fn value(&self) -> Value {
        self.battle.value()
    }

    fn moves(&self) -> Result<Vec<(Move, Value)>> {
        Ok((0..self.grid.cells.bytes.len())
            .filter_map(|cell| Some((self.at(cell), self.battle.worth(cell)?)))
            .collect())
    }

    fn best(&mut self) -> Result<Option<Move>> {
        Ok(self.battle.best().map(|cell| self.at(cell)))
    }

    fn play(&mut self, choice: &Move) -> Result<()> {
        if let Move::Cell(row, column) = *choice {
            self.battle.hit(row * self.grid.columns() + column);
            self.turn ^= 1;
        }
        Ok(())
    }

    fn read(&self, text: &str) -> Result<Move> {
        let cell = notation::cell(self.grid, text)?;
        Err(Error::input(match self.battle.worth(cell) {
            Some(_) => return Ok(self.at(cell)),
            None if self.battle.over => "the treasure has been hit",
            None if self.battle.points(cell) == 0 => "that cell is empty",
            None => "that cell cannot be touched from outside through empty cells",
        }))
    }

    fn players(&self) -> &'static [&'static str] {
        &PLAYERS
    }

    fn turn(&self) -> usize {
        self.turn
    }

    fn facts(&self) -> Vec<Fact> {
        vec![("safe_hits", self.battle.safe_hits)]
    }

    fn sentence(&self) -> String {
        let winner = self.winner();
        let wins = format!("{} ({} player) wins", PLAYERS[winner], ORDINALS[winner]);
        match self.battle.safe_hits {
            _ if self.battle.over => format!("{wins}: he has hit the treasure."),
            None => format!("{wins} in 1 ply: a treasure can be touched from outside."),
            Some(hits) => format!(
                "{wins} in {}: with {} left, an {} number, {} must breach the wall.",
                count(hits + 2, "ply"),
                count(hits, "safe hit"),
                ["even", "odd"][hits as usize % 2],
                PLAYERS[1 - winner]
            ),
        }
    }

    fn rules(&self) -> String {
        "The players take turns to knock a point off a stone that can be touched from outside the grid through empty \
         cells. Whoever hits a treasure wins."
            .into()
    }

    fn reason(&self) -> String {
        let Some(hits) = self.battle.safe_hits else {
            return "Here no stone stands between a treasure and the outside.".into();
        };
        let is_wall = |&cell: &usize| {
            self.siege.wall.contains(self.grid.place(cell)) && self.tone(cell) == Tone::Wall
        };
        let wall = (0..self.grid.cells.bytes.len())
            .filter(is_wall)
            .map(|cell| self.battle.points(cell) as u128);
        let (stones, points) =
            wall.fold((0, 0), |(stones, all), points| (stones + 1, all + points));
        format!(
            "Whoever takes the last point of a wall stone loses, and every other hit is safe. Safe hits: {} outside \
             the wall + {points} in it − {stones} last points = {hits}. They run out on {}'s turn.",
            u128::from(hits) + stones - points,
            PLAYERS[self.turn ^ (hits % 2) as usize]
        )
    }

    fn tell(&self, choice: &Move) -> String {
        let (player, &Move::Cell(row, column)) = (PLAYERS[self.turn], choice) else {
            return String::new();
        };
        let (cell, place) = (
            row * self.grid.columns() + column,
            format!("row {}, column {}", row + 1, column + 1),
        );
        match (self.battle.points(cell), self.tone(cell)) {
            (-1, _) => format!("{player} hits the treasure at {place}."),
            (1, Tone::Wall) => format!("{player} breaches the wall at {place}."),
            (1, _) => format!("{player} clears the stone at {place}."),
            (points, _) => {
                format!(
                    "{player} hits the stone at {place}, and leaves it {}.",
                    count(points as u64 - 1, "point")
                )
            }
        }
    }

    fn pieces(&self) -> Vec<Piece> {
        Vec::new()
    }

    fn scene(&self) -> Result<Scene<'_>> {
        let mark = |cell| match self.battle.points(cell) {
            ..=0 => Mark::bare(self.tone(cell)),
            points => Mark {
                tone: self.tone(cell),
                note: points.to_string(),
            },
        };
        let legend = [
            (Tone::Treasure, "treasure"),
            (Tone::Inside, "inside: empty, and joined to a treasure"),
            (Tone::Wall, "wall: all but the last point are safe"),
            (Tone::Stone, "outside stone: every point is safe"),
            (Tone::Sealed, "sealed off: counts for nothing"),
            (Tone::Open, "empty"),
        ];
        Ok(Scene::new(mark, &legend))
    }
}
