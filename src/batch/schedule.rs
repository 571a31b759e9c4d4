//! Solves a stream of boards on all threads, and answers in input order, in constant memory.
//!
//! Boards go to the threads in batches, which grow while they prove quick. A large board is solved alone, with all
//! threads and all of the budget, and its answer is streamed. So is a batch that turns out to need more than a
//! thread's share of the memory, once its turn has come. A batch ends early where more input would have to be waited
//! for, so a slow pipe gets each answer as soon as it is due.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use super::output::{Commit, Output};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{Limits, MIB};
use crate::machine::clock::Instant;
use crate::machine::threads::pipeline;
use crate::read::feed::{Entry, Feed};

/// The most work that is put into one batch. Work is counted in vertices, edges and cells.
const MAX_QUOTA: usize = 1 << 16;
/// A batch with so much work is solved alone.
const LARGE: usize = 1 << 20;
/// The work in a board however small.
const WORK_PER_ENTRY: usize = 64;
/// About how long a batch should take, and how long a run goes without starting threads.
const QUICK: Duration = Duration::from_millis(2);
/// How many times larger a batch may be than the last, should that have been quick by chance.
const MAX_GROWTH: f64 = 4.0;
/// A thread has a few outputs waiting, each in a buffer that doubles. So one may take this part of its share.
const OUTPUTS_PER_SHARE: u64 = 64;
/// A longer output is streamed even where there is room for it.
const MAX_WAITING_OUTPUT: u64 = 16 * MIB;

/// `solve` adds an entry's answers to its batch's output, and `commit` takes the parts of the output in order. At an
/// error, all answers before it are committed.
pub fn run<Part: Default + Send>(
    mut feed: Feed,
    limits: &Limits,
    solve: impl Fn(&mut Entry, &Limits, &mut Output<Part>) -> Result<()> + Sync,
    mut commit: impl FnMut(Part) -> Result<()> + Send,
) -> Result<()> {
    let scheduler = Scheduler {
        solve: &solve,
        limits,
        file: feed.name().map(String::from),
        quota: AtomicUsize::new(1),
    };
    let began = Instant::now();
    let mut left_over = None;
    while let Some(batch) = left_over.take().or_else(|| scheduler.read(&mut feed)) {
        if began.elapsed() < QUICK || batch.is_large() || limits.threads == 1 {
            scheduler.run_alone(batch, &mut commit)?;
        } else {
            left_over = scheduler.run_side_by_side(batch, &mut feed, &mut commit)?;
        }
    }
    Ok(())
}

struct Batch {
    entries: Vec<Entry>,
    work: usize,
    /// The error that follows the entries, if any.
    end: Result<()>,
}

impl Batch {
    fn is_large(&self) -> bool {
        self.work >= LARGE
    }
}

/// What has become of a batch that was given a thread's share.
enum Attempt<Part> {
    Done(Part, Result<()>),
    NeedsMore(Batch),
}

type Solve<'a, Part> = &'a (dyn Fn(&mut Entry, &Limits, &mut Output<Part>) -> Result<()> + Sync);

struct Scheduler<'a, Part> {
    solve: Solve<'a, Part>,
    limits: &'a Limits,
    /// What errors call the input.
    file: Option<String>,
    /// The work that the next batch should have.
    quota: AtomicUsize,
}

impl<Part: Default + Send> Scheduler<'_, Part> {
    /// The next batch, unless the input has ended.
    fn read(&self, feed: &mut Feed) -> Option<Batch> {
        let quota = self.quota.load(Relaxed);
        let mut batch = Batch {
            entries: Vec::new(),
            work: 0,
            end: Ok(()),
        };
        loop {
            match feed.next(quota) {
                Ok(Some(entry)) => {
                    batch.work += entry.work() + WORK_PER_ENTRY;
                    batch.entries.push(entry);
                }
                Ok(None) if batch.entries.is_empty() => return None,
                Ok(None) => return Some(batch),
                Err(error) => {
                    batch.end = Err(error);
                    return Some(batch);
                }
            }
            if batch.work >= quota || feed.may_wait() {
                return Some(batch);
            }
        }
    }

    /// Solves a batch, and sizes the next by how long that took.
    fn solve(&self, batch: &mut Batch, limits: &Limits, output: &mut Output<Part>) -> Result<()> {
        let began = Instant::now();
        for entry in &mut batch.entries {
            (self.solve)(entry, limits, output).map_err(|error| self.blame(error))?;
        }
        let growth = QUICK.div_duration_f64(began.elapsed()).min(MAX_GROWTH);
        let quota = (batch.work as f64 * growth) as usize;
        self.quota.store(quota.clamp(1, MAX_QUOTA), Relaxed);
        Ok(())
    }

    /// Names the file in an error that names a line of it.
    fn blame(&self, error: Error) -> Error {
        match (&self.file, error.line()) {
            (Some(file), Some(_)) => error.in_file(file),
            _ => error,
        }
    }

    fn run_alone(&self, mut batch: Batch, commit: Commit<Part>) -> Result<()> {
        let mut output = Output::streamed(commit);
        let solved = self.solve(&mut batch, self.limits, &mut output);
        output.pass_on()?;
        solved.and(batch.end)
    }

    /// Solves a batch within a thread's share. If that is too little in any way, the result does not count, so no
    /// answer depends on the number of threads.
    fn attempt(&self, mut batch: Batch) -> Attempt<Part> {
        let share = self.limits.share();
        let max_bytes = (share.max_memory() / OUTPUTS_PER_SHARE).min(MAX_WAITING_OUTPUT);
        let mut output = Output::buffered(max_bytes as usize);
        let solved = self.solve(&mut batch, &share, &mut output);
        let has_met_a_limit = solved
            .as_ref()
            .is_err_and(|error| error.kind() == ErrorKind::Limit);
        if has_met_a_limit || share.has_run_short() {
            return Attempt::NeedsMore(batch);
        }
        Attempt::Done(output.part, solved.and(batch.end))
    }

    /// Runs batches, a thread each, from `first` on. It stops where the input ends or falls silent, or at a large
    /// batch, which it returns.
    fn run_side_by_side(
        &self,
        first: Batch,
        feed: &mut Feed,
        commit: Commit<Part>,
    ) -> Result<Option<Batch>> {
        // Those that run side by side share this lock, and one that runs alone holds it.
        let turns = RwLock::new(());

        let mut first = Some(first);
        let mut large = None;
        let mut has_stopped = false;
        let next = || {
            if first.is_some() {
                return first.take();
            }
            // No thread waits on a silent pipe, since an error must not have to wait for that thread.
            if has_stopped || feed.is_starved() {
                has_stopped = true;
                return None;
            }
            match self.read(feed) {
                Some(batch) if !batch.is_large() => return Some(batch),
                end => large = end,
            }
            has_stopped = true;
            None
        };
        let work = |batch| {
            let _turn = turns.read().unwrap_or_else(PoisonError::into_inner);
            self.attempt(batch)
        };
        let mut result = Ok(());
        let finish = |attempt| {
            result = match attempt {
                Attempt::Done(part, solved) => commit(part).and(solved),
                Attempt::NeedsMore(batch) => {
                    let _turn = turns.write().unwrap_or_else(PoisonError::into_inner);
                    self.run_alone(batch, commit)
                }
            };
            result.is_ok()
        };
        pipeline(self.limits.threads, next, work, finish);
        result.map(|()| large)
    }
}
