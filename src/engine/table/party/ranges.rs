//! Which host holds which keys of a tier.
//!
//! The keys are cut into ranges of about equal counts, which are dealt to the hosts in turn. A host gets several, since
//! the work that a position makes differs from one end of a tier to the other.

use serde::{Deserialize, Serialize};

use super::Party;
use crate::engine::table::plan::BLOCK;
use crate::engine::table::sorted::Run;
use crate::error::Result;
use crate::machine::key::Key;

/// A host has up to so many ranges of a tier, and more than one only if each has so many blocks.
const MAX_RANGES_A_HOST: u64 = 8;
const MIN_BLOCKS_A_RANGE: u64 = if cfg!(test) { 1 } else { 4 };
/// Each host samples so many keys of a run for each range that it is to have.
const SAMPLES_A_RANGE: u64 = 64;

/// The keys from `first` up to the next range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Range {
    pub first: u128,
    pub host: usize,
}

/// Ascending ranges. Host 0 holds the keys below the first, and so all keys if there is none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ranges(Vec<Range>);

impl Ranges {
    /// Shares out about so many keys in all, of which this host has these `runs`.
    pub fn balanced<K: Key>(runs: &[&Run<K>], total: u64, party: Party) -> Result<Self> {
        let hosts = party.hosts() as u64;
        let blocks = total.div_ceil(BLOCK as u64);
        let ranges_a_host = (blocks / (hosts * MIN_BLOCKS_A_RANGE)).clamp(1, MAX_RANGES_A_HOST);
        let keys_a_range = total.div_ceil(blocks.min(hosts * ranges_a_host));

        // Each key of the sample stands for those up to the next.
        let mut own: Vec<(u128, u64)> = Vec::new();
        for run in runs {
            for piece in run.even_pieces(SAMPLES_A_RANGE * ranges_a_host) {
                own.push((piece.first()?.into(), piece.len() as u64));
            }
        }
        let mut sample = party.gather(own)?.concat();
        sample.sort_unstable();

        let mut ranges = Vec::new();
        let mut below = 0;
        for alike in sample.chunk_by(|a, b| a.0 == b.0) {
            let number = ranges.len() + 1;
            if below >= number as u64 * keys_a_range {
                ranges.push(Range {
                    first: alike[0].0,
                    host: number % party.hosts(),
                });
            }
            below += alike.iter().map(|&(_, weight)| weight).sum::<u64>();
        }
        Ok(Self(ranges))
    }

    /// Moves each cut up to where one machine would begin a block, given the keys that this host holds. A range in
    /// which no block begins is dropped.
    pub fn aligned<K: Key>(&self, own: &Run<K>, party: Party) -> Result<Self> {
        // Where each range begins among this host's keys, and so among those of all hosts.
        let ranks = self
            .0
            .iter()
            .map(|range| own.rank(K::truncate(range.first)));
        let mut ranks = ranks.collect::<Result<Vec<_>>>()?;
        ranks.push(own.len());
        let all_ranks = party.gather(ranks.clone())?;

        let mut moved = Vec::new();
        for (index, range) in self.0.iter().enumerate() {
            let below: u64 = all_ranks.iter().map(|ranks| ranks[index]).sum();
            let rank = ranks[index] + below.next_multiple_of(BLOCK as u64) - below;
            if rank < ranks[index + 1] {
                let first = own.get(rank)?.into();
                moved.push(Range { first, ..*range });
            }
        }
        let mut moved = party.gather(moved)?.concat();
        moved.sort_unstable_by_key(|range| range.first);
        Ok(Self(moved))
    }

    pub fn cuts(&self) -> &[Range] {
        &self.0
    }

    /// The host of each stretch of keys: of those below the first cut, and of those from each cut on.
    pub fn hosts(&self) -> impl Iterator<Item = usize> {
        std::iter::once(0).chain(self.0.iter().map(|range| range.host))
    }
}
