//! The progress bar. It goes to standard error, on a terminal only, and only once a run has proved slow.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::error::Result;
use crate::limits::{Limits, Progress};

pub struct Bar(Arc<Shown>);

struct Shown {
    /// When the bar may appear, if ever.
    due: Option<Instant>,
    bar: OnceLock<ProgressBar>,
}

impl Shown {
    fn show(&self, template: &str, message: &'static str, done: u64, total: u64) {
        if self.due.is_some_and(|due| due < Instant::now()) {
            let bar = self.bar.get_or_init(|| ProgressBar::new(0));
            bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
            bar.update(|state| {
                state.set_len(total);
                state.set_pos(done);
            });
            bar.set_message(message);
        }
    }

    fn progress(&self, progress: &Progress) {
        self.show(
            "{msg} {wide_bar} {human_pos}/{human_len} {elapsed}",
            progress.stage,
            progress.done,
            progress.total,
        );
    }
}

impl Bar {
    /// A bar that shows the progress of every run under `limits`.
    pub fn watching(limits: &mut Limits) -> Self {
        let due = io::stderr()
            .is_terminal()
            .then(|| Instant::now() + Duration::from_millis(300));
        let bar = Self(Arc::new(Shown {
            due,
            bar: OnceLock::new(),
        }));
        if due.is_some() {
            let shown = Arc::clone(&bar.0);
            limits.on_progress = Some(Arc::new(move |progress| shown.progress(progress)));
        }
        bar
    }

    /// Shows how many things are done, where nobody knows how many will come.
    pub fn count(&self, done: u64, things: &'static str) {
        self.0
            .show("{human_pos} {msg} {elapsed}", things, done, done);
    }

    /// Writes to standard output, with the bar out of the way.
    pub fn print(&self, bytes: &[u8]) -> Result<()> {
        let print = || {
            Ok(io::stdout()
                .write_all(bytes)
                .and_then(|()| io::stdout().flush())?)
        };
        self.0
            .bar
            .get()
            .filter(|_| !bytes.is_empty())
            .map_or_else(print, |bar| bar.suspend(print))
    }

    /// Takes the bar away for good.
    pub fn clear(&self) {
        self.0
            .bar
            .get_or_init(ProgressBar::hidden)
            .finish_and_clear();
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.clear();
    }
}
