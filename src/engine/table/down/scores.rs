//! The scores of a band whose moves may stay in it.
//!
//! Each starts as that of the best move out of the band, and rises with each *offer*: the worth of an inner move, once
//! the position that it leads to is settled. Offers to scores on disk wait for the end of their layer, as updates do.

use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use super::border::Border;
use super::column::{Column, PREFETCH_DISTANCE, Shared};
use super::edges::Edges;
use crate::engine::faults::{overflow, scored_cycle};
use crate::engine::table::file::Code;
use crate::engine::table::plan::BLOCK;
use crate::engine::table::rules::{changed, keep};
use crate::engine::table::sorted::{Merger, Piece, Queue};
use crate::error::{Error, Result};
use crate::machine::buffer::prefetch;
use crate::machine::key::Key;

/// A list of offers has at most one part in so many of the keys that a thread sorts at once.
const OFFERS_DIVISOR: usize = 4;

const NO_OVERFLOW: u64 = u64::MAX;

/// Shows the position with an id, for an error.
pub type Describe<'d> = &'d (dyn Fn(u64) -> Result<String> + Sync);

#[derive(Clone, Copy)]
pub struct Offer {
    pub id: u64,
    pub score: i64,
}

impl Shared for &[AtomicI64] {
    type Entry = i64;

    #[inline(always)]
    fn load(self, id: usize) -> i64 {
        self[id].load(Relaxed)
    }

    #[inline(always)]
    fn store(self, id: usize, score: i64) {
        self[id].store(score, Relaxed);
    }
}

pub struct Scores<'c, 'a> {
    pub column: Column<&'c [AtomicI64]>,
    ids: u64,
    /// Offers to scores on disk. A key is an id, and below it the code of a score in `code_bits`.
    deferred: Queue<'a, u64>,
    code_bits: u32,
    /// The least number of a position with a move whose worth does not fit, or `NO_OVERFLOW`.
    overflowed: AtomicU64,
    border: &'c Border<'a>,
    describe: Describe<'c>,
}

impl<'c, 'a> Scores<'c, 'a> {
    pub fn new(
        ids: u64,
        column: Column<&'c [AtomicI64]>,
        merger: &'a Merger<'a, u64>,
        border: &'c Border<'a>,
        describe: Describe<'c>,
    ) -> Self {
        Self {
            column,
            ids,
            deferred: Queue::new(merger),
            code_bits: u64::BITS - ids.bit_len().max(1),
            overflowed: AtomicU64::new(NO_OVERFLOW),
            border,
            describe,
        }
    }

    /// The most offers that a thread should hold.
    pub fn max_offers(&self) -> usize {
        self.deferred.merger.store.sort_keys / OFFERS_DIVISOR
    }

    /// Empties `offers` into the scores. Threads may do so at once.
    pub fn raise(&self, offers: &mut Vec<Offer>) -> Result<()> {
        let near = self.column.near;
        for (index, offer) in offers.iter().enumerate() {
            if let Some(ahead) = offers.get(index + PREFETCH_DISTANCE) {
                prefetch(near, ahead.id as usize);
            }
            if !self.column.is_on_disk(offer.id) {
                near[offer.id as usize].fetch_max(offer.score, Relaxed);
            }
        }
        if !self.column.is_all_in_memory() {
            keep(offers, |offer| self.column.is_on_disk(offer.id));
            self.defer(offers)?;
        }
        offers.clear();
        Ok(())
    }

    /// The offers whose scores are too large for a key cannot wait.
    fn defer(&self, offers: &[Offer]) -> Result<()> {
        let mut large = Vec::new();
        self.deferred.fill(|sorter| {
            for &offer in offers {
                let Code(code) = Code::of_score(offer.score);
                if code.bit_len() <= self.code_bits {
                    sorter.push(0, offer.id << self.code_bits | code)?;
                } else {
                    large.push(offer);
                }
            }
            Ok(())
        })?;
        large.sort_unstable_by_key(|offer| offer.id);
        self.raise_on_disk(&large)
    }

    /// Acts on the offers that wait. No thread may be making any.
    pub fn apply_deferred(&self) -> Result<()> {
        let Some((_, keys)) = self.deferred.pop()? else {
            return Ok(());
        };
        let offer_of = |key: u64| Offer {
            id: key >> self.code_bits,
            score: Code(key & u64::mask(self.code_bits)).score(),
        };
        let work = |piece: Piece<u64>| {
            let mut keys = Vec::new();
            piece.read(&mut keys)?;
            self.raise_on_disk(&Vec::from_iter(keys.into_iter().map(offer_of)))
        };
        let crew = self.deferred.merger.crew;
        crew.run(keys.len(), keys.pieces(self.max_offers()), work, Ok)
    }

    /// Their ids ascend.
    fn raise_on_disk(&self, offers: &[Offer]) -> Result<()> {
        let raise = |offer: &Offer, score: &mut i64| *score = offer.score.max(*score);
        self.column.update_on_disk(offers, |offer| offer.id, raise)
    }

    /// Notes a position with a move whose worth does not fit.
    #[cold]
    pub fn note_overflow(&self, number: u64) {
        self.overflowed.fetch_min(number, Relaxed);
    }

    /// Fails if any host has noted one.
    pub fn refuse_overflow(&self) -> Result<()> {
        let own = Some(self.overflowed.load(Relaxed)).filter(|&number| number != NO_OVERFLOW);
        match self.border.numbering.party.least(own)? {
            Some(number) => Err(overflow(&self.show(number)?)),
            None => Ok(()),
        }
    }

    /// The error for positions that can never be settled, given just the `edges` between those. It spoils the scores.
    #[cold]
    pub fn cycle<E: Key>(&self, edges: &Edges<E>) -> Result<Error> {
        let start = self.point_along(edges)?;
        let number = self.walk_onto_cycle(start)?;
        Ok(scored_cycle(&self.show(number)?))
    }

    /// A position, as its host describes it.
    fn show(&self, number: u64) -> Result<String> {
        let numbering = &self.border.numbering;
        let own = numbering.own_id(number).map(self.describe).transpose()?;
        Ok(numbering.party.gather(own)?.into_iter().flatten().collect())
    }

    /// Replaces the score of each edge's source by the number of one of its targets, and returns a source. Every target
    /// is a source too, or it would be settled.
    fn point_along<E: Key>(&self, edges: &Edges<E>) -> Result<u64> {
        for first in (0..self.ids).step_by(BLOCK) {
            let len = (self.ids - first).min(BLOCK as u64);
            self.column.write(first, &vec![0; len as usize])?;
        }
        let numbering = &self.border.numbering;
        let mut start = None;
        edges.visit_all(self.max_offers(), |edges| {
            start = edges.first().map(|&(source, _)| source);
            let pointer = |&(source, target): &(u64, u64)| Offer {
                id: source,
                score: (numbering.first() + target) as i64,
            };
            let mut pointers = edges.iter().map(pointer).collect();
            self.border.export(&mut pointers)?;
            self.raise(&mut pointers)
        })?;
        self.border.import(|pointers| self.raise(pointers))?;
        self.apply_deferred()?;
        numbering.party.least(start)?.ok_or_else(changed)
    }

    /// Follows the pointers until it is back at a mark. Each host takes the walk as far as it stays on that host.
    fn walk_onto_cycle(&self, start: u64) -> Result<u64> {
        let numbering = &self.border.numbering;
        let mut walk = Walk::new(start);
        while !walk.is_back {
            let host = numbering.host_of(walk.at);
            while !walk.is_back
                && let Some(id) = numbering.own_id(walk.at)
            {
                self.deferred.merger.crew.check()?;
                walk.step_to(self.column.read(id, 1)?[0] as u64);
            }
            walk = numbering.party.gather(walk)?[host];
        }
        Ok(walk.at)
    }
}

/// A walk with a mark, which moves up after twice as many steps each time (Brent).
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Walk {
    at: u64,
    mark: u64,
    steps: u64,
    is_back: bool,
}

impl Walk {
    fn new(start: u64) -> Self {
        Self {
            at: start,
            mark: start,
            steps: 0,
            is_back: false,
        }
    }

    fn step_to(&mut self, next: u64) {
        self.at = next;
        self.is_back = next == self.mark;
        self.steps += 1;
        if self.steps.is_power_of_two() {
            self.mark = next;
        }
    }
}
