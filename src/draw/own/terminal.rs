//! A position as plain text, with its moves. It gives no value away.

use unicode_width::UnicodeWidthStr;

use super::tally;
use crate::answer::Tell;
use crate::error::{Result, capital};
use crate::session::{InOwnGame, Session};

// What fits on a small screen.
const MAX_MOVES: usize = 100;
const MAX_COLUMNS: usize = 80;
const MAX_SKETCH_LINES: usize = 10;

const INDENT: &str = "  ";
const GAP: &str = "   ";

pub fn terminal(session: &Session<InOwnGame>) -> Result<String> {
    let position = session.own_position();
    let mut text = String::new();
    for line in position.show()?.lines() {
        text += &format!("{INDENT}{line}\n");
    }
    if let Some(points) = position.points() {
        let order = if position.is_puzzle() {
            ""
        } else {
            ", the first player's first"
        };
        text += &format!("Points so far{order}: {}\n", tally(points));
    }
    if let Some(margin) = position.last_margin() {
        text += &format!("{}.\n", capital(&margin));
    }

    let mut menu = position.menu();
    let mut entries = Vec::new();
    for (index, entry) in menu.by_ref().take(MAX_MOVES).enumerate() {
        entries.push(match position.sketch(index)? {
            Some(sketch) if fits(&sketch) => format!("#{}\n{sketch}", index + 1),
            _ => entry,
        });
    }
    match menu.count() {
        0 => {}
        more => entries.push(format!("and {more} more")),
    }
    if !entries.is_empty() {
        text += &format!("Moves:\n{}", wrapped(&entries));
    }
    Ok(text)
}

fn fits(sketch: &str) -> bool {
    sketch.lines().count() <= MAX_SKETCH_LINES && width(sketch) < MAX_COLUMNS / 2
}

/// As many entries side by side as fit, and then the next ones below. An entry may have several lines.
fn wrapped(entries: &[String]) -> String {
    let mut bands: Vec<Vec<&str>> = Vec::new();
    let mut columns = 0;
    for entry in entries {
        columns += GAP.len() + width(entry);
        match bands.last_mut() {
            Some(band) if columns <= MAX_COLUMNS => band.push(entry),
            _ => {
                bands.push(vec![entry]);
                columns = INDENT.len() + width(entry);
            }
        }
    }
    bands.iter().map(|band| side_by_side(band)).collect()
}

fn side_by_side(entries: &[&str]) -> String {
    let heights = entries.iter().map(|entry| entry.lines().count());
    let mut text = String::new();
    for row in 0..heights.max().unwrap_or(0) {
        let mut line = String::from(INDENT);
        for entry in entries {
            let part = entry.lines().nth(row).unwrap_or_default();
            let padding = " ".repeat(width(entry) - part.width());
            line += &format!("{part}{padding}{GAP}");
        }
        text += line.trim_end();
        text += "\n";
    }
    text
}

fn width(lines: &str) -> usize {
    lines.lines().map(str::width).max().unwrap_or(0)
}
