//! The three contest problems, with their judges' input and output.

use std::io::Write;

use crate::engine::Solver;
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::read::stream::{Feed, stream};
use crate::read::{Draft, Graphs, Grids, Opened};
use crate::value::Outcome;

/// More threads would hold more cases at once than the judges' memory limits allow.
pub const MOST_THREADS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Problem {
    /// SGU 520, "Fire in the Country": prints the loser of fire
    Sgu520,
    /// "Baby game of lala": prints the steps of race
    Lala,
    /// HDU 4101, "Ali and Baba": prints the winner of siege
    Hdu4101,
}

impl Problem {
    /// Writes what an accepted solution would, case by case.
    pub fn judge(self, input: Opened, out: &mut (dyn Write + Send)) -> Result<()> {
        match self {
            Self::Sgu520 => {
                let written = answer_each(Graphs::for_judge(input), out, |draft: Draft, solver| {
                    let outcome = solver.fire(&draft.build(false, &solver.limits)?, 0)?.value().outcome();
                    Ok(if outcome == Outcome::Win { "Vladimir" } else { "Nikolay" })
                })?;
                if written == 0 { Err(Error::input("there is no board: the input is empty")) } else { Ok(()) }
            }
            Self::Lala => answer_each(Graphs::for_judge(input), out, |draft: Draft, solver| {
                let graph = draft.build(false, &solver.limits)?;
                Ok(solver.distance(&graph, 0, graph.vertex_count() - 1)?.map_or(-1, i64::from))
            })
            .map(drop),
            Self::Hdu4101 => answer_each(Grids::for_judge(input), out, |grid, solver| {
                Ok(if solver.siege(&grid)?.value().outcome() == Outcome::Win { "Ali Win" } else { "Baba Win" })
            })
            .map(drop),
        }
    }
}

/// Prints a line for each case, and returns how many bytes that made.
fn answer_each<F: Feed, A: std::fmt::Display>(
    mut feed: F,
    out: &mut (dyn Write + Send),
    answer: impl Fn(F::Board, &Solver) -> Result<A> + Sync,
) -> Result<usize> {
    let solve = |board, limits: &Limits, lines: &mut Vec<u8>| {
        Ok(writeln!(lines, "{}", answer(board, &Solver { limits: limits.clone() })?)?)
    };
    let mut written = 0;
    stream(&mut feed, solve, |lines| {
        written += lines.len();
        Ok(out.write_all(&lines).and_then(|()| out.flush())?)
    })?;
    Ok(written)
}
