//! Siege's solver.
//!
//! The *inside* is what the treasures reach through empty cells, and the *wall* is the stones that stop it. Whoever
//! takes the last point of a wall stone opens the inside and loses at once. Every other hit is *safe*: it leaves the
//! inside and the wall as they were, and uses up exactly one of a fixed number of safe hits. Those are the points of
//! all stones that can be reached from outside without crossing the wall, and all but one point of each wall stone
//! beside them. So the parity of that number decides the game. Two floods and a sum: linear, about 1 byte a cell.

use super::{CLOSING_PLIES, Siege};
use crate::board::{EMPTY, Grid, TREASURE};
use crate::error::{Error, Result};
use crate::kernels::Region;
use crate::limits::Limits;

/// With more, the plies would not fit 64 bits.
const MAX_SAFE_HITS: u64 = u64::MAX - CLOSING_PLIES;

pub fn solve<'a>(grid: &'a Grid, limits: &Limits) -> Result<Siege<'a>> {
    grid.afford_flood(limits)?;
    let (mut outside, border) = Region::whole_and_border(grid)?;
    let [empty, treasures] = Region::holding_bytes(grid, [EMPTY, TREASURE], limits)?;

    let mut inside = empty.clone();
    inside.combine(&treasures, |empty, treasures| empty | treasures);
    inside.flood(&treasures);

    outside.combine(&inside, |whole, inside| whole & !inside);
    let mut wall = outside.clone();
    wall.keep_beside(&inside, &treasures);
    outside.combine(&wall, |rest, wall| rest & !wall);

    let mut safe_hits = None;
    if !inside.meets(&border) {
        outside.flood(&border);
        let mut touched = wall.clone();
        touched.keep_beside(&outside, &border);
        outside.combine(&touched, |outside, touched| outside | touched);
        safe_hits = Some(count_safe_hits(grid, &outside, touched.len())?);
    }
    Ok(Siege {
        grid,
        empty,
        border,
        inside,
        wall,
        outside,
        safe_hits,
    })
}

/// All points in `outside`, but for the last one of each of its `wall_stones`.
fn count_safe_hits(grid: &Grid, outside: &Region, wall_stones: u64) -> Result<u64> {
    let mut points = u128::from(outside.sum(grid));
    for &(cell, excess) in &grid.cells.excess {
        if outside.contains(grid.place(cell)) {
            points += u128::from(excess);
        }
    }
    match u64::try_from(points - u128::from(wall_stones)) {
        Ok(hits @ ..=MAX_SAFE_HITS) => Ok(hits),
        _ => Err(Error::limit(
            "the game is longer than the limit of 2^64 - 1 plies",
        )),
    }
}
