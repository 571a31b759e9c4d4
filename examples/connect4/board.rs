//! The size of the board as a command takes it, and the line that the command ends with.

use outplay::{Outcome, Table, Value};

use crate::rules::{Connect4, MAX_HEIGHT};

#[derive(clap::Args)]
pub struct Board {
    /// WIDTH × (HEIGHT + 1) may be up to 64
    #[arg(value_parser = clap::value_parser!(u32).range(1..=32))]
    width: u32,
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_HEIGHT)))]
    height: u32,
}

impl Board {
    pub fn game(&self) -> Result<Connect4, &'static str> {
        if self.width * (self.height + 1) > u64::BITS {
            return Err("WIDTH × (HEIGHT + 1) must be at most 64");
        }
        Ok(Connect4::new(self.width, self.height))
    }
}

pub fn table_summary(table: &Table<&Connect4>) -> Result<String, outplay::Error> {
    let counts = [Outcome::Loss, Outcome::Draw, Outcome::Win].map(|outcome| table.count(outcome));
    Ok(summary(table.value(&table.game().start)?.unwrap(), counts))
}

/// The start's value and the number of positions with each outcome, as JSON.
pub fn summary(start: Value, [losses, draws, wins]: [u64; 3]) -> String {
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
