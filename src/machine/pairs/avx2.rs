//! The vector path for lines that hold two ids of at most eight digits, and nothing else.
//!
//! It works on a *stretch* of a kilobyte. The line ends are found first, so that lines do not wait for each other. Then
//! one shuffle and three multiplications convert both ids of a line, and the whole stretch is validated at once,
//! without a branch. A line is sound if its two fields have lengths from 1 to 8, hold only digits, and are no smaller
//! than numbers of those lengths must be. One unsound line makes the path decline its stretch.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Layout, parse_scalar};

/// The bytes whose lines are converted together. A power of two, so that a remainder spares a bounds check.
const STRETCH: usize = 1024;
/// More than is read from the start of a line.
const REACH: usize = 32;
/// The shortest line is `0 0` and its end.
const MAX_STRETCH_LINES: usize = STRETCH / 4;

/// An id fills half a vector.
const MAX_DIGITS: usize = 8;
/// The bytes of a line that are searched for its separator.
const HEAD: usize = 2 * MAX_DIGITS;

/// The bytes that are searched for line ends at once, a bit for each in a word.
const BLOCK: usize = u64::BITS as usize;
/// The line ends that are listed at once, wanted or not, which saves a branch on their number. A block of five-digit
/// ids has five or six.
const BURST: usize = 6;

/// Fewer lines than this do not repay the search of a stretch.
const MIN_LINES: usize = 16;
/// The lines that the scalar path takes first, so that text of another kind costs no stretch.
const TRIAL_LINES: usize = 2;
/// Each time that a stretch is declined, the scalar path takes more lines before the next try.
const MIN_BACKOFF_LINES: usize = 128;
const MAX_BACKOFF_LINES: usize = 4096;
const BACKOFF_FACTOR: usize = 4;

/// A stretch, and what its last line can reach.
type Window = [u8; STRETCH + REACH];
/// Room for a line end in every byte, and for the burst that overshoots them.
type LineEnds = [u16; STRETCH + BURST];

/// Whether the vector path can take such lines, and is worth trying.
pub fn suits(layout: Layout, max_lines: usize) -> bool {
    max_lines >= MIN_LINES && layout.tag.is_none() && !layout.weighted
}

/// Takes what the scalar path would, by turns with it.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub fn parse(text: &[u8], layout: Layout, max_lines: usize, out: &mut Vec<[u32; 2]>) -> usize {
    let max_len = out.len().saturating_add(max_lines);
    let mut done = 0;
    let mut scalar_lines = TRIAL_LINES;
    loop {
        let goal = max_len.min(out.len() + scalar_lines);
        done += parse_scalar(&text[done..], layout, goal - out.len(), out);
        if out.len() < goal || goal == max_len {
            return done;
        }
        done += parse_stretches(&text[done..], layout.separator, max_len - out.len(), out);
        scalar_lines = (BACKOFF_FACTOR * scalar_lines).clamp(MIN_BACKOFF_LINES, MAX_BACKOFF_LINES);
    }
}

/// Takes up to `max_lines` lines, a stretch at a time, until one is declined or too little text is left for one.
/// Returns the length of those lines.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub fn parse_stretches(
    text: &[u8],
    separator: u8,
    mut max_lines: usize,
    out: &mut Vec<[u32; 2]>,
) -> usize {
    let mut ends: LineEnds = [0; _];
    let mut pairs = [[0; 2]; MAX_STRETCH_LINES];
    let mut done = 0;
    while let Some(window) = text[done..].first_chunk() {
        let found = find_line_ends(window, &mut ends);
        let lines = found.min(max_lines).min(MAX_STRETCH_LINES);
        if lines == 0 || !convert_lines(window, &ends[..lines], separator, &mut pairs) {
            break;
        }
        out.extend_from_slice(&pairs[..lines]);
        done += usize::from(ends[lines - 1]) + 1;
        max_lines -= lines;
    }
    done
}

/// Lists the line feeds in the stretch, and returns their number.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn find_line_ends(window: &Window, ends: &mut LineEnds) -> usize {
    let (blocks, _) = window.as_chunks::<BLOCK>();
    let mut found = 0;
    for (index, block) in blocks.iter().enumerate() {
        let block_start = (index * BLOCK) as u16;
        let mut feeds = line_feeds(block);
        let mut listed = found;
        found += feeds.count_ones() as usize;
        while listed < found {
            for end in &mut ends[listed % STRETCH..][..BURST] {
                let feed = block_start + feeds.trailing_zeros() as u16;
                // SAFETY: `end` is a valid place. The write is volatile only to keep it from being vectorised, which
                // is twice as slow.
                unsafe { std::ptr::write_volatile(end, feed) };
                feeds &= feeds.wrapping_sub(1);
            }
            listed += BURST;
        }
    }
    found
}

/// A bit for each line feed.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn line_feeds(block: &[u8; BLOCK]) -> u64 {
    let [low, high]: [__m256i; 2] = cast(*block);
    let feed = _mm256_set1_epi8(b'\n' as i8);
    let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(low, feed)) as u32;
    let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(high, feed)) as u32;
    u64::from(low) | (u64::from(high) << u32::BITS)
}

/// Converts the lines that end at `ends`, and tells whether all are sound.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn convert_lines(window: &Window, ends: &[u16], separator: u8, pairs: &mut [[u32; 2]]) -> bool {
    let mut max_digits = _mm_setzero_si128();
    let mut too_small = _mm_setzero_si128();
    let mut start = 0;
    for (&end, pair) in ends.iter().zip(pairs) {
        let end = usize::from(end) % STRETCH;
        let has_return = window[end.wrapping_sub(1) % STRETCH] == b'\r';
        let line_len = (end - start).wrapping_sub(usize::from(has_return));

        // SAFETY: `start` is at most `STRETCH`, after which the window has `REACH` bytes more.
        let line: &[u8; REACH] = unsafe { &*window.as_ptr().add(start).cast() };
        let head = load::<HEAD>(line);
        let first_len = first_field_len(head, separator);
        let second_field = load::<MAX_DIGITS>(&line[first_len + 1..]);
        let shape = &SHAPES[Shape::index(first_len, line_len)];

        let fields = _mm_unpacklo_epi64(head, second_field);
        let unaligned_digits = _mm_sub_epi8(fields, _mm_set1_epi8(b'0' as i8));
        let digits = _mm_shuffle_epi8(unaligned_digits, cast(shape.shuffle));
        let ids = decimal_values(digits);
        *pair = cast(_mm_cvtsi128_si64(ids));

        max_digits = _mm_max_epu8(max_digits, digits);
        too_small = _mm_or_si128(too_small, _mm_cmpgt_epi32(cast(shape.min_ids), ids));
        start = end + 1;
    }
    let not_digits = _mm_subs_epu8(max_digits, _mm_set1_epi8(9));
    let faults = _mm_or_si128(not_digits, too_small);
    _mm_testz_si128(faults, faults) == 1
}

/// The first `LEN` bytes, and zeros after them.
#[inline(always)]
fn load<const LEN: usize>(bytes: &[u8]) -> __m128i {
    let mut vector = [0u8; HEAD];
    vector[..LEN].copy_from_slice(&bytes[..LEN]);
    cast(vector)
}

/// Where the first separator is. If there is none, it is the head's last byte, which no sound line has.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn first_field_len(head: __m128i, separator: u8) -> usize {
    let is_separator = _mm_cmpeq_epi8(head, _mm_set1_epi8(separator as i8));
    let separators = _mm_movemask_epi8(is_separator);
    let last_byte = 1 << (HEAD - 1);
    (separators | last_byte).trailing_zeros() as usize
}

/// The numbers in two halves of eight digits each, as 32-bit lanes: first, second, first, second.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn decimal_values(digits: __m128i) -> __m128i {
    // Each multiplication joins neighbours, of which the earlier weighs more.
    let twos = _mm_maddubs_epi16(digits, cast([[10i8, 1]; 8]));
    let fours = _mm_madd_epi16(twos, cast([[100i16, 1]; 4]));
    let narrowed = _mm_packus_epi32(fours, fours);
    _mm_madd_epi16(narrowed, cast([[10_000i16, 1]; 4]))
}

/// What to do with a line whose fields have given lengths.
#[repr(C, align(32))]
#[derive(Clone, Copy)]
struct Shape {
    /// Moves each field from the start of its half to the end, with zeros before it.
    shuffle: [u8; HEAD],
    /// The least ids of these lengths, twice. A smaller one has a leading zero.
    min_ids: [i32; 4],
}

impl Shape {
    /// The lengths of a line that the table tells apart. Longer lines count as the longest.
    const LINE_LENS: usize = 32;
    /// In a shuffle, this gives a zero.
    const ZERO: u8 = 0x80;
    /// For lengths that are not taken: no id is large enough.
    const UNSOUND: Self = Self {
        shuffle: [Self::ZERO; HEAD],
        min_ids: [i32::MAX; 4],
    };

    #[inline(always)]
    const fn index(first_len: usize, line_len: usize) -> usize {
        let longest = Self::LINE_LENS - 1;
        let line_len = if line_len < longest {
            line_len
        } else {
            longest
        };
        first_len * Self::LINE_LENS + line_len
    }

    const fn new(first_len: usize, second_len: usize) -> Self {
        let mut shuffle = [Self::ZERO; HEAD];
        let mut byte = 0;
        while byte < HEAD {
            let len = if byte < MAX_DIGITS {
                first_len
            } else {
                second_len
            };
            let zeros = MAX_DIGITS - len;
            if byte % MAX_DIGITS >= zeros {
                shuffle[byte] = (byte - zeros) as u8;
            }
            byte += 1;
        }
        let first = min_id(first_len);
        let second = min_id(second_len);
        let min_ids = [first, second, first, second];
        Self { shuffle, min_ids }
    }
}

/// The least number that is written with so many digits.
const fn min_id(digits: usize) -> i32 {
    if digits == 1 {
        0
    } else {
        10i32.pow(digits as u32 - 1)
    }
}

/// The shape of every line, by [`Shape::index`].
static SHAPES: [Shape; HEAD * Shape::LINE_LENS] = {
    let mut shapes = [Shape::UNSOUND; _];
    let mut first_len = 1;
    while first_len <= MAX_DIGITS {
        let mut second_len = 1;
        while second_len <= MAX_DIGITS {
            let line_len = first_len + 1 + second_len;
            shapes[Shape::index(first_len, line_len)] = Shape::new(first_len, second_len);
            second_len += 1;
        }
        first_len += 1;
    }
    shapes
};
