//! Solves a stream of boards on all threads, and answers in input order, in constant memory.
//!
//! Boards go to the threads in batches, which grow while they prove quick. A large board, or one that needs more than
//! a thread's share of the memory, is solved alone. A batch ends early where more input would have to be waited for,
//! so a slow pipe gets each answer as soon as it is due.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use crate::error::{ErrorKind, Result};
use crate::limits::{Budget, Limits};
use crate::machine::clock::Instant;
use crate::machine::threads::pipeline;
use crate::read::feed::{Entry, Feed};

/// Work is counted in vertices, edges and cells.
const BATCH: usize = 1 << 16;
const LARGE: usize = 1 << 20;
/// The work in a board however small.
const OVERHEAD: usize = 64;
/// About how long a batch should take, and how long a run goes without starting threads.
const QUICK: Duration = Duration::from_millis(2);

impl Feed {
    fn batch(&mut self, quota: usize) -> Option<Batch> {
        let mut batch = Batch {
            entries: Vec::new(),
            work: 0,
            end: Ok(()),
        };
        loop {
            match self.next(quota) {
                Ok(Some((entry, work))) => {
                    batch.entries.push(entry);
                    batch.work += work + OVERHEAD;
                }
                Ok(None) => return (batch.work > 0).then_some(batch),
                Err(error) => {
                    return Some(Batch {
                        end: Err(error),
                        ..batch
                    });
                }
            }
            if batch.work >= quota || self.may_wait() {
                return Some(batch);
            }
        }
    }

    /// `solve` adds an entry's answers to its batch's output, and `commit` takes the outputs in order. At an error,
    /// all answers before it are committed.
    pub fn stream<Output: Default + Send>(
        &mut self,
        solve: impl Fn(&Entry, &Limits, &mut Output) -> Result<()> + Sync,
        mut commit: impl FnMut(Output) -> Result<()> + Send,
    ) -> Result<()> {
        let (all, name) = (self.limits(), self.name());
        let mut share = Limits::new(1, Budget::Given(all.max_memory() / all.threads as u64));
        share.cancel_when = all.cancel_when.clone();
        let (quota, turns, began) = (AtomicUsize::new(1), RwLock::new(()), Instant::now());
        let run = |batch: &Batch, limits: &Limits| {
            let (mut output, began) = (Output::default(), Instant::now());
            let solved = batch
                .entries
                .iter()
                .try_for_each(|entry| solve(entry, limits, &mut output));
            let pace = QUICK.div_duration_f64(began.elapsed()).min(4.0);
            quota.store(
                ((batch.work as f64 * pace) as usize).clamp(1, BATCH),
                Relaxed,
            );
            (
                output,
                solved.map_err(|error| {
                    if let (Some(name), Some(_)) = (&name, error.line()) {
                        error.in_file(name)
                    } else {
                        error
                    }
                }),
            )
        };
        let run_beside_others = |batch: Batch| {
            let shared = turns.read().map(|_turn| run(&batch, &share)).ok();
            let done = shared.filter(
                |(_, solved)| !matches!(solved, Err(error) if error.kind() == ErrorKind::Limit),
            );
            let (output, solved) = done.unwrap_or_else(|| {
                let _turn = turns.write().unwrap_or_else(PoisonError::into_inner);
                run(&batch, &all)
            });
            (output, solved.and(batch.end))
        };
        let mut held = None;
        while let Some(batch) = held.take().or_else(|| self.batch(quota.load(Relaxed))) {
            if began.elapsed() < QUICK || batch.work >= LARGE || all.threads == 1 {
                let (output, solved) = run(&batch, &all);
                commit(output).and(solved).and(batch.end)?;
                continue;
            }
            let (mut first, mut dry, mut result) = (Some(batch), false, Ok(()));
            let next = || {
                // No thread waits on a silent pipe, since an error must not have to wait for that thread.
                let more = || {
                    if dry || self.is_starved() {
                        None
                    } else {
                        self.batch(quota.load(Relaxed))
                    }
                };
                let batch = first.take().or_else(more);
                dry = batch.as_ref().is_none_or(|batch| batch.work >= LARGE);
                if dry && batch.is_some() {
                    held = batch;
                    return None;
                }
                batch
            };
            let finish = |(output, solved)| {
                commit(output)
                    .and(solved)
                    .map_err(|error| result = Err(error))
                    .is_ok()
            };
            pipeline(all.threads, next, run_beside_others, finish);
            result?;
        }
        Ok(())
    }
}

struct Batch {
    entries: Vec<Entry>,
    work: usize,
    /// The error that follows the entries, if any.
    end: Result<()>,
}
