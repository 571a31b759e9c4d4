//! The flags that the large examples share.

mod limits;

use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Flags {
    /// Solve into this file, which takes far less memory. A run that is stopped resumes
    #[arg(long, value_name = "FILE")]
    pub table: Option<PathBuf>,
    /// Decide only the start, which is far quicker in a large game
    #[arg(long, conflicts_with = "table")]
    pub search: bool,
    #[command(flatten)]
    pub limits: limits::Limits,
}
