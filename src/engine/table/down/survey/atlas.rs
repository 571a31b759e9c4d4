//! Which host holds a position.

use crate::engine::table::party::Ranges;
use crate::engine::table::rules::changed;
use crate::engine::table::work::ListedBand;
use crate::error::Result;
use crate::machine::key::Key;

/// The last tier of each band, and its ranges.
pub struct Atlas(Vec<(u64, Ranges)>);

impl Atlas {
    pub fn of(listed: &[ListedBand]) -> Self {
        let entry = |band: &ListedBand| (band.span.last_tier, band.ranges.clone());
        Self(listed.iter().map(entry).collect())
    }

    pub fn band_of(&self, tier: u64) -> Result<&(u64, Ranges)> {
        let number = self.0.partition_point(|&(last_tier, _)| last_tier < tier);
        self.0.get(number).ok_or_else(changed)
    }

    /// The keys that a `host` has of the band with this number, if there is one.
    pub fn home<K: Key>(&self, number: usize, host: usize) -> Option<Home<K>> {
        let (last_tier, ranges) = self.0.get(number)?;
        Some(Home::new(*last_tier, ranges, host))
    }
}

/// A cell's number is a `u16`, so it needs no check of its bounds.
const CELLS: usize = 1 << u16::BITS;

/// Tells in one step whether a key of a band is sure to be this host's. The keys up to the last cut are divided into
/// equal cells, and a cell with a cut in it counts as foreign.
pub struct Home<K> {
    pub last_tier: u64,
    /// The keys of a cell differ in so many low bits. The last cell has all the rest.
    shift: u32,
    last_cell: K,
    is_own: Box<[bool; CELLS]>,
}

impl<K: Key> Home<K> {
    const MAX_CELL_BITS: u32 = if cfg!(test) { 5 } else { u16::BITS - 1 };

    fn new(last_tier: u64, ranges: &Ranges, own_host: usize) -> Self {
        let cuts = ranges.cut_keys::<K>();
        let last_cut = cuts.last().copied().unwrap_or(K::ZERO);
        let shift = last_cut.bit_len().saturating_sub(Self::MAX_CELL_BITS);
        let cell_of = |key: K| (key >> shift).low() as usize;
        let last_cell = cell_of(last_cut) + 1;

        let mut is_own = Box::new([false; CELLS]);
        let mut start = 0;
        let ends = cuts.iter().map(|&cut| cell_of(cut)).chain([last_cell + 1]);
        for (host, end) in ranges.hosts().zip(ends) {
            is_own[start.min(end)..end].fill(host == own_host);
            start = end + 1;
        }
        Self {
            last_tier,
            shift,
            last_cell: K::from(last_cell as u64),
            is_own,
        }
    }

    #[inline(always)]
    pub fn has(&self, key: K) -> bool {
        let cell = (key >> self.shift).min(self.last_cell);
        self.is_own[usize::from(cell.low() as u16)]
    }
}
