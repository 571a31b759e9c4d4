//! Programs on Unix, each in a process group of its own.
//!
//! A child's id, and so its group's, stays its own until we have waited for it. We kill first and wait afterwards, so
//! no signal can reach a stranger.

use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{io, mem, thread};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process_group, waitid, waitpgid,
};

use super::{Ended, Guard, Sample, procfs};
use crate::limits::{KIB, MIB};

/// The bytes in a unit of `ru_maxrss`.
const MAXRSS_UNIT: u64 = if cfg!(target_vendor = "apple") {
    1
} else {
    KIB
};
/// The kernel's counts of resident pages lag, so two peaks this close may be the same one.
const PEAK_TOLERANCE: u64 = MIB;

/// Whether a program has died of touching memory that is not its own, as beyond its stack.
pub fn is_memory_fault(status: ExitStatus) -> bool {
    matches!(status.signal(), Some(libc::SIGSEGV | libc::SIGBUS))
}

/// A running program, which leads a process group.
pub struct Process<'a> {
    child: Child,
    guard: &'a Guard,
    /// It becomes readable when the program ends, where the system has such a thing.
    ending: Option<OwnedFd>,
}

impl<'a> Process<'a> {
    pub fn start(command: &mut Command, guard: &'a Guard) -> io::Result<Self> {
        const NEW_GROUP: i32 = 0;
        let child = guard.spawn(command.process_group(NEW_GROUP))?;
        let ending = open_ending(Pid::from_child(&child));
        Ok(Self {
            child,
            guard,
            ending,
        })
    }

    fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    /// Waits for so long, or less if the program ends.
    pub fn pause(&self, time: Duration) {
        if let Some(ending) = &self.ending
            && let Ok(timeout) = Timespec::try_from(time)
        {
            // A signal only cuts the pause short.
            let _ = poll(&mut [PollFd::new(ending, PollFlags::IN)], Some(&timeout));
        } else {
            thread::sleep(time);
        }
    }

    /// How the program and its descendants are doing.
    pub fn sample(&self) -> Sample {
        procfs::sample(self.pid())
    }

    /// Looks without waiting for the program, so its id and its group's stay its own.
    pub fn has_ended(&mut self) -> bool {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(self.pid()), peek), Ok(None))
    }

    /// Kills what is left of the program, in its group or out of it.
    pub fn finish(mut self) -> io::Result<Ended> {
        let group = self.pid();
        // The program may have moved to another group, and its own may be empty.
        self.child.kill()?;
        let _ = kill_process_group(group, Signal::KILL);
        let ended = wait_and_measure(self.pid());
        // The rest of the group are orphans that we have adopted.
        while retry_on_intr(|| waitpgid(group, WaitOptions::empty())).is_ok() {}
        self.guard.release(group);
        ended
    }
}

#[cfg(target_os = "linux")]
fn open_ending(child: Pid) -> Option<OwnedFd> {
    rustix::process::pidfd_open(child, rustix::process::PidfdFlags::empty()).ok()
}

#[cfg(not(target_os = "linux"))]
fn open_ending(_: Pid) -> Option<OwnedFd> {
    None
}

fn wait_and_measure(child: Pid) -> io::Result<Ended> {
    let pid = child.as_raw_pid();
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`.
    let mut usage: libc::rusage = unsafe { mem::zeroed() };
    // SAFETY: the call writes only to `status` and `usage`.
    while unsafe { libc::wait4(pid, &mut status, 0, &mut usage) } != pid {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    // On Linux a child's peak starts from its parent's, so only a greater one is surely its own.
    let peak = usage.ru_maxrss as u64 * MAXRSS_UNIT;
    let is_its_own = peak > procfs::peak_memory(getpid()) + PEAK_TOLERANCE;
    Ok(Ended {
        status: ExitStatus::from_raw(status),
        processor_time: duration(usage.ru_utime) + duration(usage.ru_stime),
        memory: if is_its_own { peak } else { 0 },
    })
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}
