//! Fork and join on scoped threads. There is no pool: one thread means the caller's own, and small jobs start none.
//! Where the system has no thread to give, as in a browser, the caller's does all the work.
//!
//! `rayon` was measured against this. A warm pool forks and joins in 15 µs to our 45, but its global pool hangs in a
//! child of `fork`, as under Python's `multiprocessing`, and cannot follow each run's thread count. A pool for each run
//! takes 120 µs to start, and even a pool of one is not the caller's thread, which has Python's GIL. Nor has it an
//! ordered stream: behind one slow job, `par_bridge` left 100,000 results waiting where `pipeline` leaves 8.

mod pair;
mod pipeline;

use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

pub use pair::in_pair;
pub use pipeline::pipeline;

use super::memory::faults;

/// Locks in spite of poison: the panic that caused it is on its way to the caller anyway.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `work` on every job, in any order, with the results in the order of the jobs.
pub fn map<J: Send, R: Send>(
    threads: usize,
    jobs: impl IntoIterator<Item = J>,
    work: impl Fn(J) -> R + Sync,
) -> Vec<R> {
    // Called through a pointer, the work is compiled once for both paths.
    let work: &(dyn Fn(J) -> R + Sync) = &work;
    if threads <= 1 {
        return jobs.into_iter().map(work).collect();
    }
    map_in_parallel(threads, jobs.into_iter().collect(), work)
}

fn map_in_parallel<J: Send, R: Send>(
    threads: usize,
    jobs: Vec<J>,
    work: &(dyn Fn(J) -> R + Sync),
) -> Vec<R> {
    let threads = threads.min(jobs.len());
    let mut results: Vec<Option<R>> = jobs.iter().map(|_| None).collect();

    let queue = Mutex::new(jobs.into_iter().zip(&mut results));
    // As a function of its own, this frees the lock before the work begins.
    let next_job = || lock(&queue).next();
    broadcast(threads, &|| {
        while let Some((job, result)) = next_job() {
            *result = Some(work(job));
        }
    });
    drop(queue);
    results.into_iter().flatten().collect()
}

/// One of `parts` nearly equal pieces of `0..len`.
pub fn share(len: usize, part: usize, parts: usize) -> Range<usize> {
    let start_of = |part: usize| (len as u64 * part as u64 / parts as u64) as usize;
    start_of(part)..start_of(part + 1)
}

/// Runs `work` once on each of up to `threads` threads, the caller's among them. A panic in any of them is resumed here.
fn broadcast(threads: usize, work: &(dyn Fn() + Sync)) {
    if threads <= 1 {
        return work();
    }
    let work_and_count = || {
        work();
        faults::own()
    };
    thread::scope(|scope| {
        let mut workers = Vec::new();
        for _ in 1..threads {
            match thread::Builder::new().spawn_scoped(scope, work_and_count) {
                Ok(worker) => workers.push(worker),
                Err(_) => break,
            }
        }
        work();
        for worker in workers {
            match worker.join() {
                // The memory that a worker has touched belongs to the caller's run.
                Ok(count) => faults::adopt(count),
                Err(panic) => resume_unwind(panic),
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order() {
        let squares: Vec<u32> = (0..100).map(|job| job * job).collect();
        for threads in 1..5 {
            assert_eq!(map(threads, 0..100, |job| job * job), squares);
        }
    }

    #[test]
    #[cfg(all(target_os = "linux", not(miri)))]
    fn the_page_faults_of_workers_count_as_the_callers() {
        // Each of the buffers is too large for the allocator to reuse, so it takes a fault.
        const BUFFERS: u64 = 200;
        const BUFFER_BYTES: usize = 40 << 20;

        let caller = thread::current().id();
        let both_have_a_job = std::sync::Barrier::new(2);
        let before = faults::own();
        map(2, 0..2, |_| {
            both_have_a_job.wait();
            if thread::current().id() != caller {
                for _ in 0..BUFFERS {
                    let mut buffer = Vec::with_capacity(BUFFER_BYTES);
                    buffer.push(1u8);
                    std::hint::black_box(buffer);
                }
            }
        });
        assert!(faults::own() - before >= BUFFERS);
    }
}
