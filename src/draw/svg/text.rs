//! Words: escaped, measured without a font, shortened and placed.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::Point;
use crate::board::Graph;
use crate::error::printable;

pub const FONT: &str = r#"font-family="Helvetica,Arial,sans-serif""#;
pub const BOLD: &str = r#"font-weight="bold""#;

/// The width of an average letter of that font, in font sizes.
const COLUMN_WIDTH: f64 = 0.58;
/// How far the baseline lies below the middle of a line of text, in font sizes.
const BASELINE_DROP: f64 = 0.35;
/// Combining marks take no column, so a text's bytes are limited too.
const MAX_BYTES_PER_COLUMN: usize = 16;
const MAX_BYTES_PER_CHAR: usize = 4;
const LONGEST_ENTITY: &str = "&quot;";

/// `text` as harmless content of an element or an attribute.
pub fn escape(text: &str) -> Cow<'_, str> {
    quick_xml::escape::escape(printable(text))
}

/// The most bytes that a printable `text` has when it is escaped.
pub fn max_escaped_len(text: &str) -> usize {
    let entities = text.matches(['<', '>', '&', '\'', '"']).count();
    let growth = entities.saturating_mul(LONGEST_ENTITY.len() - 1);
    text.len().saturating_add(growth)
}

/// About how wide `text` is.
pub fn text_width(text: &str, font_size: f64) -> f64 {
    let extra: f64 = text.chars().map(extra_columns).sum();
    (text.width() as f64 + extra) * font_size * COLUMN_WIDTH
}

/// How much wider a character is than the average.
fn extra_columns(character: char) -> f64 {
    match character {
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 0.6,
        'A'..='Z' => 0.25,
        'i' | 'l' | 'j' | 't' | 'f' | 'r' | ' ' | '.' | ',' | ':' | '\'' => -0.4,
        _ => 0.0,
    }
}

/// `text`, cut to about `max_columns`. Its end is kept, since similar names differ there.
pub fn shorten(text: &str, max_columns: usize) -> Cow<'_, str> {
    if fits(text, max_columns) {
        return text.into();
    }
    let head_columns = max_columns * 5 / 8;
    let tail_columns = max_columns / 3;
    let cuts = text.char_indices().map(|(cut, _)| cut);
    let heads = cuts.clone().map(|cut| &text[..cut]);
    let tails = cuts.rev().map(|cut| &text[cut..]);
    let head = heads.take_while(|head| fits(head, head_columns)).last();
    let tail = tails.take_while(|tail| fits(tail, tail_columns)).last();
    format!("{}…{}", head.unwrap_or(""), tail.unwrap_or("")).into()
}

fn fits(text: &str, columns: usize) -> bool {
    text.len() <= MAX_BYTES_PER_COLUMN * columns && text.width() <= columns
}

/// A vertex's name, printable and shortened. The middle of a long name is not even read.
pub fn short_name(graph: &Graph, vertex: u32, max_columns: usize) -> String {
    let name = graph.name(vertex);
    let ends = both_ends(&name, MAX_BYTES_PER_COLUMN * max_columns);
    shorten(&printable(&ends), max_columns).into_owned()
}

/// A vertex's label on one line, printable and shortened, unless it would show nothing.
pub fn short_label(graph: &Graph, vertex: u32, max_columns: usize) -> Option<String> {
    let words: Vec<&str> = graph.label(vertex)?.split_whitespace().collect();
    let line = words.join(" ");
    let line = printable(&line);
    (line.width() > 0).then(|| shorten(&line, max_columns).into_owned())
}

/// The first and the last `chars` characters of a text that is much longer. Any other is left whole.
fn both_ends(text: &str, chars: usize) -> Cow<'_, str> {
    if text.len() <= 2 * chars * MAX_BYTES_PER_CHAR {
        return text.into();
    }
    let mut cuts = text.char_indices().map(|(cut, _)| cut);
    let head_end = cuts.nth(chars).unwrap_or(0);
    let tail_start = cuts.nth_back(chars).unwrap_or(head_end);
    [&text[..head_end], &text[tail_start..]].concat().into()
}

/// A line of text whose middle is at `center`.
pub fn label(center: Point, font_size: f64, attributes: &str, text: &str) -> String {
    let centred = format!(r#"text-anchor="middle" {attributes}"#);
    text_from(center, font_size, &centred, text)
}

/// A line of text that begins at `start`, which is level with its middle.
pub fn text_from(start: Point, font_size: f64, attributes: &str, text: &str) -> String {
    let x = start.x;
    let y = start.y + BASELINE_DROP * font_size;
    let text = escape(text);
    format!(r#"<text x="{x:.0}" y="{y:.0}" font-size="{font_size:.0}" {attributes}>{text}</text>"#)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::config(200))]

        #[test]
        fn the_middle_of_a_long_text_does_not_matter(
            text in "[a\u{1b}\u{301}漢🙂]{0,400}",
            columns in 1..5usize,
        ) {
            let ends = both_ends(&text, MAX_BYTES_PER_COLUMN * columns);
            let printable_ends = printable(&ends);
            let printable_text = printable(&text);
            prop_assert_eq!(shorten(&printable_ends, columns), shorten(&printable_text, columns));
        }

        #[test]
        fn escaping_stays_within_its_bound(text in "[ -~é]{0,40}") {
            prop_assert!(escape(&text).len() <= max_escaped_len(&text));
        }
    }
}
