//! Tells METIS's graph file by its rows, which list each other.

use std::collections::BTreeSet;

use super::probe::Probe;
use crate::board::GraphBuilder;
use crate::error::Result;
use crate::read::formats::metis::Parser;
use crate::read::input::number::is_digits;
use crate::read::input::row::Row;
use crate::read::input::source::{MAX_LOOKAHEAD, Source};

/// A contest file has rows of two widths at most: that of `n m`, and that of an edge.
const CONTEST_WIDTHS: usize = 2;

/// Whether the input is METIS's: by its name, where other formats have that too, or as no other reading fits.
pub fn fits(probe: &mut Probe) -> Result<bool> {
    if probe.clues.is_named_as_edges() {
        return Ok(false);
    }
    let is_named = probe.clues.extension == "graph";
    let is_contest = probe.clues.is_named_as_contest();
    let sample = &probe.table()?.sample;
    let [header, rows @ ..] = &sample.rows[..] else {
        return Ok(false);
    };
    let is_digits = |row: &Row| row.iter().all(is_digits);
    if !sample.separator.is_spaces()
        || !(2..=4).contains(&header.width())
        || !sample.rows.iter().all(is_digits)
    {
        return Ok(false);
    }
    let widths: BTreeSet<usize> = rows.iter().map(Row::width).collect();
    let is_like_a_contest = widths.len() == CONTEST_WIDTHS && widths.first() == Some(&2);
    let is_ragged = widths.len() > 1 && !is_like_a_contest;
    if is_named && is_ragged {
        return Ok(true);
    }
    let is_all_pairs = header.width() == 2 && widths.iter().all(|&width| width == 2);
    if !is_named && is_all_pairs {
        return Ok(false);
    }
    let answered = probe.source.look(answered_edges);
    Ok(answered
        .is_some_and(|answered| answered > 0 || (widths.len() > CONTEST_WIDTHS && !is_contest)))
}

/// How many edges are listed from both ends as far as a look goes, if nothing there is at fault.
fn answered_edges(source: &mut Source) -> Option<usize> {
    let graph = GraphBuilder::new(&source.limits);
    let mut parser = Parser::start(source, graph).ok()??;
    parser
        .read(source, source.position() + MAX_LOOKAHEAD)
        .ok()?;
    Some(parser.answered)
}
