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
