//! States as integers, which is how a table keeps them.

use crate::machine::key::Key;

/// A state as a `u64` or a `u128`, and back.
pub trait Pack: Sized {
    /// `u64` or `u128`.
    type Key: Key;

    /// The state's key. No other state may have the same.
    fn pack(&self) -> Self::Key;

    /// The state that has this key.
    fn unpack(key: Self::Key) -> Self;
}

impl Pack for u64 {
    type Key = u64;

    #[inline(always)]
    fn pack(&self) -> u64 {
        *self
    }

    #[inline(always)]
    fn unpack(key: u64) -> Self {
        key
    }
}
