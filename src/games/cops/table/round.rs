//! Shares the rows of one round among threads, in batches, between which the caller's thread reports.

use crate::error::Result;
use crate::games::cops::component::Component;
use crate::games::cops::pacer::Pacer;
use crate::machine::bits::Wide;
use crate::machine::threads;

pub const STAGE: &str = "playing rounds";

/// The rows in a job, unless they are so costly that fewer fill a batch.
const MAX_ROWS_PER_JOB: usize = if cfg!(test) { 300 } else { 1 << 11 };
/// What a row costs beside its words, in steps: its flags, and finding its sources.
const OVERHEAD_PER_ROW: usize = 8;
/// The steps of one thread in a batch: some 10 ms, beside which starting the threads is cheap.
const STEPS_PER_BATCH: usize = if cfg!(test) { 1 << 16 } else { 1 << 24 };
/// The words that make another thread worth its start.
const WORDS_PER_THREAD: usize = if cfg!(test) { 1 << 6 } else { 1 << 16 };

/// Rows of bits, and for each whether it has changed in this round.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub bits: &'a [u64],
    pub changed: &'a [bool],
}

/// What every pass of one round needs to know.
pub struct Round<'a> {
    pub component: &'a Component,
    /// The words in a row.
    pub words: usize,
    /// Counted from 1. It is the level of the positions that are lost in this round.
    pub number: u32,
    pub rows_per_job: usize,
    steps_per_row: usize,
    pacer: &'a Pacer,
}

impl<'a> Round<'a> {
    pub fn new(component: &'a Component, words: usize, number: u32, pacer: &'a Pacer) -> Self {
        let mean_degree = component.entries().div_ceil(component.len());
        let steps_per_row = (words + OVERHEAD_PER_ROW) * mean_degree;
        // The robber's move takes as long for a few rows as for a vector of them.
        let rows_per_job = (STEPS_PER_BATCH / steps_per_row).clamp(Wide::BITS, MAX_ROWS_PER_JOB);
        Self {
            component,
            words,
            number,
            rows_per_job,
            steps_per_row,
            pacer,
        }
    }

    /// Does the `jobs` of a pass over so many `rows`, and returns their results in order.
    pub fn run<J: Send, R: Send>(
        &self,
        rows: usize,
        mut jobs: impl Iterator<Item = J>,
        work: impl Fn(J) -> R + Sync,
    ) -> Result<Vec<R>> {
        let threads = self
            .pacer
            .limits
            .threads_for(rows * self.words, WORDS_PER_THREAD);
        let steps_per_job = self
            .steps_per_row
            .saturating_mul(self.rows_per_job.min(rows));
        let jobs_per_batch = threads * STEPS_PER_BATCH.div_ceil(steps_per_job);
        let round = self.number as usize;

        let mut results = Vec::new();
        while results.len() * self.rows_per_job < rows {
            let batch = threads::map(threads, jobs.by_ref().take(jobs_per_batch), &work);
            let steps = steps_per_job.saturating_mul(batch.len());
            self.pacer.advance_growing(steps, STAGE, round - 1)?;
            results.extend(batch);
        }
        Ok(results)
    }
}
