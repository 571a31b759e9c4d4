//! Accounts for every field of an edge list. Whatever is passed over goes into one note, with the first edge as it was read.

use super::dialect::Dialect;
use crate::error::{Hint, Message, quoted};
use crate::read::formats::refusal::or_otherwise;
use crate::read::formats::{Format, Notes, Request, is_called_weight};
use crate::read::input::brackets::is_dictionary;
use crate::read::input::number::{is_digits, is_number};
use crate::read::input::row::Row;

/// What networkx writes for an edge without data.
const NO_DATA: &[u8] = b"{}";

/// What the rows have held beside their edges.
#[derive(Default)]
pub struct Account {
    /// The first field that nothing accounts for.
    extra: Option<Extra>,
    /// The first comment that is shaped like a row.
    pub comment: Option<u64>,
}

struct Extra {
    column: usize,
    text: Vec<u8>,
}

impl Account {
    /// Takes a row that has more fields than two.
    #[inline]
    pub fn see(&mut self, row: &Row, dialect: &Dialect) {
        if self.extra.is_some() {
            return;
        }
        let mut unexplained = (0..row.width()).filter(|&column| !dialect.explains(column));
        let holds_something = |&column: &usize| !matches!(row.get(column), b"" | NO_DATA);
        if let Some(column) = unexplained.find(holds_something) {
            let text = row.get(column).to_vec();
            self.extra = Some(Extra { column, text });
        }
    }

    /// Whether no row of this width could add to the account.
    pub fn is_settled(&self, width: usize, dialect: &Dialect) -> bool {
        self.extra.is_some() || (0..width).all(|column| dialect.explains(column))
    }

    /// Says what was passed over in a list whose `first` edge is on this row.
    pub fn tell(&self, first: &Row, dialect: &Dialect, request: &Request, notes: &mut Notes) {
        let omissions = self.omissions(first, dialect);
        if omissions.is_empty() {
            if dialect.is_weighted {
                notes.pass_over_weights(request);
            }
            if request.chosen_weight().is_none() {
                note_a_guessed_weight(first, dialect, notes);
            }
            return;
        }
        let [from, to] = dialect.columns.ends.map(|end| quoted(first.get(end)));
        let line = first.line;
        let edge = format!("the first edge is read as {from} to {to}, on line {line}; left out: ");
        let mut note = Message::from(edge);
        for (place, omission) in omissions.into_iter().enumerate() {
            note = note.and(if place == 0 { "" } else { "; " }).and(omission);
        }
        if dialect.is_weighted && !request.keeps_weights {
            note = note.and("; ").and(request.weights_are_ignored());
        }
        let is_like_an_end = |extra: &Extra| {
            let is_alike = match is_number(&extra.text) {
                true => is_digits(&extra.text) && is_digits(first.get(0)),
                false => !is_dictionary(&extra.text) && !is_number(first.get(0)),
            };
            is_alike && extra.column > 0 && dialect.header.is_none() && dialect.directed.is_none()
        };
        let format = match self.extra.as_ref().is_some_and(is_like_an_end) {
            true => Format::Adjlist.hint(),
            false => Hint::AnyFormat,
        };
        notes.say("omissions", || or_otherwise(note, format));
    }

    fn omissions(&self, first: &Row, dialect: &Dialect) -> Vec<Message> {
        let mut omissions = Vec::new();
        if let Some(title) = dialect.title {
            let heading = format!("{title}, as a title and a header (if they are edges, use ");
            omissions.push(Message::from(heading).and(Hint::Header(false)).and(")"));
        }
        if let Some(Extra { column, text }) = &self.extra {
            let text = quoted(text);
            let role = match column {
                0 => "as the rows' names",
                _ if first.width() > dialect.columns.read_count() + 1 => "and others",
                _ => "",
            };
            let number = column + 1;
            let omission = format!("column {number} ({text}) {role}");
            omissions.push(omission.trim_end().into());
        }
        if let Some(line) = self.comment {
            let comment =
                format!("line {line}, as a comment (if it is an edge, quote its first name)");
            omissions.push(comment.into());
        }
        if let Some(word) = &dialect.unknown_type {
            let word = quoted(word);
            let kind = Message::from(format!("the type {word} (if edges go one way, use "));
            omissions.push(kind.and(Hint::Directed(true)).and(")"));
        }
        omissions
    }
}

/// Says which column is taken for the weights, if it is not called so and the `first` edge has other numbers.
fn note_a_guessed_weight(first: &Row, dialect: &Dialect, notes: &mut Notes) {
    let Some(column) = dialect.columns.weight else {
        return;
    };
    let header = dialect.header.as_ref();
    let name = header.and_then(|header| Some(header.row.get(column.checked_sub(header.shift())?)));
    let is_called_so = name.is_some_and(is_called_weight);
    let is_a_rival = |other| !dialect.columns.include(other) && is_number(first.get(other));
    if is_called_so || !(column..first.len()).any(is_a_rival) {
        return;
    }
    let number = column + 1;
    let shown = quoted(name.unwrap_or(first.get(column)));
    let note =
        format!("the weights are read from column {number} ({shown}): name another third in ");
    notes.say("weights", || Message::from(note).and(Hint::Columns));
}
