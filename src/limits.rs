//! What a run may use, and how it is watched.

use std::fmt;
use std::sync::Arc;

use crate::error::{Error, ErrorKind, Result};

/// The threads and memory that one run may use, and who hears of its progress.
#[derive(Clone)]
pub(crate) struct Limits {
    pub threads: usize,
    pub max_memory: u64,
    pub on_progress: Option<Arc<Listener>>,
    pub cancel_when: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

type Listener = dyn Fn(&Progress) + Send + Sync;

/// How far a long run has got. It displays as "listing positions: 1200 of 4100".
#[derive(Clone, Debug)]
pub struct Progress {
    pub(crate) stage: &'static str,
    pub(crate) done: u64,
    pub(crate) total: u64,
}

impl Progress {
    /// What is being done, in words for people.
    pub fn stage(&self) -> &str {
        self.stage
    }

    /// How many of the stage's items are done.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// How many items are known so far. It can grow, and a stage can end short of it.
    pub fn total(&self) -> u64 {
        self.total
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} of {}", self.stage, self.done, self.total)
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("threads", &self.threads)
            .field("max_memory", &self.max_memory)
            .finish()
    }
}

impl Limits {
    pub const MOST_THREADS: usize = 4096;

    pub fn new(threads: usize, max_memory: u64) -> Self {
        Self {
            threads,
            max_memory,
            on_progress: None,
            cancel_when: None,
        }
    }

    /// Tells the listener, and fails if the run is cancelled.
    pub fn report(&self, progress: &Progress) -> Result<()> {
        if let Some(listener) = &self.on_progress {
            listener(progress);
        }
        match &self.cancel_when {
            Some(cancelled) if cancelled() => Err(Error::new(
                ErrorKind::Cancelled,
                format!("cancelled while {progress}"),
            )),
            _ => Ok(()),
        }
    }

    /// Refuses a job that needs more than the budget. `job` completes "… needs about 3 GiB".
    pub fn afford(&self, bytes: u64, job: impl FnOnce() -> String) -> Result<()> {
        if bytes <= self.max_memory {
            return Ok(());
        }
        let need = if bytes == u64::MAX {
            "more than 16 EiB".into()
        } else {
            format!("about {}", size(bytes))
        };
        Err(Error::limit(format!(
            "{} needs {need}, but the memory budget is {}",
            job(),
            size(self.max_memory)
        )))
    }

    /// The threads worth starting for `work`, when one thread should have at least `grain` of it.
    pub fn threads_for(&self, work: usize, grain: usize) -> usize {
        (work / grain).clamp(1, self.threads)
    }
}

/// Bytes in a unit that reads well.
pub(crate) fn size(bytes: u64) -> String {
    match bytes.max(1).ilog2() / 10 {
        0 => format!("{bytes} bytes"),
        unit => {
            let name = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][unit as usize - 1];
            let number = format!("{:.1}", bytes as f64 / (1u64 << (10 * unit)) as f64);
            format!("{} {name}", number.trim_end_matches(".0"))
        }
    }
}
