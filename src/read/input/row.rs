//! One row of a table, split into fields.
//!
//! Quoting is CSV's (RFC 4180), between spaces too. It is stricter than CSV libraries are: they take a quote that is
//! never closed, or text after a closing one, as part of a name, which would misread a board in silence.

use std::ops::Range;

use crate::error::{Error, Result};
use crate::read::input::source::{Source, is_space};
use crate::read::input::span::{Span, is_comment, is_number};

/// The most lines that one row may run over, within quotes.
const MOST_LINES: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Separator {
    /// Any run of white space.
    Spaces,
    Byte(u8),
}

#[derive(Clone, Default)]
pub struct Row {
    /// The row as written, and after it the contents of its quoted fields.
    text: Vec<u8>,
    written: usize,
    fields: Vec<Range<usize>>,
    pub line: u64,
}

impl Row {
    /// Reads the next line, and any that its quotes run over. Returns false at the end of the input.
    #[inline]
    pub fn read(
        &mut self,
        source: &mut Source,
        separator: Separator,
        longest: usize,
    ) -> Result<bool> {
        let Some(line) = source.line(longest)? else {
            return Ok(false);
        };
        self.text.clear();
        self.text.extend_from_slice(
            line.text()
                .strip_prefix("\u{feff}".as_bytes())
                .unwrap_or(line.text()),
        );
        (self.written, self.line) = (self.text.len(), line.line);
        while !self.split(separator)? {
            self.text.truncate(self.written);
            let may_go_on = separator != Separator::Spaces;
            loop {
                let next = source
                    .line(longest)?
                    .filter(|next| next.line < self.line + MOST_LINES);
                let Some(next) = next.filter(|_| may_go_on && self.text.len() < longest) else {
                    return Err(self.span().fault("a quote is never closed"));
                };
                self.text.push(b'\n');
                self.text.extend_from_slice(next.text());
                if memchr::memchr_iter(b'"', next.text()).count() % 2 == 1 {
                    break;
                }
            }
            self.written = self.text.len();
        }
        Ok(true)
    }

    /// Splits the row afresh. Returns false if a quote is left open. A comment has no fields.
    pub fn split(&mut self, separator: Separator) -> Result<bool> {
        self.text.truncate(self.written);
        self.fields.clear();
        let parts = |byte: u8| {
            if let Separator::Byte(wanted) = separator {
                byte == wanted
            } else {
                is_space(byte)
            }
        };
        let pads = |byte: u8| is_space(byte) && separator != Separator::Byte(byte) || byte == 0x1a;
        let (mut at, end) = (
            0,
            if is_comment(&self.text) {
                return Ok(true);
            } else {
                self.written
            },
        );
        let run = |text: &[u8], at: usize, test: &dyn Fn(u8) -> bool| {
            at + text[at..end].iter().take_while(|&&byte| test(byte)).count()
        };
        loop {
            let start = run(&self.text, at, &pads);
            let field = match self.text[start..end] {
                [] if separator == Separator::Spaces => return Ok(true),
                [b'#', ..] | [b'/', b'/', ..]
                    if separator == Separator::Spaces && self.len() >= 2 =>
                {
                    return Ok(true);
                }
                [b'"', ..] => {
                    let (contents, Some(closed)) = (self.text.len(), self.unquote(start + 1))
                    else {
                        return Ok(false);
                    };
                    at = if separator == Separator::Spaces {
                        closed
                    } else {
                        run(&self.text, closed, &pads)
                    };
                    if at < end && !parts(self.text[at]) {
                        let cause =
                            "text follows a closing quote; inside quotes, write a quote twice";
                        return Err(
                            Span::new(&self.text[..end], at..at + 1, self.line).fault(cause)
                        );
                    }
                    contents..self.text.len()
                }
                // networkx writes an edge's data as a Python dictionary.
                [b'{', ..]
                    if self.len() >= 2 && self.text[..end].trim_ascii_end().ends_with(b"}") =>
                {
                    at = end;
                    start..end
                }
                _ => {
                    at = start
                        + self.text[start..end]
                            .iter()
                            .take_while(|&&byte| !parts(byte))
                            .count();
                    trimmed(&self.text, start..at)
                }
            };
            self.fields.push(field);
            if at == end {
                return Ok(true);
            }
            at += 1;
        }
    }

    /// Appends the contents of the quotes that open before `at`, and returns the place after the closing one.
    fn unquote(&mut self, mut at: usize) -> Option<usize> {
        loop {
            let quote = at + memchr::memchr(b'"', &self.text[at..self.written])?;
            let doubled = self.text[quote + 1..self.written].starts_with(b"\"");
            self.text
                .extend_from_within(at..quote + usize::from(doubled));
            if !doubled {
                return Some(quote + 1);
            }
            at = quote + 2;
        }
    }

    pub fn len(&self) -> usize {
        self.fields.len()
    }

    /// The number of fields up to the last that holds anything.
    #[inline]
    pub fn width(&self) -> usize {
        self.fields
            .iter()
            .rposition(|field| !field.is_empty())
            .map_or(0, |last| last + 1)
    }

    /// A field, which is empty if there is no such column.
    #[inline]
    pub fn get(&self, column: usize) -> &[u8] {
        self.fields
            .get(column)
            .map_or(&[], |field| &self.text[field.clone()])
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> + Clone {
        (0..self.width()).map(|column| self.get(column))
    }

    pub fn is_quoted(&self, column: usize) -> bool {
        self.fields
            .get(column)
            .is_some_and(|field| field.end > self.written)
    }

    pub fn is_numeric(&self) -> bool {
        self.iter().all(is_number)
    }

    pub fn written(&self) -> &[u8] {
        &self.text[..self.written]
    }

    pub fn span(&self) -> Span<'_> {
        Span::new(self.written(), 0..self.written, self.line)
    }

    pub fn fault(&self, column: usize, cause: impl Into<crate::error::Message>) -> Error {
        let field = self
            .fields
            .get(column)
            .cloned()
            .filter(|field| field.end <= self.written);
        Span::new(self.written(), field.unwrap_or(0..self.written), self.line).fault(cause)
    }
}

/// Drops the padding that a spreadsheet's cell may have, no-break spaces too.
#[inline]
fn trimmed(text: &[u8], Range { mut start, mut end }: Range<usize>) -> Range<usize> {
    loop {
        match text[start..end] {
            [.., b' ' | b'\t' | 0x1a] => end -= 1,
            [.., 0xc2, 0xa0] => end -= 2,
            [b' ', ..] => start += 1,
            [0xc2, 0xa0, ..] => start += 2,
            _ => return start..end,
        }
    }
}
