//! The lines of a section, and their fields.

use std::borrow::Cow;

use crate::error::Result;
use crate::read::formats::strings::without_entities;
use crate::read::input::decode;
use crate::read::input::row::MAX_ROW;
use crate::read::input::source::Source;
use crate::read::input::span::Span;
use crate::read::input::text::is_space;

/// The next line that is neither blank nor a comment, unless it starts a section.
pub fn data_line(source: &mut Source) -> Result<Option<Span<'_>>> {
    loop {
        match source.peek_past_space()? {
            None | Some(b'*') => return Ok(None),
            Some(b'%' | b'#') => source.line(MAX_ROW)?,
            Some(_) => return source.line(MAX_ROW),
        };
    }
}

/// A word, or the text between quotes.
pub struct Field<'a> {
    pub span: Span<'a>,
    pub is_quoted: bool,
}

impl<'a> Field<'a> {
    pub fn text(&self) -> &'a [u8] {
        self.span.text()
    }

    pub fn label(&self) -> Cow<'a, str> {
        without_entities(decode::name(self.text()))
    }
}

/// The fields of a line that are still to be read.
pub struct Fields<'a> {
    line: Span<'a>,
    rest: &'a [u8],
}

impl<'a> Fields<'a> {
    pub fn of(line: &Span<'a>) -> Self {
        Self {
            line: line.clone(),
            rest: line.text(),
        }
    }

    pub fn next(&mut self) -> Result<Option<Field<'a>>> {
        let Some(start) = self.rest.iter().position(|&byte| !is_space(byte)) else {
            return Ok(None);
        };
        let rest = &self.rest[start..];
        let Some(inside) = rest.strip_prefix(b"\"") else {
            let length = rest.iter().take_while(|&&byte| !is_space(byte)).count();
            self.rest = &rest[length..];
            return Ok(Some(self.field(&rest[..length], false)));
        };
        // networkx leaves the quotes within a label as they are.
        let ends_field = |&at: &usize| inside.get(at + 1).is_none_or(|&next| is_space(next));
        let Some(length) = memchr::memchr_iter(b'"', inside).find(ends_field) else {
            return Err(self.line.part(rest).fault("a quote is never closed"));
        };
        self.rest = &inside[length + 1..];
        Ok(Some(self.field(&inside[..length], true)))
    }

    /// Whether the line ends in times such as `[1-5,7]`, to which it is confined.
    pub fn has_times(&self) -> bool {
        self.rest.trim_ascii_end().ends_with(b"]")
    }

    fn field(&self, text: &[u8], is_quoted: bool) -> Field<'a> {
        let span = self.line.part(text);
        Field { span, is_quoted }
    }
}
