//! Lists of LEB128 numbers: seven bits to a byte, the least first, with the top bit set in all but a number's last.

use super::key::Key;

const BITS: u32 = 7;
const MORE: u8 = 1 << BITS;

pub const fn max_bytes<K: Key>() -> usize {
    K::BITS.div_ceil(BITS) as usize
}

/// Writes the numbers at the start of `buffer`, and returns that part of it.
pub fn encode<K: Key>(numbers: impl ExactSizeIterator<Item = K>, buffer: &mut Vec<u8>) -> &[u8] {
    let room = numbers.len() * max_bytes::<K>();
    if buffer.len() < room {
        buffer.resize(room, 0);
    }
    let bytes = &mut buffer[..];
    let mut len = 0;
    for mut number in numbers {
        while number >= K::from(MORE.into()) {
            bytes[len] = number.low() as u8 | MORE;
            len += 1;
            number = number >> BITS;
        }
        bytes[len] = number.low() as u8;
        len += 1;
    }
    &bytes[..len]
}

/// Fills `numbers`, and tells whether `bytes` are exactly so many, each of which fits a `K`.
#[must_use]
pub fn decode<K: Key>(mut bytes: &[u8], numbers: &mut [K]) -> bool {
    for number in numbers {
        match take(&mut bytes) {
            Some(taken) => *number = taken,
            None => return false,
        }
    }
    bytes.is_empty()
}

/// Takes the first number, if it is whole and fits a `K`.
#[inline(always)]
pub fn take<K: Key>(bytes: &mut &[u8]) -> Option<K> {
    let mut number = K::ZERO;
    for shift in (0..K::BITS).step_by(BITS as usize) {
        let byte = *bytes.split_off_first()?;
        let digit = K::from((byte & !MORE).into());
        number = number | digit << shift;
        if byte < MORE {
            return (number >> shift == digit).then_some(number);
        }
    }
    None
}
