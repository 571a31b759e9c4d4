//! The fast path for lines of two ids and a weight that is kept, such as `17 4093 250` or `17,4093,2.5`.
//!
//! A number of up to seven digits is found and converted within one word, without a branch on its length (SWAR). Longer
//! ones go digit by digit, and fractions to the standard library.

use super::{Layout, strip_line_end, take_number};

/// From here on a double does not hold every integer, so such a weight is read with care.
const MAX_EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
/// The bytes of the longest weight that is taken: a double with all its digits.
const MAX_WEIGHT_LEN: usize = 24;

const WORD_BYTES: usize = size_of::<u64>();

/// A byte, repeated through a word.
const fn repeated(byte: u8) -> u64 {
    u64::from_le_bytes([byte; WORD_BYTES])
}

/// Appends the ids and the weights on up to `max_lines` leading lines of `text`, and returns the length of those lines.
pub fn parse(
    text: &[u8],
    layout: Layout,
    max_lines: usize,
    pairs: &mut Vec<[u32; 2]>,
    weights: &mut Vec<f64>,
) -> usize {
    let mut rest = text;
    for _ in 0..max_lines {
        let Some((pair, weight)) = take_line(&mut rest, layout) else {
            break;
        };
        pairs.push(pair);
        weights.push(weight);
    }
    text.len() - rest.len()
}

/// Takes the first line if it is plain, and otherwise nothing.
#[inline(always)]
fn take_line(rest: &mut &[u8], layout: Layout) -> Option<([u32; 2], f64)> {
    let mut text = *rest;
    if let Some(tag) = layout.tag {
        text = text.strip_prefix(&[tag, layout.separator])?;
    }
    let from = take_integer(&mut text)?;
    text = text.strip_prefix(&[layout.separator])?;
    let to = take_integer(&mut text)?;
    text = text.strip_prefix(&[layout.separator])?;

    let field = text;
    if let Some(weight) = take_integer(&mut text)
        && let Some(after) = strip_line_end(text)
    {
        *rest = after;
        return Some(([from, to], weight.into()));
    }
    let (weight, after) = decimal(field)?;
    *rest = strip_line_end(after)?;
    Some(([from, to], weight))
}

/// Takes what `take_number` would.
#[inline(always)]
pub(super) fn take_integer(text: &mut &[u8]) -> Option<u32> {
    let Some(&bytes) = text.first_chunk() else {
        return take_number(text);
    };
    let values = u64::from_le_bytes(bytes) ^ repeated(b'0');
    // The sum sets the top bit of a byte above 9. A carry spoils only the bytes after one that is no digit.
    let others = (values.wrapping_add(repeated(0x7f - 9)) | values) & repeated(0x80);
    let len = others.trailing_zeros() as usize / u8::BITS as usize;
    let has_leading_zero = bytes[0] == b'0' && len > 1;
    if len == 0 || len == WORD_BYTES || has_leading_zero {
        return take_number(text);
    }
    *text = &text[len..];
    Some(decimal_value(
        values << (u8::BITS as usize * (WORD_BYTES - len)),
    ))
}

/// The number whose eight digits are the bytes of a word, from the lowest.
#[inline(always)]
fn decimal_value(digits: u64) -> u32 {
    // Each step joins neighbours, of which the earlier weighs more.
    let twos = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos * 100 + (twos >> 16)) & 0x0000_ffff_0000_ffff;
    fours as u32 * 10_000 + (fours >> 32) as u32
}

/// A leading number of digits and perhaps a point, and the text after it.
fn decimal(text: &[u8]) -> Option<(f64, &[u8])> {
    let is_other = |byte: &u8| !matches!(byte, b'0'..=b'9' | b'.');
    let len = text.iter().take(MAX_WEIGHT_LEN).position(is_other)?;
    let (number, rest) = text.split_at(len);
    let value: f64 = str::from_utf8(number).ok()?.parse().ok()?;
    (value < MAX_EXACT).then_some((value, rest))
}
