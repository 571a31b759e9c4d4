//! Lists of LEB128 numbers: seven bits to a byte, the least first, with the top bit set in all but a number's last.

use super::key::Key;

const BITS: u32 = 7;
const MORE: u8 = 1 << BITS;

pub const fn max_bytes<K: Key>() -> usize {
    K::BITS.div_ceil(BITS) as usize
}

/// Whether this byte says that no other follows it in its number.
#[inline(always)]
pub fn is_last(byte: u8) -> bool {
    byte < MORE
}

/// Writes the numbers at the start of `buffer`, and returns that part of it.
#[inline(always)]
pub fn encode<K: Key>(
    numbers: impl ExactSizeIterator<Item = K> + Clone,
    buffer: &mut Vec<u8>,
) -> &[u8] {
    let count = numbers.len();
    let room = count * max_bytes::<K>();
    if buffer.len() < room {
        buffer.resize(room, 0);
    }
    let bytes = &mut buffer[..];

    let more = K::from(MORE.into());
    if numbers.clone().fold(K::ZERO, |bits, number| bits | number) < more {
        for (byte, number) in bytes.iter_mut().zip(numbers) {
            *byte = number.low() as u8;
        }
        return &bytes[..count];
    }

    let mut len = 0;
    for mut number in numbers {
        while number >> BITS >= more {
            bytes[len] = number.low() as u8 | MORE;
            len += 1;
            number = number >> BITS;
        }
        // Most numbers have one byte or two, in no order that could be predicted. Both are written, and one may be
        // written over.
        let has_two = number >= more;
        bytes[len] = number.low() as u8 | u8::from(has_two) << BITS;
        bytes[len + 1] = (number >> BITS).low() as u8;
        len += 1 + usize::from(has_two);
    }
    &bytes[..len]
}

/// Fills `numbers`, and tells whether `bytes` are exactly so many, each of which fits a `K`.
#[must_use]
#[inline(always)]
pub fn decode<K: Key>(mut bytes: &[u8], numbers: &mut [K]) -> bool {
    if bytes.len() == numbers.len() && bytes.is_ascii() {
        for (number, &byte) in numbers.iter_mut().zip(bytes) {
            *number = K::from(byte.into());
        }
        return true;
    }
    for number in numbers {
        match take(&mut bytes) {
            Some(taken) => *number = taken,
            None => return false,
        }
    }
    bytes.is_empty()
}

/// `decode` for the running sums of the numbers, which wrap round. There must be room for one.
#[must_use]
#[inline(always)]
pub fn decode_sums<K: Key>(bytes: &[u8], sums: &mut [K]) -> bool {
    if decode_short_sums(bytes, sums) {
        return true;
    }
    let is_decoded = decode(bytes, sums);
    for place in 1..sums.len() {
        sums[place] = wrapping_add(sums[place - 1], sums[place]);
    }
    is_decoded
}

/// It fails if a number after the first has more than 8 bytes. It takes a byte at a time without a branch, since the
/// lengths cannot be predicted.
#[inline(always)]
fn decode_short_sums<K: Key>(mut bytes: &[u8], sums: &mut [K]) -> bool {
    /// The place of the eighth digit.
    const MAX_SHIFT: u32 = 7 * BITS;

    let Some(mut sum) = take::<K>(&mut bytes) else {
        return false;
    };
    sums[0] = sum;

    let mut place = 1;
    let mut shift = 0;
    for &byte in bytes {
        if place >= sums.len() || shift > MAX_SHIFT {
            return false;
        }
        sum = wrapping_add(sum, K::from(u64::from(byte & !MORE) << shift));
        sums[place] = sum;
        let goes_on = u32::from(!is_last(byte));
        place += 1 - goes_on as usize;
        shift = (shift + BITS) & goes_on.wrapping_neg();
    }
    place == sums.len()
}

#[inline(always)]
fn wrapping_add<K: Key>(a: K, b: K) -> K {
    K::truncate(a.into().wrapping_add(b.into()))
}

/// Takes the first number, if it is whole and fits a `K`.
#[inline(always)]
pub fn take<K: Key>(bytes: &mut &[u8]) -> Option<K> {
    let mut number = K::ZERO;
    for shift in (0..K::BITS).step_by(BITS as usize) {
        let byte = *bytes.split_off_first()?;
        let digit = K::from((byte & !MORE).into());
        number = number | digit << shift;
        if is_last(byte) {
            return (number >> shift == digit).then_some(number);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn plainly(numbers: &[u128]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for &(mut number) in numbers {
            while number >= 128 {
                bytes.push((number % 128 + 128) as u8);
                number /= 128;
            }
            bytes.push(number as u8);
        }
        bytes
    }

    proptest! {
        #![proptest_config(crate::testing::config(300))]

        #[test]
        fn lists_agree_with_the_plain_way(
            random in prop::collection::vec((any::<u128>(), any::<u32>()), 1..40),
            max_bits in prop::sample::select(&[7, 8, 15, 56, 65, 128][..]),
        ) {
            let cut = |&(number, bits): &(u128, u32)| number & u128::mask(bits % (max_bits + 1));
            let numbers: Vec<_> = random.iter().map(cut).collect();
            let bytes = plainly(&numbers);
            prop_assert_eq!(encode(numbers.iter().copied(), &mut Vec::new()).to_vec(), bytes.clone());

            let mut read = vec![0u128; numbers.len()];
            prop_assert!(decode(&bytes, &mut read));
            prop_assert_eq!(&read, &numbers);
            prop_assert!(decode_sums(&bytes, &mut read));
            for (place, &sum) in read.iter().enumerate() {
                prop_assert_eq!(sum, numbers[..=place].iter().copied().fold(0, u128::wrapping_add));
            }

            let fit = numbers.iter().all(|&number| number <= u64::MAX.into());
            prop_assert_eq!(decode_sums(&bytes, &mut vec![0u64; numbers.len()]), fit);
            prop_assert!(!decode_sums(&bytes[..bytes.len() - 1], &mut read));
            prop_assert!(!decode(&bytes, &mut read[1..]));
        }
    }
}
