//! Buffered input that knows its line number, and can look ahead and show a line at fault.
//!
//! The buffer holds a window on the input. Bytes leave its front once they are consumed, unless a look ahead or a
//! recording has pinned them. This file moves the window; `scan` cuts it into lines and tokens.

mod scan;

use std::fs::File;
use std::io::{self, Read, Seek};
use std::mem;
use std::ops::Range;

use super::stream::Stream;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{Limits, size};
use crate::machine::buffer::reserve;
use crate::machine::file::is_silent;

/// The longest line, in formats that have no use for longer ones.
pub const MAX_LINE: usize = 1 << 20;
/// How far past the first board a decision may look, in bytes.
pub const MAX_LOOKAHEAD: u64 = 1 << 16;

/// Bytes kept before the cursor, so that an error can show the start of its line.
const CONTEXT: usize = 128;
/// The size of the first reads, which is all that a small input needs.
const FIRST_READ: usize = 1 << 14;
/// The size of later reads, which stays in the cache.
const LATER_READ: usize = 1 << 17;
/// A recording of this size takes the buffer with it, in place of a copy.
const LARGE_RECORDING: usize = 8 * LATER_READ;

/// An input, as far as it is read.
pub struct Source {
    stream: Stream,
    buffer: Vec<u8>,
    /// The part of the buffer that is read from the stream but not consumed.
    unread: Range<usize>,
    /// How many bytes have left the buffer's front.
    dropped: u64,
    /// The position from which bytes must stay in the buffer.
    pinned: Option<u64>,
    ended: bool,
    failure: Option<Failure>,
    line: u64,
    pub limits: Limits,
}

/// A failure to read, kept because a look may drop it and a decoder may not repeat it.
struct Failure {
    kind: ErrorKind,
    cause: String,
}

impl Source {
    pub fn new(stream: Stream, limits: Limits) -> Self {
        Self {
            stream,
            buffer: Vec::new(),
            unread: 0..0,
            dropped: 0,
            pinned: None,
            ended: false,
            failure: None,
            line: 1,
            limits,
        }
    }

    /// Passes all that is not consumed yet through a decoder.
    pub fn rewrap<R: Read + Send + 'static>(&mut self, wrap: impl FnOnce(Stream) -> R) {
        let unbuffered = mem::replace(&mut self.stream, Stream::other(io::empty()));
        let buffered = io::Cursor::new(self.ready().to_vec());
        let decoder = wrap(Stream::other(buffered.chain(unbuffered)));
        self.stream = Stream::other(decoder);
        self.unread.end = self.unread.start;
        self.ended = false;
    }

    /// The number of the line that the next byte is on.
    #[inline]
    pub fn line_number(&self) -> u64 {
        self.line
    }

    /// How many bytes are consumed.
    #[inline]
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
        let Stream::Pipe(pipe) = &self.stream else {
            return false;
        };
        !self.ended && !self.has_line() && is_silent(pipe)
    }

    /// Passes over `bytes` that are ready, in which so many `lines` end.
    #[inline]
    pub fn consume(&mut self, bytes: usize, lines: u64) {
        self.unread.start += bytes;
        self.line += lines;
    }

    /// Consumes a byte that is ready, and ends no line.
    #[inline(always)]
    pub fn take_ready_byte(&mut self) -> u8 {
        let byte = self.buffer[self.unread.start];
        self.unread.start += 1;
        byte
    }

    /// At least `bytes` bytes, unless the input ends first. They are not consumed.
    #[inline]
    pub fn peek(&mut self, bytes: usize) -> Result<&[u8]> {
        while self.unread.len() < bytes && self.fill()? {}
        Ok(self.ready())
    }

    /// Whether `prefix` comes next. It waits for no byte beyond the first that differs.
    #[inline]
    pub fn starts_with(&mut self, prefix: &[u8]) -> Result<bool> {
        while self.unread.len() < prefix.len() && prefix.starts_with(self.ready()) {
            if !self.fill()? {
                break;
            }
        }
        Ok(self.ready().starts_with(prefix))
    }

    /// Makes more bytes ready, and tells whether there were any.
    #[cold]
    pub fn fill(&mut self) -> Result<bool> {
        if self.ended {
            return Ok(false);
        }
        if let Some(Failure { kind, cause }) = &self.failure {
            return Err(Error::new(*kind, cause.as_str()).at_line(self.line));
        }
        self.drop_spent();
        self.make_room()?;
        let bytes = self.read()?;
        self.unread.end += bytes;
        self.ended = bytes == 0;
        Ok(!self.ended)
    }

    /// Drops the bytes that nothing needs from the buffer's front.
    fn drop_spent(&mut self) {
        let needed = self.index_of(self.pinned.unwrap_or(self.position()));
        let spent = needed.saturating_sub(CONTEXT);
        if spent > 0 {
            self.buffer.copy_within(spent..self.unread.end, 0);
            self.shift_window(spent);
        }
    }

    /// Accounts for `bytes` that have left the buffer's front.
    fn shift_window(&mut self, bytes: usize) {
        self.unread = self.unread.start - bytes..self.unread.end - bytes;
        self.dropped += bytes as u64;
    }

    /// Where a position of the input is in the buffer.
    #[inline]
    fn index_of(&self, position: u64) -> usize {
        (position - self.dropped) as usize
    }

    /// Makes the buffer long enough for one more read.
    fn make_room(&mut self) -> Result<()> {
        let is_early = self.position() < FIRST_READ as u64;
        let room = if is_early { FIRST_READ } else { LATER_READ };
        let held = self.unread.end;
        if self.buffer.len() >= held + room {
            return Ok(());
        }
        // Whatever is held at once is likely to be copied.
        let bytes = 2 * held.saturating_sub(room) as u64;
        let job = || format!("holding {} of input at once", size(held as u64));
        let afforded = self.limits.afford(bytes, job);
        afforded.map_err(|error| error.at_line(self.line))?;
        reserve(&mut self.buffer, room)?;
        self.buffer.resize(held + room, 0);
        Ok(())
    }

    /// Reads once into the buffer's free room.
    fn read(&mut self) -> Result<usize> {
        loop {
            match self.stream.read(&mut self.buffer[self.unread.end..]) {
                Ok(bytes) => return Ok(bytes),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    let error = Error::from(error);
                    self.failure = Some(Failure {
                        kind: error.kind(),
                        cause: error.to_string(),
                    });
                    return Err(error.at_line(self.line));
                }
            }
        }
    }

    /// Runs `read`, then puts back all that it consumed.
    pub fn look<R>(&mut self, read: impl FnOnce(&mut Self) -> R) -> R {
        let position = self.position();
        let line = self.line;
        let pinned = self.pinned;
        self.pinned.get_or_insert(position);

        let result = read(self);

        self.unread.start = self.index_of(position);
        self.line = line;
        self.pinned = pinned;
        result
    }

    /// Keeps all that is consumed from here on. No method on recordings may be called within a look.
    pub fn start_recording(&mut self) {
        self.pinned = Some(self.position());
    }

    /// Leaves what is consumed so far out of the recording, if there is one.
    pub fn discard_recording(&mut self) {
        if self.pinned.is_some() {
            self.start_recording();
        }
    }

    /// What was recorded so far, if a recording is under way. It goes on from here.
    pub fn take_recording(&mut self) -> Option<Vec<u8>> {
        let recorded = self.index_of(self.pinned?)..self.unread.start;
        self.start_recording();
        if recorded.len() < LARGE_RECORDING {
            return Some(self.buffer[recorded].to_vec());
        }
        let spent = recorded.end - CONTEXT;
        let window = self.buffer[spent..self.unread.end].to_vec();
        let mut text = mem::replace(&mut self.buffer, window);
        self.shift_window(spent);
        text.truncate(recorded.end);
        text.drain(..recorded.start);
        Some(text)
    }

    /// The file and the offset of its next unconsumed byte, if threads may read on from there.
    pub fn file(&self) -> Option<(&File, u64)> {
        let (Stream::File(file), None) = (&self.stream, self.pinned) else {
            return None;
        };
        let read = Seek::stream_position(&mut &*file).ok()?;
        Some((file, read - self.unread.len() as u64))
    }

    /// Consumes `bytes` that were read through `file`, in which so many `lines` end.
    pub fn jump(&mut self, bytes: u64, lines: u64) -> Result<()> {
        if let Stream::File(file) = &mut self.stream {
            file.seek_relative(bytes as i64 - self.unread.len() as i64)?;
        }
        self.dropped = self.position() + bytes;
        self.unread = 0..0;
        self.ended = false;
        self.line += lines;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::unlimited;

    #[test]
    #[cfg_attr(miri, ignore = "reads megabytes")]
    fn a_large_recording_is_handed_over_and_not_copied() {
        let long = "7".repeat(2 * LARGE_RECORDING) + "\n";
        let input = io::Cursor::new(format!("first\n{long}last\n"));
        let mut source = Source::new(Stream::other(input), unlimited(1));
        source.line(usize::MAX).unwrap();
        source.start_recording();

        source.line(usize::MAX).unwrap();
        let buffer = source.buffer.as_ptr();
        let recording = source.take_recording().unwrap();
        assert_eq!(recording.as_ptr(), buffer);
        assert!(recording == long.as_bytes());

        assert_eq!(source.line(usize::MAX).unwrap().unwrap().line, 3);
        assert_eq!(source.take_recording().unwrap(), b"last\n");
    }
}
