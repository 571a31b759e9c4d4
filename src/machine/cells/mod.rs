//! The fast path for small numbers between white space, as in a grid.
//!
//! The vector path takes numbers of one or two digits. Anything longer or stranger goes to the scalar path, and what
//! that declines, to the caller.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(test)]
mod tests;

/// The largest number that is taken. `-1` is taken too, as 255.
pub const LARGEST: u8 = 253;

/// The byte for `-1`.
const MINUS_ONE: u8 = u8::MAX;

/// How much of the text was taken.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Taken {
    pub bytes: usize,
    /// The line feeds among those bytes.
    pub lines: u64,
}

/// Appends up to `max_numbers` leading numbers of `text`, which must not start inside a number. A number is taken only
/// if white space follows it.
pub fn parse(text: &[u8], max_numbers: usize, out: &mut Vec<u8>) -> Taken {
    let max_len = out.len().saturating_add(max_numbers);
    #[cfg(target_arch = "x86_64")]
    if super::simd::has_avx2() {
        // SAFETY: the processor has the features.
        return unsafe { avx2::parse(text, max_len, out) };
    }
    let mut taken = Taken::default();
    parse_scalar(text, max_len, &mut taken, out);
    taken
}

/// Goes on from what is `taken` until `out` has the length `max_len`, or the text is not for this path.
fn parse_scalar(text: &[u8], max_len: usize, taken: &mut Taken, out: &mut Vec<u8>) {
    while out.len() < max_len {
        let rest = &text[taken.bytes..];
        match rest {
            [b' ' | b'\t', ..] | [b'\r', b'\n', ..] => taken.bytes += 1,
            [b'\n', ..] => {
                taken.bytes += 1;
                taken.lines += 1;
            }
            _ => {
                let Some(number) = Number::leading(rest) else {
                    return;
                };
                out.push(number.byte);
                taken.bytes += number.len;
            }
        }
    }
}

/// A number, and the length of its text.
struct Number {
    byte: u8,
    len: usize,
}

impl Number {
    /// The number that `text` starts with, if it is in range and white space follows it.
    #[inline(always)]
    fn leading(text: &[u8]) -> Option<Self> {
        let number = match *text {
            [a @ b'0'..=b'9', b @ b'0'..=b'9', c @ b'0'..=b'9', ..] => {
                Self::from_digits([a, b, c])?
            }
            [a @ b'0'..=b'9', b @ b'0'..=b'9', ..] => Self::from_digits([a, b])?,
            [a @ b'0'..=b'9', ..] => Self::from_digits([a])?,
            [b'-', b'1', ..] => Self {
                byte: MINUS_ONE,
                len: 2,
            },
            _ => return None,
        };
        match text.get(number.len)? {
            b' ' | b'\t' | b'\n' | b'\r' => Some(number),
            _ => None,
        }
    }

    #[inline(always)]
    fn from_digits<const LEN: usize>(digits: [u8; LEN]) -> Option<Self> {
        let mut value = 0;
        for digit in digits {
            value = value * 10 + u32::from(digit - b'0');
        }
        if value > u32::from(LARGEST) {
            return None;
        }
        let byte = value as u8;
        Some(Self { byte, len: LEN })
    }
}
