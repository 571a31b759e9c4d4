//! Edge lists: one edge a row. The first rows decide the dialect, and a later row that breaks it is an error.

mod account;
mod check;
mod dialect;
mod finish;
mod konect;
mod named;
mod read;
#[cfg(test)]
mod tests;
mod weights;

pub use dialect::{Columns, Dialect, Header, Sides, direction};
pub use konect::{Kind, Konect, Sizes};
pub use read::{Edges, Widths};
pub use weights::{Points, is_weight, read as read_weight};
