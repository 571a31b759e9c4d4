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
                    if !slice.layout.has_codes() {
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
        // The slices run from the highest down.
        let top = holder(&self.slices, highest.tier, highest.key).unwrap_or(0);
        let bottom = holder(&self.slices, lowest.tier, lowest.key).ok_or_else(changed)?;
        Ok(top..bottom + 1)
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
#[derive(Default)]
pub struct Scratch<K> {
    routing: Routing<K>,
    found: Vec<u64>,
}

/// Sorts asks by slice.
#[derive(Default)]
struct Routing<K> {
    /// Each ask's slice.
    slices: Vec<usize>,
    /// Each slice that is asked, with the places of its asks in `sorted`.
    groups: Vec<(usize, Range<usize>)>,
    sorted: Vec<Ask<K>>,
    next_places: Vec<usize>,
}

impl<K: Key> Routing<K> {
    /// Gives each of so many slices that is asked, with its asks in their order.
    #[inline(always)]
    fn sort(
        &mut self,
        asks: &[Ask<K>],
        slices: usize,
        slice_of: impl Fn(&Ask<K>) -> usize,
    ) -> impl Iterator<Item = (usize, &[Ask<K>])> {
        self.slices.clear();
        self.slices.extend(asks.iter().map(slice_of));
        self.groups.clear();
        if slices <= asks.len() {
            self.group_by_counting(slices);
        } else {
            self.group_by_sorting();
        }

        if self.next_places.len() < slices {
            self.next_places.resize(slices, 0);
        }
        for (slice, places) in &self.groups {
            self.next_places[*slice] = places.start;
        }
        self.sorted.resize(asks.len(), asks[0]);
        for (&slice, &ask) in self.slices.iter().zip(asks) {
            self.sorted[self.next_places[slice]] = ask;
            self.next_places[slice] += 1;
        }
        let groups = self.groups.iter();
        groups.map(|(slice, places)| (*slice, &self.sorted[places.clone()]))
    }

    fn group_by_counting(&mut self, slices: usize) {
        let mut counts = vec![0; slices];
        for &slice in &self.slices {
            counts[slice] += 1;
        }
        for (slice, count) in counts.into_iter().enumerate() {
            self.add_group(slice, count);
        }
    }

    /// Its time does not grow with the number of slices.
    fn group_by_sorting(&mut self) {
        let mut slices = self.slices.clone();
        slices.sort_unstable();
        for alike in slices.chunk_by(|a, b| a == b) {
            self.add_group(alike[0], alike.len());
        }
    }

    fn add_group(&mut self, slice: usize, asks: usize) {
        if asks > 0 {
            let start = self.groups.last().map_or(0, |(_, places)| places.end);
            self.groups.push((slice, start..start + asks));
        }
    }
}
