//! The settings of a run, and its monitor.

mod footprint;
mod monitor;

use std::sync::Arc;

pub(crate) use monitor::Monitor;

use crate::limits::{Budget, Limits, Progress};

/// Solves games within limits. The free functions, such as [`fire`](crate::fire), use the default one.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    settings: Limits,
}

impl Solver {
    /// A solver that may use every core, and most of the memory that the process may have.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses at most this many threads. One, or none, means the caller's own. No answer depends on it.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads.clamp(1, Limits::MAX_THREADS);
        self
    }

    /// Ends a run with an error rather than use more than this many bytes.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.settings.budget = Budget::Given(bytes);
        self
    }

    /// Calls `listener` now and then in a run that can be long, on the caller's thread.
    #[must_use]
    pub fn on_progress(mut self, listener: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.settings.on_progress = Some(Arc::new(listener));
        self
    }

    /// Asks `cancelled` as often as progress is reported, and ends the run with an error once it says so.
    #[must_use]
    pub fn cancel_when(mut self, cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.settings.cancel_when = Some(Arc::new(cancelled));
        self
    }

    /// A solver whose runs have these limits.
    pub(crate) fn within(settings: Limits) -> Self {
        Self { settings }
    }

    /// The limits of a run that begins now.
    pub(crate) fn begin(&self) -> Limits {
        self.settings.renewed()
    }
}
