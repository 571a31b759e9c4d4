//! Searches that know no game: breadth-first search on graphs and mazes, cheapest routes, and flood fill on grids.

mod bfs;
mod matching;
mod region;
mod routes;

<<<<<<< HEAD
pub(crate) use bfs::{Layers, Until, Wave, depths};
pub(crate) use matching::{Forest, Matching};
=======
pub(crate) use bfs::{Block, Front, Layers, Phases, Tiling, Until, Wave, depths, depths_from};
>>>>>>> 3956f8b (Add escape, with searches on tiles for mazes)
pub(crate) use region::Region;
pub(crate) use routes::{Label, Rule, cheapest_routes, settle};
