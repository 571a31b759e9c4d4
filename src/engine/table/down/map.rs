//! Sorted keys in memory, where many are found at once.
//!
//! Keys that share their high bits form a *group*, and only their low bits are kept: two bytes a key where keys are
//! dense. A hash table finds the group, and a short search the key. Since keys keep their order, the moves from sorted
//! positions come back to the same few groups, which stay in the cache.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::ask::Ask;
use super::groups::{Groups, Head};
use crate::engine::table::crew::Crew;
use crate::engine::table::file::BlockBuffers;
use crate::engine::table::plan::BLOCK;
use crate::engine::table::rules::changed;
use crate::engine::table::sorted::Run;
use crate::engine::table::spares::Spares;
use crate::error::Result;
use crate::machine::key::Key;
use crate::machine::narrow::{self, Narrow};
use crate::machine::region::Region;
use crate::machine::search::{self, ABSENT, LANES, Searches, WINDOW_BYTES};
use crate::machine::simd::tuned;

/// The keys that a group should have on average. With fewer, the groups take much of the memory.
const GROUP_KEYS: usize = if cfg!(test) { 2 } else { 64 };
/// The blocks from which a band's groups are judged.
const SAMPLED_BLOCKS: u64 = 32;

/// The number of low bits in which the keys of a group may differ: the least that makes the groups large enough.
pub fn best_shift<K: Key>(band: &Run<K>) -> Result<u32> {
    // How many pairs of neighbours differ in just so many low bits.
    let mut pairs = vec![0; K::BITS as usize + 1];
    let mut keys = Vec::new();
    let stride = band.len().div_ceil(SAMPLED_BLOCKS * BLOCK as u64).max(1);
    for piece in band.pieces(BLOCK).step_by(stride as usize) {
        piece.read(&mut keys)?;
        for pair in keys.windows(2) {
            pairs[(pair[0] ^ pair[1]).bit_len() as usize] += 1;
        }
    }

    let all: usize = pairs.iter().sum();
    let groups = |shift: u32| pairs[shift as usize + 1..].iter().sum::<usize>();
    let shift = (0..K::BITS).find(|&shift| groups(shift) * GROUP_KEYS <= all);
    let shift = shift.unwrap_or(K::BITS - 1);

    // Smaller groups still pay if they save more in the bytes of each key.
    let bytes = |&shift: &u32| all * low_bytes(shift) + Groups::<K>::bytes(groups(shift));
    let narrower = [u16::BITS, u32::BITS, u64::BITS].map(|bits| bits.min(shift));
    Ok(narrower
        .into_iter()
        .chain([shift])
        .min_by_key(bytes)
        .unwrap_or(shift))
}

#[inline(always)]
pub fn count_groups<K: Key>(keys: &[K], shift: u32) -> usize {
    let parts_groups = |pair: &&[K]| pair[0] >> shift != pair[1] >> shift;
    1 + keys.windows(2).filter(parts_groups).count()
}

fn low_bytes(shift: u32) -> usize {
    (shift.max(u16::BITS).next_power_of_two() / u8::BITS) as usize
}

/// The size of a map, which is known before it is made.
#[derive(Clone, Copy)]
pub struct Layout {
    pub shift: u32,
    pub len: usize,
    /// No fewer than it will have.
    pub groups: usize,
    /// The bytes of each key's code. With none, a key gives its place.
    pub code_bytes: usize,
}

impl Layout {
    /// Places have 32 bits.
    pub const MAX_LEN: usize = 1 << 31;

    pub fn has_codes(self) -> bool {
        self.code_bytes > 0
    }

    pub fn bytes<K: Key>(self) -> usize {
        self.len * (low_bytes(self.shift) + self.code_bytes) + Groups::<K>::bytes(self.groups)
    }
}

pub struct Map<K> {
    layout: Layout,
    groups: Groups<K>,
    /// The low bits of each key, in the type that `low_bytes` names.
    lows: Region<u128>,
    codes: Region<u8>,
}

/// The low bits of a key.
trait Low: Pod + Ord + Send {
    fn of(key: impl Key) -> Self;
}

macro_rules! low {
    ($($word:ty),*) => {$(
        impl Low for $word {
            #[inline(always)]
            fn of(key: impl Key) -> Self {
                Into::<u128>::into(key) as Self
            }
        }
    )*};
}

low!(u16, u32, u64, u128);

/// Calls a function that is generic over `Low` with the type for a shift.
macro_rules! with_low {
    ($shift:expr, $low:ident => $call:expr) => {
        match low_bytes($shift) {
            2 => {
                type $low = u16;
                $call
            }
            4 => {
                type $low = u32;
                $call
            }
            8 => {
                type $low = u64;
                $call
            }
            _ => {
                type $low = u128;
                $call
            }
        }
    };
}

/// One block's share of a map that is being filled.
struct Share<'m> {
    block: usize,
    first_place: usize,
    len: usize,
    lows: &'m mut [u8],
    codes: &'m mut [u8],
}

impl<K: Key> Map<K> {
    /// Fills a map from `blocks`: each one's number and length. `read` gives a block's keys, and its codes if any.
    pub fn load(
        layout: Layout,
        blocks: impl Iterator<Item = (usize, usize)> + Send,
        read: impl Fn(usize, &mut BlockBuffers<K>) -> Result<()> + Sync,
        spares: &Spares<BlockBuffers<K>>,
        crew: &Crew,
    ) -> Result<Self> {
        let low_bytes = low_bytes(layout.shift);
        let padded = layout.len * low_bytes + WINDOW_BYTES;
        let mut map = Self {
            layout,
            groups: Groups::new(layout.groups)?,
            lows: Region::zeroed(padded.div_ceil(size_of::<u128>()))?,
            codes: Region::zeroed(narrow::bytes_for::<u64>(layout.len, layout.code_bytes))?,
        };

        let mut lows: &mut [u8] = cast_slice_mut(&mut map.lows);
        let mut codes = &mut map.codes[..];
        let mut place = 0;
        let shares = blocks.filter(|&(_, len)| len > 0).map(|(block, len)| {
            place += len;
            Share {
                block,
                first_place: place - len,
                len,
                lows: lows.split_off_mut(..len * low_bytes).unwrap_or_default(),
                codes: codes
                    .split_off_mut(..len * layout.code_bytes)
                    .unwrap_or_default(),
            }
        });
        let fill = |share: Share| {
            spares.with(|buffers| {
                read(share.block, buffers)?;
                if buffers.keys.len() != share.len {
                    return Err(changed());
                }
                Ok(tuned(
                    #[inline(always)]
                    || share.fill(buffers, layout),
                ))
            })
        };
        crew.run(layout.len as u64, shares, fill, |heads| {
            map.groups.add(&heads)
        })?;
        Ok(map)
    }

    /// Replaces `found` by the code of each key that is asked for, or else its place. Every key must be here.
    pub fn find(&self, asks: &[Ask<K>], found: &mut Vec<u64>) -> Result<()> {
        found.resize(asks.len().next_multiple_of(LANES), 0);
        let has_all = tuned(
            #[inline(always)]
            || with_low!(self.layout.shift, L => self.find_places::<L>(asks, found)),
        );
        if !has_all {
            return Err(changed());
        }
        found.truncate(asks.len());

        if self.layout.has_codes() {
            let codes = Narrow::new(&self.codes, self.layout.len, self.layout.code_bytes);
            for place in found {
                *place = codes.get(*place as usize);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn find_places<L: Low>(&self, asks: &[Ask<K>], found: &mut [u64]) -> bool {
        let lows: &[L] = cast_slice(&self.lows);
        let groups = self.groups.view();
        let shift = self.layout.shift;
        // Until it has its place, each key keeps its group's first slot in `found`.
        for (ask, found) in asks.iter().zip(&mut *found) {
            let home = groups.home(ask.key >> shift);
            groups.prefetch(home);
            *found = home as u64;
        }

        let mut has_all = true;
        let (found, _) = found.as_chunks_mut::<LANES>();
        for (asks, found) in asks.chunks(LANES).zip(found) {
            let mut searches = Searches {
                starts: [0; LANES],
                lens: [0; LANES],
                wanted: [L::zeroed(); LANES],
            };
            for (lane, ask) in asks.iter().enumerate() {
                let places = groups.places_of(ask.key >> shift, found[lane] as usize);
                searches.starts[lane] = places.start;
                searches.lens[lane] = places.end - places.start;
                searches.wanted[lane] = L::of(ask.key);
            }
            let places = search::find(lows, searches);
            has_all &= !places[..asks.len()].contains(&ABSENT);
            *found = places.map(u64::from);
        }
        has_all
    }
}

impl Share<'_> {
    /// Copies a block in, and returns its groups.
    #[inline(always)]
    fn fill<K: Key>(self, block: &BlockBuffers<K>, layout: Layout) -> Vec<Head<K>> {
        with_low!(layout.shift, L => copy_lows::<L, K>(&block.keys, self.lows));
        match layout.code_bytes {
            0 => {}
            1 => {
                for (byte, &code) in self.codes.iter_mut().zip(&block.codes) {
                    *byte = code as u8;
                }
            }
            width => {
                for (bytes, code) in self.codes.chunks_exact_mut(width).zip(&block.codes) {
                    bytes.copy_from_slice(&code.to_le_bytes()[..width]);
                }
            }
        }

        let mut heads = Vec::new();
        let mut place = self.first_place as u32;
        for group in block
            .keys
            .chunk_by(|&a, &b| (a ^ b) >> layout.shift == K::ZERO)
        {
            let end = place + group.len() as u32;
            heads.push(Head {
                high: group[0] >> layout.shift,
                places: place..end,
            });
            place = end;
        }
        heads
    }
}

#[inline(always)]
fn copy_lows<L: Low, K: Key>(keys: &[K], lows: &mut [u8]) {
    for (low, &key) in cast_slice_mut(lows).iter_mut().zip(keys) {
        *low = L::of(key);
    }
}
