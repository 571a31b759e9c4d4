//! Cuts the input into lines and tokens, and points at what was read last.

use std::ops::Range;

use super::{MAX_LINE, Source};
use crate::error::{Error, Message, Result};
use crate::limits::size;
use crate::read::input::span::{MARGIN, Span};
use crate::read::input::text::{count_on_line, is_space};

/// The longest run of bytes between white space.
const MAX_TOKEN: usize = 4096;

impl Source {
    /// The next line, without its ending: LF, CRLF or CR.
    #[inline]
    pub fn line(&mut self, longest: usize) -> Result<Option<Span<'_>>> {
        let mut length = 0;
        let has_ending = loop {
            let ending = find_line_end(&self.ready()[length..]);
            length = ending.map_or(self.unread.len(), |ending| length + ending);
            if length > longest {
                return Err(self.line_too_long(longest));
            }
            if ending.is_some() || !self.fill()? {
                break ending.is_some();
            }
        };
        let ending = if has_ending {
            1 + usize::from(self.is_crlf_at(length)?)
        } else if length > 0 {
            0
        } else {
            return Ok(None);
        };
        let start = self.unread.start;
        let line = self.line;
        self.consume(length + ending, has_ending.into());
        Ok(Some(self.span(start..start + length, line)))
    }

    /// The next line that is not blank, or its first `most` bytes. Its ending is not consumed.
    pub fn line_start(&mut self, most: usize) -> Result<Option<Span<'_>>> {
        if !self.skip_space()? {
            return Ok(None);
        }
        let length = loop {
            let available = self.unread.len().min(most);
            if let Some(length) = find_line_end(&self.ready()[..available]) {
                break length;
            }
            if available == most || !self.fill()? {
                break available;
            }
        };
        Ok(Some(self.take(length)))
    }

    /// Passes over the lines before this one.
    pub fn skip_to_line(&mut self, line: u64) -> Result<()> {
        while self.line < line && self.line(MAX_LINE)?.is_some() {}
        Ok(())
    }

    /// The next run of bytes between white space.
    #[inline]
    pub fn token(&mut self) -> Result<Option<Span<'_>>> {
        if !self.skip_space()? {
            return Ok(None);
        }
        let length = loop {
            let mut bytes = self.ready().iter().take(MAX_TOKEN);
            if let Some(length) = bytes.position(|&byte| is_space(byte)) {
                break length;
            }
            if self.unread.len() >= MAX_TOKEN {
                let cause = "expected a number, but this runs on for thousands of bytes";
                return Err(self.next_byte().fault(cause));
            }
            if !self.fill()? {
                break self.unread.len();
            }
        };
        Ok(Some(self.take(length)))
    }

    /// The same, of any length that the budget allows.
    pub fn word(&mut self) -> Result<Option<Span<'_>>> {
        if !self.skip_space()? {
            return Ok(None);
        }
        let mut length = 0;
        loop {
            length += word_length(&self.ready()[length..]);
            if length < self.unread.len() || !self.fill()? {
                return Ok(Some(self.take(length)));
            }
        }
    }

    /// Skips white space, and tells whether anything follows.
    #[inline(always)]
    pub fn skip_space(&mut self) -> Result<bool> {
        loop {
            match self.ready().first().copied() {
                Some(b'\n') => self.consume(1, 1),
                Some(b'\r') => {
                    let ends_line = !self.is_crlf_at(0)?;
                    self.consume(1, ends_line.into());
                }
                Some(byte) if is_space(byte) => self.consume(1, 0),
                Some(_) => return Ok(true),
                None => {
                    if !self.fill()? {
                        return Ok(false);
                    }
                }
            }
        }
    }

    /// Skips white space, and gives the byte after it, which is not consumed.
    #[inline(always)]
    pub fn peek_past_space(&mut self) -> Result<Option<u8>> {
        self.skip_space()?;
        Ok(self.ready().first().copied())
    }

    /// Skips the end of a line, if it comes next and is ready.
    #[inline]
    pub fn skip_line_end(&mut self) {
        match self.ready() {
            [b'\n', ..] => self.consume(1, 1),
            [b'\r' | b' ', b'\n', ..] => self.consume(2, 1),
            [b' ', b'\r', b'\n', ..] => self.consume(3, 1),
            _ => {}
        }
    }

    /// Blames the last `length` bytes that were consumed, or as many of them as are on the last line.
    pub fn blame_last(&self, length: usize, error: Error) -> Error {
        let consumed = &self.buffer[..self.unread.start];
        let end = consumed.trim_ascii_end().len();
        let (text, space) = consumed.split_at(end);
        let length = count_on_line(text.iter().rev(), length.min(MARGIN));

        let count = |byte| memchr::memchr_iter(byte, space).count() as u64;
        let lines_since = count(b'\n').max(count(b'\r'));
        let line = self.line.saturating_sub(lines_since).max(1);
        self.span(end - length..end, line).blame(error)
    }

    /// An error for input that ends too soon. It shows the last line that holds anything.
    pub fn cut_short(&self, cause: impl Into<Message>) -> Error {
        self.blame_last(0, Error::input(cause))
    }

    /// Whether a CRLF starts at this offset into the bytes that are ready.
    #[inline(always)]
    fn is_crlf_at(&mut self, offset: usize) -> Result<bool> {
        if self.ready()[offset] != b'\r' {
            return Ok(false);
        }
        Ok(self.peek(offset + 2)?.get(offset + 1) == Some(&b'\n'))
    }

    /// Consumes `length` bytes that are ready, and all on one line.
    #[inline]
    fn take(&mut self, length: usize) -> Span<'_> {
        let start = self.unread.start;
        self.consume(length, 0);
        self.span(start..start + length, self.line)
    }

    #[inline]
    fn span(&self, range: Range<usize>, line: u64) -> Span<'_> {
        Span::new(&self.buffer[..self.unread.end], range, line)
    }

    /// The next byte, which must be ready.
    fn next_byte(&self) -> Span<'_> {
        self.span(self.unread.start..self.unread.start + 1, self.line)
    }

    #[cold]
    fn line_too_long(&self, longest: usize) -> Error {
        let limit = size(longest as u64);
        let cause = format!("a line is longer than the limit of {limit}");
        self.next_byte().blame(Error::limit(cause))
    }
}

#[inline]
fn find_line_end(text: &[u8]) -> Option<usize> {
    memchr::memchr2(b'\n', b'\r', text)
}

/// The bytes before the first white space.
fn word_length(text: &[u8]) -> usize {
    /// So many bytes are tested without a branch, which the compiler does with vectors.
    const BLOCK: usize = 32;
    let has_space =
        |block: &[u8; BLOCK]| block.iter().fold(false, |any, &byte| any | is_space(byte));
    let (blocks, _) = text.as_chunks();
    let passed = BLOCK * blocks.iter().take_while(|block| !has_space(block)).count();
    let rest = text[passed..].iter().take_while(|&&byte| !is_space(byte));
    passed + rest.count()
}
