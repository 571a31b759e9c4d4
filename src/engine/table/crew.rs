//! The threads of a run: it hands them jobs, and tells the listener how far they have got.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::{self, ThreadId};
use std::time::Duration;

use super::party::Peers;
use super::plan::Plan;
use crate::error::Result;
use crate::limits::{Limits, Progress};
use crate::machine::clock::Instant;
use crate::machine::threads::{self, lock};

/// The least time between two reports.
const INTERVAL: Duration = Duration::from_millis(5);
/// The keys that are worth another thread.
const KEYS_PER_THREAD: u64 = if cfg!(test) { 4 } else { 1 << 11 };
/// Work is cut into at least so many jobs for each thread, if it is large enough.
const JOBS_PER_THREAD: u64 = 8;

pub struct Crew<'a> {
    pub limits: &'a Limits,
    pub plan: Plan,
    /// The other hosts, if the run is shared.
    pub peers: Option<&'a dyn Peers>,
    /// The only thread that may call the listener.
    caller: ThreadId,
    done: AtomicU64,
    meter: Mutex<Meter>,
}

struct Meter {
    progress: Progress,
    next_report: Instant,
    /// Once the end is in sight: when that began, and how much was done by then.
    countdown: Option<(Instant, u64)>,
}

impl<'a> Crew<'a> {
    pub fn new(limits: &'a Limits, plan: Plan) -> Self {
        let meter = Meter {
            progress: Progress::growing("sorting starts", 0, 0),
            next_report: Instant::now(),
            countdown: None,
        };
        Self {
            limits,
            plan,
            peers: None,
            caller: thread::current().id(),
            done: AtomicU64::new(0),
            meter: Mutex::new(meter),
        }
    }

    pub fn among(self, peers: Option<&'a dyn Peers>) -> Self {
        Self { peers, ..self }
    }

    /// Does jobs that cover about so many `keys` between them, and commits their results in order until one fails.
    pub fn run<J, R: Send>(
        &self,
        keys: u64,
        mut jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(J) -> Result<R> + Sync,
        mut commit: impl FnMut(R) -> Result<()> + Send,
    ) -> Result<()> {
        let threads = (keys / KEYS_PER_THREAD).min(self.plan.threads as u64);
        if threads <= 1 {
            return jobs.try_for_each(|job| {
                self.check()?;
                commit(work(job)?)
            });
        }

        let check_and_work = |job| {
            self.check()?;
            work(job)
        };
        let mut outcome = Ok(());
        let commit_unless_failed = |result: Result<R>| {
            outcome = result.and_then(&mut commit);
            outcome.is_ok()
        };
        let next = || jobs.next();
        threads::pipeline(threads as usize, next, check_and_work, commit_unless_failed);
        outcome
    }

    /// How many of so many `keys` a job should have: up to `max_len`, but few enough for the threads to share evenly.
    pub fn job_len(&self, keys: u64, max_len: usize) -> usize {
        let even = keys / (JOBS_PER_THREAD * self.plan.threads as u64);
        even.max(KEYS_PER_THREAD / 2).min(max_len as u64) as usize
    }

    /// Says where the run stands. Jobs [`advance`](Self::advance) it from there.
    pub fn enter(&self, progress: Progress) {
        self.done.store(progress.done, Relaxed);
        lock(&self.meter).progress = progress;
    }

    pub fn advance(&self, positions: u64) {
        self.done.fetch_add(positions, Relaxed);
    }

    /// From here on the total is that of the whole run, so reports tell the time left.
    pub fn count_down_from(&self, done: u64) {
        lock(&self.meter).countdown = Some((Instant::now(), done));
    }

    /// Tells the listener of something that happens once.
    pub fn note(&self, stage: &'static str, note: String) -> Result<()> {
        let mut progress = Progress::new(stage, 0, 0);
        progress.note = Some(note);
        self.limits.report(&progress)
    }

    /// Reports, if that is due and this is the caller's thread. It fails if the run is cancelled, or a host is lost.
    pub fn check(&self) -> Result<()> {
        if thread::current().id() != self.caller || Instant::now() < lock(&self.meter).next_report {
            return Ok(());
        }
        self.peers.map_or(Ok(()), Peers::check)?;
        self.report()
    }

    /// Reports now. Whatever is to be kept on disk comes after this: bindings cancel a run whose rules have failed, and
    /// what those rules answered since must not last.
    pub fn report(&self) -> Result<()> {
        let progress = lock(&self.meter).read(self.done.load(Relaxed));
        self.limits.report(&progress)
    }
}

impl Meter {
    fn read(&mut self, done: u64) -> Progress {
        let now = Instant::now();
        self.next_report = now + INTERVAL;

        let mut progress = self.progress.clone();
        progress.done = done;
        progress.total = progress.total.max(done);
        if let Some((began, done_before)) = self.countdown
            && done > done_before
        {
            let share_left = (progress.total - done) as f64 / (done - done_before) as f64;
            let seconds = (now - began).as_secs_f64() * share_left;
            progress.time_left = Duration::try_from_secs_f64(seconds).ok();
        }
        progress
    }
}
