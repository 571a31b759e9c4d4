//! Recognises a maze: rows that are mostly drawn with walls and floor, and of which none reads as an edge.
//!
//! To an edge list, a row that starts with a wall is a comment. So where all rows do, the lines after them decide. The
//! rows need not be equally wide, so that a maze with a fault is refused as a maze.

mod counts;
mod sample;

use super::clues::Clues;
use crate::error::Result;
use crate::read::formats::Format;
use crate::read::formats::maze::header::Top;
use crate::read::formats::maze::lines::{glance, glance_past_blanks, is_closing, take_title};
use crate::read::formats::maze::{Mazes, movingai};
use crate::read::input::source::{MAX_LOOKAHEAD, Source};
use counts::{is_a_statement, is_an_edge};
use sample::Sample;

/// Whether the input is mazes. It consumes nothing.
pub fn shows(source: &mut Source, clues: &Clues) -> Result<bool> {
    let is_a_table = clues.request.columns.is_some() || clues.header == Some(true);
    if is_a_table {
        return Ok(false);
    }
    Ok(source.look(movingai::begins)? || source.look(is_drawn)?)
}

pub fn reader(clues: &Clues) -> Result<Mazes> {
    let walls = clues.request.wall.as_deref();
    let is_declared = walls.is_some() || clues.format == Some(Format::Maze);
    Mazes::new(walls, is_declared)
}

fn is_drawn(source: &mut Source) -> Result<bool> {
    take_title(source)?;
    let top = source.look(|source| Top::take(source, false))?;
    let Some((opening, size)) = top.natural() else {
        return Ok(false);
    };
    for _ in 0..opening.lines() {
        glance_past_blanks(source)?;
    }
    let bound = source.position() + MAX_LOOKAHEAD;
    let first_row = glance_past_blanks(source)?;
    let Some(mut sample) = first_row.and_then(|row| Sample::begin(row, size)) else {
        return Ok(false);
    };
    while !sample.is_whole()
        && source.position() < bound
        && let Some(row) = source.look(glance)?
        && (sample.passes_over(&row) || !sample.ends_before(&row))
    {
        glance(source)?;
        if sample.passes_over(&row) {
            continue;
        }
        if !sample.admit(row) {
            return Ok(false);
        }
    }
    if !sample.is_a_maze() {
        return Ok(false);
    }
    Ok(!(sample.could_be_a_banner() && an_edge_follows(source, bound)?))
}

/// Whether a line before `bound` reads as an edge, or as the start of another format.
fn an_edge_follows(source: &mut Source, bound: u64) -> Result<bool> {
    while source.position() < bound
        && !source.is_starved()
        && let Some(line) = glance_past_blanks(source)?
    {
        if is_closing(&line) && source.look(glance_past_blanks)?.is_none() {
            break;
        }
        if is_an_edge(&line) || is_a_statement(&line) {
            return Ok(true);
        }
    }
    Ok(false)
}
