//! Sends each move of a batch to the slice that has its next position.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::{Shelf, Slice, Turn};
use crate::engine::table::down::ask::Ask;
use crate::engine::table::rules::changed;
use crate::error::{Error, Result};
use crate::machine::key::Key;

impl<K: Key> Shelf<K> {
    /// Calls `answer` on the `asks` for each open slice, in their order, with their codes or numbers. Of the slices that
    /// must wait, it returns the one that will open first.
    #[inline(always)]
    pub fn look_up(
        &self,
        asks: &[Ask<K>],
        scratch: &mut Scratch<K>,
        mut answer: impl FnMut(&[Ask<K>], &[u64]) -> Result<()>,
    ) -> Result<Option<usize>> {
        let Scratch { routing, found } = scratch;
        let mut waiting = None;
        let mut visit = |index: usize, asks: &[Ask<K>]| {
            let slice = &self.slices[index];
            // Reading first keeps the threads from passing the flag's cache line to and fro.
            if !slice.is_wanted.load(Relaxed) {
                slice.is_wanted.store(true, Relaxed);
            }
            match (slice.turn, &slice.map) {
                (Turn::Open, Some(map)) => {
                    map.find(asks, found)?;
                    if slice.layout.code_bytes == 0 {
                        found
                            .iter_mut()
                            .for_each(|place| *place += slice.first_place);
                    }
                    answer(asks, found)?;
                }
                (Turn::Later, _) => waiting = waiting.max(Some(index)),
                _ => {}
            }
            Ok::<(), Error>(())
        };

        let among = self.slices_for(asks)?;
        match among.len() {
            0 => {}
            1 => visit(among.start, asks)?,
            _ => {
                let slices = &self.slices[among.clone()];
                let slice_of = |ask: &Ask<K>| holder(slices, ask.tier, ask.key).unwrap_or(0);
                for (offset, asks) in routing.sort(asks, slices.len(), slice_of) {
                    visit(among.start + offset, asks)?;
                }
            }
        }
        Ok(waiting)
    }

    /// The slices that may hold these keys.
    #[inline(always)]
    fn slices_for(&self, asks: &[Ask<K>]) -> Result<Range<usize>> {
        let Some(first) = asks.first() else {
            return Ok(0..0);
        };
        if self.slices.len() == 1 {
            return Ok(0..1);
        }
        let mut lowest = *first;
        let mut highest = *first;
        for ask in asks {
            lowest.tier = lowest.tier.min(ask.tier);
            lowest.key = lowest.key.min(ask.key);
            highest.tier = highest.tier.max(ask.tier);
            highest.key = highest.key.max(ask.key);
        }
        let last = holder(&self.slices, lowest.tier, lowest.key).ok_or_else(changed)?;
        let first = holder(&self.slices, highest.tier, highest.key).unwrap_or(0);
        Ok(first..last + 1)
    }
}

/// The lowest of the slices that end no earlier than a position. A band of several tiers has one block, so one slice.
#[inline(always)]
fn holder<K: Key>(slices: &[Slice<K>], tier: u64, key: K) -> Option<usize> {
    let is_no_earlier = |slice: &Slice<K>| {
        let (last_tier, last_key) = slice.end;
        (last_tier > tier) | (last_tier == tier) & (last_key >= key)
    };
    slices.partition_point(is_no_earlier).checked_sub(1)
}

/// One thread's buffers for looking up.
pub struct Scratch<K> {
    routing: Routing<K>,
    found: Vec<u64>,
}

impl<K> Default for Scratch<K> {
    fn default() -> Self {
        let routing = Routing {
            order: Vec::new(),
            ends: Vec::new(),
            sorted: Vec::new(),
        };
        Self {
            routing,
            found: Vec::new(),
        }
    }
}

/// Sorts asks by slice.
struct Routing<K> {
    /// Each ask's slice.
    order: Vec<usize>,
    ends: Vec<usize>,
    sorted: Vec<Ask<K>>,
}

impl<K: Key> Routing<K> {
    /// A stable counting sort. It gives each slice that is asked, with its asks.
    #[inline(always)]
    fn sort(
        &mut self,
        asks: &[Ask<K>],
        slices: usize,
        slice_of: impl Fn(&Ask<K>) -> usize,
    ) -> impl Iterator<Item = (usize, &[Ask<K>])> {
        self.order.clear();
        self.order.extend(asks.iter().map(slice_of));
        self.ends.clear();
        self.ends.resize(slices, 0);
        for &slice in &self.order {
            self.ends[slice] += 1;
        }
        let mut start = 0;
        for end in &mut self.ends {
            start += std::mem::replace(end, start);
        }
        self.sorted.resize(asks.len(), asks[0]);
        for (&slice, &ask) in self.order.iter().zip(asks) {
            self.sorted[self.ends[slice]] = ask;
            self.ends[slice] += 1;
        }

        let mut start = 0;
        let groups = self
            .ends
            .iter()
            .map(move |&end| std::mem::replace(&mut start, end)..end);
        let asked = groups.enumerate().filter(|(_, range)| !range.is_empty());
        asked.map(|(slice, range)| (slice, &self.sorted[range]))
    }
}
