use outplay::{ErrorKind, Game, Grid, Moves, Outcome, Solver};

use crate::boards::{all_grids, random_grid};
use crate::naive::worth;

fn cells(grid: &Grid) -> Vec<i64> {
    (0..grid.rows() * grid.columns())
        .map(|cell| {
            grid.get(cell / grid.columns(), cell % grid.columns())
                .unwrap()
        })
        .collect()
}

fn border(grid: &Grid) -> Vec<usize> {
    let (rows, columns) = (grid.rows(), grid.columns());
    (0..rows * columns)
        .filter(|cell| {
            [0, rows - 1].contains(&(cell / columns))
                || [0, columns - 1].contains(&(cell % columns))
        })
        .collect()
}

/// The cells that a flood from `todo` passes or is stopped by.
fn touched(grid: &Grid, mut todo: Vec<usize>, passes: impl Fn(usize) -> bool) -> Vec<bool> {
    let (mut seen, columns) = (vec![false; grid.rows() * grid.columns()], grid.columns());
    while let Some(cell) = todo.pop() {
        if !std::mem::replace(&mut seen[cell], true) && passes(cell) {
            let (row, column) = (cell / columns, cell % columns);
            let sides = [
                (row.wrapping_sub(1), column),
                (row + 1, column),
                (row, column.wrapping_sub(1)),
                (row, column + 1),
            ];
            todo.extend(
                sides
                    .iter()
                    .filter(|&&(r, c)| grid.get(r, c).is_some())
                    .map(|(r, c)| r * columns + c),
            );
        }
    }
    seen
}

/// The literal rules. A state is the cells, and the one that was hit last. A treasure that is hit becomes -2.
struct Siege<'a>(&'a Grid);

impl Game for Siege<'_> {
    type State = (Vec<i64>, (usize, usize));

    fn moves(&self, (cells, _): &Self::State, moves: &mut Moves<Self::State>) {
        let in_reach = touched(self.0, border(self.0), |cell| cells[cell] == 0);
        for cell in (0..cells.len()).filter(|&cell| in_reach[cell] && cells[cell] != 0) {
            let mut after = cells.clone();
            after[cell] -= 1;
            moves.push((after, (cell / self.0.columns(), cell % self.0.columns())));
        }
    }

    fn outcome(&self, (cells, _): &Self::State) -> Option<Outcome> {
        cells.contains(&-2).then_some(Outcome::Loss)
    }

    fn canonical(&self, (cells, _): Self::State) -> Self::State {
        (cells, (0, 0))
    }
}

#[test]
fn agrees_with_the_literal_rules() {
    let mut random = fastrand::Rng::with_seed(8);
    let small = |grid: &Grid| {
        cells(grid)
            .iter()
            .map(|&points| points.max(0) as f64 + 1.0)
            .product::<f64>()
            < 1500.0
    };
    let random_grids = (0..600)
        .map(|round| random_grid(&mut random, 5, 1 + round % 2))
        .filter(small);
    for grid in all_grids(2, 2, 2)
        .chain(all_grids(3, 3, 1))
        .chain(random_grids)
    {
        let start = (cells(&grid), (0, 0));
        let (literal, siege) = (
            outplay::solve(Siege(&grid), [start.clone()]).unwrap(),
            outplay::siege(&grid).unwrap(),
        );
        assert_eq!(Some(siege.value()), literal.value(&start), "{grid:?}");
        assert!(
            siege
                .line()
                .eq(literal.line(&start).map(|step| step.state.1)),
            "{grid:?}"
        );
        assert!(
            siege.moves().eq(literal
                .moves(&start)
                .into_iter()
                .map(|(step, value)| (step.state.1, value)))
        );
    }
}

#[test]
fn tiles_agree_with_flooding_cell_by_cell() {
    let mut random = fastrand::Rng::with_seed(9);
    for round in 0..1500 {
        let grid = random_grid(&mut random, [10, 35, 70][round % 3], [2, 300][round % 2]);
        let cells = cells(&grid);
        let inner = touched(
            &grid,
            (0..cells.len()).filter(|&cell| cells[cell] < 0).collect(),
            |cell| cells[cell] <= 0,
        );
        let outer = touched(&grid, border(&grid), |cell| !inner[cell]);
        let hits = (0..cells.len())
            .filter(|&cell| outer[cell])
            .map(|cell| cells[cell] - i64::from(inner[cell]))
            .sum::<i64>();
        let open = border(&grid)
            .iter()
            .any(|&cell| inner[cell] && cells[cell] <= 0);
        let siege = outplay::siege(&grid).unwrap();
        assert_eq!(
            siege.safe_hits(),
            (!open).then_some(hits as u64),
            "{grid:?}"
        );
        if round % 6 == 0 {
            assert_eq!(Some(siege.line().count() as u64), siege.value().plies());
        }
    }
}

#[test]
fn a_spiral_is_followed_to_its_end_on_any_threads() {
    let side = 1501;
    let cell = |row: usize, column: usize| {
        let ring = row.min(column).min(side - 1 - row).min(side - 1 - column);
        if ring == side / 2 {
            -1
        } else {
            i64::from((ring % 2 == 1) != (row == ring + 1 && column == ring && ring + 2 < side / 2))
        }
    };
    let mut cells: Vec<_> = (0..side * side)
        .map(|index| cell(index / side, index % side))
        .collect();
    cells[side / 2 * side + side / 2 - 1] = 0;
    let grid = Grid::new(side, side, cells).unwrap();
    for threads in [1, 3] {
        assert_eq!(
            worth(Solver::new().threads(threads).siege(&grid).unwrap().value()),
            (Outcome::Win, Some(1))
        );
    }
}

#[test]
fn more_plies_than_can_be_counted_is_a_limit() {
    let grid = Grid::new(
        3,
        3,
        (0..9).map(|cell| if cell == 4 { -1 } else { i64::MAX }),
    )
    .unwrap();
    assert_eq!(outplay::siege(&grid).unwrap_err().kind(), ErrorKind::Limit);
}
