//! Splits the plain lines of a table, sixteen bytes at a time.
//!
//! A line is plain if a [`Row`](super::row::Row) would take each of its fields as it stands or, if it is quoted, as
//! what stands between its quotes. Any other line is declined.

use std::ops::Range;

use super::row::Separator;
use crate::machine::simd::{self, WINDOW};

const QUOTE: u8 = b'"';

/// A field of a plain line.
pub struct Field {
    /// Where its contents are in the text.
    pub range: Range<usize>,
    pub is_quoted: bool,
}

/// A walk through the fields of a text.
pub struct Splitter<'a> {
    text: &'a [u8],
    separator: Separator,
    /// The start of the next field.
    at: usize,
}

impl<'a> Splitter<'a> {
    pub fn new(text: &'a [u8], separator: Separator) -> Self {
        Self {
            text,
            separator,
            at: 0,
        }
    }

    /// The bytes that it has passed.
    #[inline(always)]
    pub fn position(&self) -> usize {
        self.at
    }

    /// The next field, if it is plain and ends its line exactly if it `is_last`.
    #[inline(always)]
    pub fn field(&mut self, is_last: bool) -> Option<Field> {
        let field = if *self.text.get(self.at)? == QUOTE {
            self.quoted()?
        } else {
            self.bare()?
        };
        let end = field.range.end + usize::from(field.is_quoted);
        let ending = match (&self.text[end..], self.separator) {
            ([b'\n', ..], _) if is_last => 1,
            ([b'\r', b'\n', ..], _) if is_last => 2,
            ([b' ' | b'\t', ..], Separator::Spaces) if !is_last => 1,
            ([byte, ..], Separator::Byte(own)) if !is_last && *byte == own => 1,
            _ => return None,
        };
        self.at = end + ending;
        Some(field)
    }

    #[inline(always)]
    fn quoted(&self) -> Option<Field> {
        let start = self.at + 1;
        let end = self.find(start, QUOTE);
        let field = Field {
            range: start..end,
            is_quoted: true,
        };
        (*self.text.get(end)? == QUOTE).then_some(field)
    }

    #[inline(always)]
    fn bare(&self) -> Option<Field> {
        let stop = match self.separator {
            Separator::Spaces => b' ',
            Separator::Byte(own) => own,
        };
        let range = self.at..self.find(self.at, stop);
        let is_plain = match &self.text[range.clone()] {
            // Several spaces are one separator.
            [] => !self.separator.is_spaces(),
            // Padding, with the no-break space, and a byte-order mark.
            [b' ', ..] | [.., b' '] => false,
            [0xc2, 0xa0, ..] | [.., 0xc2, 0xa0] | [0xef, 0xbb, 0xbf, ..] => false,
            // A comment, and a bracket that may hold separators.
            [b'#' | b'%' | b'(' | b'[' | b'{', ..] | [b'/', b'/', ..] => false,
            _ => true,
        };
        is_plain.then_some(Field {
            range,
            is_quoted: false,
        })
    }

    /// The first place from `at` that holds `stop` or a control character, or else the end of the text.
    #[inline(always)]
    fn find(&self, mut at: usize, stop: u8) -> usize {
        loop {
            // The zeros that pad the last window are control characters.
            let window = simd::window(&self.text[at..]);
            let stops = simd::matches(&window, stop) | simd::below(&window, b' ');
            if stops != 0 {
                return at + stops.trailing_zeros() as usize;
            }
            at += WINDOW;
        }
    }
}
