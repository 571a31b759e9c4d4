//! A user's words for their game, made safe to print and short enough to show.

use foldhash::HashMap;
use unicode_width::UnicodeWidthStr;

use super::{Choice, Node, OwnGame};
use crate::error::{Result, printable};

// These are in characters, or in lines.
const MAX_NAME: usize = 80;
const MAX_PROSE: usize = 10_000;
const MAX_LINE: usize = 200;
const MAX_LINES: usize = 64;
const TAB_STOP: usize = 8;

/// It begins the label of a move that has no name.
pub const TO: &str = "to ";

/// Turns a state into text.
pub type ShowState<'a, S> = Box<dyn Fn(&S) -> Result<String> + 'a>;

/// How a user shows a game whose states are of the type `S`.
pub struct Words<'a, S> {
    /// A state as text.
    pub show: ShowState<'a, S>,
    /// What the game is called.
    pub title: Option<String>,
    /// Its rules, for someone who is to play.
    pub rules: Option<String>,
}

/// A name on one line, unless it is blank.
pub fn name(text: &str) -> Option<String> {
    one_line(text, MAX_NAME)
}

/// Sentences as one paragraph, unless they are blank.
pub fn prose(text: &str) -> Option<String> {
    one_line(text, MAX_PROSE)
}

/// The lines of a shown state, without blank ones before and after.
pub fn picture(text: &str) -> String {
    let lines = text.trim_end().lines();
    let mut lines = lines.skip_while(|line| line.trim().is_empty());
    let tidy = |line: &str| without_tabs(&cut(line.trim_end(), MAX_LINE));
    let mut kept = Vec::from_iter(lines.by_ref().take(MAX_LINES).map(tidy));
    if lines.next().is_some() {
        kept.push("…".into());
    }
    kept.join("\n")
}

/// What each move of a position is called: its name, or else where it leads. Equal ones get their numbers too.
pub fn labels(game: &OwnGame, node: &Node) -> Result<Vec<String>> {
    let mut labels = Vec::new();
    for choice in &node.choices {
        labels.push(match &choice.name {
            Some(name) => name.clone(),
            None => destination(&game.show(choice.to)?),
        });
    }
    let mut uses = HashMap::<String, usize>::default();
    for label in &labels {
        *uses.entry(label.clone()).or_default() += 1;
    }
    for (number, label) in (1..).zip(&mut labels) {
        if uses[label] > 1 {
            *label += &format!(" (#{number})");
        }
    }
    Ok(labels)
}

/// The picture of where a move leads, if the move has no name and one line cannot show that.
pub fn sketch(game: &OwnGame, choice: &Choice) -> Result<Option<String>> {
    if choice.name.is_some() {
        return Ok(None);
    }
    let shown = game.show(choice.to)?;
    Ok(shown.contains('\n').then_some(shown))
}

/// The label of a move to this picture.
fn destination(picture: &str) -> String {
    let label = if picture.contains('\n') {
        format!("{TO}[{}]", picture.replace('\n', " / "))
    } else {
        format!("{TO}{picture}")
    };
    name(&label).unwrap_or_default()
}

fn one_line(text: &str, max_chars: usize) -> Option<String> {
    let words = Vec::from_iter(text.split_whitespace().take(max_chars));
    let line = cut(&words.join(" "), max_chars);
    (!line.is_empty()).then(|| printable(&line).into())
}

fn cut(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// A printable line, with spaces up to the next stop for each tab.
fn without_tabs(line: &str) -> String {
    let mut spaced = String::new();
    for (index, cell) in line.split('\t').enumerate() {
        if index > 0 {
            spaced += &" ".repeat(TAB_STOP - spaced.width() % TAB_STOP);
        }
        spaced += &printable(cell);
    }
    spaced
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_keeps_its_columns_and_loses_its_escapes() {
        assert_eq!(
            picture("\n  a\tb\r\n\n\u{1b}[2J \n\n"),
            "  a     b\n\n\\u{1b}[2J"
        );
        let tall = picture(&"x\n".repeat(1000));
        assert_eq!(tall.lines().count(), MAX_LINES + 1);
        assert_eq!(picture(&"é".repeat(1000)).chars().count(), MAX_LINE + 1);
    }

    #[test]
    fn a_name_is_one_line() {
        assert_eq!(name(" take\n two\u{7} ").unwrap(), "take two\\u{7}");
        assert_eq!(name(" \n"), None);
    }
}
