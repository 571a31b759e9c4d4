//! Cat and Mouse (LeetCode 913): a game with cycles, in which the two players differ.
//!
//! The mouse starts on 1 and moves first. The cat starts on 2 and may not enter the hole, 0. Both must move.

use outplay::{Game, Moves, Outcome, Value};

const HOLE: usize = 0;

/// The players differ, so the state says whose turn it is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Chase {
    mouse: usize,
    cat: usize,
    mouse_to_move: bool,
}

const START: Chase = Chase {
    mouse: 1,
    cat: 2,
    mouse_to_move: true,
};

/// The neighbours of each vertex.
type Board = &'static [&'static [usize]];

struct CatAndMouse {
    board: Board,
}

impl Game for CatAndMouse {
    type State = Chase;

    fn moves(&self, &chase: &Chase, moves: &mut Moves<Chase>) {
        let mut next = chase;
        next.mouse_to_move = !chase.mouse_to_move;
        if chase.mouse_to_move {
            for &mouse in self.board[chase.mouse] {
                moves.push(Chase { mouse, ..next });
            }
        } else {
            for &cat in self.board[chase.cat] {
                if cat != HOLE {
                    moves.push(Chase { cat, ..next });
                }
            }
        }
    }

    fn outcome(&self, chase: &Chase) -> Option<Outcome> {
        let is_safe = chase.mouse == HOLE;
        let is_caught = chase.mouse == chase.cat;
        if !is_safe && !is_caught {
            return None;
        }
        let mover_has_won = if chase.mouse_to_move {
            is_safe
        } else {
            is_caught
        };
        Some(if mover_has_won {
            Outcome::Win
        } else {
            Outcome::Loss
        })
    }
}

#[rustfmt::skip]
const BOARDS: [Board; 3] = [
    &[&[2, 5], &[3], &[0, 4, 5], &[1, 4, 5], &[2, 3], &[0, 2, 3]],
    &[&[1, 3], &[0], &[3], &[0, 2]],
    &[
        &[2], &[4, 8], &[0, 3, 6, 7], &[2, 5, 9], &[1, 5, 8],
        &[3, 4, 6, 8], &[2, 5, 7], &[2, 6, 9], &[1, 4, 5, 9], &[3, 7, 8],
    ],
];

fn value_for_the_mouse(board: Board) -> Result<Value, outplay::Error> {
    let solution = outplay::solve(CatAndMouse { board }, [START])?;
    Ok(solution.value(&START).unwrap())
}

fn main() -> Result<(), outplay::Error> {
    for board in BOARDS {
        println!("for the mouse: {}", value_for_the_mouse(board)?);
    }
    Ok(())
}

#[test]
fn known_values() {
    let values = BOARDS.map(|board| value_for_the_mouse(board).unwrap().to_string());
    assert_eq!(values, ["draw", "win in 1 ply", "loss in 22 plies"]);
}
