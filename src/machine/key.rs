//! The two widths of a packed state, behind one trait.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

use bytemuck::Pod;

/// `u64` or `u128`. No other type can be a key.
pub trait Key:
    Pod
    + Default
    + Ord
    + Hash
    + Debug
    + Display
    + Send
    + Sync
    + From<u64>
    + Into<u128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    const ZERO: Self;
    const MAX: Self;

    /// The low bits of `wide`.
    fn truncate(wide: u128) -> Self;

    /// The bits that it takes to write: 0 for 0.
    fn bit_len(self) -> u32;

    /// Reads the first bytes, the least first.
    fn load(bytes: &[u8]) -> Self;

    /// Writes over the first bytes, the least first.
    fn store(self, bytes: &mut [u8]);

    /// The low 64 bits.
    #[inline(always)]
    fn low(self) -> u64 {
        self.into() as u64
    }

    /// The key whose lowest `bits` are set.
    #[inline(always)]
    fn mask(bits: u32) -> Self {
        match bits {
            0 => Self::ZERO,
            _ => Self::MAX >> (Self::BITS - bits),
        }
    }
}

macro_rules! key {
    ($word:ty) => {
        impl Key for $word {
            const BITS: u32 = <$word>::BITS;
            const ZERO: Self = 0;
            const MAX: Self = <$word>::MAX;

            #[inline(always)]
            fn truncate(wide: u128) -> Self {
                wide as Self
            }

            #[inline(always)]
            fn bit_len(self) -> u32 {
                Self::BITS - self.leading_zeros()
            }

            #[inline(always)]
            fn load(bytes: &[u8]) -> Self {
                Self::from_le(bytemuck::pod_read_unaligned(&bytes[..size_of::<Self>()]))
            }

            #[inline(always)]
            fn store(self, bytes: &mut [u8]) {
                bytes[..size_of::<Self>()].copy_from_slice(&self.to_le_bytes());
            }
        }
    };
}

key!(u64);
key!(u128);
