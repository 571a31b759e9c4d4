//! Solves a game into a file.

mod file;
mod front;
mod recheck;

pub use file::Archive;
pub use front::Table;
