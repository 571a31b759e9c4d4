//! A contest problem's input, answered as an accepted solution would.

use std::io::Write;

use super::{Output, run};
use crate::answer::{Listing, Problem};
use crate::error::Result;
use crate::limits::Limits;
use crate::read::feed::{Entry, Feed};
use crate::read::{Opened, no_board};

/// Writes a line for each case of `problem`, which `game` decides.
pub fn judge(
    game: &Listing,
    problem: &Problem,
    input: Opened,
    limits: &Limits,
    out: &mut (dyn Write + Send),
) -> Result<()> {
    let feed = Feed::for_judge(game.played_on.kind(), input);
    let directed = game.played_on.is_directed_by_default();
    let solve = |entry: &mut Entry, limits: &Limits, lines: &mut Output<Vec<u8>>| {
        entry.each(directed, limits, &mut |board, _| {
            let answer = (problem.answer)(board.view(), limits)?;
            Ok(writeln!(lines, "{answer}")?)
        })
    };
    let mut has_answered = false;
    run(feed, limits, solve, |lines| {
        has_answered |= !lines.is_empty();
        out.write_all(&lines)?;
        Ok(out.flush()?)
    })?;
    if problem.needs_a_case() && !has_answered {
        return Err(no_board());
    }
    Ok(())
}
