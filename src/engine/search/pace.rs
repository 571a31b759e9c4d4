//! Tells a thread when to poll: seldom enough to cost nothing with quick rules, and after every position with slow ones.

use std::time::Duration;

use crate::machine::clock::Instant;

/// The most [work](super::expand::Expander::work) between two polls: some microseconds with quick rules.
const MAX_STRIDE: u64 = if cfg!(test) { 4 } else { 512 };
/// If polls are further apart than this, the stride halves. Otherwise it doubles.
const MAX_GAP: Duration = Duration::from_micros(100);

pub struct Pace {
    stride: u64,
    next_work: u64,
    last_poll: Instant,
}

impl Pace {
    pub fn new() -> Self {
        Self {
            stride: 1,
            next_work: 0,
            last_poll: Instant::now(),
        }
    }

    #[inline(always)]
    pub fn is_due(&self, work: u64) -> bool {
        work >= self.next_work
    }

    pub fn note_poll(&mut self, work: u64, now: Instant) {
        self.stride = if now > self.last_poll + MAX_GAP {
            self.stride.div_ceil(2)
        } else {
            MAX_STRIDE.min(2 * self.stride)
        };
        self.next_work = work + self.stride;
        self.last_poll = now;
    }
}
