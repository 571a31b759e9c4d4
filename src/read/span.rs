//! A piece of the input that knows where it stands, so that it can be blamed.

use std::ops::Range;

use super::source::is_space;
use crate::error::{Error, Excerpt, Result, printable, quoted};

#[derive(Clone)]
pub struct Span<'a> {
    buffer: &'a [u8],
    range: Range<usize>,
    pub line: u64,
}

impl<'a> Span<'a> {
    #[inline]
    pub fn new(buffer: &'a [u8], range: Range<usize>, line: u64) -> Self {
        Self { buffer, range, line }
    }

    #[inline]
    pub fn text(&self) -> &'a [u8] {
        &self.buffer[self.range.clone()]
    }

    /// The span of `part`, if that is a slice of this one's text; else the whole.
    #[inline]
    pub fn part(&self, part: &[u8]) -> Self {
        let start = part.as_ptr().addr().wrapping_sub(self.buffer.as_ptr().addr());
        let inside = (self.range.start..=self.range.end).contains(&start);
        Self { range: if inside { start..start + part.len() } else { self.range.clone() }, ..*self }
    }

    /// The runs between white space.
    #[inline]
    pub fn words(&self) -> impl Iterator<Item = Span<'a>> + Clone + use<'a> {
        let whole = self.clone();
        self.text().split(|&byte| is_space(byte)).filter(|word| !word.is_empty()).map(move |word| whole.part(word))
    }

    /// A whole number that is not negative. `what` completes "expected …".
    #[inline]
    pub fn natural(&self, what: &str) -> Result<u64> {
        let digits = self.text().strip_prefix(b"+").unwrap_or(self.text());
        natural(digits).ok_or_else(|| match is_digits(digits) {
            true => self.fault(format!("{} is too large for {what}", quoted(self.text()))),
            false => self.unexpected(what),
        })
    }

    pub fn unexpected(&self, what: &str) -> Error {
        self.fault(format!("expected {what}, found {}", quoted(self.text())))
    }

    pub fn fault(&self, cause: impl Into<String>) -> Error {
        self.blame(Error::input(cause))
    }

    /// Adds the line's number and its text, cut to about a screen's width.
    #[cold]
    pub fn blame(&self, error: Error) -> Error {
        const MARGIN: usize = 60;
        let on_line = |byte: &&u8| !matches!(byte, b'\n' | b'\r');
        let Range { start, end } = self.range;
        let before = self.buffer[..start].iter().rev().take(MARGIN).take_while(on_line).count();
        let rest = self.buffer[start..].iter().take(2 * MARGIN).take_while(on_line).count();
        let end = end.min(start + rest);
        let show = |range| printable(&String::from_utf8_lossy(&self.buffer[range]).replace('\t', " ")).into_owned();
        let cut = |is_cut| if is_cut { "…" } else { "" };
        let (left, middle) = (cut(before == MARGIN).to_owned() + &show(start - before..start), show(start..end));
        let text = format!("{left}{middle}{}{}", show(end..start + rest), cut(rest == 2 * MARGIN));
        error.at_line(self.line).showing(Excerpt { text, span: left.len()..left.len() + middle.len() })
    }
}

pub fn is_digits(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

/// The value of a run of digits, if it fits.
#[inline]
pub fn natural(text: &[u8]) -> Option<u64> {
    let push = |value: u64, byte: &u8| value.checked_mul(10)?.checked_add(char::from(*byte).to_digit(10)?.into());
    text.iter().try_fold(0, push).filter(|_| !text.is_empty())
}

/// Whether `text` is a number of any kind, as a weight may be.
#[inline]
pub fn is_number(text: &[u8]) -> bool {
    is_digits(text) || std::str::from_utf8(text).is_ok_and(|text| text.parse::<f64>().is_ok())
}
