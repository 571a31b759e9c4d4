//! Times the opening of a table of Connect Four, look-ups that find nothing cached, and a table beyond 2³² positions.

#[path = "../../../examples/connect4/rules.rs"]
mod rules;

use std::time::Instant;

use outplay::{Game, Moves, Solver, Table};
use rules::{Connect4, MAX_HEIGHT};

use crate::{Result, timed};

/// One position in so many is looked up, so that no two share a block.
const STRIDE: u64 = 1 << 20;

pub fn connect4(width: &str, height: &str) -> Result<Connect4> {
    let height = height.parse()?;
    if height > MAX_HEIGHT {
        return Err("the board is too high".into());
    }
    Ok(Connect4::new(width.parse()?, height))
}

/// Counts the positions.
pub fn open(game: &Connect4, path: &str) -> Result<u64> {
    let table = timed(|| Table::open(game, path))?;
    table.value(&game.start)?.ok_or("the start is missing")?;
    Ok(table.len())
}

/// Counts the look-ups that disagree with reading the table in order, and reports the mean time of one.
pub fn look_up(game: &Connect4, path: &str) -> Result<u64> {
    let table = Table::open(game, path)?;
    let mut entries = Vec::new();
    for rank in (STRIDE / 2..table.len()).step_by(STRIDE as usize) {
        let mut rest = outplay::internal::table_positions(&table, rank);
        entries.push(rest.next().ok_or("too few positions")??);
    }

    let fresh = Table::open(game, path)?;
    let began = Instant::now();
    let mut wrong = 0;
    for (state, value) in &entries {
        wrong += u64::from(fresh.value(state)? != Some(*value));
    }
    eprintln!(
        "seconds {}",
        began.elapsed().as_secs_f64() / entries.len() as f64
    );
    Ok(wrong)
}

/// So many lanes side by side, each a countdown: a state is its count, and then its lane.
struct Countdowns;

const LANE_BITS: u32 = 27;
const LONGEST: u64 = 32;

impl Game for Countdowns {
    type State = u64;

    #[inline]
    fn moves(&self, &state: &u64, moves: &mut Moves<u64>) {
        if let Some(next) = state.checked_sub(1 << LANE_BITS) {
            moves.push(next);
        }
    }

    #[inline]
    fn tier(&self, &state: &u64) -> u64 {
        LONGEST - (state >> LANE_BITS)
    }
}

/// Counts the positions, and checks the first few and the last, whose ranks take more than 32 bits.
pub fn countdowns(path: &str, budget: u64) -> Result<u64> {
    let starts = (0..1 << LANE_BITS).map(|lane| LONGEST << LANE_BITS | lane);
    Solver::new()
        .max_memory(budget)
        .tabulate(Countdowns, starts, path)?;

    let table = Table::open(Countdowns, path)?;
    let first = outplay::internal::table_positions(&table, 0).take(STRIDE as usize);
    for entry in first.chain(outplay::internal::table_positions(
        &table,
        table.len() - STRIDE,
    )) {
        let (state, value) = entry?;
        if value.plies() != Some(state >> LANE_BITS) || table.value(&state)? != Some(value) {
            return Err(format!("{state} is a {value}").into());
        }
    }
    Ok(table.len())
}
