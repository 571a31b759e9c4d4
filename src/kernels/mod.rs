//! Searches that know no game: breadth-first search on graphs and mazes, and flood fill on grids.

mod bfs;
mod matching;
mod region;
mod routes;

pub(crate) use bfs::{Layers, Until, Wave, depths};
pub(crate) use matching::{Forest, Matching};
pub(crate) use region::Region;
pub(crate) use routes::{Label, Rule, cheapest_routes, settle};
