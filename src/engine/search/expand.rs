//! Lists a position's moves, counts those that need no search, and puts the others in order.
//!
//! A move needs no search if it ends the game, if the cache knows enough about it (an enhanced transposition cutoff),
//! or if its replies that end the game say enough. A move's promise is what it gains, less what the best reply gains,
//! less one for each open reply, since a proof must answer them all, plus its merit in the history.

use super::bounds::{Bounds, Effect, Worth};
use super::history::Signer;
use super::path::{Candidate, Tally};
use super::shared::Shared;
use crate::engine::faults::{describe, outcome_with_scores};
use crate::engine::game::Game;
use crate::engine::moves::{Move, Moves, Step};
use crate::error::Result;
use crate::machine::buffer::reserve_stack;
use crate::machine::cache::hash_of;

/// Looking ahead takes the square of a game's width, so it ends after this many replies in one position.
const MAX_REPLIES: u64 = if cfg!(test) { 8 } else { 4096 };

pub struct Expander<G: Game> {
    moves: Moves<G::State>,
    /// How many moves the rules have listed, and how often they were asked: a measure of time.
    pub work: u64,
}

/// The candidates of one position, while they are made: those from `first` on.
pub struct Siblings<'a, S, W> {
    pub candidates: &'a mut Vec<Candidate<S>>,
    pub first: usize,
    pub tally: &'a mut Tally<W>,
}

impl<G: Game> Expander<G> {
    pub fn new() -> Self {
        Self {
            moves: Moves::new(),
            work: 0,
        }
    }

    /// Asks for the moves of an unfinished position, and tells whether there are any.
    #[inline(always)]
    pub fn ask(&mut self, game: &G, state: &G::State) -> Result<bool> {
        self.moves.ask(game, state)?;
        self.work += 1 + self.moves.steps.len() as u64;
        Ok(!self.moves.steps.is_empty())
    }

    /// Takes these for the moves that were asked for, and tells whether there are any.
    pub fn load(&mut self, steps: &[Step<G::State>]) -> bool {
        self.moves.clear();
        for step in steps {
            self.moves.add(Move::of(step));
        }
        self.work += 1 + steps.len() as u64;
        !steps.is_empty()
    }

    /// Counts what it can of the moves that were asked for, and leaves the rest as `siblings`, the best first. After a
    /// cut there is no rest.
    #[inline(always)]
    pub fn expand<W: Worth>(
        &mut self,
        shared: &Shared<G, W>,
        side: bool,
        mut siblings: Siblings<G::State, W>,
    ) -> Result<()> {
        self.list(shared, side, &mut siblings)?;

        // Looking ahead is free while the cache's lines are on their way: it saves a fifth of Connect Four's time. But
        // states on the heap mean slow rules, and most moves in a scored game are in the cache from an earlier question.
        let looks_ahead_first = !W::IS_SCORE && !std::mem::needs_drop::<G::State>();
        if !looks_ahead_first {
            siblings.sift_by_cache(shared)?;
        }
        self.sift_by_replies(shared.game, &mut siblings)?;
        if looks_ahead_first {
            siblings.sift_by_cache(shared)?;
        }
        siblings.sort();
        Ok(())
    }

    /// Counts the moves that have an outcome, and appends the others.
    #[inline(always)]
    fn list<W: Worth>(
        &mut self,
        shared: &Shared<G, W>,
        side: bool,
        siblings: &mut Siblings<G::State, W>,
    ) -> Result<()> {
        let steps = &self.moves.steps;
        let sample = [0, steps.len() / 2, steps.len() - 1].map(|place| &steps[place].state);
        let signer = Signer::new(sample, side);
        shared.check_width(steps.len())?;
        reserve_stack(siblings.candidates, steps.len())?;

        for (place, step) in self.moves.drain().enumerate() {
            let effect = Effect::new(step.gain, step.again);
            if let Some(worth) = outcome::<G, W>(shared.game, &step.state)? {
                let bounds = Bounds::exactly(worth).before(effect);
                siblings.tally.count(place, bounds);
                continue;
            }
            let signature = signer.sign(&step.state, place);
            let state = shared.game.canonical(step.state);
            let hash = hash_of(&state);
            shared.cache.prefetch(hash);
            siblings.candidates.push(Candidate {
                state,
                hash,
                gain: step.gain,
                again: step.again,
                place,
                signature,
                promise: effect.gain.to_float() + shared.history.merit(signature),
                is_deferred: false,
            });
        }
        Ok(())
    }

    #[inline(always)]
    fn sift_by_replies<W: Worth>(
        &mut self,
        game: &G,
        siblings: &mut Siblings<G::State, W>,
    ) -> Result<()> {
        if siblings.candidates.len() <= siblings.first + 1 {
            return Ok(());
        }
        let last_work = self.work + MAX_REPLIES;
        // The moves that there is no time for are taken to be like the last one that there was.
        let mut prospect = 0.0;
        siblings.sift(
            #[inline(always)]
            |candidate| {
                let mut bounds = Bounds::any();
                if self.work < last_work {
                    let outlook = self.look_ahead(game, &candidate.state)?;
                    bounds = outlook.bounds;
                    prospect = outlook.prospect(candidate.again);
                }
                candidate.promise += prospect;
                Ok(bounds)
            },
        )
    }

    #[inline(always)]
    fn look_ahead<W: Worth>(&mut self, game: &G, state: &G::State) -> Result<Outlook<W>> {
        if !self.ask(game, state)? {
            let worth = without_moves(game, state);
            return Ok(Outlook {
                bounds: Bounds::exactly(worth),
                open_replies: 0,
                best_gain: worth,
            });
        }
        let mut best_ending = -W::MAX;
        let mut best_gain = -W::MAX;
        let mut open_replies = 0;
        for (place, reply) in self.moves.steps.iter().enumerate() {
            best_gain = best_gain.max(W::of_points(self.moves.gain(place)));
            match outcome::<G, W>(game, &reply.state)? {
                Some(worth) if reply.again => best_ending = best_ending.max(worth),
                Some(worth) => best_ending = best_ending.max(-worth),
                None => open_replies += 1,
            }
        }
        let mut bounds = Bounds::exactly(best_ending);
        if open_replies > 0 {
            bounds.upper = W::MAX;
        }
        Ok(Outlook {
            bounds,
            open_replies,
            best_gain,
        })
    }
}

/// What a move's replies show.
struct Outlook<W> {
    /// On the position after the move.
    bounds: Bounds<W>,
    /// The replies that do not end the game.
    open_replies: usize,
    /// The most that a reply gains.
    best_gain: W,
}

impl<W: Worth> Outlook<W> {
    /// What it adds to the move's promise.
    #[inline(always)]
    fn prospect(&self, again: bool) -> f32 {
        let best_gain = self.best_gain.to_float();
        if again {
            best_gain
        } else {
            -best_gain - self.open_replies as f32
        }
    }
}

impl<S, W: Worth> Siblings<'_, S, W> {
    #[inline(always)]
    fn sift_by_cache(&mut self, shared: &Shared<impl Game<State = S>, W>) -> Result<()> {
        self.sift(
            #[inline(always)]
            |candidate| Ok(shared.recall(candidate).bounds),
        )
    }

    /// Counts and removes each candidate, if the `bounds` on its position are enough.
    #[inline(always)]
    fn sift(
        &mut self,
        mut bounds: impl FnMut(&mut Candidate<S>) -> Result<Bounds<W>>,
    ) -> Result<()> {
        let mut kept = self.first;
        for index in self.first..self.candidates.len() {
            if self.tally.is_cut() {
                break;
            }
            let candidate = &mut self.candidates[index];
            let bounds = bounds(candidate)?.before(candidate.effect());
            if self.tally.try_count(candidate.place, bounds) {
                continue;
            }
            // Copying a candidate that has just been written stalls the processor.
            if kept < index {
                self.candidates.swap(kept, index);
            }
            kept += 1;
        }
        if self.tally.is_cut() {
            kept = self.first;
        }
        self.candidates.truncate(kept);
        Ok(())
    }

    #[inline(always)]
    fn sort(&mut self) {
        self.candidates[self.first..].sort_by(|a, b| b.promise.total_cmp(&a.promise));
    }
}

/// The worth of a position that the rules call finished.
#[inline(always)]
pub fn outcome<G: Game, W: Worth>(game: &G, state: &G::State) -> Result<Option<W>> {
    match game.outcome(state) {
        Some(_) if W::IS_SCORE => Err(outcome_with_scores(&describe(game, state))),
        outcome => Ok(outcome.map(W::of_outcome)),
    }
}

/// The worth of a position that has no outcome and no move.
#[inline(always)]
pub fn without_moves<G: Game, W: Worth>(game: &G, state: &G::State) -> W {
    if W::IS_SCORE {
        W::of_points(game.score(state))
    } else {
        -W::MAX
    }
}
