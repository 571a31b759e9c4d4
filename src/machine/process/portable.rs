//! Programs outside Unix, with what the standard library offers: no groups, no signals and no measurements.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use super::{Ended, Sample};

/// Never, since Ctrl-C takes effect at once.
pub fn interrupted() -> bool {
    false
}

/// There are no signals to tell it by.
pub fn is_memory_fault(_: ExitStatus) -> bool {
    false
}

/// There is nothing to guard: the console sends Ctrl-C to the programs too.
pub struct Guard;

impl Guard {
    /// A program's stack is fixed when it is linked.
    pub fn new(_stack: u64) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn stack(&self) -> Option<u64> {
        None
    }
}

/// A running program.
pub struct Process(Child);

impl Process {
    pub fn start(command: &mut Command, _: &Guard) -> io::Result<Self> {
        command.spawn().map(Self)
    }

    pub fn pause(&self, time: Duration) {
        std::thread::sleep(time);
    }

    pub fn sample(&self) -> Sample {
        Sample::default()
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.0.try_wait(), Ok(None))
    }

    /// Kills the program, if it still runs.
    pub fn finish(mut self) -> io::Result<Ended> {
        self.0.kill()?;
        Ok(Ended {
            status: self.0.wait()?,
            processor_time: Duration::MAX,
            memory: 0,
        })
    }
}
