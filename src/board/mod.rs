//! The boards that games are played on.

mod builder;
mod csr;
mod either;
mod graph;
mod grid;
mod labels;
mod lanes;
mod links;
mod maze;
mod names;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod snapshot;
mod symmetry;
mod weights;

pub(crate) use builder::{
    Bounds, EdgeList, GraphBuilder, MAX_NAME, Mirrors, NameHash, NameHasher, NameQueue, Slots,
};
pub(crate) use csr::{Arcs, Csr};
pub use either::{Board, BoardKind, SharedBoard};
pub use graph::Graph;
pub use grid::Grid;
pub(crate) use grid::{Cells, EMPTY, TREASURE, TREASURE_NUMBER};
pub(crate) use labels::Labels;
pub(crate) use lanes::{Lanes, TinyGraphs};
pub(crate) use links::{Links, Row};
pub(crate) use maze::{FLOOR, Maze, MazeBuilder, SIDES};
pub(crate) use names::{Names, Words};
pub(crate) use weights::{WeightedRows, Weights};

pub use crate::value::Weight;
