//! Watches a program while it runs.
//!
//! It is charged for the time in which it runs or sleeps, and not for waiting its turn on a busy machine. Two sums
//! bound that time. Its processor time and its sleep add up to too much if its threads could have run side by side. The
//! wall time less the longest wait of a thread is too much if several have waited in turn. So the lesser one counts.

use std::time::{Duration, Instant};

use super::Runner;
use super::allowance::StoppingPoint;
use super::streams::Streams;
use crate::machine::cores;
use crate::machine::process::{Process, Sample};

/// The pause between two looks at a program is this fraction of its age, within these bounds.
const PAUSE_DIVISOR: u32 = 8;
const MIN_PAUSE: Duration = Duration::from_millis(1);
const MAX_PAUSE: Duration = Duration::from_millis(4);
/// A program that is never given a processor is not excused for ever: only for so many times its limit, and this long.
const STARVATION_FACTOR: u32 = 8;
const STARVATION_GRACE: Duration = Duration::from_secs(30);

/// What was seen of a program while it ran.
#[derive(Default)]
pub struct Watched {
    pub ended_by_itself: bool,
    pub memory: u64,
    pub code: Option<u64>,
    wall_time: Duration,
    /// The part of the wall time in which it did not want a processor.
    asleep: Duration,
    waiting_time: Duration,
}

impl Watched {
    pub fn charged_time(&self, processor_time: Duration) -> Duration {
        let own_time = processor_time.saturating_add(self.asleep);
        let unhindered_time = self.wall_time.saturating_sub(self.waiting_time);
        // Threads that outnumber the cores wait for each other, which is their own fault.
        let least_time = (processor_time / cores() as u32).min(self.wall_time);
        own_time.min(unhindered_time).max(least_time)
    }
}

/// Polls a program until it has ended, or must be stopped.
pub fn watch(
    process: &mut Process,
    streams: &Streams,
    stop: StoppingPoint,
    runner: &Runner,
) -> Watched {
    let began = Instant::now();
    let max_wall_time = stop.time * STARVATION_FACTOR + STARVATION_GRACE;
    let mut watched = Watched::default();
    let mut last_sample = None;
    loop {
        let last_look = watched.wall_time;
        process.pause((last_look / PAUSE_DIVISOR).clamp(MIN_PAUSE, MAX_PAUSE));
        if process.has_ended() {
            watched.wall_time = began.elapsed();
            watched.ended_by_itself = true;
            return watched;
        }
        let sample = process.sample();
        watched.wall_time = began.elapsed();
        watched.memory = watched.memory.max(sample.memory);
        watched.code = watched.code.max(sample.code);
        watched.waiting_time = watched.waiting_time.max(sample.waiting_time);
        if last_sample.is_some_and(|last| has_slept_between(&last, &sample)) {
            watched.asleep += watched.wall_time - last_look;
        }
        streams.trim_stderr();

        let is_late = watched.charged_time(sample.processor_time) > stop.time;
        let is_starved = watched.wall_time > max_wall_time;
        let is_too_large = watched.memory > stop.memory;
        if is_late || is_starved || is_too_large || streams.is_flooded() || runner.is_cancelled() {
            return watched;
        }
        last_sample = Some(sample);
    }
}

/// One sample alone may miss all the work, since threads hand it on while they are looked at one by one.
fn has_slept_between(before: &Sample, after: &Sample) -> bool {
    !before.is_busy && !after.is_busy && before.processor_time == after.processor_time
}
