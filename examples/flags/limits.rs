//! The flags for a run's memory and threads, and a solver that shows its progress.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use outplay::Solver;

#[derive(clap::Args)]
pub struct Limits {
    /// The memory budget, such as 256M or 2G
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    max_memory: Option<u64>,
    /// The most threads to use
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

impl Limits {
    pub fn solver(&self) -> Solver {
        let bar = ProgressBar::new(0).with_finish(ProgressFinish::AndClear);
        bar.set_style(ProgressStyle::with_template("{bar:20} {wide_msg}").unwrap());
        let mut solver = Solver::new().on_progress(move |progress| {
            if let Some(note) = progress.note() {
                return bar.suspend(|| eprintln!("{note}"));
            }
            bar.set_length(progress.total());
            bar.set_position(progress.done());
            bar.set_message(progress.to_string());
        });
        if let Some(bytes) = self.max_memory {
            solver = solver.max_memory(bytes);
        }
        if let Some(threads) = self.threads {
            solver = solver.threads(threads);
        }
        solver
    }
}

/// A number of bytes, or of KiB, MiB, GiB or TiB.
fn bytes(size: &str) -> Result<u64, &'static str> {
    const WANTED: &str = "expected a size such as 256M or 2G";

    let size = size.to_ascii_uppercase();
    let (number, unit) = size.split_at(size.find(char::is_alphabetic).unwrap_or(size.len()));
    let unit = unit.trim_end_matches("IB").trim_end_matches('B');
    let power = ["", "K", "M", "G", "T"]
        .iter()
        .position(|&name| name == unit);
    let unit = 1024f64.powi(power.ok_or(WANTED)? as i32);
    match number.parse::<f64>() {
        Ok(number) if number > 0.0 => Ok((number * unit) as u64),
        _ => Err(WANTED),
    }
}
