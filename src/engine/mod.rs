//! Solves any finite game from its rules: `list` finds the positions breadth-first, and `sweep` or `settle` carries
//! wins and losses backwards from the end. Position ids stay in this folder.

mod game;
mod links;
mod list;
mod nimbers;
mod settle;
mod solution;
mod sweep;
mod verify;

pub use game::{Game, Moves};
pub(crate) use nimbers::mex;
pub use nimbers::{Impartial, Options, nimbers};
pub(crate) use settle::{Cell, settle};
pub use solution::{Solution, Step, solve};
