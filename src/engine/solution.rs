//! A solved game, and the steps that solve it.

use std::fmt;

use super::game::{Game, Moves};
use super::list::{Backwards, Links, list};
use super::settle::{Cell, settle};
use super::table::{KINDS, Shard, hash, shard_of};
use super::{Solver, Watch};
use crate::board::{Arcs, Rows};
use crate::error::Result;
use crate::limits::Limits;
use crate::machine::buffer::zeroed;
use crate::machine::threads;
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
    pub(super) shards: Vec<Shard<G::State>>,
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
    pub fn solve<G: Game>(&self, game: G, starts: impl IntoIterator<Item = G::State>) -> Result<Solution<G>> {
        let mut watch = Watch::new(&self.limits);
        let (mut shards, links) = list(&game, starts, &mut watch)?;

        // Turning the edges round holds them twice. A large index makes way for that, and is rebuilt afterwards.
        let ids = links.len() * links.iter().map(|links| links.cells.len()).max().unwrap_or(0);
        let (found, edges) = (shards.iter().map(Shard::len).sum(), Backwards(&links).len());
        let states: usize = shards.iter().map(Shard::state_bytes).sum();
        let index: usize = shards.iter().map(|shard| shard.index_bytes(0)).sum();
        let turning = states + links.iter().map(Links::bytes).sum::<usize>() + 4 * edges + 8 * ids;
        let make_way = cfg!(test) || index > 1 << 27 || (turning + index) as u64 > self.limits.max_memory;
        if make_way {
            shards.iter_mut().for_each(Shard::drop_index);
        }
        watch.check("reversing moves", found, found, turning)?;
        let before =
            Rows::build(ids, 2 * ids, &Backwards(&links), &self.limits).map_err(|error| watch.explain(error))?;

        let links: Vec<_> = links.into_iter().map(|links| links.cells).collect();
        let mut cells = zeroed(ids).map_err(|error| watch.explain(error))?;
        for (place, cells) in cells.chunks_mut(links.len()).enumerate() {
            cells.iter_mut().zip(&links).for_each(|(cell, own)| *cell = own.get(place).copied().unwrap_or(*cell));
        }
        drop(links);
        settle::<true>(&mut cells, &before, &mut watch)?;
        drop(before);
        if make_way {
            let rebuilt =
                threads::map(self.limits.threads_for(found, 1 << 16), &mut shards, |shard| shard.make_room(0));
            rebuilt.into_iter().collect::<Result<()>>().map_err(|error| watch.explain(error))?;
        }
        Ok(Solution { game, shards, cells, limits: self.limits.clone() })
    }
}

impl<G: Game> Solution<G> {
    /// The game that was solved.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The number of positions, counting finished ones, and symmetric ones once.
    pub fn len(&self) -> u64 {
        self.shards.iter().map(|shard| shard.len() as u64).sum()
    }

    /// Whether there are no positions, because there were no starts.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The value for the player to move, or `None` if the position is never reached.
    pub fn value(&self, state: &G::State) -> Option<Value> {
        let state = self.game.canonical(state.clone());
        let hash = hash(&state);
        let shard = shard_of(hash, self.shards.len());
        let slot = self.shards[shard].find(hash, &state)?;
        Some(self.value_in(shard, slot.kind(), slot.place()))
    }

    /// Each move from `state`, in the rules' order, with its value for its maker, that move counted. There is none if
    /// the position is finished or never reached.
    pub fn moves(&self, state: &G::State) -> Vec<(Step<G::State>, Value)> {
        let mut moves = Moves::new();
        if self.value(state).is_none() || self.game.outcome(state).is_some() || moves.ask(&self.game, state).is_err() {
            return Vec::new();
        }
        let valued = |(state, again)| self.value(&state).map(|value| (Step { state, again }, value.before_move(again)));
        moves.list.into_iter().filter_map(valued).collect()
    }

    /// Those of [`moves`](Self::moves) that keep the position's value: the quickest wins, the draws, or the slowest
    /// losses.
    pub fn best_moves(&self, state: &G::State) -> Vec<Step<G::State>> {
        let best = self.value(state);
        self.moves(state).into_iter().filter(|&(_, value)| Some(value) == best).map(|(step, _)| step).collect()
    }

    /// Best play from `state`, as real successive moves. In a draw it may never end.
    pub fn line<'a>(&'a self, state: &G::State) -> impl Iterator<Item = Step<G::State>> + use<'a, G> {
        let mut state = state.clone();
        std::iter::from_fn(move || best(self.moves(&state)).inspect(|step| state.clone_from(&step.state)))
    }

    /// Every position, in its canonical form, with its value. The order is arbitrary.
    pub fn iter(&self) -> impl Iterator<Item = (G::State, Value)> {
        (0..self.shards.len()).flat_map(|shard| self.entries(shard)).map(|(state, value)| (state.clone(), value))
    }

    /// The position that `iter` gives at `index`.
    pub(crate) fn nth(&self, mut index: usize) -> Option<&G::State> {
        let mut lists = self.shards.iter().flat_map(|shard| &shard.states);
        lists.find_map(|states| {
            states.get(index).or_else(|| {
                index -= states.len();
                None
            })
        })
    }

    pub(super) fn entries(&self, shard: usize) -> impl Iterator<Item = (&G::State, Value)> {
        self.shards[shard].states.iter().enumerate().flat_map(move |(kind, states)| {
            states.iter().enumerate().map(move |(place, state)| (state, self.value_in(shard, kind, place)))
        })
    }

    #[inline]
    fn value_in(&self, shard: usize, kind: usize, place: usize) -> Value {
        KINDS[kind]
            .map_or_else(|| self.cells[place * self.shards.len() + shard].value(), |outcome| Value::new(outcome, 0))
    }
}

impl<G: Game> fmt::Debug for Solution<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution").field("len", &self.len()).finish_non_exhaustive()
    }
}
