//! Connect Four on a small board, packed into 64 bits: `connect4 WIDTH HEIGHT [--table FILE]`.

mod flags;

use std::path::Path;

use clap::Parser;
use flags::Flags;
use outplay::{Game, Moves, Outcome, Solver, Value};

/// The highest column that [`Connect4::discs`] can fill in its three doubling steps.
const MAX_HEIGHT: u32 = 8;

/// Solves Connect Four, and prints the start's value and the number of positions with each outcome
#[derive(Parser)]
struct Args {
    /// WIDTH × (HEIGHT + 1) may be up to 64
    #[arg(value_parser = clap::value_parser!(u32).range(1..=32))]
    width: u32,
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_HEIGHT)))]
    height: u32,
    #[command(flatten)]
    flags: Flags,
}

/// The rules for one size of board.
///
/// A column takes `height + 1` bits of a state. From the bottom, it has a 1 for each disc of the mover and a 0 for each
/// of the other's, and then a 1, the mark, on its first free cell.
struct Connect4 {
    height: u32,
    /// The empty board: a mark at the bottom of each column.
    start: u64,
    /// The bits that lie at least 1 below the top bit of their column, which are the board's cells.
    cells: u64,
    /// Those that lie at least 2 below it, and at least 4.
    two_below_top: u64,
    four_below_top: u64,
}

impl Connect4 {
    fn new(width: u32, height: u32) -> Self {
        let column_bits = height + 1;
        let bottoms: u64 = (0..width).map(|column| 1 << (column * column_bits)).sum();
        let below_top = |gap| bottoms * ((1 << column_bits.saturating_sub(gap)) - 1);
        Self {
            height,
            start: bottoms,
            cells: below_top(1),
            two_below_top: below_top(2),
            four_below_top: below_top(4),
        }
    }

    /// All discs: the cells under the marks. The masks keep each column from spilling into the next.
    fn discs(&self, state: u64) -> u64 {
        let mut discs = (state >> 1) & self.cells;
        discs |= (discs >> 1) & self.cells;
        discs |= (discs >> 2) & self.two_below_top;
        discs |= (discs >> 4) & self.four_below_top;
        discs
    }

    fn has_four_in_a_row(&self, discs: u64) -> bool {
        let up = 1;
        let across = self.height + 1;
        let mut fours = 0;
        for step in [up, across - up, across, across + up] {
            let pairs = discs & (discs >> step);
            fours |= pairs & (pairs >> (2 * step));
        }
        fours != 0
    }
}

impl Game for Connect4 {
    type State = u64;

    #[inline]
    fn moves(&self, &state: &u64, moves: &mut Moves<u64>) {
        let discs = self.discs(state);
        let sides_swapped = state ^ discs;
        let mut open_marks = state & !discs & self.cells;
        while open_marks != 0 {
            // Adding a mark to itself raises it, and leaves beneath it a 0: a disc of the player who has just moved.
            let lowest_mark = open_marks & open_marks.wrapping_neg();
            moves.push(sides_swapped + lowest_mark);
            open_marks &= open_marks - 1;
        }
    }

    #[inline]
    fn outcome(&self, &state: &u64) -> Option<Outcome> {
        let discs = self.discs(state);
        let last_movers_discs = discs & !state;
        if self.has_four_in_a_row(last_movers_discs) {
            Some(Outcome::Loss)
        } else if discs == self.cells {
            Some(Outcome::Draw)
        } else {
            None
        }
    }

    #[inline]
    fn tier(&self, &state: &u64) -> u64 {
        self.discs(state).count_ones().into()
    }
}

fn in_memory(solver: Solver, game: Connect4) -> Result<String, outplay::Error> {
    let solution = solver.solve(&game, [game.start])?;
    let mut counts = [0; 3];
    // Over so many positions, `for_each` is several times as fast as a `for` loop.
    solution
        .iter()
        .for_each(|(_, value)| counts[value.outcome() as usize] += 1);
    Ok(summary(solution.value(&game.start).unwrap(), counts))
}

fn in_table(solver: Solver, game: Connect4, path: &Path) -> Result<String, outplay::Error> {
    let table = solver.tabulate(&game, [game.start], path)?;
    let counts = [Outcome::Loss, Outcome::Draw, Outcome::Win].map(|outcome| table.count(outcome));
    Ok(summary(table.value(&game.start)?.unwrap(), counts))
}

/// The start's value and the number of positions with each outcome, as JSON.
fn summary(start: Value, [losses, draws, wins]: [u64; 3]) -> String {
    let positions = losses + draws + wins;
    let outcome = start.outcome();
    let plies = match start.plies() {
        Some(plies) => plies.to_string(),
        None => "null".to_owned(),
    };
    format!(
        r#"{{"positions":{positions},"outcome":"{outcome}","plies":{plies},"wins":{wins},"losses":{losses},"draws":{draws}}}"#
    )
}

fn main() -> Result<(), String> {
    let args = Args::parse();
    if args.width * (args.height + 1) > u64::BITS {
        return Err("WIDTH × (HEIGHT + 1) must be at most 64".into());
    }
    let game = Connect4::new(args.width, args.height);
    let solver = args.flags.solver();
    let summary = match &args.flags.table {
        Some(path) => in_table(solver, game, path),
        None => in_memory(solver, game),
    };
    println!("{}", summary.map_err(|error| error.to_string())?);
    Ok(())
}

/// The counts of positions are John Tromp's.
#[test]
fn known_values() {
    let square = in_memory(Solver::new(), Connect4::new(4, 4)).unwrap();
    assert!(square.starts_with(r#"{"positions":161029,"outcome":"draw""#));

    let tall = in_memory(Solver::new(), Connect4::new(4, 5)).unwrap();
    assert!(tall.starts_with(r#"{"positions":1706255,"outcome":"draw""#));

    let wide = in_memory(Solver::new().threads(3), Connect4::new(5, 4)).unwrap();
    assert_eq!(
        wide,
        r#"{"positions":3945711,"outcome":"draw","plies":null,"wins":1390516,"losses":1251559,"draws":1303636}"#
    );

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("connect4.outplay");
    let small = Solver::new().max_memory(1 << 20);
    assert_eq!(in_table(small, Connect4::new(5, 4), &path).unwrap(), wide);
}
