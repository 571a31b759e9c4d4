//! A bounded supply of equal slots of memory, which threads take and give back. Fresh memory is dear, so the slot that
//! was given back last is used first.

use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::Mutex;

use super::region::Region;
use super::threads::lock;

pub const SLOT_BYTES: usize = if cfg!(test) { 64 } else { 4096 };
/// The pool doubles, by no fewer and no more slots than these at a time.
const MIN_GROWTH: usize = 8;
const MAX_GROWTH: usize = 4096;

type Bytes = [u8; SLOT_BYTES];

pub struct Pool(Mutex<Supply>);

struct Supply {
    /// They are never touched through this list, and their memory does not move with it.
    regions: Vec<Region<u8>>,
    free: Vec<Address>,
    slots: usize,
    max_slots: usize,
}

/// The one pointer to a slot.
struct Address(NonNull<Bytes>);

// SAFETY: it owns plain bytes, as a `Box` does.
unsafe impl Send for Address {}
// SAFETY: as above.
unsafe impl Sync for Address {}

impl Pool {
    pub fn new(max_bytes: usize) -> Self {
        Self(Mutex::new(Supply {
            regions: Vec::new(),
            free: Vec::new(),
            slots: 0,
            max_slots: max_bytes / SLOT_BYTES,
        }))
    }

    pub fn allow_more(&self, bytes: usize) {
        lock(&self.0).max_slots += bytes / SLOT_BYTES;
    }

    /// A slot with any contents, unless all are taken or the system has no more memory.
    pub fn take(&self) -> Option<Slot<'_>> {
        let mut supply = lock(&self.0);
        if supply.free.is_empty() {
            supply.grow();
        }
        let address = supply.free.pop()?;
        Some(Slot {
            pool: self,
            address,
        })
    }
}

impl Supply {
    fn grow(&mut self) {
        let wanted = self.slots.clamp(MIN_GROWTH, MAX_GROWTH);
        let more = wanted.min(self.max_slots - self.slots);
        if more == 0 {
            return;
        }
        let Ok(region) = Region::zeroed(more * SLOT_BYTES) else {
            self.max_slots = self.slots;
            return;
        };
        self.slots += more;
        self.regions.push(region);
        if let Some(region) = self.regions.last_mut() {
            let (slots, _) = region.as_chunks_mut();
            let addresses = slots.iter_mut().map(|slot| Address(slot.into()));
            self.free.extend(addresses.rev());
        }
    }
}

pub struct Slot<'a> {
    pool: &'a Pool,
    address: Address,
}

impl Deref for Slot<'_> {
    type Target = Bytes;

    #[inline(always)]
    fn deref(&self) -> &Bytes {
        // SAFETY: the borrowed pool keeps the region alive, and nothing else points to this part of it.
        unsafe { self.address.0.as_ref() }
    }
}

impl DerefMut for Slot<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Bytes {
        // SAFETY: as above.
        unsafe { self.address.0.as_mut() }
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        lock(&self.pool.0).free.push(Address(self.address.0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_are_bounded_distinct_and_used_again() {
        const SLOTS: usize = 3 * MIN_GROWTH;

        let pool = Pool::new(SLOTS * SLOT_BYTES);
        let mut slots: Vec<_> = std::iter::from_fn(|| pool.take()).collect();
        assert_eq!(slots.len(), SLOTS);
        for (number, slot) in slots.iter_mut().enumerate() {
            slot.fill(number as u8);
        }
        for (number, slot) in slots.iter().enumerate() {
            assert_eq!(**slot, [number as u8; SLOT_BYTES]);
        }

        slots.remove(5);
        let again = pool.take().unwrap();
        assert_eq!(again[0], 5);
        assert!(pool.take().is_none());
        pool.allow_more(SLOT_BYTES);
        assert!(pool.take().is_some());
    }
}
