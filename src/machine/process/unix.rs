//! Programs on Unix: each in a process group of its own, and a guard against those that leave it.
//!
//! A child's id, and so its group's, stays its own until we have waited for it. We kill first and wait afterwards, so
//! no signal can reach a stranger.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{io, mem};

use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process,
    kill_process_group, setrlimit, waitid, waitpgid, waitpid,
};

use super::signals::Deferral;
use super::{Ended, Sample, procfs};
use crate::limits::{KIB, MIB};

/// The bytes in a unit of `ru_maxrss`.
const MAXRSS_UNIT: u64 = if cfg!(target_vendor = "apple") {
    1
} else {
    KIB
};
/// The kernel's counts of resident pages lag, so two peaks this close may be the same one.
const PEAK_TOLERANCE: u64 = MIB;

/// Puts off Ctrl-C and its like until it is dropped. It then kills the strays, and lets the signal take effect.
pub struct Guard {
    /// The children that we had before, which are none of its business.
    elders: Vec<Pid>,
    /// As a field, it is dropped after `drop` has killed the strays.
    _deferral: Deferral,
}

impl Guard {
    pub fn new() -> io::Result<Self> {
        forbid_core_dumps();
        adopt_orphans();
        Ok(Self {
            _deferral: Deferral::new()?,
            elders: procfs::children(getpid()),
        })
    }

    /// Kills each child that is no elder. Returns whether there was any.
    fn kill_strays(&self) -> bool {
        let mut killed_any = false;
        for child in procfs::children(getpid()) {
            if !self.elders.contains(&child) && kill_process(child, Signal::KILL).is_ok() {
                killed_any |= waitpid(Some(child), WaitOptions::empty()).is_ok();
            }
        }
        killed_any
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // A stray's own children fall to us when it dies.
        while self.kill_strays() {}
    }
}

/// Keeps hundreds of crashes from dumping core, if the system lets us.
fn forbid_core_dumps() {
    let nothing = Rlimit {
        current: Some(0),
        maximum: Some(0),
    };
    let _ = setrlimit(Resource::Core, nothing);
}

/// Makes a descendant whose parent dies our child rather than init's, if the system lets us.
fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(getpid()));
}

/// A running program, which leads a process group.
pub struct Process(Child);

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        const NEW_GROUP: i32 = 0;
        command.process_group(NEW_GROUP).spawn().map(Self)
    }

    fn pid(&self) -> Pid {
        Pid::from_child(&self.0)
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

    /// Kills what is left of the program and its group.
    pub fn finish(mut self) -> io::Result<Ended> {
        let group = self.pid();
        // The program may have moved to another group, and its own may be empty.
        self.0.kill()?;
        let _ = kill_process_group(group, Signal::KILL);
        let ended = wait_and_measure(self.pid());
        // The rest of the group are orphans that we have adopted.
        while waitpgid(group, WaitOptions::empty()).is_ok() {}
        ended
    }
}

fn wait_and_measure(child: Pid) -> io::Result<Ended> {
    let pid = child.as_raw_pid();
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`.
    let mut usage: libc::rusage = unsafe { mem::zeroed() };
    // SAFETY: the call writes only to `status` and `usage`.
    if unsafe { libc::wait4(pid, &mut status, 0, &mut usage) } != pid {
        return Err(io::Error::last_os_error());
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
