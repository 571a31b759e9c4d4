//! The first rows of an input of grids, and the separator that they show.

use crate::error::Result;
use crate::read::input::number::is_number;
use crate::read::input::row::{MAX_ROW, Row, Separator};
use crate::read::input::source::{MAX_LOOKAHEAD, Source};
use crate::read::input::text::is_comment;

/// How far the first rows are looked for, in bytes. A first row that is unreadable so far in is too long for a matrix.
pub const MAX_PREAMBLE: usize = 1 << 24;
/// No row is looked at beyond so many bytes, once there are a few of numbers.
const MAX_SAMPLE: u64 = 1 << 12;
const MIN_ROWS: usize = 2;
/// No more rows are looked at, be they titles or empty.
const MAX_ROWS: usize = 64;

/// The first rows that hold anything, be it only a separator.
pub struct Start {
    pub separator: Separator,
    pub rows: Vec<Row>,
}

impl Start {
    /// Reads until so many rows are `wanted` that hold numbers. Nothing is consumed.
    pub fn read(source: &mut Source, stated: Option<Separator>, wanted: usize) -> Result<Self> {
        let separator = match stated {
            Some(separator) => separator,
            None => separator_of(&source.look(|source| first_lines(source, wanted))?),
        };
        let rows = source.look(|source| first_rows(source, separator, wanted))?;
        Ok(Self { separator, rows })
    }
}

/// Counts the rows of a look, to end it.
struct Look {
    rows: usize,
    /// How many of them hold numbers.
    numbers: usize,
    /// How many of those are enough.
    wanted: usize,
}

impl Look {
    fn new(wanted: usize) -> Self {
        Self {
            rows: 0,
            numbers: 0,
            wanted,
        }
    }

    fn goes_on(&self, source: &Source) -> bool {
        let is_far = self.numbers >= MIN_ROWS && source.position() >= MAX_SAMPLE;
        let is_past_any_title = self.rows > MIN_ROWS && source.position() >= MAX_LOOKAHEAD;
        self.numbers < self.wanted && self.rows < MAX_ROWS && !is_far && !is_past_any_title
    }

    fn count(&mut self, line: &[u8]) {
        self.rows += 1;
        if is_mostly_numbers(line) {
            self.numbers += 1;
        }
    }
}

fn first_lines(source: &mut Source, wanted: usize) -> Result<Vec<Vec<u8>>> {
    let mut look = Look::new(wanted);
    let mut lines = Vec::new();
    while look.goes_on(source)
        && source.position() < MAX_PREAMBLE as u64
        && let Some(line) = source.line(MAX_ROW)?
    {
        let is_blank = line.text().iter().all(|&byte| byte == b' ');
        if !is_blank && !is_comment(line.text()) {
            look.count(line.text());
            lines.push(line.text().to_vec());
        }
    }
    Ok(lines)
}

fn first_rows(source: &mut Source, separator: Separator, wanted: usize) -> Result<Vec<Row>> {
    let mut look = Look::new(wanted);
    let mut rows = Vec::new();
    let mut row = Row::default();
    while look.goes_on(source) && row.read(source, separator, MAX_ROW)? {
        if !row.is_blank() {
            look.count(row.written());
            rows.push(row.clone());
        }
    }
    Ok(rows)
}

/// Whether most of a line's first words are numbers, whatever separates them.
pub fn is_mostly_numbers(line: &[u8]) -> bool {
    const FIRST_WORDS: usize = 9;
    let words = line.split(|byte| b",; \t\"".contains(byte));
    let words = words.filter(|word| !word.is_empty()).take(FIRST_WORDS);
    let numbers = words.clone().filter(|word| is_number(word)).count();
    2 * numbers > words.count()
}

/// The separator in the rows of numbers. A title may have any.
fn separator_of(lines: &[Vec<u8>]) -> Separator {
    let is_in_table = |line: &Vec<u8>| line.contains(&b'\t') || is_mostly_numbers(line);
    let table = &lines[lines.iter().position(is_in_table).unwrap_or(0)..];
    let Some(first) = table.first() else {
        return Separator::Spaces;
    };
    if first.contains(&b';') {
        return Separator::Byte(b';');
    }
    // Beside tabs, a comma is a decimal comma.
    if first.contains(&b',') && table.iter().all(|line| tabs(line) == 0) {
        return Separator::Byte(b',');
    }
    if has_a_cell_left_empty_by_tabs(table) {
        return Separator::TAB;
    }
    Separator::Spaces
}

/// Tabs differ from other white space only where they leave a cell empty, in lines that have as many of them.
fn has_a_cell_left_empty_by_tabs(lines: &[Vec<u8>]) -> bool {
    let is_blank = |text: &[u8]| text.trim_ascii().is_empty();
    let is_like_the_first = |line: &&Vec<u8>| tabs(line) == tabs(&lines[0]);
    let has_an_empty_cell = |line: &Vec<u8>| line.split(|&byte| byte == b'\t').any(is_blank);
    let (top, rest) = lines.split_at(lines.len().min(2));
    // Further down, a line of nothing but tabs may part two grids.
    let rest = rest.iter().take_while(is_like_the_first);
    let rest = rest.filter(|line| !is_blank(line));
    top.iter().all(|line| is_like_the_first(&line)) && top.iter().chain(rest).any(has_an_empty_cell)
}

fn tabs(line: &[u8]) -> usize {
    memchr::memchr_iter(b'\t', line).count()
}
