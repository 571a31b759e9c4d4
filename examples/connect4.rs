//! Connect Four on a small board, packed into 64 bits: `connect4 WIDTH HEIGHT`.

use indicatif::{ProgressBar, ProgressFinish};
use outplay::{Game, Moves, Outcome, Solver};

/// The highest column that [`Connect4::discs`] can fill in its three doubling steps.
const MAX_HEIGHT: u32 = 8;

const USAGE: &str =
    "usage: connect4 WIDTH HEIGHT, with HEIGHT at most 8 and WIDTH × (HEIGHT + 1) at most 64";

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
}

/// Solves the game, and gives the start's value and the number of positions with each outcome, as JSON.
fn summary(solver: Solver, width: u32, height: u32) -> Result<String, outplay::Error> {
    let game = Connect4::new(width, height);
    let solution = solver.solve(&game, [game.start])?;

    let mut counts = [0u64; 3];
    // Over so many positions, `for_each` is several times as fast as a `for` loop.
    solution
        .iter()
        .for_each(|(_, value)| counts[value.outcome() as usize] += 1);
    let [losses, draws, wins] = counts;

    let positions = solution.len();
    let start = solution.value(&game.start).unwrap();
    let outcome = start.outcome();
    let plies = match start.plies() {
        Some(plies) => plies.to_string(),
        None => "null".to_owned(),
    };
    Ok(format!(
        r#"{{"positions":{positions},"outcome":"{outcome}","plies":{plies},"wins":{wins},"losses":{losses},"draws":{draws}}}"#
    ))
}

/// The width and the height on the command line, if they are those of a board that fits a state.
fn size() -> Option<(u32, u32)> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [width, height] = args.as_slice() else {
        return None;
    };
    let width: u32 = width.parse().ok()?;
    let height: u32 = height.parse().ok()?;
    if !(1..=MAX_HEIGHT).contains(&height) {
        return None;
    }
    let max_width = u64::BITS / (height + 1);
    (1..=max_width).contains(&width).then_some((width, height))
}

fn main() -> Result<(), String> {
    let (width, height) = size().ok_or(USAGE)?;
    let bar = ProgressBar::new(0).with_finish(ProgressFinish::AndClear);
    let solver = Solver::new().on_progress(move |progress| {
        bar.set_length(progress.total());
        bar.set_position(progress.done());
    });
    let summary = summary(solver, width, height).map_err(|error| error.to_string())?;
    println!("{summary}");
    Ok(())
}

/// The counts of positions are John Tromp's.
#[test]
fn known_values() {
    let square = summary(Solver::new(), 4, 4).unwrap();
    assert!(square.starts_with(r#"{"positions":161029,"outcome":"draw""#));

    let tall = summary(Solver::new(), 4, 5).unwrap();
    assert!(tall.starts_with(r#"{"positions":1706255,"outcome":"draw""#));

    let wide = summary(Solver::new().threads(3), 5, 4).unwrap();
    assert_eq!(
        wide,
        r#"{"positions":3945711,"outcome":"draw","plies":null,"wins":1390516,"losses":1251559,"draws":1303636}"#
    );
}
