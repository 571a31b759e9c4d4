//! What the moves of a run gain, in as few bytes each as the largest needs. Most games need one, or none.

use crate::error::Result;
use crate::machine::buffer::{prefetch, reserve};

/// The bytes for each gain.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Width {
    /// Every gain is 0.
    #[default]
    Zero = 0,
    One = 1,
    Two = 2,
    Four = 4,
    Eight = 8,
}

impl Width {
    /// The least that holds all of `gains`.
    #[inline(always)]
    pub fn of(gains: &[i64]) -> Self {
        let least = gains.iter().copied().min().unwrap_or(0);
        let most = gains.iter().copied().max().unwrap_or(0);
        Self::of_one(least).max(Self::of_one(most))
    }

    fn of_one(gain: i64) -> Self {
        if gain == 0 {
            Self::Zero
        } else if i8::try_from(gain).is_ok() {
            Self::One
        } else if i16::try_from(gain).is_ok() {
            Self::Two
        } else if i32::try_from(gain).is_ok() {
            Self::Four
        } else {
            Self::Eight
        }
    }

    /// Appends gains that fit this width.
    #[inline(always)]
    pub fn write(self, gains: &[i64], bytes: &mut Vec<u8>) -> Result<()> {
        reserve(bytes, gains.len() * self as usize)?;
        let gains = gains.iter();
        match self {
            Self::Zero => {}
            Self::One => bytes.extend(gains.map(|&gain| gain as u8)),
            Self::Two => bytes.extend(gains.flat_map(|&gain| (gain as i16).to_le_bytes())),
            Self::Four => bytes.extend(gains.flat_map(|&gain| (gain as i32).to_le_bytes())),
            Self::Eight => bytes.extend(gains.flat_map(|&gain| gain.to_le_bytes())),
        }
        Ok(())
    }
}

/// Gains as [`Width::write`] leaves them.
#[derive(Clone, Copy)]
pub struct Gains<'a> {
    pub bytes: &'a [u8],
    pub width: Width,
}

impl Gains<'_> {
    #[inline(always)]
    pub fn get(self, index: usize) -> i64 {
        match self.width {
            Width::Zero => 0,
            Width::One => i8::from_le_bytes(self.bytes_of(index)).into(),
            Width::Two => i16::from_le_bytes(self.bytes_of(index)).into(),
            Width::Four => i32::from_le_bytes(self.bytes_of(index)).into(),
            Width::Eight => i64::from_le_bytes(self.bytes_of(index)),
        }
    }

    #[inline(always)]
    pub fn prefetch(self, index: usize) {
        prefetch(self.bytes, index * self.width as usize);
    }

    #[inline(always)]
    fn bytes_of<const WIDTH: usize>(self, index: usize) -> [u8; WIDTH] {
        self.bytes.as_chunks().0[index]
    }
}
