//! Judges one run.

use std::ffi::OsString;
use std::time::Duration;

use super::program::{self, MOST_OUTPUT, Run};
use super::target::{self, Case, Target};
use crate::error::Result;
use crate::limits::size;

/// The most that is put down to starting up.
pub const MOST_START_UP: Duration = Duration::from_secs(1);
/// How runtimes say that the system refused them memory.
const OUT_OF_MEMORY: [&str; 4] = [
    "bad_alloc",
    "MemoryError",
    "memory allocation of",
    "out of memory",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Ok,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    Crash,
    ReferenceFailed,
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
        }
    }
}

/// A program, and what it is held to.
pub struct Judge {
    pub target: Target,
    pub program: Vec<OsString>,
    /// Where there is none, the target is a contest problem.
    pub reference: Option<Vec<OsString>>,
    pub time: Duration,
    pub memory: u64,
    pub reference_memory: u64,
}

pub struct Trial {
    pub cases: Vec<Case>,
    pub input: String,
    pub expected: Option<String>,
    /// The program's run or, if that failed, the reference's.
    pub run: Run,
    pub verdict: Verdict,
    /// What went wrong, to follow "it".
    pub cause: String,
    pub reference_time: Duration,
}

impl Judge {
    /// Start-up is not counted. Until that is known, it is the processor time of this very run.
    pub fn try_on(&self, cases: Vec<Case>, start_up: Option<Duration>) -> Result<Trial> {
        let (input, mut reference_time) = (self.target.input(&cases), Duration::ZERO);
        let expected = match (&self.reference, self.target.problem()) {
            (Some(reference), _) => {
                let time = self.time.saturating_mul(2).max(Duration::from_secs(5));
                let run = program::run(reference, &input, time, self.reference_memory)?;
                reference_time = run.time;
                if let Some((_, cause)) = fault(&run, time, Duration::ZERO, self.reference_memory) {
                    return Ok(Trial {
                        cases,
                        input,
                        expected: None,
                        run,
                        verdict: Verdict::ReferenceFailed,
                        cause,
                        reference_time,
                    });
                }
                run.output
            }
            (None, problem) => {
                target::answers(problem.expect("other targets have a reference"), &cases)?
            }
        };
        let run = program::run(
            &self.program,
            &input,
            self.time + start_up.unwrap_or(MOST_START_UP),
            self.memory,
        )?;
        let start_up = start_up.unwrap_or(run.processor_time.min(MOST_START_UP));
        let wrong = || {
            let token = difference(&expected, &run.output)?;
            let place = match self.target.case_at(token) {
                case if cases.len() > 1 && case < cases.len() => format!("in case {}", case + 1),
                _ => format!("at token {}", token + 1),
            };
            Some((
                Verdict::WrongAnswer,
                format!("differs from the answer {place}"),
            ))
        };
        let (verdict, cause) = fault(&run, self.time, start_up, self.memory)
            .or_else(wrong)
            .unwrap_or((Verdict::Ok, String::new()));
        Ok(Trial {
            cases,
            input,
            expected: Some(expected),
            run,
            verdict,
            cause,
            reference_time,
        })
    }
}

fn fault(run: &Run, time: Duration, start_up: Duration, memory: u64) -> Option<(Verdict, String)> {
    let crash = run.status.filter(|status| !status.success());
    Some(match crash {
        _ if run.memory > memory => (
            Verdict::MemoryLimit,
            format!(
                "reached {}, past the limit of {}",
                size(run.memory),
                size(memory)
            ),
        ),
        _ if run.flooded => (
            Verdict::WrongAnswer,
            format!("printed more than {}", size(MOST_OUTPUT)),
        ),
        Some(_)
            if OUT_OF_MEMORY
                .iter()
                .any(|words| run.complaints.contains(words)) =>
        {
            (
                Verdict::MemoryLimit,
                "asked for more memory than the system would give".into(),
            )
        }
        Some(status) => (Verdict::Crash, format!("ended with {status}")),
        None if run.status.is_none() || run.time > time + start_up => (
            Verdict::TimeLimit,
            format!("ran past the time limit of {} s", time.as_secs_f64()),
        ),
        None => return None,
    })
}

/// The first token at which two outputs differ.
pub fn difference(expected: &str, got: &str) -> Option<usize> {
    let tokens = |text| str::split_ascii_whitespace(text).map(Some).chain([None]);
    tokens(expected)
        .zip(tokens(got))
        .position(|(expected, got)| expected != got)
}
