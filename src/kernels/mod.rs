//! The breadth-first frontier, on graphs and on grids.

mod bfs;
mod flood;

pub(crate) use bfs::{Layers, Until};
pub(crate) use flood::Region;
