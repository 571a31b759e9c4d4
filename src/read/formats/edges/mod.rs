//! Edge lists: one edge a row. The first rows decide the dialect, and a later row that breaks it is an error.

mod check;
mod dialect;
mod read;

pub use dialect::{Columns, Dialect, Header, direction};
pub use read::{Edges, Widths};
