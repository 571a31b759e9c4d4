//! The fast path for lines of two ids and a weight that is kept, such as `17 4093 250` or `17,4093,2.5`.
//!
//! A number of up to seven digits is found and converted within one word, without a branch on its length (SWAR). Longer
//! ones go digit by digit. A short fraction is one division of two exact doubles, which rounds as it should (Clinger,
//! 1990), and any other goes to the standard library.

use super::{Layout, strip_line_end, take_number};

/// From here on a double does not hold every integer, so such a weight is read with care.
const MAX_EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
/// The bytes of the longest weight that is taken: a double with all its digits.
const MAX_WEIGHT_LEN: usize = 24;

const WORD_BYTES: usize = size_of::<u64>();
/// For each number of digits that a word can end.
const POWERS_OF_TEN: [u32; WORD_BYTES] =
    [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];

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
    let from = take_id(&mut text)?;
    text = text.strip_prefix(&[layout.separator])?;
    let to = take_id(&mut text)?;
    text = text.strip_prefix(&[layout.separator])?;

    let weight = take_weight(&mut text)?;
    *rest = strip_line_end(text)?;
    Some(([from, to], weight))
}

/// Takes a leading number of digits and perhaps a point.
#[inline(always)]
pub(super) fn take_weight(text: &mut &[u8]) -> Option<f64> {
    let mut rest = *text;
    if let Some(whole) = take_short(&mut rest) {
        let Some(mut digits) = rest.strip_prefix(b".") else {
            *text = rest;
            return Some(whole.into());
        };
        let room = digits.len();
        if let Some(fraction) = take_short(&mut digits) {
            let scale = f64::from(POWERS_OF_TEN[room - digits.len()]);
            *text = digits;
            return Some((f64::from(whole) * scale + f64::from(fraction)) / scale);
        }
    }
    // Integers of eight to ten digits are common in contests.
    let mut rest = *text;
    if let Some(whole) = take_number(&mut rest)
        && !rest.starts_with(b".")
    {
        *text = rest;
        return Some(whole.into());
    }
    take_long_weight(text)
}

fn take_long_weight(text: &mut &[u8]) -> Option<f64> {
    let is_other = |byte: &u8| !matches!(byte, b'0'..=b'9' | b'.');
    let len = text.iter().take(MAX_WEIGHT_LEN).position(is_other)?;
    let (number, rest) = text.split_at(len);
    let value: f64 = str::from_utf8(number).ok()?.parse().ok()?;
    *text = rest;
    (value < MAX_EXACT).then_some(value)
}

/// Takes what `take_number` would.
#[inline(always)]
pub(super) fn take_id(text: &mut &[u8]) -> Option<u32> {
    if text.first() != Some(&b'0')
        && let Some(id) = take_short(text)
    {
        return Some(id);
    }
    take_number(text)
}

/// Takes a leading run of digits, if it ends within a word.
#[inline(always)]
fn take_short(text: &mut &[u8]) -> Option<u32> {
    let values = u64::from_le_bytes(*text.first_chunk()?) ^ repeated(b'0');
    // The sum sets the top bit of a byte above 9. A carry spoils only the bytes after one that is no digit.
    let others = (values.wrapping_add(repeated(0x7f - 9)) | values) & repeated(0x80);
    let len = others.trailing_zeros() as usize / u8::BITS as usize;
    if len == 0 || len == WORD_BYTES {
        return None;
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
