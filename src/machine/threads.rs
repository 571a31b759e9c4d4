//! Fork and join on scoped threads. There is no pool: one thread means the caller's own, small jobs start none, and
//! a process that forks inherits no dead workers.

use std::collections::VecDeque;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Locks in spite of poison: the panic that caused it is on its way to the caller anyway.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on up to `threads` threads, the caller's among them. A panic in any of them is resumed here.
fn on_each(threads: usize, work: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads)
            .map_while(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        work();
        others
            .into_iter()
            .for_each(|other| other.join().unwrap_or_else(|panic| resume_unwind(panic)));
    });
}

/// `work` on every job, in any order, with the results in the order of the jobs.
pub fn map<J: Send, R: Send>(
    threads: usize,
    jobs: impl IntoIterator<Item = J>,
    work: impl Fn(J) -> R + Sync,
) -> Vec<R> {
    if threads <= 1 {
        return jobs.into_iter().map(work).collect();
    }
    let jobs: Vec<J> = jobs.into_iter().collect();
    let mut results: Vec<Option<R>> = jobs.iter().map(|_| None).collect();
    let queue = Mutex::new(jobs.into_iter().zip(&mut results));
    let take = || lock(&queue).next();
    let threads = threads.min(lock(&queue).len());
    on_each(threads, &|| {
        while let Some((job, result)) = take() {
            *result = Some(work(job));
        }
    });
    drop(queue);
    results.into_iter().flatten().collect()
}

/// One of `parts` nearly equal pieces of `0..len`.
pub fn share(len: usize, part: usize, parts: usize) -> Range<usize> {
    let edge = |part: usize| (len as u64 * part as u64 / parts as u64) as usize;
    edge(part)..edge(part + 1)
}

/// Draws jobs from `next`, does them on `threads` threads, and hands the results to `commit` in order, until `next`
/// runs dry or `commit` returns false. Only a few jobs a thread are under way, so memory is constant.
pub fn pipeline<J, R: Send>(
    threads: usize,
    next: impl FnMut() -> Option<J> + Send,
    work: impl Fn(J) -> R + Sync,
    commit: impl FnMut(R) -> bool + Send,
) {
    struct Queue<R> {
        /// A place for the result of each job under way, the oldest first.
        places: VecDeque<Option<R>>,
        committed: usize,
        stopped: bool,
    }
    let (next, commit, room) = (Mutex::new(next), Mutex::new(commit), Condvar::new());
    let queue = Mutex::new(Queue {
        places: VecDeque::new(),
        committed: 0,
        stopped: false,
    });
    let draw = || {
        let mut next = lock(&next);
        let full = |queue: &mut Queue<R>| queue.places.len() >= 4 * threads && !queue.stopped;
        let mut queue = room
            .wait_while(lock(&queue), full)
            .ok()
            .filter(|queue| !queue.stopped)?;
        let ticket = queue.committed + queue.places.len();
        queue.places.push_back(None);
        drop(queue);
        Some((ticket, next()?))
    };
    let deliver = |ticket: usize, result: R| {
        let mut waiting = lock(&queue);
        let place = ticket - waiting.committed;
        waiting.places[place] = Some(result);
        // Whoever empties the first place commits. It stays empty meanwhile, so no two threads do.
        while let Some(result) = waiting.places.front_mut().and_then(Option::take) {
            let stopped = waiting.stopped;
            drop(waiting);
            let go_on = !stopped && lock(&commit)(result);
            waiting = lock(&queue);
            waiting.places.pop_front();
            waiting.committed += 1;
            waiting.stopped |= !go_on;
            room.notify_all();
        }
    };
    on_each(threads, &|| {
        let run = || std::iter::from_fn(draw).for_each(|(ticket, job)| deliver(ticket, work(job)));
        let ended = catch_unwind(AssertUnwindSafe(run));
        if let Err(panic) = ended {
            lock(&queue).stopped = true;
            room.notify_all();
            resume_unwind(panic);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order() {
        for threads in 1..5 {
            let squares: Vec<u32> = (0..100).map(|job| job * job).collect();
            assert_eq!(map(threads, 0..100, |job| job * job), squares);
            for stop_at in [1, 40, 100, 101] {
                let (mut jobs, mut seen) = (0..100, Vec::new());
                let commit = |result| {
                    seen.push(result);
                    seen.len() < stop_at
                };
                pipeline(threads, || jobs.next(), |job| job * job, commit);
                assert_eq!(seen, squares[..stop_at.min(100)]);
            }
        }
    }

    #[test]
    fn a_panic_reaches_the_caller() {
        let mut jobs = 0..;
        let run = || {
            pipeline(
                3,
                || jobs.next(),
                |job| assert!(job != 50, "fifty"),
                |()| true,
            )
        };
        assert_eq!(
            catch_unwind(AssertUnwindSafe(run))
                .unwrap_err()
                .downcast_ref(),
            Some(&"fifty")
        );
    }
}
