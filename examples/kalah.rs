//! Kalah, as Irving, Donkers and Uiterwijk play it: `kalah PITS SEEDS [--table FILE | --search]`.
//!
//! A move sows the seeds of a pit onwards, through the mover's store but not the other's. A last seed in the store keeps
//! the turn. One in an empty pit of the mover's is captured, with any seeds opposite. Once a side is empty, each player
//! keeps their own. The stores are no part of the state: seeds that enter them are gains.

mod flags;
mod scored;

use std::cmp::Ordering;
use std::mem::take;

use clap::Parser;
use flags::Flags;
use outplay::{Game, Move, Moves};

const MAX_PITS: usize = 8;

/// The seeds in a player's pits, in the order of sowing.
type Side = [u8; MAX_PITS];
/// The mover's side, and the other.
type Board = [Side; 2];

struct Kalah {
    pits: usize,
}

impl Kalah {
    fn start(&self, seeds: u8) -> Board {
        let mut side = Side::default();
        side[..self.pits].fill(seeds);
        [side, side]
    }

    fn sow(&self, [mut own, mut other]: Board, pit: usize) -> Move<Board> {
        // The holes are the mover's pits, the store, and then the other's pits.
        let store = self.pits;
        let mut hole = pit;
        let mut gain = 0;
        for _ in 0..take(&mut own[pit]) {
            hole = if hole == 2 * store { 0 } else { hole + 1 };
            match hole.cmp(&store) {
                Ordering::Less => own[hole] += 1,
                Ordering::Equal => gain += 1,
                Ordering::Greater => other[hole - store - 1] += 1,
            }
        }
        if hole == store {
            return Move::to([own, other]).gain(gain).again();
        }
        if hole < store && own[hole] == 1 {
            let opposite = store - 1 - hole;
            gain += i64::from(take(&mut own[hole]) + take(&mut other[opposite]));
        }
        Move::to([other, own]).gain(gain)
    }
}

fn seeds(side: &Side) -> u8 {
    side.iter().sum()
}

impl Game for Kalah {
    type State = Board;

    fn moves(&self, board: &Board, moves: &mut Moves<Board>) {
        let [own, other] = board;
        if seeds(other) == 0 {
            return;
        }
        for pit in (0..self.pits).filter(|&pit| own[pit] > 0) {
            moves.add(self.sow(*board, pit));
        }
    }

    fn is_scored(&self) -> bool {
        true
    }

    fn score(&self, [own, other]: &Board) -> i64 {
        i64::from(seeds(own)) - i64::from(seeds(other))
    }

    /// Seeds never leave a store.
    fn tier(&self, [own, other]: &Board) -> u64 {
        u64::from(u8::MAX - seeds(own) - seeds(other))
    }
}

/// Solves Kalah, and prints the first player's margin
#[derive(Parser)]
struct Args {
    /// The pits on each side
    #[arg(value_parser = clap::value_parser!(u8).range(1..=MAX_PITS as i64))]
    pits: u8,
    /// The seeds in each pit. There may be up to 255 in all
    seeds: u8,
    #[command(flatten)]
    flags: Flags,
}

fn main() -> Result<(), String> {
    let args = Args::parse();
    if args.seeds.checked_mul(2 * args.pits).is_none() {
        return Err("2 × PITS × SEEDS must be at most 255".into());
    }
    let game = Kalah {
        pits: args.pits.into(),
    };
    scored::print(&game, game.start(args.seeds), &args.flags)
}

#[test]
fn known_values() {
    let rows: [(usize, &[i64]); 3] = [
        (2, &[2, -2, -2, -12, 6, 8]),
        (3, &[0, 4, 2, 2, 6, -10]),
        (4, &[2, 6, 8]),
    ];
    for (pits, scores) in rows {
        let game = Kalah { pits };
        for (seeds, &score) in (1..).zip(scores) {
            scored::assert_score(&game, game.start(seeds), score);
        }
    }
}
