//! Which host holds which keys of a tier.
//!
//! The keys are cut into ranges that make about equal work, and each host gets as many. A range goes to the host that
//! has found most of its keys, if that has room. Where a move changes little of a key, most moves then stay on their
//! host.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::Party;
use crate::engine::table::plan::BLOCK;
use crate::engine::table::sorted::{Pile, Run};
use crate::error::Result;
use crate::machine::key::Key;

/// A host has up to so many ranges of a tier, and more than one only if each has so many blocks.
const MAX_RANGES_A_HOST: u64 = 16;
const MIN_BLOCKS_A_RANGE: u64 = if cfg!(test) { 1 } else { 2 };
/// Each host samples so many keys of a pile for each range that it is to have.
const SAMPLES_A_RANGE: u64 = 128;

/// The work that a position makes. It is at least 1.
pub type Cost<'c, K> = &'c dyn Fn(K) -> Result<u64>;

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
    /// Shares out about so many keys in all, of which this host has these `piles`. `cost` weighs one.
    pub fn balanced<K: Key>(
        piles: &[&Pile<K>],
        total: u64,
        cost: Cost<K>,
        party: Party,
    ) -> Result<Self> {
        let hosts = party.hosts() as u64;
        let blocks = total.div_ceil(BLOCK as u64);
        let ranges_a_host = (blocks / (hosts * MIN_BLOCKS_A_RANGE)).clamp(1, MAX_RANGES_A_HOST);

        let mut own = Vec::new();
        for pile in piles {
            for (key, count) in pile.sample(SAMPLES_A_RANGE * ranges_a_host)? {
                party.crew.check()?;
                own.push(Sampled {
                    key: key.into(),
                    weight: count * cost(key)?,
                    host: party.host(),
                });
            }
        }
        let mut sample = party.gather(own)?.concat();
        sample.sort_unstable();

        let shares = cut(&sample, blocks.min(hosts * ranges_a_host));
        let owners = assign(&shares, party.hosts());
        let range = |(share, host): (&[Sampled], usize)| Range {
            first: share[0].key,
            host,
        };
        Ok(Self(
            shares.into_iter().zip(owners).skip(1).map(range).collect(),
        ))
    }

    /// Moves each cut up to where one machine would begin a block, given the keys that this host holds. A range in
    /// which no block begins is dropped.
    pub fn aligned<K: Key>(&self, own: &Run<K>, party: Party) -> Result<Self> {
        // Where each range begins among this host's keys, and so among those of all hosts.
        let ranks = self.cut_keys().into_iter().map(|cut| own.rank(cut));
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

    /// The first key of each range.
    pub fn cut_keys<K: Key>(&self) -> Vec<K> {
        self.0
            .iter()
            .map(|range| K::truncate(range.first))
            .collect()
    }

    /// The host of each stretch of keys: of those below the first cut, and of those from each cut on.
    pub fn hosts(&self) -> impl Iterator<Item = usize> {
        std::iter::once(0).chain(self.0.iter().map(|range| range.host))
    }
}

/// A key that stands for so much work, among those that a host has found.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Sampled {
    key: u128,
    weight: u64,
    host: usize,
}

fn weight_of(sample: &[Sampled]) -> u64 {
    sample.iter().map(|sampled| sampled.weight).sum()
}

/// Cuts an ascending sample into up to so many shares of about equal weight. Equal keys stay together.
fn cut(sample: &[Sampled], count: u64) -> Vec<&[Sampled]> {
    let weight_a_share = weight_of(sample).div_ceil(count);
    let mut shares = Vec::new();
    let mut rest = sample;
    let mut len = 0;
    let mut weight = 0;
    for alike in sample.chunk_by(|a, b| a.key == b.key) {
        if weight >= (shares.len() as u64 + 1) * weight_a_share {
            shares.push(&rest[..len]);
            rest = &rest[len..];
            len = 0;
        }
        len += alike.len();
        weight += weight_of(alike);
    }
    shares.push(rest);
    shares
}

/// A host for each share. The first is host 0's. Of the others, those that are most on one host are given out first.
fn assign(shares: &[&[Sampled]], hosts: usize) -> Vec<usize> {
    let mut claims = Vec::new();
    for (number, share) in shares.iter().enumerate() {
        let mut share = share.to_vec();
        share.sort_unstable_by_key(|sampled| sampled.host);
        for theirs in share.chunk_by(|a, b| a.host == b.host) {
            claims.push((Reverse(weight_of(theirs)), number, theirs[0].host));
        }
    }
    claims.sort_unstable();

    let mut room = vec![shares.len().div_ceil(hosts); hosts];
    let mut owners = vec![None; shares.len()];
    let claims = claims.into_iter().map(|(_, number, host)| (number, host));
    for (number, host) in std::iter::once((0, 0)).chain(claims) {
        if owners[number].is_none() && room[host] > 0 {
            owners[number] = Some(host);
            room[host] -= 1;
        }
    }
    let mut with_room = (0..hosts).flat_map(|host| std::iter::repeat_n(host, room[host]));
    owners
        .into_iter()
        .filter_map(|owner| owner.or_else(|| with_room.next()))
        .collect()
}
