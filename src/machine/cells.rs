//! The fast path for small numbers between white space, as in a grid.
//!
//! The vector path gives every byte the value of the two digits that end there, and keeps the bytes where a number
//! ends. Anything longer or stranger goes to the scalar path, and what that declines, to the caller.

/// The largest number that is taken. `-1` is taken too, as 255.
pub const LARGEST: u8 = 253;

/// How much of the text was taken.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Taken {
    pub bytes: usize,
    pub lines: u64,
}

/// Appends up to `most` leading numbers of `text`, which must not start inside a number. A number is taken only if
/// white space follows it.
pub fn parse(text: &[u8], most: usize, out: &mut Vec<u8>) -> Taken {
    let (mut taken, full) = (Taken::default(), out.len().saturating_add(most));
    loop {
        if !scalar(text, full.min(out.len() + 8), &mut taken, out) || out.len() == full {
            return taken;
        }
        #[cfg(target_arch = "x86_64")]
        if super::simd::has_avx2() {
            // SAFETY: the processor has the features.
            unsafe { avx2::parse(text, full, &mut taken, out) };
        }
    }
}

/// Fills `out` to the length `full`, and tells whether it got there.
fn scalar(text: &[u8], full: usize, taken: &mut Taken, out: &mut Vec<u8>) -> bool {
    let digit = |byte: u8| u32::from(byte - b'0');
    while out.len() < full {
        let (value, length) = match text[taken.bytes..] {
            [byte @ (b' ' | b'\t' | b'\n'), ..] | [byte @ b'\r', b'\n', ..] => {
                taken.bytes += 1;
                taken.lines += u64::from(byte == b'\n');
                continue;
            }
            [a @ b'0'..=b'9', b @ b'0'..=b'9', c @ b'0'..=b'9', ..] => {
                (digit(a) * 100 + digit(b) * 10 + digit(c), 3)
            }
            [a @ b'0'..=b'9', b @ b'0'..=b'9', ..] => (digit(a) * 10 + digit(b), 2),
            [a @ b'0'..=b'9', ..] => (digit(a), 1),
            [b'-', b'1', ..] => (u32::MAX, 2),
            _ => return false,
        };
        let ends = matches!(
            text.get(taken.bytes + length),
            Some(b' ' | b'\t' | b'\n' | b'\r')
        );
        if !ends || value > LARGEST.into() && value != u32::MAX {
            return false;
        }
        out.push(value as u8);
        taken.bytes += length;
    }
    true
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::Taken;

    /// For each set of bytes in a word, the shuffle that packs them at its start.
    static PACK: [i64; 256] = {
        let mut table = [0; 256];
        let mut set: usize = 1;
        while set < 256 {
            table[set] = table[set & (set - 1)] << 8 | set.trailing_zeros() as i64;
            set += 1;
        }
        table
    };

    /// Takes whole vectors while they hold only short numbers. It starts after a number, and ends outside one.
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn parse(text: &[u8], full: usize, taken: &mut Taken, out: &mut Vec<u8>) {
        let all = |byte: u8| _mm256_set1_epi8(byte as i8);
        let mask = |bytes| _mm256_movemask_epi8(bytes) as u32;
        let spaces = _mm256_broadcastsi128_si256(_mm_setr_epi8(
            32, 0, 0, 0, 0, 0, 0, 0, 0, 9, 10, 0, 0, 13, 0, 0,
        ));
        let is_space = |bytes| _mm256_cmpeq_epi8(_mm256_shuffle_epi8(spaces, bytes), bytes);
        let digits = |bytes| {
            let values = _mm256_sub_epi8(bytes, all(b'0'));
            let is_digit = _mm256_cmpeq_epi8(_mm256_min_epu8(values, all(9)), values);
            (_mm256_and_si256(values, is_digit), mask(is_digit))
        };
        let mut at = taken.bytes;
        while let Some(window) = text.get(at - 1..at + 33).filter(|_| full - out.len() > 16) {
            // SAFETY: each load reads 32 of the window's 34 bytes.
            let [before, here, after] =
                [0, 1, 2].map(|i| unsafe { _mm256_loadu_si256(window[i..].as_ptr().cast()) });
            let ((tens, follows_digit), (units, is_digit)) = (digits(before), digits(here));
            let ends = is_digit & mask(is_space(after));
            let bare_returns = mask(_mm256_cmpeq_epi8(here, all(b'\r')))
                & !mask(_mm256_cmpeq_epi8(after, all(b'\n')));
            if !(is_digit | mask(is_space(here)))
                | (is_digit & follows_digit & !ends)
                | bare_returns
                != 0
            {
                break;
            }
            let values = _mm256_add_epi8(units, _mm256_mullo_epi16(tens, _mm256_set1_epi16(10)));
            let halves = [
                _mm256_castsi256_si128(values),
                _mm256_extracti128_si256::<1>(values),
            ];
            out.reserve(32);
            for word in 0..4 {
                let set = (ends >> (8 * word)) as u8;
                let shuffle = _mm_cvtsi64_si128(
                    PACK[usize::from(set)] + (word % 2) as i64 * 0x0808_0808_0808_0808,
                );
                // SAFETY: there was room for 32 bytes. Each word writes eight, and keeps at most four of them.
                unsafe {
                    _mm_storel_epi64(
                        out.as_mut_ptr().add(out.len()).cast(),
                        _mm_shuffle_epi8(halves[word / 2], shuffle),
                    );
                    out.set_len(out.len() + set.count_ones() as usize);
                }
            }
            taken.lines += u64::from(mask(_mm256_cmpeq_epi8(here, all(b'\n'))).count_ones());
            at += 32;
            // A last digit that no space follows belongs to a number that is not taken yet.
            taken.bytes = at - ((is_digit & !ends) >> 31) as usize;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_vector_path_agrees_with_the_scalar_one() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..if cfg!(miri) { 8 } else { 5000 } {
            let (mut text, mut written) = (Vec::new(), Vec::new());
            for _ in 0..random.usize(1..300) {
                let cell = if random.u8(..40) == 0 {
                    random.i32(-1..=253)
                } else {
                    random.i32(0..100) >> random.u8(..5)
                };
                text.extend(
                    format!(
                        "{cell}{}",
                        [" ", " ", " ", "\t", "  ", "\n", "\r\n"][random.usize(..7)]
                    )
                    .bytes(),
                );
                written.push(cell as u8);
            }
            let mut cells = Vec::new();
            assert_eq!(parse(&text, usize::MAX, &mut cells).bytes, text.len());
            assert_eq!(cells, written);

            let place = random.usize(..text.len());
            text[place] = b"099 \r-x\0\xa0"[random.usize(..9)];
            let (most, mut fast, mut slow, mut taken) =
                (random.usize(..400), vec![], vec![], Taken::default());
            scalar(&text, most, &mut taken, &mut slow);
            assert_eq!((parse(&text, most, &mut fast), fast), (taken, slow));
        }
    }
}
