//! A solved game, and the steps that solve it.

use std::fmt;

use super::game::{Game, Moves};
use super::links::{Backwards, KINDS, Links};
use super::list::list;
use super::settle::{Cell, settle};
use super::sweep::sweep;
use crate::board::{Arcs, Csr};
use crate::error::Result;
use crate::limits::Limits;
use crate::machine::buffer::zeroed;
use crate::machine::set::Set;
use crate::solver::{Monitor, Solver};
use crate::value::{Value, best};

/// Solves every position that can be reached from `starts`, on all cores.
///
/// It fails if memory runs out, as it does for an infinite game, or if the rules [`fail`](Moves::fail). A panic in the
/// rules reaches the caller.
pub fn solve<G: Game>(game: G, starts: impl IntoIterator<Item = G::State>) -> Result<Solution<G>> {
    Solver::new().solve(game, starts)
}

/// The value of every position of a game. Lookups take any symmetric form of a position.
pub struct Solution<G: Game> {
    pub(super) game: G,
    pub(super) set: Set<G::State>,
    /// The values of unfinished positions, by id.
    pub(super) cells: Vec<Cell>,
    pub(super) limits: Limits,
}

/// One move of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<S> {
    /// The state after the move, as the rules gave it.
    pub state: S,
    /// Whether the mover kept the turn.
    pub again: bool,
}

impl Solver {
    /// [`solve`], within this solver's limits.
    pub fn solve<G: Game>(
        &self,
        game: G,
        starts: impl IntoIterator<Item = G::State>,
    ) -> Result<Solution<G>> {
        let limits = self.begin();
        let mut monitor = Monitor::new(&limits);
        let (mut set, links) = list(&game, starts, &mut monitor)?;
        let (runs, ids, found) = (Links::runs(&links), set.places(0), set.len());
        let held =
            found * size_of::<G::State>() + links.iter().map(Links::bytes).sum::<usize>() + 4 * ids;
        let fits = |bytes: usize| limits.fits(bytes as u64);
        if fits(held + set.index_bytes(0))
            && let Some(cells) = sweep(&runs, ids, &mut monitor)?
        {
            return Ok(Solution {
                game,
                set,
                cells,
                limits: limits.clone(),
            });
        }

        // Turning the edges round holds them twice. A large index makes way for that, and is rebuilt afterwards.
        let turning = held + 4 * Backwards(&runs).len() + 4 * ids;
        if cfg!(test) || set.index_bytes(0) > 1 << 27 || !fits(turning + set.index_bytes(0)) {
            set.drop_index();
        }
        monitor.check("reversing moves", found, found, turning)?;
        let before = Csr::build(ids, 2 * ids, &Backwards(&runs), &limits)
            .map_err(|error| monitor.explain(error))?;
        let mut cells = zeroed(ids).map_err(|error| monitor.explain(error))?;
        runs.into_iter()
            .for_each(|run| cells[run.first..][..run.cells.len()].copy_from_slice(run.cells));
        drop(links);
        settle::<true>(&mut cells, &before, &mut monitor)?;
        drop(before);
        set.grow_index(0, limits.threads)
            .map_err(|error| monitor.explain(error))?;
        Ok(Solution {
            game,
            set,
            cells,
            limits: limits.clone(),
        })
    }
}

impl<G: Game> Solution<G> {
    /// The game that was solved.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The number of positions, counting finished ones, and symmetric ones once.
    pub fn len(&self) -> u64 {
        self.set.len() as u64
    }

    /// Whether there are no positions, because there were no starts.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The value for the player to move, or `None` if the position is never reached.
    pub fn value(&self, state: &G::State) -> Option<Value> {
        let slot = self.set.find(&self.game.canonical(state.clone()))?;
        Some(self.value_in(slot.list(), slot.place()))
    }

    /// Each move from `state`, in the rules' order, with its value for its maker, that move counted. There is none if
    /// the position is finished or never reached, or if the rules now [`fail`](Moves::fail) where they did not before.
    pub fn moves(&self, state: &G::State) -> Vec<(Step<G::State>, Value)> {
        let mut moves = Moves::new();
        if self.value(state).is_none()
            || self.game.outcome(state).is_some()
            || moves.ask(&self.game, state).is_err()
        {
            return Vec::new();
        }
        let valued = |(state, again)| {
            self.value(&state)
                .map(|value| (Step { state, again }, value.before_move(again)))
        };
        moves.list.into_iter().filter_map(valued).collect()
    }

    /// Those of [`moves`](Self::moves) that keep the position's value: the quickest wins, the draws, or the slowest
    /// losses.
    pub fn best_moves(&self, state: &G::State) -> Vec<Step<G::State>> {
        let best = self.value(state);
        self.moves(state)
            .into_iter()
            .filter(|&(_, value)| Some(value) == best)
            .map(|(step, _)| step)
            .collect()
    }

    /// Best play from `state`, as real successive moves. In a draw it may never end.
    pub fn line<'a>(
        &'a self,
        state: &G::State,
    ) -> impl Iterator<Item = Step<G::State>> + use<'a, G> {
        let mut state = state.clone();
        std::iter::from_fn(move || {
            best(self.moves(&state)).inspect(|step| state.clone_from(&step.state))
        })
    }

    /// Every position, in its canonical form, with its value. The order is arbitrary.
    pub fn iter(&self) -> impl Iterator<Item = (G::State, Value)> {
        self.entries(0).map(|(state, value)| (state.clone(), value))
    }

    /// The bytes that it holds inline: states, index and cells. Heap memory that the states own is not counted.
    #[allow(dead_code)] // Its callers are in the games.
    pub(crate) fn bytes(&self) -> u64 {
        let states = self.set.len() * size_of::<G::State>();
        (states + self.set.index_bytes(0) + size_of_val(&self.cells[..])) as u64
    }

    /// The positions of `iter`, without the first few.
    pub(crate) fn entries(&self, mut skip: usize) -> impl Iterator<Item = (&G::State, Value)> {
        self.set.runs().flat_map(move |(list, first, states)| {
            let skipped = skip.min(states.len());
            skip -= skipped;
            states[skipped..]
                .iter()
                .zip(first + skipped..)
                .map(move |(state, place)| (state, self.value_in(list, place)))
        })
    }

    #[inline]
    fn value_in(&self, list: usize, place: usize) -> Value {
        KINDS[list].map_or_else(
            || self.cells[place].value(),
            |outcome| Value::new(outcome, 0),
        )
    }
}

impl<G: Game> fmt::Debug for Solution<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution")
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}
