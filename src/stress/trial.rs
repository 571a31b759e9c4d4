//! One input, and the verdict on it.

use std::time::Duration;

use super::input::Input;
use super::run::{Run, Usage};
use super::tokens::is_blank;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Ok,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    Crash,
    ReferenceFailed,
    GeneratorFailed,
    CheckerFailed,
}

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::WrongAnswer => "wrong-answer",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::Crash => "crash",
            Self::ReferenceFailed => "reference-failed",
            Self::GeneratorFailed => "generator-failed",
            Self::CheckerFailed => "checker-failed",
        }
    }

    pub fn is_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }

    /// Whether the program under test is at fault, and not a helper.
    pub fn blames_the_program(self) -> bool {
        self.is_limit() || matches!(self, Self::WrongAnswer | Self::Crash)
    }
}

/// A verdict other than `Ok`.
pub struct Ruling {
    pub verdict: Verdict,
    /// Who did what, as a sentence without its capital and its full stop.
    pub cause: String,
}

/// One input, and what has come of it so far.
pub struct Trial {
    pub input: Input,
    pub verdict: Verdict,
    /// As in a `Ruling`. It is empty while the verdict is `Ok`.
    pub cause: String,
    /// `None` if nobody has given an answer.
    pub expected: Option<Vec<u8>>,
    /// What the program printed or, if the reference has failed, what that did.
    pub got: Option<Vec<u8>>,
    /// The last lines of standard error of whoever is at fault.
    pub stderr: String,
    /// The first case with a wrong answer, counted from 0, where that can be told.
    pub wrong_case: Option<usize>,
    /// The program's.
    pub usage: Usage,
    pub reference_time: Duration,
    pub reference_was_stopped: bool,
}

impl Trial {
    pub fn new(input: Input) -> Self {
        Self {
            input,
            verdict: Verdict::Ok,
            cause: String::new(),
            expected: None,
            got: None,
            stderr: String::new(),
            wrong_case: None,
            usage: Usage::default(),
            reference_time: Duration::ZERO,
            reference_was_stopped: false,
        }
    }

    pub fn is_ok(&self) -> bool {
        self.verdict == Verdict::Ok
    }

    pub fn rule(&mut self, ruling: Ruling) {
        self.verdict = ruling.verdict;
        self.cause = ruling.cause;
    }

    /// Keeps what a run has printed.
    pub fn keep_output(&mut self, run: Run) {
        self.got = Some(run.output);
        self.stderr = run.stderr;
    }

    /// Whether the program has printed nothing but white space.
    pub fn got_nothing(&self) -> bool {
        self.got.as_deref().is_some_and(is_blank)
    }
}
