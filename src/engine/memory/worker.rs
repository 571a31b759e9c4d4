//! One thread's part in the forward pass.
//!
//! It asks the rules for the moves of a batch of positions, and then looks them all up. Nearly every look-up misses the
//! cache twice, at the index and at the state; a batch lets those misses be prefetched and overlap.

use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::links::{Edge, Link, Links};
use crate::engine::cell::Cell;
use crate::engine::faults::{describe, outcome_with_scores};
use crate::engine::{Game, Moves};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::machine::clock::Instant;
use crate::machine::set::{BLOCK, HashCode, List, Writer};

/// The time after which a round ends. It bounds how late a limit can be noticed.
const ROUND_TIME: Duration = Duration::from_millis(10);
/// A batch ends once it has so many moves. With slow rules it shrinks, until it takes about so long.
pub const BATCH_MOVES: usize = if cfg!(test) { 8 } else { 1 << 10 };
const BATCH_TIME: Duration = Duration::from_micros(250);
/// The moves whose memory is prefetched in one burst.
const PREFETCH_GROUP: usize = if cfg!(test) { 3 } else { 32 };

/// What the workers share during a round.
pub struct Round<'a> {
    deadline: Instant,
    /// Whoever runs out of quota or time sets it, so that no thread idles while the others go on.
    is_over: AtomicBool,
    limits: &'a Limits,
}

impl<'a> Round<'a> {
    pub fn new(began: Instant, limits: &'a Limits) -> Self {
        Self {
            deadline: began + ROUND_TIME,
            is_over: AtomicBool::new(false),
            limits,
        }
    }

    fn end(&self) {
        self.is_over.store(true, Relaxed);
    }
}

/// Positions whose moves are known, but not yet looked up. It can wait for the next round.
struct Batch<S> {
    /// The id of the first position. The others follow on.
    first: usize,
    /// The number of moves from each position.
    counts: Vec<u32>,
    /// The canonical state after each move.
    states: Vec<S>,
    /// The hash of each of those, with a flag for whether the turn is kept.
    hashes: Vec<HashCode>,
    /// In a scored game: what each move gains, and in its turn the last margin of each position that has none.
    gains: Vec<i64>,
}

impl<S> Batch<S> {
    fn is_empty(&self) -> bool {
        self.counts.is_empty()
    }
}

#[repr(align(128))] // Its neighbours belong to other threads: this prevents false sharing.
pub struct Worker<S> {
    pub links: Links,
    batch: Batch<S>,
    /// The most positions in the next batch.
    max_positions: usize,
    /// Scratch space.
    moves: Moves<S>,
    found: Vec<Link>,
}

impl<S: Clone + Eq + Hash> Worker<S> {
    pub fn new() -> Self {
        let batch = Batch {
            first: 0,
            counts: Vec::new(),
            states: Vec::new(),
            hashes: Vec::new(),
            gains: Vec::new(),
        };
        Self {
            links: Links::default(),
            batch,
            max_positions: 1,
            moves: Moves::new(),
            found: Vec::new(),
        }
    }

    /// The moves of the batch that is left over from the last round.
    pub fn pending_moves(&self) -> usize {
        self.batch.states.len()
    }

    /// Explores positions until the round is over or no work is left. It looks up at most `quota` moves.
    #[inline(always)]
    pub fn work(
        &mut self,
        game: &impl Game<State = S>,
        writer: &mut Writer<S>,
        mut quota: usize,
        round: &Round,
    ) -> Result<()> {
        // A worker with no part in this round must not end it.
        if quota == 0 {
            return Ok(());
        }
        let mut batch_began = Instant::now();
        loop {
            if self.batch.is_empty() {
                if round.is_over.load(Relaxed) {
                    return Ok(());
                }
                self.fill_batch(game, writer, round.limits)?;
                if self.batch.is_empty() {
                    return Ok(());
                }
            }
            let cost = self.pending_moves().max(1);
            if cost > quota {
                break;
            }
            quota -= cost;
            self.look_up_batch(game, writer)?;

            let now = Instant::now();
            self.adapt_batch_size(now - batch_began);
            batch_began = now;
            if quota == 0 || now >= round.deadline {
                break;
            }
        }
        round.end();
        Ok(())
    }

    #[inline(always)]
    fn adapt_batch_size(&mut self, last_batch: Duration) {
        self.max_positions = if last_batch < BATCH_TIME {
            BLOCK.min(2 * self.max_positions)
        } else {
            self.max_positions.div_ceil(2)
        };
    }

    /// Asks the rules about the next few positions. The batch stays empty if there are none.
    #[inline(always)]
    fn fill_batch(
        &mut self,
        game: &impl Game<State = S>,
        writer: &mut Writer<S>,
        limits: &Limits,
    ) -> Result<()> {
        let work = writer.work();
        if let Some(sample) = work.members.first() {
            check_canonical(game, sample)?;
        }

        let batch = &mut self.batch;
        batch.first = work.first;
        for position in work.members.iter().take(self.max_positions) {
            let before = self.moves.steps.len();
            if game.is_scored() {
                ask_scored(game, position, &mut self.moves, &mut batch.gains)?;
            } else {
                self.moves.ask_more(game, position)?;
            }
            let count = self.moves.steps.len() - before;
            batch.counts.push(count as u32);
            if self.moves.steps.len() >= BATCH_MOVES {
                check_width(game, count, limits)?;
                break;
            }
        }
        writer.advance(batch.counts.len());

        let steps = &mut self.moves.steps;
        batch.hashes.resize(steps.len(), HashCode::default());
        for (step, hash) in steps.drain(..).zip(&mut batch.hashes) {
            let state = game.canonical(step.state);
            *hash = HashCode::of(&state).with_flag(step.again);
            batch.states.push(state);
        }
        self.moves.clear();
        Ok(())
    }

    /// Finds or adds the state after each move, and empties the batch into `links`.
    #[inline(always)]
    fn look_up_batch(&mut self, game: &impl Game<State = S>, writer: &mut Writer<S>) -> Result<()> {
        let batch = &mut self.batch;
        self.found.resize(batch.states.len(), Link::default());
        let mut states = batch.states.drain(..);

        // A group's lines of the index are fetched one group ahead, and the states that they name just in time.
        let mut groups = batch.hashes.chunks(PREFETCH_GROUP);
        let mut hashes = groups.next().unwrap_or_default();
        writer.prefetch_lines(hashes);
        for links in self.found.chunks_mut(PREFETCH_GROUP) {
            let next_hashes = groups.next().unwrap_or_default();
            writer.prefetch_members(hashes);
            writer.prefetch_lines(next_hashes);
            for ((link, &hash), state) in links.iter_mut().zip(hashes).zip(&mut states) {
                let slot = writer.add(hash, state, |state| list_for(game, state));
                *link = Link::new(slot, hash.flag());
            }
            hashes = next_hashes;
        }

        let links = &mut self.links;
        if game.is_scored() {
            links.add_scored(batch.first, &batch.counts, &self.found, &batch.gains)?;
            batch.gains.clear();
        } else {
            links.add(batch.first, &batch.counts, &self.found)?;
        }
        batch.counts.clear();
        Ok(())
    }
}

/// The list for a new position. In a scored game every one is explored, since only that finds the endings.
#[inline(always)]
pub fn list_for<G: Game>(game: &G, state: &G::State) -> List {
    if game.is_scored() {
        return List::Unfinished;
    }
    List::of(game.outcome(state))
}

/// Appends the moves from a position of a scored game, and their gains or else its last margin.
#[inline(always)]
fn ask_scored<G: Game>(
    game: &G,
    position: &G::State,
    moves: &mut Moves<G::State>,
    gains: &mut Vec<i64>,
) -> Result<()> {
    if game.outcome(position).is_some() {
        return Err(outcome_with_scores(&describe(game, position)));
    }
    let before = moves.steps.len();
    moves.ask_more(game, position)?;
    if moves.steps.len() == before {
        gains.push(game.score(position));
    }
    gains.extend((before..moves.steps.len()).map(|index| moves.gain(index)));
    Ok(())
}

/// Catches a `canonical` that is not idempotent, under which look-ups would fail. `stored` has been through it once.
#[inline(always)]
pub fn check_canonical<G: Game>(game: &G, stored: &G::State) -> Result<()> {
    if game.canonical(stored.clone()) == *stored {
        return Ok(());
    }
    Err(Error::new(
        ErrorKind::Rules,
        "canonical changes a state that it has returned: it must pick one form among symmetric states",
    ))
}

/// Refuses a position with too many moves.
fn check_width<G: Game>(game: &G, moves: usize, limits: &Limits) -> Result<()> {
    // A state is held as a step, with a flag that is padded to a word or so, and again in the batch.
    let states = 2 * size_of::<G::State>() + size_of::<u32>();
    // A gain is held beside the step, in the batch, and beside the edge.
    let gains = usize::from(game.is_scored()) * 3 * size_of::<i64>();
    let per_move = states + gains + size_of::<HashCode>() + size_of::<Link>() + size_of::<Edge>();
    if moves <= Cell::MAX as usize && limits.fits(moves as u64 * per_move as u64) {
        return Ok(());
    }
    Err(Error::limit(
        "one position has more moves than the memory budget allows, or than 2^30,",
    ))
}
