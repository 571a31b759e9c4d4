//! The least that can be asked of each of many boards, and a summary of the replies.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Request, Rules};
use crate::board::Board;
use crate::error::{Result, count};
use crate::games::cops::lanes;
use crate::limits::Limits;
use crate::read::feed::Entry;
use crate::solver::Solver;
use crate::value::Outcome;

#[derive(Clone, Copy)]
pub struct Verdict {
    pub outcome: Outcome,
    cop_number: Option<u64>,
}

impl Verdict {
    /// For a board with this cop number, where the game may fix the number of `cops`.
    fn of_cops(cop_number: u64, cops: Option<u32>) -> Self {
        let outcome = if cops.is_none_or(|cops| cop_number <= cops.into()) {
            Outcome::Win
        } else {
            Outcome::Draw
        };
        Self {
            outcome,
            cop_number: cops.is_none().then_some(cop_number),
        }
    }
}

impl Request {
    /// Hands each board's verdict and text to `take`.
    pub fn verdicts(
        &self,
        rules: &Rules<String>,
        entry: &Entry,
        limits: &Limits,
        mut take: impl FnMut(Verdict, &[u8]),
    ) -> Result<()> {
        let (solver, brief) = (
            Solver::within(limits.clone()),
            Self {
                line: 0,
                ..self.clone()
            },
        );
        let cops = if let (&Rules::Cops { cops }, true) = (rules, self.is_plain()) {
            Some(cops)
        } else {
            None
        };
        let verdict = |board: Board| -> Result<Verdict> {
            if let Some(cops) = cops {
                let most = cops.map_or(usize::MAX, |cops| cops as usize);
                return Ok(Verdict::of_cops(
                    solver.cop_number_up_to(board.graph()?, most)?,
                    cops,
                ));
            }
            let report = brief.report(&rules.resolve(board)?, board, &solver)?;
            let cop_number = report
                .facts
                .iter()
                .find(|(name, _)| *name == "cop_number")
                .and_then(|fact| fact.1);
            Ok(Verdict {
                outcome: report.value.outcome(),
                cop_number,
            })
        };
        let (Some(cops), Entry::Lines(lines), Some(graphs)) =
            (cops, entry, cops.and_then(|_| entry.uniform()))
        else {
            return entry.each(rules.is_directed(), limits, &mut |board, text| {
                verdict(board).map(|verdict| take(verdict, text))
            });
        };
        for (index, number) in lanes::cop_numbers(&graphs, cops == Some(1))
            .into_iter()
            .enumerate()
        {
            let line = graphs.span(index);
            match (number, cops) {
                (0, Some(1 | 2)) => take(Verdict::of_cops(3, cops), line.text()),
                (0, _) => lines.visit(&line, limits, &mut |board, text| {
                    verdict(board).map(|verdict| take(verdict, text))
                })?,
                _ => take(Verdict::of_cops(number.into(), cops), line.text()),
            }
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct Tally {
    /// By `Outcome as usize`.
    outcomes: [u64; 3],
    /// By cop number. It is no longer than the largest board has vertices.
    cop_numbers: Vec<u64>,
}

impl Tally {
    #[inline]
    pub fn count(&mut self, verdict: Verdict) {
        self.outcomes[verdict.outcome as usize] += 1;
        if let Some(number) = verdict.cop_number {
            *self.with_cops(number as usize) += 1;
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.outcomes
            .iter_mut()
            .zip(other.outcomes)
            .for_each(|(own, more)| *own += more);
        other
            .cop_numbers()
            .for_each(|(number, boards)| *self.with_cops(number) += boards);
    }

    pub fn boards(&self) -> u64 {
        self.outcomes.iter().sum()
    }

    #[inline]
    fn with_cops(&mut self, number: usize) -> &mut u64 {
        if number >= self.cop_numbers.len() {
            self.cop_numbers.resize(number + 1, 0);
        }
        &mut self.cop_numbers[number]
    }

    fn outcomes(&self) -> impl Iterator<Item = (&str, u64)> + Clone {
        let counted = Outcome::ALL
            .into_iter()
            .map(|outcome| (outcome.word(), self.outcomes[outcome as usize]));
        counted.filter(|&(_, boards)| boards > 0)
    }

    fn cop_numbers(&self) -> impl Iterator<Item = (usize, u64)> + Clone {
        self.cop_numbers
            .iter()
            .copied()
            .enumerate()
            .filter(|&(_, boards)| boards > 0)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", count(self.boards(), "board"))?;
        self.outcomes()
            .try_for_each(|(outcome, boards)| writeln!(f, "{outcome}: {boards}"))?;
        self.cop_numbers()
            .try_for_each(|(number, boards)| writeln!(f, "cop number {number}: {boards}"))
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("boards", &self.boards())?;
        object.serialize_entry("outcomes", &super::json::Object(self.outcomes()))?;
        object.serialize_entry("cop_numbers", &super::json::Object(self.cop_numbers()))?;
        object.end()
    }
}
