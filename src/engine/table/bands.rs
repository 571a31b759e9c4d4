//! Gathers small tiers into bands, so that what a band costs in time, memory and the file is spread over many
//! positions. A band of several tiers is solved as one tier whose moves may stay in it.
//!
//! The n-th band needs n positions, up to half a block. So the tiers of most games are a band each, and a million tiers
//! of one position make some 1,400 bands. The rule looks at nothing before the last band's end but the count of bands,
//! so a run that resumes there goes on alike.

use serde::{Deserialize, Serialize};

use super::party::Ranges;
use super::plan::BLOCK;
use super::sorted::{Run, Store};
use crate::error::Result;
use crate::machine::key::Key;

/// Tiers that follow each other, and where their moves lead.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Span {
    pub first_tier: u64,
    pub last_tier: u64,
    /// How many of them have a position.
    pub tiers: u64,
    /// No move leads to a higher tier.
    pub reach: u64,
    /// Whether a move may stay within them.
    pub has_inner_moves: bool,
    /// The code of any move's gain has no more bits.
    pub gain_bits: u32,
}

impl Span {
    /// One tier, of whose moves nothing is known yet.
    pub fn of(tier: u64) -> Self {
        Self {
            first_tier: tier,
            last_tier: tier,
            tiers: 1,
            reach: tier,
            has_inner_moves: false,
            gain_bits: 0,
        }
    }

    /// Takes on where the moves of `other` positions lead.
    pub fn add_moves(&mut self, other: Self) {
        self.reach = self.reach.max(other.reach);
        self.has_inner_moves |= other.has_inner_moves;
        self.gain_bits = self.gain_bits.max(other.gain_bits);
    }

    fn extend(&mut self, next: Self) {
        self.add_moves(next);
        self.last_tier = next.last_tier;
        self.tiers += next.tiers;
        self.has_inner_moves = true;
    }
}

/// The positions of a tier, or of a band.
pub struct Listing<'a, K> {
    pub span: Span,
    /// How many all hosts have, and which has which.
    pub positions: u64,
    pub ranges: Ranges,
    /// Those of this host.
    pub keys: Run<'a, K>,
}

impl<'a, K: Key> Listing<'a, K> {
    /// Positions that are all here.
    pub fn whole(span: Span, keys: Run<'a, K>) -> Self {
        Self {
            span,
            positions: keys.len(),
            ranges: Ranges::default(),
            keys,
        }
    }
}

/// Takes tiers in ascending order, and hands each band to `close`. Small tiers must be all on host 0.
pub struct Banding<'a, K, F> {
    store: &'a Store,
    close: F,
    closed: usize,
    /// The band that still has too few positions, how many those are, and this host's.
    open: Option<Span>,
    positions: u64,
    keys: Vec<K>,
}

impl<'a, K: Key, F: FnMut(Listing<'a, K>) -> Result<()>> Banding<'a, K, F> {
    /// So many bands are `closed` already.
    pub fn new(store: &'a Store, closed: usize, close: F) -> Self {
        Self {
            store,
            close,
            closed,
            open: None,
            positions: 0,
            keys: Vec::new(),
        }
    }

    pub fn add(&mut self, tier: Listing<'a, K>) -> Result<()> {
        if self.is_enough(tier.positions) {
            self.close_open()?;
        }
        // One more band may have raised the bar.
        if self.is_enough(tier.positions) {
            self.closed += 1;
            return (self.close)(tier);
        }

        match &mut self.open {
            Some(open) => open.extend(tier.span),
            None => self.open = Some(tier.span),
        }
        tier.keys.append_to(&mut self.keys)?;
        self.positions += tier.positions;
        if self.is_enough(self.positions) {
            self.close_open()?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.close_open()
    }

    fn is_enough(&self, positions: u64) -> bool {
        positions >= self.closed.min(BLOCK / 2) as u64
    }

    fn close_open(&mut self) -> Result<()> {
        let Some(span) = self.open.take() else {
            return Ok(());
        };
        self.keys.sort_unstable();
        self.keys.dedup();
        let keys = Run::of(self.store, &self.keys)?;
        self.keys.clear();
        self.closed += 1;
        (self.close)(Listing {
            span,
            positions: std::mem::take(&mut self.positions),
            ranges: Ranges::default(),
            keys,
        })
    }
}
