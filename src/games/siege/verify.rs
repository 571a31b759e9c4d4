//! Rechecks the number of safe hits by doing both floods cell by cell.

use std::collections::VecDeque;

use super::{Siege, TREASURE_POINTS};
use crate::answer::agree;
use crate::board::Grid;
use crate::error::Result;
use crate::limits::Limits;

/// A flag for each of the two floods.
const BYTES_PER_CELL: u64 = 2;

pub fn verify(siege: &Siege, limits: &Limits) -> Result<()> {
    let found = siege.safe_hits().map(u128::from);
    let plain = safe_hits(siege.grid, limits)?;
    agree(found, plain, || "the number of safe hits".into())
}

fn safe_hits(grid: &Grid, limits: &Limits) -> Result<Option<u128>> {
    let cells = 0..grid.rows() * grid.columns();
    let points = |cell| grid.cells.get(cell);
    let treasures = cells
        .clone()
        .filter(|&cell| points(cell) == TREASURE_POINTS);
    let inner = touched(grid, treasures, |cell| points(cell) <= 0, limits)?;
    let border = cells.clone().filter(|&cell| grid.on_border(cell));
    let outer = touched(grid, border, |cell| !inner[cell], limits)?;

    let mut total = 0;
    for cell in cells.filter(|&cell| outer[cell]) {
        let unsafe_points = i64::from(inner[cell]);
        let Ok(safe_points) = u128::try_from(points(cell) - unsafe_points) else {
            // The outside touches a cell of the inside.
            return Ok(None);
        };
        total += safe_points;
    }
    Ok(Some(total))
}

/// The cells that a flood passes or is stopped by.
fn touched(
    grid: &Grid,
    sources: impl Iterator<Item = usize>,
    passes: impl Fn(usize) -> bool,
    limits: &Limits,
) -> Result<Vec<bool>> {
    let cells = grid.rows() * grid.columns();
    let afford = |queue: &VecDeque<usize>| {
        // A queue is held twice while it grows.
        let bytes = BYTES_PER_CELL * cells as u64 + 2 * (queue.len() * size_of::<usize>()) as u64;
        limits.afford(bytes, || "checking the answer".into())
    };
    let mut queue = VecDeque::new();
    afford(&queue)?;
    let mut seen = vec![false; cells];
    for source in sources {
        seen[source] = true;
        queue.push_back(source);
        afford(&queue)?;
    }
    while let Some(cell) = queue.pop_front() {
        if !passes(cell) {
            continue;
        }
        for side in grid.sides(cell) {
            if !seen[side] {
                seen[side] = true;
                queue.push_back(side);
            }
        }
        afford(&queue)?;
    }
    Ok(seen)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{is_refuted, unlimited};

    #[test]
    fn corrupted_answers_are_caught() {
        let grid = Grid::new(3, 3, [1, 1, 1, 1, -1, 1, 1, 1, 1]).unwrap();
        let mut siege = crate::siege(&grid).unwrap();
        verify(&siege, &unlimited(1)).unwrap();
        for wrong in [None, Some(3), Some(6)] {
            siege.safe_hits = wrong;
            assert!(is_refuted(verify(&siege, &unlimited(1))));
        }
    }
}
