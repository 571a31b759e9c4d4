//! Siege, in its own words.

use super::{Answer, Fact, Move, Position};
use crate::board::Grid;
use crate::error::{Result, count};
use crate::games::siege::{Battle, Siege};
use crate::value::{Outcome, Value};

const PLAYERS: [&str; 2] = ["Ali", "Baba"];

struct Besiegers<'a> {
    grid: &'a Grid,
    battle: Battle<'a>,
    turn: usize,
}

impl Answer for Siege<'_> {
    fn start(&self) -> Box<dyn Position + '_> {
        Box::new(Besiegers { grid: self.grid, battle: Battle::new(self), turn: 0 })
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

    fn turn(&self) -> usize {
        self.turn
    }

    fn facts(&self) -> Vec<Fact> {
        vec![("safe_hits", self.battle.safe_hits)]
    }

    fn sentence(&self) -> String {
        let winner = self.turn ^ usize::from(self.value().outcome() != Outcome::Win);
        let wins = format!("{} ({} player) wins", PLAYERS[winner], ["first", "second"][winner]);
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
}
