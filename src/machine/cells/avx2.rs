//! The vector path for numbers of one or two digits.
//!
//! Every byte of a vector is given the value of the two digits that end there. Then the bytes at which a number ends
//! are packed together. A number belongs to the vector that holds its last digit, so each vector also looks at the
//! byte before it and the byte after it.

use std::arch::x86_64::*;

use bytemuck::{cast, pod_read_unaligned};

use super::{Taken, parse_scalar};

/// The bytes in a vector.
const VECTOR: usize = 32;
/// A number takes a digit and a space at least.
const MAX_VECTOR_NUMBERS: usize = VECTOR / 2;
/// The bytes that one shuffle packs. A table for more would outgrow the first-level cache.
const GROUP: usize = 8;
/// The numbers that the scalar path takes before each try of the vector path.
const SCALAR_NUMBERS: usize = 8;

/// For each set of bytes in a group, the shuffle that packs them at its start.
static PACK: [i64; 1 << GROUP] = {
    let mut shuffles = [0; _];
    let mut set: usize = 1;
    while set < shuffles.len() {
        let first = set.trailing_zeros() as i64;
        let others = shuffles[set & (set - 1)];
        shuffles[set] = (others << u8::BITS) | first;
        set += 1;
    }
    shuffles
};

/// Added to a shuffle, this makes it read the second group of its 16 bytes.
const SECOND_GROUP: i64 = i64::from_le_bytes([GROUP as u8; GROUP]);

/// Each byte of white space, at the index that its low four bits give. No other byte finds itself here.
const SPACES: [u8; 16] = *b" \0\0\0\0\0\0\0\0\t\n\0\0\r\0\0";

/// Takes what the scalar path would, by turns with it, until `out` has the length `max_len`.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub fn parse(text: &[u8], max_len: usize, out: &mut Vec<u8>) -> Taken {
    let mut taken = Taken::default();
    loop {
        let goal = max_len.min(out.len() + SCALAR_NUMBERS);
        parse_scalar(text, goal, &mut taken, out);
        if out.len() < goal || goal == max_len {
            return taken;
        }
        parse_vectors(text, max_len, &mut taken, out);
    }
}

/// Takes whole vectors while they hold only short numbers and white space, and cannot fill `out` to `max_len`. What is
/// `taken` must end with a number, and never ends inside one.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub fn parse_vectors(text: &[u8], max_len: usize, taken: &mut Taken, out: &mut Vec<u8>) {
    let mut start = taken.bytes;
    while max_len - out.len() > MAX_VECTOR_NUMBERS {
        let Some(window) = text.get(start - 1..start + VECTOR + 1) else {
            return;
        };
        let before = load(window, 0);
        let here = load(window, 1);
        let after = load(window, 2);

        // Each of these masks has a bit for each byte of `here`.
        let tens = Digits::of(before);
        let units = Digits::of(here);
        let number_ends = units.mask & spaces(after);
        let strange_bytes = !(units.mask | spaces(here));
        let long_numbers = units.mask & tens.mask & !number_ends;
        let bare_returns = equal(here, b'\r') & !equal(after, b'\n');
        if strange_bytes | long_numbers | bare_returns != 0 {
            return;
        }

        // No product passes 90, so multiplying two bytes at a time carries nothing from one to the other.
        let scaled_tens = _mm256_mullo_epi16(tens.values, _mm256_set1_epi16(10));
        let values = _mm256_add_epi8(units.values, scaled_tens);
        append_chosen(values, number_ends, out);

        start += VECTOR;
        // A last digit that no space follows belongs to a number that is not taken yet.
        let open_digit = (units.mask & !number_ends) >> (VECTOR - 1);
        taken.bytes = start - open_digit as usize;
        taken.lines += u64::from(equal(here, b'\n').count_ones());
    }
}

/// The decimal digits in a vector.
struct Digits {
    /// Each digit's value, and 0 for any other byte.
    values: __m256i,
    /// A bit for each digit.
    mask: u32,
}

impl Digits {
    #[inline]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn of(bytes: __m256i) -> Self {
        let offsets = _mm256_sub_epi8(bytes, _mm256_set1_epi8(b'0' as i8));
        let capped = _mm256_min_epu8(offsets, _mm256_set1_epi8(9));
        let is_digit = _mm256_cmpeq_epi8(capped, offsets);
        Self {
            values: _mm256_and_si256(offsets, is_digit),
            mask: _mm256_movemask_epi8(is_digit) as u32,
        }
    }
}

#[inline(always)]
fn load(window: &[u8], offset: usize) -> __m256i {
    pod_read_unaligned(&window[offset..offset + VECTOR])
}

/// A bit for each byte that is `wanted`.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn equal(bytes: __m256i, wanted: u8) -> u32 {
    let is_equal = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(wanted as i8));
    _mm256_movemask_epi8(is_equal) as u32
}

/// A bit for each byte of white space.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn spaces(bytes: __m256i) -> u32 {
    let looked_up = _mm256_shuffle_epi8(cast([SPACES; 2]), bytes);
    let is_space = _mm256_cmpeq_epi8(looked_up, bytes);
    _mm256_movemask_epi8(is_space) as u32
}

/// Appends the bytes of `values` whose bits are set in `chosen`.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn append_chosen(values: __m256i, chosen: u32, out: &mut Vec<u8>) {
    // A shuffle cannot cross from one half of a vector to the other.
    let halves: [__m128i; 2] = cast(values);
    out.reserve(VECTOR);
    let mut len = out.len();
    let buffer = out.as_mut_ptr();
    for group in 0..VECTOR / GROUP {
        let set = (chosen >> (group * GROUP)) as u8;
        let shuffle = PACK[usize::from(set)] + (group % 2) as i64 * SECOND_GROUP;
        let packed = _mm_shuffle_epi8(halves[group / 2], _mm_cvtsi64_si128(shuffle));
        // SAFETY: there is room for a vector. Each group writes `GROUP` bytes, and moves `len` on by no more.
        unsafe { _mm_storel_epi64(buffer.add(len).cast(), packed) };
        len += set.count_ones() as usize;
    }
    // SAFETY: every byte up to `len` is written.
    unsafe { out.set_len(len) };
}
