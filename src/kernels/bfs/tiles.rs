//! Breadth-first search in a maze, on tiles of 8 × 8 cells that are a word each.
//!
//! A layer is a list of tiles, each with the bits of its cells in that layer. Shifts and masks find the cells beside all
//! of those at once, within the tile and in the four around it, without a branch. A front takes about 16 layers to
//! cross an open tile, so that is a quarter of a step for each cell; in a corridor it is one. O(cells) time.
//!
//! No distance is kept, only the layers as they are given out: 2 bits a cell, and 1 for the maze. [`Phases`] keeps
//! distances modulo 3 in 2 more, which is enough to walk along them.

use bytemuck::Zeroable;

use crate::board::Maze;
use crate::error::Result;
use crate::machine::bits::{self, WORD_BITS};
use crate::machine::buffer::zeroed;

/// The side of a tile. Its rows are its bytes, and its columns their bits, from the lowest.
const SIDE: usize = 8;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << (SIDE - 1);
/// From a tile's first row to its last.
const TO_LAST_ROW: usize = SIDE * (SIDE - 1);
/// A tile, and the four around it.
const TILES_TOUCHED: usize = 5;

/// Some cells of one tile.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, packed(4))]
pub(crate) struct Block {
    pub tile: u32,
    pub cells: u64,
}

/// How a maze is cut into tiles. They are numbered row by row within a frame of walls, as the maze's cells are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tiling {
    /// How far a tile is from the one below it.
    stride: usize,
    len: usize,
}

impl Tiling {
    pub fn of(maze: &Maze) -> Self {
        let stride = maze.columns().div_ceil(SIDE) + 1;
        let framed_rows = maze.rows().div_ceil(SIDE) + 2;
        let len = stride * framed_rows;
        Self { stride, len }
    }

    /// Whether a maze fills its tiles well enough to gain from them.
    pub fn suits(maze: &Maze) -> bool {
        maze.rows().min(maze.columns()) >= SIDE
    }

    /// The number of tiles.
    pub fn len(self) -> usize {
        self.len
    }

    /// The cell of a vertex.
    pub fn block(self, maze: &Maze, vertex: u32) -> Block {
        let [row, column] = maze.place(vertex).map(|from_one| from_one - 1);
        Block {
            tile: ((row / SIDE + 1) * self.stride + column / SIDE) as u32,
            cells: 1 << (row % SIDE * SIDE + column % SIDE),
        }
    }

    /// For each tile, those of its cells that are among `vertices`.
    pub fn set_of(self, maze: &Maze, vertices: &[u32]) -> Result<Vec<u64>> {
        let mut set = zeroed::<u64>(self.len)?;
        for &vertex in vertices {
            let block = self.block(maze, vertex);
            set[block.tile as usize] |= block.cells;
        }
        Ok(set)
    }

    /// For each tile, its open cells.
    pub fn open(self, maze: &Maze) -> Result<Vec<u64>> {
        let mut open = zeroed::<u64>(self.len)?;
        let bands = open.chunks_mut(self.stride).skip(1);
        for (band, top) in bands.zip((0..maze.rows()).step_by(SIDE)) {
            let lefts = (0..maze.columns()).step_by(WORD_BITS);
            for (tiles, left) in band.chunks_mut(WORD_BITS / SIDE).zip(lefts) {
                let rows = std::array::from_fn(|row| row_of_cells(maze, top + row, left));
                tiles.copy_from_slice(&transposed(rows)[..tiles.len()]);
            }
        }
        Ok(open)
    }
}

/// The open cells among the 64 from this row and column on, which count from 0.
#[inline(always)]
fn row_of_cells(maze: &Maze, row: usize, column: usize) -> u64 {
    let Some(cell) = maze.cell_at([row + 1, column + 1]) else {
        return 0;
    };
    let past_the_border = WORD_BITS.saturating_sub(maze.columns() - column);
    bits::word_from(maze.open(), cell as usize) & (u64::MAX >> past_the_border)
}

/// A square of bytes, with its rows and columns swapped.
#[inline(always)]
fn transposed(rows: [u64; SIDE]) -> [u64; SIDE] {
    let rows = rows.map(u64::to_le_bytes);
    std::array::from_fn(|column| u64::from_le_bytes(rows.map(|row| row[column])))
}

#[derive(Clone, Copy, Zeroable)]
struct Tile {
    /// The open cells that are not found yet.
    unseen: u64,
    /// Those of the next layer.
    found: u64,
}

/// A search that its caller takes on, a layer at a time.
pub(crate) struct Front {
    stride: usize,
    tiles: Vec<Tile>,
    /// The first `len` are the tiles of the next layer, each once.
    touched: Vec<u32>,
    len: usize,
}

impl Front {
    pub const BYTES_PER_TILE: usize = size_of::<Tile>();

    /// A search through these `open` cells, which has found none.
    pub fn new(tiling: Tiling, open: &[u64]) -> Result<Self> {
        let mut front = Self {
            stride: tiling.stride,
            tiles: zeroed(tiling.len)?,
            touched: Vec::new(),
            len: 0,
        };
        front.restart(open);
        Ok(front)
    }

    /// Forgets all that is found.
    pub fn restart(&mut self, open: &[u64]) {
        for (tile, &unseen) in self.tiles.iter_mut().zip(open) {
            *tile = Tile { unseen, found: 0 };
        }
        self.len = 0;
    }

    /// The tiles in the next layer. With none, the search is over.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.len
    }

    /// Adds cells to the next layer, unless they are seen.
    pub fn add(&mut self, block: Block) {
        self.make_room(1);
        let tile = block.tile as usize;
        self.len = find(
            &mut self.tiles,
            &mut self.touched,
            self.len,
            tile,
            block.cells,
        );
    }

    /// Makes walls of these cells, even if they are in the next layer.
    #[inline(always)]
    pub fn close(&mut self, block: Block) {
        let tile = &mut self.tiles[block.tile as usize];
        tile.unseen &= !block.cells;
        tile.found &= !block.cells;
    }

    /// Appends the next layer to `layer`. Where cells are closed, a block may be empty.
    #[inline(always)]
    pub fn take_layer(&mut self, layer: &mut Vec<Block>) {
        let tiles = &mut self.tiles[..];
        layer.extend(self.touched[..self.len].iter().map(|&tile| Block {
            tile,
            cells: std::mem::take(&mut tiles[tile as usize].found),
        }));
        self.len = 0;
    }

    /// Makes the next layer of the unseen cells beside `layer`.
    #[inline(always)]
    pub fn spread(&mut self, layer: &[Block]) {
        self.make_room(TILES_TOUCHED * layer.len());
        let stride = self.stride;
        let tiles = &mut self.tiles[..];
        let touched = &mut self.touched[..];
        let mut len = self.len;
        for &Block { tile, cells } in layer {
            let tile = tile as usize;
            let rightwards = (cells & !LAST_COLUMN) << 1;
            let leftwards = (cells & !FIRST_COLUMN) >> 1;
            let within = rightwards | leftwards | cells << SIDE | cells >> SIDE;
            len = find(tiles, touched, len, tile - stride, cells << TO_LAST_ROW);
            len = find(
                tiles,
                touched,
                len,
                tile - 1,
                (cells & FIRST_COLUMN) << (SIDE - 1),
            );
            len = find(tiles, touched, len, tile, within);
            len = find(
                tiles,
                touched,
                len,
                tile + 1,
                (cells & LAST_COLUMN) >> (SIDE - 1),
            );
            len = find(tiles, touched, len, tile + stride, cells >> TO_LAST_ROW);
        }
        self.len = len;
    }

    #[inline(always)]
    fn make_room(&mut self, more: usize) {
        // One place more than there are tiles takes the writes that do not count.
        let wanted = (self.len + more).min(self.tiles.len() + 1);
        if self.touched.len() < wanted {
            self.touched.resize(wanted, 0);
        }
    }
}

/// Moves the unseen among a tile's `cells` to the next layer, and returns the new length of `touched`. Every tile is
/// written there and only a new one is counted, since a branch on that would be unpredictable.
#[inline(always)]
fn find(tiles: &mut [Tile], touched: &mut [u32], len: usize, index: usize, cells: u64) -> usize {
    let tile = &mut tiles[index];
    let new = cells & tile.unseen;
    let is_first = (new != 0) & (tile.found == 0);
    tile.unseen ^= new;
    tile.found |= new;
    touched[len] = index as u32;
    len + usize::from(is_first)
}

/// For each cell, whether a search has reached it and, if so, its distance modulo 3. Neighbours' distances differ by
/// one at most, so those follow from the cell's own.
#[derive(Debug)]
pub(crate) struct Phases {
    /// For each tile, the two bits of each cell's remainder plus 1.
    planes: Vec<[u64; 2]>,
}

impl Phases {
    pub const BYTES_PER_TILE: usize = size_of::<[u64; 2]>();
    const PERIOD: u64 = 3;

    pub fn new(tiling: Tiling) -> Result<Self> {
        let planes = zeroed(tiling.len)?;
        Ok(Self { planes })
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.planes[..]) as u64
    }

    /// Notes that a layer is at this distance.
    #[inline(always)]
    pub fn record(&mut self, layer: &[Block], distance: u64) {
        let code = Self::code(distance);
        for block in layer {
            let planes = &mut self.planes[block.tile as usize];
            planes[0] |= block.cells & code[0];
            planes[1] |= block.cells & code[1];
        }
    }

    /// Those of the cells that are reached.
    #[inline(always)]
    pub fn reached(&self, block: Block) -> u64 {
        let [low, high] = self.planes[block.tile as usize];
        block.cells & (low | high)
    }

    /// Those whose distance has the same remainder as this one.
    #[inline(always)]
    pub fn in_phase(&self, block: Block, distance: u64) -> u64 {
        let [low, high] = self.planes[block.tile as usize];
        let code = Self::code(distance);
        block.cells & !(low ^ code[0]) & !(high ^ code[1])
    }

    /// The distance of a cell, if it is reached, and is beside or is one at the distance `near`.
    pub fn distance_beside(&self, cell: Block, near: u64) -> Option<u64> {
        (near.saturating_sub(1)..=near + 1).find(|&distance| self.in_phase(cell, distance) != 0)
    }

    /// The two bits that stand for a distance, each repeated through a word.
    #[inline(always)]
    fn code(distance: u64) -> [u64; 2] {
        let code = distance % Self::PERIOD + 1;
        [code & 1, code >> 1].map(u64::wrapping_neg)
    }
}
