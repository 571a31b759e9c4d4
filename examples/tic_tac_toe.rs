//! Tic-tac-toe, with its eight symmetries.

use outplay::{Game, Moves, Outcome};

/// The marks of the player to move and of the other, a bit a cell.
type Marks = (u16, u16);

struct TicTacToe {
    symmetry: bool,
}

impl Game for TicTacToe {
    type State = Marks;

    fn moves(&self, &(mine, theirs): &Marks, moves: &mut Moves<Marks>) {
        for cell in (0..9)
            .map(|cell| 1 << cell)
            .filter(|cell| (mine | theirs) & cell == 0)
        {
            moves.push((theirs, mine | cell));
        }
    }

    fn outcome(&self, &(mine, theirs): &Marks) -> Option<Outcome> {
        const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421];
        if LINES.iter().any(|line| line & !theirs == 0) {
            return Some(Outcome::Loss);
        }
        (mine | theirs == 0o777).then_some(Outcome::Draw)
    }

    fn canonical(&self, state: Marks) -> Marks {
        // Flipping top to bottom and across the diagonal, in turn, visits all eight forms.
        let flips = [[6, 7, 8, 3, 4, 5, 0, 1, 2], [0, 3, 6, 1, 4, 7, 2, 5, 8]]
            .into_iter()
            .cycle();
        let forms = flips
            .take(if self.symmetry { 7 } else { 0 })
            .scan(state, |form, flip| {
                let moved = |marks: u16| (0..9).map(|cell| (marks >> cell & 1) << flip[cell]).sum();
                *form = (moved(form.0), moved(form.1));
                Some(*form)
            });
        forms.fold(state, Ord::min)
    }
}

fn main() -> Result<(), outplay::Error> {
    for symmetry in [false, true] {
        let solution = outplay::solve(TicTacToe { symmetry }, [(0, 0)])?;
        println!(
            "{} positions; the start is a {}",
            solution.len(),
            solution.value(&(0, 0)).unwrap()
        );
    }
    Ok(())
}

#[test]
fn known_values() {
    let [all, few] =
        [false, true].map(|symmetry| outplay::solve(TicTacToe { symmetry }, [(0, 0)]).unwrap());
    let count = |outcome| {
        all.iter()
            .filter(|(_, value)| value.outcome() == outcome)
            .count()
    };
    assert_eq!(
        [Outcome::Win, Outcome::Loss, Outcome::Draw].map(count),
        [2836, 1574, 1068]
    );
    assert_eq!(
        (all.len(), few.len(), few.value(&(0, 0)).unwrap().outcome()),
        (5478, 765, Outcome::Draw)
    );
    // Symmetry changes neither a value nor a line, whichever form is asked about.
    assert!(
        all.iter()
            .all(|(state, value)| few.value(&state) == Some(value)
                && few.line(&state).eq(all.line(&state)))
    );
}
