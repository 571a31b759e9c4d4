//! What a run may use.

use crate::error::{Error, Result};

/// The threads and memory that one run may use.
#[derive(Clone, Debug)]
pub(crate) struct Limits {
    pub threads: usize,
    pub max_memory: u64,
}

impl Limits {
    pub fn new(threads: usize, max_memory: u64) -> Self {
        Self { threads, max_memory }
    }

    /// Refuses a job that needs more than the budget. `job` completes "… needs about 3 GiB".
    pub fn afford(&self, bytes: u64, job: impl FnOnce() -> String) -> Result<()> {
        if bytes <= self.max_memory {
            return Ok(());
        }
        let need = if bytes == u64::MAX { "more than 16 EiB".into() } else { format!("about {}", size(bytes)) };
        Err(Error::limit(format!("{} needs {need}, but the memory budget is {}", job(), size(self.max_memory))))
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
