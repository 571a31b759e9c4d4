//! Solves a game into a file, and answers from it.
//!
//! `tabulate` lists the tiers on the way `up` and solves them on the way `down`, a band of them at a time (`bands`).
//! Positions are keys, and both ways rest on keeping those `sorted`, in memory or on disk as the `plan` allows. What is
//! done is kept as `work` in progress, until the `file` is whole. `front` is the table that a user holds.
//!
//! On a `cluster`, a `party` of hosts goes both ways together, each with a part of every band, and they `join` those.

mod bands;
mod blame;
mod cluster;
mod crew;
mod down;
mod file;
mod front;
mod join;
mod output;
mod party;
mod plan;
mod recheck;
mod rules;
mod save;
mod sorted;
mod spares;
mod tabulate;
#[cfg(test)]
mod tests;
mod up;
mod work;

pub use cluster::{check_folder, release, tabulate_among};
pub use file::Archive;
pub use front::{Table, summary_without_moves};
pub use party::Peers;
pub use save::save;
