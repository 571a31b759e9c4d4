//! What goes into a packet: values as postcard writes them, bytes after their length, and lists of numbers.
//!
//! A list that leaves its host is a part as a table has them: varints, under zstd. One that stays is only narrowed to
//! the bytes that its largest number needs, which takes far less time.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::engine::table::file::Codec;
use crate::error::{Error, ErrorKind, Result};
use crate::machine::key::Key;
use crate::machine::narrow::{self, Narrow};
use crate::machine::simd::tuned;
use crate::machine::varint;

/// How the numbers of a list are written.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Form {
    /// In so many bytes each.
    Narrow(usize),
    Varints,
    /// The same, as the gaps between them. A gap backwards wraps round.
    Gaps,
}

/// Where a packet goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Bound {
    Home,
    Abroad,
}

/// One thread's means to write and read lists. None may be empty.
#[derive(Default)]
pub struct Packer {
    codec: Codec,
}

impl Packer {
    pub fn put<K: Key>(&mut self, packet: &mut Vec<u8>, numbers: &[K], bound: Bound) -> Result<()> {
        if bound == Bound::Home {
            put_narrow(packet, numbers);
            return Ok(());
        }
        packet.extend(encoded(&(numbers.len(), Form::Varints)));
        put_bytes(packet, &self.codec.encode(numbers.iter().copied())?);
        Ok(())
    }

    /// The same for keys that mostly ascend.
    pub fn put_sorted<K: Key>(
        &mut self,
        packet: &mut Vec<u8>,
        keys: &[K],
        bound: Bound,
    ) -> Result<()> {
        if bound == Bound::Home {
            return self.put(packet, keys, bound);
        }
        let gap = |(&before, &key): (&K, &K)| K::truncate(key.into().wrapping_sub(before.into()));
        let mut gaps = Vec::with_capacity(keys.len());
        gaps.push(keys[0]);
        gaps.extend(keys.iter().zip(&keys[1..]).map(gap));
        packet.extend(encoded(&(keys.len(), Form::Gaps)));
        put_bytes(packet, &self.codec.encode(gaps.iter().copied())?);
        Ok(())
    }

    /// Replaces `numbers` by the next list.
    pub fn take<K: Key>(&mut self, packet: &mut &[u8], numbers: &mut Vec<K>) -> Result<()> {
        let (len, form) = take(packet)?;
        let part = take_bytes(packet)?;
        if let Form::Narrow(width) = form {
            numbers.clear();
            Narrow::new(part, len, width).append_to(0..len, K::ZERO, numbers);
            return Ok(());
        }

        let plain = self.codec.unpack::<K>(part, len).ok_or_else(garbled)?;
        numbers.resize(len, K::ZERO);
        let is_sound = tuned(
            #[inline(always)]
            || match form {
                Form::Gaps => varint::decode_sums(plain, numbers),
                _ => varint::decode(plain, numbers),
            },
        );
        is_sound.then_some(()).ok_or_else(garbled)
    }
}

fn put_narrow<K: Key>(packet: &mut Vec<u8>, numbers: &[K]) {
    let bits = numbers.iter().fold(K::ZERO, |bits, &number| bits | number);
    let width = bits.bit_len().div_ceil(u8::BITS).max(1) as usize;
    let bytes = narrow::bytes_for::<K>(numbers.len(), width);
    packet.extend(encoded(&(numbers.len(), Form::Narrow(width), bytes)));
    let start = packet.len();
    packet.resize(start + bytes, 0);
    narrow::write(numbers, K::ZERO, width, &mut packet[start..]);
}

pub fn encoded(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("hosts tell each other only numbers, lists and text")
}

/// Takes what was `encoded` from the start of some bytes.
pub fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).map_err(|_| garbled())?;
    *bytes = rest;
    Ok(value)
}

pub fn put_bytes(packet: &mut Vec<u8>, bytes: &[u8]) {
    packet.extend(encoded(&bytes.len()));
    packet.extend_from_slice(bytes);
}

/// Takes what `put_bytes` has put.
pub fn take_bytes<'p>(packet: &mut &'p [u8]) -> Result<&'p [u8]> {
    let len: usize = take(packet)?;
    packet.split_off(..len).ok_or_else(garbled)
}

#[cold]
pub(super) fn garbled() -> Error {
    Error::new(
        ErrorKind::Io,
        "a message between the hosts cannot be decoded",
    )
}
