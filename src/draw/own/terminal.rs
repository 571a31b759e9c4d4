//! A position as plain text, with its moves. It gives no value away.

use unicode_width::UnicodeWidthStr;

use super::tally;
use crate::answer::Tell;
use crate::error::Result;
use crate::session::{InOwnGame, Session};

// What fits on a small screen.
const MAX_MOVES: usize = 100;
const MAX_COLUMNS: usize = 80;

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

    let mut menu = position.menu();
    let mut entries = Vec::from_iter(menu.by_ref().take(MAX_MOVES));
    match menu.count() {
        0 => {}
        more => entries.push(format!("and {more} more")),
    }
    if !entries.is_empty() {
        text += &format!("Moves:\n{}", wrapped(&entries));
    }
    Ok(text)
}

/// As many entries on each line as fit.
fn wrapped(entries: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for entry in entries {
        match lines.last_mut() {
            Some(line) if line.width() + GAP.len() + entry.width() <= MAX_COLUMNS => {
                *line += GAP;
                *line += entry;
            }
            _ => lines.push(format!("{INDENT}{entry}")),
        }
    }
    lines.join("\n")
}
