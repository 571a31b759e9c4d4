//! The tokens of the DOT language.

use crate::error::{Error, Result};
use crate::limits::size;
use crate::read::input::source::Source;

/// The longest string, which may be a label with a picture in it.
const LONGEST: usize = 1 << 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    /// A name, a number or a string. The lexer holds its text.
    Id,
    Strict,
    Graph,
    Digraph,
    Subgraph,
    /// `node` or `edge`.
    Default,
    /// `->` or `--`, and whether it is the first.
    Edge(bool),
    Mark(u8),
    End,
}

pub struct Lexer<'a> {
    source: &'a mut Source,
    pub token: Token,
    pub text: Vec<u8>,
}

impl<'a> Lexer<'a> {
    /// A lexer that has read no token yet.
    pub fn new(source: &'a mut Source) -> Self {
        Self {
            source,
            token: Token::End,
            text: Vec::new(),
        }
    }

    /// Blames the token that was read last.
    pub fn blame(&self, error: Error) -> Error {
        self.source.blame_last(
            if self.token == Token::Id {
                self.text.len().max(1)
            } else {
                1
            },
            error,
        )
    }

    pub fn unexpected(&self, what: &str) -> Error {
        let cause = if self.token == Token::End {
            "the input ends where there should be"
        } else {
            "expected"
        };
        self.blame(Error::input(format!("{cause} {what}")))
    }

    pub fn advance(&mut self) -> Result<Token> {
        self.text.clear();
        self.token = Token::Id;
        self.token = if self.skip_comments()? {
            self.read()?
        } else {
            Token::End
        };
        Ok(self.token)
    }

    fn read(&mut self) -> Result<Token> {
        let in_name = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte > 127;
        let first = self.source.ready()[0];
        match first {
            b'"' => self.string()?,
            b'<' => self.html()?,
            b'-' if matches!(self.source.peek(2)?, [_, b'-' | b'>', ..]) => {
                let directed = self.source.ready()[1] == b'>';
                self.source.consume(2, 0);
                return Ok(Token::Edge(directed));
            }
            b'-' | b'.' | b'0'..=b'9' => {
                self.source.consume(1, 0);
                self.text.push(first);
                self.take_while(|byte| in_name(byte) || byte == b'.')?;
                if self.text.iter().any(u8::is_ascii_alphabetic)
                    || !crate::read::input::span::is_number(&self.text)
                {
                    return Err(self.blame(Error::input(
                        "in DOT, a name that starts like a number must be in quotes",
                    )));
                }
            }
            _ if in_name(first) => {
                self.take_while(in_name)?;
                let keywords = [
                    ("strict", Token::Strict),
                    ("graph", Token::Graph),
                    ("digraph", Token::Digraph),
                    ("subgraph", Token::Subgraph),
                    ("node", Token::Default),
                    ("edge", Token::Default),
                ];
                let keyword = keywords
                    .iter()
                    .find(|(word, _)| self.text.eq_ignore_ascii_case(word.as_bytes()));
                return Ok(keyword.map_or(Token::Id, |keyword| keyword.1));
            }
            mark => {
                self.source.consume(1, 0);
                return Ok(Token::Mark(mark));
            }
        }
        Ok(Token::Id)
    }

    /// Skips white space and comments, and tells whether anything follows.
    fn skip_comments(&mut self) -> Result<bool> {
        while self.source.skip_space()? {
            if self.source.ready()[0] == b'#' || self.source.starts_with(b"//")? {
                self.source.line(LONGEST)?;
            } else if self.source.starts_with(b"/*")? {
                let line = self.source.line_number();
                self.source.consume(2, 0);
                while !self.source.starts_with(b"*/")? {
                    self.byte("comment", line)?;
                }
                self.source.consume(2, 0);
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Takes bytes that pass `test`, which no line ending may.
    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> Result<()> {
        loop {
            let length = self
                .source
                .ready()
                .iter()
                .take_while(|&&byte| test(byte))
                .count();
            self.text.extend_from_slice(&self.source.ready()[..length]);
            self.source.consume(length, 0);
            if self.text.len() > LONGEST {
                return Err(self.blame(Error::input(format!(
                    "a string is longer than the limit of {}",
                    size(LONGEST as u64)
                ))));
            }
            if !self.source.ready().is_empty() || !self.source.fill()? {
                return Ok(());
            }
        }
    }

    /// The next byte of something that opened on `line`. Any line ending is a line feed.
    fn byte(&mut self, what: &str, line: u64) -> Result<u8> {
        let Some(&byte) = self.source.peek(1)?.first() else {
            return Err(
                Error::input(format!("the {what} that opens here is never closed")).at_line(line),
            );
        };
        let (ends, both) = (
            matches!(byte, b'\n' | b'\r'),
            self.source.starts_with(b"\r\n")?,
        );
        self.source.consume(1 + usize::from(both), ends.into());
        Ok(if ends { b'\n' } else { byte })
    }

    /// A string in quotes, and any that `+` joins to it.
    fn string(&mut self) -> Result<()> {
        let line = self.source.line_number();
        self.source.consume(1, 0);
        loop {
            self.take_while(|byte| !matches!(byte, b'"' | b'\\' | b'\n' | b'\r'))?;
            match self.byte("string", line)? {
                b'\\' => match self.byte("string", line)? {
                    b'"' => self.text.push(b'"'),
                    b'\n' => {}
                    other => self.text.extend([b'\\', other]),
                },
                b'"' if self.skip_comments()? && self.source.ready()[0] == b'+' => {
                    self.source.consume(1, 0);
                    if !self.skip_comments()? || self.byte("string", line)? != b'"' {
                        return Err(self.blame(Error::input("expected a string after \"+\"")));
                    }
                }
                b'"' => return Ok(()),
                other => self.text.push(other),
            }
        }
    }

    /// A string between balanced angle brackets.
    fn html(&mut self) -> Result<()> {
        let (line, mut depth) = (self.source.line_number(), 1u64);
        self.source.consume(1, 0);
        loop {
            self.take_while(|byte| !matches!(byte, b'<' | b'>' | b'\n' | b'\r'))?;
            let byte = self.byte("HTML string", line)?;
            depth = depth + u64::from(byte == b'<') - u64::from(byte == b'>');
            if depth == 0 {
                return Ok(());
            }
            self.text.push(byte);
        }
    }
}
