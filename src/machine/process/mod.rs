//! Runs other programs so that none is left behind, short of our own `SIGKILL`, and measures them.
//!
//! A program gets a process group, which is killed as a whole. On Linux, we also adopt and kill whatever leaves that
//! group, and `/proc` tells how a program is doing while it runs. Outside Unix, only the program itself is watched, for
//! time.
//!
//! The system calls are `rustix`'s and the signal handler is `signal-hook`'s. `libc` serves for two calls that neither
//! has: `wait4`, for what one child has used, and `sigaction`, to learn that a signal is ignored and to give it back.

#[cfg(unix)]
mod guard;
#[cfg(not(unix))]
mod portable;
#[cfg(unix)]
mod procfs;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod unix;

use std::process::ExitStatus;
use std::time::Duration;

#[cfg(not(unix))]
pub use portable::{Guard, Process, interrupted, is_memory_fault};
#[cfg(unix)]
pub use signals::interrupted;
#[cfg(unix)]
pub use {guard::Guard, unix::Process, unix::is_memory_fault};

/// How a running program and its descendants are doing. It is all zero where the system does not tell.
#[derive(Default)]
pub struct Sample {
    /// Whether some thread is running, or waiting for a processor or a disk.
    pub is_busy: bool,
    pub processor_time: Duration,
    /// The longest that one thread has waited for a processor, in all.
    pub waiting_time: Duration,
    /// The greatest peak of resident memory so far.
    pub memory: u64,
    /// The most resident memory that is mapped from files: code, as a rule.
    pub code: Option<u64>,
}

/// How a program ended, and what it used.
pub struct Ended {
    pub status: ExitStatus,
    /// `Duration::MAX` where that is not known.
    pub processor_time: Duration,
    /// The peak resident memory, or 0 where that is not known.
    pub memory: u64,
}
