//! A piece of the input that knows where it stands, so that it can be blamed.

use std::ops::Range;

use crate::error::{Error, Excerpt, Result, printable, quoted};
use crate::read::input::source::is_space;

#[derive(Clone)]
pub struct Span<'a> {
    buffer: &'a [u8],
    range: Range<usize>,
    pub line: u64,
}

impl<'a> Span<'a> {
    #[inline]
    pub fn new(buffer: &'a [u8], range: Range<usize>, line: u64) -> Self {
        Self {
            buffer,
            range,
            line,
        }
    }

    #[inline]
    pub fn text(&self) -> &'a [u8] {
        &self.buffer[self.range.clone()]
    }

    /// The span of `part`, if that is a slice of this one's text; else the whole.
    #[inline]
    pub fn part(&self, part: &[u8]) -> Self {
        let start = part
            .as_ptr()
            .addr()
            .wrapping_sub(self.buffer.as_ptr().addr());
        let inside = (self.range.start..=self.range.end).contains(&start);
        Self {
            range: if inside {
                start..start + part.len()
            } else {
                self.range.clone()
            },
            ..*self
        }
    }

    /// The runs between white space.
    #[inline]
    pub fn words(&self) -> impl Iterator<Item = Span<'a>> + Clone + use<'a> {
        let whole = self.clone();
        self.text()
            .split(|&byte| is_space(byte))
            .filter(|word| !word.is_empty())
            .map(move |word| whole.part(word))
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

    /// One of so many vertices, which are numbered from `first`.
    #[inline]
    pub fn vertex(&self, first: u64, vertices: u64) -> Result<u32> {
        match self.natural("a vertex number")? {
            id if (first..first + vertices).contains(&id) => Ok(id as u32),
            id => {
                let last = (first + vertices).saturating_sub(1);
                Err(self.fault(format!(
                    "vertex {id} is out of range: this board has vertices {first} to {last}"
                )))
            }
        }
    }

    pub fn unexpected(&self, what: &str) -> Error {
        self.fault(format!("expected {what}, found {}", quoted(self.text())))
    }

    pub fn fault(&self, cause: impl Into<crate::error::Message>) -> Error {
        self.blame(Error::input(cause))
    }

    /// Adds the line's number and its text, cut to about a screen's width.
    #[cold]
    pub fn blame(&self, error: Error) -> Error {
        const MARGIN: usize = 60;
        let on_line = |byte: &&u8| !matches!(byte, b'\n' | b'\r');
        let Range { start, end } = self.range;
        let before = self.buffer[..start]
            .iter()
            .rev()
            .take(MARGIN)
            .take_while(on_line)
            .count();
        let rest = self.buffer[start..]
            .iter()
            .take(2 * MARGIN)
            .take_while(on_line)
            .count();
        let end = end.min(start + rest);
        let show = |range| {
            printable(&String::from_utf8_lossy(&self.buffer[range]).replace('\t', " ")).into_owned()
        };
        let cut = |is_cut| if is_cut { "…" } else { "" };
        let (left, middle) = (
            cut(before == MARGIN).to_owned() + &show(start - before..start),
            show(start..end),
        );
        let text = format!(
            "{left}{middle}{}{}",
            show(end..start + rest),
            cut(rest == 2 * MARGIN)
        );
        error.at_line(self.line).showing(Excerpt {
            text,
            span: left.len()..left.len() + middle.len(),
        })
    }
}

pub fn is_digits(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

/// The value of a run of digits, if it fits.
#[inline]
pub fn natural(text: &[u8]) -> Option<u64> {
    let push = |value: u64, byte: &u8| {
        value
            .checked_mul(10)?
            .checked_add(char::from(*byte).to_digit(10)?.into())
    };
    text.iter().try_fold(0, push).filter(|_| !text.is_empty())
}

/// Whether `text` is a number of any kind, as a weight may be.
#[inline]
pub fn is_number(text: &[u8]) -> bool {
    is_digits(text) || real(text).is_some()
}

/// The value of a number of any kind, with a decimal point or comma, and an exponent as C or Fortran writes it.
pub fn real(text: &[u8]) -> Option<f64> {
    let text = str::from_utf8(text).ok()?;
    let respelt = || {
        text.replacen(',', ".", 1)
            .replacen(['d', 'D'], "e", 1)
            .parse()
            .ok()
    };
    text.parse()
        .ok()
        .or_else(|| text.ends_with(|c: char| c.is_ascii_digit()).then(respelt)?)
}

/// The value of an integer, which may be written as `7`, `7.0` or `7.000e+00`.
pub fn integer(text: &[u8]) -> Option<i64> {
    let exact = |value: &f64| value.fract() == 0.0 && value.abs() < (1u64 << 53) as f64;
    let written = str::from_utf8(text).ok()?;
    // "1,000" could be one or a thousand.
    let grouped = written.ends_with(",000");
    written.parse().ok().or_else(|| {
        real(text)
            .filter(|value| exact(value) && !grouped)
            .map(|value| value as i64)
    })
}

/// Whether `text` starts with what a spreadsheet writes for a formula that failed.
#[inline]
pub fn is_spreadsheet_error(text: &[u8]) -> bool {
    let errors = [
        "#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!",
    ];
    text.starts_with(b"#")
        && errors
            .iter()
            .any(|error| text.starts_with(error.as_bytes()))
}

/// Whether a row is a comment.
pub fn is_comment(row: &[u8]) -> bool {
    match row.trim_ascii_start() {
        [b'#', b',' | b';', ..] => false,
        row if is_spreadsheet_error(row) => false,
        row => matches!(row, [b'#' | b'%', ..] | [b'/', b'/', ..]),
    }
}
