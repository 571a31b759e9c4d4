//! Searches that know no game: breadth-first search on graphs, and flood fill on grids.

mod bfs;
mod region;

pub(crate) use bfs::{Layers, Until};
pub(crate) use region::Region;
