//! Words for messages: users' text made harmless, and numbers with their nouns.

use std::borrow::Cow;
use std::ops::RangeInclusive;

/// The most bytes of a user's text that a message quotes.
const MAX_QUOTED: usize = 60;

/// `text` with every character that could steer a terminal or reorder a line written as an escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(needs_escape) {
        return text.into();
    }
    let mut escaped = String::new();
    for character in text.chars() {
        if needs_escape(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped.into()
}

fn needs_escape(character: char) -> bool {
    let breaks_or_reorders = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_barred_from_xml = matches!(character, '\u{fffe}' | '\u{ffff}');
    character.is_control() || breaks_or_reorders || is_barred_from_xml
}

/// A user's text in quotes, printable and short enough for a message.
pub fn quoted(text: impl AsRef<[u8]>) -> String {
    let text = text.as_ref();
    let shown = String::from_utf8_lossy(&text[..quoted_len(text)]);
    let ellipsis = if text.len() > MAX_QUOTED { "…" } else { "" };
    format!("\"{}{ellipsis}\"", printable(&shown))
}

/// The bytes of `text` that are quoted. A character that was cut in two would look like damage in the user's file.
fn quoted_len(text: &[u8]) -> usize {
    /// The bytes of a UTF-8 character after its first, and how many it may have.
    const CONTINUATION: RangeInclusive<u8> = 0x80..=0xbf;
    const MAX_CONTINUATIONS: usize = 3;

    if text.len() <= MAX_QUOTED {
        return text.len();
    }
    (MAX_QUOTED - MAX_CONTINUATIONS..=MAX_QUOTED)
        .rfind(|&len| !CONTINUATION.contains(&text[len]))
        .unwrap_or(MAX_QUOTED)
}

/// A number with its noun: "1 edge", "3 edges".
pub fn count(number: u64, noun: &str) -> String {
    match (number, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "vertex") => format!("{number} vertices"),
        (_, "ply") => format!("{number} plies"),
        (_, "entry") => format!("{number} entries"),
        (_, "loss") => format!("{number} losses"),
        _ => format!("{number} {noun}s"),
    }
}

/// `text` with its first letter in upper case.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// The first few items, and how many more there are. Only those that are shown are spelt.
pub fn some<T>(
    items: impl IntoIterator<Item = T>,
    max_shown: usize,
    separator: &str,
    spell: impl FnMut(T) -> String,
) -> String {
    let mut items = items.into_iter().fuse();
    let shown: Vec<String> = items.by_ref().take(max_shown).map(spell).collect();
    let shown = shown.join(separator);
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quotation_ends_with_a_whole_character() {
        for lead in MAX_QUOTED - 3..=MAX_QUOTED {
            let start = "a".repeat(lead);
            assert_eq!(quoted(format!("{start}🔥")), format!("\"{start}…\""));
        }
        let fitting = "é".repeat(MAX_QUOTED / 2);
        assert_eq!(quoted(&fitting), format!("\"{fitting}\""));
        assert_eq!(quoted(format!("{fitting}é")), format!("\"{fitting}…\""));
    }
}
