//! The boards that games are played on.

mod graph;
mod grid;
mod lanes;
mod names;
mod rows;

pub use graph::Graph;
pub use grid::Grid;
pub(crate) use grid::{Cells, TREASURE};
pub(crate) use lanes::Lanes;
pub(crate) use names::{Names, Words};
pub(crate) use rows::{Arcs, Rows};

/// A board of either kind.
#[derive(Clone, Copy, Debug)]
pub enum Board<'a> {
    /// For fire, race, token and cops.
    Graph(&'a Graph),
    /// For siege.
    Grid(&'a Grid),
}
