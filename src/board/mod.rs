//! The boards that games are played on.

mod builder;
mod csr;
mod either;
mod graph;
mod grid;
mod lanes;
mod names;

pub(crate) use builder::{Bounds, EdgeList, GraphBuilder};
pub(crate) use csr::{Arcs, Csr};
pub use either::{Board, BoardKind, SharedBoard};
pub use graph::Graph;
pub use grid::Grid;
pub(crate) use grid::{Cells, EMPTY, TREASURE};
pub(crate) use lanes::{Lanes, TinyGraphs};
pub(crate) use names::{Names, Words};
