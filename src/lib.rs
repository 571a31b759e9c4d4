//! An exact solver for turn-based games on graphs and grids: who wins with best play, how soon, and how.
//!
//! Make a [`Graph`] or a [`Grid`], or read one with a [`Reader`], and hand it to a game: [`fire`], [`race`] or
//! [`siege`]. A [`Solver`] sets limits on threads and memory.

// Part of the core serves only the command line. Dead code is caught in the full build.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod error;
mod limits;
mod value;

mod machine;

mod board;

mod engine;
mod read;
mod search;

mod games;

#[cfg(feature = "cli")]
mod answer;
#[cfg(feature = "cli")]
mod judge;

#[cfg(feature = "cli")]
mod cli;

#[doc(hidden)]
pub mod internal;

pub use board::{Graph, Grid};
pub use engine::Solver;
pub use error::{Error, ErrorKind};
pub use games::fire::{Fire, fire};
pub use games::race::{Race, race};
pub use games::siege::{Siege, siege};
pub use read::{Format, Graphs, Grids, Reader};
pub use value::{Outcome, Value};
