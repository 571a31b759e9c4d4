//! An object pool: buffers that jobs borrow, so that there are no more of them than are in use at once.

use std::sync::Mutex;

use crate::machine::threads::lock;

pub struct Spares<T>(Mutex<Vec<Box<T>>>);

impl<T: Default> Spares<T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let mut spare = self.take();
        let result = work(&mut spare);
        self.give_back(spare);
        result
    }

    pub fn take(&self) -> Box<T> {
        let spare = lock(&self.0).pop();
        spare.unwrap_or_default()
    }

    pub fn give_back(&self, spare: Box<T>) {
        lock(&self.0).push(spare);
    }
}
