//! Dōbutsu shōgi, counted as Tanaka (2009) does: 246,803,167 positions. It needs about 7 GiB, or with
//! `--table FILE` far less: `dobutsu --table dobutsu.outplay --max-memory 2G`.
//!
//! The board is turned so that the mover is at the bottom. A position is finished if the mover can take the lion, or
//! else if the other lion stands on the mover's home rank.

#[path = "../flags/mod.rs"]
mod flags;
#[cfg(test)]
mod tests;

use clap::Parser;
use flags::Flags;
use outplay::{Game, Moves, Outcome, Pack, Value};

const FILES: usize = 3;
const CELLS: usize = 12;

// A cell takes four bits: a kind of piece, plus `TOP` if the piece is the top player's.
const CELL_BITS: u32 = 4;
const CELL_MASK: u64 = 0b1111;
const KIND_MASK: u64 = 0b0111;
const TOP: u64 = 0b1000;
const EMPTY: u64 = 0;
const CHICK: u64 = 1;
const GIRAFFE: u64 = 2;
const ELEPHANT: u64 = 3;
const LION: u64 = 4;
const HEN: u64 = 5;

// A hand takes two bits each for its number of chicks, giraffes and elephants.
const COUNT_BITS: u64 = 2;
const COUNT_MASK: u64 = 0b11;
const HAND_MASK: u64 = 0b11_11_11;
const BOTTOM_HAND: u64 = 48;
const TOP_HAND: u64 = 54;

/// The lowest bit of every cell. A set of cells has these bits, so a cell is known by its shift.
const ALL_CELLS: u64 = 0x111_111_111_111;

/// The shifts of the cells in a set.
fn shifts(mut cells: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        if cells == 0 {
            return None;
        }
        let shift = cells.trailing_zeros();
        cells &= cells - 1;
        Some(shift)
    })
}

/// A cell's number, from its shift.
fn number(shift: u32) -> usize {
    (shift / CELL_BITS) as usize
}

/// Where the top player's hand counts this kind of piece. A hen counts as a chick, as `HEN % 4 == CHICK`.
fn count_shift(kind: u64) -> u64 {
    TOP_HAND - COUNT_BITS + COUNT_BITS * (kind % 4)
}

/// From the lowest bit: the twelve cells, from the bottom rank up; the bottom player's hand; the top player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Position(u64);

impl Pack for Position {
    type Key = u64;

    fn pack(&self) -> u64 {
        self.0
    }

    fn unpack(key: u64) -> Self {
        Self(key)
    }
}

const START: Position = Position(0xbca_090_010_243);

impl Position {
    fn kind_at(self, shift: u32) -> u64 {
        (self.0 >> shift) & KIND_MASK
    }

    /// The cells that hold `piece`.
    fn holding(self, piece: u64) -> u64 {
        let differs = self.0 ^ (piece * ALL_CELLS);
        !(differs | differs >> 1 | differs >> 2 | differs >> 3) & ALL_CELLS
    }

    /// The cells that hold the top player's pieces.
    fn top_cells(self) -> u64 {
        (self.0 / TOP) & ALL_CELLS
    }

    fn top_can_drop(self, kind: u64) -> bool {
        (self.0 >> count_shift(kind)) & COUNT_MASK != 0
    }

    /// The top player moves a piece, and takes into hand whatever it lands on.
    fn after_step(self, from: u32, to: u32) -> Self {
        let kind = self.kind_at(from);
        let is_promoted = kind == CHICK && to < FILES as u32 * CELL_BITS;
        let landed = if is_promoted { HEN } else { kind };
        let taken = self.kind_at(to);
        let gained = u64::from(taken != EMPTY) << count_shift(taken);
        let cleared = self.0 & !(CELL_MASK << from | CELL_MASK << to);
        Self((cleared | (TOP + landed) << to) + gained)
    }

    /// The top player puts a piece from hand on an empty cell.
    fn after_drop(self, kind: u64, to: u32) -> Self {
        let placed = self.0 | (TOP + kind) << to;
        Self(placed - (1 << count_shift(kind)))
    }

    /// The same position with the other player at the bottom.
    fn turned(self) -> Self {
        // The cells are reversed in two steps: the six bytes, and then the two halves of each.
        const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f;
        let bytes = (self.0 << (64 - BOTTOM_HAND)).swap_bytes();
        let reversed = Self((bytes & LOW_HALVES) << CELL_BITS | (bytes >> CELL_BITS) & LOW_HALVES);
        let occupied = !reversed.holding(EMPTY) & ALL_CELLS;
        let board = reversed.0 ^ (occupied * TOP);

        let bottom_hand = (self.0 >> BOTTOM_HAND) & HAND_MASK;
        let top_hand = self.0 >> TOP_HAND;
        Self(board | bottom_hand << TOP_HAND | top_hand << BOTTOM_HAND)
    }

    /// The same position with the outer files swapped.
    fn mirrored(self) -> Self {
        const FIRST_FILE: u64 = 0x00f_00f_00f_00f;
        const TO_LAST_FILE: u32 = 2 * CELL_BITS;
        let differs = (self.0 ^ self.0 >> TO_LAST_FILE) & FIRST_FILE;
        Self(self.0 ^ differs ^ differs << TO_LAST_FILE)
    }
}

/// Whether the top player, who moves down, can move a piece of this kind from one cell to another.
fn can_step(kind: u64, from: usize, to: usize) -> bool {
    let sideways = (to % FILES) as i32 - (from % FILES) as i32;
    let ahead = (from / FILES) as i32 - (to / FILES) as i32;
    if sideways.abs().max(ahead.abs()) != 1 {
        return false;
    }
    let is_diagonal = sideways != 0 && ahead != 0;
    match kind {
        CHICK => !is_diagonal && ahead == 1,
        GIRAFFE => !is_diagonal,
        ELEPHANT => is_diagonal,
        HEN => !is_diagonal || ahead == 1,
        _ => true,
    }
}

struct Dobutsu {
    /// For each kind of piece and each cell, the set of cells where the top player can move it.
    reach: [[u64; CELLS]; KIND_MASK as usize + 1],
}

impl Dobutsu {
    fn new() -> Self {
        let mut reach = [[0; CELLS]; _];
        for kind in CHICK..=HEN {
            for (from, cells) in reach[kind as usize].iter_mut().enumerate() {
                for to in (0..CELLS).filter(|&to| can_step(kind, from, to)) {
                    *cells |= 1 << (to as u32 * CELL_BITS);
                }
            }
        }
        Self { reach }
    }
}

impl Game for Dobutsu {
    type State = Position;

    /// Turns the board once, and then moves the pieces at its top.
    #[inline]
    fn moves(&self, position: &Position, moves: &mut Moves<Position>) {
        let position = position.turned();
        let own = position.top_cells();
        for from in shifts(own) {
            let kind = position.kind_at(from);
            for to in shifts(self.reach[kind as usize][number(from)] & !own) {
                moves.push(position.after_step(from, to));
            }
        }
        for kind in [CHICK, GIRAFFE, ELEPHANT] {
            if position.top_can_drop(kind) {
                for to in shifts(position.holding(EMPTY)) {
                    moves.push(position.after_drop(kind, to));
                }
            }
        }
    }

    #[inline]
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        // A piece attacks the lion if the same piece, moving down from the lion's cell, would reach it.
        let lion = number(position.holding(TOP + LION).trailing_zeros());
        let mut attackers = 0;
        for kind in [CHICK, GIRAFFE, ELEPHANT, LION, HEN] {
            attackers |= position.holding(kind) & self.reach[kind as usize][lion];
        }
        if attackers != 0 {
            Some(Outcome::Win)
        } else if lion < FILES {
            Some(Outcome::Loss)
        } else {
            None
        }
    }

    fn canonical(&self, position: Position) -> Position {
        Position(position.0.min(position.mirrored().0))
    }
}

/// Tanaka counts the move that takes the lion, so his wins are odd and his losses even.
fn tanakas_plies(value: Value) -> u64 {
    let plies = value.plies().unwrap_or(0);
    match value.outcome() {
        Outcome::Win => plies | 1,
        Outcome::Loss => plies.next_multiple_of(2),
        Outcome::Draw => 0,
    }
}

#[derive(Default)]
struct Census {
    /// The positions that are lost, drawn and won.
    all: [u64; 3],
    unfinished: [u64; 3],
    longest_win: u64,
}

impl Census {
    fn add(&mut self, value: Value) {
        let outcome = value.outcome();
        self.all[outcome as usize] += 1;
        self.unfinished[outcome as usize] += u64::from(value.plies() != Some(0));
        if outcome == Outcome::Win {
            self.longest_win = self.longest_win.max(tanakas_plies(value));
        }
    }
}

/// Solves Dōbutsu shōgi, and prints the start's value and the number of positions with each outcome
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    flags: Flags,
}

/// The start's value, and a census of all.
fn solve(flags: &Flags) -> Result<(Value, Census), outplay::Error> {
    let mut census = Census::default();
    let start = if let Some(path) = &flags.table {
        let table = flags
            .limits
            .solver()
            .tabulate(Dobutsu::new(), [START], path)?;
        let mut entries = table.iter();
        entries.try_for_each(|entry| entry.map(|(_, value)| census.add(value)))?;
        table.value(&START)?
    } else {
        let solution = flags.limits.solver().solve(Dobutsu::new(), [START])?;
        // Over so many positions, `for_each` is several times as fast as a `for` loop.
        solution.iter().for_each(|(_, value)| census.add(value));
        solution.value(&START)
    };
    Ok((start.unwrap(), census))
}

fn main() -> Result<(), String> {
    let flags = Args::parse().flags;
    if flags.search {
        return Err("positions repeat in this game, so --search cannot decide it".into());
    }
    let (start, census) = solve(&flags).map_err(|error| error.to_string())?;

    let [lost, _, won] = census.unfinished;
    let [losses, draws, wins] = census.all;
    let longest = census.longest_win;
    println!(
        "unfinished: {won} won, {lost} lost, {draws} drawn; the longest win takes {longest} plies"
    );

    let positions = losses + draws + wins;
    let outcome = start.outcome();
    let plies = tanakas_plies(start);
    println!(
        r#"{{"positions":{positions},"outcome":"{outcome}","plies":{plies},"wins":{wins},"losses":{losses},"draws":{draws}}}"#
    );
    Ok(())
}
