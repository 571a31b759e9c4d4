//! Keeps an eye on a long run: its memory, its listener, and whether it is cancelled.

use std::time::Duration;

use crate::error::{Error, ErrorKind, Result};
use crate::limits::{Limits, Progress, size};
use crate::machine::clock::Instant;
use crate::machine::memory;

const INTERVAL: Duration = Duration::from_millis(5);

pub(crate) struct Monitor<'a> {
    pub limits: &'a Limits,
    /// The process's memory at the first check. States may own heap memory, which only its growth reveals.
    baseline: Option<u64>,
    due: Instant,
    progress: Progress,
}

impl<'a> Monitor<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self {
            limits,
            baseline: None,
            due: Instant::now(),
            progress: Progress {
                stage: "starting",
                done: 0,
                total: 0,
            },
        }
    }

    /// Notes the progress and the `bytes` that the run is known to need. It is cheap enough for every layer.
    pub fn check(
        &mut self,
        stage: &'static str,
        done: usize,
        total: usize,
        bytes: usize,
    ) -> Result<()> {
        let first = std::mem::replace(
            &mut self.progress,
            Progress {
                stage,
                done: done as u64,
                total: total as u64,
            },
        )
        .total
            == 0;
        let (mut bytes, now) = (bytes as u64, Instant::now());
        if now >= self.due {
            self.due = now + INTERVAL;
            self.limits.report(&self.progress)?;
            // A short run never asks the system.
            if let Some(resident) = (!first).then(memory::resident).flatten() {
                bytes =
                    bytes.max(resident.saturating_sub(
                        *self.baseline.get_or_insert(resident.saturating_sub(bytes)),
                    ));
            }
        }
        if !self.limits.fits(bytes) {
            return Err(self.explain(Error::limit(format!(
                "the memory budget of {} ran out",
                size(self.limits.max_memory())
            ))));
        }
        Ok(())
    }

    /// Adds to a limit's error how far the run had got.
    pub fn explain(&self, error: Error) -> Error {
        match error.kind() {
            ErrorKind::Limit => error.suffixed(format!(" while {}", self.progress)),
            _ => error,
        }
    }
}
