//! What one host tells another of a block's moves.
//!
//! A request is its [`Heading`], and then the keys that the moves lead to. If it asks for their codes, each key comes
//! once, and the sender keeps the moves' tickets. If the moves are to become edges, the tickets follow the keys.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::atlas::Atlas;
use super::moves::MoveList;
use crate::engine::table::down::evaluate::Pass;
use crate::engine::table::party::{Bound, Mail, Packer, Party, encoded};
use crate::engine::table::rules::Packed;
use crate::engine::table::sorted::Blob;
use crate::error::Result;
use crate::machine::key::Key;
use crate::machine::order::Order;
use crate::machine::sort::gallop;

#[derive(Serialize, Deserialize)]
pub struct Heading {
    /// For each band that its keys lie in: a tier of it, and how many keys.
    pub bands: Vec<(u64, usize)>,
    /// If the moves stay in their band: the number of the block's first unfinished position.
    pub first_source: Option<u64>,
}

/// A request, and its tickets if it will be answered.
pub struct Inquiry<'a> {
    host: usize,
    request: Blob<'a>,
    tickets: Option<Blob<'a>>,
}

/// What is kept of a request until its answer comes: its place in the mail, and its tickets.
pub struct Receipt<'a> {
    pub host: usize,
    pub number: usize,
    pub tickets: Blob<'a>,
}

impl<'a> Inquiry<'a> {
    pub fn will_be_answered(&self) -> bool {
        self.tickets.is_some()
    }

    pub fn post(self, mail: &mut Mail<'a>) -> Option<Receipt<'a>> {
        let number = mail[self.host].len();
        mail[self.host].push(self.request);
        Some(Receipt {
            host: self.host,
            number,
            tickets: self.tickets?,
        })
    }
}

/// Sorted moves that lead into one range of one band.
struct Stretch {
    host: usize,
    last_tier: u64,
    places: Range<usize>,
}

/// One thread's buffers.
#[derive(Default)]
pub struct Writer<K> {
    sorted: MoveList<K>,
    order: Order,
    packer: Packer,
}

impl<K: Key> Writer<K> {
    /// Empties `moves` into a request for each host that they lead to. `first_source` is as a heading has it.
    #[inline(always)]
    pub fn write<'a, G: Packed>(
        &mut self,
        moves: &mut MoveList<K>,
        only_tier: Option<u64>,
        first_source: Option<u64>,
        atlas: &Atlas,
        pass: &Pass<'_, 'a, G>,
    ) -> Result<Vec<Inquiry<'a>>> {
        let is_answered = first_source.is_none();
        let stretches = self.sort(moves, only_tier, atlas)?;
        let mut inquiries = Vec::new();
        for theirs in stretches.chunk_by(|a, b| a.host == b.host) {
            let host = theirs[0].host;
            let bound = Party::of(pass.crew).bound_for(host);
            let bands = self.collect(theirs, is_answered, moves);
            let mut request = encoded(&Heading {
                bands,
                first_source,
            });
            self.packer.put_sorted(&mut request, &moves.keys, bound)?;

            let mut tickets = None;
            if is_answered {
                let mut kept = Vec::new();
                moves
                    .tickets
                    .put(&mut kept, &mut self.packer, Bound::Home)?;
                tickets = Some(pass.store.keep_blob(&kept)?);
            } else {
                moves.tickets.put(&mut request, &mut self.packer, bound)?;
            }
            let request = pass.store.keep_blob(&request)?;
            inquiries.push(Inquiry {
                host,
                request,
                tickets,
            });
        }
        moves.clear();
        Ok(inquiries)
    }

    /// Sorts the `moves` by tier and key, and returns their stretches by host. If they have no tiers, all lead to the
    /// band of `only_tier`.
    #[inline(always)]
    fn sort(
        &mut self,
        moves: &mut MoveList<K>,
        only_tier: Option<u64>,
        atlas: &Atlas,
    ) -> Result<Vec<Stretch>> {
        self.sorted.pick(moves, self.order.of(&moves.keys));
        if !self.sorted.tiers.is_sorted() {
            moves.pick(&self.sorted, self.order.of(&self.sorted.tiers));
            std::mem::swap(moves, &mut self.sorted);
        }

        let MoveList { keys, tiers, .. } = &self.sorted;
        let mut stretches = Vec::new();
        let mut start = 0;
        while start < keys.len() {
            let tier = tiers.get(start).copied().or(only_tier).unwrap_or_default();
            let &(last_tier, ref ranges) = atlas.band_of(tier)?;
            let band_end = match tiers.len() {
                0 => keys.len(),
                _ => start + gallop(&tiers[start..], |&tier| tier <= last_tier),
            };
            // A band of several tiers has no cuts, so it does not matter that its keys ascend only within each tier.
            let mut cuts = ranges.cuts().iter();
            for host in ranges.hosts() {
                let end = match cuts.next() {
                    Some(cut) => {
                        start + gallop(&keys[start..band_end], |&key| key.into() < cut.first)
                    }
                    None => band_end,
                };
                if end > start {
                    stretches.push(Stretch {
                        host,
                        last_tier,
                        places: start..end,
                    });
                }
                start = end;
            }
        }
        stretches.sort_by_key(|stretch| stretch.host);
        Ok(stretches)
    }

    /// Replaces `moves` by those of some `stretches`, and returns their bands as a heading has them.
    #[inline(always)]
    fn collect(
        &self,
        stretches: &[Stretch],
        drops_repeats: bool,
        moves: &mut MoveList<K>,
    ) -> Vec<(u64, usize)> {
        moves.clear();
        let mut bands = Vec::new();
        for in_band in stretches.chunk_by(|a, b| a.last_tier == b.last_tier) {
            let start = moves.keys.len();
            for stretch in in_band {
                moves.extend(&self.sorted, stretch.places.clone());
            }
            if drops_repeats {
                moves.drop_repeats(start);
            }
            bands.push((in_band[0].last_tier, moves.keys.len() - start));
        }
        bands
    }
}
