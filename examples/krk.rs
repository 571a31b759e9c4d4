//! The chess ending of king and rook against king, from every position with Black to move.

use outplay::{Game, Moves, Outcome};

/// A file and a rank.
type Square = (i8, i8);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Ending {
    king: Square,
    /// Once Black has taken it, it shares his square.
    rook: Square,
    black: Square,
    white_to_move: bool,
}

fn near(a: Square, b: Square) -> bool {
    (a.0 - b.0).abs() <= 1 && (a.1 - b.1).abs() <= 1
}

/// The squares in one direction, up to the edge.
fn ray(from: Square, by: Square) -> impl Iterator<Item = Square> {
    (1..)
        .map(move |n| (from.0 + n * by.0, from.1 + n * by.1))
        .take_while(|to| (0..8).contains(&to.0) && (0..8).contains(&to.1))
}

const WAYS: [Square; 8] = [
    (0, 1),
    (1, 0),
    (0, -1),
    (-1, 0),
    (1, 1),
    (1, -1),
    (-1, 1),
    (-1, -1),
];

fn steps(from: Square) -> impl Iterator<Item = Square> {
    WAYS.into_iter().filter_map(move |by| ray(from, by).next())
}

impl Ending {
    /// The squares that the rook sees. It sees through Black's king.
    fn rook_squares(self) -> impl Iterator<Item = Square> {
        WAYS[..4]
            .iter()
            .flat_map(move |&by| ray(self.rook, by).take_while(move |&to| to != self.king))
    }

    fn escapes(self) -> impl Iterator<Item = Square> {
        steps(self.black)
            .filter(move |&to| !near(to, self.king) && self.rook_squares().all(|seen| seen != to))
    }
}

struct Krk;

impl Game for Krk {
    type State = Ending;

    fn moves(&self, &now: &Ending, moves: &mut Moves<Ending>) {
        let next = Ending {
            white_to_move: !now.white_to_move,
            ..now
        };
        if now.white_to_move {
            steps(now.king)
                .filter(|&to| to != now.rook && !near(to, now.black))
                .for_each(|king| moves.push(Ending { king, ..next }));
            now.rook_squares()
                .for_each(|rook| moves.push(Ending { rook, ..next }));
        } else {
            now.escapes()
                .for_each(|black| moves.push(Ending { black, ..next }));
        }
    }

    fn outcome(&self, &now: &Ending) -> Option<Outcome> {
        let stalemate =
            || now.escapes().next().is_none() && now.rook_squares().all(|seen| seen != now.black);
        (now.rook == now.black || !now.white_to_move && stalemate()).then_some(Outcome::Draw)
    }

    fn canonical(&self, now: Ending) -> Ending {
        let form = |form: i8| {
            let moved = |(x, y): Square| (x ^ ((form & 1) * 7), y ^ ((form >> 1 & 1) * 7));
            let [king, rook, black] = [now.king, now.rook, now.black]
                .map(|(x, y)| moved(if form < 4 { (x, y) } else { (y, x) }));
            Ending {
                king,
                rook,
                black,
                ..now
            }
        };
        (1..8).map(form).fold(now, Ord::min)
    }
}

/// The number of draws, and of mates in 0, 1, 2, … moves of White.
fn histogram() -> Result<(u32, Vec<u32>), outplay::Error> {
    let square = |code: i32| ((code >> 3 & 7) as i8, (code & 7) as i8);
    let all = (0..1 << 18).map(|n| Ending {
        king: square(n),
        rook: square(n >> 6),
        black: square(n >> 12),
        white_to_move: false,
    });
    let legal = all.filter(|start| {
        !near(start.king, start.black) && start.rook != start.king && start.rook != start.black
    });
    let (mut draws, mut mates) = (0, Vec::new());
    for (_, value) in outplay::solve(Krk, legal)?
        .iter()
        .filter(|(ending, _)| !ending.white_to_move)
    {
        if let Some(moves) = value.plies().map(|plies| plies as usize / 2) {
            mates.resize(mates.len().max(moves + 1), 0);
            mates[moves] += 1;
        } else {
            draws += 1;
        }
    }
    Ok((draws, mates))
}

fn main() -> Result<(), outplay::Error> {
    let (draws, mates) = histogram()?;
    println!(
        "{} positions, {draws} draws",
        draws + mates.iter().sum::<u32>()
    );
    mates
        .iter()
        .enumerate()
        .for_each(|(moves, count)| println!("mate in {moves}: {count}"));
    Ok(())
}

/// The figures are those of the UCI data set "Chess (King-Rook vs. King)", by Bain and van Hoff.
#[test]
fn known_values() {
    let mates = [
        27, 78, 246, 81, 198, 471, 592, 683, 1433, 1712, 1985, 2854, 3597, 4194, 4553, 2166, 390,
    ];
    assert_eq!(histogram().unwrap(), (2796, mates.into()));
}
