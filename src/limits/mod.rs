//! What a run may use, and who hears of its progress.

mod progress;

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

pub use progress::Progress;

use crate::error::{Error, ErrorKind, Result};

pub(crate) const KIB: u64 = 1 << 10;
pub(crate) const MIB: u64 = 1 << 20;

/// Under the default budget, a job of this size is granted without asking the system, which would take longer than
/// the job.
const SMALL_JOB: u64 = MIB;

/// The threads and memory that one run may use, and who hears of its progress.
#[derive(Clone)]
pub(crate) struct Limits {
    pub threads: usize,
    pub budget: Budget,
    /// The bytes of the budget that the run holds already.
    held: u64,
    /// In a thread's share: whether some job has not fitted.
    shortage: Option<Arc<AtomicBool>>,
    pub on_progress: Option<Arc<Listener>>,
    pub cancel_when: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

type Listener = dyn Fn(&Progress) + Send + Sync;

/// The most memory that a run may hold.
#[derive(Clone, Debug)]
pub(crate) enum Budget {
    Given(u64),
    /// What the system can spare. It is measured once in a run, when that first needs to know.
    Spare {
        measure: fn() -> u64,
        measured: Arc<OnceLock<u64>>,
    },
}

impl Budget {
    pub fn spare(measure: fn() -> u64) -> Self {
        let measured = Arc::default();
        Self::Spare { measure, measured }
    }
}

impl Limits {
    pub const MAX_THREADS: usize = 4096;

    pub fn new(threads: usize, budget: Budget) -> Self {
        Self {
            threads,
            budget,
            held: 0,
            shortage: None,
            on_progress: None,
            cancel_when: None,
        }
    }

    /// The same settings for a new run, which measures the spare memory afresh.
    pub fn renewed(&self) -> Self {
        let mut limits = self.clone();
        if let Budget::Spare { measure, .. } = self.budget {
            limits.budget = Budget::spare(measure);
        }
        limits
    }

    /// The same settings without a budget, for work that bounds its own memory.
    pub fn unmetered(&self) -> Self {
        Self {
            budget: Budget::Given(u64::MAX),
            ..self.clone()
        }
    }

    /// The limits of one thread among all, for a run of its own. Its progress is not worth showing.
    pub fn share(&self) -> Self {
        let bytes = self.max_memory() / self.threads as u64;
        Self {
            shortage: Some(Arc::default()),
            cancel_when: self.cancel_when.clone(),
            ..Self::new(1, Budget::Given(bytes))
        }
    }

    /// Whether a job has not fitted this share. A solver may have made do without it, and answered otherwise than it
    /// would with the whole budget.
    pub fn has_run_short(&self) -> bool {
        self.shortage
            .as_ref()
            .is_some_and(|shortage| shortage.load(Relaxed))
    }

    /// The limits for the rest of a run that has allocated `bytes`, and keeps them.
    pub fn holding(&self, bytes: u64) -> Self {
        Self {
            held: self.held.saturating_add(bytes),
            ..self.clone()
        }
    }

    /// The whole budget, with what is held. It may ask the system, which `fits` spares a small job.
    pub fn max_memory(&self) -> u64 {
        match &self.budget {
            Budget::Given(bytes) => *bytes,
            // What the run holds is allocated, so the system no longer counts it as spare.
            Budget::Spare { measure, measured } => {
                *measured.get_or_init(|| measure().saturating_add(self.held))
            }
        }
    }

    /// The budget, less what is held.
    pub fn unheld(&self) -> u64 {
        self.max_memory().saturating_sub(self.held)
    }

    /// Whether the budget has room for `bytes` beside what is held.
    pub fn fits(&self, bytes: u64) -> bool {
        if bytes <= SMALL_JOB && matches!(self.budget, Budget::Spare { .. }) {
            return true;
        }
        let fits = self.held.saturating_add(bytes) <= self.max_memory();
        if !fits && let Some(shortage) = &self.shortage {
            shortage.store(true, Relaxed);
        }
        fits
    }

    /// Refuses a job that does not fit. `job` completes "… needs about 3 GiB".
    pub fn afford(&self, bytes: u64, job: impl FnOnce() -> String) -> Result<()> {
        if self.fits(bytes) {
            return Ok(());
        }
        let need = match self.held.saturating_add(bytes) {
            u64::MAX => "more than 16 EiB".into(),
            total => format!("about {}", size(total)),
        };
        let budget = size(self.max_memory());
        let cause = format!("{} needs {need}, but the memory budget is {budget}", job());
        Err(Error::limit(cause))
    }

    /// Tells the listener, and fails if the run is cancelled.
    pub fn report(&self, progress: &Progress) -> Result<()> {
        if let Some(listener) = &self.on_progress {
            listener(progress);
        }
        if let Some(is_cancelled) = &self.cancel_when
            && is_cancelled()
        {
            let cause = format!("cancelled while {}", progress.at_the_end());
            return Err(Error::new(ErrorKind::Cancelled, cause));
        }
        Ok(())
    }

    /// The threads worth starting for `work`, when one thread should have at least `grain` of it.
    pub fn threads_for(&self, work: usize, grain: usize) -> usize {
        (work / grain).clamp(1, self.threads)
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("threads", &self.threads)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}

/// Bytes in a unit that reads well.
pub(crate) fn size(bytes: u64) -> String {
    const UNITS: [&str; 7] = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let power = bytes.max(1).ilog(KIB);
    let number = format!("{:.1}", bytes as f64 / KIB.pow(power) as f64);
    let unit = if bytes == 1 {
        "byte"
    } else {
        UNITS[power as usize]
    };
    format!("{} {unit}", number.trim_end_matches(".0"))
}

/// Bytes, or a number with K, M, G or T for powers of 1024, and then perhaps B or iB.
pub fn parse_size(text: &str) -> Result<u64, &'static str> {
    const UNITS: [&str; 5] = ["", "K", "M", "G", "T"];
    const EXPECTED: &str = "expected a size such as 512M or 4G";

    let unit_start = text.find(char::is_alphabetic).unwrap_or(text.len());
    let (number, unit) = text.split_at(unit_start);
    let number: f64 = number.trim().parse().map_err(|_| EXPECTED)?;
    let unit = unit.to_uppercase();
    let unit = unit
        .strip_suffix("IB")
        .or(unit.strip_suffix('B'))
        .unwrap_or(&unit);
    let power = UNITS
        .iter()
        .position(|&name| name == unit)
        .ok_or(EXPECTED)?;
    let bytes = number * KIB.pow(power as u32) as f64;
    if bytes >= 1.0 {
        Ok(bytes as u64)
    } else {
        Err(EXPECTED)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;

    use super::*;

    #[test]
    fn the_spare_memory_is_measured_once_in_each_run_that_needs_it() {
        static ASKED: AtomicU64 = AtomicU64::new(0);
        let growing = || 10 * MIB * (ASKED.fetch_add(1, Relaxed) + 1);
        let settings = Limits::new(1, Budget::spare(growing));

        let first = settings.renewed();
        assert!(first.fits(SMALL_JOB));
        assert_eq!(ASKED.load(Relaxed), 0);
        assert!(!first.fits(15 * MIB));
        assert!(!first.clone().fits(15 * MIB));

        assert!(settings.renewed().fits(15 * MIB));
        assert_eq!(ASKED.load(Relaxed), 2);
    }

    #[test]
    fn what_is_held_counts_once() {
        let given = Limits::new(1, Budget::Given(10 * MIB)).holding(4 * MIB);
        assert!(given.fits(6 * MIB));
        assert!(!given.fits(7 * MIB));

        let spare = Limits::new(1, Budget::spare(|| 10 * MIB)).holding(4 * MIB);
        assert!(spare.fits(10 * MIB));
        assert!(!spare.holding(MIB).fits(10 * MIB));
    }
}
