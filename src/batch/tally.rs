//! A summary of the verdicts on many boards.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use crate::answer::{Listing, Verdict};
use crate::error::count;
use crate::games::GAMES;
use crate::value::Outcome;

#[derive(Default)]
pub struct Tally {
    /// Boards by `Outcome as usize`.
    outcomes: [u64; Outcome::ALL.len()],
    /// Boards by the fact of their game's census, which is a small number.
    numbers: Vec<u64>,
}

/// Counts of 0 are left out.
#[derive(Serialize)]
struct Json {
    boards: u64,
    outcomes: Outcomes,
    /// A field for every game's census, whichever game is tallied.
    #[serde(flatten)]
    censuses: BTreeMap<&'static str, BTreeMap<usize, u64>>,
}

#[derive(Serialize)]
struct Outcomes {
    #[serde(skip_serializing_if = "is_zero")]
    win: u64,
    #[serde(skip_serializing_if = "is_zero")]
    loss: u64,
    #[serde(skip_serializing_if = "is_zero")]
    draw: u64,
}

fn is_zero(boards: &u64) -> bool {
    *boards == 0
}

impl Tally {
    #[inline]
    pub fn count(&mut self, verdict: Verdict) {
        self.outcomes[verdict.outcome as usize] += 1;
        if let Some(number) = verdict.number {
            *self.boards_with(number as usize) += 1;
        }
    }

    pub fn add(&mut self, other: &Self) {
        for (own, more) in self.outcomes.iter_mut().zip(other.outcomes) {
            *own += more;
        }
        for (number, boards) in other.by_number() {
            *self.boards_with(number) += boards;
        }
    }

    pub fn boards(&self) -> u64 {
        self.outcomes.iter().sum()
    }

    pub fn write_text(&self, game: &Listing, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", count(self.boards(), "board"))?;
        for outcome in Outcome::ALL {
            if let boards @ 1.. = self.outcomes[outcome as usize] {
                writeln!(out, "{outcome}: {boards}")?;
            }
        }
        if let Some(census) = &game.census {
            for (number, boards) in self.by_number() {
                writeln!(out, "{} {number}: {boards}", census.label)?;
            }
        }
        Ok(())
    }

    pub fn json(&self, game: &Listing) -> impl Serialize {
        let mut censuses = BTreeMap::new();
        for census in GAMES.iter().filter_map(|game| game.census.as_ref()) {
            censuses.insert(census.field, BTreeMap::new());
        }
        if let Some(census) = &game.census {
            censuses.insert(census.field, self.by_number().collect());
        }
        Json {
            boards: self.boards(),
            outcomes: Outcomes {
                win: self.outcomes[Outcome::Win as usize],
                loss: self.outcomes[Outcome::Loss as usize],
                draw: self.outcomes[Outcome::Draw as usize],
            },
            censuses,
        }
    }

    #[inline]
    fn boards_with(&mut self, number: usize) -> &mut u64 {
        if number >= self.numbers.len() {
            self.numbers.resize(number + 1, 0);
        }
        &mut self.numbers[number]
    }

    /// The numbers that occur, each with its boards.
    fn by_number(&self) -> impl Iterator<Item = (usize, u64)> {
        let counts = self.numbers.iter().copied().enumerate();
        counts.filter(|&(_, boards)| boards > 0)
    }
}
