//! Tic-tac-toe, with its eight symmetries.

use outplay::{Game, Moves, Outcome};

// A set of cells has a bit a cell, so each octal digit is a row.
const CELLS: usize = 9;
const FULL: u16 = 0o777;
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421];

/// Where a reflection takes each cell.
type Reflection = [usize; CELLS];

const UPSIDE_DOWN: Reflection = [6, 7, 8, 3, 4, 5, 0, 1, 2];
const TRANSPOSED: Reflection = [0, 3, 6, 1, 4, 7, 2, 5, 8];

fn reflect(cells: u16, reflection: Reflection) -> u16 {
    let mut image = 0;
    for (from, to) in reflection.into_iter().enumerate() {
        image |= ((cells >> from) & 1) << to;
    }
    image
}

/// The marks of the player to move, and of the other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Marks {
    mine: u16,
    theirs: u16,
}

const START: Marks = Marks { mine: 0, theirs: 0 };

struct TicTacToe {
    symmetry: bool,
}

impl Game for TicTacToe {
    type State = Marks;

    fn moves(&self, &Marks { mine, theirs }: &Marks, moves: &mut Moves<Marks>) {
        for cell in 0..CELLS {
            let mark = 1 << cell;
            if (mine | theirs) & mark == 0 {
                // The turn passes, so the sides swap.
                moves.push(Marks {
                    mine: theirs,
                    theirs: mine | mark,
                });
            }
        }
    }

    fn outcome(&self, &Marks { mine, theirs }: &Marks) -> Option<Outcome> {
        let they_have_a_line = LINES.iter().any(|line| line & !theirs == 0);
        if they_have_a_line {
            Some(Outcome::Loss)
        } else if mine | theirs == FULL {
            Some(Outcome::Draw)
        } else {
            None
        }
    }

    fn canonical(&self, marks: Marks) -> Marks {
        if !self.symmetry {
            return marks;
        }
        // Taking the two reflections in turn visits all eight forms.
        let mut form = marks;
        let mut least = marks;
        for _ in 0..4 {
            for reflection in [UPSIDE_DOWN, TRANSPOSED] {
                form.mine = reflect(form.mine, reflection);
                form.theirs = reflect(form.theirs, reflection);
                least = least.min(form);
            }
        }
        least
    }
}

fn main() -> Result<(), outplay::Error> {
    for symmetry in [false, true] {
        let solution = outplay::solve(TicTacToe { symmetry }, [START])?;
        let value = solution.value(&START).unwrap();
        println!("{} positions; the start is a {value}", solution.len());
    }
    Ok(())
}

#[test]
fn known_values() {
    let solution = outplay::solve(TicTacToe { symmetry: false }, [START]).unwrap();
    let count = |outcome| {
        let values = solution.iter().map(|(_, value)| value);
        values.filter(|value| value.outcome() == outcome).count()
    };
    assert_eq!(solution.len(), 5478);
    assert_eq!(count(Outcome::Win), 2836);
    assert_eq!(count(Outcome::Loss), 1574);
    assert_eq!(count(Outcome::Draw), 1068);
}

#[test]
fn symmetry_changes_neither_a_value_nor_a_line() {
    let full = outplay::solve(TicTacToe { symmetry: false }, [START]).unwrap();
    let reduced = outplay::solve(TicTacToe { symmetry: true }, [START]).unwrap();
    assert_eq!(reduced.len(), 765);
    assert_eq!(reduced.value(&START).unwrap().outcome(), Outcome::Draw);
    for (marks, value) in full.iter() {
        assert_eq!(reduced.value(&marks), Some(value));
        assert!(reduced.line(&marks).eq(full.line(&marks)));
    }
}
