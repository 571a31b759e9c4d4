//! A block while a thread works on it: its unfinished positions, and the best move of each so far.

use std::hint::select_unpredictable;

use super::ask::Worth;
use super::cycles::UNSETTLED;
use super::evaluate::Pass;
use super::partial::PartialBlock;
use crate::engine::Pack;
use crate::engine::faults::{describe, overflow};
use crate::engine::table::file::{Code, Codec, Kind};
use crate::engine::table::plan::BLOCK;
use crate::engine::table::rules::{OUTCOMES, Packed, changed, outcomes};
use crate::error::Result;
use crate::machine::key::Key;
use crate::value::{Outcome, score_of_move};

#[derive(Default)]
pub struct Evaluation<K> {
    codes: Vec<u64>,
    /// For each unfinished position: its key, its place in the block, its best move, and its count of new edges.
    pub keys: Vec<K>,
    places: Vec<u32>,
    pub best: Vec<Worth>,
    pub edges: Vec<u32>,
}

impl<K: Key> Evaluation<K> {
    /// What one of a full block takes.
    pub const BYTES: usize = BLOCK * (size_of::<K>() + 2 * size_of::<u64>() + 2 * size_of::<u32>());

    /// Reads the block, gives the finished positions their codes, and leaves the others in `keys`.
    #[inline(always)]
    pub fn begin<G: Packed<State: Pack<Key = K>>>(
        &mut self,
        pass: &Pass<G>,
        block: &PartialBlock,
        codec: &mut Codec,
    ) -> Result<()> {
        let kind = Kind::new(pass.game.is_scored());
        codec.read_keys(pass.keys, &block.listed.keys, &mut self.keys)?;
        let len = self.keys.len();
        if block.is_new() {
            self.codes.clear();
            self.codes.resize(len, Worth::WORST.code(kind).0);
        } else {
            block.read(codec, &mut self.codes)?;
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

    /// Trades places with another. Once the moves are asked for, only a scored game needs its keys, for its errors.
    pub fn swap(&mut self, other: &mut Self, is_scored: bool) {
        std::mem::swap(self, other);
        if !is_scored {
            std::mem::swap(&mut self.keys, &mut other.keys);
        }
    }

    /// Takes account of a move from `position` into one with this `code`.
    #[inline(always)]
    pub fn take(&mut self, position: usize, again: bool, code: Code) {
        let best = &mut self.best[position];
        *best = Worth::of_move(code, again).max(*best);
    }

    /// The same in a scored game.
    #[inline(always)]
    pub fn take_scored<G: Packed<State: Pack<Key = K>>>(
        &mut self,
        game: &G,
        position: usize,
        gain: i64,
        again: bool,
        code: Code,
    ) -> Result<()> {
        let Some(score) = score_of_move(gain, again, code.score()) else {
            return Err(overflow(&describe(
                game,
                &Pack::unpack(self.keys[position]),
            )));
        };
        self.best[position] = Worth::of_score(score).max(self.best[position]);
        Ok(())
    }

    /// Writes what is known into the block. It `is_done` once all its moves are followed.
    #[inline(always)]
    pub fn keep<'a, G: Packed>(
        &mut self,
        pass: &Pass<'_, 'a, G>,
        block: &mut PartialBlock<'a>,
        is_done: bool,
        codec: &mut Codec,
    ) -> Result<()> {
        let kind = Kind::new(pass.game.is_scored());
        for (&place, best) in self.places.iter().zip(&self.best) {
            self.codes[place as usize] = best.code(kind).0;
        }
        if let Some(cycles) = pass.cycles {
            cycles.count_edges(block.first_id, &self.edges)?;
            if is_done {
                cycles.seed(block.first_id, &self.best)?;
                for &place in &self.places {
                    self.codes[place as usize] = UNSETTLED.0;
                }
            }
        }
        block.write(&self.codes, codec, pass.store)
    }
}

/// The code of a finished position. For one that is not, it means nothing.
#[inline(always)]
pub fn ending(outcome: Option<Outcome>) -> Code {
    let decided = Code::decided(outcome == Some(Outcome::Win), 0);
    select_unpredictable(outcome == Some(Outcome::Draw), Code::DRAW, decided)
}
