//! Connect Four on a small board, packed into 64 bits: `connect4 WIDTH HEIGHT`.

use indicatif::ProgressBar;
use outplay::{Game, Moves, Outcome, Solver};

/// A column takes `height + 1` bits. From the bottom: a 1 for each disc of the mover and a 0 for each of the other's,
/// and then a 1 that marks the top.
struct Connect4 {
    height: u32,
    bottoms: u64,
    /// The cells at least 1, 2 and 4 below the top bit of their column.
    below: [u64; 3],
}

impl Connect4 {
    fn new(width: u32, height: u32) -> Self {
        let bottoms: u64 = (0..width).map(|column| 1 << (column * (height + 1))).sum();
        let below = [1, 2, 4].map(|gap| bottoms * ((1 << (height + 1).saturating_sub(gap)) - 1));
        Self {
            height,
            bottoms,
            below,
        }
    }

    /// All discs: the cells under the marks.
    fn discs(&self, state: u64) -> u64 {
        let mut discs = state >> 1 & self.below[0];
        for (step, below) in self.below.iter().enumerate() {
            discs |= discs >> (1 << step) & below;
        }
        discs
    }
}

impl Game for Connect4 {
    type State = u64;

    #[inline]
    fn moves(&self, &state: &u64, moves: &mut Moves<u64>) {
        let discs = self.discs(state);
        let mut free = state & !discs & self.below[0];
        while free != 0 {
            // The sides swap. Adding at a mark raises it, and leaves the new disc beneath.
            moves.push((state ^ discs) + (free & free.wrapping_neg()));
            free &= free - 1;
        }
    }

    #[inline]
    fn outcome(&self, &state: &u64) -> Option<Outcome> {
        let discs = self.discs(state);
        let fours = [1, self.height, self.height + 1, self.height + 2].map(|step| {
            let pairs = discs & !state & (discs & !state) >> step;
            pairs & pairs >> (2 * step)
        });
        if fours != [0; 4] {
            Some(Outcome::Loss)
        } else {
            (discs == self.below[0]).then_some(Outcome::Draw)
        }
    }
}

fn summary(solver: Solver, width: u32, height: u32) -> Result<String, outplay::Error> {
    let game = Connect4::new(width, height);
    let solution = solver.solve(&game, [game.bottoms])?;
    let (start, mut counts) = (solution.value(&game.bottoms).unwrap(), [0u64; 3]);
    solution
        .iter()
        .for_each(|(_, value)| counts[value.outcome() as usize] += 1);
    let ([losses, draws, wins], plies) = (
        counts,
        start
            .plies()
            .map_or("null".into(), |plies| plies.to_string()),
    );
    let (positions, outcome) = (solution.len(), start.outcome());
    Ok(format!(
        r#"{{"positions":{positions},"outcome":"{outcome}","plies":{plies},"wins":{wins},"losses":{losses},"draws":{draws}}}"#
    ))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let size: Vec<u32> = std::env::args()
        .skip(1)
        .map(|arg| arg.parse::<u8>().map_or(0, u32::from))
        .collect();
    if size.len() != 2 || size.contains(&0) || size[1] > 8 || size[0] * (size[1] + 1) > 64 {
        return Err("usage: connect4 WIDTH HEIGHT, with HEIGHT at most 8 and WIDTH × (HEIGHT + 1) at most 64".into());
    }
    let bar = ProgressBar::new(0).with_finish(indicatif::ProgressFinish::AndClear);
    let solver = Solver::new().on_progress(move |progress| {
        bar.set_length(progress.total());
        bar.set_position(progress.done());
    });
    println!(
        "{}",
        summary(solver, size[0], size[1]).map_err(|error| error.to_string())?
    );
    Ok(())
}

/// The counts of positions are John Tromp's.
#[test]
fn known_values() {
    assert!(
        summary(Solver::new(), 4, 4)
            .unwrap()
            .starts_with(r#"{"positions":161029,"outcome":"draw""#)
    );
    assert!(
        summary(Solver::new(), 4, 5)
            .unwrap()
            .starts_with(r#"{"positions":1706255,"outcome":"draw""#)
    );
    let known = r#"{"positions":3945711,"outcome":"draw","plies":null,"wins":1390516,"losses":1251559,"draws":1303636}"#;
    assert_eq!(summary(Solver::new().threads(3), 5, 4).unwrap(), known);
}
