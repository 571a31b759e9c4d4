//! The progress bar. It goes to standard error, on a terminal only, and only once a run has proved slow.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::error::Result;
use crate::limits::{Limits, Progress};

pub struct Bar {
    shown: Arc<OnceLock<ProgressBar>>,
}

impl Bar {
    /// A bar that shows the progress of every run under `limits`.
    pub fn watching(limits: &mut Limits) -> Self {
        let (shown, began) = (Arc::new(OnceLock::new()), Instant::now());
        let bar = Self { shown: Arc::clone(&shown) };
        let show = move |progress: &Progress| {
            if began.elapsed() > Duration::from_millis(300) {
                let bar = shown.get_or_init(|| {
                    let style = ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len} {elapsed}");
                    ProgressBar::new(0).with_style(style.expect("the template is valid"))
                });
                bar.set_length(progress.total);
                bar.set_position(progress.done);
                bar.set_message(progress.stage);
            }
        };
        if io::stderr().is_terminal() {
            limits.on_progress = Some(Arc::new(show));
        }
        bar
    }

    /// Writes to standard output, with the bar out of the way.
    pub fn print(&self, bytes: &[u8]) -> Result<()> {
        let print = || Ok(io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())?);
        self.shown.get().map_or_else(print, |bar| bar.suspend(print))
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some(bar) = self.shown.get() {
            bar.finish_and_clear();
        }
    }
}
