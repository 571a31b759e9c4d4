//! One host's part of the tier that is being listed.
//!
//! A host's queue has the moves from its own positions, wherever they lead. So it sorts those, and sends each to the
//! host that holds it, which alone knows whether it is new. The ranges are chosen from a sample of what is to be sent,
//! and again whenever the tier has doubled, which moves each key a constant number of times on average.

use crate::engine::table::bands::{Listing, Span};
use crate::engine::table::party::{Cost, Party, Ranges, spread};
use crate::engine::table::plan::BLOCK;
use crate::engine::table::sorted::{Merger, Pile, Queue, Run, Seen};
use crate::error::Result;
use crate::machine::key::Key;

const GROWTH: u64 = 2;

pub struct Holding<'c, 'a, K> {
    cost: Cost<'c, K>,
    merger: &'a Merger<'a, K>,
    party: Party<'a>,
    tier: u64,
    seen: Seen<'a, K>,
    ranges: Ranges,
    /// The ranges stand until the hosts have more keys than this between them.
    max_total: u64,
}

impl<'c, 'a, K: Key> Holding<'c, 'a, K> {
    pub fn new(tier: u64, cost: Cost<'c, K>, merger: &'a Merger<'a, K>) -> Self {
        Self {
            cost,
            merger,
            party: Party::of(merger.crew),
            tier,
            seen: Seen::new(),
            ranges: Ranges::default(),
            max_total: BLOCK as u64,
        }
    }

    /// Takes the tier's keys from the queues of all hosts, and returns those that are new and this one's.
    pub fn take_new(&mut self, queue: &Queue<'a, K>) -> Result<Run<'a, K>> {
        if self.party.is_alone() {
            return queue.take(self.tier, &self.seen);
        }
        let found = queue.take_unmerged(self.tier)?;
        let lens = self.party.gather((self.seen.len(), found.len()))?;
        let total = lens.iter().map(|(seen, found)| seen + found).sum();
        if total > self.max_total {
            self.max_total = GROWTH * total;
            let seen = self.take_seen()?.into();
            self.ranges = Ranges::balanced(&[&seen, &found], total, self.cost, self.party)?;
            if lens.iter().any(|&(seen, _)| seen > 0) {
                self.add(self.spread(seen)?)?;
            }
        }
        spread(found, &self.ranges, &self.seen, self.merger)
    }

    pub fn add(&mut self, new: Run<'a, K>) -> Result<()> {
        self.seen.add(new, self.merger)
    }

    /// Ends the tier, given what this host has seen of its moves. Each host is left with whole blocks, just as one
    /// machine would cut them. A tier of one block is all on host 0, where small tiers are gathered.
    pub fn finish(mut self, mut span: Span) -> Result<Listing<'a, K>> {
        let mut keys = self.take_seen()?;
        let mut positions = 0;
        for (theirs, len) in self.party.gather((span, keys.len()))? {
            span.add_moves(theirs);
            positions += len;
        }

        if self.ranges != Ranges::default() {
            if span.has_inner_moves {
                let uneven = keys.into();
                self.ranges = Ranges::balanced(&[&uneven], positions, self.cost, self.party)?;
                keys = self.spread(uneven)?;
            }
            self.ranges = self.ranges.aligned(&keys, self.party)?;
            keys = self.spread(keys.into())?;
        }
        Ok(Listing {
            span,
            positions,
            ranges: self.ranges,
            keys,
        })
    }

    fn take_seen(&mut self) -> Result<Run<'a, K>> {
        std::mem::replace(&mut self.seen, Seen::new()).into_run(self.merger)
    }

    fn spread(&self, keys: Pile<'a, K>) -> Result<Run<'a, K>> {
        spread(keys, &self.ranges, &Seen::new(), self.merger)
    }
}
