//! Lines of words above a contest file, such as "Sample Input".

use crate::error::Result;
use crate::read::detect::konect;
use crate::read::detect::rows::{MAX_TITLES, Table, words};
use crate::read::formats::Title;
use crate::read::input::number::{is_digits, natural};
use crate::read::input::row::{Row, Separator};
use crate::read::input::source::Source;
use crate::read::input::text::is_comment;

/// Words that make a title of a row that would otherwise pass for a header or an edge.
const TITLE_WORDS: [&str; 7] = [
    "input", "sample", "example", "test", "testcase", "case", "stdin",
];
/// How much of a line is looked at.
const HEAD: usize = 1 << 12;

/// Whether the first rows are words that can be neither edges nor a header, and bare numbers follow.
pub fn is_beyond_doubt(table: &Table) -> bool {
    let rows = &table.sample.rows;
    let Some(first_numbers) = rows.iter().position(|row| !is_words(row.written())) else {
        return false;
    };
    let Some(last) = rows[..first_numbers]
        .last()
        .filter(|_| first_numbers <= MAX_TITLES)
    else {
        return false;
    };
    let header = table.dialect.header.as_ref();
    let is_spaced = matches!(table.sample.separator, Separator::Spaces | Separator::TAB);
    let numbers = &rows[first_numbers..];
    let is_sizes = numbers[0].iter().all(is_digits);
    if !is_spaced || !is_sizes || table.names_its_ends() {
        return false;
    }
    let is_title_word = |word: &String| TITLE_WORDS.contains(&word.as_str());
    let is_worded_so = |row: &Row| words(row.written()).iter().any(is_title_word);
    if rows[..first_numbers].iter().any(is_worded_so) {
        return numbers.get(1).is_none_or(Row::is_numeric);
    }
    let is_no_row = last.width() == 1 || (last.width() > numbers[0].width() && header.is_none());
    let is_a_title =
        is_no_row && !last.iter().skip(2).any(is_digits) && numbers.iter().all(Row::is_numeric);
    is_a_title || (header.is_none() && is_a_board(numbers, table.sample.is_whole))
}

/// Whether `rows` are `n m` and edges that fit, up to the end of the input, of the sample, or of the numbers.
fn is_a_board(rows: &[Row], is_whole: bool) -> bool {
    let [sizes, rows @ ..] = rows else {
        return false;
    };
    let sizes: Vec<_> = sizes.iter().map(natural).collect();
    let [Some(n), Some(m @ 1..)] = sizes[..] else {
        return false;
    };
    let is_a_vertex = |field| natural(field).is_some_and(|id| id <= n);
    let announced = rows.iter().take(m.try_into().unwrap_or(usize::MAX));
    let edges = announced
        .take_while(|row| is_a_vertex(row.get(0)) && is_a_vertex(row.get(1)))
        .count();
    match rows.get(edges) {
        Some(next) => {
            edges as u64 == m && (is_words(next.written()) || next.iter().eq([b"0", b"0"]))
        }
        None => edges as u64 == m || !is_whole,
    }
}

/// Passes over lines of words that stand above a number, or above KONECT's banner.
pub fn skip(source: &mut Source) -> Result<Option<Title>> {
    let Some((title, board)) = source.look(title_and_board)? else {
        return Ok(None);
    };
    source.skip_to_line(board)?;
    source.discard_recording();
    Ok(Some(title))
}

/// A title, and the line on which the board below it starts.
fn title_and_board(source: &mut Source) -> Result<Option<(Title, u64)>> {
    let mut titles = Vec::new();
    while titles.len() <= MAX_TITLES
        && let Some(line) = source.line_start(HEAD)?
    {
        let ends_a_title = !titles.is_empty() && konect::is_banner(&line);
        if ends_a_title || !is_words(line.text()) {
            return Ok(Title::on(titles).map(|title| (title, line.line)));
        }
        if !is_comment(line.text()) {
            titles.push(line.line);
        }
        let next = line.line + 1;
        source.skip_to_line(next)?;
    }
    Ok(None)
}

/// A line that starts like a number is never a title, since it may be a header with a slip in it.
fn is_words(line: &[u8]) -> bool {
    !matches!(
        line.trim_ascii_start(),
        [b'0'..=b'9', ..] | [b'+' | b'-', b'0'..=b'9', ..]
    )
}
