//! A user's own game.
//!
//! Its rules are one of three `Game`s: `rules` in Python over objects, `packed` the same over `keys` for a table, or
//! `compiled`. Its values are in `memory` or in a `table`, and `solved` is the one class that holds either. A search
//! keeps only what it has `found`.
//!
//! From a solved game come its `summary`, its `rows` for NumPy, and the `study` that plays and draws it.

mod binding;
mod compiled;
mod found;
mod keys;
mod memory;
mod moves;
mod packed;
mod pickles;
mod rows;
mod rules;
mod save;
mod solved;
mod state;
mod study;
mod summary;
mod table;
mod value;

pub use found::search;
pub use moves::{Again, Move, new_move};
pub use rules::nimbers;
pub use solved::Solved;
pub use summary::Histogram;
pub use value::{Value, value_of};
