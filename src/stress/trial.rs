//! Judges a program on one input: gets the answer, runs the program, and gives a verdict.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::time::Duration;

use super::case::{self, Case};
use super::program::{self, Allowance, MAX_OUTPUT, MAX_START_UP, Run};
use super::target::Target;
use crate::error::Result;
use crate::limits::size;
use crate::machine::threads::pipeline;

/// A reference may be slow: it gets this many times the program's time, and no less than the minimum.
const REFERENCE_TIME_FACTOR: u32 = 2;
const MIN_REFERENCE_TIME: Duration = Duration::from_secs(5);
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

/// The time that a program takes to start, which does not count against it.
#[derive(Clone, Copy)]
pub enum StartUp {
    /// It is taken to be the processor time of the very run that is judged.
    Unknown,
    Known(Duration),
}

/// A program, and what it is held to.
pub struct Judge<'a> {
    pub target: &'a Target,
    /// The program and its arguments.
    pub program: &'a [OsString],
    /// A solution that is trusted. Where there is none, the target is a contest problem.
    pub reference: Option<Vec<OsString>>,
    pub time_limit: Duration,
    pub memory_limit: u64,
    pub reference_memory: u64,
}

/// One input, and how the program did on it.
pub struct Trial {
    pub cases: Vec<Case>,
    pub input: String,
    /// `None` if the reference has failed.
    pub expected: Option<String>,
    /// The program's run or, if the reference has failed, the reference's.
    pub run: Run,
    pub verdict: Verdict,
    /// What went wrong, to follow "it".
    pub cause: String,
    pub reference_time: Duration,
}

impl Trial {
    /// The case that is most worth a look, counted from 0: the first with a wrong answer, or else the last.
    pub fn suspect_case(&self, target: &Target) -> usize {
        let last = self.cases.len() - 1;
        if self.verdict == Verdict::WrongAnswer
            && let Some(expected) = &self.expected
            && let Some(token) = first_difference(expected, &self.run.output)
        {
            return target.case_of_token(token).min(last);
        }
        last
    }

    /// The start that the first line of a case names.
    pub fn stated_start(&self, case: usize) -> Option<u32> {
        self.cases[case].stated_start()
    }
}

/// A verdict and its cause.
struct Ruling {
    verdict: Verdict,
    cause: String,
}

impl Ruling {
    fn new(verdict: Verdict, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self { verdict, cause }
    }
}

impl Judge<'_> {
    /// Tries the inputs on so many threads, and hands each trial to `record`, in order, until that breaks or fails.
    pub fn try_each(
        &self,
        mut inputs: impl Iterator<Item = Vec<Case>> + Send,
        start_up: StartUp,
        threads: usize,
        mut record: impl FnMut(Trial) -> Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        let mut ended = Ok(());
        let work = |cases| self.try_on(cases, start_up);
        let commit = |trial: Result<Trial>| match trial.and_then(&mut record) {
            Ok(flow) => flow.is_continue(),
            Err(error) => {
                ended = Err(error);
                false
            }
        };
        pipeline(threads, || inputs.next(), work, commit);
        ended
    }

    pub fn try_on(&self, cases: Vec<Case>, start_up: StartUp) -> Result<Trial> {
        let input = case::input_text(&self.target.statement, &cases);
        let mut reference_time = Duration::ZERO;
        let expected = if let Some(reference) = &self.reference {
            let allowance = self.reference_allowance();
            let run = program::run(reference, &input, allowance)?;
            reference_time = run.time;
            if let Some(fault) = fault(&run, allowance, Duration::ZERO) {
                return Ok(Trial {
                    cases,
                    input,
                    expected: None,
                    run,
                    verdict: Verdict::ReferenceFailed,
                    cause: fault.cause,
                    reference_time,
                });
            }
            run.output
        } else {
            self.target.answers(&input)?
        };

        let run = self.run_program(&input, start_up)?;
        let ruling = self.rule(&run, start_up, &expected, cases.len());
        Ok(Trial {
            cases,
            input,
            expected: Some(expected),
            run,
            verdict: ruling.verdict,
            cause: ruling.cause,
            reference_time,
        })
    }

    fn allowance(&self) -> Allowance {
        Allowance {
            time: self.time_limit,
            memory: self.memory_limit,
        }
    }

    fn reference_allowance(&self) -> Allowance {
        let time = self.time_limit.saturating_mul(REFERENCE_TIME_FACTOR);
        Allowance {
            time: time.max(MIN_REFERENCE_TIME),
            memory: self.reference_memory,
        }
    }

    fn run_program(&self, input: &str, start_up: StartUp) -> Result<Run> {
        let mut allowance = self.allowance();
        allowance.time += match start_up {
            StartUp::Unknown => MAX_START_UP,
            StartUp::Known(time) => time,
        };
        program::run(self.program, input, allowance)
    }

    /// Rules on the program's run, on an input of so many `cases`.
    fn rule(&self, run: &Run, start_up: StartUp, expected: &str, cases: usize) -> Ruling {
        let start_up = match start_up {
            StartUp::Unknown => run.start_up(),
            StartUp::Known(time) => time,
        };
        if let Some(fault) = fault(run, self.allowance(), start_up) {
            return fault;
        }
        let Some(token) = first_difference(expected, &run.output) else {
            return Ruling::new(Verdict::Ok, "");
        };
        let case = self.target.case_of_token(token);
        let cause = if cases > 1 && case < cases {
            format!("differs from the answer in case {}", case + 1)
        } else {
            format!("differs from the answer at token {}", token + 1)
        };
        Ruling::new(Verdict::WrongAnswer, cause)
    }
}

/// What is wrong with a run, whatever its answer.
fn fault(run: &Run, allowance: Allowance, start_up: Duration) -> Option<Ruling> {
    if run.memory > allowance.memory {
        let reached = size(run.memory);
        let limit = size(allowance.memory);
        let cause = format!("reached {reached}, past the limit of {limit}");
        return Some(Ruling::new(Verdict::MemoryLimit, cause));
    }
    if run.flooded {
        let cause = format!("printed more than {}", size(MAX_OUTPUT));
        return Some(Ruling::new(Verdict::WrongAnswer, cause));
    }
    if let Some(status) = run.status
        && !status.success()
    {
        let complains_of = |words: &&str| run.complaints.contains(words);
        if OUT_OF_MEMORY.iter().any(complains_of) {
            let cause = "asked for more memory than the system would give";
            return Some(Ruling::new(Verdict::MemoryLimit, cause));
        }
        return Some(Ruling::new(Verdict::Crash, format!("ended with {status}")));
    }
    if run.was_stopped() || run.time > allowance.time + start_up {
        let seconds = allowance.time.as_secs_f64();
        let cause = format!("ran past the time limit of {seconds} s");
        return Some(Ruling::new(Verdict::TimeLimit, cause));
    }
    None
}

/// The first token at which two outputs differ, counted from 0.
fn first_difference(expected: &str, got: &str) -> Option<usize> {
    let mut got = got.split_ascii_whitespace();
    let mut index = 0;
    for token in expected.split_ascii_whitespace() {
        if got.next() != Some(token) {
            return Some(index);
        }
        index += 1;
    }
    got.next().map(|_surplus| index)
}
