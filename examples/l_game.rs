//! Edward de Bono's L game, on 4 × 4 cells. Put your L somewhere new, then move one of the two coins if you like.

use outplay::{Game, Moves, Outcome};

/// The mover's L, the other L and the coins, a bit a cell.
type Board = [u16; 3];

const START: Board = [0x0446, 0x6220, 0x8001];

/// The eight forms of a set of cells.
fn forms(cells: u16) -> [u16; 8] {
    std::array::from_fn(|form| {
        let moved =
            |cell: usize| [cell, cell % 4 * 4 + cell / 4][form / 4] ^ [0, 3, 12, 15][form % 4];
        (0..16).map(|cell| (cells >> cell & 1) << moved(cell)).sum()
    })
}

/// Every place for an L.
struct LGame(Vec<u16>);

impl LGame {
    fn new() -> Self {
        Self(
            [0, 1, 2, 4, 5, 6]
                .into_iter()
                .flat_map(|shift| forms(0x0311 << shift))
                .collect(),
        )
    }
}

impl Game for LGame {
    type State = Board;

    fn moves(&self, &[mine, theirs, coins]: &Board, moves: &mut Moves<Board>) {
        let each = |set: u16| {
            (0..16)
                .map(|cell| 1 << cell)
                .filter(move |cell| set & cell != 0)
        };
        for &placed in self
            .0
            .iter()
            .filter(|&&placed| placed != mine && placed & (theirs | coins) == 0)
        {
            moves.push([theirs, placed, coins]);
            for coin in each(coins) {
                each(!(placed | theirs | coins))
                    .for_each(|free| moves.push([theirs, placed, coins ^ coin ^ free]));
            }
        }
    }

    fn canonical(&self, board: Board) -> Board {
        let forms = board.map(forms);
        (0..8)
            .map(|form| forms.map(|cells| cells[form]))
            .fold(board, Ord::min)
    }
}

fn main() -> Result<(), outplay::Error> {
    let solution = outplay::solve(LGame::new(), [START])?;
    let lost = solution
        .iter()
        .filter(|(_, value)| value.outcome() == Outcome::Loss)
        .count();
    println!(
        "{} positions, {lost} of them lost; the start is a {}",
        solution.len(),
        solution.value(&START).unwrap()
    );
    Ok(())
}

#[test]
fn known_values() {
    let solution = outplay::solve(LGame::new(), [START]).unwrap();
    let count = |outcome| {
        solution
            .iter()
            .filter(|(_, value)| value.outcome() == outcome)
            .count()
    };
    assert_eq!(
        [Outcome::Win, Outcome::Loss, Outcome::Draw].map(count),
        [1006, 29, 1261]
    );
    assert_eq!(
        solution
            .iter()
            .filter(|(_, value)| value.plies() == Some(0))
            .count(),
        15
    );
    assert_eq!(
        (solution.len(), solution.value(&START).unwrap().outcome()),
        (2296, Outcome::Draw)
    );
}
