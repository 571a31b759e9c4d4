//! Edward de Bono's L game, on 4 × 4 cells. Put your L somewhere new, then move one of the two coins if you like.

use outplay::{Game, Moves, Outcome, Solution};

const SIDE: usize = 4;
const SYMMETRIES: usize = 8;

/// A set of cells, a bit a cell, so that each hexadecimal digit is a row.
type Cells = u16;

/// An L in the first corner, three rows high and two columns wide.
const CORNER_L: Cells = 0x0311;

/// The L of the player to move, the other L, and the coins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Board {
    mine: Cells,
    theirs: Cells,
    coins: Cells,
}

const START: Board = Board {
    mine: 0x0446,
    theirs: 0x6220,
    coins: 0x8001,
};

/// Each cell of a set, as a set of its own.
fn singles(cells: Cells) -> impl Iterator<Item = Cells> {
    let all = (0..SIDE * SIDE).map(|cell| 1 << cell);
    all.filter(move |single| cells & single != 0)
}

/// A set of cells under one of the square's symmetries. Each bit of `symmetry` asks for one reflection.
fn image(cells: Cells, symmetry: usize) -> Cells {
    let mut image = 0;
    for cell in 0..SIDE * SIDE {
        let mut row = cell / SIDE;
        let mut column = cell % SIDE;
        if symmetry & 0b100 != 0 {
            std::mem::swap(&mut row, &mut column);
        }
        if symmetry & 0b010 != 0 {
            row = SIDE - 1 - row;
        }
        if symmetry & 0b001 != 0 {
            column = SIDE - 1 - column;
        }
        image |= ((cells >> cell) & 1) << (row * SIDE + column);
    }
    image
}

struct LGame {
    /// Every place for an L.
    places: Vec<Cells>,
}

impl LGame {
    fn new() -> Self {
        let mut places = Vec::new();
        for row in 0..=SIDE - 3 {
            for column in 0..=SIDE - 2 {
                let upright = CORNER_L << (row * SIDE + column);
                places.extend((0..SYMMETRIES).map(|symmetry| image(upright, symmetry)));
            }
        }
        Self { places }
    }
}

impl Game for LGame {
    type State = Board;

    fn moves(&self, board: &Board, moves: &mut Moves<Board>) {
        let blocked = board.theirs | board.coins;
        for &place in &self.places {
            if place == board.mine || place & blocked != 0 {
                continue;
            }
            // The turn passes, so the sides swap.
            let next = Board {
                mine: board.theirs,
                theirs: place,
                coins: board.coins,
            };
            moves.push(next);
            for coin in singles(board.coins) {
                for free in singles(!(place | blocked)) {
                    let coins = (board.coins & !coin) | free;
                    moves.push(Board { coins, ..next });
                }
            }
        }
    }

    fn canonical(&self, board: Board) -> Board {
        let form = |symmetry| Board {
            mine: image(board.mine, symmetry),
            theirs: image(board.theirs, symmetry),
            coins: image(board.coins, symmetry),
        };
        (0..SYMMETRIES).map(form).min().unwrap()
    }
}

/// The number of positions with this outcome.
fn count(solution: &Solution<LGame>, outcome: Outcome) -> usize {
    let values = solution.iter().map(|(_, value)| value);
    values.filter(|value| value.outcome() == outcome).count()
}

fn main() -> Result<(), outplay::Error> {
    let solution = outplay::solve(LGame::new(), [START])?;
    let positions = solution.len();
    let lost = count(&solution, Outcome::Loss);
    let value = solution.value(&START).unwrap();
    println!("{positions} positions, {lost} of them lost; the start is a {value}");
    Ok(())
}

#[test]
fn known_values() {
    let solution = outplay::solve(LGame::new(), [START]).unwrap();
    assert_eq!(solution.len(), 2296);
    assert_eq!(solution.value(&START).unwrap().outcome(), Outcome::Draw);
    assert_eq!(count(&solution, Outcome::Win), 1006);
    assert_eq!(count(&solution, Outcome::Loss), 29);
    assert_eq!(count(&solution, Outcome::Draw), 1261);

    let blocked = solution
        .iter()
        .filter(|(_, value)| value.plies() == Some(0));
    assert_eq!(blocked.count(), 15);
}
