//! The memory that is left for a job, when what is held has changed since the limits were made.
//!
//! The limits of a question count an answer at the size that it had when it was solved. Since then its tables may have
//! grown, or one may have been dropped to make room for a fuller one.

use crate::error::Result;
use crate::limits::{Budget, Limits};

/// Limits, corrected for what has been allocated and freed.
pub struct Room {
    limits: Limits,
    /// Memory that the limits count as held, but is not.
    freed: u64,
}

impl Room {
    pub fn new(limits: &Limits) -> Self {
        Self::corrected(limits, 0, 0)
    }

    /// The room beside something that the limits have `counted` at one size, and whose size is `held`.
    pub fn corrected(limits: &Limits, counted: u64, held: u64) -> Self {
        let freed = match limits.budget {
            Budget::Given(_) => counted.saturating_sub(held),
            // The system counts freed memory as spare by itself.
            Budget::Spare { .. } => 0,
        };
        let limits = limits.holding(held.saturating_sub(counted));
        Self { limits, freed }
    }

    /// The room that is left beside `bytes` more.
    pub fn holding(self, bytes: u64) -> Self {
        let limits = self.limits.holding(bytes);
        Self { limits, ..self }
    }

    pub fn fits(&self, bytes: u64) -> bool {
        self.limits.fits(bytes.saturating_sub(self.freed))
    }

    /// Refuses a job that does not fit.
    pub fn afford(&self, bytes: u64, job: impl FnOnce() -> String) -> Result<()> {
        self.limits.afford(bytes.saturating_sub(self.freed), job)
    }
}
