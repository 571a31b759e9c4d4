//! Where the lines of a dialogue go, and where the user's come from.

use std::io::{self, BufRead, IsTerminal, Read, StdinLock, Stdout, Write};

use crate::error::{Error, Result, printable};
use crate::limits::{MIB, size};

/// The longest line that is taken from a stream.
const MAX_LINE: u64 = MIB;

/// A user who reads and types.
pub trait Console {
    /// Shows lines of text that are safe to print.
    fn say(&mut self, text: &str) -> Result<()>;

    /// The user's next line, unless they have left.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>>;
}

/// A console of two streams.
pub struct Streams<R, W> {
    input: R,
    output: W,
    /// Whether the user sees what they type. If not, it is echoed, so that the output reads as a dialogue.
    is_typed: bool,
}

impl Streams<StdinLock<'static>, Stdout> {
    /// Standard input and output.
    pub fn standard() -> Self {
        Self {
            input: io::stdin().lock(),
            output: io::stdout(),
            is_typed: io::stdin().is_terminal(),
        }
    }
}

impl<R, W> Streams<R, W> {
    pub fn echoing(input: R, output: W) -> Self {
        Self {
            input,
            output,
            is_typed: false,
        }
    }
}

impl<R: BufRead, W: Write> Console for Streams<R, W> {
    fn say(&mut self, text: &str) -> Result<()> {
        writeln!(self.output, "{text}")?;
        Ok(self.output.flush()?)
    }

    fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        if self.is_typed {
            write!(self.output, "{prompt}")?;
            self.output.flush()?;
        }
        let mut bytes = Vec::new();
        let mut limited = self.input.by_ref().take(MAX_LINE);
        let length = limited.read_until(b'\n', &mut bytes)?;
        if length == 0 {
            return Ok(None);
        }
        if length as u64 == MAX_LINE {
            let cause = format!("a move is longer than {}", size(MAX_LINE));
            return Err(Error::input(cause));
        }
        let line = String::from_utf8_lossy(&bytes).trim().to_string();
        if !self.is_typed {
            self.say(&format!("{prompt}{}", printable(&line)))?;
        }
        Ok(Some(line))
    }
}
