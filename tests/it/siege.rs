//! Siege, against its literal rules and against a flood that goes cell by cell.

use outplay::{ErrorKind, Game, Grid, Moves, Outcome, Solver};
use proptest::prelude::*;

use crate::boards::{TREASURE, all_grids, any_grid};
use crate::naive::{Worth, worth};

/// A row and a column.
type Cell = (usize, usize);

/// A hit takes a point off a treasure too.
const HIT_TREASURE: i64 = TREASURE - 1;

/// The literal rules are solved only where the stones have fewer states than this.
const MAX_LITERAL_STATES: u64 = 1500;

/// A grid as plain rows.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Board(Vec<Vec<i64>>);

impl Board {
    fn new(grid: &Grid) -> Self {
        let mut rows = vec![Vec::new(); grid.rows()];
        for (row, points) in rows.iter_mut().enumerate() {
            for column in 0..grid.columns() {
                points.push(grid.get(row, column).unwrap());
            }
        }
        Self(rows)
    }

    fn points(&self, (row, column): Cell) -> i64 {
        self.0[row][column]
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        let columns = self.0[0].len();
        (0..self.0.len()).flat_map(move |row| (0..columns).map(move |column| (row, column)))
    }

    /// The cells that share a side with this one.
    fn beside(&self, (row, column): Cell) -> impl Iterator<Item = Cell> {
        let sides = [
            (row.wrapping_sub(1), column),
            (row + 1, column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
        ];
        let exists = |&(row, column): &Cell| row < self.0.len() && column < self.0[0].len();
        sides.into_iter().filter(exists)
    }

    fn border(&self) -> Vec<Cell> {
        self.cells()
            .filter(|&cell| self.beside(cell).count() < 4)
            .collect()
    }

    /// Tells the cells that a flood from `sources` passes, or is stopped by.
    fn flood(&self, sources: Vec<Cell>, passes: impl Fn(Cell) -> bool) -> impl Fn(Cell) -> bool {
        let mut touched = vec![vec![false; self.0[0].len()]; self.0.len()];
        let mut stack = sources;
        while let Some(cell @ (row, column)) = stack.pop() {
            if touched[row][column] {
                continue;
            }
            touched[row][column] = true;
            if passes(cell) {
                stack.extend(self.beside(cell));
            }
        }
        move |(row, column)| touched[row][column]
    }

    /// The safe hits as the manual counts them. `None` if a treasure is open to the outside.
    fn safe_hits(&self) -> Option<u64> {
        let is_stone = |cell| self.points(cell) > 0;
        let treasures = self.cells().filter(|&cell| self.points(cell) == TREASURE);
        let touches_inside = self.flood(treasures.collect(), |cell| !is_stone(cell));
        if self
            .border()
            .into_iter()
            .any(|cell| touches_inside(cell) && !is_stone(cell))
        {
            return None;
        }

        let touches_outside = self.flood(self.border(), |cell| !touches_inside(cell));
        let mut hits = 0;
        for cell in self.cells().filter(|&cell| touches_outside(cell)) {
            let last_point_of_wall = i64::from(touches_inside(cell));
            hits += self.points(cell) - last_point_of_wall;
        }
        Some(hits as u64)
    }
}

/// The literal rules.
struct Rules;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Position {
    board: Board,
    /// It names the move that led here, and is no part of the canonical form.
    last_hit: Option<Cell>,
}

impl Game for Rules {
    type State = Position;

    fn moves(&self, Position { board, .. }: &Position, moves: &mut Moves<Position>) {
        let is_empty = |cell| board.points(cell) == 0;
        let is_in_reach = board.flood(board.border(), is_empty);
        for cell @ (row, column) in board.cells() {
            if is_in_reach(cell) && !is_empty(cell) {
                let mut board = board.clone();
                board.0[row][column] -= 1;
                moves.push(Position {
                    board,
                    last_hit: Some(cell),
                });
            }
        }
    }

    fn outcome(&self, Position { board, .. }: &Position) -> Option<Outcome> {
        let is_over = board.cells().any(|cell| board.points(cell) == HIT_TREASURE);
        is_over.then_some(Outcome::Loss)
    }

    fn canonical(&self, position: Position) -> Position {
        Position {
            last_hit: None,
            ..position
        }
    }
}

fn check_against_the_literal_rules(grid: &Grid) {
    let start = Position {
        board: Board::new(grid),
        last_hit: None,
    };
    let literal = outplay::solve(Rules, [start.clone()]).unwrap();
    let siege = outplay::siege(grid).unwrap();
    assert_eq!(Some(siege.value()), literal.value(&start), "{grid:?}");

    let line = literal
        .line(&start)
        .map(|step| step.state.last_hit.unwrap());
    assert!(siege.line().eq(line), "{grid:?}");

    let moves = literal.moves(&start).into_iter();
    let expected = moves.map(|(step, value)| (step.state.last_hit.unwrap(), value));
    assert!(siege.moves().eq(expected), "{grid:?}");
}

fn has_few_states(grid: &Grid) -> bool {
    let board = Board::new(grid);
    let states_of = |cell| board.points(cell).max(0) as u64 + 1;
    board.cells().map(states_of).product::<u64>() < MAX_LITERAL_STATES
}

fn any_tiny_grid() -> impl Strategy<Value = Grid> {
    prop_oneof![any_grid(5, 1), any_grid(5, 2)].prop_filter("too many states", has_few_states)
}

/// Grids of one tile or many, with stones whose points fit a byte or do not.
fn any_tiled_grid() -> impl Strategy<Value = Grid> {
    let max_side = prop_oneof![Just(10), Just(35), Just(70)];
    let max_points = prop_oneof![Just(2), Just(300)];
    (max_side, max_points).prop_flat_map(|(side, points)| any_grid(side, points))
}

#[test]
fn small_grids_agree_with_the_literal_rules() {
    for grid in [all_grids(2, 2, 2), all_grids(3, 3, 1)].concat() {
        check_against_the_literal_rules(&grid);
    }
}

proptest! {
    #![proptest_config(crate::config(500))]

    #[test]
    fn random_grids_agree_with_the_literal_rules(grid in any_tiny_grid()) {
        check_against_the_literal_rules(&grid);
    }

    #[test]
    fn a_line_is_as_long_as_the_value_says(grid in any_grid(10, 2)) {
        let siege = outplay::siege(&grid).unwrap();
        assert_eq!(Some(siege.line().count() as u64), siege.value().plies());
    }
}

proptest! {
    #![proptest_config(crate::config(1500))]

    #[test]
    fn tiles_agree_with_flooding_cell_by_cell(grid in any_tiled_grid()) {
        let siege = outplay::siege(&grid).unwrap();
        assert_eq!(siege.safe_hits(), Board::new(&grid).safe_hits());
    }
}

/// One corridor that winds from the border to a treasure in the middle. The side is odd.
fn spiral(side: usize) -> Grid {
    let middle = side / 2;
    let mut cells = Vec::new();
    for row in 0..side {
        for column in 0..side {
            // Every other ring is a wall. Turning over one cell of each ring blocks a corridor, or opens a wall.
            let ring = row.min(column).min(side - 1 - row).min(side - 1 - column);
            let is_wall = ring % 2 == 1;
            let is_turned_over = row == ring + 1 && column == ring && ring + 2 < middle;
            cells.push(i64::from(is_wall != is_turned_over));
        }
    }
    let centre = middle * side + middle;
    cells[centre] = TREASURE;
    cells[centre - 1] = 0;
    Grid::new(side, side, cells).unwrap()
}

#[test]
fn a_spiral_is_followed_to_its_end_on_any_threads() {
    let grid = spiral(1501);
    for threads in [1, 3] {
        let siege = Solver::new().threads(threads).siege(&grid).unwrap();
        assert_eq!(worth(siege.value()), Worth::WinIn(1));
    }
}

#[test]
fn more_plies_than_can_be_counted_is_a_limit() {
    let mut cells = [i64::MAX; 9];
    cells[4] = TREASURE;
    let grid = Grid::new(3, 3, cells).unwrap();
    assert_eq!(outplay::siege(&grid).unwrap_err().kind(), ErrorKind::Limit);
}
