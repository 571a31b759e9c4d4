//! Reports progress at a steady pace of work, so that a run soon hears that it is cancelled.
//!
//! The loops of this game are nested, and any level of them can be the long one: a few huge tables, or a million tiny
//! components. So all of them count their steps on one pacer. Counting is far cheaper than reading the clock.

use std::cell::Cell;

use crate::error::Result;
use crate::limits::{Limits, Progress};

/// The steps between two reports. A step is about one access to memory, so this is a millisecond or two.
const STEPS_PER_REPORT: usize = if cfg!(test) { 1 << 10 } else { 1 << 18 };

/// The limits of one run, and the work that it has done since its last report.
pub struct Pacer {
    pub limits: Limits,
    steps: Cell<usize>,
}

impl Pacer {
    pub fn new(limits: &Limits) -> Self {
        Self {
            limits: limits.clone(),
            steps: Cell::new(0),
        }
    }

    /// Counts `steps` of work, and reports if that is due. It fails if the run is cancelled.
    #[inline]
    pub fn advance(
        &self,
        steps: usize,
        stage: &'static str,
        done: usize,
        total: usize,
    ) -> Result<()> {
        if self.is_due_after(steps) {
            return self.report(stage, done, total);
        }
        Ok(())
    }

    /// [`advance`](Self::advance) for a stage that cannot tell whether the item at hand is its last.
    #[inline]
    pub fn advance_growing(&self, steps: usize, stage: &'static str, done: usize) -> Result<()> {
        if self.is_due_after(steps) {
            return self.report_growing(stage, done);
        }
        Ok(())
    }

    /// Reports at once. It fails if the run is cancelled.
    #[cold]
    pub fn report(&self, stage: &'static str, done: usize, total: usize) -> Result<()> {
        self.steps.set(0);
        self.limits
            .report(&Progress::new(stage, done as u64, total as u64))
    }

    /// [`report`](Self::report) for such a stage.
    #[cold]
    pub fn report_growing(&self, stage: &'static str, done: usize) -> Result<()> {
        self.steps.set(0);
        let done = done as u64;
        self.limits
            .report(&Progress::growing(stage, done, done + 1))
    }

    #[inline]
    fn is_due_after(&self, steps: usize) -> bool {
        self.steps.set(self.steps.get().saturating_add(steps));
        self.steps.get() >= STEPS_PER_REPORT
    }
}
