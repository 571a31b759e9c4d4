//! The three contest problems, with their judges' input and output.

use std::io::Write;

use crate::board::Board;
use crate::error::Result;
use crate::limits::Limits;
use crate::read::feed::{Entry, Feed};
use crate::read::{Graphs, Grids, Opened, no_board};
use crate::solver::Solver;
use crate::value::{Outcome, Value};

/// More threads would hold more cases at once than the judges' memory limits allow.
pub const MAX_THREADS: usize = 4;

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
        let mut feed = match self {
            Self::Sgu520 | Self::Lala => Feed::Graphs(Graphs::for_judge(input).into()),
            Self::Hdu4101 => Feed::Grids(Grids::for_judge(input).into()),
        };
        let solve = |entry: &Entry, limits: &Limits, lines: &mut Vec<u8>| {
            let solver = Solver::within(limits.clone());
            entry.each(false, limits, &mut |board, _| {
                self.answer(board, &solver, lines)
            })
        };
        let mut silent = true;
        feed.stream(solve, |lines| {
            silent &= lines.is_empty();
            Ok(out.write_all(&lines).and_then(|()| out.flush())?)
        })?;
        if silent && self == Self::Sgu520 {
            Err(no_board())
        } else {
            Ok(())
        }
    }

    /// Writes the line for one case.
    pub fn answer(self, board: Board, solver: &Solver, out: &mut Vec<u8>) -> Result<()> {
        let by = |value: Value, won, lost| {
            if value.outcome() == Outcome::Win {
                won
            } else {
                lost
            }
        };
        Ok(match board {
            Board::Grid(grid) => writeln!(
                out,
                "{}",
                by(solver.siege(grid)?.value(), "Ali Win", "Baba Win")
            ),
            Board::Graph(graph) if self == Self::Lala => {
                writeln!(
                    out,
                    "{}",
                    solver
                        .distance(graph, 0, graph.vertex_count() - 1)?
                        .map_or(-1, i64::from)
                )
            }
            Board::Graph(graph) => writeln!(
                out,
                "{}",
                by(solver.fire(graph, 0)?.value(), "Vladimir", "Nikolay")
            ),
        }?)
    }
}
