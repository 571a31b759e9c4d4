//! Sets our own process up to run programs on Unix, and kills whatever they leave behind.
//!
//! Programs inherit their resource limits from us. To set them in the child would take `fork` and `execvp`, which hands
//! a file that it cannot run to a shell.

use std::io;
use std::process::{Child, Command};
use std::sync::Mutex;

use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitOptions, getpgid, getpid, getrlimit, kill_process,
    setrlimit, waitpid,
};

use super::procfs;
use super::signals::Deferral;
use crate::machine::threads::lock;

/// While it stands, programs may be run. Ctrl-C and its like take effect only when it is dropped.
pub struct Guard {
    /// The children that we had before, which are none of its business.
    elders: Vec<Pid>,
    /// The programs that run now, and so their groups.
    running: Mutex<Vec<Pid>>,
    former_stack: Rlimit,
    /// As a field, it is dropped after `drop` has killed the strays.
    _deferral: Deferral,
}

impl Guard {
    /// Programs get a `stack` of so many bytes, unless they would inherit more or the system allows less.
    pub fn new(stack: u64) -> io::Result<Self> {
        forbid_core_dumps();
        adopt_orphans();
        Ok(Self {
            _deferral: Deferral::new()?,
            elders: procfs::children(getpid()),
            running: Mutex::default(),
            former_stack: raise_stack(stack),
        })
    }

    /// The lock is held meanwhile, so that no other thread takes the new child for a stray.
    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        let mut running = lock(&self.running);
        let child = command.spawn()?;
        running.push(Pid::from_child(&child));
        Ok(child)
    }

    /// Forgets a program that has been waited for, and kills what has left its group.
    pub(super) fn release(&self, program: Pid) {
        let mut running = lock(&self.running);
        running.retain(|&other| other != program);
        self.kill_strays(&running);
    }

    /// Kills each child that is no elder, and is not part of a program that is `running`.
    fn kill_strays(&self, running: &[Pid]) {
        let is_stray = |child: &Pid| {
            let is_in_a_group = getpgid(Some(*child)).is_ok_and(|group| running.contains(&group));
            !(is_in_a_group || running.contains(child) || self.elders.contains(child))
        };
        // A stray's own children fall to us when it dies.
        loop {
            let mut killed_any = false;
            for stray in procfs::children(getpid()).into_iter().filter(is_stray) {
                if kill_process(stray, Signal::KILL).is_ok() {
                    killed_any |= waitpid(Some(stray), WaitOptions::empty()).is_ok();
                }
            }
            if !killed_any {
                return;
            }
        }
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.kill_strays(&[]);
        let _ = setrlimit(Resource::Stack, self.former_stack);
    }
}

/// Returns the limit as it was. `None` stands for no limit.
fn raise_stack(bytes: u64) -> Rlimit {
    let former = getrlimit(Resource::Stack);
    let allowed = bytes.min(former.maximum.unwrap_or(u64::MAX));
    let raised = Rlimit {
        current: former.current.map(|current| current.max(allowed)),
        maximum: former.maximum,
    };
    let _ = setrlimit(Resource::Stack, raised);
    former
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
