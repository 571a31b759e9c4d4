//! One block's part in a pass: asks the rules for its moves again, and keeps each position's best.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::ask::{Ask, Worth};
use super::cycles::{Cycles, UNSETTLED};
use super::edges::Linker;
use super::partial::PartialBlock;
use super::shelf::{Scratch, Shelf};
use crate::engine::faults::{describe, overflow};
use crate::engine::table::crew::Crew;
use crate::engine::table::file::{Code, Codec, Kind, Parts};
use crate::engine::table::rules::{
    BATCH_MOVES, KeyOf, OUTCOMES, Packed, ask_batch, changed, keep, outcomes,
};
use crate::engine::table::sorted::Store;
use crate::engine::{Moves, Pack};
use crate::error::Result;
use crate::machine::key::Key;
use crate::value::{Outcome, score_of_move};

/// What the threads share during a pass.
pub struct Pass<'p, 'a, G: Packed> {
    pub game: &'p G,
    pub crew: &'p Crew<'p>,
    pub keys: &'p Parts,
    pub store: &'a Store,
    pub shelf: &'p Shelf<KeyOf<G>>,
    /// If all moves lead to one other band: a tier of it, which spares asking the rules.
    pub only_tier: Option<u64>,
    pub cycles: Option<&'p Cycles<'p, 'a>>,
}

/// One thread's buffers.
pub struct Worker<S: Pack> {
    codec: Codec,
    keys: Vec<S::Key>,
    codes: Vec<u64>,
    /// For each unfinished position: its place in the block, its best move, and its count of inner moves.
    places: Vec<u32>,
    best: Vec<Worth>,
    edges: Vec<u32>,
    moves: Moves<S>,
    /// For each move of a batch, how many positions' moves begin with it.
    begins: Vec<u32>,
    asks: Vec<Ask<S::Key>>,
    outer: Vec<Ask<S::Key>>,
    scratch: Scratch<S::Key>,
    /// In a scored game: for each move of a batch, its position and its gain.
    origins: Vec<(u32, i64)>,
    /// And for each position of a batch, whether it has a move.
    has_move: Vec<bool>,
}

impl<S: Pack> Default for Worker<S> {
    fn default() -> Self {
        Self {
            codec: Codec::default(),
            keys: Vec::new(),
            codes: Vec::new(),
            places: Vec::new(),
            best: Vec::new(),
            edges: Vec::new(),
            moves: Moves::new(),
            begins: Vec::new(),
            asks: Vec::new(),
            outer: Vec::new(),
            scratch: Scratch::default(),
            origins: Vec::new(),
            has_move: Vec::new(),
        }
    }
}

impl<S: Pack> Worker<S> {
    /// Brings a block up to date. Its inner moves go to the `linker`.
    #[inline(always)]
    pub fn evaluate<'a, G: Packed<State = S>>(
        &mut self,
        pass: &Pass<'_, 'a, G>,
        block: &mut PartialBlock<'a>,
        linker: &mut Linker,
    ) -> Result<()> {
        let kind = Kind::new(pass.game.is_scored());
        self.begin(pass, block, kind)?;
        let first_id = block.first_id;
        block.waits_for = None;
        let mut next = 0;
        while next < self.keys.len() {
            let first = next;
            next += self.ask(pass, first)?;
            let waits_for = match pass.cycles {
                _ if kind == Kind::Scores => {
                    self.score_endings(pass.game, first..next);
                    self.follow_scored(pass, first_id, linker)?
                }
                None => follow(pass.shelf, &self.asks, &mut self.scratch, &mut self.best)?,
                Some(cycles) => self.follow_all(pass, cycles, first_id, linker)?,
            };
            block.waits_for = block.waits_for.max(waits_for);
        }

        for (&place, best) in self.places.iter().zip(&self.best) {
            self.codes[place as usize] = best.code(kind).0;
        }
        if let Some(cycles) = pass.cycles {
            cycles.count_edges(first_id, &self.edges)?;
            if block.waits_for.is_none() {
                cycles.seed(first_id, &self.best)?;
                for &place in &self.places {
                    self.codes[place as usize] = UNSETTLED.0;
                }
            }
        }
        block.write(&self.codes, &mut self.codec, pass.store)
    }

    /// Reads the block, gives the finished positions their codes, and leaves the others in `keys`.
    #[inline(always)]
    fn begin<G: Packed<State = S>>(
        &mut self,
        pass: &Pass<G>,
        block: &PartialBlock,
        kind: Kind,
    ) -> Result<()> {
        self.codec
            .read_keys(pass.keys, &block.listed.keys, &mut self.keys)?;
        let len = self.keys.len();
        if block.is_new() {
            self.codes.clear();
            self.codes.resize(len, Worth::WORST.code(kind).0);
        } else {
            block.read(&mut self.codec, &mut self.codes)?;
        }

        self.places.resize(len, 0);
        let mut unfinished = 0;
        for start in (0..len).step_by(OUTCOMES) {
            let outcomes = outcomes(pass.game, &self.keys[start..]);
            for (code, outcome) in self.codes[start..].iter_mut().zip(outcomes) {
                *code = select_unpredictable(outcome.is_some(), ending(outcome).0, *code);
            }
            for (place, outcome) in (start..len).zip(outcomes) {
                self.keys[unfinished] = self.keys[place];
                self.places[unfinished] = place as u32;
                unfinished += usize::from(outcome.is_none());
            }
        }
        if kind == Kind::Scores && unfinished < len {
            return Err(changed());
        }
        self.keys.truncate(unfinished);
        self.places.truncate(unfinished);

        let so_far = |&place: &u32| Worth::of(Code(self.codes[place as usize]), kind);
        self.best.clear();
        self.best.extend(self.places.iter().map(so_far));
        if pass.cycles.is_some() {
            if unfinished != block.listed.unfinished as usize {
                return Err(changed());
            }
            self.edges.clear();
            self.edges.resize(unfinished, 0);
        }
        Ok(())
    }

    /// Fills `asks` from a few positions, starting at `first`, and returns how many those are.
    #[inline(always)]
    fn ask<G: Packed<State = S>>(&mut self, pass: &Pass<G>, first: usize) -> Result<usize> {
        let game = pass.game;
        let begins = &mut self.begins;
        begins.clear();
        begins.resize(BATCH_MOVES, 0);
        let positions = &self.keys[first..];
        let mark = |step: usize| begins[step] += 1;
        let asked = ask_batch(game, positions, &mut self.moves, pass.crew, mark)?;

        let steps = &mut self.moves.steps;
        begins.resize(steps.len(), 0);
        let blank = Ask {
            key: Key::ZERO,
            tier: 0,
            from: 0,
            again: false,
        };
        self.asks.resize(steps.len(), blank);
        let mut begun = first as u32;
        for ((ask, &begins), step) in self.asks.iter_mut().zip(&*begins).zip(steps.drain(..)) {
            let state = game.canonical(step.state);
            begun += begins;
            *ask = Ask {
                key: state.pack(),
                tier: pass.only_tier.unwrap_or_else(|| game.tier(&state)),
                from: begun - 1,
                again: step.again,
            };
        }
        Ok(asked)
    }

    /// Follows the moves of a band that has inner ones. Of those, only the moves between unfinished positions are kept
    /// as edges, and none from a win in 1.
    #[inline(always)]
    fn follow_all<G: Packed<State = S>>(
        &mut self,
        pass: &Pass<G>,
        cycles: &Cycles,
        first_id: u64,
        linker: &mut Linker,
    ) -> Result<Option<usize>> {
        self.outer.clone_from(&self.asks);
        keep(&mut self.outer, |ask| ask.tier > cycles.last_tier);
        let outer_wait = follow(pass.shelf, &self.outer, &mut self.scratch, &mut self.best)?;
        if !self.outer.is_empty() {
            keep(&mut self.asks, |ask| ask.tier <= cycles.last_tier);
        }

        let best = &mut self.best[..];
        keep(
            &mut self.asks,
            #[inline(always)]
            |ask| {
                let outcome = pass.game.outcome(&S::unpack(ask.key));
                let worth = Worth::of_move(ending(outcome), ask.again);
                let worth = select_unpredictable(outcome.is_some(), worth, Worth::WORST);
                best[ask.from as usize] = worth.max(best[ask.from as usize]);
                outcome.is_none()
            },
        );
        keep(&mut self.asks, |ask| {
            best[ask.from as usize] != Worth::WIN_IN_ONE
        });

        let link = |asks: &[Ask<S::Key>], mut ids: &[u64]| {
            for alike in asks.chunk_by(|a, b| a.from == b.from) {
                let ids = ids.split_off(..alike.len()).unwrap_or_default();
                let moves = alike.iter().zip(ids).map(|(ask, &id)| (id, ask.again));
                let from = alike[0].from;
                let source = first_id + u64::from(from);
                self.edges[from as usize] += linker.link(source, moves)?;
            }
            Ok(())
        };
        let inner_wait = pass.shelf.look_up(&self.asks, &mut self.scratch, link)?;
        Ok(outer_wait.max(inner_wait))
    }

    /// Gives the positions of a `batch` that have no move their last margins.
    #[inline(always)]
    fn score_endings<G: Packed<State = S>>(&mut self, game: &G, batch: Range<usize>) {
        self.has_move.clear();
        self.has_move.resize(batch.len(), false);
        for ask in &self.asks {
            self.has_move[ask.from as usize - batch.start] = true;
        }
        for (position, &has_move) in batch.zip(&self.has_move) {
            if !has_move {
                self.best[position] = Worth::of_score(game.score(&S::unpack(self.keys[position])));
            }
        }
    }

    /// Follows the moves of a scored game. Every inner one is kept as an edge, since any may overflow or close a cycle.
    #[inline(always)]
    fn follow_scored<G: Packed<State = S>>(
        &mut self,
        pass: &Pass<G>,
        first_id: u64,
        linker: &mut Linker,
    ) -> Result<Option<usize>> {
        self.origins.resize(self.asks.len(), (0, 0));
        for (number, (ask, origin)) in self.asks.iter_mut().zip(&mut self.origins).enumerate() {
            *origin = (ask.from, self.moves.gain(number));
            ask.from = number as u32;
        }
        let origins = &self.origins[..];
        let position_of = |ask: &Ask<S::Key>| origins[ask.from as usize].0 as usize;
        let gain_of = |ask: &Ask<S::Key>| origins[ask.from as usize].1;

        let mut link = |asks: &[Ask<S::Key>], mut ids: &[u64]| {
            for alike in asks.chunk_by(|a, b| position_of(a) == position_of(b)) {
                let ids = ids.split_off(..alike.len()).unwrap_or_default();
                let moves = alike
                    .iter()
                    .zip(ids)
                    .map(|(ask, &id)| (id, ask.again, gain_of(ask)));
                let position = position_of(&alike[0]);
                self.edges[position] += linker.link_scored(first_id + position as u64, moves)?;
            }
            Ok(())
        };
        let mut score = |asks: &[Ask<S::Key>], codes: &[u64]| {
            for (ask, &code) in asks.iter().zip(codes) {
                let position = position_of(ask);
                let Some(score) = score_of_move(gain_of(ask), ask.again, Code(code).score()) else {
                    let state = S::unpack(self.keys[position]);
                    return Err(overflow(&describe(pass.game, &state)));
                };
                self.best[position] = Worth::of_score(score).max(self.best[position]);
            }
            Ok(())
        };
        // Each answer is about one slice, so about one band.
        let answer = |asks: &[Ask<S::Key>], found: &[u64]| match pass.cycles {
            Some(cycles) if asks[0].tier <= cycles.last_tier => link(asks, found),
            _ => score(asks, found),
        };
        pass.shelf.look_up(&self.asks, &mut self.scratch, answer)
    }
}

/// Follows moves into solved bands, as far as their slices are open. Returns the first slice that is not.
#[inline(always)]
fn follow<K: Key>(
    shelf: &Shelf<K>,
    asks: &[Ask<K>],
    scratch: &mut Scratch<K>,
    best: &mut [Worth],
) -> Result<Option<usize>> {
    shelf.look_up(
        asks,
        scratch,
        #[inline(always)]
        |asks, codes| {
            for (ask, &code) in asks.iter().zip(codes) {
                let best = &mut best[ask.from as usize];
                *best = Worth::of_move(Code(code), ask.again).max(*best);
            }
            Ok(())
        },
    )
}

/// The code of a finished position. For one that is not, it means nothing.
#[inline(always)]
fn ending(outcome: Option<Outcome>) -> Code {
    let decided = Code::decided(outcome == Some(Outcome::Win), 0);
    select_unpredictable(outcome == Some(Outcome::Draw), Code::DRAW, decided)
}
