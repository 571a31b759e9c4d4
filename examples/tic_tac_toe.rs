//! Tic-tac-toe, with its eight symmetries: `tic_tac_toe [summary | play | html | svg]`.

use clap::{Parser, ValueEnum};
use outplay::{Error, Game, Moves, Outcome, Show};

// A set of cells has a bit a cell, so each octal digit is a row.
const SIDE: usize = 3;
const CELLS: usize = SIDE * SIDE;
const NAMES: [&str; CELLS] = ["a3", "b3", "c3", "a2", "b2", "c2", "a1", "b1", "c1"];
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
        for (cell, name) in NAMES.into_iter().enumerate() {
            let mark = 1 << cell;
            if (mine | theirs) & mark == 0 {
                // The turn passes, so the sides swap.
                moves.push(Marks {
                    mine: theirs,
                    theirs: mine | mark,
                });
                moves.name(name);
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

impl Show for TicTacToe {
    fn show(&self, &Marks { mine, theirs }: &Marks) -> String {
        let is_crosses_turn = mine.count_ones() == theirs.count_ones();
        let crosses = if is_crosses_turn { mine } else { theirs };
        let mut text = String::new();
        for row in 0..SIDE {
            text += &(SIDE - row).to_string();
            for mark in (0..SIDE).map(|column| 1 << (row * SIDE + column)) {
                text += match (mine | theirs) & mark {
                    0 => " ·",
                    _ if crosses & mark != 0 => " X",
                    _ => " O",
                };
            }
            text += "\n";
        }
        text + "  a b c"
    }

    fn title(&self) -> Option<String> {
        Some("Tic-tac-toe".into())
    }

    fn rules(&self) -> Option<String> {
        Some("X and O take turns to mark a free cell. Three in a line win.".into())
    }
}

/// Solves tic-tac-toe
#[derive(Parser)]
struct Args {
    /// What to do then. Without it, positions are counted
    action: Option<Action>,
}

#[derive(Clone, ValueEnum)]
enum Action {
    Summary,
    Play,
    Html,
    Svg,
}

fn count_positions() -> Result<(), Error> {
    for symmetry in [false, true] {
        let solution = outplay::solve(TicTacToe { symmetry }, [START])?;
        let value = solution.value(&START).unwrap();
        println!("{} positions; the start is a {value}", solution.len());
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    let Some(action) = Args::parse().action else {
        return count_positions();
    };
    let solution = outplay::solve(TicTacToe { symmetry: true }, [START])?;
    match action {
        Action::Summary => println!("{}", solution.summary()?),
        Action::Play => solution.play(&START).run()?,
        Action::Html => print!("{}", solution.html(&START)?),
        Action::Svg => print!("{}", solution.svg(&START)?),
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

#[test]
fn a_corner_must_be_answered_in_the_centre() {
    let solution = outplay::solve(TicTacToe { symmetry: true }, [START]).unwrap();
    let corner = outplay::moves(solution.game(), &START).unwrap().remove(0);
    assert_eq!(
        solution.game().show(&corner.state),
        "3 X · ·\n2 · · ·\n1 · · ·\n  a b c"
    );
    let replies = solution.best_moves(&corner.state);
    let names = Vec::from_iter(replies.iter().map(|step| step.name.as_deref()));
    assert_eq!(names, [Some("b2")]);
}
