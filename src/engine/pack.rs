//! States as integers, which is how a table keeps them.
//!
//! Stored tables depend on how the types below are packed, so that can never change. docs/table-format.md states it.

use crate::machine::key::Key;

/// A state as a `u64` or a `u128`, and back. A [table](crate::Table) keeps each position under this key.
///
/// Keys that use few bits, and in which similar positions are close, give smaller and faster tables: a table stores
/// the gaps between its sorted keys, and looks the moves of neighbours up together. So put what most moves change in
/// the low bits, and prefer a `u64`.
///
/// ```
/// use outplay::Pack;
///
/// #[derive(Debug, PartialEq)]
/// struct Chase {
///     cat: u8,
///     mouse: u8,
///     cat_moves: bool,
/// }
///
/// impl Pack for Chase {
///     type Key = u64;
///
///     fn pack(&self) -> u64 {
///         u64::from(self.cat) << 9 | u64::from(self.mouse) << 1 | u64::from(self.cat_moves)
///     }
///
///     fn unpack(key: u64) -> Self {
///         Self { cat: (key >> 9) as u8, mouse: (key >> 1) as u8, cat_moves: key & 1 == 1 }
///     }
/// }
///
/// let chase = Chase { cat: 2, mouse: 1, cat_moves: true };
/// assert_eq!(Chase::unpack(chase.pack()), chase);
/// // A tuple of its fields packs to the same number.
/// assert_eq!((2u8, 1u8, true).pack(), chase.pack().into());
/// ```
///
/// It is provided for the integers, `bool` and `char`, and for arrays and tuples of up to eight of these, nested too.
/// A signed integer packs as its unsigned bits. Arrays and tuples pack into a `u128`, with the first field in the
/// highest bits; there a `bool` takes 1 bit, a `char` 21 and a `usize` 64. More than 128 bits do not compile:
///
/// ```compile_fail,E0080
/// outplay::Pack::pack(&[0u8; 17]);
/// ```
#[diagnostic::on_unimplemented(
    note = "a table keeps states as integers: implement `Pack` for a type of your own, or use integers, or tuples or arrays of them"
)]
pub trait Pack: Sized {
    /// `u64` or `u128`. Generic code may count on `Copy`, `Ord`, `Hash`, `Debug`, `Display`, `Send`, `Sync`, `From<u64>`
    /// and `Into<u128>`. The rest of the bound is private, and may change.
    type Key: Key;

    /// The state's key. No other state that is reached may have the same.
    fn pack(&self) -> Self::Key;

    /// The state that has this key.
    fn unpack(key: Self::Key) -> Self;
}

/// A type that has a fixed number of bits in a key. Nothing outside this file can be one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be packed as a field of a tuple or an array",
    note = "only integers, `bool`, `char`, and tuples and arrays of them can: make the state a struct, and implement `Pack` for that"
)]
pub trait Field: Sized {
    const WIDTH: usize;

    /// Its bits. All above `WIDTH` are 0.
    fn to_bits(&self) -> u128;

    /// The field in the lowest `WIDTH` bits, whatever is above them.
    fn from_bits(bits: u128) -> Self;
}

/// Implements `Pack` for a `Field`.
macro_rules! pack {
    ($key:ty, [$($generics:tt)*] $field:ty) => {
        impl<$($generics)*> Pack for $field {
            type Key = $key;

            #[inline(always)]
            fn pack(&self) -> $key {
                const {
                    assert!(
                        <Self as Field>::WIDTH <= u128::BITS as usize,
                        "this state has more than 128 bits: use narrower integers, or implement `Pack` for a struct"
                    );
                }
                Field::to_bits(self) as $key
            }

            #[inline(always)]
            fn unpack(key: $key) -> Self {
                Field::from_bits(key.into())
            }
        }
    };
}

/// Implements both traits for integers that have the bits of `$unsigned`.
macro_rules! integers {
    ($key:ty, $unsigned:ty: $($integer:ty),+) => {$(
        impl Field for $integer {
            const WIDTH: usize = <$unsigned>::BITS as usize;

            #[inline(always)]
            fn to_bits(&self) -> u128 {
                *self as $unsigned as u128
            }

            #[inline(always)]
            fn from_bits(bits: u128) -> Self {
                bits as Self
            }
        }

        pack!($key, [] $integer);
    )+};
}

integers!(u64, u8: u8, i8);
integers!(u64, u16: u16, i16);
integers!(u64, u32: u32, i32);
// A table must mean the same on every processor, so a `usize` always has 64 bits.
integers!(u64, u64: u64, i64, usize, isize);
integers!(u128, u128: u128, i128);

impl Field for bool {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn to_bits(&self) -> u128 {
        (*self).into()
    }

    #[inline(always)]
    fn from_bits(bits: u128) -> Self {
        bits & 1 == 1
    }
}

pack!(u64, [] bool);

impl Field for char {
    const WIDTH: usize = 21;

    #[inline(always)]
    fn to_bits(&self) -> u128 {
        (*self).into()
    }

    /// Bits that are no character give one that packs otherwise, which is how a foreign key is caught.
    #[inline(always)]
    fn from_bits(bits: u128) -> Self {
        let number = bits & u128::mask(Self::WIDTH as u32);
        Self::from_u32(number as u32).unwrap_or(Self::REPLACEMENT_CHARACTER)
    }
}

pack!(u64, [] char);

/// `bits`, with one more field below them.
#[inline(always)]
fn push<F: Field>(bits: u128, field: &F) -> u128 {
    bits.unbounded_shl(F::WIDTH as u32) | field.to_bits()
}

/// Takes the highest field from the lowest `width` of `bits`.
#[inline(always)]
fn take<F: Field>(bits: u128, width: &mut usize) -> F {
    *width -= F::WIDTH;
    F::from_bits(bits.unbounded_shr(*width as u32))
}

impl<F: Field, const N: usize> Field for [F; N] {
    const WIDTH: usize = N * F::WIDTH;

    #[inline(always)]
    fn to_bits(&self) -> u128 {
        self.iter().fold(0, push)
    }

    #[inline(always)]
    fn from_bits(bits: u128) -> Self {
        let mut width = Self::WIDTH;
        std::array::from_fn(|_| take(bits, &mut width))
    }
}

pack!(u128, [F: Field, const N: usize] [F; N]);

/// Implements both traits for the tuple of these types, at these places.
macro_rules! tuple {
    ($($field:ident $place:tt),+) => {
        impl<$($field: Field),+> Field for ($($field,)+) {
            const WIDTH: usize = 0 $(+ $field::WIDTH)+;

            #[inline(always)]
            fn to_bits(&self) -> u128 {
                let mut bits = 0;
                $(bits = push(bits, &self.$place);)+
                bits
            }

            #[inline(always)]
            fn from_bits(bits: u128) -> Self {
                let mut width = Self::WIDTH;
                ($(take::<$field>(bits, &mut width),)+)
            }
        }

        pack!(u128, [$($field: Field),+] ($($field,)+));
    };
}

tuple!(A 0);
tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);
tuple!(A 0, B 1, C 2, D 3, E 4);
tuple!(A 0, B 1, C 2, D 3, E 4, F 5);
tuple!(A 0, B 1, C 2, D 3, E 4, F 5, G 6);
tuple!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7);

#[cfg(test)]
mod tests {
    use std::fmt::Debug;

    use super::*;

    #[track_caller]
    fn packs<S: Pack + PartialEq + Debug>(state: S, key: S::Key) {
        assert_eq!(state.pack(), key);
        assert_eq!(S::unpack(key), state);
    }

    /// Stored tables hold these keys, so none of them may ever change.
    #[test]
    fn the_packing_is_as_the_format_states() {
        packs(200u8, 200u64);
        packs(u16::MAX, 0xffff);
        packs(u32::MAX, 0xffff_ffff);
        packs(u64::MAX, u64::MAX);
        packs(7usize, 7u64);
        packs(u128::MAX, u128::MAX);
        packs(-1i8, 0xffu64);
        packs(-2i16, 0xfffe);
        packs(i32::MIN, 0x8000_0000);
        packs(-1i64, u64::MAX);
        packs(-1isize, u64::MAX);
        packs(i128::MIN, 1u128 << 127);
        packs(true, 1u64);
        packs(char::MAX, 0x10_ffffu64);

        packs((1u8, 2u16), 0x01_0002u128);
        packs((-1i8, -2i8), 0xff_fe);
        packs((3u8, false, true), 0b1101);
        packs((true, 'a'), 1 << 21 | 97);
        packs(('a', 'b'), 97 << 21 | 98);
        packs((1usize, 2usize), 1 << 64 | 2);
        packs((u128::MAX,), u128::MAX);
        packs(
            (1u8, 2u8, 3u8, 4u8, 5u8, 6u8, 7u8, 8u8),
            0x0102_0304_0506_0708,
        );
        packs([1u8, 2, 3], 0x01_02_03u128);
        packs([true; 128], u128::MAX);
        packs([0u8; 0], 0);
        packs(([[1u8, 2], [3, 4]], (5u16, [6u8])), 0x01_02_03_04_00_05_06);
    }

    #[test]
    fn a_key_that_is_no_state_does_not_pack_to_itself() {
        assert_ne!(u8::unpack(256).pack(), 256);
        assert_ne!(bool::unpack(2).pack(), 2);
        assert_ne!(char::unpack(0xd800).pack(), 0xd800);
        assert_ne!(<(u8, u8)>::unpack(1 << 16).pack(), 1 << 16);
    }
}
