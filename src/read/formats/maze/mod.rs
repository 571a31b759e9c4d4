//! Mazes: rows of characters, each a wall or an open cell. There are no comments, since a row may start with `#`.

pub mod header;
mod judged;
pub mod lines;
pub mod movingai;
mod read;
mod rows;
pub mod separator;
pub mod walls;

pub use judged::JudgedMazes;
pub use read::Mazes;
