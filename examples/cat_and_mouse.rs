//! Cat and Mouse (LeetCode 913): a game with cycles, in which the two players differ.
//!
//! The mouse starts on 1 and moves first. The cat starts on 2 and may not enter the hole, 0. Both must move.

use outplay::{Game, Moves, Outcome};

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

/// The board, as adjacency lists.
struct CatAndMouse(&'static [&'static [usize]]);

impl Game for CatAndMouse {
    type State = Chase;

    fn moves(
        &self,
        &Chase {
            mouse,
            cat,
            mouse_to_move,
        }: &Chase,
        moves: &mut Moves<Chase>,
    ) {
        if mouse_to_move {
            self.0[mouse].iter().for_each(|&mouse| {
                moves.push(Chase {
                    mouse,
                    cat,
                    mouse_to_move: false,
                })
            });
        } else {
            self.0[cat]
                .iter()
                .filter(|&&cat| cat != 0)
                .for_each(|&cat| {
                    moves.push(Chase {
                        mouse,
                        cat,
                        mouse_to_move: true,
                    })
                });
        }
    }

    fn outcome(&self, chase: &Chase) -> Option<Outcome> {
        let over = chase.mouse == 0 || chase.mouse == chase.cat;
        over.then_some(if (chase.mouse == 0) == chase.mouse_to_move {
            Outcome::Win
        } else {
            Outcome::Loss
        })
    }
}

#[rustfmt::skip]
const BOARDS: [CatAndMouse; 3] = [
    CatAndMouse(&[&[2, 5], &[3], &[0, 4, 5], &[1, 4, 5], &[2, 3], &[0, 2, 3]]),
    CatAndMouse(&[&[1, 3], &[0], &[3], &[0, 2]]),
    CatAndMouse(&[&[2], &[4, 8], &[0, 3, 6, 7], &[2, 5, 9], &[1, 5, 8], &[3, 4, 6, 8], &[2, 5, 7], &[2, 6, 9], &[1, 4, 5, 9], &[3, 7, 8]]),
];

fn main() -> Result<(), outplay::Error> {
    for board in BOARDS {
        println!(
            "for the mouse: {}",
            outplay::solve(board, [START])?.value(&START).unwrap()
        );
    }
    Ok(())
}

#[test]
fn known_values() {
    let values = BOARDS.map(|board| {
        outplay::solve(board, [START])
            .unwrap()
            .value(&START)
            .unwrap()
            .to_string()
    });
    assert_eq!(values, ["draw", "win in 1 ply", "loss in 22 plies"]);
}
