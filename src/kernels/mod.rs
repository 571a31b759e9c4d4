//! Searches that know no game: breadth-first search on graphs and mazes, cheapest routes, and flood fill on grids.

mod bfs;
mod matching;
mod region;
mod routes;

pub(crate) use bfs::{Block, Front, Layers, Phases, Tiling, Until, Wave, depths, depths_from};
pub(crate) use matching::{Forest, Matching};
pub(crate) use region::Region;
pub(crate) use routes::{Label, Route, Rule, cheapest_route, cheapest_routes, settle};
