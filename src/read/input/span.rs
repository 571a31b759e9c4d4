//! A piece of the input that knows where it stands, so that it can be blamed.

use std::ops::Range;

use super::number::{is_digits, natural};
use super::text::{count_on_line, is_space};
use crate::error::{Error, Excerpt, Message, Result, printable, quoted};

/// An excerpt shows so many bytes before a span, and twice as many from its start: about a screen's width.
pub const MARGIN: usize = 60;

/// Some bytes on one line, with the text around them.
#[derive(Clone)]
pub struct Span<'a> {
    buffer: &'a [u8],
    range: Range<usize>,
    /// The line's number, from 1.
    pub line: u64,
}

impl<'a> Span<'a> {
    #[inline]
    pub fn new(buffer: &'a [u8], range: Range<usize>, line: u64) -> Self {
        Self {
            buffer,
            range,
            line,
        }
    }

    /// All of `text`, with nothing around it.
    #[inline]
    pub fn whole(text: &'a [u8], line: u64) -> Self {
        Self::new(text, 0..text.len(), line)
    }

    #[inline]
    pub fn text(&self) -> &'a [u8] {
        &self.buffer[self.range.clone()]
    }

    /// The span of `part`, if that is a slice of this one's text; else the whole.
    #[inline]
    pub fn part(&self, part: &[u8]) -> Self {
        let origin = self.buffer.as_ptr().addr();
        let start = part.as_ptr().addr().wrapping_sub(origin);
        if (self.range.start..=self.range.end).contains(&start) {
            Self::new(self.buffer, start..start + part.len(), self.line)
        } else {
            self.clone()
        }
    }

    /// The runs between white space.
    #[inline]
    pub fn words(&self) -> impl Iterator<Item = Span<'a>> + Clone + use<'a> {
        let whole = self.clone();
        self.text()
            .split(|&byte| is_space(byte))
            .filter(|word| !word.is_empty())
            .map(move |word| whole.part(word))
    }

    /// A whole number that is not negative. `what` completes "expected …".
    #[inline]
    pub fn natural(&self, what: &str) -> Result<u64> {
        let text = self.text();
        let digits = text.strip_prefix(b"+").unwrap_or(text);
        match natural(digits) {
            Some(value) => Ok(value),
            None => Err(self.not_natural(digits, what)),
        }
    }

    #[cold]
    fn not_natural(&self, digits: &[u8], what: &str) -> Error {
        if is_digits(digits) {
            self.fault(format!("{} is too large for {what}", quoted(self.text())))
        } else {
            self.unexpected(what)
        }
    }

    /// One of so many vertices, which are numbered from `first`.
    #[inline]
    pub fn vertex(&self, first: u64, vertices: u64) -> Result<u32> {
        let id = self.natural("a vertex number")?;
        if !(first..first + vertices).contains(&id) {
            return Err(self.out_of_range(id, first, vertices));
        }
        Ok(id as u32)
    }

    /// The error for an `id` that is none of so many vertices, which are numbered from `first`.
    #[cold]
    pub fn out_of_range(&self, id: u64, first: u64, vertices: u64) -> Error {
        let range = match vertices {
            0 => "no vertices".into(),
            _ => format!("vertices {first} to {}", first + vertices - 1),
        };
        self.fault(format!(
            "vertex {id} is out of range: this board has {range}"
        ))
    }

    /// The error for finding this in place of `what`.
    pub fn unexpected(&self, what: &str) -> Error {
        self.fault(format!("expected {what}, found {}", quoted(self.text())))
    }

    /// An error in the input, here.
    pub fn fault(&self, cause: impl Into<Message>) -> Error {
        self.blame(Error::input(cause))
    }

    /// Adds the line's number and its text to an error.
    #[cold]
    pub fn blame(&self, error: Error) -> Error {
        error.at_line(self.line).showing(self.excerpt())
    }

    fn excerpt(&self) -> Excerpt {
        let start = self.range.start;
        let before = count_on_line(self.buffer[..start].iter().rev(), MARGIN);
        let onward = count_on_line(self.buffer[start..].iter(), 2 * MARGIN);
        let end = self.range.end.min(start + onward);

        let mut text = String::new();
        if before == MARGIN {
            text.push('…');
        }
        text += &self.show(start - before..start);
        let marked_from = text.len();
        text += &self.show(start..end);
        let span = marked_from..text.len();
        text += &self.show(end..start + onward);
        if onward == 2 * MARGIN {
            text.push('…');
        }
        Excerpt { text, span }
    }

    /// A part of the buffer, safe to print.
    fn show(&self, range: Range<usize>) -> String {
        let text = String::from_utf8_lossy(&self.buffer[range]).replace('\t', " ");
        printable(&text).into_owned()
    }
}
