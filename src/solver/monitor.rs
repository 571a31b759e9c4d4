//! Keeps an eye on a long run: its memory, its listener, and whether it is cancelled.
//!
//! A run is charged the bytes that it says it needs, or its measured [`Footprint`] if that is more.

use std::borrow::Cow;
use std::time::Duration;

use super::footprint::{Footprint, Sample};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{Limits, Progress, size};
use crate::machine::clock::Instant;

/// The least time between two reports, and between two samples of memory.
const INTERVAL: Duration = Duration::from_millis(5);

/// It stays on the thread that began the run, where it calls the listener and counts page faults.
pub(crate) struct Monitor<'a> {
    limits: Cow<'a, Limits>,
    progress: Progress,
    /// The number of positions, once all are known.
    listed: Option<usize>,
    last_report: Option<Instant>,
    footprint: Option<Footprint>,
    states_own_heap: bool,
}

impl<'a> Monitor<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self::with(Cow::Borrowed(limits))
    }

    /// A monitor that borrows nothing.
    pub fn owning(limits: Limits) -> Self {
        Self::with(Cow::Owned(limits))
    }

    fn with(limits: Cow<'a, Limits>) -> Self {
        let progress = Progress::new("starting", 0, 0);
        Self {
            limits,
            progress,
            listed: None,
            last_report: None,
            footprint: None,
            states_own_heap: false,
        }
    }

    /// Says that the run keeps states of the type `S`, whose heap memory it cannot count.
    pub fn keeping<S>(mut self) -> Self {
        self.states_own_heap = std::mem::needs_drop::<S>();
        self
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Notes the progress and the `bytes` that the run is known to need. It is cheap enough for every layer.
    pub fn check(
        &mut self,
        stage: &'static str,
        done: usize,
        total: usize,
        bytes: usize,
    ) -> Result<()> {
        self.progress = Progress::new(stage, done as u64, total as u64);
        self.check_limits(bytes as u64)
    }

    /// [`check`](Self::check) for a stage that has `found` so many items, and may find any number more.
    pub fn check_growing(
        &mut self,
        stage: &'static str,
        done: usize,
        found: usize,
        bytes: usize,
    ) -> Result<()> {
        self.progress = Progress::growing(stage, done as u64, found as u64);
        self.check_limits(bytes as u64)
    }

    /// Says that all `positions` are known. From here on a limit's error gives their number, which is what tells how
    /// much room the game needs.
    pub fn end_listing(&mut self, positions: usize) {
        self.listed = Some(positions);
    }

    /// Notes the progress of a run that makes do with the memory that it has, and so is not ended for want of more.
    pub fn report_growing(&mut self, stage: &'static str, done: u64) -> Result<()> {
        self.progress = Progress::growing(stage, done, done);
        self.report_if_due()?;
        Ok(())
    }

    /// The bytes that a run holds, which has counted `known` of them. It asks the system only if states own heap memory.
    pub fn measure(&mut self, known: u64) -> u64 {
        match self.states_own_heap.then(Sample::take).flatten() {
            Some(sample) => self.record(sample, known).of_run().max(known),
            None => known,
        }
    }

    /// Adds to a limit's error how far the run had got.
    pub fn explain(&self, error: Error) -> Error {
        if error.kind() != ErrorKind::Limit {
            return error;
        }
        error.suffixed(match self.listed {
            Some(positions) => format!(" after all {positions} positions were listed"),
            None => format!(" while {}", self.progress.at_the_end()),
        })
    }

    /// Returns whether a report was due.
    fn report_if_due(&mut self) -> Result<bool> {
        let now = Instant::now();
        let is_due = self.last_report.is_none_or(|last| now >= last + INTERVAL);
        if is_due {
            self.last_report = Some(now);
            self.limits.report(&self.progress)?;
        }
        Ok(is_due)
    }

    fn check_limits(&mut self, bytes: u64) -> Result<()> {
        let is_first = self.last_report.is_none();
        let is_due = self.report_if_due()?;
        if !self.limits.fits(bytes) {
            return Err(self.out_of_memory());
        }
        // A short run never asks the system.
        if is_due
            && !is_first
            && let Some(sample) = Sample::take()
        {
            self.check_footprint(sample, bytes)?;
        }
        Ok(())
    }

    fn record(&mut self, sample: Sample, known: u64) -> &Footprint {
        let footprint = self
            .footprint
            .get_or_insert_with(|| Footprint::new(sample, known, self.states_own_heap));
        footprint.record(sample);
        footprint
    }

    fn check_footprint(&mut self, sample: Sample, known: u64) -> Result<()> {
        let footprint = self.record(sample, known);
        let held = footprint.of_run().max(known);
        let process_growth = footprint.of_process();
        if !self.has_room(held, process_growth) {
            return Err(self.out_of_memory());
        }
        Ok(())
    }

    /// Whether a run that holds so much may go on.
    fn has_room(&self, held: u64, process_growth: u64) -> bool {
        if !self.limits.fits(held) {
            return false;
        }
        if self.limits.fits(process_growth) {
            return true;
        }
        // Runs side by side each take the same spare memory for their default budget. Once they have used it up between
        // them, those that hold more than is left must end, or the system would kill them all. A budget that is given
        // is the same when renewed.
        self.limits.renewed().fits(held)
    }

    fn out_of_memory(&self) -> Error {
        let budget = size(self.limits.max_memory());
        let cause = format!("the memory budget of {budget} ran out");
        self.explain(Error::limit(cause))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use super::*;
    use crate::limits::{Budget, MIB};

    #[test]
    fn when_the_spare_memory_is_gone_only_large_runs_end() {
        static SPARE: AtomicU64 = AtomicU64::new(100 * MIB);
        let limits = Limits::new(1, Budget::spare(|| SPARE.load(Relaxed)));
        let monitor = Monitor::new(&limits);
        assert!(monitor.has_room(10 * MIB, 10 * MIB));

        SPARE.store(12 * MIB, Relaxed);
        assert!(monitor.has_room(50 * MIB, 99 * MIB));
        assert!(!monitor.has_room(50 * MIB, 101 * MIB));
        assert!(monitor.has_room(5 * MIB, 101 * MIB));
    }

    #[test]
    fn a_given_budget_is_the_runs_alone() {
        let limits = Limits::new(1, Budget::Given(100 * MIB));
        let monitor = Monitor::new(&limits);
        assert!(monitor.has_room(99 * MIB, 5000 * MIB));
        assert!(!monitor.has_room(101 * MIB, 101 * MIB));
    }
}
