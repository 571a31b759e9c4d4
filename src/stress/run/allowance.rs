//! What a run may use, and the words for one that has used more or has crashed.

use std::time::Duration;

use super::{Run, Usage};
use crate::limits::{Limits, MIB, size};
use crate::stress::trial::{Ruling, Verdict};

/// The most that a program may print, unless the answer is long too.
const MAX_OUTPUT: u64 = 32 * MIB;
const MAX_HELPER_OUTPUT: u64 = 128 * MIB;
/// A helper may be slow: it gets this many times the program's time, and no less than the minimum.
const HELPER_TIME_FACTOR: u32 = 2;
const MIN_HELPER_TIME: Duration = Duration::from_secs(5);

/// The most that is put down to starting up, and to a runtime.
const MAX_START_UP: Duration = Duration::from_secs(1);
const MAX_RUNTIME_MEMORY: u64 = 128 * MIB;
/// A runtime's memory is at most so many times its code. What is beyond that are the program's own arrays.
const RUNTIME_MEMORY_PER_CODE: u64 = 2;
/// Where the system does not tell, it is taken to have as much code as Node.js.
const ASSUMED_CODE: u64 = 32 * MIB;

/// A JVM compiles as it runs, on threads of its own, so it gets so many times its start-up.
const JVM_START_UP_FACTOR: u32 = 2;
const MAX_JVM_START_UP: Duration = Duration::from_secs(3);
/// A JVM keeps its heap within the limit. Beside that it gets the most for a runtime, and its collector's tables.
const HEAP_PER_TABLE_BYTE: u64 = 8;

/// A program is stopped only so far past its memory, so that an endless recursion ends as the crash that it is.
const MEMORY_MARGIN: u64 = 16 * MIB;

/// How runtimes say that they were refused memory. Java's `OutOfMemoryError` is among them.
const OUT_OF_MEMORY: [&str; 4] = [
    "bad_alloc",
    "MemoryError",
    "memory allocation of",
    "out of memory",
];

/// Why a program is run. All but the first are helpers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Program,
    Reference,
    Generator,
    Checker,
}

/// What a run may use.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub role: Role,
    pub time: Duration,
    /// Peak resident memory, in bytes.
    pub memory: u64,
    /// The bytes of standard output.
    pub output: u64,
    /// `None` until a run on a tiny input has shown it.
    pub overhead: Option<Overhead>,
}

/// What a program uses before it does any work: its start-up, and its runtime's memory. It does not count against it.
#[derive(Clone, Copy, Default)]
pub struct Overhead {
    pub time: Duration,
    pub memory: u64,
}

/// The time and the memory at which a program is stopped.
#[derive(Clone, Copy)]
pub struct StoppingPoint {
    pub time: Duration,
    pub memory: u64,
}

impl Role {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Program => "the program",
            Self::Reference => "the reference",
            Self::Generator => "the generator",
            Self::Checker => "the checker",
        }
    }

    /// The ruling on what this one `did`. A helper has one verdict for all its faults.
    pub fn blame(self, verdict: Verdict, did: &str) -> Ruling {
        let verdict = match self {
            Self::Program => verdict,
            Self::Reference => Verdict::ReferenceFailed,
            Self::Generator => Verdict::GeneratorFailed,
            Self::Checker => Verdict::CheckerFailed,
        };
        let cause = format!("{} {did}", self.noun());
        Ruling { verdict, cause }
    }
}

impl Allowance {
    pub fn for_program(time: Duration, memory: u64) -> Self {
        Self {
            role: Role::Program,
            time,
            memory,
            output: MAX_OUTPUT,
            overhead: None,
        }
    }

    /// For a helper of a program with this `time_limit`. Each thread may be running one.
    pub fn for_helper(role: Role, time_limit: Duration, limits: &Limits) -> Self {
        Self {
            role,
            time: (time_limit * HELPER_TIME_FACTOR).max(MIN_HELPER_TIME),
            memory: limits.max_memory() / limits.threads as u64,
            output: MAX_HELPER_OUTPUT,
            overhead: Some(Overhead::default()),
        }
    }

    /// The overhead that a run on a tiny input shows.
    pub fn overhead_in(&self, usage: &Usage) -> Overhead {
        if usage.is_jvm {
            let start_up = usage.processor_time.saturating_mul(JVM_START_UP_FACTOR);
            return Overhead {
                time: start_up.min(MAX_JVM_START_UP),
                memory: self.jvm_memory(),
            };
        }
        let plausible = usage.code.unwrap_or(ASSUMED_CODE) * RUNTIME_MEMORY_PER_CODE;
        Overhead {
            time: usage.processor_time.min(MAX_START_UP),
            memory: usage.memory.min(plausible).min(MAX_RUNTIME_MEMORY),
        }
    }

    fn jvm_memory(&self) -> u64 {
        MAX_RUNTIME_MEMORY + self.memory / HEAP_PER_TABLE_BYTE
    }

    pub(super) fn stopping_point(&self) -> StoppingPoint {
        let greatest = Overhead {
            time: MAX_JVM_START_UP,
            memory: self.jvm_memory(),
        };
        let overhead = self.overhead.unwrap_or(greatest);
        StoppingPoint {
            time: self.time + overhead.time,
            memory: self.memory.saturating_add(overhead.memory + MEMORY_MARGIN),
        }
    }

    /// What is wrong with a run, whatever its answer.
    pub fn fault(&self, run: &Run) -> Option<Ruling> {
        let overhead = self
            .overhead
            .unwrap_or_else(|| self.overhead_in(&run.usage));
        if let Some(overflow) = self.stack_overflow(run) {
            return Some(overflow);
        }
        if run.usage.memory > self.memory.saturating_add(overhead.memory) {
            return Some(self.past_memory(run, overhead));
        }
        if run.is_flood {
            let did = format!("printed more than {}", size(self.output));
            return Some(self.role.blame(Verdict::WrongAnswer, &did));
        }
        if let Some(crash) = self.crash(run) {
            return Some(crash);
        }
        let is_late = run.status.is_none() || run.usage.time > self.time + overhead.time;
        is_late.then(|| self.past_time(run, overhead))
    }

    /// A death by a signal, with as much memory in use as the stack may take.
    fn stack_overflow(&self, run: &Run) -> Option<Ruling> {
        let status = run.status.filter(|status| status.code().is_none())?;
        let Usage { memory, stack, .. } = run.usage;
        if self.role != Role::Program || !(stack..stack + MEMORY_MARGIN).contains(&memory) {
            return None;
        }
        let did = format!(
            "ended with {status} at {}, as a recursion does that fills the stack; --memory-limit raises that",
            size(stack)
        );
        Some(self.role.blame(Verdict::Crash, &did))
    }

    fn crash(&self, run: &Run) -> Option<Ruling> {
        let status = run.status.filter(|status| !status.success())?;
        if !OUT_OF_MEMORY.iter().any(|words| run.stderr.contains(words)) {
            return Some(
                self.role
                    .blame(Verdict::Crash, &format!("ended with {status}")),
            );
        }
        let limit = size(self.memory);
        let flag = self.memory_flag();
        let did = format!(
            "was refused the memory that it asked for; the limit is {limit}, and {flag} raises it"
        );
        Some(self.role.blame(Verdict::MemoryLimit, &did))
    }

    fn past_memory(&self, run: &Run, overhead: Overhead) -> Ruling {
        // Nobody knows how much more a program would have taken that we have stopped.
        let mut did = match run.status {
            Some(_) => format!("reached {},", size(run.usage.memory)),
            None => "was stopped".into(),
        };
        did += &format!(" past the memory limit of {}", size(self.memory));
        if overhead.memory > 0 {
            did += &format!(" (and {} for its runtime)", size(overhead.memory));
        }
        did += &format!("; {} raises it", self.memory_flag());
        self.role.blame(Verdict::MemoryLimit, &did)
    }

    fn past_time(&self, run: &Run, overhead: Overhead) -> Ruling {
        let mut did = match run.status {
            Some(_) => format!("took {:.2} s,", run.usage.time.as_secs_f64()),
            None => "was stopped".into(),
        };
        did += &format!(" past the time limit of {} s", self.time.as_secs_f64());
        if self.role == Role::Program {
            let start_up = overhead.time.as_secs_f64();
            did += &format!(" (and {start_up:.2} s for its start-up); --time-limit raises it");
        } else {
            let seconds = (self.time / HELPER_TIME_FACTOR).as_secs_f64();
            did += &format!("; a --time-limit above {seconds} raises it");
        }
        self.role.blame(Verdict::TimeLimit, &did)
    }

    fn memory_flag(&self) -> &'static str {
        match self.role {
            Role::Program => "--memory-limit",
            _ => "--max-memory",
        }
    }
}
