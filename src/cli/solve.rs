//! `outplay solve`

use std::io::{self, Write};

use super::boards::Boards;
use crate::answer::{Board, Report, Request};
use crate::engine::Solver;
use crate::error::Result;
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
    #[command(flatten)]
    boards: Boards,
}

impl Solve {
    pub fn run(self, limits: Limits) -> Result<()> {
        let rules = self.boards.rules()?;
        let request = Request { line: self.line, each_move: self.each_move };
        let solve = |board: Board, format, limits: &Limits, out: &mut Vec<u8>| {
            let answer = rules.resolve(&board)?.solve(&board, &Solver { limits: limits.clone() })?;
            let report = Report { format: Some(format), ..request.report(rules.name(), &board, &*answer, limits)? };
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
            Ok(io::stdout().write_all(out).and_then(|()| io::stdout().flush())?)
        })
    }
}
