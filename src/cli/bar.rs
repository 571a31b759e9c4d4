//! The progress bar. It goes to standard error, on a terminal only, and only once a run has proved slow.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::error::Result;
use crate::limits::{Limits, Progress};

/// How long a run goes without a bar.
const DELAY: Duration = Duration::from_millis(300);
const WITH_TOTAL: &str = "{msg} {wide_bar} {human_pos}/{human_len} {elapsed}";
const WITHOUT_TOTAL: &str = "{human_pos} {msg} {elapsed}";

/// The bar goes away when this is dropped.
pub struct Bar(Arc<Display>);

/// The bar, shared with the listener of a run.
struct Display {
    /// When the bar may appear, if ever.
    due: Option<Instant>,
    bar: OnceLock<ProgressBar>,
}

impl Display {
    fn show(&self, template: &str, progress: &Progress) {
        if self.due.is_none_or(|due| Instant::now() <= due) {
            return;
        }
        let bar = self.bar.get_or_init(|| ProgressBar::new(0));
        bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        bar.update(|state| {
            state.set_len(progress.total);
            state.set_pos(progress.done);
        });
        bar.set_message(progress.stage);
    }
}

impl Bar {
    /// A bar that shows the progress of every run under `limits`.
    pub fn watching(limits: &mut Limits) -> Self {
        let is_seen = io::stderr().is_terminal();
        let display = Arc::new(Display {
            due: is_seen.then(|| Instant::now() + DELAY),
            bar: OnceLock::new(),
        });
        if is_seen {
            let display = Arc::clone(&display);
            let listener = move |progress: &Progress| display.show(WITH_TOTAL, progress);
            limits.on_progress = Some(Arc::new(listener));
        }
        Self(display)
    }

    /// Shows how many things are done, where nobody knows how many will come.
    pub fn count(&self, done: u64, things: &'static str) {
        let progress = Progress::new(things, done, done);
        self.0.show(WITHOUT_TOTAL, &progress);
    }

    /// Writes to standard output, with the bar out of the way.
    pub fn print(&self, bytes: &[u8]) -> Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        let print = || {
            io::stdout().write_all(bytes)?;
            Ok(io::stdout().flush()?)
        };
        match self.0.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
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
