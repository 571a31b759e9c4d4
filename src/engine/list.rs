//! The forward pass: lists every reachable position and the moves between them.
//!
//! It works in rounds. First each shard asks the rules about its oldest unexplored positions, and mails every next
//! state to the shard that owns it. Then each shard looks up its mail, adds what is new, and replies with slots. The
//! replies become edges at the start of the next round. Nothing is shared within a step, so no step needs a lock.
//!
//! Edges into finished positions, and out of wins in 1, are used on the spot and not kept. What remains costs 4 bytes
//! an edge and 4 an unfinished position, besides the table.

use std::time::{Duration, Instant};

use bytemuck::Zeroable;

use super::game::{Game, Moves};
use super::settle::Cell;
use super::table::{BATCH, MOST_SHARDS, Shard, Slot, hash, shard_of, shards_for};
use super::watch::Watch;
use crate::board::Arcs;
use crate::error::{Error, Result};
use crate::machine::buffer::reserve;
use crate::machine::simd::tuned;
use crate::machine::threads;
use crate::value::Outcome;

/// A shard's share of a round: so many moves, or so much time. The time bounds how late a limit can be noticed.
const MOVES: usize = if cfg!(test) { 8 } else { 1 << 15 };
const SLICE: Duration = Duration::from_millis(4);
/// The work that is worth another thread.
const GRAIN: Duration = if cfg!(test) { Duration::from_nanos(1) } else { Duration::from_micros(200) };

/// The moves of one shard's unfinished positions, in their order.
#[derive(Default)]
pub struct Links {
    /// Each position's value if that is plain already, or else how many edges it has.
    pub cells: Vec<Cell>,
    /// Twice the next position's id, plus 1 if the turn is kept. An id is `place * shards + shard`.
    edges: Vec<u32>,
}

struct Mail<S> {
    states: Vec<(u64, S)>,
    replies: Vec<Slot>,
}

impl<S> Default for Mail<S> {
    fn default() -> Self {
        Self { states: Vec::new(), replies: Vec::new() }
    }
}

#[repr(align(128))] // Neighbours belong to other threads.
struct Worker<S> {
    shard: Shard<S>,
    links: Links,
    moves: Moves<S>,
    /// For each position of this round its number of moves, and for each move twice its shard, plus 1 if it keeps the turn.
    counts: Vec<u32>,
    routes: Vec<u8>,
    outbox: Vec<Mail<S>>,
    /// Other shards' mail, with the sender.
    inbox: Vec<(usize, Mail<S>)>,
}

type Listing<S> = (Vec<Shard<S>>, Vec<Links>);

pub fn list<G: Game>(
    game: &G,
    starts: impl IntoIterator<Item = G::State>,
    watch: &mut Watch,
) -> Result<Listing<G::State>> {
    const STAGE: &str = "listing positions";
    let shards = shards_for(watch.limits.threads);
    let mut workers: Vec<_> = (0..shards).map(|_| Worker::new(shards)).collect();
    for (index, start) in starts.into_iter().enumerate() {
        let start = game.canonical(start);
        let (hash, mut replies) = (hash(&start), Vec::new());
        let shard = &mut workers[shard_of(hash, shards)].shard;
        shard.make_room(1).and_then(|()| look_up(game, shard, &mut vec![(hash, start)], &mut replies))?;
        if index % 1024 == 1023 {
            watch.check(STAGE, 0, index, workers.iter().map(Worker::bytes).sum())?;
        }
    }
    let mut pace = Duration::ZERO;
    loop {
        let (began, waiting) = (Instant::now(), workers.iter().map(Worker::waiting).sum::<usize>());
        let work = (pace.as_nanos() * waiting as u128).min(1 << 30) as usize;
        let threads = watch.limits.threads_for(work, GRAIN.as_nanos() as usize);
        let busy = workers.iter_mut().filter(|worker| worker.waiting() + worker.counts.len() > 0);
        let explored = threads::map(threads, busy, |worker| {
            tuned(
                #[inline(always)]
                || worker.link().and_then(|()| worker.explore(game)),
            )
        });
        let explored = explored.into_iter().sum::<Result<usize>>().map_err(|error| watch.explain(error))?;
        if explored == 0 {
            return Ok(workers.into_iter().map(|worker| (worker.shard, worker.links)).unzip());
        }
        for from in 0..shards {
            for to in 0..if workers[from].routes.is_empty() { 0 } else { shards } {
                if !workers[from].outbox[to].states.is_empty() {
                    let mail = std::mem::take(&mut workers[from].outbox[to]);
                    workers[to].inbox.push((from, mail));
                }
            }
        }
        let found: usize = workers.iter().map(|worker| worker.shard.len()).sum();
        watch.check(STAGE, found + explored - waiting, found, workers.iter().map(Worker::bytes).sum())?;
        let busy = workers.iter_mut().filter(|worker| !worker.inbox.is_empty());
        let received = threads::map(threads, busy, |worker| {
            tuned(
                #[inline(always)]
                || worker.receive(game),
            )
        });
        received.into_iter().collect::<Result<()>>().map_err(|error| watch.explain(error))?;
        for to in 0..shards {
            while let Some((from, mail)) = workers[to].inbox.pop() {
                workers[from].outbox[to] = mail;
            }
        }
        pace = began.elapsed() / explored as u32;
    }
}

impl<S: Eq + std::hash::Hash> Worker<S> {
    fn new(shards: usize) -> Self {
        let (links, counts, routes, inbox) = Default::default();
        let outbox = (0..shards).map(|_| Mail::default()).collect();
        Self { shard: Shard::new(shards), links, moves: Moves::new(), counts, routes, outbox, inbox }
    }

    /// How many positions are yet to be explored.
    fn waiting(&self) -> usize {
        self.shard.states[0].len() - self.links.cells.len() - self.counts.len()
    }

    fn incoming(&self) -> usize {
        self.inbox.iter().map(|(_, mail)| mail.states.len()).sum()
    }

    /// The memory that it needs to get through its mail.
    fn bytes(&self) -> usize {
        let incoming = self.incoming();
        self.shard.state_bytes()
            + self.shard.index_bytes(incoming)
            + self.links.bytes()
            + incoming * size_of::<(u64, S)>()
    }

    /// Mails the next states of some positions, and returns how many positions those were.
    #[inline(always)]
    fn explore(&mut self, game: &impl Game<State = S>) -> Result<usize> {
        let mut began = None;
        for (index, state) in self.shard.states[0][self.links.cells.len()..].iter().enumerate() {
            let look_at_clock = index % 256 == 0 && index > 0 || index.is_power_of_two();
            if self.routes.len() + index >= MOVES
                || look_at_clock && began.get_or_insert_with(Instant::now).elapsed() > SLICE
            {
                break;
            }
            self.moves.ask(game, state)?;
            if self.moves.list.len() > Cell::MOST as usize {
                return Err(Error::limit("the limit of 2^30 moves from one position was reached"));
            }
            self.counts.push(self.moves.list.len() as u32);
            let outbox = &mut self.outbox[..];
            self.routes.extend(self.moves.list.drain(..).map(|(next, again)| {
                let next = game.canonical(next);
                let hash = hash(&next);
                let shard = shard_of(hash, outbox.len());
                outbox[shard].states.push((hash, next));
                2 * shard as u8 + u8::from(again)
            }));
        }
        Ok(self.counts.len())
    }

    #[inline(always)]
    fn receive(&mut self, game: &impl Game<State = S>) -> Result<()> {
        self.shard.make_room(self.incoming())?;
        for (_, mail) in &mut self.inbox {
            look_up(game, &mut self.shard, &mut mail.states, &mut mail.replies)?;
        }
        Ok(())
    }

    /// Turns the last round's replies into cells and edges.
    #[inline(always)]
    fn link(&mut self) -> Result<()> {
        // Bits of `seen`: twice the kind of a next position, plus 1 if the turn is kept.
        const WINNING: u32 = 1 << 2 | 1 << 7;
        const DRAWING: u32 = 1 << 4 | 1 << 5;
        let Links { cells, edges } = &mut self.links;
        reserve(cells, self.counts.len()).and(reserve(edges, self.routes.len()))?;
        let (mut replies, shards) = ([[].as_slice(); MOST_SHARDS], self.outbox.len());
        replies.iter_mut().zip(&self.outbox).for_each(|(replies, mail)| *replies = &mail.replies);
        let (mut kept, mut routes) = (edges.len(), &self.routes[..]);
        edges.resize(kept + routes.len(), 0);
        for count in self.counts.drain(..) {
            let (first, mut seen) = (kept, 0);
            for &route in routes.split_off(..count as usize).unwrap_or_default() {
                let slot =
                    *replies[usize::from(route / 2) % MOST_SHARDS].split_off_first().expect("every state gets a reply");
                edges[kept] = (slot.place() * 2 * shards + usize::from(route)) as u32;
                kept += usize::from(slot.kind() == 0);
                seen |= 1 << (2 * slot.kind() as u8 + route % 2);
            }
            if seen & WINNING != 0 {
                kept = first;
            }
            cells.push(match (kept - first) as u32 {
                _ if seen & WINNING != 0 => Cell::settled(Outcome::Win, 1),
                0 if seen & DRAWING == 0 => Cell::settled(Outcome::Loss, count.min(1)),
                edges => Cell::open(edges, seen & DRAWING != 0),
            });
        }
        edges.truncate(kept);
        self.routes.clear();
        Ok(())
    }
}

/// Finds or adds each state, a batch at a time from the end. While one batch is settled, the states that the next will
/// be compared with are on their way to the cache, and so are the lines of the index for the one after that.
#[inline(always)]
fn look_up<G: Game>(
    game: &G,
    shard: &mut Shard<G::State>,
    states: &mut Vec<(u64, G::State)>,
    replies: &mut Vec<Slot>,
) -> Result<()> {
    replies.resize(states.len(), Slot::zeroed());
    let mut guessed = states.len();
    states.iter().rev().take(BATCH).for_each(|&(hash, _)| shard.prefetch_line(hash));
    while !states.is_empty() {
        let first = states.len().saturating_sub(BATCH);
        let ahead = first.saturating_sub(BATCH)..guessed;
        for index in ahead.clone().rev() {
            shard.prefetch_line(states[index.saturating_sub(BATCH)].0);
            replies[index] = shard.guess(states[index].0);
        }
        guessed = ahead.start;
        // The states that were guessed wrong move to the front of the batch, without a branch on which they are.
        let (batch, replies, mut missed, mut count) = (&mut states[first..], &mut replies[first..], [0; BATCH], 0);
        for index in 0..batch.len() {
            let found = shard.holds(replies[index], &batch[index].1);
            batch.swap(count, index);
            missed[count % BATCH] = index as u8;
            count += usize::from(!found);
        }
        states.truncate(first + count);
        for ((hash, state), index) in states.drain(first..).zip(missed) {
            replies[usize::from(index)] = match shard.find(hash, &state) {
                Some(slot) => slot,
                None => {
                    let outcome = game.outcome(&state);
                    shard.insert(hash, state, outcome)?
                }
            };
        }
    }
    Ok(())
}

impl Links {
    pub fn bytes(&self) -> usize {
        4 * (self.cells.len() + self.edges.len())
    }
}

/// Every edge turned round: from the next position to twice the one before it, plus 1 if the turn is kept.
pub struct Backwards<'a>(pub &'a [Links]);

impl Arcs for Backwards<'_> {
    fn len(&self) -> usize {
        self.0.iter().map(|links| links.edges.len()).sum()
    }

    fn is_local(&self) -> bool {
        false
    }

    #[inline(always)]
    fn list(&self, part: usize, parts: usize, mut sink: impl FnMut(u32, u32)) {
        for shard in threads::share(self.0.len(), part, parts) {
            let Links { cells, edges } = &self.0[shard];
            let mut edges = &edges[..];
            for (place, cell) in cells.iter().enumerate() {
                for edge in edges.split_off(..cell.edges() as usize).unwrap_or_default() {
                    sink(edge / 2, 2 * (place * self.0.len() + shard) as u32 + edge % 2);
                }
            }
        }
    }
}
