//! A table's file without its rules, and its positions from any rank.

pub use crate::engine::Archive;
use crate::{Error, Game, Pack, Table, Value};

/// The file that a table answers from.
pub fn archive<G: Game>(table: &Table<G>) -> &Archive {
    table.archive()
}

/// The items of `Table::iter` from `first` on, for an iterator that cannot borrow. Skipping takes no time.
pub fn table_positions<G: Game<State: Pack>>(
    table: &Table<G>,
    first: u64,
) -> impl Iterator<Item = Result<(G::State, Value), Error>> {
    table.entries(first)
}
