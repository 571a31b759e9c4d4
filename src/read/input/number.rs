//! Numbers, as programs and spreadsheets write them.

/// Below this, a float holds every integer exactly.
pub const EXACT_FLOATS: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// Whether `text` is one or more digits.
#[inline]
pub fn is_digits(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

/// Whether `text` is a number of any kind, as a weight may be.
#[inline]
pub fn is_number(text: &[u8]) -> bool {
    is_digits(text) || real(text).is_some()
}

/// The value of a run of digits, if it fits.
#[inline]
pub fn natural(text: &[u8]) -> Option<u64> {
    if text.is_empty() {
        return None;
    }
    let mut value = 0u64;
    for &byte in text {
        let digit = char::from(byte).to_digit(10)?;
        value = value.checked_mul(10)?.checked_add(digit.into())?;
    }
    Some(value)
}

/// The value of a run of digits without leading zeros, if it fits 32 bits. Such a number can stand for its spelling.
#[inline]
pub fn plain(text: &[u8]) -> Option<u32> {
    if let [b'0', _, ..] = text {
        return None;
    }
    natural(text)?.try_into().ok()
}

/// The value of a number of any kind, with a decimal point or comma, and an exponent as C or Fortran writes it.
pub fn real(text: &[u8]) -> Option<f64> {
    let text = str::from_utf8(text).ok()?;
    if let Ok(value) = text.parse() {
        return Some(value);
    }
    if !text.ends_with(|last: char| last.is_ascii_digit()) {
        return None;
    }
    let respelt = text.replacen(',', ".", 1).replacen(['d', 'D'], "e", 1);
    respelt.parse().ok()
}

/// The value of an integer, which may be written as `7`, `7.0` or `7.000e+00`.
pub fn integer(text: &[u8]) -> Option<i64> {
    if let Ok(value) = str::from_utf8(text).ok()?.parse() {
        return Some(value);
    }
    // "1,000" could be one or a thousand.
    if text.ends_with(b",000") {
        return None;
    }
    let value = real(text)?;
    let is_exact = value.fract() == 0.0 && value.abs() < EXACT_FLOATS;
    is_exact.then_some(value as i64)
}
