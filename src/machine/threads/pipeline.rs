//! A stream of jobs that are done in parallel and committed in order, in constant memory.
//!
//! Each job draws a ticket, which is its place in a reorder buffer. The buffer is bounded, so threads wait rather than
//! run far ahead of a slow job. The thread that fills the buffer's first place commits all that is ready.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex};

use super::{broadcast, lock};

/// The jobs under way for each thread: enough to even out their lengths.
const JOBS_PER_THREAD: usize = 4;

/// Draws jobs from `next`, does them on `threads` threads, and hands the results to `commit` in order, until `next`
/// runs dry or `commit` returns false.
pub fn pipeline<J, R: Send>(
    threads: usize,
    next: impl FnMut() -> Option<J> + Send,
    work: impl Fn(J) -> R + Sync,
    commit: impl FnMut(R) -> bool + Send,
) {
    let buffer = ReorderBuffer::new(JOBS_PER_THREAD * threads);
    let next = Mutex::new(next);
    let commit = Mutex::new(commit);

    // The lock on `next` keeps tickets in the order of the jobs.
    let draw = || {
        let mut next = lock(&next);
        let ticket = buffer.wait_for_ticket()?;
        let job = next()?;
        Some((ticket, job))
    };
    let work_until_dry = || {
        while let Some((ticket, job)) = draw() {
            buffer.deliver(ticket, work(job), |result| lock(&commit)(result));
        }
    };
    broadcast(threads, &|| {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(work_until_dry)) {
            // The others would wait for ever for this thread's result.
            buffer.stop();
            resume_unwind(panic);
        }
    });
}

struct ReorderBuffer<R> {
    state: Mutex<State<R>>,
    capacity: usize,
    /// Signals that there is room, or that the pipeline has stopped.
    changed: Condvar,
}

struct State<R> {
    /// A place for the result of each job under way, the oldest first.
    places: VecDeque<Option<R>>,
    /// The ticket of the first place.
    first_ticket: usize,
    stopped: bool,
}

impl<R> ReorderBuffer<R> {
    fn new(capacity: usize) -> Self {
        let state = State {
            places: VecDeque::new(),
            first_ticket: 0,
            stopped: false,
        };
        Self {
            state: Mutex::new(state),
            capacity,
            changed: Condvar::new(),
        }
    }

    /// Reserves the next place, unless the pipeline has stopped.
    fn wait_for_ticket(&self) -> Option<usize> {
        let mut state = lock(&self.state);
        while state.places.len() >= self.capacity && !state.stopped {
            state = self.changed.wait(state).ok()?;
        }
        if state.stopped {
            return None;
        }
        let ticket = state.first_ticket + state.places.len();
        state.places.push_back(None);
        Some(ticket)
    }

    /// Puts a result in its place, and commits those whose turn has come.
    fn deliver(&self, ticket: usize, result: R, commit: impl Fn(R) -> bool) {
        let mut state = lock(&self.state);
        let place = ticket - state.first_ticket;
        state.places[place] = Some(result);

        // Whoever empties the first place commits. It stays empty meanwhile, so no two threads do.
        while let Some(result) = state.places.front_mut().and_then(Option::take) {
            let stopped = state.stopped;
            drop(state);
            let goes_on = !stopped && commit(result);

            state = lock(&self.state);
            state.places.pop_front();
            state.first_ticket += 1;
            state.stopped |= !goes_on;
            self.changed.notify_all();
        }
    }

    fn stop(&self) {
        lock(&self.state).stopped = true;
        self.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_are_committed_in_order_until_one_is_refused() {
        const JOBS: usize = if cfg!(miri) { 20 } else { 100 };

        let squares: Vec<_> = (0..JOBS).map(|job| job * job).collect();
        for threads in 1..5 {
            for stop_at in [1, JOBS / 2, JOBS, JOBS + 1] {
                let mut jobs = 0..JOBS;
                let mut seen = Vec::new();
                let commit = |result| {
                    seen.push(result);
                    seen.len() < stop_at
                };
                pipeline(threads, || jobs.next(), |job| job * job, commit);
                assert_eq!(seen, squares[..stop_at.min(JOBS)]);
            }
        }
    }

    #[test]
    fn a_panic_reaches_the_caller() {
        let mut jobs = 0..;
        let work = |job| assert!(job != 50, "fifty");
        let run = || pipeline(3, || jobs.next(), work, |()| true);
        let panic = catch_unwind(AssertUnwindSafe(run)).unwrap_err();
        assert_eq!(panic.downcast_ref(), Some(&"fifty"));
    }
}
