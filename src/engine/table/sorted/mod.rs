//! Sorted keys, more of them than memory holds.
//!
//! A `Store` keeps bytes, in memory while there is room and then on disk. A `Run` is ascending keys in pages of it.
//! A `Queue` takes keys in any order, each with a number such as its tier, and gives back a run for each number.

mod merge;
mod page;
mod pile;
mod queue;
mod run;
mod store;
#[cfg(test)]
mod tests;

pub use merge::Merger;
pub use pile::Pile;
pub use queue::{Queue, Sorter};
pub use run::{Piece, Run, Seen};
pub use store::{Blob, ScratchFile, Store};
