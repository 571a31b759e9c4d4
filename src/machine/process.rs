//! Runs other programs so that none is left behind, short of our own `SIGKILL`, and measures them.
//!
//! A program gets a process group, which is killed as a whole. On Linux, we also adopt whatever leaves that group, and
//! `/proc` tells how a program is doing while it runs. Outside Unix, only the program itself is watched, for time.

use std::fs;
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use super::memory::kibibytes;

pub use system::{Guard, interrupted};

pub struct Process(Child);

#[derive(Default)]
pub struct Sample {
    /// Whether some process is running, or waiting for a processor or a disk.
    pub is_busy: bool,
    pub processor_time: Duration,
    /// The greatest peak of resident memory so far.
    pub memory: u64,
}

pub struct Ended {
    pub status: ExitStatus,
    pub processor_time: Duration,
    /// The peak resident memory, or 0 where that is not known.
    pub memory: u64,
}

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.spawn().map(Self)
    }

    /// How the program and its descendants are doing.
    pub fn sample(&self) -> Sample {
        let mut sample = Sample::default();
        for pid in family(self.0.id()) {
            // After the name: the state, ten other fields, and its own and its dead children's times in hundredths.
            let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
            let mut fields = stat
                .rsplit(')')
                .next()
                .unwrap_or_default()
                .split_whitespace();
            sample.is_busy |= matches!(fields.next(), Some("R" | "D"));
            let ticks: u64 = fields
                .skip(10)
                .take(4)
                .filter_map(|field| field.parse::<u64>().ok())
                .sum();
            sample.processor_time += Duration::from_millis(10 * ticks);
            sample.memory = sample.memory.max(peak(pid));
        }
        sample
    }
}

fn peak(pid: u32) -> u64 {
    fs::read_to_string(format!("/proc/{pid}/status"))
        .ok()
        .and_then(|text| kibibytes(&text, "VmHWM:"))
        .unwrap_or(0)
}

fn children(pid: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{pid}/task"))
        .into_iter()
        .flatten()
        .flatten();
    let lists: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    lists
        .split_whitespace()
        .filter_map(|child| child.parse().ok())
        .collect()
}

/// A process and its first few hundred descendants.
fn family(pid: u32) -> Vec<u32> {
    let (mut family, mut head) = (vec![pid], 0);
    while head < family.len().min(256) {
        family.extend(children(family[head]));
        head += 1;
    }
    family
}

#[cfg(unix)]
mod system {
    use std::os::unix::process::ExitStatusExt;
    use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

    use super::*;

    static CAUGHT: AtomicI32 = AtomicI32::new(0);

    extern "C" fn catch(signal: libc::c_int) {
        CAUGHT.store(signal, Relaxed);
    }

    /// Whether we have been asked to stop, while a `Guard` stands.
    pub fn interrupted() -> bool {
        CAUGHT.load(Relaxed) != 0
    }

    /// Puts off Ctrl-C and its like until it is dropped. It then kills the strays, and lets the signal take effect.
    pub struct Guard {
        handlers: [(libc::c_int, libc::sighandler_t); 4],
        /// The children that we had before, which are none of its business.
        elders: Vec<u32>,
    }

    impl Guard {
        pub fn new() -> Self {
            let replace = |signal| {
                // SAFETY: the handler only stores to an atomic. A signal that was ignored stays so.
                unsafe {
                    let before = libc::signal(
                        signal,
                        catch as extern "C" fn(libc::c_int) as libc::sighandler_t,
                    );
                    if before == libc::SIG_IGN {
                        libc::signal(signal, before);
                    }
                    (signal, before)
                }
            };
            // SAFETY: the limit is a valid one, and is only read. It keeps hundreds of crashes from dumping core.
            unsafe {
                libc::setrlimit(
                    libc::RLIMIT_CORE,
                    &libc::rlimit {
                        rlim_cur: 0,
                        rlim_max: 0,
                    },
                )
            };
            #[cfg(target_os = "linux")]
            // SAFETY: this option takes one integer and touches no memory.
            unsafe {
                libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong)
            };
            let handlers = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT].map(replace);
            Self {
                handlers,
                elders: children(std::process::id()),
            }
        }
    }

    impl Drop for Guard {
        fn drop(&mut self) {
            let strays = || {
                children(std::process::id())
                    .into_iter()
                    .filter(|child| !self.elders.contains(child))
            };
            // SAFETY: a child's id is its own until we have waited for it, and the status may be null.
            let end = |&stray: &u32| unsafe {
                libc::kill(stray as i32, libc::SIGKILL) == 0
                    && libc::waitpid(stray as i32, std::ptr::null_mut(), 0) > 0
            };
            // A stray's own children fall to us when it dies.
            while strays().filter(end).count() > 0 {}
            for (signal, before) in self.handlers {
                // SAFETY: `before` is the handler that this signal had.
                unsafe {
                    libc::signal(signal, before);
                    if CAUGHT.load(Relaxed) == signal {
                        libc::raise(signal);
                    }
                }
            }
        }
    }

    impl Process {
        /// It is not waited for, so its id and its group's stay its own.
        pub fn has_ended(&mut self) -> bool {
            // SAFETY: all zeros is a valid `siginfo_t`, and `waitid` leaves it so unless the child has ended.
            unsafe {
                let (mut info, options) = (
                    std::mem::zeroed::<libc::siginfo_t>(),
                    libc::WEXITED | libc::WNOHANG | libc::WNOWAIT,
                );
                libc::waitid(libc::P_PID, self.0.id() as libc::id_t, &mut info, options) != 0
                    || info.si_signo != 0
            }
        }

        /// Kills what is left of the program and its group.
        pub fn finish(mut self) -> io::Result<Ended> {
            let (pid, mut status) = (self.0.id() as i32, 0);
            self.0.kill()?;
            // SAFETY: the group is the child's, which has not been waited for. All zeros is a valid `rusage`, and
            // the status of the orphans that we have adopted may be null.
            let usage = unsafe {
                libc::kill(-pid, libc::SIGKILL);
                let mut usage = std::mem::zeroed::<libc::rusage>();
                let waited = libc::wait4(pid, &mut status, 0, &mut usage) == pid;
                while libc::waitpid(-pid, std::ptr::null_mut(), 0) > 0 {}
                waited.then_some(usage)
            };
            let usage = usage.ok_or_else(io::Error::last_os_error)?;
            let time =
                |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            let memory =
                (usage.ru_maxrss as u64) << if cfg!(target_vendor = "apple") { 0 } else { 10 };
            // On Linux a child's peak starts from its parent's, so only a greater one is surely its own.
            let memory = if memory > peak(std::process::id()) + (1 << 20) {
                memory
            } else {
                0
            };
            Ok(Ended {
                status: ExitStatus::from_raw(status),
                processor_time: time(usage.ru_utime) + time(usage.ru_stime),
                memory,
            })
        }
    }
}

#[cfg(not(unix))]
mod system {
    use super::*;

    pub fn interrupted() -> bool {
        false
    }

    pub struct Guard;

    impl Guard {
        pub fn new() -> Self {
            Self
        }
    }

    impl Process {
        pub fn has_ended(&mut self) -> bool {
            !matches!(self.0.try_wait(), Ok(None))
        }

        pub fn finish(mut self) -> io::Result<Ended> {
            self.0.kill()?;
            Ok(Ended {
                status: self.0.wait()?,
                processor_time: Duration::MAX,
                memory: 0,
            })
        }
    }
}
