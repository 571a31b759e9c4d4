//! Times the opening of a table of Connect Four, and look-ups that find nothing cached.

#[path = "../../../examples/connect4/rules.rs"]
mod rules;

use std::time::Instant;

use outplay::Table;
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
