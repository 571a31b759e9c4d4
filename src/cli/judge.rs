//! `outplay judge`

use std::path::PathBuf;

use crate::error::Result;
use crate::judge::{MAX_THREADS, Problem};
use crate::limits::Limits;
use crate::read::Reader;

#[derive(clap::Args)]
pub struct Judge {
    problem: Problem,
    /// The judge's input [default: standard input]
    file: Option<PathBuf>,
}

impl Judge {
    pub fn run(self, mut limits: Limits) -> Result<()> {
        limits.threads = limits.threads.min(MAX_THREADS);
        let input = super::boards::open(
            &Reader {
                limits,
                ..Reader::new()
            },
            self.file.as_deref(),
        )?;
        self.problem.judge(input, &mut std::io::stdout())
    }
}
