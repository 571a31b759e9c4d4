//! The lines around a maze: blank ones, titles, and those of numbers.

use super::separator::{DELIMITERS, Separator};
use super::walls::{DEFAULTS, USUAL_MARKS};
use crate::error::Result;
use crate::read::input::decode;
use crate::read::input::number::natural;
use crate::read::input::source::{MAX_LOOKAHEAD, Source};

/// How much of a line is taken to decide what it is.
pub const MAX_GLANCE: usize = MAX_LOOKAHEAD as usize;

/// The most lines of a title, and the most bytes of each.
const MAX_TITLE_LINES: usize = 2;
const MAX_TITLE_BYTES: usize = 200;
/// A word has so many different letters, which a run of walls has not.
const MIN_WORD_LETTERS: usize = 3;
/// At most one character in so many of a title is one that mazes are drawn with, as in `Case #1`.
const TITLE_DILUTION: usize = 5;

/// Takes the next line, or its first `MAX_GLANCE` bytes.
pub fn glance(source: &mut Source) -> Result<Option<Vec<u8>>> {
    loop {
        let ready = source.ready();
        let head = &ready[..ready.len().min(MAX_GLANCE)];
        if memchr::memchr2(b'\n', b'\r', head).is_some() {
            break;
        }
        if head.len() == MAX_GLANCE {
            let head = head.to_vec();
            source.consume(MAX_GLANCE, 0);
            return Ok(Some(head));
        }
        if !source.fill()? {
            break;
        }
    }
    Ok(source.line(MAX_GLANCE)?.map(|line| line.text().to_vec()))
}

/// The same for the next line that is not blank. It gives up after a look's worth of those.
pub fn glance_past_blanks(source: &mut Source) -> Result<Option<Vec<u8>>> {
    let bound = source.position() + MAX_LOOKAHEAD;
    while let Some(line) = glance(source)? {
        if !is_blank(&line) || source.position() > bound {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

#[inline]
pub fn is_blank(line: &[u8]) -> bool {
    line.iter().all(u8::is_ascii_whitespace)
}

/// Skips blank lines, and tells whether anything follows. Those that are as wide as the row right below them are rows
/// of open cells, and stay.
pub fn skip_blank_lines(source: &mut Source) -> Result<bool> {
    loop {
        let Some(&first) = source.peek(1)?.first() else {
            return Ok(false);
        };
        let blanks = match first {
            b'\n' | b'\r' => 1,
            b' ' | b'\t' => source.look(count_idle_lines)?,
            _ => 0,
        };
        if blanks == 0 {
            return Ok(true);
        }
        for _ in 0..blanks {
            glance(source)?;
        }
    }
}

/// The run of equal blank lines that comes next, unless those are rows.
fn count_idle_lines(source: &mut Source) -> Result<usize> {
    let Some(blank) = glance(source)?.filter(|line| is_blank(line)) else {
        return Ok(0);
    };
    let mut run = 1;
    while let Some(line) = glance(source)? {
        if line != blank {
            let separator = Separator::of(&line, &[]);
            let is_a_row = !is_blank(&line) && numbers(&line).is_none();
            let are_rows = is_a_row && separator.width(&blank) == separator.width(&line);
            return Ok(if are_rows { 0 } else { run });
        }
        run += 1;
    }
    Ok(run)
}

/// The whole numbers of a line that holds nothing else. A spreadsheet may have padded it.
pub fn numbers(line: &[u8]) -> Option<Vec<u64>> {
    if !line.trim_ascii_start().first()?.is_ascii_digit() {
        return None;
    }
    let is_padding = |byte: &u8| byte.is_ascii_whitespace() || DELIMITERS.contains(byte);
    let end = line.iter().rposition(|byte| !is_padding(byte))? + 1;
    let mut numbers = Vec::new();
    for field in line[..end].split(|byte| b",;".contains(byte)) {
        if is_blank(field) {
            return None;
        }
        for word in field.split(u8::is_ascii_whitespace) {
            match word {
                [] => {}
                [b'0', _, ..] => return None,
                _ => numbers.push(natural(word)?),
            }
        }
    }
    Some(numbers)
}

/// Whether a line is the `0 0` that may end a file.
pub fn is_closing(line: &[u8]) -> bool {
    numbers(line).is_some_and(|numbers| numbers.iter().all(|&number| number == 0))
}

/// Takes the title that comes next, if one does, and gives its lines.
pub fn take_title(source: &mut Source) -> Result<Vec<Vec<u8>>> {
    let title = source.look(title_lines)?;
    for _ in &title {
        glance_past_blanks(source)?;
    }
    Ok(title)
}

/// The lines of words that come next, if they stand out from what follows them.
fn title_lines(source: &mut Source) -> Result<Vec<Vec<u8>>> {
    let mut title: Vec<Vec<u8>> = Vec::new();
    while let Some(line) = glance_past_blanks(source)? {
        if !is_wordy(&line) {
            let stands_out = |words: &Vec<u8>| words.len() != line.len() || is_prose(words, &line);
            if title.iter().all(stands_out) {
                return Ok(title);
            }
            break;
        }
        if title.len() == MAX_TITLE_LINES {
            break;
        }
        title.push(line);
    }
    Ok(Vec::new())
}

/// Whether a line is words, more than a drawing. It may be written as a comment.
pub fn is_wordy(line: &[u8]) -> bool {
    if line.len() > MAX_TITLE_BYTES {
        return false;
    }
    let line = line.strip_prefix(b"# ").unwrap_or(line);
    let drawn = line.iter().filter(|byte| is_drawn(byte)).count();
    if drawn * TITLE_DILUTION > line.len() {
        return false;
    }
    let text = decode::name(line);
    let mut runs = text.split(|character: char| !character.is_alphabetic());
    runs.any(|run| {
        let mut letters: Vec<char> = run.chars().collect();
        letters.sort_unstable();
        letters.dedup();
        let is_unusual =
            |&letter: &char| !USUAL_MARKS.contains(letter) && !DEFAULTS.contains(&letter);
        letters.len() >= MIN_WORD_LETTERS && letters.iter().any(is_unusual)
    })
}

/// Whether `words` are no row, though they are as long as the `row` below.
fn is_prose(words: &[u8], row: &[u8]) -> bool {
    let has_lower_case = words.iter().any(u8::is_ascii_lowercase);
    let is_above_a_maze = row.iter().any(is_drawn) || numbers(row).is_some();
    has_lower_case && is_above_a_maze && !words.iter().any(is_drawn)
}

fn is_drawn(byte: &u8) -> bool {
    b"#%.".contains(byte)
}
