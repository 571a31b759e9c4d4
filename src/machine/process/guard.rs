//! Sets our own process up to run programs on Unix, and kills whatever they leave behind.
//!
//! Programs inherit their resource limits from us. To set them in the child would take `fork` and `execvp`, which hands
//! a file that it cannot run to a shell.

use std::io;
use std::process::{Child, Command};
use std::sync::Mutex;

use foldhash::HashMap;
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitOptions, getpid, getrlimit, kill_process, setrlimit, waitpid,
};

use super::procfs;
use super::signals::Deferral;
use crate::machine::threads::lock;

/// While it stands, programs may be run. Ctrl-C and its like take effect only when it is dropped.
pub struct Guard {
    children: Mutex<Children>,
    former_stack: Rlimit,
    /// As a field, it is dropped after `drop` has killed the strays.
    _deferral: Deferral,
}

#[derive(Default)]
struct Children {
    /// Those that we had before, which are none of our business.
    elders: Vec<Pid>,
    /// The programs that run now, each with the number that had been started before it.
    running: HashMap<Pid, u64>,
    /// The orphans that we have adopted, each with the number of programs that had been started when it was first seen.
    /// Nothing tells which of those it belongs to.
    strays: HashMap<Pid, u64>,
    started: u64,
}

impl Guard {
    /// Programs get a `stack` of so many bytes, unless they would inherit more or the system allows less.
    pub fn new(stack: u64) -> io::Result<Self> {
        forbid_core_dumps();
        adopt_orphans();
        let children = Children {
            elders: procfs::children(getpid()),
            ..Children::default()
        };
        Ok(Self {
            _deferral: Deferral::new()?,
            children: Mutex::new(children),
            former_stack: raise_stack(stack),
        })
    }

    /// The bytes of stack that a program really gets, if there is a limit.
    pub fn stack(&self) -> Option<u64> {
        getrlimit(Resource::Stack).current
    }

    /// The lock is held meanwhile, so that no other thread takes the new child for a stray.
    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        let children = &mut *lock(&self.children);
        let child = command.spawn()?;
        children
            .running
            .insert(Pid::from_child(&child), children.started);
        children.started += 1;
        Ok(child)
    }

    /// Forgets a program that has been waited for, and kills what has left its group.
    pub(super) fn release(&self, program: Pid) {
        let mut children = lock(&self.children);
        children.running.remove(&program);
        children.kill_strays();
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let mut children = lock(&self.children);
        children.running.clear();
        children.kill_strays();
        let _ = setrlimit(Resource::Stack, self.former_stack);
    }
}

impl Children {
    /// Kills each stray that cannot belong to a program that still runs.
    fn kill_strays(&mut self) {
        let oldest_running = self.running.values().copied().min().unwrap_or(self.started);
        // A stray's own children fall to us when it dies.
        let mut killed_any = true;
        while killed_any {
            killed_any = false;
            self.find_strays();
            for (&stray, &started) in &self.strays {
                if started <= oldest_running && kill_process(stray, Signal::KILL).is_ok() {
                    killed_any |= waitpid(Some(stray), WaitOptions::empty()).is_ok();
                }
            }
        }
    }

    fn find_strays(&mut self) {
        let mut found = procfs::children(getpid());
        found.retain(|child| !self.running.contains_key(child) && !self.elders.contains(child));
        self.strays.retain(|stray, _| found.contains(stray));
        for stray in found {
            self.strays.entry(stray).or_insert(self.started);
        }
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
