//! Each operation against plain code that goes cell by cell.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::testing::{config, unlimited};

/// Enough for whole tiles, whole vectors, and every length of what is left over. Miri has time for less.
const MAX_SIDE: usize = if cfg!(miri) { 9 } else { 41 };

type Cell = (usize, usize);
type Plain = BTreeSet<Cell>;

/// A grid, and three sets of its cells.
#[derive(Debug)]
struct Case {
    grid: Grid,
    sets: [Plain; 3],
}

fn grids() -> impl Strategy<Value = Grid> {
    (1..=MAX_SIDE, 1..=MAX_SIDE).prop_flat_map(|(rows, columns)| {
        let cell = prop_oneof![-1..=2i64, 0..300i64];
        let cells = (vec(cell, rows * columns), 0..rows * columns);
        cells.prop_map(move |(mut cells, somewhere)| {
            // No grid is valid without it.
            cells[somewhere] = -1;
            Grid::new(rows, columns, cells).unwrap()
        })
    })
}

/// From nearly none of the cells to nearly all. Around 0.6, a set just hangs together, by its most winding ways.
fn subsets(cells: Vec<Cell>) -> impl Strategy<Value = Plain> {
    select(&[0.002, 0.05, 0.5, 0.6, 0.7, 0.99]).prop_flat_map(move |density| {
        let cells = cells.clone();
        vec(prop::bool::weighted(density), cells.len()).prop_map(move |chosen| {
            let kept = (0..cells.len()).filter(|&index| chosen[index]);
            kept.map(|index| cells[index]).collect()
        })
    })
}

fn cases() -> impl Strategy<Value = Case> {
    grids().prop_flat_map(|grid| {
        let sets = [(); 3].map(|()| subsets(cells_where(&grid, |_| true).into_iter().collect()));
        (Just(grid), sets).prop_map(|(grid, sets)| Case { grid, sets })
    })
}

fn cells_where(grid: &Grid, holds: impl Fn(Cell) -> bool) -> Plain {
    let mut cells = Plain::new();
    for row in 0..grid.rows() {
        for column in 0..grid.columns() {
            if holds((row, column)) {
                cells.insert((row, column));
            }
        }
    }
    cells
}

fn byte_at(grid: &Grid, (row, column): Cell) -> u8 {
    grid.cells.bytes[row * grid.columns() + column]
}

/// The four neighbours. Those off the grid are in no set.
fn sides((row, column): Cell) -> [Cell; 4] {
    [
        (row.wrapping_sub(1), column),
        (row + 1, column),
        (row, column.wrapping_sub(1)),
        (row, column + 1),
    ]
}

fn region(grid: &Grid, cells: &Plain) -> Region {
    let mut region = Region::none(grid).unwrap();
    for &cell in cells {
        region.insert(cell);
    }
    region
}

/// The count also shows any bit that stands for no cell.
#[track_caller]
fn assert_holds(region: &Region, grid: &Grid, expected: &Plain) {
    assert_eq!(&cells_where(grid, |cell| region.contains(cell)), expected);
    assert_eq!(region.len(), expected.len() as u64);
}

fn plain_flood(open: &Plain, seeds: &Plain) -> Plain {
    let mut wet = Plain::new();
    let mut stack: Vec<Cell> = seeds.iter().copied().collect();
    while let Some(cell) = stack.pop() {
        if open.contains(&cell) && wet.insert(cell) {
            stack.extend(sides(cell));
        }
    }
    wet
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn cells_are_found_by_their_bytes(
        grid in grids(),
        wanted in prop::array::uniform2(select(&[0, 1, 2, 254, 255])),
        threads in 1..4usize,
    ) {
        let regions = Region::holding_bytes(&grid, wanted, &unlimited(threads)).unwrap();
        for (region, byte) in regions.iter().zip(wanted) {
            let expected = cells_where(&grid, |cell| byte_at(&grid, cell) == byte);
            assert_holds(region, &grid, &expected);
        }
    }

    #[test]
    fn the_border_is_the_cells_that_lack_a_neighbour(grid in grids()) {
        let (whole, border) = Region::whole_and_border(&grid).unwrap();
        let all = cells_where(&grid, |_| true);
        assert_holds(&whole, &grid, &all);
        let lacks_one = |cell| sides(cell).iter().any(|side| !all.contains(side));
        assert_holds(&border, &grid, &cells_where(&grid, lacks_one));
    }

    #[test]
    fn sets_meet_and_combine(Case { grid, sets: [first, second, _] } in cases()) {
        let mut ours = region(&grid, &first);
        let theirs = region(&grid, &second);
        assert_holds(&ours, &grid, &first);
        prop_assert_eq!(ours.meets(&theirs), !first.is_disjoint(&second));
        ours.combine(&theirs, |ours, theirs| ours & !theirs);
        assert_holds(&ours, &grid, &(&first - &second));
    }

    #[test]
    fn cells_beside_a_set_are_kept(Case { grid, sets: [mut set, other, also] } in cases()) {
        let mut kept = region(&grid, &set);
        kept.keep_beside(&region(&grid, &other), &region(&grid, &also));
        let is_beside = |cell| sides(cell).iter().any(|side| other.contains(side));
        set.retain(|&cell| is_beside(cell) || also.contains(&cell));
        assert_holds(&kept, &grid, &set);
    }

    #[test]
    fn the_bytes_of_a_set_are_summed(Case { grid, sets: [set, ..] } in cases()) {
        let expected: u64 = set.iter().map(|&cell| u64::from(byte_at(&grid, cell))).sum();
        prop_assert_eq!(region(&grid, &set).sum(&grid), expected);
    }

    #[test]
    fn a_flood_agrees_with_a_stack(Case { grid, sets: [open, seeds, _] } in cases()) {
        // From one seed, the flood has the longest way to go.
        let one_seed = open.intersection(&seeds).copied().take(1).collect();
        for seeds in [seeds, one_seed] {
            let mut wet = region(&grid, &open);
            wet.flood(&region(&grid, &seeds));
            assert_holds(&wet, &grid, &plain_flood(&open, &seeds));
        }
    }
}
