//! Solves any finite game from its rules.
//!
//! `game` is what a user writes. `memory` and `table` solve all of it, and `search` one position. `lookup` and `verify`
//! answer questions about a solved game, however its values are kept. `nimbers` solves impartial games that fall into
//! parts.

mod cell;
mod faults;
mod fields;
mod game;
mod lookup;
mod memory;
mod moves;
mod nimbers;
mod pack;
mod search;
#[cfg(not(target_family = "wasm"))]
mod table;
mod verify;

pub(crate) use cell::Cell;
pub use game::Game;
pub(crate) use memory::settle;
pub use memory::{Solution, solve};
pub use moves::{Move, Moves, Step};
pub(crate) use nimbers::mex;
pub use nimbers::{Impartial, Options, nimbers};
pub use pack::Pack;
pub use search::{Found, search};
#[cfg(not(target_family = "wasm"))]
pub use table::{Archive, Table, save};
