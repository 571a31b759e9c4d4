//! One block's part in a pass: asks the rules for its moves again, and keeps each position's best.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::ask::{Ask, Worth};
use super::cycles::Cycles;
use super::edges::Linker;
use super::evaluation::{Evaluation, ending};
use super::partial::PartialBlock;
use super::shelf::{Scratch, Shelf};
use crate::engine::table::crew::Crew;
use crate::engine::table::file::{Code, Codec, Parts};
use crate::engine::table::rules::{BATCH_MOVES, KeyOf, Packed, ask_batch, keep};
use crate::engine::table::sorted::Store;
use crate::engine::{Moves, Pack};
use crate::error::Result;
use crate::machine::key::Key;

/// What the threads share during the passes over a band.
pub struct Pass<'p, 'a, G: Packed> {
    pub game: &'p G,
    pub crew: &'p Crew<'p>,
    pub keys: &'p Parts,
    pub store: &'a Store,
    /// The bytes that the shelf's maps may take.
    pub map_room: usize,
    /// If all moves lead to one other band: a tier of it, which spares asking the rules.
    pub only_tier: Option<u64>,
    pub cycles: Option<&'p Cycles<'p, 'a>>,
}

impl<G: Packed> Pass<'_, '_, G> {
    /// Reports a block whose moves are all followed.
    pub fn count_done(&self, block: &PartialBlock) {
        // Where there are cycles, settling them counts as the other half of the work.
        let parts = if self.cycles.is_some() { 2 } else { 1 };
        self.crew.advance(u64::from(block.listed.keys.len) / parts);
    }
}

/// One thread's buffers.
pub struct Worker<S: Pack> {
    pub codec: Codec,
    pub evaluation: Evaluation<S::Key>,
    pub moves: Moves<S>,
    /// For each move of a batch, how many positions' moves begin with it.
    begins: Vec<u32>,
    pub asks: Vec<Ask<S::Key>>,
    pub outer: Vec<Ask<S::Key>>,
    pub scratch: Scratch<S::Key>,
    /// In a scored game: for each move of a batch, its position and its gain.
    origins: Vec<(u32, i64)>,
    /// And for each position of a batch, whether it has a move.
    has_move: Vec<bool>,
}

impl<S: Pack> Default for Worker<S> {
    fn default() -> Self {
        Self {
            codec: Codec::default(),
            evaluation: Evaluation::default(),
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
        shelf: &Shelf<KeyOf<G>>,
        block: &mut PartialBlock<'a>,
        linker: &mut Linker,
    ) -> Result<()> {
        self.evaluation.begin(pass, block, &mut self.codec)?;
        let first_id = block.first_id;
        block.waits_for = None;
        let mut next = 0;
        while next < self.evaluation.keys.len() {
            next += self.ask(pass, next)?;
            let waits_for = match pass.cycles {
                _ if pass.game.is_scored() => self.follow_scored(pass, shelf, first_id, linker)?,
                None => follow(shelf, &self.asks, &mut self.scratch, &mut self.evaluation)?,
                Some(cycles) => self.follow_all(pass.game, shelf, cycles, first_id, linker)?,
            };
            block.waits_for = block.waits_for.max(waits_for);
        }
        let is_done = block.waits_for.is_none();
        self.evaluation.keep(pass, block, is_done, &mut self.codec)
    }

    /// Fills `asks` from a few positions, starting at `first`, and returns how many those are.
    #[inline(always)]
    pub fn ask<G: Packed<State = S>>(&mut self, pass: &Pass<G>, first: usize) -> Result<usize> {
        let game = pass.game;
        let begins = &mut self.begins;
        begins.clear();
        begins.resize(BATCH_MOVES, 0);
        let positions = &self.evaluation.keys[first..];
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
        if game.is_scored() {
            self.score_endings(game, first..first + asked);
        }
        Ok(asked)
    }

    /// Takes the moves that lead above `last_tier` out of `asks`, and makes them `outer`.
    #[inline(always)]
    pub fn set_outer_apart(&mut self, last_tier: u64) {
        self.outer.clone_from(&self.asks);
        keep(&mut self.outer, |ask| ask.tier > last_tier);
        if !self.outer.is_empty() {
            keep(&mut self.asks, |ask| ask.tier <= last_tier);
        }
    }

    /// Follows the `asks` that lead to finished positions, and drops them with those from a win in 1.
    #[inline(always)]
    pub fn drop_needless_asks<G: Packed<State = S>>(&mut self, game: &G) {
        let best = &mut self.evaluation.best[..];
        keep(
            &mut self.asks,
            #[inline(always)]
            |ask| {
                let outcome = game.outcome(&S::unpack(ask.key));
                let worth = Worth::of_move(ending(outcome), ask.again);
                let worth = select_unpredictable(outcome.is_some(), worth, Worth::WORST);
                best[ask.from as usize] = worth.max(best[ask.from as usize]);
                outcome.is_none()
            },
        );
        keep(&mut self.asks, |ask| {
            best[ask.from as usize] != Worth::WIN_IN_ONE
        });
    }

    /// Follows the moves of a band that has inner ones, which become edges.
    #[inline(always)]
    fn follow_all<G: Packed<State = S>>(
        &mut self,
        game: &G,
        shelf: &Shelf<S::Key>,
        cycles: &Cycles,
        first_id: u64,
        linker: &mut Linker,
    ) -> Result<Option<usize>> {
        self.set_outer_apart(cycles.last_tier);
        let outer_wait = follow(shelf, &self.outer, &mut self.scratch, &mut self.evaluation)?;
        self.drop_needless_asks(game);

        let link = |asks: &[Ask<S::Key>], mut ids: &[u64]| {
            for alike in asks.chunk_by(|a, b| a.from == b.from) {
                let ids = ids.split_off(..alike.len()).unwrap_or_default();
                let moves = alike.iter().zip(ids).map(|(ask, &id)| (id, ask.again));
                let from = alike[0].from;
                let source = first_id + u64::from(from);
                self.evaluation.edges[from as usize] += linker.link(source, moves)?;
            }
            Ok(())
        };
        let inner_wait = shelf.look_up(&self.asks, &mut self.scratch, link)?;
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
                let state = S::unpack(self.evaluation.keys[position]);
                self.evaluation.best[position] = Worth::of_score(game.score(&state));
            }
        }
    }

    /// Follows the moves of a scored game. Every inner one is kept as an edge, since any may overflow or close a cycle.
    #[inline(always)]
    fn follow_scored<G: Packed<State = S>>(
        &mut self,
        pass: &Pass<G>,
        shelf: &Shelf<S::Key>,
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

        let mut link = |asks: &[Ask<S::Key>], mut ids: &[u64], edges: &mut [u32]| {
            for alike in asks.chunk_by(|a, b| position_of(a) == position_of(b)) {
                let ids = ids.split_off(..alike.len()).unwrap_or_default();
                let moves = alike
                    .iter()
                    .zip(ids)
                    .map(|(ask, &id)| (id, ask.again, gain_of(ask)));
                let position = position_of(&alike[0]);
                edges[position] += linker.link_scored(first_id + position as u64, moves)?;
            }
            Ok(())
        };
        let score = |asks: &[Ask<S::Key>], codes: &[u64], evaluation: &mut Evaluation<S::Key>| {
            for (ask, &code) in asks.iter().zip(codes) {
                evaluation.take_scored(
                    pass.game,
                    position_of(ask),
                    gain_of(ask),
                    ask.again,
                    Code(code),
                )?;
            }
            Ok(())
        };
        // Each answer is about one slice, so about one band.
        let answer = |asks: &[Ask<S::Key>], found: &[u64]| match pass.cycles {
            Some(cycles) if asks[0].tier <= cycles.last_tier => {
                link(asks, found, &mut self.evaluation.edges)
            }
            _ => score(asks, found, &mut self.evaluation),
        };
        shelf.look_up(&self.asks, &mut self.scratch, answer)
    }
}

/// Follows moves into solved bands, as far as their slices are open. Returns the first slice that is not.
#[inline(always)]
pub fn follow<K: Key>(
    shelf: &Shelf<K>,
    asks: &[Ask<K>],
    scratch: &mut Scratch<K>,
    evaluation: &mut Evaluation<K>,
) -> Result<Option<usize>> {
    shelf.look_up(
        asks,
        scratch,
        #[inline(always)]
        |asks, codes| {
            for (ask, &code) in asks.iter().zip(codes) {
                evaluation.take(ask.from as usize, ask.again, Code(code));
            }
            Ok(())
        },
    )
}
