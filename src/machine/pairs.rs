//! The fast path for lines that hold two ids, such as `17 4093`.
//!
//! It takes only lines that it is sure of, and stops at the first other one, which the caller reads with care. The
//! vector path finds a kilobyte's line ends first, so that lines do not wait for each other. Then one shuffle and three
//! multiplications convert both numbers of a line, and the whole kilobyte is validated at once, without a branch.

/// The shape of the lines to take: an optional tag, two ids without leading zeros, and an optional positive integer.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub tag: Option<u8>,
    pub separator: u8,
    pub weighted: bool,
}

impl Layout {
    pub const PLAIN: Self = Self {
        tag: None,
        separator: b' ',
        weighted: false,
    };
}

/// Appends the ids on up to `most` leading lines of `text`, and returns the length of those lines.
pub fn parse(text: &[u8], layout: Layout, most: usize, out: &mut Vec<[u32; 2]>) -> usize {
    #[cfg(target_arch = "x86_64")]
    if most >= 16 && layout.tag.is_none() && !layout.weighted && super::simd::has_avx2() {
        let (mut done, full, mut by_hand) = (0, out.len().saturating_add(most), 2);
        loop {
            let goal = full.min(out.len() + by_hand);
            done += scalar(&text[done..], layout, goal - out.len(), out);
            if out.len() < goal || goal == full {
                return done;
            }
            // SAFETY: the processor has the features.
            done += unsafe { avx2::parse(&text[done..], layout.separator, full - out.len(), out) };
            by_hand = (4 * by_hand).clamp(128, 1 << 12);
        }
    }
    scalar(text, layout, most, out)
}

fn scalar(text: &[u8], layout: Layout, most: usize, out: &mut Vec<[u32; 2]>) -> usize {
    let mut done = 0;
    for _ in 0..most {
        let Some((pair, rest)) = line(&text[done..], layout) else {
            break;
        };
        out.push(pair);
        done = text.len() - rest.len();
    }
    done
}

#[inline]
fn line(mut text: &[u8], layout: Layout) -> Option<([u32; 2], &[u8])> {
    if let Some(tag) = layout.tag {
        text = text.strip_prefix(&[tag, layout.separator])?;
    }
    let (from, text) = number(text)?;
    let (to, mut text) = number(text.strip_prefix(&[layout.separator])?)?;
    if layout.weighted {
        text = number(text.strip_prefix(&[layout.separator])?)
            .filter(|&(weight, _)| weight > 0)?
            .1;
    }
    match text {
        [b'\n', rest @ ..] | [b'\r' | b' ', b'\n', rest @ ..] | [b' ', b'\r', b'\n', rest @ ..] => {
            Some(([from, to], rest))
        }
        _ => None,
    }
}

#[inline]
fn number(text: &[u8]) -> Option<(u32, &[u8])> {
    let (mut value, mut digits) = (0u64, 0);
    while digits < 11 && text.get(digits)?.is_ascii_digit() {
        value = value * 10 + u64::from(text[digits] - b'0');
        digits += 1;
    }
    (digits == 1 || digits > 1 && text[0] != b'0')
        .then_some((value.try_into().ok()?, &text[digits..]))
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    const STRETCH: usize = 1024;
    /// The most that is read from the start of a line.
    const REACH: usize = 32;

    /// What to do with a line whose ids have so many digits.
    #[repr(C, align(32))]
    #[derive(Clone, Copy)]
    struct Shape {
        /// Moves each id from the start of a word to its end.
        shuffle: [u8; 16],
        /// The least ids of these lengths, twice. For lengths that are not taken, no id is so large.
        least: [i32; 4],
    }

    /// Indexed by 32 times the first id's length, plus the line's.
    static SHAPES: [Shape; 16 * 32] = {
        let mut shapes = [Shape {
            shuffle: [0x80; 16],
            least: [i32::MAX; 4],
        }; 16 * 32];
        let mut index = 0;
        while index < 8 * 8 * 16 {
            let (lengths, byte) = ([index / 128 + 1, index / 16 % 8 + 1], index % 16);
            let (shape, length) = (
                &mut shapes[33 * lengths[0] + 1 + lengths[1]],
                lengths[byte / 8],
            );
            if byte % 8 + length >= 8 {
                shape.shuffle[byte] = (byte + length - 8) as u8;
            }
            shape.least[byte / 8 + byte % 2 * 2] = if length == 1 {
                0
            } else {
                10i32.pow(length as u32 - 1)
            };
            index += 1;
        }
        shapes
    };

    /// Takes whole stretches of lines that hold two ids of at most eight digits, and nothing else.
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn parse(text: &[u8], separator: u8, mut most: usize, out: &mut Vec<[u32; 2]>) -> usize {
        let mut ends = [0u16; STRETCH + 8];
        let mut pairs = [0; STRETCH / 4];
        let mut done = 0;
        while let Some(window) = text[done..].first_chunk::<{ STRETCH + REACH }>() {
            let lines = line_ends(window, &mut ends).min(most).min(pairs.len());
            let (mut start, mut digits, mut too_small) =
                (0, _mm_setzero_si128(), _mm_setzero_si128());
            for (&end, pair) in ends[..lines].iter().zip(&mut pairs) {
                let end = usize::from(end) % STRETCH;
                let length = (end - start)
                    .wrapping_sub(usize::from(window[end.wrapping_sub(1) % STRETCH] == b'\r'));
                // SAFETY: `start` is within the stretch, and the reads end at most 24 bytes after it. The index of the
                // shape is at most 15 * 32 + 31, and both of its fields have 16 bytes.
                let (both, shuffle, least) = unsafe {
                    let line = window.as_ptr().add(start);
                    let head = _mm_loadu_si128(line.cast());
                    let gaps =
                        _mm_movemask_epi8(_mm_cmpeq_epi8(head, _mm_set1_epi8(separator as i8)));
                    let first = (gaps | 1 << 15).trailing_zeros() as usize;
                    let shape = SHAPES.get_unchecked(32 * first + length.min(31));
                    let both =
                        _mm_unpacklo_epi64(head, _mm_loadl_epi64(line.add(first + 1).cast()));
                    (
                        both,
                        _mm_loadu_si128(shape.shuffle.as_ptr().cast()),
                        _mm_loadu_si128(shape.least.as_ptr().cast()),
                    )
                };
                let values =
                    _mm_shuffle_epi8(_mm_sub_epi8(both, _mm_set1_epi8(b'0' as i8)), shuffle);
                let fours = _mm_madd_epi16(
                    _mm_maddubs_epi16(values, _mm_set1_epi16(0x010a)),
                    _mm_set1_epi32(0x1_0064),
                );
                let ids = _mm_madd_epi16(_mm_packus_epi32(fours, fours), _mm_set1_epi32(0x1_2710));
                digits = _mm_max_epu8(digits, values);
                too_small = _mm_or_si128(too_small, _mm_cmpgt_epi32(least, ids));
                (*pair, start) = (_mm_cvtsi128_si64(ids), end + 1);
            }
            let faults = _mm_or_si128(_mm_subs_epu8(digits, _mm_set1_epi8(9)), too_small);
            if lines == 0 || _mm_testz_si128(faults, faults) == 0 {
                break;
            }
            out.extend_from_slice(bytemuck::cast_slice(&pairs[..lines]));
            (done, most) = (done + start, most - lines);
        }
        done
    }

    /// Lists the line feeds in the stretch. Writing six at a time, wanted or not, saves a branch on their number.
    #[inline]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn line_ends(window: &[u8; STRETCH + REACH], ends: &mut [u16; STRETCH + 8]) -> usize {
        let feeds = |bytes: &[u8; 32]| {
            // SAFETY: the load reads exactly `bytes`.
            let bytes = unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) };
            u64::from(
                _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(b'\n' as i8)))
                    as u32,
            )
        };
        let mut found = 0;
        for (index, [low, high]) in window.as_chunks().0.as_chunks().0.iter().enumerate() {
            let (mut mask, mut place) = (feeds(low) | feeds(high) << 32, found);
            found += mask.count_ones() as usize;
            while place < found {
                for end in &mut ends[place % STRETCH..][..6] {
                    // SAFETY: `end` is a valid place. The write is volatile only to keep it from being vectorised,
                    // which is twice as slow.
                    unsafe {
                        std::ptr::write_volatile(
                            end,
                            (64 * index) as u16 + mask.trailing_zeros() as u16,
                        )
                    };
                    mask &= mask.wrapping_sub(1);
                }
                place += 6;
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_vector_path_agrees_with_the_scalar_one() {
        let mut random = fastrand::Rng::with_seed(2);
        for round in 0..if cfg!(miri) { 4 } else { 3000 } {
            let separator = b" \t,"[round % 3];
            let layout = Layout {
                tag: (round % 7 == 1).then_some(b'a'),
                separator,
                weighted: round % 5 == 4,
            };
            let (mut text, mut written, widest) = (Vec::new(), Vec::new(), random.u32(1..=32));
            for _ in 0..random.usize(..400) {
                let [from, to, weight] =
                    [(); 3].map(|()| random.u32(..) >> random.u32(32 - widest..32));
                let fields = [
                    layout.tag.map(|_| "a".into()),
                    Some(from.to_string()),
                    Some(to.to_string()),
                ];
                let fields = fields
                    .into_iter()
                    .chain([layout.weighted.then(|| weight.max(1).to_string())]);
                text.extend(
                    fields
                        .flatten()
                        .collect::<Vec<_>>()
                        .join(&char::from(separator).to_string())
                        .bytes(),
                );
                text.extend(["\n", "\r\n", " \n"][random.usize(..=1000) / 500].bytes());
                written.push([from, to]);
            }
            let run = |parser: fn(&[u8], _, _, &mut _) -> usize, text: &[u8], most| {
                let mut out = Vec::new();
                (parser(text, layout, most, &mut out), out)
            };
            assert_eq!(run(parse, &text, usize::MAX), (text.len(), written));
            if !text.is_empty() {
                let place = random.usize(..text.len());
                text[place] = b"0009 \t,\r\n-/:a\xb0"[random.usize(..14)];
            }
            let most = random.usize(..600);
            assert_eq!(run(parse, &text, most), run(scalar, &text, most));
        }
    }
}
