//! The source as serde_json wants it: a byte at a time, so that nothing is taken beyond a document.
//!
//! It counts lines, and holds strings and nesting to their limits, since serde_json keeps both in memory. Python's
//! `NaN` and `Infinity` are not JSON, but networkx's attributes often hold them: they become `null`.
//!
//! Most bytes need none of that. They are vetted a run at a time, and then given out with no further look.

use std::cell::Cell;
use std::io::{self, Read};

use crate::error::{Error, Result};
use crate::read::formats::refusal::check_depth;
use crate::read::formats::strings::{MAX_STRING, next_byte, too_long};
use crate::read::input::source::Source;
use crate::read::input::text::ends_line;

const NOT_NUMBERS: [&[u8]; 3] = [b"NaN", b"Infinity", b"-Infinity"];
/// The most bytes that are vetted at once. Those past the end of a document are vetted in vain.
const MAX_RUN: usize = 128;

/// What the readers of a document share with its feed.
#[derive(Default)]
pub struct Shared {
    /// The line of the last byte that does not end one.
    pub line: Cell<u64>,
    /// The error that has stopped serde_json, if it is one of ours.
    pub failure: Cell<Option<Error>>,
    /// The string that has held the keys of the last object.
    pub spare_key: Cell<String>,
    /// How many of the source's next bytes are vetted.
    vetted: Cell<usize>,
}

impl Shared {
    /// Keeps an error, and stops the feed. serde_json reads on to close what is open, which would move the blame.
    pub fn fail(&self, error: Error) {
        self.failure.set(Some(error));
        self.vetted.set(0);
    }
}

pub struct Feed<'a> {
    source: &'a mut Source,
    shared: &'a Shared,
    /// The state after the last byte that is vetted.
    syntax: Syntax,
    /// What is given out before the source's next byte.
    pending: &'static [u8],
}

impl<'a> Feed<'a> {
    pub fn new(source: &'a mut Source, shared: &'a Shared) -> Self {
        Self {
            source,
            shared,
            syntax: Syntax::default(),
            pending: b"",
        }
    }

    /// The next byte, where that is not vetted.
    fn next(&mut self) -> Result<Option<u8>> {
        if let Some(error) = self.shared.failure.take() {
            return Err(error);
        }
        if let Some(&byte) = self.pending.split_off_first() {
            return Ok(Some(byte));
        }
        let Some(&byte) = self.source.peek(1)?.first() else {
            return Ok(None);
        };
        let line = self.source.line_number();
        if ends_line(byte) {
            return next_byte(self.source, "document", line).map(Some);
        }
        self.shared.line.set(line);
        if self.syntax.may_be_no_number(byte) && self.skip_not_a_number()? {
            self.pending = b"ull";
            return Ok(Some(b'n'));
        }
        self.syntax.follow(byte)?;
        self.source.consume(1, 0);
        self.vet_run();
        Ok(Some(byte))
    }

    /// Vets the bytes up to the next that needs a closer look.
    fn vet_run(&mut self) {
        let mut syntax = self.syntax;
        let mut vetted = 0;
        for &byte in self.source.ready().iter().take(MAX_RUN) {
            if ends_line(byte) || syntax.may_be_no_number(byte) || syntax.follow(byte).is_err() {
                break;
            }
            vetted += 1;
        }
        self.syntax = syntax;
        self.shared.vetted.set(vetted);
    }

    fn skip_not_a_number(&mut self) -> Result<bool> {
        for word in NOT_NUMBERS {
            if self.source.starts_with(word)? {
                self.source.consume(word.len(), 0);
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[cold]
    #[inline(never)]
    fn next_or_stop(&mut self) -> io::Result<Option<u8>> {
        self.next().map_err(|error| {
            self.shared.fail(error);
            io::ErrorKind::Other.into()
        })
    }
}

impl Read for Feed<'_> {
    #[inline(always)]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let byte = if let Some(left) = self.shared.vetted.get().checked_sub(1) {
            self.shared.vetted.set(left);
            self.source.take_ready_byte()
        } else if let Some(byte) = self.next_or_stop()? {
            byte
        } else {
            return Ok(0);
        };
        (&[byte][..]).read(buffer)
    }
}

/// As much of JSON's syntax as the limits need.
#[derive(Clone, Copy, Default)]
struct Syntax {
    place: Place,
    /// The bytes of the present string so far.
    length: usize,
    depth: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    Outside,
    InString,
    AfterBackslash,
}

impl Syntax {
    /// Whether one of `NOT_NUMBERS` may start with this byte.
    #[inline(always)]
    fn may_be_no_number(&self, byte: u8) -> bool {
        self.place == Place::Outside && matches!(byte, b'N' | b'I' | b'-')
    }

    /// Takes in a byte. One that is refused changes nothing.
    #[inline(always)]
    fn follow(&mut self, byte: u8) -> Result<()> {
        match self.place {
            Place::Outside => self.follow_structure(byte),
            _ => self.follow_string(byte),
        }
    }

    #[inline(always)]
    fn follow_string(&mut self, byte: u8) -> Result<()> {
        if self.length > MAX_STRING {
            return Err(too_long());
        }
        self.length += 1;
        self.place = match (self.place, byte) {
            (Place::InString, b'"') => Place::Outside,
            (Place::InString, b'\\') => Place::AfterBackslash,
            _ => Place::InString,
        };
        Ok(())
    }

    #[inline(always)]
    fn follow_structure(&mut self, byte: u8) -> Result<()> {
        match byte {
            b'"' => {
                self.place = Place::InString;
                self.length = 0;
            }
            b'[' | b'{' => {
                check_depth(self.depth, "lists and objects")?;
                self.depth += 1;
            }
            b']' | b'}' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        Ok(())
    }
}
