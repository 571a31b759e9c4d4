//! The fast path for lines that hold two ids, such as `17 4093`.
//!
//! It takes only lines that it is sure of, and stops at the first other one, which the caller reads with care. Plain
//! lines go to the vector path in bulk; whatever that declines goes to the scalar path, which decides.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(test)]
mod tests;
pub mod weighted;

/// The shape of the lines to take: an optional tag, two ids without leading zeros, and an optional positive integer.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The letter that starts each line, such as the `a` of DIMACS.
    pub tag: Option<u8>,
    /// The one byte between two fields.
    pub separator: u8,
    /// Whether a weight follows the ids. [`parse`] checks it, and drops it.
    pub weighted: bool,
}

impl Layout {
    /// Two ids and a space between them.
    pub const PLAIN: Self = Self {
        tag: None,
        separator: b' ',
        weighted: false,
    };
}

/// Appends the ids on up to `max_lines` leading lines of `text`, and returns the length of those lines.
pub fn parse(text: &[u8], layout: Layout, max_lines: usize, out: &mut Vec<[u32; 2]>) -> usize {
    #[cfg(target_arch = "x86_64")]
    if avx2::suits(layout, max_lines) && super::simd::has_avx2() {
        // SAFETY: the processor has the features.
        return unsafe { avx2::parse(text, layout, max_lines, out) };
    }
    parse_scalar(text, layout, max_lines, out)
}

fn parse_scalar(text: &[u8], layout: Layout, max_lines: usize, out: &mut Vec<[u32; 2]>) -> usize {
    let mut rest = text;
    for _ in 0..max_lines {
        let Some((pair, after)) = line(rest, layout) else {
            break;
        };
        out.push(pair);
        rest = after;
    }
    text.len() - rest.len()
}

/// The ids on the first line, and the text after it.
#[inline]
fn line(mut text: &[u8], layout: Layout) -> Option<([u32; 2], &[u8])> {
    if let Some(tag) = layout.tag {
        text = text.strip_prefix(&[tag, layout.separator])?;
    }
    let from = take_number(&mut text)?;
    text = text.strip_prefix(&[layout.separator])?;
    let to = take_number(&mut text)?;
    if layout.weighted {
        text = text.strip_prefix(&[layout.separator])?;
        let weight = take_number(&mut text)?;
        if weight == 0 {
            return None;
        }
    }
    let rest = strip_line_end(text)?;
    Some(([from, to], rest))
}

/// Takes a leading number, if it fits 32 bits, has no leading zero, and ends before the text does.
#[inline(always)]
fn take_number(text: &mut &[u8]) -> Option<u32> {
    let (&first, mut rest) = text.split_first()?;
    let mut value = digit(first)?;
    while let Some(next) = digit(*rest.first()?) {
        // Only a leading zero leaves the value 0, and the bound keeps it from overflowing.
        if !(1..=u64::from(u32::MAX)).contains(&value) {
            return None;
        }
        value = value * 10 + next;
        rest = &rest[1..];
    }
    *text = rest;
    value.try_into().ok()
}

#[inline(always)]
fn digit(byte: u8) -> Option<u64> {
    let value = u64::from(byte).wrapping_sub(b'0'.into());
    (value < 10).then_some(value)
}

/// The text after a line end, which one space may precede.
#[inline]
fn strip_line_end(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b'\n', rest @ ..] => Some(rest),
        [b'\r' | b' ', b'\n', rest @ ..] => Some(rest),
        [b' ', b'\r', b'\n', rest @ ..] => Some(rest),
        _ => None,
    }
}
