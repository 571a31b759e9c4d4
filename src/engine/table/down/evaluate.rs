//! One block's part in a pass: asks the rules for its moves again, and keeps each position's best.

use std::hint::select_unpredictable;

use super::ask::{Ask, Worth};
use super::cycles::{Cycles, UNSETTLED};
use super::partial::PartialBlock;
use super::shelf::{Scratch, Shelf};
use crate::engine::table::crew::Crew;
use crate::engine::table::file::{Code, Codec, Parts};
use crate::engine::table::rules::{
    BATCH_MOVES, KeyOf, OUTCOMES, Packed, ask_batch, changed, keep, outcomes,
};
use crate::engine::table::sorted::{Sorter, Store};
use crate::engine::{Moves, Pack};
use crate::error::Result;
use crate::machine::key::Key;
use crate::value::Outcome;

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
    targets: Vec<(u64, bool)>,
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
            targets: Vec::new(),
        }
    }
}

impl<S: Pack> Worker<S> {
    /// Brings a block up to date. Its inner moves go to `edges`.
    #[inline(always)]
    pub fn evaluate<'a, G: Packed<State = S>>(
        &mut self,
        pass: &Pass<'_, 'a, G>,
        block: &mut PartialBlock<'a>,
        edges: &mut Sorter<u64>,
    ) -> Result<()> {
        self.begin(pass, block)?;
        let first_id = block.first_id;
        block.waits_for = None;
        let mut next = 0;
        while next < self.keys.len() {
            next += self.ask(pass, next)?;
            let waits_for = match pass.cycles {
                None => follow(pass.shelf, &self.asks, &mut self.scratch, &mut self.best)?,
                Some(cycles) => self.follow_all(pass, cycles, first_id, edges)?,
            };
            block.waits_for = block.waits_for.max(waits_for);
        }

        for (&place, best) in self.places.iter().zip(&self.best) {
            self.codes[place as usize] = best.code().0;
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
    fn begin<G: Packed<State = S>>(&mut self, pass: &Pass<G>, block: &PartialBlock) -> Result<()> {
        self.codec
            .read_keys(pass.keys, &block.listed.keys, &mut self.keys)?;
        let len = self.keys.len();
        if block.is_new() {
            self.codes.clear();
            self.codes.resize(len, Worth::WORST.code().0);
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
        self.keys.truncate(unfinished);
        self.places.truncate(unfinished);

        let so_far = |&place: &u32| Worth::of(Code(self.codes[place as usize]));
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
        edges: &mut Sorter<u64>,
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
                self.edges[from as usize] +=
                    cycles.link(source, moves, &mut self.targets, edges)?;
            }
            Ok(())
        };
        let inner_wait = pass.shelf.look_up(&self.asks, &mut self.scratch, link)?;
        Ok(outer_wait.max(inner_wait))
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
