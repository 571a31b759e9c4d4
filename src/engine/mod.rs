//! Solves any finite game from its rules.
//!
//! `game` is what a user writes. `memory` and `table` solve all of it, and `search` one position. `lookup` and
//! `summary` answer questions about a solved game, however its values are kept, and `verify` and `symmetry` check it.
//! `nimbers` solves impartial games that fall into parts.

mod cell;
mod faults;
mod fields;
mod game;
pub(crate) mod lookup;
mod memory;
mod moves;
mod nimbers;
mod pack;
mod search;
mod starts;
mod summary;
mod symmetry;
#[cfg(not(target_family = "wasm"))]
mod table;
mod verify;

pub(crate) use cell::Cell;
pub(crate) use faults::{describe, overflow};
pub use game::{Game, Show};
pub(crate) use memory::settle;
pub use memory::{Solution, solve};
pub use moves::{Move, Moves, Step, moves};
pub(crate) use nimbers::mex;
pub use nimbers::{Impartial, Options, nimbers};
pub use pack::Pack;
pub use search::{Found, search};
pub use starts::Starts;
pub(crate) use summary::{Bar, Digest, Tally};
pub use summary::{Start, Summary};
#[cfg(not(target_family = "wasm"))]
pub use table::{
    Archive, Peers, Table, check_folder, release, save, summary_without_moves, tabulate_among,
};
