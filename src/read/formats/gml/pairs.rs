//! GML's pairs, one after another. Lists are entered and left, so nothing recurses.

use std::borrow::Cow;

use crate::error::{Error, Result, quoted};
use crate::read::formats::strings::{MAX_STRING, next_byte, take_while, without_entities};
use crate::read::input::decode;
use crate::read::input::number::{integer, plain};
use crate::read::input::source::Source;
use crate::read::input::text::{ends_line, is_space};

#[derive(Clone, Copy, PartialEq)]
enum Token {
    /// A key, a number, or a value such as `NAN` that has no quotes.
    Word,
    String,
    Open,
    Close,
    End,
}

/// The input, and the pair that was read last.
pub struct Pairs<'a> {
    source: &'a mut Source,
    key: Vec<u8>,
    /// The last token, and its text if it is a word or a string.
    token: Token,
    text: Vec<u8>,
    /// How many lists are open.
    pub depth: u64,
}

impl<'a> Pairs<'a> {
    pub fn new(source: &'a mut Source) -> Self {
        Self {
            source,
            key: Vec::new(),
            token: Token::End,
            text: Vec::new(),
            depth: 0,
        }
    }

    /// Reads the next pair of the innermost list, and enters its value if that is a list. Returns false, and leaves the
    /// list, at its end. The input as a whole is a list without brackets.
    pub fn next(&mut self) -> Result<bool> {
        match self.advance()? {
            Token::End if self.depth == 0 => return Ok(false),
            Token::End => {
                return Err(self
                    .source
                    .cut_short("the input ends before its last \"]\""));
            }
            Token::Close if self.depth > 0 => {
                self.depth -= 1;
                return Ok(false);
            }
            Token::Word if is_key(&self.text) => std::mem::swap(&mut self.key, &mut self.text),
            _ => return Err(self.fault("expected a key, such as graph, node or id")),
        }
        match self.advance()? {
            Token::Word | Token::String => {}
            Token::Open => self.depth += 1,
            Token::Close | Token::End => {
                return Err(self.fault(format!("the key {} has no value", quoted(&self.key))));
            }
        }
        Ok(true)
    }

    #[inline(always)]
    pub fn key_is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key.as_bytes())
    }

    pub fn is_list(&self) -> bool {
        self.token == Token::Open
    }

    /// The value as it is written, without quotes. That of a list is empty.
    pub fn value(&self) -> &[u8] {
        &self.text
    }

    /// The value as text.
    pub fn string(&self) -> Cow<'_, str> {
        without_entities(decode::name(&self.text))
    }

    /// The value as an id, in which `+7` and `07` are `7` unless they are quoted.
    pub fn id(&self) -> Result<Cow<'_, str>> {
        if self.is_list() {
            return Err(self.fault("expected a number or a string, found a list"));
        }
        if self.token == Token::Word {
            if plain(&self.text).is_some() {
                return Ok(decode::name(&self.text));
            }
            if let Some(number) = integer(&self.text) {
                return Ok(number.to_string().into());
            }
        }
        Ok(self.string())
    }

    pub fn line(&self) -> u64 {
        self.source.line_number()
    }

    /// An error in the input, at the last token.
    pub fn fault(&self, cause: impl Into<String>) -> Error {
        self.blame(Error::input(cause.into()))
    }

    /// Blames the last token, unless the error has a line.
    pub fn blame(&self, error: Error) -> Error {
        if error.line().is_some() {
            return error;
        }
        let length = match self.token {
            Token::Word => self.text.len(),
            Token::String => self.text.len() + "\"\"".len(),
            _ => 1,
        };
        self.source.blame_last(length, error)
    }

    fn advance(&mut self) -> Result<Token> {
        self.text.clear();
        self.token = match self.skip_comments()? {
            None => Token::End,
            Some(b'[') => self.bracket(Token::Open),
            Some(b']') => self.bracket(Token::Close),
            Some(b'"') => self.quoted()?,
            Some(_) => {
                let is_in_word = |byte| !is_space(byte) && !matches!(byte, b'[' | b']' | b'"');
                take_while(self.source, &mut self.text, is_in_word)?;
                Token::Word
            }
        };
        Ok(self.token)
    }

    fn bracket(&mut self, token: Token) -> Token {
        self.source.consume(1, 0);
        token
    }

    /// A string has no escapes: a quote within it is an entity.
    fn quoted(&mut self) -> Result<Token> {
        let line = self.line();
        self.source.consume(1, 0);
        loop {
            let is_plain = |byte| byte != b'"' && !ends_line(byte);
            take_while(self.source, &mut self.text, is_plain)?;
            match next_byte(self.source, "string", line)? {
                b'"' => return Ok(Token::String),
                other => self.text.push(other),
            }
        }
    }

    /// Skips white space and comments, and gives the byte after them, which is not consumed.
    fn skip_comments(&mut self) -> Result<Option<u8>> {
        loop {
            match self.source.peek_past_space()? {
                Some(b'#') => self.source.line(MAX_STRING)?,
                other => return Ok(other),
            };
        }
    }
}

/// Whether a word may be a key. Programs write their users' names for attributes, whatever letters those have.
fn is_key(word: &[u8]) -> bool {
    let starts_a_key = |first: char| first.is_alphabetic() || first == '_';
    word[0].is_ascii_alphabetic() || decode::name(word).starts_with(starts_a_key)
}
