//! Holds a table against the rules that it is opened with: a sample on opening, and all of it in `verify`.
//!
//! A file cannot hold its rules, but each of its positions must obey them: the key unpacks to a canonical state that
//! packs to the key again, lies in the band of its tier, and has the value that its moves give it.
//!
//! The sample is bounded twice: in positions, since rules may be slow, and in blocks read, since the moves from one
//! position may each lead to another. So it takes runs of neighbours, whose moves mostly share their blocks.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::blame::{OTHER_RULES, blame, other_tier};
use super::file::{Archive, Cache};
use super::front::Table;
use super::rules::{KeyOf, play_out};
use crate::engine::faults::broken;
use crate::engine::lookup::Lookup;
use crate::engine::verify::{check, wrong};
use crate::engine::{Game, Moves, Pack, Starts};
use crate::error::{Error, ErrorKind, Hint, Message, Result, quoted};
use crate::limits::{Limits, MIB};
use crate::machine::key::Key;
use crate::value::Value;

/// Up to so many starts are all checked, and of more about as many.
const MAX_STARTS: usize = 1 << 10;
/// The same for positions.
const MAX_POSITIONS: usize = 1 << 12;
/// The neighbours in one run.
const RUN: usize = 16;
/// A run ends early once it has read so many blocks.
const READS_PER_RUN: u64 = 4;
/// The runs that are always made: one in each band, if there are no more bands than this.
const MIN_RUNS: usize = 32;
/// Further runs are made until so many blocks are read.
const MAX_READS: u64 = 128;
/// The positions among which endings are sought, at each of three places.
const ENDING_SEARCH: usize = 1 << 14;
/// The sample has a small cache of its own, since memory that is used again costs less than fresh memory.
const CACHE_BYTES: u64 = 2 * MIB;

/// Checks the starts and a sample of the positions.
pub(super) fn recheck<G: Game<State: Pack>>(table: &Table<G>) -> Result<()> {
    let mut sample = Sample {
        table,
        checked: Checked {
            table,
            cache: Cache::new(CACHE_BYTES),
        },
        moves: Moves::new(),
    };
    sample.check_kind()?;
    sample.check_width()?;
    sample.check_starts()?;
    sample.check_positions()
}

impl Archive {
    /// Holds a sample of the positions against `tier`, for rules that have no moves. A look-up trusts it, so a wrong
    /// one would hide positions.
    pub fn check_tiers<G: Game<State: Pack>>(&self, game: &G) -> Result<()> {
        let cache = Cache::new(CACHE_BYTES);
        let bands = self.directory().bands.len();
        if self.len() <= MAX_POSITIONS as u64 {
            for band in 0..bands {
                let ranks = self.ranks_in(band);
                let count = (ranks.end - ranks.start) as usize;
                for entry in self.entries(ranks.start).take(count) {
                    self.check_tier(game, band, entry?.0)?;
                }
            }
            return Ok(());
        }

        let sampled_bands = spread(bands, bands.min(MIN_RUNS)).cycle();
        for (run, band) in sampled_bands.take(MIN_RUNS).enumerate() {
            let rank = scatter(self.ranks_in(band), run);
            for key in self.keys_at(&cache, rank, MAX_POSITIONS / MIN_RUNS)? {
                self.check_tier(game, band, key)?;
            }
        }
        Ok(())
    }

    fn check_tier<G: Game<State: Pack>>(&self, game: &G, band: usize, key: u128) -> Result<()> {
        let state = G::State::unpack(Key::truncate(key));
        if key != state.pack().into() {
            // No look-up can ask for a key that is wider than the states.
            return Ok(());
        }
        let band = &self.directory().bands[band];
        match self.known_tier(|| game.tier(&state)) {
            Some(tier) if !(band.first_tier..=band.last_tier).contains(&tier) => {
                Err(self.named(broken(other_tier(game, &state, tier))))
            }
            _ => Ok(()),
        }
    }
}

struct Sample<'a, G: Game> {
    table: &'a Table<G>,
    checked: Checked<'a, G>,
    moves: Moves<G::State>,
}

impl<G: Game<State: Pack>> Sample<'_, G> {
    fn check_kind(&self) -> Result<()> {
        let archive = self.table.archive();
        let fault = match (archive.is_scored(), self.table.game().is_scored()) {
            (true, false) => Message::from("it holds scores, so its game needs ").and(Hint::Scored),
            (false, true) => Message::from("it holds outcomes and plies, but this game is scored"),
            _ => return Ok(()),
        };
        Err(archive.named(broken(fault).prefixed(format!("{OTHER_RULES}: "))))
    }

    fn check_width(&self) -> Result<()> {
        let archive = self.table.archive();
        let bands = archive.directory().bands.iter();
        let last_keys = bands.filter_map(|band| Some(band.blocks.last()?.keys.last));
        match last_keys.max() {
            Some(key) if key > KeyOf::<G>::MAX.into() => {
                let bits = KeyOf::<G>::BITS;
                let fault = format!("a key is wider than the {bits} bits that states pack into");
                Err(self.blame(key, wrong(fault)))
            }
            _ => Ok(()),
        }
    }

    fn check_starts(&mut self) -> Result<()> {
        let archive = self.table.archive();
        let blocks = &archive.directory().starts;
        let starts: u64 = blocks.iter().map(|block| u64::from(block.len)).sum();
        if starts <= MAX_STARTS as u64 {
            for block in blocks {
                self.check_all(&archive.starts_in(block)?)?;
            }
            return Ok(());
        }

        let runs = MAX_STARTS / RUN;
        let sampled_blocks = blocks.len().min(MIN_RUNS);
        for block in spread(blocks.len(), sampled_blocks) {
            let keys = archive.starts_in(&blocks[block])?;
            for first in spread(keys.len(), runs / sampled_blocks) {
                self.check_run(&keys[first..])?;
            }
        }
        Ok(())
    }

    fn check_positions(&mut self) -> Result<()> {
        let archive = self.table.archive();
        if archive.len() <= MAX_POSITIONS as u64 {
            let mut entries = archive.entries(0);
            return entries.try_for_each(|entry| self.check(entry?.0));
        }

        let bands = archive.directory().bands.len();
        let last_band = archive.ranks_in(bands - 1).start;
        if archive.is_scored() {
            self.check_margin(0)?;
            self.check_margin(last_band)?;
            self.check_margin(archive.len() - 1)?;
        } else {
            self.check_endings(0)?;
            self.check_endings(last_band)?;
            self.check_endings(archive.len().saturating_sub(ENDING_SEARCH as u64))?;
        }

        let sampled_bands = spread(bands, bands.min(MIN_RUNS)).cycle();
        let reads_before = self.reads();
        for (run, band) in sampled_bands.take(MAX_POSITIONS / RUN).enumerate() {
            if run >= MIN_RUNS && self.reads() - reads_before >= MAX_READS {
                break;
            }
            let rank = scatter(archive.ranks_in(band), run);
            self.check_run(&archive.keys_at(&self.checked.cache, rank, RUN)?)?;
        }
        Ok(())
    }

    /// Checks the first few finished positions from a rank on. Rules that only end otherwise, as in misère play, agree
    /// with the table everywhere else, and a game may have a single ending: most likely at its least or greatest key,
    /// or in its last tier.
    fn check_endings(&mut self, first: u64) -> Result<()> {
        let mut endings = Vec::new();
        for entry in self.table.archive().entries(first).take(ENDING_SEARCH) {
            let (key, value) = entry?;
            if value.plies() == Some(0) && endings.len() < RUN {
                endings.push(key);
            }
        }
        self.check_run(&endings)
    }

    /// The same in a scored game, whose values do not tell its endings: the rules find one, from the position at `rank`.
    fn check_margin(&mut self, rank: u64) -> Result<()> {
        let table = self.table;
        for key in table.archive().keys_at(&self.checked.cache, rank, 1)? {
            let ending = self.guarded(key, |sample| {
                let state = state_of(table.game(), Key::truncate(key))?;
                let ending = play_out(table.game(), state)?;
                let key = ending.pack();
                // One that is listed in another tier fails its own check, which names that cause.
                if sample.checked.get(&ending)?.is_none()
                    && table.archive().find(key.into())?.is_none()
                {
                    return Err(wrong("play leads to a position that is not listed"));
                }
                Ok(key)
            })?;
            self.check(ending.into())?;
        }
        Ok(())
    }

    fn check_all(&mut self, keys: &[u128]) -> Result<()> {
        keys.iter().try_for_each(|&key| self.check(key))
    }

    /// Checks the first of `keys`, and as many of the next as come cheap.
    fn check_run(&mut self, keys: &[u128]) -> Result<()> {
        let reads_before = self.reads();
        for &key in keys.iter().take(RUN) {
            self.check(key)?;
            if self.reads() - reads_before >= READS_PER_RUN {
                break;
            }
        }
        Ok(())
    }

    fn reads(&self) -> u64 {
        self.checked.cache.reads()
    }

    fn check(&mut self, key: u128) -> Result<()> {
        self.guarded(key, |sample| sample.check_unguarded(key))
    }

    /// Asks the rules about a key. Another game's may be no state of this one at all, so they may well panic.
    fn guarded<T>(&mut self, key: u128, ask: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        catch_unwind(AssertUnwindSafe(|| ask(self)))
            .unwrap_or_else(|panic| Err(panicked(&*panic)))
            .map_err(|error| self.blame(key, error))
    }

    fn check_unguarded(&mut self, key: u128) -> Result<()> {
        let table = self.table;
        let state = state_of(table.game(), Key::truncate(key))?;
        let Some(stored) = self.checked.get(&state)? else {
            table.archive().require_start(&self.checked.cache, key)?;
            return Err(wrong("a position is not found in its tier"));
        };
        check(&self.checked, &state, stored, &mut self.moves)
    }

    fn blame(&self, key: u128, error: Error) -> Error {
        let error = blame(self.table, key, error);
        match error.kind() {
            ErrorKind::Verify => Error::new(ErrorKind::Rules, error.message()),
            _ => error,
        }
    }
}

/// `count` of the numbers below `len`, evenly spread from the first to the last.
fn spread(len: usize, count: usize) -> impl Iterator<Item = usize> + Clone {
    let steps = count.saturating_sub(1).max(1) as u64;
    (0..count as u64).map(move |step| (step * (len as u64 - 1) / steps) as usize)
}

/// The `nth` of a sequence of places in `range`, any stretch of which is evenly spread: the multiples of the golden
/// ratio.
fn scatter(range: Range<u64>, nth: usize) -> u64 {
    /// The ratio's fraction, in units of 2⁻⁶⁴.
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

    let fraction = GOLDEN.wrapping_mul(nth as u64 + 1);
    let offset = (u128::from(fraction) * u128::from(range.end - range.start)) >> u64::BITS;
    range.start + offset as u64
}

/// The state of a key in the table, if the rules could have stored it.
#[inline]
pub(super) fn state_of<G: Game<State: Pack>>(game: &G, key: KeyOf<G>) -> Result<G::State> {
    let state = G::State::unpack(key);
    let packed = state.pack();
    if packed != key {
        return Err(wrong(format!(
            "the key unpacks to a state that packs to {packed}"
        )));
    }
    if game.canonical(state.clone()) != state {
        return Err(wrong("a position is not in its canonical form"));
    }
    Ok(state)
}

fn panicked(panic: &(dyn std::any::Any + Send)) -> Error {
    let literal = panic.downcast_ref::<&str>().copied();
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    match literal.or(formatted) {
        Some(text) => wrong(format!("the rules panic with {}", quoted(text))),
        None => wrong("the rules panic"),
    }
}

/// A table as a check sees it: with a cache of its own.
pub(super) struct Checked<'a, G: Game> {
    pub table: &'a Table<G>,
    pub cache: Cache,
}

impl<G: Game<State: Pack>> Lookup for Checked<'_, G> {
    type Game = G;

    fn game(&self) -> &G {
        self.table.game()
    }

    fn len(&self) -> u64 {
        self.table.len()
    }

    fn begin(&self) -> Limits {
        self.table.begin()
    }

    fn given_starts(&self) -> Result<Starts<G::State>> {
        self.table.given_starts()
    }

    #[inline]
    fn get(&self, canonical: &G::State) -> Result<Option<Value>> {
        self.table.find(&self.cache, canonical)
    }

    fn visit(
        &self,
        positions: Range<u64>,
        visitor: impl FnMut(&G::State, Value) -> Result<()>,
    ) -> Result<()> {
        self.table.visit(positions, visitor)
    }
}
