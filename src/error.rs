//! The one error type, and the quoting that keeps users' text harmless in a message.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer. It displays as `file:line: cause`, with the parts that are known.
#[derive(Debug)]
pub struct Error(Box<Details>);

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A board or an argument is wrong, or ambiguous.
    Input,
    /// Reading or writing failed.
    Io,
    /// The memory budget or a stated limit was reached.
    Limit,
    /// The caller cancelled the run.
    Cancelled,
    /// A game's rules reported a failure, or broke their contract.
    Rules,
    /// A check found an answer that contradicts the rules.
    Verify,
}

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    cause: String,
    file: Option<String>,
    line: Option<u64>,
    excerpt: Option<Excerpt>,
    source: Option<Box<dyn std::error::Error + Send + Sync>>,
}

/// The offending line, safe to print, and the bytes of it that are at fault.
#[derive(Debug)]
pub(crate) struct Excerpt {
    pub text: String,
    pub span: Range<usize>,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line of the input that is at fault, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            cause: cause.into(),
            file: None,
            line: None,
            excerpt: None,
            source: None,
        }))
    }

    pub(crate) fn input(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, cause)
    }

    pub(crate) fn limit(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, cause)
    }

    /// An error that speaks in the words of `source`, and keeps it for `Error::source`.
    pub(crate) fn wrap(kind: ErrorKind, source: Box<dyn std::error::Error + Send + Sync>) -> Self {
        let mut error = Self::new(kind, source.to_string());
        error.0.source = Some(source);
        error
    }

    /// Names the line, unless a more exact one is named already.
    pub(crate) fn at_line(mut self, line: u64) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    pub(crate) fn showing(mut self, excerpt: Excerpt) -> Self {
        self.0.excerpt.get_or_insert(excerpt);
        self
    }

    pub(crate) fn in_file(mut self, file: &str) -> Self {
        self.0
            .file
            .get_or_insert_with(|| printable(file).into_owned());
        self
    }

    pub(crate) fn reword(mut self, change: impl FnOnce(&str) -> String) -> Self {
        self.0.cause = change(&self.0.cause);
        self
    }

    pub(crate) fn excerpt(&self) -> Option<&Excerpt> {
        self.0.excerpt.as_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.0.file, self.0.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.0.cause)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_deref().map(|source| source as _)
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        error
            .downcast()
            .unwrap_or_else(|error| Self::wrap(ErrorKind::Io, error.into()))
    }
}

/// `text` with every character that could steer a terminal or reorder a line written as an escape.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(steers) {
        return text.into();
    }
    text.chars()
        .map(|c| {
            if steers(c) {
                c.escape_default().to_string()
            } else {
                c.to_string()
            }
        })
        .collect()
}

/// A user's text in quotes, printable and short enough for a message.
pub(crate) fn quoted(text: impl AsRef<[u8]>) -> String {
    let text = text.as_ref();
    let shown = String::from_utf8_lossy(&text[..text.len().min(60)]);
    format!(
        "\"{}{}\"",
        printable(&shown),
        if text.len() > 60 { "…" } else { "" }
    )
}

/// A number with its noun: "1 edge", "3 edges".
pub(crate) fn count(number: u64, noun: &str) -> String {
    match (number, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "vertex") => format!("{number} vertices"),
        (_, "ply") => format!("{number} plies"),
        (_, "entry") => format!("{number} entries"),
        _ => format!("{number} {noun}s"),
    }
}
