//! Asks the rules for the moves from sorted positions, and queues the positions that they lead to.

use crate::engine::memory::check_canonical;
use crate::engine::table::bands::Span;
use crate::engine::table::crew::Crew;
use crate::engine::table::file::{Code, Codec};
use crate::engine::table::rules::{
    KeyOf, Packed, ask_batch, fault_among, keep_unfinished, refuse_outcomes,
};
use crate::engine::table::sorted::{Piece, Queue, Run, Sorter};
use crate::engine::table::spares::Spares;
use crate::engine::table::work::{ListedBand, ListedBlock, Work};
use crate::engine::{Moves, Pack};
use crate::error::Result;
use crate::limits::Progress;
use crate::machine::key::Key;
use crate::machine::simd::tuned;

/// The moves that a position is taken to have, so that a job fills about one buffer.
const USUAL_MOVES: usize = 4;
/// The jobs for each thread between two looks at the size of the queue.
const JOBS_A_ROUND: usize = if cfg!(test) { 2 } else { 64 };
/// A pile is rid of its repeats once it has so many keys for each position that is being expanded.
const MAX_KEYS_A_POSITION: u64 = 16;

/// The tiers that moves may lead to.
#[derive(Clone, Copy)]
struct Bounds {
    /// One that leads lower breaks the rules' contract.
    floor: u64,
    /// One that leads lower finds its position listed.
    unlisted: u64,
}

pub struct Expander<'r, 'a, G: Packed> {
    game: &'r G,
    queue: &'r Queue<'a, KeyOf<G>>,
    crew: &'r Crew<'r>,
    workers: Spares<Worker<G::State>>,
    /// The positions that have been expanded.
    done: u64,
    /// The moves since the queue was last compacted.
    recent_moves: u64,
}

/// What has been seen of some moves.
#[derive(Clone, Copy)]
struct Reach {
    moves: u64,
    lowest_tier: u64,
    highest_tier: u64,
    /// The bits that the codes of their gains have between them.
    gain_codes: u64,
}

impl Reach {
    const NONE: Self = Self {
        moves: 0,
        lowest_tier: u64::MAX,
        highest_tier: 0,
        gain_codes: 0,
    };

    #[inline(always)]
    fn of(tiers: &[u64]) -> Self {
        Self {
            moves: tiers.len() as u64,
            lowest_tier: tiers.iter().copied().fold(u64::MAX, u64::min),
            highest_tier: tiers.iter().copied().fold(0, u64::max),
            gain_codes: 0,
        }
    }

    fn add(&mut self, more: Self) {
        self.moves += more.moves;
        self.lowest_tier = self.lowest_tier.min(more.lowest_tier);
        self.highest_tier = self.highest_tier.max(more.highest_tier);
        self.gain_codes |= more.gain_codes;
    }
}

impl<'r, 'a, G: Packed> Expander<'r, 'a, G> {
    pub fn new(game: &'r G, queue: &'r Queue<'a, KeyOf<G>>, crew: &'r Crew<'r>) -> Self {
        Self {
            game,
            queue,
            crew,
            workers: Spares::new(),
            done: 0,
            recent_moves: 0,
        }
    }

    /// Expands positions of one tier, and notes in its `span` where their moves lead.
    pub fn expand(&mut self, positions: &Run<KeyOf<G>>, span: &mut Span) -> Result<()> {
        let tier = span.first_tier;
        let len = positions.len();
        self.report(tier, self.done + len);
        self.done += len;

        let piece_len = self
            .crew
            .job_len(len, self.crew.plan.sort_keys / USUAL_MOVES);
        let read = |piece: Piece<KeyOf<G>>, worker: &mut Worker<G::State>| {
            piece.read(&mut worker.positions)
        };
        let bounds = Bounds {
            floor: tier,
            unlisted: tier,
        };
        let reach = self.run(positions.pieces(piece_len), len, bounds, read)?;
        span.reach = span.reach.max(reach.highest_tier);
        span.has_inner_moves |= reach.moves > 0 && reach.lowest_tier == tier;
        span.gain_bits = span.gain_bits.max(reach.gain_codes.bit_len());
        Ok(())
    }

    /// Makes the queue what it was when the last of the `listed` bands was done.
    pub fn catch_up(&mut self, listed: &[ListedBand], work: &Work) -> Result<()> {
        let Some(last) = listed.last() else {
            return Ok(());
        };
        let read = |block: &ListedBlock, worker: &mut Worker<G::State>| {
            let file = &work.keys.parts;
            worker
                .codec
                .read_keys(file, &block.keys, &mut worker.positions)
        };
        let total = listed.iter().map(ListedBand::len).sum();
        for band in listed {
            let tier = band.span.first_tier;
            if band.span.reach > last.span.last_tier {
                self.report(tier, total);
                let bounds = Bounds {
                    floor: tier,
                    unlisted: last.span.last_tier + 1,
                };
                self.run(band.blocks.iter(), band.len(), bounds, read)?;
            }
            self.done += band.len();
        }
        // The starts are all queued.
        self.queue.discard_through(last.span.last_tier)
    }

    fn report(&self, tier: u64, found: u64) {
        let progress = Progress::growing("listing positions", self.done, found);
        self.crew.enter(progress.in_tier(tier));
    }

    /// Expands so many positions, which `read` gets from the jobs.
    fn run<J>(
        &mut self,
        jobs: impl Iterator<Item = J> + Send,
        positions: u64,
        bounds: Bounds,
        read: impl Fn(J, &mut Worker<G::State>) -> Result<()> + Sync,
    ) -> Result<Reach>
    where
        J: Send,
    {
        let Self {
            game, queue, crew, ..
        } = *self;
        let work = |job| {
            self.workers.with(|worker| {
                read(job, worker)?;
                crew.advance(worker.positions.len() as u64);
                queue.fill(|sorter| {
                    tuned(
                        #[inline(always)]
                        || worker.expand(game, bounds, sorter, crew),
                    )
                })
            })
        };

        let round = JOBS_A_ROUND * crew.plan.threads;
        let much = (round * crew.plan.sort_keys) as u64;
        let mut reach = Reach::NONE;
        let mut jobs = jobs.peekable();
        while jobs.peek().is_some() {
            crew.run(positions, jobs.by_ref().take(round), work, |more| {
                reach.add(more);
                self.recent_moves += more.moves;
                Ok(())
            })?;
            if self.recent_moves >= much {
                self.recent_moves = 0;
                queue.compact(much.max(MAX_KEYS_A_POSITION * positions))?;
            }
        }
        Ok(reach)
    }
}

/// One thread's buffers.
struct Worker<S: Pack> {
    codec: Codec,
    positions: Vec<S::Key>,
    moves: Moves<S>,
    /// The key and the tier after each move of a batch.
    keys: Vec<S::Key>,
    tiers: Vec<u64>,
}

impl<S: Pack> Default for Worker<S> {
    fn default() -> Self {
        Self {
            codec: Codec::default(),
            positions: Vec::new(),
            moves: Moves::new(),
            keys: Vec::new(),
            tiers: Vec::new(),
        }
    }
}

impl<S: Pack + Eq> Worker<S> {
    #[inline(always)]
    fn expand<G: Packed<State = S>>(
        &mut self,
        game: &G,
        Bounds { floor, unlisted }: Bounds,
        sorter: &mut Sorter<S::Key>,
        crew: &Crew,
    ) -> Result<Reach> {
        check_canonical(game, &S::unpack(self.positions[0]))?;
        if game.is_scored() {
            refuse_outcomes(game, &self.positions)?;
        } else {
            keep_unfinished(game, &mut self.positions);
        }

        let mut reach = Reach::NONE;
        let mut next = 0;
        while next < self.positions.len() {
            let first = next;
            next += ask_batch(game, &self.positions[first..], &mut self.moves, crew, drop)?;
            let all_round_trip = self.pack_moves(game);
            let batch = Reach::of(&self.tiers);
            if !all_round_trip || batch.lowest_tier < floor {
                return Err(fault_among(game, &self.positions[first..next], floor));
            }
            reach.add(batch);
            if game.is_scored() {
                for index in 0..self.keys.len() {
                    reach.gain_codes |= Code::of_score(self.moves.gain(index)).0;
                }
            }

            if batch.lowest_tier == batch.highest_tier {
                if batch.lowest_tier >= unlisted {
                    sorter.push_all(batch.lowest_tier, &self.keys)?;
                }
                continue;
            }
            for (&tier, &key) in self.tiers.iter().zip(&self.keys) {
                if tier >= unlisted {
                    sorter.push(tier, key)?;
                }
            }
        }
        Ok(reach)
    }

    /// Fills `keys` and `tiers`, and tells whether every state comes back from its key.
    #[inline(always)]
    fn pack_moves<G: Packed<State = S>>(&mut self, game: &G) -> bool {
        let steps = &mut self.moves.steps;
        self.keys.resize(steps.len(), Key::ZERO);
        self.tiers.resize(steps.len(), 0);
        let mut all_round_trip = true;
        let places = self.keys.iter_mut().zip(&mut self.tiers);
        for ((key, tier), step) in places.zip(steps.drain(..)) {
            let state = game.canonical(step.state);
            *key = state.pack();
            *tier = game.tier(&state);
            all_round_trip &= S::unpack(*key) == state;
        }
        all_round_trip
    }
}
