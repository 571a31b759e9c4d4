//! Lists of numbers in a packet. Each is its length and then a part as a table has them: varints, under zstd.

use super::{encoded, garbled, put_bytes, take, take_bytes};
use crate::engine::table::file::Codec;
use crate::error::Result;
use crate::machine::key::Key;
use crate::machine::simd::tuned;
use crate::machine::varint;

/// One thread's means to write and read lists.
#[derive(Default)]
pub struct Packer {
    codec: Codec,
    /// Whether what it writes stays on this host, where zstd is not worth its time.
    pub is_local: bool,
    plain: Vec<u8>,
}

impl Packer {
    pub fn put<K: Key>(
        &mut self,
        packet: &mut Vec<u8>,
        numbers: impl ExactSizeIterator<Item = K> + Clone,
    ) -> Result<()> {
        packet.extend(encoded(&(numbers.len(), self.is_local)));
        if self.is_local {
            let plain = tuned(
                #[inline(always)]
                || varint::encode(numbers, &mut self.plain),
            );
            put_bytes(packet, plain);
        } else {
            put_bytes(packet, &self.codec.encode(numbers)?);
        }
        Ok(())
    }

    /// Puts keys that mostly ascend, as their gaps. There must be one. A gap backwards wraps round.
    pub fn put_sorted<K: Key>(&mut self, packet: &mut Vec<u8>, keys: &[K]) -> Result<()> {
        let gap = |place: usize| {
            let before = place.checked_sub(1).map_or(K::ZERO, |before| keys[before]);
            K::truncate(keys[place].into().wrapping_sub(before.into()))
        };
        self.put(packet, (0..keys.len()).map(gap))
    }

    /// Replaces `numbers` by those that `put` has put.
    pub fn take<K: Key>(&mut self, packet: &mut &[u8], numbers: &mut Vec<K>) -> Result<()> {
        let plain = self.open(packet, numbers)?;
        let is_sound = tuned(
            #[inline(always)]
            || varint::decode(plain, numbers),
        );
        is_sound.then_some(()).ok_or_else(garbled)
    }

    /// The same for `put_sorted`.
    pub fn take_sorted<K: Key>(&mut self, packet: &mut &[u8], keys: &mut Vec<K>) -> Result<()> {
        let plain = self.open(packet, keys)?;
        let is_sound = tuned(
            #[inline(always)]
            || varint::decode_sums(plain, keys),
        );
        is_sound.then_some(()).ok_or_else(garbled)
    }

    /// Gives `numbers` the length of the next list, and returns its varints.
    fn open<'s, 'p: 's, K: Key>(
        &'s mut self,
        packet: &mut &'p [u8],
        numbers: &mut Vec<K>,
    ) -> Result<&'s [u8]> {
        let (len, is_plain): (usize, bool) = take(packet)?;
        let part = take_bytes(packet)?;
        numbers.resize(len, K::ZERO);
        if is_plain {
            return Ok(part);
        }
        self.codec.unpack::<K>(part, len).ok_or_else(garbled)
    }
}
