//! A run from its starts to its file.

use std::fmt::Debug;
use std::path::Path;

use super::Table;
use super::crew::Crew;
use super::down::solve_bands;
use super::file::Directory;
use super::plan::Plan;
use super::rules::{Debugged, KeyOf, Packed, checked_key};
use super::sorted::{Merger, Run, Store};
use super::up::list_bands;
use super::work::{Ledger, Work};
use crate::engine::{Game, Pack, Starts};
use crate::error::Result;
use crate::solver::Solver;

impl Solver {
    /// Solves every position that can be reached from `starts` into the file `path`, and opens it. It gives the values
    /// that [`solve`](Self::solve) does, for games far larger than memory: what does not fit the budget takes more
    /// passes or goes to the same disk. A good [`tier`](Game::tier) makes it much faster.
    ///
    /// The file appears whole or not at all, and only then replaces one that is there. Until then the work is kept
    /// beside it, and a run that is killed, cancelled or out of disk is resumed by the next, which says so through
    /// [`Progress::note`](crate::Progress::note). While one run works on a path, another fails.
    ///
    /// A move that lowers the tier, a state that does not come back from its key, and a `canonical` that a quick check
    /// finds to change an outcome, are errors of the kind [`Rules`](crate::ErrorKind::Rules).
    pub fn tabulate<G: Game>(
        &self,
        game: G,
        starts: impl IntoIterator<Item = G::State>,
        path: impl AsRef<Path>,
    ) -> Result<Table<G>>
    where
        G::State: Pack + Debug,
    {
        let limits = self.begin();
        let work = Work::claim(path.as_ref())?;
        let crew = Crew::new(&limits, Plan::new::<KeyOf<G>>(&limits));
        let mut given = Starts::new();
        let starts = starts.into_iter().inspect(|start| given.add(start));
        match build(&Debugged(&game), starts, &work, &crew) {
            Ok(directory) => {
                let open = |file| Table::fresh(game, given, file, limits.renewed());
                work.finish(directory, &crew, open)
            }
            Err(error) => Err(work.abandon(error, &crew)),
        }
    }
}

fn build<G: Packed>(
    game: &G,
    starts: impl IntoIterator<Item = G::State>,
    work: &Work,
    crew: &Crew,
) -> Result<Directory> {
    let mut ledger = list(game, starts, work, crew, |_| Ok(()))?;
    let starts = std::mem::take(&mut ledger.starts);
    let bands = solve_bands(game, ledger, None, work, crew)?;
    Ok(Directory::new(starts, bands))
}

/// The way up, from wherever the work has got to. Its memory is free again when it returns. First the sorted
/// starts must pass `check`.
pub(super) fn list<G: Packed>(
    game: &G,
    starts: impl IntoIterator<Item = G::State>,
    work: &Work,
    crew: &Crew,
    check: impl FnOnce(&Run<KeyOf<G>>) -> Result<()>,
) -> Result<Ledger> {
    let store = Store::new(work.path(), crew.plan.room, &crew.plan);
    let merger = Merger::new(&store, crew);

    let starts = starts
        .into_iter()
        .map(|start| checked_key(game, &game.canonical(start)));
    let starts = merger.sort(starts)?;
    check(&starts)?;
    let mut ledger = work.resume(game, &starts, &merger)?;
    if !ledger.is_all_listed {
        list_bands(game, starts, &mut ledger.listed, work, &merger)?;
    }
    Ok(ledger)
}
