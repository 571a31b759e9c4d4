//! The one error type, and the words that its messages are made of.

mod message;
mod text;

use std::fmt;
use std::io;
use std::ops::Range;

pub use message::{Hint, Message, Wording};
pub(crate) use text::{capital, count, printable, quoted, some};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

type Source = Box<dyn std::error::Error + Send + Sync>;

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
    cause: Message,
    file: Option<String>,
    line: Option<u64>,
    excerpt: Option<Excerpt>,
    source: Option<Source>,
    /// Whether the run has kept work in progress for the next.
    is_resumable: bool,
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
    pub(crate) fn new(kind: ErrorKind, cause: impl Into<Message>) -> Self {
        Self(Box::new(Details {
            kind,
            cause: cause.into(),
            file: None,
            line: None,
            excerpt: None,
            source: None,
            is_resumable: false,
        }))
    }

    pub(crate) fn input(cause: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Input, cause)
    }

    pub(crate) fn limit(cause: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Limit, cause)
    }

    /// An error that speaks in the words of `source`, and keeps it for `Error::source`.
    pub(crate) fn wrap(kind: ErrorKind, source: Source) -> Self {
        let mut error = Self::new(kind, source.to_string());
        error.0.source = Some(source);
        error
    }

    /// Names the line, unless a more exact one is named already.
    pub(crate) fn at_line(mut self, line: u64) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    /// Names the file, unless one is named already.
    pub(crate) fn in_file(mut self, file: &str) -> Self {
        self.0.file.get_or_insert_with(|| printable(file).into());
        self
    }

    /// Shows the line at fault, unless one is shown already.
    pub(crate) fn showing(mut self, excerpt: Excerpt) -> Self {
        self.0.excerpt.get_or_insert(excerpt);
        self
    }

    /// Puts `prefix` before the cause.
    pub(crate) fn prefixed(mut self, prefix: impl Into<Message>) -> Self {
        self.0.cause = prefix.into().and(self.0.cause);
        self
    }

    /// Puts `suffix` after the cause.
    pub(crate) fn suffixed(mut self, suffix: impl Into<Message>) -> Self {
        self.0.cause = self.0.cause.and(suffix);
        self
    }

    /// Says that the next run resumes the work of this one.
    pub(crate) fn resumable(mut self) -> Self {
        self.0.is_resumable = true;
        self
    }

    /// Whether the rules have broken their contract, as opposed to reporting a failure of their own.
    pub(crate) fn is_broken_contract(&self) -> bool {
        self.0.kind == ErrorKind::Rules && self.0.source.is_none()
    }

    /// What is wrong, without the place.
    pub(crate) fn cause(&self) -> &Message {
        &self.0.cause
    }

    pub(crate) fn excerpt(&self) -> Option<&Excerpt> {
        self.0.excerpt.as_ref()
    }

    /// The kind of the system's error behind this one, if there is one.
    pub(crate) fn io_kind(&self) -> Option<io::ErrorKind> {
        let source = self.0.source.as_ref()?.downcast_ref::<io::Error>()?;
        Some(source.kind())
    }

    /// All that it has to say, for a front end to word.
    pub(crate) fn message(&self) -> Message {
        let message = self.place_and_cause();
        if self.0.is_resumable {
            return message.and("; the work so far is kept, and the next run resumes it");
        }
        message
    }

    /// What is wrong and where, without what becomes of the work.
    pub(crate) fn place_and_cause(&self) -> Message {
        let place = match (&self.0.file, self.0.line) {
            (Some(file), Some(line)) => format!("{file}:{line}: "),
            (Some(file), None) => format!("{file}: "),
            (None, Some(line)) => format!("line {line}: "),
            (None, None) => String::new(),
        };
        Message::from(place).and(self.0.cause.clone())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_deref().map(|source| source as _)
    }
}

impl From<io::Error> for Error {
    /// An error of ours that has passed through a reader or a writer comes back as it was.
    fn from(error: io::Error) -> Self {
        match error.downcast() {
            Ok(own) => own,
            Err(foreign) => Self::wrap(ErrorKind::Io, foreign.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kept_work_is_told_once_and_apart_from_the_cause() {
        let error = Error::limit("no room").resumable().in_file("a").resumable();
        assert_eq!(
            error.to_string(),
            "a: no room; the work so far is kept, and the next run resumes it"
        );
        assert_eq!(error.place_and_cause().to_string(), "a: no room");
    }
}
