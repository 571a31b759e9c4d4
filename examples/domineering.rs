//! Domineering: `domineering ROWS COLUMNS [--table FILE | --search]`.
//!
//! The players lay dominoes on free cells, the first upright and the second flat. Whoever has no room loses.

mod flags;

use clap::Parser;
use flags::Flags;
use outplay::{Error, Game, Moves, Outcome, Solver};

/// A bit for each free cell, row by row, and above them [`FLAT`].
type Board = u64;

/// Set when the player to move lays flat dominoes.
const FLAT: Board = 1 << 63;

struct Domineering {
    columns: u32,
    start: Board,
    /// The cells that have another to their right.
    not_last_column: Board,
}

impl Domineering {
    fn new(rows: u32, columns: u32) -> Self {
        let start = (1 << (rows * columns)) - 1;
        let last_column: Board = (1..=rows).map(|row| 1 << (row * columns - 1)).sum();
        Self {
            columns,
            start,
            not_last_column: start & !last_column,
        }
    }
}

impl Game for Domineering {
    type State = Board;

    #[inline]
    fn moves(&self, &board: &Board, moves: &mut Moves<Board>) {
        let free = board & !FLAT;
        let is_flat = board & FLAT != 0;
        // A domino covers a cell, and the one that is `stride` bits further.
        let stride = if is_flat { 1 } else { self.columns };
        let mut places = free & (free >> stride);
        if is_flat {
            places &= self.not_last_column;
        }
        while places != 0 {
            let cell = places & places.wrapping_neg();
            moves.push(board ^ cell ^ (cell << stride) ^ FLAT);
            places &= places - 1;
        }
    }

    fn tier(&self, &board: &Board) -> u64 {
        (self.start & !board).count_ones().into()
    }
}

/// Solves Domineering, and prints the outcome for the first player
#[derive(Parser)]
struct Args {
    /// ROWS × COLUMNS may be up to 63
    #[arg(value_parser = clap::value_parser!(u32).range(1..64))]
    rows: u32,
    #[arg(value_parser = clap::value_parser!(u32).range(1..64))]
    columns: u32,
    #[command(flatten)]
    flags: Flags,
}

fn outcome(solver: Solver, game: &Domineering, flags: &Flags) -> Result<Outcome, Error> {
    let start = game.start;
    let value = match &flags.table {
        Some(path) => solver.tabulate(game, [start], path)?.value(&start)?,
        None if flags.search => Some(solver.search(game, start)?.value()),
        None => solver.solve(game, [start])?.value(&start),
    };
    Ok(value.unwrap().outcome())
}

fn main() -> Result<(), String> {
    let args = Args::parse();
    if args.rows * args.columns >= Board::BITS {
        return Err("ROWS × COLUMNS must be at most 63".into());
    }
    let game = Domineering::new(args.rows, args.columns);
    let outcome = outcome(args.flags.limits.solver(), &game, &args.flags);
    let outcome = outcome.map_err(|error| error.to_string())?;
    println!(r#"{{"outcome":"{outcome}"}}"#);
    Ok(())
}

#[test]
fn known_values() {
    use Outcome::{Loss, Win};

    for (side, known) in [(2, Win), (3, Win), (4, Win), (5, Loss), (6, Win), (7, Win)] {
        let game = Domineering::new(side, side);
        let found = outplay::search(&game, game.start).unwrap();
        assert_eq!(found.value().outcome(), known, "{side} × {side}");
    }
}

#[test]
fn the_move_that_is_found_leaves_a_loss() {
    let game = Domineering::new(4, 5);
    let solution = outplay::solve(&game, [game.start]).unwrap();
    for (board, value) in solution.iter().step_by(97) {
        let found = outplay::search(&game, board).unwrap();
        assert_eq!(found.value().outcome(), value.outcome());
        if value.outcome() == Outcome::Win {
            let after = solution.value(&found.step().unwrap().state).unwrap();
            assert_eq!(after.outcome(), Outcome::Loss);
        }
    }
}
