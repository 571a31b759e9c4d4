//! Two threads that work in step, for rounds of some microseconds each, which could not repay a fork and a join.
//!
//! A round has two parts. The leader does the first. Its helper spins until it can claim the second, but if the leader
//! is done before that, the leader takes the second too. So a helper that has no core, or no thread, holds nobody up
//! unless it is in the middle of a part.

use std::panic::resume_unwind;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU8};
use std::thread;

use crate::machine::memory::faults;

/// A thread that has waited for so many spins offers its core to others at each further look.
const PATIENT_SPINS: u32 = if cfg!(test) { 1 } else { 1 << 12 };

/// The states of a round's second part.
const DONE: u8 = 0;
const OFFERED: u8 = 1;
const CLAIMED: u8 = 2;

/// What the leader holds.
pub struct Pair<'a> {
    work: &'a (dyn Fn(usize) + Sync),
    second_part: AtomicU8,
    /// One of the two has left, perhaps by a panic.
    is_over: AtomicBool,
}

/// Runs `lead`, whose every [`Pair::round`] calls `work(0)` and `work(1)`.
pub fn in_pair<R>(work: &(dyn Fn(usize) + Sync), lead: impl FnOnce(&Pair) -> R) -> R {
    let pair = Pair {
        work,
        second_part: AtomicU8::new(DONE),
        is_over: AtomicBool::new(false),
    };
    thread::scope(|scope| {
        let leaving = Leaving(&pair);
        let helper = thread::Builder::new().spawn_scoped(scope, || pair.help());
        let result = lead(&pair);
        drop(leaving);
        match helper.map(thread::ScopedJoinHandle::join) {
            Ok(Ok(count)) => faults::adopt(count),
            Ok(Err(panic)) => resume_unwind(panic),
            Err(_) => {}
        }
        result
    })
}

impl Pair<'_> {
    /// Does both parts. Each sees all that was written before the round, and the leader then sees all that they wrote.
    pub fn round(&self) {
        self.second_part.store(OFFERED, Release);
        (self.work)(0);
        self.try_second_part();

        let mut waiter = Waiter::default();
        while self.second_part.load(Acquire) != DONE {
            assert!(!self.is_over.load(Relaxed), "the helper has panicked");
            waiter.pause();
        }
    }

    /// Returns the helper's page faults.
    fn help(&self) -> u64 {
        let _leaving = Leaving(self);
        let mut waiter = Waiter::default();
        while !self.is_over.load(Relaxed) {
            if self.second_part.load(Relaxed) == OFFERED {
                self.try_second_part();
                waiter = Waiter::default();
            } else {
                waiter.pause();
            }
        }
        faults::own()
    }

    fn try_second_part(&self) {
        let claim = self
            .second_part
            .compare_exchange(OFFERED, CLAIMED, Acquire, Relaxed);
        if claim.is_ok() {
            (self.work)(1);
            self.second_part.store(DONE, Release);
        }
    }
}

/// Tells the other thread when it is dropped.
struct Leaving<'a>(&'a Pair<'a>);

impl Drop for Leaving<'_> {
    fn drop(&mut self) {
        self.0.is_over.store(true, Relaxed);
    }
}

#[derive(Default)]
struct Waiter {
    spins: u32,
}

impl Waiter {
    fn pause(&mut self) {
        if self.spins < PATIENT_SPINS {
            self.spins += 1;
            std::hint::spin_loop();
        } else {
            thread::yield_now();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::panic::catch_unwind;
    use std::sync::Barrier;
    use std::sync::atomic::AtomicUsize;

    use super::*;

    #[test]
    fn each_part_is_done_once_in_every_round() {
        const ROUNDS: usize = if cfg!(miri) { 20 } else { 2000 };

        let counts = [AtomicUsize::new(0), AtomicUsize::new(0)];
        let work = |part: usize| counts[part].store(counts[part].load(Relaxed) + 1, Relaxed);
        in_pair(&work, |pair| {
            for round in 1..=ROUNDS {
                pair.round();
                assert_eq!(
                    counts.each_ref().map(|count| count.load(Relaxed)),
                    [round; 2]
                );
            }
        });
    }

    #[test]
    fn a_panic_on_either_thread_reaches_the_caller() {
        for failing in [0, 1] {
            // The leader cannot take the second part, since it waits for that to start.
            let both = Barrier::new(2);
            let work = |part| {
                both.wait();
                assert_ne!(part, failing);
            };
            assert!(catch_unwind(|| in_pair(&work, |pair| pair.round())).is_err());
        }
    }
}
