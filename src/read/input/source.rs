//! Buffered input that knows its line number, and can look ahead and show a line at fault.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::Range;

use crate::error::{Error, ErrorKind, Result};
use crate::limits::{Limits, size};
use crate::machine::buffer::reserve;
use crate::machine::file::{CAN_READ_AT, is_silent};
use crate::read::input::span::Span;

/// Bytes kept before the cursor, so that an error can show the start of its line.
const CONTEXT: usize = 128;
const LONGEST_TOKEN: usize = 4096;
/// The longest line, in formats that have no use for longer ones.
pub const LONGEST_LINE: usize = 1 << 20;

pub enum Input {
    /// A regular file, which threads can read at any offset.
    File(File),
    Pipe(File),
    Stream(Box<dyn Read + Send>),
}

impl From<File> for Input {
    fn from(file: File) -> Self {
        let regular = CAN_READ_AT && file.metadata().is_ok_and(|metadata| metadata.is_file());
        if regular {
            Self::File(file)
        } else {
            Self::Pipe(file)
        }
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::File(file) | Self::Pipe(file) => file.read(buffer),
            Self::Stream(stream) => stream.read(buffer),
        }
    }
}

pub struct Source {
    input: Input,
    buffer: Vec<u8>,
    /// The part of the buffer that is read from the input but not consumed.
    unread: Range<usize>,
    /// How many bytes have left the buffer's front.
    dropped: u64,
    /// The position from which bytes must stay in the buffer.
    pinned: Option<u64>,
    ended: bool,
    /// A failure to read, kept because a look may drop it and a decoder may not repeat it.
    failure: Option<(ErrorKind, String)>,
    line: u64,
    pub limits: Limits,
}

impl Source {
    pub fn new(input: Input, limits: Limits) -> Self {
        let (buffer, pinned, failure) = Default::default();
        Self {
            input,
            buffer,
            unread: 0..0,
            dropped: 0,
            pinned,
            ended: false,
            failure,
            line: 1,
            limits,
        }
    }

    /// Passes all that is not consumed yet through a decoder.
    pub fn rewrap<R: Read + Send + 'static>(&mut self, wrap: impl FnOnce(Input) -> R) {
        let input = std::mem::replace(&mut self.input, Input::Stream(Box::new(io::empty())));
        let rest = io::Cursor::new(self.ready().to_vec()).chain(input);
        self.input = Input::Stream(Box::new(wrap(Input::Stream(Box::new(rest)))));
        (self.unread.end, self.ended) = (self.unread.start, false);
    }

    /// The number of the line that the next byte is on.
    pub fn line_number(&self) -> u64 {
        self.line
    }

    /// How many bytes are consumed.
    pub fn position(&self) -> u64 {
        self.dropped + self.unread.start as u64
    }

    /// The bytes that can be consumed without waiting.
    #[inline]
    pub fn ready(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    /// Whether a line that is not blank can be consumed without reading.
    pub fn has_line(&self) -> bool {
        memchr::memchr(b'\n', self.ready().trim_ascii_start()).is_some()
    }

    /// Whether the next line has to come from a pipe that has fallen silent.
    pub fn is_starved(&self) -> bool {
        matches!(&self.input, Input::Pipe(pipe) if !self.ended && !self.has_line() && is_silent(pipe))
    }

    #[inline]
    pub fn consume(&mut self, bytes: usize, lines: u64) {
        self.unread.start += bytes;
        self.line += lines;
    }

    /// Makes more bytes ready, and tells whether there were any.
    #[cold]
    pub fn fill(&mut self) -> Result<bool> {
        if self.ended {
            return Ok(false);
        }
        if let Some((kind, cause)) = &self.failure {
            return Err(Error::new(*kind, cause.as_str()).at_line(self.line));
        }
        let needed = self
            .pinned
            .map_or(self.unread.start, |pinned| (pinned - self.dropped) as usize);
        let spent = needed.saturating_sub(CONTEXT);
        if spent > 0 {
            self.buffer.copy_within(spent..self.unread.end, 0);
            self.unread = self.unread.start - spent..self.unread.end - spent;
            self.dropped += spent as u64;
        }
        let room = if self.position() < 1 << 14 {
            1 << 14
        } else {
            1 << 17
        };
        if self.buffer.len() < self.unread.end + room {
            let job = || format!("holding {} of input at once", size(self.unread.end as u64));
            self.limits
                .afford(2 * self.unread.end.saturating_sub(room) as u64, job)
                .map_err(|error| error.at_line(self.line))?;
            reserve(&mut self.buffer, room)?;
            self.buffer.resize(self.unread.end + room, 0);
        }
        let bytes = loop {
            match self.input.read(&mut self.buffer[self.unread.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    let error = Error::from(error);
                    self.failure = Some((error.kind(), error.to_string()));
                    return Err(error.at_line(self.line));
                }
                Ok(bytes) => break bytes,
            }
        };
        self.unread.end += bytes;
        self.ended = bytes == 0;
        Ok(bytes > 0)
    }

    /// At least `bytes` bytes, unless the input ends first. They are not consumed.
    pub fn peek(&mut self, bytes: usize) -> Result<&[u8]> {
        while self.unread.len() < bytes && self.fill()? {}
        Ok(self.ready())
    }

    /// Whether `prefix` comes next. It waits for no byte beyond the first that differs.
    pub fn starts_with(&mut self, prefix: &[u8]) -> Result<bool> {
        while self.unread.len() < prefix.len() && prefix.starts_with(self.ready()) && self.fill()? {
        }
        Ok(self.ready().starts_with(prefix))
    }

    /// Keeps all that is consumed from here on, and returns what was kept so far.
    pub fn record(&mut self) -> Vec<u8> {
        let from = self
            .pinned
            .replace(self.position())
            .map(|pinned| (pinned - self.dropped) as usize);
        from.map(|from| self.buffer[from..self.unread.start].to_vec())
            .unwrap_or_default()
    }

    /// Runs `read`, then puts back all that it consumed.
    pub fn look<R>(&mut self, read: impl FnOnce(&mut Self) -> R) -> R {
        let (position, line, pinned) = (self.position(), self.line, self.pinned);
        self.pinned.get_or_insert(position);
        let result = read(self);
        (self.unread.start, self.line, self.pinned) =
            ((position - self.dropped) as usize, line, pinned);
        result
    }

    /// The file and the offset of its next unconsumed byte, if threads may read on from there.
    pub fn file(&self) -> Option<(&File, u64)> {
        let Input::File(file) = &self.input else {
            return None;
        };
        let offset = (&*file).stream_position().ok()? - self.unread.len() as u64;
        self.pinned.is_none().then_some((file, offset))
    }

    /// Consumes bytes that were read through `file`.
    pub fn jump(&mut self, bytes: u64, lines: u64) -> Result<()> {
        if let Input::File(file) = &mut self.input {
            file.seek_relative(bytes as i64 - self.unread.len() as i64)?;
        }
        (self.dropped, self.unread, self.ended) = (self.position() + bytes, 0..0, false);
        self.line += lines;
        Ok(())
    }

    /// The next line, without its ending: LF, CRLF or CR.
    #[inline]
    pub fn line(&mut self, longest: usize) -> Result<Option<Span<'_>>> {
        let mut length = 0;
        let ended = loop {
            let found = memchr::memchr2(b'\n', b'\r', &self.ready()[length..]);
            length = found.map_or(self.unread.len(), |found| length + found);
            if length > longest {
                return Err(self.span(1).fault(format!(
                    "a line is longer than the limit of {}",
                    size(longest as u64)
                )));
            }
            if found.is_some() || !self.fill()? {
                break found.is_some();
            }
        };
        if !ended && length == 0 {
            return Ok(None);
        }
        let both = ended
            && self.ready()[length] == b'\r'
            && self.peek(length + 2)?.get(length + 1) == Some(&b'\n');
        let (start, line) = (self.unread.start, self.line);
        self.consume(
            length + usize::from(ended) + usize::from(both),
            ended.into(),
        );
        Ok(Some(Span::new(
            &self.buffer[..self.unread.end],
            start..start + length,
            line,
        )))
    }

    /// The next line that is not blank, or its first `most` bytes.
    pub fn line_start(&mut self, most: usize) -> Result<Option<Span<'_>>> {
        if !self.skip_space()? {
            return Ok(None);
        }
        let ends = |ready: &[u8]| memchr::memchr2(b'\n', b'\r', &ready[..ready.len().min(most)]);
        while ends(self.ready()).is_none() && self.unread.len() < most && self.fill()? {}
        let length = ends(self.ready()).unwrap_or(self.unread.len().min(most));
        self.consume(length, 0);
        Ok(Some(Span::new(
            &self.buffer[..self.unread.end],
            self.unread.start - length..self.unread.start,
            self.line,
        )))
    }

    /// Skips white space, and tells whether anything follows.
    #[inline]
    pub fn skip_space(&mut self) -> Result<bool> {
        loop {
            match self.ready().first().copied() {
                Some(b'\n') => self.consume(1, 1),
                Some(b'\r') => {
                    let alone = self.peek(2)?.get(1) != Some(&b'\n');
                    self.consume(1, alone.into());
                }
                Some(byte) if is_space(byte) => self.consume(1, 0),
                Some(_) => return Ok(true),
                None if self.fill()? => {}
                None => return Ok(false),
            }
        }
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

    /// The next run of bytes between white space.
    #[inline]
    pub fn token(&mut self) -> Result<Option<Span<'_>>> {
        if !self.skip_space()? {
            return Ok(None);
        }
        let length = loop {
            match self
                .ready()
                .iter()
                .take(LONGEST_TOKEN)
                .position(|&byte| is_space(byte))
            {
                Some(length) => break length,
                None if self.unread.len() >= LONGEST_TOKEN => {
                    return Err(self
                        .span(1)
                        .fault("expected a number, but this runs on for thousands of bytes"));
                }
                None if self.fill()? => {}
                None => break self.unread.len(),
            }
        };
        self.consume(length, 0);
        Ok(Some(Span::new(
            &self.buffer[..self.unread.end],
            self.unread.start - length..self.unread.start,
            self.line,
        )))
    }

    /// The next `length` bytes, which must be ready.
    pub fn span(&self, length: usize) -> Span<'_> {
        Span::new(
            &self.buffer[..self.unread.end],
            self.unread.start..self.unread.start + length,
            self.line,
        )
    }

    /// Blames the last `length` bytes that were consumed, or as many of them as are on the last line.
    pub fn blame_last(&self, length: usize, error: Error) -> Error {
        let text = &self.buffer[..self.unread.start];
        let end = text.trim_ascii_end().len();
        let count = |byte| text[end..].iter().filter(|&&found| found == byte).count() as u64;
        let length = text[..end]
            .iter()
            .rev()
            .take(length.min(60))
            .take_while(|byte| !matches!(byte, b'\n' | b'\r'))
            .count();
        let line = self
            .line
            .saturating_sub(count(b'\n').max(count(b'\r')))
            .max(1);
        Span::new(&self.buffer[..self.unread.end], end - length..end, line).blame(error)
    }

    /// An error for input that ends too soon. It shows the last line that holds anything.
    pub fn cut_short(&self, cause: impl Into<crate::error::Message>) -> Error {
        self.blame_last(0, Error::input(cause))
    }
}

/// White space as `scanf` knows it.
#[inline]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
