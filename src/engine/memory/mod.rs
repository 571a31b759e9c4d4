//! Solves a game with all its positions and moves in memory.
//!
//! `list` finds the positions breadth-first, and leaves the moves between them as `links`. Then wins and losses are
//! carried backwards from the end, into a `cell` for each unfinished position: by `sweep`, which is cheap but needs a
//! game that mostly moves one way, or else by `prune` and then `settle`. A scored game's links have `gains`, and its
//! backward pass is `scores`. Position ids stay in this folder.

mod gains;
mod links;
mod list;
mod prune;
mod restore;
mod scores;
mod settle;
mod solution;
mod sweep;
#[cfg(test)]
mod tests;
mod worker;

use links::{Edge, Links, Reversed, Run};
use list::{Listing, list};
use prune::prune;
use scores::{Failure, score};
pub(crate) use settle::settle;
pub use solution::Solution;
use solution::Values;
use sweep::sweep;
pub(super) use worker::check_canonical;

use super::cell::Cell;
use super::faults::{describe, overflow, scored_cycle};
use super::game::Game;
use super::starts::Starts;
use super::symmetry::spot_check;
use crate::board::{Arcs, Csr};
use crate::error::{Error, ErrorKind, Hint, Message, Result};
use crate::machine::buffer::zeroed;
use crate::machine::set::List;
use crate::solver::{Monitor, Solver};

/// If keeping the index while the edges are reversed would raise a run's peak by more bytes than this, it is freed.
const MAX_IDLE_INDEX: usize = if cfg!(test) { 0 } else { 128 << 20 };

/// Solves every position that can be reached from `starts`, on all cores.
///
/// It fails if memory runs out, as it does for an infinite game, or if the rules [`fail`](crate::Moves::fail). A
/// [scored](Game::is_scored) game fails if a position can repeat or a score overflows. So does a game in which a
/// quick check finds [`canonical`](Game::canonical) to change an outcome. A panic in the rules reaches the caller.
pub fn solve<G: Game>(game: G, starts: impl IntoIterator<Item = G::State>) -> Result<Solution<G>> {
    Solver::new().solve(game, starts)
}

impl Solver {
    /// [`solve`], within this solver's limits.
    pub fn solve<G: Game>(
        &self,
        game: G,
        starts: impl IntoIterator<Item = G::State>,
    ) -> Result<Solution<G>> {
        let solution = self
            .solve_in_memory(game, starts)
            .map_err(suggest_a_table)?;
        spot_check(&solution)?;
        Ok(solution)
    }

    /// [`solve`] for a built-in game, whose users cannot ask for a table.
    pub(crate) fn solve_in_memory<G: Game>(
        &self,
        game: G,
        starts: impl IntoIterator<Item = G::State>,
    ) -> Result<Solution<G>> {
        let limits = self.begin();
        let mut monitor = Monitor::new(&limits).keeping::<G::State>();
        let mut given = Starts::new();
        let starts = starts.into_iter().inspect(|start| given.add(start));
        let mut listing = list(&game, starts, &mut monitor)?;
        monitor.end_listing(listing.set.len());

        let values = if game.is_scored() {
            Values::Scores(listing.score(&game, &mut monitor)?)
        } else if let Some(cells) = listing.sweep(&mut monitor)? {
            Values::Cells(cells)
        } else {
            Values::Cells(listing.settle(&mut monitor)?)
        };
        Ok(Solution {
            game,
            set: listing.set,
            starts: listing.starts,
            given,
            values,
            limits,
        })
    }
}

/// Adds the way out to a limit's error, wherever there are tables.
fn suggest_a_table(error: Error) -> Error {
    if error.kind() != ErrorKind::Limit || cfg!(target_family = "wasm") {
        return error;
    }
    let advice = Message::from("; to solve a game of this size on disk, use ");
    error.suffixed(advice.and(Hint::Tabulate))
}

/// The backward passes. Each gives a cell or a score for every id.
impl<S: Eq + std::hash::Hash + Send + Sync> Listing<S> {
    /// A bound on the ids of the unfinished positions.
    fn ids(&self) -> usize {
        self.set.places(List::Unfinished)
    }

    fn link_bytes(&self) -> usize {
        self.links.iter().map(Links::bytes).sum()
    }

    /// The bytes of the states, the links and the cells to come.
    fn bytes_without_index(&self) -> usize {
        let states = self.set.len() * size_of::<S>();
        states + self.link_bytes() + self.ids() * size_of::<Cell>()
    }

    fn score(&self, game: &impl Game<State = S>, monitor: &mut Monitor) -> Result<Vec<i64>> {
        let held = self.set.bytes(0) + self.link_bytes();
        let scores = score(&Links::runs(&self.links), self.ids(), held, monitor);
        scores.map_err(|failure| match failure {
            Failure::Overflow(id) => overflow(&describe(game, self.state(id))),
            Failure::Cycle(id) => scored_cycle(&describe(game, self.state(id))),
            Failure::Other(error) => error,
        })
    }

    fn state(&self, id: usize) -> &S {
        let mut spans = self.set.spans_of(List::Unfinished);
        let state = spans.find_map(|span| span.members.get(id.checked_sub(span.first)?));
        state.expect("every id in the links is that of a member")
    }

    /// `None` if the game does not suit a sweep, or the memory does not.
    fn sweep(&self, monitor: &mut Monitor) -> Result<Option<Vec<Cell>>> {
        let bytes = self.bytes_without_index() + self.set.index_bytes(0);
        if !monitor.limits().fits(bytes as u64) {
            return Ok(None);
        }
        sweep(&Links::runs(&self.links), self.ids(), monitor)
    }

    /// Uses up the links.
    fn settle(&mut self, monitor: &mut Monitor) -> Result<Vec<Cell>> {
        let ids = self.ids();
        let index = self.set.index_bytes(0);
        let peak_so_far = self.bytes_without_index() + index;
        let first_plies = prune(&mut self.links, ids, monitor)?;

        let held = self.bytes_without_index();
        let links = std::mem::take(&mut self.links);
        let runs = Links::runs(&links);
        let reversed = Reversed(&runs);

        // Reversing holds the edges twice. A large index makes way for that, and is rebuilt afterwards.
        let peak = held + (reversed.len() + ids) * size_of::<u32>();
        let extra_for_index = (peak + index).saturating_sub(peak.max(peak_so_far));
        if extra_for_index > MAX_IDLE_INDEX || !monitor.limits().fits((peak + index) as u64) {
            self.set.drop_index();
        }
        let found = self.set.len();
        monitor.check("reversing moves", found, found, peak)?;
        let before = Csr::build(ids, Edge::bound(ids), &reversed, monitor.limits())
            .map_err(|error| monitor.explain(error))?;
        let mut cells = gather_cells(&runs, ids).map_err(|error| monitor.explain(error))?;
        drop(runs);
        drop(links);

        settle::<true>(&mut cells, &before, first_plies, monitor)?;
        drop(before);
        self.set
            .grow_index(0, monitor.limits().threads)
            .map_err(|error| monitor.explain(error))?;
        Ok(cells)
    }
}

/// The cells of all runs, by id.
fn gather_cells(runs: &[Run], ids: usize) -> Result<Vec<Cell>> {
    let mut cells = zeroed(ids)?;
    for run in runs {
        cells[run.first..][..run.cells.len()].copy_from_slice(run.cells);
    }
    Ok(cells)
}
