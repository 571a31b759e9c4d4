//! A game that is solved into a file, and what it can be asked.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use super::blame::blame;
use super::file::{Archive, Cache, Parts};
use super::recheck::{Checked, recheck, state_of};
use super::rules::{Debugged, Packed};
use crate::engine::lookup::{self, Line, Lookup};
use crate::engine::symmetry::spot_check;
use crate::engine::verify::verify;
use crate::engine::{Game, Pack, Starts, Step, Summary, Tally};
use crate::error::Result;
use crate::limits::Limits;
use crate::machine::key::Key;
use crate::solver::Solver;
use crate::value::{Outcome, Value};

/// The value of every position of a game, in a file. Lookups take any symmetric form of a position.
///
/// It answers as a [`Solution`](crate::Solution) does, with a `Result` wherever it reads the disk. Each part of the
/// file is checked as it is read, so damage is an error of the kind [`ErrorKind::Input`](crate::ErrorKind::Input) and
/// never a wrong value. It holds the file's index in memory, and up to 64 MiB of the blocks that it has read. Threads
/// may share it. It keeps the file open, and answers from that even after another table has replaced it.
pub struct Table<G: Game> {
    game: G,
    archive: Archive,
    /// The starts as they were given, unless the table was opened from its file alone. The file has only their canonical forms.
    given: Option<Starts<G::State>>,
}

impl Solver {
    /// [`Table::open`], within this solver's limits. They hold for the table's later work too.
    pub fn open<G: Game<State: Pack>>(&self, game: G, path: impl AsRef<Path>) -> Result<Table<G>> {
        Table::rechecked(game, Archive::open(self, path)?)
    }
}

impl<G: Game> Table<G> {
    /// The game that was solved.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The number of positions, counting finished ones, and symmetric ones once.
    pub fn len(&self) -> u64 {
        self.archive.len()
    }

    /// Whether there are no positions, because there were no starts.
    pub fn is_empty(&self) -> bool {
        self.archive.is_empty()
    }

    /// The number of positions that have this outcome for the player to move. It reads nothing.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.archive.count(outcome)
    }

    pub(crate) fn archive(&self) -> &Archive {
        &self.archive
    }

    pub(crate) fn given(&self) -> Option<&Starts<G::State>> {
        self.given.as_ref()
    }

    pub(crate) fn set_given(&mut self, given: Starts<G::State>) {
        self.given = Some(given);
    }
}

impl<G: Packed> Table<G> {
    /// The table that these very rules have just been solved into, after a quick check of `canonical`. The file must be
    /// open for reading.
    pub(super) fn fresh(
        game: G,
        given: Starts<G::State>,
        file: Parts,
        limits: Limits,
    ) -> Result<Self> {
        let table = Table {
            game: Debugged(game),
            archive: Archive::written(file, limits)?,
            given: Some(given),
        };
        spot_check(&table)?;
        Ok(Self {
            game: table.game.0,
            archive: table.archive,
            given: table.given,
        })
    }
}

impl<G: Game<State: Pack>> Table<G> {
    pub(crate) fn rechecked(game: G, archive: Archive) -> Result<Self> {
        let table = Self {
            game,
            archive,
            given: None,
        };
        recheck(&table)?;
        Ok(table)
    }

    /// Opens a table, and holds its starts and a sample of its positions against the rules.
    ///
    /// If they disagree, the table was made with other rules or another [`Pack`], and the error is of the kind
    /// [`ErrorKind::Rules`](crate::ErrorKind::Rules). Rules that differ only outside the sample pass:
    /// [`verify`](Self::verify) is the full check.
    pub fn open(game: G, path: impl AsRef<Path>) -> Result<Self> {
        Solver::new().open(game, path)
    }

    /// The value for the player to move, or `None` if the position is never reached.
    pub fn value(&self, state: &G::State) -> Result<Option<Value>> {
        lookup::value(self, state)
    }

    /// Each move from `state`, in the rules' order, with its value for its maker, that move counted. There is none if
    /// the position is finished or never reached.
    #[allow(
        clippy::type_complexity,
        reason = "an alias would hide it from the reader"
    )]
    pub fn moves(&self, state: &G::State) -> Result<Vec<(Step<G::State>, Value)>> {
        lookup::moves(self, state)
    }

    /// Those of [`moves`](Self::moves) that keep the position's value: the quickest wins, the draws, the slowest
    /// losses, or those with the highest score.
    pub fn best_moves(&self, state: &G::State) -> Result<Vec<Step<G::State>>> {
        lookup::best_moves(self, state)
    }

    /// Those of [`moves`](Self::moves) that win, however slowly or narrowly.
    pub fn winning_moves(&self, state: &G::State) -> Result<Vec<Step<G::State>>> {
        lookup::winning_moves(self, state)
    }

    /// Best play from `state`, as real successive moves. In a draw it may never end. It ends after an error.
    pub fn line<'a>(
        &'a self,
        state: &G::State,
    ) -> impl Iterator<Item = Result<Step<G::State>>> + use<'a, G> {
        let mut line = Some(Line::new(self, state.clone()));
        std::iter::from_fn(move || {
            let step = line.as_mut()?.advance();
            if step.is_err() {
                line = None;
            }
            step.transpose()
        })
    }

    /// Every position, in its canonical form, with its value. The order is arbitrary. It ends after an error.
    pub fn iter(&self) -> impl Iterator<Item = Result<(G::State, Value)>> {
        self.entries(0)
    }

    /// Counts the positions by their values, and values the moves from the first starts. It reads the whole file, on all
    /// threads.
    pub fn summary(&self) -> Result<Summary<G::State>> {
        Summary::of(self, tally(&self.archive)?)
    }

    /// Reads every checksum, and checks every value and `canonical` as [`Solution::verify`](crate::Solution::verify)
    /// does. It may keep blocks in half of the memory budget.
    ///
    /// An error of the kind [`ErrorKind::Verify`](crate::ErrorKind::Verify) shows two states that are wrongly merged, or
    /// else most likely means that the table was made with other rules.
    pub fn verify(&self) -> Result<()> {
        let (limits, cache) = self.archive.begin_check();
        self.archive.verify_within(&limits, &cache)?;
        verify(&Checked { table: self, cache }, &limits)
    }

    /// The items of `iter`, without the first few. Skipping them takes no time.
    pub(crate) fn entries(&self, skip: u64) -> impl Iterator<Item = Result<(G::State, Value)>> {
        let entries = self.archive.entries_as(skip);
        entries.map(|entry| entry.map(|(key, value)| (G::State::unpack(key), value)))
    }

    /// Looks a canonical state up through `cache`.
    #[inline]
    pub(super) fn find(&self, cache: &Cache, state: &G::State) -> Result<Option<Value>> {
        let key = state.pack();
        let tier = self.archive.known_tier(|| self.game.tier(state));
        let found = self.archive.find_in(cache, tier, key.into())?;
        // Only states that are reached must have keys of their own. Any other may share one.
        Ok(found.filter(|_| G::State::unpack(key) == *state))
    }
}

impl<G: Game<State: Pack>> Lookup for Table<G> {
    type Game = G;

    fn game(&self) -> &G {
        &self.game
    }

    fn len(&self) -> u64 {
        Table::len(self)
    }

    fn begin(&self) -> Limits {
        self.archive.begin()
    }

    fn given_starts(&self) -> Result<Starts<G::State>> {
        match &self.given {
            Some(given) => Ok(given.clone()),
            None => stored_starts(&self.archive),
        }
    }

    #[inline]
    fn get(&self, canonical: &G::State) -> Result<Option<Value>> {
        self.find(self.archive.cache(), canonical)
    }

    /// Each key is checked as it is visited.
    fn visit(
        &self,
        positions: Range<u64>,
        mut visitor: impl FnMut(&G::State, Value) -> Result<()>,
    ) -> Result<()> {
        let count = (positions.end - positions.start) as usize;
        for entry in self.archive.entries_as(positions.start).take(count) {
            let (key, value) = entry?;
            state_of(&self.game, key)
                .and_then(|state| visitor(&state, value))
                .map_err(|error| blame(self, key.into(), error))?;
        }
        Ok(())
    }
}

/// The summary of a table whose rules have no moves.
pub fn summary_without_moves<G: Game<State: Pack>>(
    game: &G,
    archive: &Archive,
) -> Result<Summary<G::State>> {
    let value_start = |start: &G::State| {
        let value = archive.find(start.pack().into())?;
        Ok(value.map(|value| (value, Vec::new())))
    };
    Summary::new(game, tally(archive)?, stored_starts(archive)?, value_start)
}

fn tally<S: Pack>(archive: &Archive) -> Result<Tally<S>> {
    let entries = |first| archive.entries(first);
    let tally = Tally::of(archive.len(), entries, &archive.begin())?;
    Ok(tally.with_states(|key| S::unpack(Key::truncate(key))))
}

/// The first of the starts in a file.
fn stored_starts<S: Pack + Clone>(archive: &Archive) -> Result<Starts<S>> {
    let blocks = &archive.directory().starts;
    let mut kept = Vec::new();
    for block in blocks {
        let room = Starts::<S>::MAX_KEPT - kept.len();
        if room == 0 {
            break;
        }
        let keys = archive.starts_in(block)?.into_iter().take(room);
        kept.extend(keys.map(|key| S::unpack(Key::truncate(key))));
    }
    let count = blocks.iter().map(|block| u64::from(block.len)).sum();
    Ok(Starts::of(kept, count))
}

impl<G: Game> fmt::Debug for Table<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}
