//! What a run may use.

use std::time::Duration;

use super::{Usage, java};
use crate::limits::{Limits, MIB};
use crate::stress::trial::{Ruling, Verdict};

/// The most that a program may print, unless the answer is long too.
const MAX_OUTPUT: u64 = 32 * MIB;
const MAX_HELPER_OUTPUT: u64 = 128 * MIB;
/// A helper may be slow: it gets this many times the program's time, and no less than the minimum.
pub const HELPER_TIME_FACTOR: u32 = 2;
const MIN_HELPER_TIME: Duration = Duration::from_secs(5);

/// The most that is put down to starting up, and to a runtime.
const MAX_START_UP: Duration = Duration::from_secs(1);
const MAX_RUNTIME_MEMORY: u64 = 128 * MIB;
/// A runtime and its garbage get so many times its resident code. The peak would hold the program's own arrays too.
const RUNTIME_MEMORY_PER_CODE: u64 = 2;
/// Where the system does not tell the code, the peak counts, up to this.
const MAX_ASSUMED_MEMORY: u64 = 64 * MIB;

/// A JVM compiles as it runs, on threads of its own, so it gets so many times its start-up.
const JVM_START_UP_FACTOR: u32 = 2;
const MAX_JVM_START_UP: Duration = Duration::from_secs(3);
/// A JVM keeps to its heap. Beside that it gets the most for a runtime, and its collector's tables.
const HEAP_PER_TABLE_BYTE: u64 = 8;

/// A program is stopped only so far past its memory, so that an endless recursion ends as the crash that it is.
pub const MEMORY_MARGIN: u64 = 16 * MIB;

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
        let memory = match usage.code {
            Some(code) => (code * RUNTIME_MEMORY_PER_CODE).min(MAX_RUNTIME_MEMORY),
            None => usage.memory.min(MAX_ASSUMED_MEMORY),
        };
        Overhead {
            time: usage.processor_time.min(MAX_START_UP),
            memory,
        }
    }

    fn jvm_memory(&self) -> u64 {
        let heap = java::heap_for(self.memory);
        let spare_heap = heap - self.memory;
        MAX_RUNTIME_MEMORY + spare_heap + heap / HEAP_PER_TABLE_BYTE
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
}
