//! The least that can be asked of each of many boards, by the quickest way that its game has.

use super::Routine;
use crate::answer::{Census, Verdict};
use crate::board::SharedBoard;
use crate::error::Result;
use crate::limits::Limits;
use crate::read::feed::Entry;
use crate::solver::Solver;

impl Routine {
    /// Hands each board's verdict and text to `take`.
    pub fn verdicts(
        &self,
        entry: &mut Entry,
        limits: &Limits,
        mut take: impl FnMut(Verdict, &[u8]) -> Result<()>,
    ) -> Result<()> {
        let verdict = |board, text: &[u8]| self.verdict(board, &limits.holding(text.len() as u64));
        if let Some(census) = self.shortcut()
            && let Some((lines, graphs)) = entry.uniform()
        {
            let quick = (census.tiny_verdicts)(&graphs, &self.rules.settings);
            for (index, known) in quick.into_iter().enumerate() {
                let line = graphs.span(index);
                match known {
                    Some(verdict) => take(verdict, line.text())?,
                    None => lines.visit(&line, limits, &mut |board, text| {
                        take(verdict(board, text)?, text)
                    })?,
                }
            }
            return Ok(());
        }
        let directed = self.rules.game.played_on.is_directed_by_default();
        entry.each(directed, limits, &mut |board, text| {
            take(verdict(board, text)?, text)
        })
    }

    /// The game's census, where a verdict depends on the start alone.
    fn shortcut(&self) -> Option<&Census> {
        let is_plain = !self.verify && self.moves.is_empty();
        self.rules.game.census.as_ref().filter(|_| is_plain)
    }

    fn verdict(&self, board: SharedBoard, limits: &Limits) -> Result<Verdict> {
        if let Some(census) = self.shortcut() {
            let solver = Solver::within(limits.clone());
            return (census.verdict)(board.view(), &self.rules.settings, &solver);
        }
        let session = self.run(board, None, limits)?;
        let mut number = None;
        if let Some(census) = &self.rules.game.census {
            let fact = session
                .facts()
                .into_iter()
                .find(|fact| fact.name == census.fact);
            number = fact.and_then(|fact| u32::try_from(fact.number?).ok());
        }
        let outcome = session.value().outcome();
        Ok(Verdict { outcome, number })
    }
}
