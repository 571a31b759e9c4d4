//! A contest problem's input, answered as an accepted solution would.

use std::io::Write;

use super::{Output, run};
use crate::answer::{Posed, Problem};
use crate::error::Result;
use crate::limits::Limits;
use crate::read::feed::{Entry, Feed};
use crate::read::no_board;

/// What a judge calls its first vertex.
const FIRST_VERTEX: u32 = 1;

/// Writes a line for each of the `cases`, which the statement of `problem` reads.
pub fn judge(
    problem: &Problem,
    cases: Feed,
    limits: &Limits,
    out: &mut (dyn Write + Send),
) -> Result<()> {
    let solve = |entry: &mut Entry, limits: &Limits, lines: &mut Output<Vec<u8>>| {
        let start = entry.header_vertex().unwrap_or(FIRST_VERTEX) - FIRST_VERTEX;
        // The statement has settled the direction of the edges.
        entry.each(false, limits, &mut |board, _| {
            let board = board.view();
            let answer = (problem.answer)(Posed { board, start }, limits)?;
            Ok(writeln!(lines, "{answer}")?)
        })
    };
    let mut has_answered = false;
    run(cases, limits, solve, |lines| {
        has_answered |= !lines.is_empty();
        out.write_all(&lines)?;
        Ok(out.flush()?)
    })?;
    if problem.needs_a_case() && !has_answered {
        return Err(no_board());
    }
    Ok(())
}
