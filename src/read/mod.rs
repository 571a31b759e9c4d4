//! Reading boards from files and pipes.
//!
//! Each layer imports only from those above it:
//!
//! - `input` has bytes, lines, fields and numbers;
//! - `formats` has a reader for each format, which is told its dialect;
//! - `detect` guesses the format and the dialect, and chooses the reader;
//! - the files beside this one are the front, which opens an input and yields its boards.

mod input;

mod formats;

mod detect;

pub(crate) mod feed;
mod graphs;
mod grids;
mod judged;
mod opened;
mod reader;
mod spelling;

pub(crate) use detect::end_columns;
pub use formats::Format;
pub(crate) use formats::contest::JudgedGraphs;
pub(crate) use formats::graph6::{Lines, Uniform};
pub(crate) use formats::maze::JudgedMazes;
pub(crate) use formats::refusal::no_board;
pub(crate) use formats::weight::parse as parse_weight;
pub(crate) use formats::{Choice, Request};
pub use graphs::Graphs;
pub use grids::Grids;
pub(crate) use input::span::Span;
pub(crate) use judged::Judged;
pub(crate) use opened::Opened;
pub use reader::Reader;
