//! Estimates how much memory a run holds, when other threads of the process may be allocating too.
//!
//! A run counts its own buffers, but cannot see what its states or its rules keep on the heap. That shows only in the
//! growth of the process, which has other causes too. Page faults tell them apart, since Linux counts those by thread.
//! The estimate is the greater of two:
//!
//! - The growth between samples at which no other thread has had a fault. A run that is alone is charged all of it.
//! - If states can own heap memory: a page for each fault of the run's threads, up to the growth of the process.
//!
//! So what another thread allocates is never charged as such. The limits of the method:
//!
//! - Beside a thread that keeps allocating, it misses what is in huge pages (each is one fault), and what the rules keep
//!   outside the states if those own no heap memory. Threads that the rules start count as other threads.
//! - Pages that the run touches and returns to the system still count, as far as another thread has grown meanwhile.
//! - Memory that the allocator reuses, or that another thread frees meanwhile, is no growth and is not seen.

use crate::machine::memory::{self, faults};

/// The state of the process at one moment, as the run's own thread sees it.
#[derive(Clone, Copy)]
pub struct Sample {
    /// The bytes that the process holds.
    resident: u64,
    /// A page for each fault of the run's threads.
    touched: u64,
    /// The faults of other threads, just before and just after `resident` is read.
    foreign_before: u64,
    foreign_after: u64,
}

impl Sample {
    /// `None` where the system does not tell.
    pub fn take() -> Option<Self> {
        let foreign_before = faults::foreign();
        let resident = memory::resident()?;
        let foreign_after = faults::foreign();
        Some(Self {
            resident,
            touched: faults::own() * faults::page_bytes(),
            foreign_before,
            foreign_after,
        })
    }
}

/// What samples have shown of a run's memory.
pub struct Footprint {
    first: Sample,
    latest: Sample,
    /// What the run was known to hold at the first sample.
    initial: u64,
    /// The growth since then that no other thread can have caused, less all shrinking.
    certain: u64,
    states_own_heap: bool,
}

impl Footprint {
    pub fn new(first: Sample, initial: u64, states_own_heap: bool) -> Self {
        Self {
            first,
            latest: first,
            initial,
            certain: 0,
            states_own_heap,
        }
    }

    pub fn record(&mut self, sample: Sample) {
        let previous = self.latest;
        let was_alone = sample.foreign_after == previous.foreign_before;
        if sample.resident < previous.resident {
            let freed = previous.resident - sample.resident;
            self.certain = self.certain.saturating_sub(freed);
        } else if was_alone {
            self.certain += sample.resident - previous.resident;
        }
        self.latest = sample;
    }

    /// The bytes that the run holds.
    pub fn of_run(&self) -> u64 {
        let mut grown = self.certain;
        if self.states_own_heap {
            grown = grown.max(self.latest.touched.saturating_sub(self.first.touched));
        }
        self.of_process().min(self.initial + grown)
    }

    /// The bytes by which the whole process has grown during the run.
    pub fn of_process(&self) -> u64 {
        (self.initial + self.latest.resident).saturating_sub(self.first.resident)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What happens between two samples.
    #[derive(Clone, Copy)]
    enum Event {
        Allocate(u64),
        /// With a single fault.
        AllocateHugePage(u64),
        OtherAllocates(u64),
        /// By any thread.
        Free(u64),
    }
    use Event::*;

    const INITIAL: u64 = 5;

    /// The estimate of the run's growth after these intervals.
    fn grown(states_own_heap: bool, intervals: &[&[Event]]) -> u64 {
        let mut sample = Sample {
            resident: 10_000,
            touched: 700,
            foreign_before: 30,
            foreign_after: 30,
        };
        let mut footprint = Footprint::new(sample, INITIAL, states_own_heap);
        for &events in intervals {
            for &event in events {
                match event {
                    Allocate(bytes) => {
                        sample.resident += bytes;
                        sample.touched += bytes;
                    }
                    AllocateHugePage(bytes) => {
                        sample.resident += bytes;
                        sample.touched += 1;
                    }
                    OtherAllocates(bytes) => {
                        sample.resident += bytes;
                        sample.foreign_before += 1;
                        sample.foreign_after += 1;
                    }
                    Free(bytes) => sample.resident -= bytes,
                }
            }
            footprint.record(sample);
        }
        footprint.of_run() - INITIAL
    }

    #[test]
    fn a_run_that_is_alone_is_charged_all_growth() {
        let intervals: &[&[Event]] = &[&[Allocate(100)], &[AllocateHugePage(500)], &[Free(50)]];
        assert_eq!(grown(false, intervals), 550);
        assert_eq!(grown(true, intervals), 550);
    }

    #[test]
    fn the_growth_of_others_is_not_charged() {
        let intervals: &[&[Event]] = &[&[Allocate(100), OtherAllocates(900)], &[Allocate(20)]];
        assert_eq!(grown(false, intervals), 20);
        assert_eq!(grown(true, intervals), 120);
    }

    #[test]
    fn another_threads_churn_hides_no_states() {
        let rise: &[Event] = &[Allocate(100), OtherAllocates(900)];
        let fall: &[Event] = &[Allocate(100), Free(900)];
        assert_eq!(grown(true, &[rise, fall, rise, fall]), 400);
    }

    #[test]
    fn what_the_run_has_freed_is_not_charged() {
        let churn: &[Event] = &[Allocate(100), Free(90)];
        assert_eq!(grown(true, &[churn, churn, churn]), 30);
    }
}
