//! Tables that would pass for an edge list, but are more likely something else.

use super::sample::Sample;
use crate::error::{Error, Message};
use crate::read::formats::Format;
use crate::read::formats::contest::trial::{is_one_graph, without_closing};
use crate::read::formats::edges::Dialect;
use crate::read::input::number::{is_digits, natural, real};
use crate::read::input::row::Row;

/// What people put between two ends.
const ARROWS: [&str; 10] = ["-", "--", "->", "<->", "<-", "=>", ">", "|", ":", "→"];
/// A smaller square of numbers is too like an edge list for its shape alone to tell.
const MIN_SIDE: usize = 3;

/// Something that a table may be.
struct Lookalike {
    /// Completes "this looks like …".
    name: &'static str,
    matches: fn(&Rows) -> bool,
    advice: Advice,
    /// Whether it is refused even in a file that is declared an edge list.
    overrules_the_name: bool,
}

#[derive(Clone, Copy)]
enum Advice {
    Edit(&'static str),
    ReadAs(Format),
}

/// The first that matches is named.
const LOOKALIKES: [Lookalike; 7] = [
    Lookalike {
        name: "an adjacency matrix",
        matches: is_adjacency_matrix,
        advice: Advice::Edit("write one edge a row, or use Matrix Market"),
        overrules_the_name: true,
    },
    Lookalike {
        name: "an adjacency list",
        matches: is_adjacency_list,
        advice: Advice::Edit("write one edge a row"),
        overrules_the_name: false,
    },
    Lookalike {
        name: "a list in brackets",
        matches: is_in_brackets,
        advice: Advice::Edit("write one edge a row, without them"),
        overrules_the_name: false,
    },
    Lookalike {
        name: "an arrow between two ends",
        matches: has_an_arrow,
        advice: Advice::Edit("leave it out, or write DOT"),
        overrules_the_name: false,
    },
    Lookalike {
        name: "DIMACS without its \"p\" line",
        matches: is_headless_dimacs,
        advice: Advice::Edit("add that line"),
        overrules_the_name: false,
    },
    Lookalike {
        name: "a contest file under a line of text",
        matches: is_contest_under_a_title,
        advice: Advice::Edit("remove that line"),
        overrules_the_name: false,
    },
    Lookalike {
        name: "a contest file on one line",
        matches: is_contest_on_a_line,
        advice: Advice::ReadAs(Format::Contest),
        overrules_the_name: false,
    },
];

/// The sample's rows below the header, one at least.
struct Rows<'a> {
    all: &'a [Row],
    first: &'a Row,
    dialect: &'a Dialect,
    /// Whether the input has no others.
    is_whole: bool,
}

/// The refusal, if the sample should not be read as edges.
pub fn find(sample: &Sample, dialect: &Dialect) -> Option<Error> {
    let all = sample.below(dialect.header.as_ref());
    let rows = Rows {
        all,
        first: all.first()?,
        dialect,
        is_whole: sample.is_whole,
    };
    let found = LOOKALIKES
        .iter()
        .filter(|lookalike| lookalike.overrules_the_name || !dialect.is_declared)
        .find(|lookalike| (lookalike.matches)(&rows))?;
    let advice = match found.advice {
        Advice::Edit(edit) => Message::from(edit),
        Advice::ReadAs(format) => Message::from("use ").and(format.hint()),
    };
    let cause = Message::from(format!("this looks like {}: ", found.name))
        .and(advice)
        .and("; if it is an edge list, use ")
        .and(Format::Edges.hint());
    Some(rows.first.span().fault(cause))
}

impl Rows<'_> {
    fn are_spaced(&self) -> bool {
        self.dialect.separator.is_spaces()
    }

    /// What would be the ends of the first edge.
    fn first_ends(&self) -> [&[u8]; 2] {
        let columns = self.dialect.columns.ends;
        columns.map(|column| self.first.get(column))
    }

    /// Whether the header's names come again down the first column.
    fn are_labelled(&self) -> bool {
        let Some(header) = &self.dialect.header else {
            return false;
        };
        let has_corner = header.row.len() == self.first.len();
        let mut labels = header.row.iter().skip(has_corner.into()).zip(self.all);
        labels.all(|(label, row)| label == row.get(0))
    }
}

/// A square table of 0 and 1, or one of numbers with zeros down its diagonal, with or without labels.
fn is_adjacency_matrix(rows: &Rows) -> bool {
    let is_labelled = rows.are_labelled();
    if let Some(square) = Square::after(0, rows) {
        // Both readings of "0 1", "1 0" are the same graph.
        let is_one_edge = square.is_hollow && square.sum == 2.0;
        let is_a_pair = square.side == 2 && rows.dialect.header.is_none() && !is_one_edge;
        let is_telling = square.side >= MIN_SIDE || is_a_pair;
        if (square.is_binary && is_telling) || square.has_weights(is_labelled) {
            return true;
        }
    }
    let Some(square) = Square::after(1, rows) else {
        return false;
    };
    let is_telling = match is_labelled {
        true => square.side > 1,
        false => square.side >= MIN_SIDE && square.is_hollow,
    };
    is_telling && (square.is_binary || square.has_weights(is_labelled))
}

/// A square of numbers, or the start of one.
struct Square {
    side: usize,
    /// Whether every cell is 0 or 1.
    is_binary: bool,
    /// Whether the diagonal is all zeros.
    is_hollow: bool,
    sum: f64,
}

impl Square {
    /// The square that the rows make after so many columns of `labels`, if they make one.
    fn after(labels: usize, rows: &Rows) -> Option<Self> {
        let side = rows.first.len().saturating_sub(labels);
        let may_be_as_tall = rows.all.len() == side || (rows.all.len() < side && !rows.is_whole);
        if !may_be_as_tall || rows.all.iter().any(|row| row.len() != labels + side) {
            return None;
        }
        let mut square = Self {
            side,
            is_binary: true,
            is_hollow: true,
            sum: 0.0,
        };
        for (place, row) in rows.all.iter().enumerate() {
            square.is_hollow &= real(row.get(labels + place)) == Some(0.0);
            for cell in row.iter().skip(labels).filter(|cell| !cell.is_empty()) {
                let value = real(cell)?;
                square.is_binary &= value == 0.0 || value == 1.0;
                square.sum += value;
            }
        }
        Some(square)
    }

    fn has_weights(&self, is_labelled: bool) -> bool {
        self.side >= MIN_SIDE && (self.is_hollow || is_labelled)
    }
}

/// Rows such as `a: b c`; or rows of several widths, each headed by a different number, that list only such numbers.
fn is_adjacency_list(rows: &Rows) -> bool {
    if rows.all.iter().all(|row| row.get(0).ends_with(b":")) {
        return true;
    }
    let heads_one_row = |name: &[u8]| rows.all.iter().filter(|row| row.get(0) == name).count() == 1;
    let lists_heads = |row: &Row| row.is_numeric() && row.iter().all(heads_one_row);
    let is_ragged = rows.all.iter().any(|row| row.len() != rows.first.len());
    rows.is_whole && is_ragged && rows.all.iter().all(lists_heads)
}

/// A first name that opens a bracket and does not close it, as in `(1, 2)`.
fn is_in_brackets(rows: &Rows) -> bool {
    let [from, _] = rows.first_ends();
    let opens = matches!(from, [b'(' | b'[' | b'{', ..]);
    opens && !from.iter().any(|byte| b")]}".contains(byte))
}

fn has_an_arrow(rows: &Rows) -> bool {
    let [_, to] = rows.first_ends();
    let is_arrow = ARROWS.iter().any(|arrow| arrow.as_bytes() == to);
    rows.are_spaced() && rows.first.len() > 2 && is_arrow
}

fn is_headless_dimacs(rows: &Rows) -> bool {
    let [tag, _] = rows.first_ends();
    let is_tagged = |row: &Row| row.get(0) == tag && is_digits(row.get(1)) && is_digits(row.get(2));
    rows.are_spaced() && matches!(tag, b"e" | b"a") && rows.all.iter().all(is_tagged)
}

fn is_contest_under_a_title(rows: &Rows) -> bool {
    let header = rows.dialect.header.as_ref();
    let may_be_a_title = header.is_some_and(|header| !header.is_sure);
    if !(rows.are_spaced() && rows.is_whole && may_be_a_title && rows.first.len() == 2) {
        return false;
    }
    let ends = rows.all.iter().flat_map(|row| [row.get(0), row.get(1)]);
    let numbers: Option<Vec<u64>> = ends.map(natural).collect();
    numbers.is_some_and(|numbers| is_one_graph(&numbers))
}

fn is_contest_on_a_line(rows: &Rows) -> bool {
    if !(rows.are_spaced() && rows.is_whole && rows.all.len() == 1) {
        return false;
    }
    let numbers: Option<Vec<u64>> = rows.first.iter().map(natural).collect();
    numbers.is_some_and(|numbers| is_one_graph(without_closing(&numbers)))
}
