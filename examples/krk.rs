//! The chess ending of king and rook against king, from every position with Black to move.

use outplay::{Game, Moves, Outcome};

const SIDE: i8 = 8;
const SYMMETRIES: u8 = 8;

/// A step in files, and in ranks.
type Direction = (i8, i8);

const STRAIGHT: [Direction; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const DIAGONAL: [Direction; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Square {
    file: i8,
    rank: i8,
}

impl Square {
    fn all() -> impl Iterator<Item = Self> {
        (0..SIDE).flat_map(|file| (0..SIDE).map(move |rank| Self { file, rank }))
    }

    /// The next square in a direction, unless that is off the board.
    fn step(self, (files, ranks): Direction) -> Option<Self> {
        let file = self.file + files;
        let rank = self.rank + ranks;
        let exists = (0..SIDE).contains(&file) && (0..SIDE).contains(&rank);
        exists.then_some(Self { file, rank })
    }

    /// The squares in a direction, up to the edge.
    fn ray(self, direction: Direction) -> impl Iterator<Item = Self> {
        std::iter::successors(self.step(direction), move |square| square.step(direction))
    }

    fn king_steps(self) -> impl Iterator<Item = Self> {
        let directions = STRAIGHT.into_iter().chain(DIAGONAL);
        directions.filter_map(move |direction| self.step(direction))
    }

    /// Whether the squares are the same, or a king's step apart.
    fn touches(self, other: Self) -> bool {
        self.file.abs_diff(other.file) <= 1 && self.rank.abs_diff(other.rank) <= 1
    }

    /// The square under one of the board's symmetries. Each bit of `symmetry` asks for one reflection.
    fn image(mut self, symmetry: u8) -> Self {
        if symmetry & 0b100 != 0 {
            std::mem::swap(&mut self.file, &mut self.rank);
        }
        if symmetry & 0b010 != 0 {
            self.rank = SIDE - 1 - self.rank;
        }
        if symmetry & 0b001 != 0 {
            self.file = SIDE - 1 - self.file;
        }
        self
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Ending {
    white_king: Square,
    /// Once Black has taken it, it shares his king's square.
    rook: Square,
    black_king: Square,
    white_to_move: bool,
}

impl Ending {
    /// The squares that the rook attacks. It sees through Black's king.
    fn rook_squares(self) -> impl Iterator<Item = Square> {
        STRAIGHT.into_iter().flat_map(move |direction| {
            let ray = self.rook.ray(direction);
            ray.take_while(move |&square| square != self.white_king)
        })
    }

    fn white_attacks(self, square: Square) -> bool {
        square.touches(self.white_king) || self.rook_squares().any(|seen| seen == square)
    }

    /// Where Black's king can go.
    fn escapes(self) -> impl Iterator<Item = Square> {
        let steps = self.black_king.king_steps();
        steps.filter(move |&square| !self.white_attacks(square))
    }

    fn is_stalemate(self) -> bool {
        !self.white_to_move
            && !self.white_attacks(self.black_king)
            && self.escapes().next().is_none()
    }
}

struct Krk;

impl Game for Krk {
    type State = Ending;

    fn moves(&self, &ending: &Ending, moves: &mut Moves<Ending>) {
        let mut next = ending;
        next.white_to_move = !ending.white_to_move;
        if ending.white_to_move {
            for white_king in ending.white_king.king_steps() {
                if white_king != ending.rook && !white_king.touches(ending.black_king) {
                    moves.push(Ending { white_king, ..next });
                }
            }
            for rook in ending.rook_squares() {
                moves.push(Ending { rook, ..next });
            }
        } else {
            for black_king in ending.escapes() {
                moves.push(Ending { black_king, ..next });
            }
        }
    }

    /// Only draws are named: a king that is mated has no move, and so loses.
    fn outcome(&self, ending: &Ending) -> Option<Outcome> {
        let is_rook_taken = ending.rook == ending.black_king;
        if is_rook_taken || ending.is_stalemate() {
            return Some(Outcome::Draw);
        }
        None
    }

    fn canonical(&self, ending: Ending) -> Ending {
        let form = |symmetry| Ending {
            white_king: ending.white_king.image(symmetry),
            rook: ending.rook.image(symmetry),
            black_king: ending.black_king.image(symmetry),
            ..ending
        };
        (0..SYMMETRIES).map(form).min().unwrap()
    }
}

/// Every legal position with Black to move.
fn starts() -> Vec<Ending> {
    let mut starts = Vec::new();
    for white_king in Square::all() {
        for black_king in Square::all().filter(|square| !square.touches(white_king)) {
            for rook in Square::all().filter(|&square| square != white_king && square != black_king)
            {
                starts.push(Ending {
                    white_king,
                    rook,
                    black_king,
                    white_to_move: false,
                });
            }
        }
    }
    starts
}

/// The results of the positions with Black to move, symmetric ones counted once.
#[derive(Default)]
struct Histogram {
    draws: u32,
    /// The number of mates in 0, 1, 2, … moves of White.
    mates: Vec<u32>,
}

fn histogram() -> Result<Histogram, outplay::Error> {
    let solution = outplay::solve(Krk, starts())?;
    let mut histogram = Histogram::default();
    for (ending, value) in solution.iter() {
        if ending.white_to_move {
            continue;
        }
        let Some(plies) = value.plies() else {
            histogram.draws += 1;
            continue;
        };
        let moves = plies as usize / 2;
        if histogram.mates.len() <= moves {
            histogram.mates.resize(moves + 1, 0);
        }
        histogram.mates[moves] += 1;
    }
    Ok(histogram)
}

fn main() -> Result<(), outplay::Error> {
    let Histogram { draws, mates } = histogram()?;
    let positions = draws + mates.iter().sum::<u32>();
    println!("{positions} positions, {draws} draws");
    for (moves, count) in mates.iter().enumerate() {
        println!("mate in {moves}: {count}");
    }
    Ok(())
}

/// The figures are those of the UCI data set "Chess (King-Rook vs. King)", by Bain and van Hoff.
#[test]
fn known_values() {
    let Histogram { draws, mates } = histogram().unwrap();
    assert_eq!(draws, 2796);
    assert_eq!(
        mates,
        [
            27, 78, 246, 81, 198, 471, 592, 683, 1433, 1712, 1985, 2854, 3597, 4194, 4553, 2166,
            390
        ]
    );
}
