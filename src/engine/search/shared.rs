//! What the threads of a search have in common: the rules, the cache, the history and the marks.

use std::sync::atomic::AtomicBool;

use super::bounds::{Bounds, Known, Worth};
use super::history::History;
use super::marks::Marks;
use super::path::Candidate;
use super::room::PATH_ALLOWANCE;
use crate::engine::faults::{describe, overflow};
use crate::engine::game::Game;
use crate::engine::moves::Step;
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::machine::cache::Cache;
use crate::machine::key::Key;

pub struct Shared<'a, G: Game, W: Worth> {
    pub game: &'a G,
    /// Those of the start as the caller gave it. They are asked for once, since rules may list them in any order.
    pub first_moves: &'a [Step<G::State>],
    limits: &'a Limits,
    pub cache: Cache<G::State, W::Stored>,
    pub history: History,
    pub marks: Marks,
    /// Whether a thread has ended the round.
    pub should_stop: AtomicBool,
}

impl<'a, G: Game, W: Worth> Shared<'a, G, W> {
    pub fn new(game: &'a G, first_moves: &'a [Step<G::State>], limits: &'a Limits) -> Result<Self> {
        Ok(Self {
            game,
            first_moves,
            limits,
            cache: Cache::new()?,
            history: History::new(limits.threads),
            marks: Marks::new(limits.threads),
            should_stop: AtomicBool::new(false),
        })
    }

    /// Refuses a position whose moves alone do not fit.
    #[inline(always)]
    pub fn check_width(&self, moves: usize) -> Result<()> {
        let bytes = moves as u64 * size_of::<Candidate<G::State>>() as u64;
        if bytes <= PATH_ALLOWANCE || self.limits.fits(bytes) {
            return Ok(());
        }
        let cause = "one position has more moves than the memory budget allows,";
        Err(Error::limit(cause))
    }

    /// What the cache says of the position after a move.
    #[inline(always)]
    pub fn recall(&self, candidate: &Candidate<G::State>) -> Known<W> {
        let stored = self.cache.get(candidate.hash, &candidate.state);
        stored.map_or(Known::nothing(), W::load)
    }

    /// Adds to it what a search of so many `positions` has found. Returns whether that takes a new entry.
    #[inline(always)]
    pub fn remember(
        &self,
        candidate: &Candidate<G::State>,
        bounds: Bounds<W>,
        positions: u64,
    ) -> Result<bool> {
        let Some(fresh) = W::store(Known { bounds, visits: 1 }) else {
            return Err(overflow(&describe(self.game, &candidate.state)));
        };
        let merge = |old: W::Stored| {
            let old = W::load(old);
            // Two threads may well have made the same search.
            let is_news = bounds.lower > old.bounds.lower || bounds.upper < old.bounds.upper;
            W::store(Known {
                bounds: bounds.and(old.bounds),
                visits: old.visits.saturating_add(is_news.into()),
            })
        };
        let updated = |old: Option<W::Stored>| old.and_then(merge).unwrap_or(fresh);
        let cost = positions.bit_len() as u8;
        let Candidate { hash, state, .. } = candidate;
        Ok(self.cache.update(*hash, state, cost, updated))
    }
}
