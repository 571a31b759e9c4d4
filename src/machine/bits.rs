//! Sets of small numbers as words of bits.

/// The positions of the set bits of `word`, lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

#[inline(always)]
pub fn contains(set: &[u64], member: usize) -> bool {
    set[member / 64] >> (member % 64) & 1 == 1
}

/// Adds `member` without a branch, and tells whether it is new.
#[inline(always)]
pub fn insert(set: &mut [u64], member: usize) -> bool {
    let (word, bit) = (&mut set[member / 64], 1 << (member % 64));
    let new = *word & bit == 0;
    *word |= bit;
    new
}

/// 256 bits that are worked on together. Under `simd::tuned`, each operation is one instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wide(pub [u64; 4]);

impl Wide {
    pub const BITS: usize = 256;
    pub const NONE: Self = Self([0; 4]);
    pub const ALL: Self = Self([!0; 4]);

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let (a, b) = (self.0, other.0);
        Self([
            join(a[0], b[0]),
            join(a[1], b[1]),
            join(a[2], b[2]),
            join(a[3], b[3]),
        ])
    }
}

impl std::ops::BitAnd for Wide {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl std::ops::BitOr for Wide {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl std::ops::Not for Wide {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.zip(self, |a, _| !a)
    }
}

/// Transposes four matrices of 64 × 64 bits, one in each word of the rows, by swapping ever smaller blocks.
#[inline(always)]
pub fn transpose(rows: &mut [Wide; 64]) {
    #[inline(always)]
    fn swap<const SIZE: usize>(rows: &mut [Wide; 64]) {
        let mask = u64::MAX / ((1 << SIZE) + 1);
        for index in 0..32 {
            let upper = index / SIZE * 2 * SIZE + index % SIZE;
            let (a, b) = (rows[upper], rows[upper + SIZE]);
            let change = a.zip(b, |a, b| (a >> SIZE ^ b) & mask);
            // Opaque, or the compiler vectorises across rows, which is several times slower.
            std::hint::black_box(());
            (rows[upper], rows[upper + SIZE]) = (
                a.zip(change, |a, c| a ^ c << SIZE),
                b.zip(change, |b, c| b ^ c),
            );
        }
    }
    swap::<32>(rows);
    swap::<16>(rows);
    swap::<8>(rows);
    swap::<4>(rows);
    swap::<2>(rows);
    swap::<1>(rows);
}
