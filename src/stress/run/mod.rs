//! Runs a program on one input. Its three streams are files, so nothing that it does or leaves undone can block us.

mod allowance;
mod fault;
mod java;
mod stderr;
mod streams;
mod watch;

use std::ffi::OsString;
use std::io;
use std::ops::ControlFlow;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::error::{Error, ErrorKind, Result};
use crate::limits::MIB;
use crate::machine::process::{Guard, Process, interrupted};
use crate::machine::threads::pipeline;
pub use allowance::{Allowance, Overhead, Role};
use streams::Streams;

/// The threads of a program reserve as much as its stack, so a vast one would keep them from starting.
const MAX_STACK: u64 = 2048 * MIB;

/// Lets programs be run. When it is dropped, none of them is left, and a Ctrl-C that has come takes effect.
pub struct Runner {
    guard: Guard,
    stack: u64,
    /// Whether the runs that are under way are no longer needed.
    is_abandoning: AtomicBool,
}

/// A program, and what it is held to.
#[derive(Clone)]
pub struct Program<'a> {
    pub runner: &'a Runner,
    /// Its name and its arguments.
    pub words: Vec<OsString>,
    pub allowance: Allowance,
}

/// What a program did with one input.
pub struct Run {
    /// `None` if it had to be stopped.
    pub status: Option<ExitStatus>,
    pub usage: Usage,
    /// Whether it printed more than it may. Then `output` is only the start.
    pub is_flood: bool,
    pub output: Vec<u8>,
    /// The last lines of its standard error.
    pub stderr: String,
}

/// What a run has used.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Running and asleep, but not waiting for a processor.
    pub time: Duration,
    /// The peak of resident memory, or 0 where that is not known.
    pub memory: u64,
    processor_time: Duration,
    /// The part of its memory that is mapped from files, where that is known.
    code: Option<u64>,
    /// The size that its stack may grow to.
    stack: u64,
    is_jvm: bool,
}

impl Runner {
    /// As at a judge, a program's stack may take all of its memory.
    pub fn new(memory_limit: u64) -> Result<Self> {
        let wanted = memory_limit.min(MAX_STACK);
        let guard = Guard::new(wanted)?;
        Ok(Self {
            stack: guard.stack().unwrap_or(wanted),
            guard,
            is_abandoning: AtomicBool::new(false),
        })
    }

    /// Does the `work` for the jobs on so many threads, and hands the results to `commit`, in order, until that breaks.
    /// The programs that are then running for later jobs are stopped.
    pub fn in_order<Job, Done: Send, Break: Send>(
        &self,
        threads: usize,
        mut jobs: impl Iterator<Item = Job> + Send,
        work: impl Fn(Job) -> Result<Done> + Sync,
        mut commit: impl FnMut(Done) -> Result<ControlFlow<Break>> + Send,
    ) -> Result<Option<Break>> {
        let mut ended = Ok(None);
        let commit_or_stop = |done: Result<Done>| {
            let done = self.check_is_wanted().and(done);
            ended = done.and_then(&mut commit).map(ControlFlow::break_value);
            let goes_on = matches!(ended, Ok(None));
            self.is_abandoning.store(!goes_on, Relaxed);
            goes_on
        };
        pipeline(threads, || jobs.next(), work, commit_or_stop);
        self.is_abandoning.store(false, Relaxed);
        ended
    }

    fn is_cancelled(&self) -> bool {
        interrupted() || self.is_abandoning.load(Relaxed)
    }

    fn check_is_wanted(&self) -> Result<()> {
        if self.is_cancelled() {
            return Err(Error::new(ErrorKind::Cancelled, "interrupted"));
        }
        Ok(())
    }
}

impl Program<'_> {
    /// Runs it, and stops it once it is past its allowance.
    pub fn run(&self, input: &[u8]) -> Result<Run> {
        let run = self.run_once(input, Some(self.allowance.memory))?;
        if java::has_refused_to_start(&run) {
            return self.run_once(input, None);
        }
        Ok(run)
    }

    /// Should the program be a JVM, its heap is to hold `jvm_memory`.
    fn run_once(&self, input: &[u8], jvm_memory: Option<u64>) -> Result<Run> {
        let streams = Streams::new(input, self.allowance.output)?;
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        java::set_options(&mut command, self.runner.stack, jvm_memory);
        streams.attach_to(&mut command)?;
        let started = Process::start(&mut command, &self.runner.guard);
        let mut process = started.map_err(|error| self.cannot_run(&error))?;
        let stop = self.allowance.stopping_point();
        let watched = watch::watch(&mut process, &streams, stop, self.runner);
        let ended = process.finish()?;
        self.runner.check_is_wanted()?;

        Ok(Run {
            status: watched.ended_by_itself.then_some(ended.status),
            usage: Usage {
                time: watched.charged_time(ended.processor_time),
                memory: watched.memory.max(ended.memory),
                processor_time: ended.processor_time,
                code: watched.code,
                stack: self.runner.stack,
                is_jvm: java::has_taken_options(&streams.start_of_stderr()?),
            },
            is_flood: streams.is_flooded(),
            output: streams.output()?,
            stderr: stderr::last_lines(&streams.end_of_stderr()?),
        })
    }

    fn cannot_run(&self, error: &io::Error) -> Error {
        let name = self.words[0].to_string_lossy();
        let is_unknown = error.kind() == io::ErrorKind::NotFound;
        let is_file = Path::new(&*name).is_file();
        let lacks_its_folder = is_unknown && is_file && !name.contains('/');
        let may_be_source = Path::new(&*name).extension().is_some();
        let advice = if lacks_its_folder && may_be_source {
            "; compile it, or put its interpreter before it; if it runs as it is, put ./ before its name"
        } else if lacks_its_folder {
            "; for a file in this folder, put ./ before its name"
        } else if is_file {
            "; compile it, or put its interpreter before it"
        } else if is_unknown && name.contains(' ') {
            "; give the program and its arguments as separate words"
        } else {
            ""
        };
        let who = match self.allowance.role {
            Role::Program => "it",
            helper => helper.noun(),
        };
        Error::input(format!("{who} cannot be run: {error}{advice}")).in_file(&name)
    }
}
