//! Rules on a run that has crashed, or has used more than its allowance.

use super::allowance::{Allowance, HELPER_TIME_FACTOR, MEMORY_MARGIN, Overhead, Role};
use super::{Run, Usage};
use crate::limits::size;
use crate::machine::process::is_memory_fault;
use crate::stress::tokens::is_blank;
use crate::stress::trial::{Ruling, Verdict};

/// How runtimes say that they were refused memory. Java's `OutOfMemoryError` is among them.
const OUT_OF_MEMORY: [&str; 4] = [
    "bad_alloc",
    "MemoryError",
    "memory allocation of",
    "out of memory",
];

/// What Java and Python print, with status 0, when the thread dies that was started for its deep stack.
const DEAD_THREAD: &str = "Exception in thread";

impl Allowance {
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

    /// A bad access, with as much memory in use as the stack may take.
    fn stack_overflow(&self, run: &Run) -> Option<Ruling> {
        let status = run.status.filter(|status| is_memory_fault(*status))?;
        let Usage { memory, stack, .. } = run.usage;
        if self.role != Role::Program
            || !(stack..stack.saturating_add(MEMORY_MARGIN)).contains(&memory)
        {
            return None;
        }
        let did = format!(
            "ended with {status} at {}, as a recursion does that fills the stack; --memory-limit raises that",
            size(stack)
        );
        Some(self.role.blame(Verdict::Crash, &did))
    }

    fn crash(&self, run: &Run) -> Option<Ruling> {
        let status = run.status?;
        let has_lost_a_thread = run.stderr.contains(DEAD_THREAD) && is_blank(&run.output);
        let did = if !status.success() {
            format!("ended with {status}")
        } else if has_lost_a_thread {
            "printed nothing, since a thread of it died of an error".into()
        } else {
            return None;
        };
        if !OUT_OF_MEMORY.iter().any(|words| run.stderr.contains(words)) {
            return Some(self.role.blame(Verdict::Crash, &did));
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
        let limit = self.time.as_secs_f64();
        let mut did = format!("was stopped past the time limit of {limit} s");
        if run.status.is_some() {
            let time = (run.usage.time - overhead.time).as_secs_f64();
            did = format!("took {time:.2} s beyond its start-up, past the time limit of {limit} s");
        }
        if self.role == Role::Program {
            did += "; --time-limit raises it";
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
