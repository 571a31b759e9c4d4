//! What the first rows of a table show.

pub mod header;
pub mod lookalike;
pub mod sample;
