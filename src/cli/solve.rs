//! `outplay solve`

use std::io::{self, Write};

use super::bar::Bar;
use super::boards::Boards;
use crate::answer::{Board, Report, Request, Rules};
use crate::engine::Solver;
use crate::error::{Error, Result};
use crate::limits::Limits;

#[derive(clap::Args)]
pub struct Solve {
    /// Print one JSON object a board
    #[arg(long)]
    json: bool,
    /// Show at most N moves of the best line
    #[arg(long, value_name = "N", default_value_t = 50)]
    line: u64,
    /// Give the value of every legal move
    #[arg(long)]
    each_move: bool,
    /// token: give the value and nimber of every vertex, as CSV unless --json
    #[arg(long)]
    all: bool,
    /// Recheck each answer with plain code; a disagreement is status 1
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    boards: Boards,
}

impl Solve {
    pub fn run(self, mut limits: Limits) -> Result<()> {
        let rules = self.boards.rules()?;
        let request = Request { line: self.line, each_move: self.each_move, all: self.all, verify: self.verify };
        if self.all && !matches!(rules, Rules::Token { .. }) {
            return Err(Error::input(format!("--all does not apply to {}", rules.name())));
        }
        let bar = Bar::watching(&mut limits);
        let solve = |board: Board, format, limits: &Limits, out: &mut Vec<u8>| {
            let report = request.report(&rules.resolve(&board)?, &board, &Solver { limits: limits.clone() })?;
            let report = Report { format: Some(format), ..report };
            if self.json {
                serde_json::to_writer(&mut *out, &report).map_err(io::Error::from)?;
                return Ok(writeln!(out)?);
            }
            Ok(write!(out, "\n{report}")?)
        };
        // Text answers are parted by empty lines, so each starts with one, except the first.
        let mut skip = usize::from(!self.json);
        self.boards.each(limits, solve, |out| {
            let out = out.get(std::mem::take(&mut skip)..).unwrap_or_default();
            bar.print(out)
        })
    }
}
