//! A table's file without its rules, and its positions from any rank; saving states that are not `Pack`.

use std::path::Path;

use crate::answer::own::Words;
pub use crate::engine::Archive;
use crate::engine::Starts;
use crate::machine::key::Key;
use crate::study::Study;
use crate::{Error, Game, Pack, Solver, Table, Value};

/// The file that a table answers from.
pub fn archive<G: Game>(table: &Table<G>) -> &Archive {
    table.archive()
}

/// `Table::open` for a file that is open already, so that the rules may depend on what it holds.
pub fn with_rules<G: Game<State: Pack>>(archive: Archive, game: G) -> Result<Table<G>, Error> {
    Table::rechecked(game, archive)
}

/// `Archive::find` for a key whose tier is known.
pub fn find_in_tier(archive: &Archive, tier: u64, key: u128) -> Result<Option<Value>, Error> {
    archive.find_in(archive.cache(), archive.known_tier(|| tier), key)
}

/// The keys of a table's starts, read a block at a time.
pub fn archive_starts(archive: &Archive) -> impl Iterator<Item = Result<u128, Error>> {
    let blocks = archive.directory().starts.iter();
    blocks.flat_map(|block| match archive.starts_in(block) {
        Ok(keys) => keys.into_iter().map(Ok).collect(),
        Err(error) => vec![Err(error)],
    })
}

/// The items of `Table::iter` from `first` on, for an iterator that cannot borrow. Skipping takes no time.
pub fn table_positions<G: Game<State: Pack>>(
    table: &Table<G>,
    first: u64,
) -> impl Iterator<Item = Result<(G::State, Value), Error>> {
    table.entries(first)
}

/// The starts as they were given, unless the table was opened from its file alone.
pub fn table_starts<G: Game>(table: &Table<G>) -> Option<&Starts<G::State>> {
    table.given()
}

/// Tells a table that was opened again what `table_starts` were.
pub fn restore_table_starts<G: Game>(table: &mut Table<G>, given: Starts<G::State>) {
    table.set_given(given);
}

/// What plays and shows a table, for a caller whose game is not `Show`.
pub fn study_table<'a, G: Game<State: Pack>>(
    table: &'a Table<G>,
    start: G::State,
    words: Words<'a, G::State>,
) -> Result<Study<'a>, Error> {
    Study::new(table, start, words)
}

/// `Solution::save` for a caller that packs the states itself. Each of the `positions` comes with its tier.
pub fn save_keys<K: Key>(
    solver: &Solver,
    path: &Path,
    is_scored: bool,
    starts: impl Iterator<Item = K>,
    positions: impl Iterator<Item = (u64, K)>,
    value_of: impl Fn(K) -> Option<Value> + Sync,
) -> Result<(), Error> {
    crate::engine::save(
        &solver.begin(),
        path,
        is_scored,
        starts.map(Ok),
        positions.map(Ok),
        value_of,
    )
}
