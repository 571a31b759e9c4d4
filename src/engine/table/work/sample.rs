//! What the rules say of a few positions, by which a later run, or another host, tells whether it has the same rules.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::{Deserialize, Serialize};

use crate::engine::faults::broken;
use crate::engine::table::crew::Crew;
use crate::engine::table::party::Party;
use crate::engine::table::rules::{KeyOf, Packed, checked_key, play_out};
use crate::engine::table::sorted::Run;
use crate::engine::{Moves, Pack};
use crate::error::Result;
use crate::machine::key::Key;

/// The most starts in a sample.
const MAX_STARTS: u64 = 1024;
/// A band's sample is one position in so many, within bounds.
const BAND_DIVISOR: u64 = 64;
const MIN_OF_BAND: u64 = 4;
const MAX_OF_BAND: u64 = 256;
/// A scored game is played to its end from so many positions of the last band.
const PLAYS: u64 = 8;
/// So many of the first bands have a sample, and half as many more each time that their count doubles.
const SAMPLED_BANDS: usize = 64;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    keys: Vec<u128>,
    /// Of their tiers, outcomes, moves and scores.
    checksum: u32,
}

impl Sample {
    pub fn of_starts<G: Packed>(game: &G, starts: &Run<KeyOf<G>>) -> Result<Self> {
        Self::of(game, spread(starts, MAX_STARTS)?)
    }

    /// `number` counts the bands before it. The last has a sample in any case, since that is where a game ends.
    pub fn of_band<G: Packed>(
        game: &G,
        band: &Run<KeyOf<G>>,
        number: usize,
        is_last: bool,
    ) -> Result<Self> {
        let stride = (number.next_power_of_two() / SAMPLED_BANDS).max(1);
        if !number.is_multiple_of(stride) && !is_last {
            return Ok(Self::default());
        }
        let len = (band.len() / BAND_DIVISOR).clamp(MIN_OF_BAND, MAX_OF_BAND);
        let mut keys = spread(band, len)?;
        if is_last && game.is_scored() {
            for key in spread(band, PLAYS)? {
                let ending = play_out(game, Pack::unpack(Key::truncate(key)))?;
                keys.push(ending.pack().into());
            }
        }
        Self::of(game, keys)
    }

    /// The starts, and the positions of a few games from them. The games differ, but depend on the rules alone.
    pub fn of_play<G: Packed>(game: &G, starts: &Run<KeyOf<G>>, crew: &Crew) -> Result<Self> {
        const GAMES: usize = 64;
        const MAX_PLIES: usize = 128;
        /// No game goes on once so many moves have been seen.
        const MAX_MOVES: usize = 1 << 20;

        let mut keys = spread(starts, MAX_STARTS)?;
        let firsts = spread(starts, GAMES as u64)?;
        let mut random = fastrand::Rng::with_seed(0);
        let mut moves = Moves::new();
        let mut moves_seen = 0;
        for &first in firsts.iter().cycle().take(GAMES) {
            crew.check()?;
            let mut state = Pack::unpack(Key::truncate(first));
            for _ in 0..MAX_PLIES {
                if moves_seen >= MAX_MOVES || game.outcome(&state).is_some() {
                    break;
                }
                moves.ask(game, &state)?;
                let next = moves
                    .drain()
                    .map(|step| checked_key(game, &game.canonical(step.state)));
                let mut next = next.collect::<Result<Vec<_>>>()?;
                next.sort_unstable();
                moves_seen += next.len();
                let Some(key) = random.choice(next) else {
                    break;
                };
                keys.push(key.into());
                state = Pack::unpack(key);
            }
        }
        Self::of(game, keys)
    }

    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// Has each host hold the sample of the next against its own rules.
    pub fn compare_with_next_host<G: Packed>(&self, game: &G, party: Party) -> Result<()> {
        let next = (party.host() + 1) % party.hosts();
        if party.is_alone() || party.gather(self.clone())?[next].fits(game)? {
            return Ok(());
        }
        let own = party.name(party.host());
        Err(broken(format!(
            "{} has other rules than {own}",
            party.name(next)
        )))
    }

    /// Whether these rules say the same. If they panic, they do not know these keys.
    pub fn fits<G: Packed>(&self, game: &G) -> Result<bool> {
        match catch_unwind(AssertUnwindSafe(|| checksum(game, &self.keys))) {
            Ok(checksum) => Ok(checksum? == self.checksum),
            Err(_) => Ok(false),
        }
    }

    fn of<G: Packed>(game: &G, keys: Vec<u128>) -> Result<Self> {
        let checksum = checksum(game, &keys)?;
        Ok(Self { keys, checksum })
    }
}

/// Up to `max_len` keys at even steps, and the last.
fn spread<K: Key>(run: &Run<K>, max_len: u64) -> Result<Vec<u128>> {
    let mut keys = Vec::new();
    for piece in run.pieces(run.len().div_ceil(max_len).max(1) as usize) {
        keys.push(piece.first()?.into());
    }
    keys.extend(run.last().map(Into::<u128>::into));
    Ok(keys)
}

fn checksum<G: Packed>(game: &G, keys: &[u128]) -> Result<u32> {
    let mut hasher = crc32fast::Hasher::new();
    let mut add = |number: u128| hasher.update(&number.to_le_bytes());
    let mut moves = Moves::new();
    for &key in keys {
        let state = Pack::unpack(Key::truncate(key));
        add(game.tier(&state).into());
        let outcome = game.outcome(&state);
        add(outcome.map_or(u128::MAX, |outcome| outcome as u128));
        if outcome.is_some() {
            continue;
        }
        moves.ask(game, &state)?;
        if game.is_scored() && moves.steps.is_empty() {
            add(game.score(&state) as u128);
        }
        // Rules may give their moves in any order.
        let mut steps: Vec<[u128; 4]> = Vec::new();
        for step in moves.drain() {
            let next = game.canonical(step.state);
            let tier = game.tier(&next);
            steps.push([
                next.pack().into(),
                tier.into(),
                step.again.into(),
                step.gain as u128,
            ]);
        }
        steps.sort_unstable();
        steps.into_iter().flatten().for_each(&mut add);
    }
    Ok(hasher.finalize())
}
