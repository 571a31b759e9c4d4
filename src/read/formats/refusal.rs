//! Refusals and advice that several formats, and detection, have in common.

use super::weight;
use crate::error::{Error, Hint, Message, Result, quoted};
use crate::read::input::number::is_digits;
use crate::read::input::source::Source;
use crate::read::input::span::Span;

/// The deepest nesting, in DOT, GraphML and JSON.
const MAX_DEPTH: usize = 1000;

/// What to do with a graph in a format that is not read.
pub const CONVERT: &str =
    "save the graph as GraphML or as an edge list (networkx, igraph and Gephi can)";

/// Completes "expected …".
pub const A_CELL: &str = "a cell (a whole number from -1 to 2^63 - 1)";

pub fn no_board() -> Error {
    Error::input("there is no board: the input is empty")
}

/// The error in case the input that starts here proves to have no board.
pub fn no_board_in(source: &Source) -> Error {
    if source.ready().trim_ascii().is_empty() {
        return no_board();
    }
    Error::input("there is no board: the input ends before one starts")
}

/// Refuses a format that is not read, by its name.
pub fn foreign(name: &str, advice: &str) -> Error {
    Error::input(format!(
        "this is {name}, which Outplay does not read: {advice}"
    ))
}

/// A `doubt` whether a row is a header, and the two ways to settle it.
pub fn header_or_not(doubt: &str) -> Message {
    Message::from(format!("{doubt}: use "))
        .and(Hint::Header(true))
        .and(" or ")
        .and(Hint::Header(false))
}

/// Refuses to nest one more of these `things` within so many that are `open`.
pub fn check_depth(open: usize, things: &str) -> Result<()> {
    if open == MAX_DEPTH {
        let cause = format!("{things} are nested deeper than the limit of {MAX_DEPTH}");
        return Err(Error::limit(cause));
    }
    Ok(())
}

/// The count that a header claims in this `word`. `what` completes "expected …".
#[inline]
pub fn claimed(word: &Span, what: &str) -> Result<u64> {
    word.natural(what).map_err(|error| {
        if !is_digits(word.text()) {
            return error;
        }
        let found = quoted(word.text());
        let cause = format!("{found} is too large for {what}: it is past the limit of 64 bits");
        word.blame(Error::limit(cause))
    })
}

/// Adds to the `error` for a `word` that is no number how a judge's input of counted cases begins.
pub fn lacks_its_numbers(error: Error, word: &Span) -> Error {
    if is_digits(word.text()) {
        return error;
    }
    error.suffixed(
        "; the judge's input has no title, but a count of cases and then each case under its size: \
         for one case, begin with a line \"1\" and a line such as \"4 4\"",
    )
}

pub fn second_node(id: &str) -> Error {
    Error::input(format!("a second node has the id {}", quoted(id)))
}

/// The error for an edge that ends on an `id` which no node has.
pub fn undeclared(id: &str) -> Error {
    Error::input(format!("no node has this edge's end {}", quoted(id)))
}

/// The error for an edge without the attribute of this `name`, in a game that needs weights.
pub fn no_weight(name: &str) -> Error {
    let advice = format!(" called {}: name another attribute third in ", quoted(name));
    weight::missing().suffixed(Message::from(advice).and(Hint::Columns))
}

/// A `note` on how rows are read, with the ways to read them otherwise.
pub fn or_otherwise(note: Message, format: Hint) -> Message {
    let advice = note.and(". To read it otherwise, use ").and(Hint::Columns);
    advice.and(" or ").and(format)
}
