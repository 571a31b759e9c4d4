//! Updates for cells on disk. They wait until their layer is over, and then come in order, so that each page of cells is
//! read and written once in a layer and not once for each update.
//!
//! A queue drops repeats, but every update counts. So each gets a serial number: its low bits fill the key below the
//! update, and the others are its number in the queue.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::cells::Update;
use crate::engine::table::sorted::{Merger, Queue, Run};
use crate::error::Result;
use crate::machine::key::Key;

pub struct Deferred<'a> {
    queue: Queue<'a, u64>,
    serial_bits: u32,
    next_serial: AtomicU64,
}

impl<'a> Deferred<'a> {
    /// For so many cells.
    pub fn new(ids: u64, merger: &'a Merger<'a, u64>) -> Self {
        let update_bits = Update::new(ids, true).0.bit_len();
        Self {
            queue: Queue::new(merger),
            serial_bits: if cfg!(test) {
                5
            } else {
                u64::BITS - update_bits
            },
            next_serial: AtomicU64::new(0),
        }
    }

    pub fn add(&self, updates: &[Update]) -> Result<()> {
        let first = self.next_serial.fetch_add(updates.len() as u64, Relaxed);
        self.queue.fill(|sorter| {
            for (serial, update) in (first..).zip(updates) {
                let key = update.0 << self.serial_bits | serial & u64::mask(self.serial_bits);
                sorter.push(serial >> self.serial_bits, key)?;
            }
            Ok(())
        })
    }

    /// Takes the keys of some updates, unless none is left. No thread may be adding any.
    pub fn pop(&self) -> Result<Option<Run<'a, u64>>> {
        self.next_serial.store(0, Relaxed);
        Ok(self.queue.pop()?.map(|(_, keys)| keys))
    }

    pub fn update_of(&self, key: u64) -> Update {
        Update(key >> self.serial_bits)
    }
}
