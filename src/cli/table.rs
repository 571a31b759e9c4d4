//! `outplay table`

use std::io::{self, BufWriter, Write};
use std::num::IntErrorKind;
use std::path::PathBuf;

use serde::Serialize;

use super::bar::Bar;
use super::solve::write_json;
use crate::engine::Archive;
use crate::error::{Result, count};
use crate::limits::{Limits, size};
use crate::read::{Reader, Span};
use crate::solver::Solver;
use crate::value::{Outcome, Value};

#[derive(clap::Args)]
pub struct Table {
    /// A table that `tabulate` or `save` has written
    file: PathBuf,
    /// The packed, canonical state of a position, in decimal or as 0x1f; or - for a key on each line of standard input
    #[arg(value_name = "KEY", value_parser = parse_argument, allow_negative_numbers = true)]
    keys: Vec<Keys>,
    /// Print the summary, or each key's value, as one JSON object
    #[arg(long)]
    json: bool,
    /// First read every checksum and count; damage is status 2
    #[arg(long)]
    verify: bool,
}

#[derive(Clone, Copy)]
enum Keys {
    One(u128),
    StandardInput,
}

fn parse_argument(text: &str) -> Result<Keys, String> {
    if text == "-" {
        return Ok(Keys::StandardInput);
    }
    let key = parse_key(text.trim()).map_err(|expected| format!("expected {expected}"))?;
    Ok(Keys::One(key))
}

fn parse_line(line: Span) -> Result<u128> {
    let text = String::from_utf8_lossy(line.text());
    parse_key(&text).map_err(|expected| line.unexpected(expected))
}

/// A key, or else what was expected.
fn parse_key(text: &str) -> Result<u128, &'static str> {
    let parsed = match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(digits) => u128::from_str_radix(digits, 16),
        None => text.parse(),
    };
    parsed.map_err(|error| match error.kind() {
        IntErrorKind::PosOverflow => "a key of at most 128 bits",
        _ => "a key: one number from 0 up, such as 31 or 0x1f",
    })
}

impl Table {
    pub fn run(self, mut limits: Limits) -> Result<()> {
        let bar = Bar::watching(&mut limits);
        let archive = Archive::open(&Solver::within(limits.clone()), &self.file)?;
        if self.verify {
            archive.verify()?;
        }
        bar.clear();

        let mut out = BufWriter::new(io::stdout().lock());
        if self.keys.is_empty() {
            self.summarise(&archive, &mut out)?;
        }
        for &keys in &self.keys {
            match keys {
                Keys::One(key) => self.answer(&archive, key, &mut out)?,
                Keys::StandardInput => self.answer_input(&archive, &limits, &mut out)?,
            }
        }
        Ok(out.flush()?)
    }

    fn summarise(&self, archive: &Archive, out: &mut impl Write) -> Result<()> {
        let summary = Summary {
            positions: archive.len(),
            wins: archive.count(Outcome::Win),
            losses: archive.count(Outcome::Loss),
            draws: archive.count(Outcome::Draw),
            tiers: archive.tiers(),
            bytes: archive.bytes(),
            verified: self.verify.then_some(true),
        };
        if self.json {
            return write_json(&summary, out);
        }
        Ok(summary.write_text(out)?)
    }

    /// Whoever writes the keys may be waiting for their answers, so none is held back while this waits for a key.
    fn answer_input(&self, archive: &Archive, limits: &Limits, out: &mut impl Write) -> Result<()> {
        let reader = Reader {
            limits: limits.clone(),
            ..Reader::new()
        };
        out.flush()?;
        let mut input = reader.open_stdin()?;
        while let Some(key) = input.parse_line(parse_line)? {
            self.answer(archive, key, out)?;
            if !input.has_line() {
                out.flush()?;
            }
        }
        Ok(())
    }

    fn answer(&self, archive: &Archive, key: u128, out: &mut impl Write) -> Result<()> {
        let found = archive.find(key)?;
        if self.json {
            return write_json(&Answer::new(key, found), out);
        }
        match found {
            Some(value) => writeln!(out, "{key}: {value}")?,
            None => writeln!(out, "{key}: never reached")?,
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct Summary {
    positions: u64,
    wins: u64,
    losses: u64,
    draws: u64,
    tiers: u64,
    bytes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    verified: Option<bool>,
}

impl Summary {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(
            out,
            "{} in {}: {}, {} and {} for the player to move.",
            count(self.positions, "position"),
            count(self.tiers, "tier"),
            count(self.wins, "win"),
            count(self.losses, "loss"),
            count(self.draws, "draw"),
        )?;
        write!(out, "The file takes {}", size(self.bytes))?;
        if self.positions > 0 {
            let each = self.bytes as f64 / self.positions as f64;
            write!(out, ", {each:.2} bytes a position")?;
        }
        writeln!(out, ".")?;
        if self.verified.is_some() {
            writeln!(out, "Verified: every checksum and count is right.")?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct Answer {
    /// JSON readers round large numbers.
    key: String,
    outcome: Option<&'static str>,
    plies: Option<u64>,
    score: Option<i64>,
}

impl Answer {
    fn new(key: u128, found: Option<Value>) -> Self {
        Self {
            key: key.to_string(),
            outcome: found.map(|value| value.outcome().word()),
            plies: found.and_then(Value::plies),
            score: found.and_then(Value::score),
        }
    }
}
