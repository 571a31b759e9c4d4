//! Dōbutsu shōgi, counted as Tanaka (2009) does: 246,803,167 positions. It needs about 7 GiB.
//!
//! The board is turned so that the mover is at the bottom. A position is finished if the mover can take the lion, or
//! else if the other lion stands on the mover's home rank.

use indicatif::ProgressBar;
use outplay::{Game, Moves, Outcome, Solver};

// A state has four bits for each of the 12 cells, from the mover's home rank up: a piece, plus 8 if it is the other
// player's. Above them are two bits for each kind of piece in the mover's hand, and then in the other's.
const CHICK: u64 = 1;
const GIRAFFE: u64 = 2;
const ELEPHANT: u64 = 3;
const LION: u64 = 4;
const HEN: u64 = 5;
const START: u64 = 0xbca_090_010_243;
/// The lowest bit of every cell. Sets of cells use these bits.
const CELLS: u64 = 0x111_111_111_111;

/// The cells that hold `piece`.
fn holding(state: u64, piece: u64) -> u64 {
    let differs = state ^ (piece * CELLS);
    !(differs | differs >> 1 | differs >> 2 | differs >> 3) & CELLS
}

fn each(mut cells: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        (cells != 0)
            .then(|| cells.trailing_zeros())
            .inspect(|_| cells &= cells - 1)
    })
}

/// The same position with the other player at the bottom.
fn turned(state: u64) -> u64 {
    let bytes = (state << 16).swap_bytes();
    let board = (bytes & (15 * 0x0101_0101_0101)) << 4 | bytes >> 4 & (15 * 0x0101_0101_0101);
    (board ^ (!holding(board, 0) & CELLS) << 3) | (state >> 48 & 63) << 54 | state >> 54 << 48
}

/// For each piece and cell, where the piece can go as the player at the top, who moves down.
struct Dobutsu([[u64; 12]; 8]);

impl Dobutsu {
    fn new() -> Self {
        let goes = |piece: usize, right: i32, ahead: i32| match piece as u64 {
            _ if right.abs().max(ahead.abs()) != 1 => false,
            CHICK => (right, ahead) == (0, 1),
            GIRAFFE => right * ahead == 0,
            ELEPHANT => right * ahead != 0,
            HEN => right == 0 || ahead >= 0,
            _ => true,
        };
        let reach = |piece, from: i32| {
            (0..12)
                .filter(|to| goes(piece, to % 3 - from % 3, from / 3 - to / 3))
                .map(|to| 1 << (4 * to))
                .sum()
        };
        Self(std::array::from_fn(|piece| {
            std::array::from_fn(|from| reach(piece, from as i32))
        }))
    }
}

impl Game for Dobutsu {
    type State = u64;

    /// Turns the board once, and then moves the pieces at its top.
    #[inline]
    fn moves(&self, &state: &u64, moves: &mut Moves<u64>) {
        let state = turned(state);
        let (own, in_hand) = (state >> 3 & CELLS, |piece: u64| 52 + 2 * piece);
        for from in each(own) {
            let piece = state >> from & 7;
            for to in each(self.0[piece as usize][from as usize / 4] & !own) {
                let (taken, landed) = (
                    state >> to & 7,
                    if piece == CHICK && to < 12 {
                        HEN
                    } else {
                        piece
                    },
                );
                let gained = u64::from(taken != 0) << in_hand(taken % 4);
                moves.push((state & !(15 << from | 15 << to) | (landed + 8) << to) + gained);
            }
        }
        for piece in [CHICK, GIRAFFE, ELEPHANT]
            .into_iter()
            .filter(|&piece| state >> in_hand(piece) & 3 != 0)
        {
            each(holding(state, 0))
                .for_each(|to| moves.push((state | (piece + 8) << to) - (1 << in_hand(piece))));
        }
    }

    #[inline]
    fn outcome(&self, &state: &u64) -> Option<Outcome> {
        // A piece attacks the lion if the same piece, moving down from the lion's cell, would reach it.
        let lion = holding(state, LION + 8).trailing_zeros() as usize / 4;
        let attackers = (CHICK..=HEN).fold(0, |cells, piece| {
            cells | holding(state, piece) & self.0[piece as usize][lion]
        });
        if attackers != 0 {
            Some(Outcome::Win)
        } else {
            (lion < 3).then_some(Outcome::Loss)
        }
    }

    fn canonical(&self, state: u64) -> u64 {
        let swapped = (state ^ state >> 8) & 0x00f_00f_00f_00f;
        state.min(state ^ swapped ^ swapped << 8)
    }
}

/// Tanaka counts the move that takes the lion, so his wins are odd and his losses even.
fn plies(value: outplay::Value) -> u64 {
    value.plies().map_or(0, |plies| {
        plies + u64::from((plies % 2 == 0) == (value.outcome() == Outcome::Win))
    })
}

fn main() -> Result<(), String> {
    let bar = ProgressBar::new(0).with_finish(indicatif::ProgressFinish::AndClear);
    let solver = Solver::new().on_progress(move |progress| {
        bar.set_length(progress.total());
        bar.set_position(progress.done());
    });
    let solution = solver
        .solve(Dobutsu::new(), [START])
        .map_err(|error| error.to_string())?;
    let (start, positions, mut counts, mut longest) = (
        solution.value(&START).unwrap(),
        solution.len(),
        [0u64; 3],
        0,
    );
    let mut unfinished = counts;
    solution.iter().for_each(|(_, value)| {
        counts[value.outcome() as usize] += 1;
        unfinished[value.outcome() as usize] += u64::from(value.plies() != Some(0));
        longest = longest.max(plies(value) * u64::from(value.outcome() == Outcome::Win));
    });
    drop(solver);
    let ([losses, draws, wins], outcome, plies) = (counts, start.outcome(), plies(start));
    println!(
        "unfinished: {} won, {} lost, {draws} drawn; the longest win takes {longest} plies",
        unfinished[2], unfinished[0]
    );
    println!(
        r#"{{"positions":{positions},"outcome":"{outcome}","plies":{plies},"wins":{wins},"losses":{losses},"draws":{draws}}}"#
    );
    Ok(())
}

#[test]
fn the_start_looks_the_same_to_both_players() {
    assert_eq!(
        (turned(START), Dobutsu::new().outcome(&START)),
        (START, None)
    );
}
