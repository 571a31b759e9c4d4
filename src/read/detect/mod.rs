//! All that guesses: which format an input is in, and in which dialect of it.
//!
//! It is decided once, from the first board and a bounded look beyond it. Where two readings are both likely, the input
//! is refused with both. For graphs, `signs` is the table that decides; the other files hold the tests that it names.

mod binary;
mod clues;
mod contest;
mod graphs;
mod grids;
mod head;
mod konect;
mod maze;
mod metis;
mod probe;
mod rows;
mod sections;
mod signs;

pub use binary::refuse_binary;
pub use clues::{Clues, Detected};
pub use graphs::graphs;
pub use grids::grids;
pub use rows::end_columns;
