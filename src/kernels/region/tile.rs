//! A tile: 8 × 8 cells in one word. The cell at row `r` and column `c` is bit `8r + c`, and row 0 is north.

/// The cells along one side.
pub const SIDE: usize = 8;

pub const ALL: u64 = u64::MAX;
pub const NORTH_ROW: u64 = 0xff;
pub const SOUTH_ROW: u64 = NORTH_ROW << ACROSS_ROWS;
pub const WEST_COLUMN: u64 = 0x0101_0101_0101_0101;
pub const EAST_COLUMN: u64 = WEST_COLUMN << ACROSS_COLUMNS;
/// The cells whose row and column are equal.
const DIAGONAL: u64 = 0x8040_2010_0804_0201;

/// The shifts that move a cell by one column, by one row, and from one edge to the opposite one.
const COLUMN: u32 = 1;
const ROW: u32 = SIDE as u32;
const ACROSS_COLUMNS: u32 = (SIDE as u32 - 1) * COLUMN;
const ACROSS_ROWS: u32 = (SIDE as u32 - 1) * ROW;

/// The one cell at a row and a column.
#[inline(always)]
pub fn cell(row: usize, column: usize) -> u64 {
    1 << (row * SIDE + column)
}

/// One row of a tile, a bit for each column.
#[inline(always)]
pub fn row(tile: u64, row: usize) -> u8 {
    (tile >> (row * SIDE)) as u8
}

/// The tile that has these columns of one row.
#[inline(always)]
pub fn from_row(columns: u8, row: usize) -> u64 {
    u64::from(columns) << (row * SIDE)
}

/// The cells of the same tile that share a side with one of `cells`.
#[inline(always)]
pub fn beside(cells: u64) -> u64 {
    let east = (cells & !EAST_COLUMN) << COLUMN;
    let west = (cells & !WEST_COLUMN) >> COLUMN;
    let south = cells << ROW;
    let north = cells >> ROW;
    east | west | south | north
}

/// The cells of the next tile to the west that share a side with one of `cells`.
#[inline(always)]
pub fn spill_west(cells: u64) -> u64 {
    (cells & WEST_COLUMN) << ACROSS_COLUMNS
}

/// The same for the tile to the east.
#[inline(always)]
pub fn spill_east(cells: u64) -> u64 {
    (cells & EAST_COLUMN) >> ACROSS_COLUMNS
}

/// The same for the tile to the north.
#[inline(always)]
pub fn spill_north(cells: u64) -> u64 {
    cells << ACROSS_ROWS
}

/// The same for the tile to the south.
#[inline(always)]
pub fn spill_south(cells: u64) -> u64 {
    cells >> ACROSS_ROWS
}

/// The cells of `open` that are joined through it to `seeds`, which must lie in it. Each pass runs to the end of every
/// straight line, so there are about as many passes as the longest way has turns.
#[inline(always)]
pub fn fill(seeds: u64, open: u64) -> u64 {
    let mut wet = seeds;
    loop {
        // A step sideways must not wrap round into another row.
        let east = run(wet, open & !WEST_COLUMN, u64::wrapping_shl, COLUMN);
        let west = run(wet, open & !EAST_COLUMN, u64::wrapping_shr, COLUMN);
        let south = run(wet, open, u64::wrapping_shl, ROW);
        let north = run(wet, open, u64::wrapping_shr, ROW);
        wet = east | west | south | north;
        if beside(wet) & open & !wet == 0 {
            return wet;
        }
    }
}

/// Spreads `wet` in one direction for as far as it is `open`: a Kogge–Stone fill, whose leaps double in length.
#[inline(always)]
fn run(mut wet: u64, mut open: u64, shift: impl Fn(u64, u32) -> u64, step: u32) -> u64 {
    for leap in [step, 2 * step, 4 * step] {
        wet |= open & shift(wet, leap);
        // What stays open can be reached by a leap of twice the length.
        open &= shift(open, leap);
    }
    wet
}

/// The sum of a row's bytes in the chosen columns, without a branch.
#[inline(always)]
pub fn sum_of_columns(bytes: [u8; SIDE], columns: u8) -> u64 {
    sum_of_bytes(u64::from_le_bytes(bytes) & byte_mask(columns))
}

/// Widens each bit to a byte.
#[inline(always)]
fn byte_mask(bits: u8) -> u64 {
    let in_every_byte = u64::from(bits) * WEST_COLUMN;
    let own_bit = in_every_byte & DIAGONAL;
    // Adding 127 carries into the top bit of each byte that is not zero.
    let top_bit = (own_bit + !EAST_COLUMN) & EAST_COLUMN;
    (top_bit >> ACROSS_COLUMNS) * u64::from(u8::MAX)
}

#[inline(always)]
fn sum_of_bytes(word: u64) -> u64 {
    const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
    /// Multiplying by this adds all four 16-bit lanes into the top one.
    const EACH_LANE: u64 = 0x0001_0001_0001_0001;
    let even = word & EVEN_BYTES;
    let odd = (word >> u8::BITS) & EVEN_BYTES;
    (even + odd).wrapping_mul(EACH_LANE) >> (u64::BITS - u16::BITS)
}
