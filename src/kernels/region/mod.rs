//! Sets of a grid's cells, in a bit a cell.
//!
//! The bits lie in tiles of 8 × 8 cells, a word each, and a *band* is a row of tiles. A blank band lies above and
//! below the grid and a blank tile ends each band, so that every tile of the grid has four neighbours and no loop tests
//! for an edge. Invariant: every bit that stands for no cell of the grid is 0.

mod flood;
#[cfg(test)]
mod tests;
mod tile;

use std::ops::Range;

use crate::board::Grid;
use crate::error::Result;
use crate::limits::Limits;
use crate::machine::buffer::zeroed;
use crate::machine::simd::{matches, tuned};
use crate::machine::threads;
use tile::SIDE;

/// The cells that make another thread worth its start. Tests use few, so that small grids are shared out too.
const GRAIN: usize = if cfg!(test) { 1 << 8 } else { 1 << 20 };

/// The bytes that `matches` compares at once: a row of two tiles.
const VECTOR: usize = 2 * SIDE;

/// A set of cells. Sets that meet in one operation must be of one grid.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    /// Band by band, from the north.
    tiles: Vec<u64>,
    /// The tiles in a band, with the blank one.
    stride: usize,
}

impl Region {
    fn none(grid: &Grid) -> Result<Self> {
        let stride = grid.columns().div_ceil(SIDE) + 1;
        let bands = grid.rows().div_ceil(SIDE) + 2;
        let tiles = zeroed(stride * bands)?;
        Ok(Self { tiles, stride })
    }

    /// The cells whose byte is the first of `wanted`, and those whose byte is the second, in one pass over the grid.
    /// It is fastest if the second is rare.
    pub fn holding_bytes(grid: &Grid, wanted: [u8; 2], limits: &Limits) -> Result<[Self; 2]> {
        let mut common = Self::none(grid)?;
        let mut rare = Self::none(grid)?;
        let columns = grid.columns();
        let cells = &grid.cells.bytes;

        // In a very narrow grid, a band is too little work to hand to another thread.
        let threads = limits.threads_for(cells.len(), GRAIN).min(columns);
        let bands = common.bands_mut().zip(rare.bands_mut());
        let jobs = bands.zip(cells.chunks(SIDE * columns));
        threads::map(threads, jobs, |((common, rare), cells)| {
            for (row, cells) in cells.chunks(columns).enumerate() {
                match_row(cells, wanted, row, common, rare);
            }
        });
        Ok([common, rare])
    }

    /// Every cell, and the cells on the grid's border.
    pub fn whole_and_border(grid: &Grid) -> Result<(Self, Self)> {
        let mut whole = Self::none(grid)?;
        let mut border = Self::none(grid)?;
        let bands = grid.rows().div_ceil(SIDE);
        // By so much the last tiles overhang the grid.
        let spare_rows = grid.rows().next_multiple_of(SIDE) - grid.rows();
        let spare_columns = grid.columns().next_multiple_of(SIDE) - grid.columns();

        for band in 0..bands {
            let mut rows = tile::ALL;
            let mut edge_rows = 0;
            if band == 0 {
                edge_rows |= tile::NORTH_ROW;
            }
            if band == bands - 1 {
                rows >>= SIDE * spare_rows;
                edge_rows |= tile::SOUTH_ROW >> (SIDE * spare_rows);
            }
            let tiles = whole.band(band);
            let first = tiles.start;
            let last = tiles.end - 1;

            whole.tiles[tiles.clone()].fill(rows);
            whole.tiles[last] &= tile::WEST_COLUMN * (tile::NORTH_ROW >> spare_columns);

            border.tiles[tiles].fill(edge_rows);
            border.tiles[first] |= tile::WEST_COLUMN;
            border.tiles[last] |= tile::EAST_COLUMN >> spare_columns;
        }
        border.combine(&whole, |border, whole| border & whole);
        Ok((whole, border))
    }

    #[inline]
    pub fn contains(&self, (row, column): (usize, usize)) -> bool {
        let cell = tile::cell(row % SIDE, column % SIDE);
        self.tiles[self.tile_at(row, column)] & cell != 0
    }

    pub fn insert(&mut self, (row, column): (usize, usize)) {
        let index = self.tile_at(row, column);
        self.tiles[index] |= tile::cell(row % SIDE, column % SIDE);
    }

    /// The number of cells.
    pub fn len(&self) -> u64 {
        let counts = self.tiles.iter().map(|tile| u64::from(tile.count_ones()));
        tuned(
            #[inline(always)]
            || counts.sum(),
        )
    }

    /// The memory held.
    pub fn bytes(&self) -> u64 {
        size_of_val(&self.tiles[..]) as u64
    }

    /// Whether the sets have a cell in common.
    pub fn meets(&self, other: &Self) -> bool {
        self.tiles.iter().zip(&other.tiles).any(|(a, b)| a & b != 0)
    }

    /// Replaces the set by a bitwise function of itself and `other`. The function must make 0 of two zeros.
    pub fn combine(&mut self, other: &Self, function: impl Fn(u64, u64) -> u64) {
        for (ours, &theirs) in self.tiles.iter_mut().zip(&other.tiles) {
            *ours = function(*ours, theirs);
        }
    }

    /// Keeps the cells that share a side with a cell of `other`, or lie in `also`.
    pub fn keep_beside(&mut self, other: &Self, also: &Self) {
        let stride = self.stride;
        let near = &other.tiles;
        for index in stride..self.tiles.len() - stride {
            let beside = tile::beside(near[index])
                | tile::spill_east(near[index - 1])
                | tile::spill_west(near[index + 1])
                | tile::spill_south(near[index - stride])
                | tile::spill_north(near[index + stride]);
            self.tiles[index] &= beside | also.tiles[index];
        }
    }

    /// The sum of the bytes of the set's cells.
    pub fn sum(&self, grid: &Grid) -> u64 {
        let mut total = 0;
        for (row, cells) in grid.cells.bytes.chunks(grid.columns()).enumerate() {
            let tiles = &self.tiles[self.tile_at(row, 0)..];
            let sum_in = |cells, tile| tile::sum_of_columns(cells, tile::row(tile, row % SIDE));
            let (whole, rest) = cells.as_chunks::<SIDE>();
            for (&cells, &tile) in whole.iter().zip(tiles) {
                total += sum_in(cells, tile);
            }
            total += sum_in(padded(rest), tiles[whole.len()]);
        }
        total
    }

    /// The index of the tile that holds a cell.
    #[inline]
    fn tile_at(&self, row: usize, column: usize) -> usize {
        self.band(row / SIDE).start + column / SIDE
    }

    /// The indices of the tiles in one of the grid's bands, without the blank one.
    #[inline]
    fn band(&self, band: usize) -> Range<usize> {
        let start = (band + 1) * self.stride;
        start..start + self.stride - 1
    }

    /// The bands from the grid's first on, each with its blank tile.
    fn bands_mut(&mut self) -> impl Iterator<Item = &mut [u64]> {
        self.tiles[self.stride..].chunks_mut(self.stride)
    }
}

/// Adds to one `row` of two bands the cells that hold the first and the second of `wanted`.
#[inline(always)]
fn match_row(cells: &[u8], wanted: [u8; 2], row: usize, common: &mut [u64], rare: &mut [u64]) {
    let [common_byte, rare_byte] = wanted;
    let add_matches = |cells: &[u8; VECTOR], in_grid: u16, common: &mut _, rare: &mut _| {
        add_columns(common, row, matches(cells, common_byte) & in_grid);
        let found = matches(cells, rare_byte) & in_grid;
        // Pages of the rare set that are never written cost no memory.
        if found != 0 {
            add_columns(rare, row, found);
        }
    };

    let (common, _) = common.as_chunks_mut::<2>();
    let (rare, _) = rare.as_chunks_mut::<2>();
    let (whole, rest) = cells.as_chunks::<VECTOR>();
    for ((cells, common), rare) in whole.iter().zip(&mut *common).zip(&mut *rare) {
        add_matches(cells, u16::MAX, common, rare);
    }
    if !rest.is_empty() {
        let last = whole.len();
        let in_grid = (1 << rest.len()) - 1;
        add_matches(&padded(rest), in_grid, &mut common[last], &mut rare[last]);
    }
}

/// Adds columns to one `row` of two tiles that lie side by side.
#[inline(always)]
fn add_columns(tiles: &mut [u64; 2], row: usize, columns: u16) {
    let [west, east] = columns.to_le_bytes();
    tiles[0] |= tile::from_row(west, row);
    tiles[1] |= tile::from_row(east, row);
}

/// The end of a row, filled up with zeros.
#[inline(always)]
fn padded<const LEN: usize>(cells: &[u8]) -> [u8; LEN] {
    let mut padded = [0; LEN];
    padded[..cells.len()].copy_from_slice(cells);
    padded
}
