//! Sets of a grid's cells as 8 × 8 tiles of bits, and flood fill on them.
//!
//! A flood takes tiles from a queue, fills each from its seeds with word operations, and seeds its four neighbours.
//! Seeds for a tile that is already waiting are merged. Every visit fills at least one cell, so even a spiral is
//! linear, and open ground goes up to 64 cells at a step. Memory: a bit a cell for each set, and 2.5 while flooding.

use crate::board::Grid;
use crate::error::Result;
use crate::limits::Limits;
use crate::machine::buffer::{afforded, prefetch, zeroed};
use crate::machine::simd::{matches, tuned};
use crate::machine::threads;

/// In a tile, the cell at row `r` and column `c` is bit `8r + c`. These are its first and last columns.
const WEST: u64 = 0x0101_0101_0101_0101;
const EAST: u64 = WEST << 7;

/// A set of cells. A band of empty tiles lies above and below, and one empty tile between bands, so that every tile
/// has four neighbours.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    tiles: Vec<u64>,
    stride: usize,
}

impl Region {
    fn none(grid: &Grid) -> Result<Self> {
        let stride = grid.columns().div_ceil(8) + 1;
        Ok(Self {
            tiles: zeroed(stride * (grid.rows().div_ceil(8) + 2))?,
            stride,
        })
    }

    /// The cells whose byte is `common`, and those whose byte is `rare`.
    pub fn holding_bytes(
        grid: &Grid,
        [common, rare]: [u8; 2],
        limits: &Limits,
    ) -> Result<[Self; 2]> {
        let padding = (0..=2)
            .find(|&byte| byte != common && byte != rare)
            .expect("three bytes, of which two are taken");
        let (mut first, mut second, columns) =
            (Self::none(grid)?, Self::none(grid)?, grid.columns());
        let (stride, cells) = (first.stride, &grid.cells.bytes);
        let bands = first.tiles[stride..]
            .chunks_mut(stride)
            .zip(second.tiles[stride..].chunks_mut(stride));
        let threads = limits.threads_for(cells.len(), 1 << 20).min(columns);
        threads::map(
            threads,
            bands.zip(cells.chunks(8 * columns)),
            |((first, second), band)| {
                for (index, row) in band.chunks(columns).enumerate() {
                    let (whole, rest) = row.as_chunks::<16>();
                    let mut last = [padding; 16];
                    last[..rest.len()].copy_from_slice(rest);
                    let pairs = first
                        .as_chunks_mut::<2>()
                        .0
                        .iter_mut()
                        .zip(second.as_chunks_mut::<2>().0);
                    let add = |pair: &mut [u64; 2], found: u16| {
                        pair[0] |= u64::from(found & 0xff) << (8 * index);
                        pair[1] |= u64::from(found >> 8) << (8 * index);
                    };
                    for ((first, second), cells) in pairs.zip(whole.iter().chain([&last])) {
                        add(first, matches(cells, common));
                        if let found @ 1.. = matches(cells, rare) {
                            add(second, found);
                        }
                    }
                }
            },
        );
        Ok([first, second])
    }

    /// Every cell, and the cells on the grid's border.
    pub fn whole_and_border(grid: &Grid) -> Result<(Self, Self)> {
        let (mut whole, mut border) = (Self::none(grid)?, Self::none(grid)?);
        let (bands, stride) = (grid.rows().div_ceil(8), whole.stride);
        let (spare_rows, spare_columns) =
            (8 * bands - grid.rows(), 8 * (stride - 1) - grid.columns());
        for band in 1..=bands {
            let (rows, last_row) = match band == bands {
                true => (u64::MAX >> (8 * spare_rows), 0xff << (56 - 8 * spare_rows)),
                false => (u64::MAX, 0),
            };
            let tiles = band * stride..(band + 1) * stride - 1;
            whole.tiles[tiles.clone()].fill(rows);
            whole.tiles[tiles.end - 1] &= WEST * (0xff >> spare_columns);
            border.tiles[tiles.clone()].fill(last_row | if band == 1 { 0xff } else { 0 });
            border.tiles[tiles.start] |= WEST;
            border.tiles[tiles.end - 1] |= EAST >> spare_columns;
        }
        border.combine(&whole, |border, whole| border & whole);
        Ok((whole, border))
    }

    #[inline]
    fn place(&self, row: usize, column: usize) -> (usize, u64) {
        (
            (row / 8 + 1) * self.stride + column / 8,
            1 << (row % 8 * 8 + column % 8),
        )
    }

    #[inline]
    pub fn contains(&self, (row, column): (usize, usize)) -> bool {
        let (tile, bit) = self.place(row, column);
        self.tiles[tile] & bit != 0
    }

    pub fn insert(&mut self, (row, column): (usize, usize)) {
        let (tile, bit) = self.place(row, column);
        self.tiles[tile] |= bit;
    }

    pub fn len(&self) -> u64 {
        tuned(
            #[inline(always)]
            || {
                self.tiles
                    .iter()
                    .map(|tile| u64::from(tile.count_ones()))
                    .sum()
            },
        )
    }

    /// The memory held.
    #[allow(dead_code)]
    pub fn bytes(&self) -> u64 {
        size_of_val(&self.tiles[..]) as u64
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.tiles.iter().zip(&other.tiles).any(|(a, b)| a & b != 0)
    }

    /// Replaces the set by a bitwise function of itself and `other`.
    pub fn combine(&mut self, other: &Self, function: impl Fn(u64, u64) -> u64) {
        self.tiles
            .iter_mut()
            .zip(&other.tiles)
            .for_each(|(a, &b)| *a = function(*a, b));
    }

    /// Keeps the cells that share a side with a cell of `other`, or lie in `also`.
    pub fn keep_beside(&mut self, other: &Self, also: &Self) {
        let (near, stride) = (&other.tiles, self.stride);
        for index in stride..self.tiles.len() - stride {
            let across = (near[index - 1] & EAST) >> 7 | (near[index + 1] & WEST) << 7;
            let down = near[index - stride] >> 56 | near[index + stride] << 56;
            self.tiles[index] &= step(near[index]) | across | down | also.tiles[index];
        }
    }

    /// The sum of the bytes of the set's cells.
    pub fn sum(&self, grid: &Grid) -> u64 {
        const EVEN: u64 = 0x00ff_00ff_00ff_00ff;
        let mut total = 0;
        for (row, cells) in grid.cells.bytes.chunks(grid.columns()).enumerate() {
            let (whole, rest) = cells.as_chunks::<8>();
            let mut last = [0; 8];
            last[..rest.len()].copy_from_slice(rest);
            for (cells, tile) in whole
                .iter()
                .chain([&last])
                .zip(&self.tiles[(row / 8 + 1) * self.stride..])
            {
                let one_bit_each = ((tile >> (row % 8 * 8) & 0xff) * WEST) & 0x8040_2010_0804_0201;
                let chosen = u64::from_le_bytes(*cells)
                    & ((((one_bit_each + WEST * 0x7f) & EAST) >> 7) * 0xff);
                total += ((chosen & EVEN) + (chosen >> 8 & EVEN))
                    .wrapping_mul(0x0001_0001_0001_0001)
                    >> 48;
            }
        }
        total
    }

    /// Keeps the cells that are joined, through the set, to a cell of the set that is in `seeds`.
    pub fn flood(&mut self, seeds: &Self) {
        let stride = self.stride;
        // For each tile: the cells that are still dry, and those of them that are seeded.
        let mut state = afforded::<[u64; 2]>(self.tiles.len());
        // A ring that never overflows, since a tile waits at most once.
        let mut queue = afforded::<u32>((self.tiles.len() + 1).next_power_of_two());
        let (wrap, mut head, mut tail) = (queue.len() - 1, 0, 0);
        for (index, ((tile, &open), &seeds)) in state
            .iter_mut()
            .zip(&self.tiles)
            .zip(&seeds.tiles)
            .enumerate()
        {
            *tile = [open, open & seeds];
            queue[tail] = index as u32;
            tail += usize::from(open & seeds != 0);
        }
        tuned(
            #[inline(always)]
            || {
                while head != tail {
                    let index = queue[head & wrap] as usize;
                    head += 1;
                    let [dry, seeds] = state[index];
                    let wet = fill(seeds, dry);
                    state[index] = [dry & !wet, 0];
                    let mut spill = |index: usize, cells: u64| {
                        let [dry, seeds] = &mut state[index];
                        queue[tail & wrap] = index as u32;
                        tail += usize::from((*seeds == 0) & (cells & *dry != 0));
                        *seeds |= cells & *dry;
                    };
                    spill(index - 1, (wet & WEST) << 7);
                    spill(index + 1, (wet & EAST) >> 7);
                    spill(index - stride, wet << 56);
                    spill(index + stride, wet >> 56);
                    prefetch(&state, index + 4 * stride);
                    prefetch(&state, index.wrapping_sub(4 * stride));
                }
            },
        );
        self.tiles
            .iter_mut()
            .zip(&state)
            .for_each(|(open, [dry, _])| *open &= !dry);
    }
}

/// The cells of a tile that share a side with `cells`.
#[inline(always)]
fn step(cells: u64) -> u64 {
    (cells & !EAST) << 1 | (cells & !WEST) >> 1 | cells << 8 | cells >> 8
}

/// Floods one tile. Each pass runs to the end of every straight line, by steps of 1, 2 and 4.
#[inline(always)]
fn fill(mut wet: u64, open: u64) -> u64 {
    let run = |mut wet: u64, mut open: u64, shift: fn(u64, u32) -> u64, by: u32| {
        for times in [1, 2, 4] {
            wet |= open & shift(wet, by * times);
            open &= shift(open, by * times);
        }
        wet
    };
    let (up, down) = (u64::wrapping_shl, u64::wrapping_shr);
    loop {
        wet = run(wet, open & !WEST, up, 1)
            | run(wet, open & !EAST, down, 1)
            | run(wet, open, up, 8)
            | run(wet, open, down, 8);
        if step(wet) & open & !wet == 0 {
            return wet;
        }
    }
}
