//! A user's own game.
//!
//! Its rules are one of three `Game`s: `rules` in Python over objects, `packed` the same over `keys` for a table, or
//! `compiled`. Its values are in `memory` or in a `table`, and `solved` is the one class that holds either.

mod binding;
mod compiled;
mod keys;
mod memory;
mod packed;
mod rules;
mod save;
mod solved;
mod table;

pub use rules::{Again, nimbers};
pub use solved::{Solved, Value};
