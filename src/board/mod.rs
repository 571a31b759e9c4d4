//! The boards that games are played on.

mod graph;
mod grid;
mod names;
mod rows;

pub use graph::Graph;
pub use grid::Grid;
pub(crate) use grid::{Cells, TREASURE};
pub(crate) use names::{Names, Words};
pub(crate) use rows::{Arcs, Rows};
