//! Reads how far the work in progress has got, and whether it is this run's.

use std::io::{BufReader, Seek};
use std::sync::atomic::Ordering::Relaxed;

use super::Work;
use super::agree::{Agreement, Standing, agree};
use super::record::{Identity, ListedBand, Record, SolvedBand};
use super::sample::Sample;
use crate::engine::table::crew::Crew;
use crate::engine::table::file::{Keys, Kind, Part};
use crate::engine::table::output::Output;
use crate::engine::table::party::Party;
use crate::engine::table::rules::{KeyOf, Packed};
use crate::engine::table::sorted::{Merger, Run};
use crate::error::{ErrorKind, Result, printable};
use crate::limits::Progress;
use crate::machine::key::Key;

/// What is done.
#[derive(Default)]
pub struct Ledger {
    pub starts: Vec<Keys>,
    pub listed: Vec<ListedBand>,
    pub is_all_listed: bool,
    /// From the last band down.
    pub solved: Vec<SolvedBand>,
}

impl Ledger {
    /// Forgets the last record.
    fn undo(&mut self) {
        if !self.solved.is_empty() {
            self.solved.pop();
        } else if self.is_all_listed {
            self.is_all_listed = false;
        } else {
            self.listed.pop();
        }
    }

    /// In words, unless it is nothing.
    fn progress(&self) -> Option<String> {
        if let Some(solved) = self.solved.last() {
            return Some(format!("solved down to tier {}", solved.band.first_tier));
        }
        let listed = self.listed.last()?;
        Some(format!("listed up to tier {}", listed.span.last_tier))
    }
}

/// The sound part of the work: what it holds, and where it ends in each file.
#[derive(Default)]
struct Sound {
    ledger: Ledger,
    ends: Ends,
    /// For each record of progress: its digest, and where the files ended before it.
    steps: Vec<(u32, Ends)>,
}

#[derive(Clone, Copy, Default)]
struct Ends {
    table: u64,
    keys: u64,
    log: u64,
}

impl Sound {
    /// No work, but for a table that ends here.
    fn empty(table: u64) -> Self {
        let mut sound = Self::default();
        sound.ends.table = table;
        sound
    }

    /// Keeps only the first few records.
    fn truncate(&mut self, records: usize) {
        for (_, ends) in self.steps.drain(records..).rev() {
            self.ends = ends;
            self.ledger.undo();
        }
    }
}

/// Why the work cannot be resumed: it "is …".
type Unfit = &'static str;

impl Work {
    /// Writes the table's starts, and goes on with the work that is there or else begins afresh.
    pub fn resume<G: Packed>(
        &self,
        game: &G,
        starts: &Run<KeyOf<G>>,
        merger: &Merger<KeyOf<G>>,
    ) -> Result<Ledger> {
        let crew = merger.crew;
        let party = Party::of(crew);
        let kind = Kind::new(game.is_scored());
        let identity = Identity {
            release: Identity::this_release(),
            hosts: party.hosts(),
            host: party.host(),
            kind,
            key_bits: <KeyOf<G>>::BITS,
            sample: Sample::of_starts(game, starts)?,
            starts: self.table.begin_table(kind, starts, merger)?,
        };

        let (mut sound, mut unfit) = match self.replay(game, &identity, crew)? {
            Ok(sound) => (sound, None),
            Err(unfit) => (
                Sound::empty(self.table.end()),
                Some(format!("the work in progress is {unfit}")),
            ),
        };
        let standing = Standing {
            digests: sound.steps.iter().map(|&(digest, _)| digest).collect(),
            bytes: self.keys.parts.file().metadata()?.len(),
        };
        let Agreement { records, laggard } = agree(standing, party)?;
        if records == 0 && !sound.steps.is_empty() {
            unfit = Some(format!(
                "{} has none of this work in progress",
                party.name(laggard)
            ));
        }
        sound.truncate(records);

        let name = self.name();
        if let Some(unfit) = unfit {
            crew.note(
                "starting afresh",
                format!("starting {name} afresh: {unfit}"),
            )?;
        }
        if let Some(progress) = sound.ledger.progress() {
            crew.note("resuming", format!("resuming {name}, which is {progress}"))?;
        }

        self.log.cut(sound.ends.log)?;
        self.keys.cut(sound.ends.keys)?;
        self.table.cut(sound.ends.table)?;
        self.is_own.store(true, Relaxed);
        sound.ledger.starts = identity.starts.clone();
        if sound.ends.log == 0 {
            self.record(&Record::Begun(identity), crew)?;
        }
        Ok(sound.ledger)
    }

    fn replay<G: Packed>(
        &self,
        game: &G,
        identity: &Identity,
        crew: &Crew,
    ) -> Result<Result<Sound, Unfit>> {
        const OTHER_RULES: Unfit = "for other rules or starts";

        let mut file = self.log.parts.file();
        let len = file.metadata()?.len();
        file.rewind()?;
        let mut log = BufReader::new(file);
        let mut sound = Sound::empty(self.table.end());
        if len == 0 {
            return Ok(Ok(sound));
        }

        let Some((Record::Begun(theirs), bytes)) = Record::read(&mut log, len) else {
            return Ok(Err("damaged, or from another release"));
        };
        if theirs.release != identity.release {
            return Ok(Err("from another release"));
        }
        if theirs.hosts != identity.hosts || theirs.host != identity.host {
            return Ok(Err("for another number of hosts, or another host"));
        }
        if theirs != *identity {
            return Ok(Err(OTHER_RULES));
        }
        sound.ends.log = bytes;

        while let Some((record, bytes)) = Record::read(&mut log, len - sound.ends.log) {
            crew.enter(Progress::new(
                "checking the work in progress",
                sound.ends.log,
                len,
            ));
            if let Record::Listed(_, sample) = &record
                && !self.fits(sample, game, crew)?
            {
                return Ok(Err(OTHER_RULES));
            }
            let step = (record.digest(), sound.ends);
            if !self.accept(record, &mut sound, crew)? {
                break;
            }
            sound.steps.push(step);
            sound.ends.log += bytes;
        }
        Ok(Ok(sound))
    }

    /// Whether the rules agree with a sample. If they fail, that may pass, so the work is left as it is.
    fn fits<G: Packed>(&self, sample: &Sample, game: &G, crew: &Crew) -> Result<bool> {
        let fits = match sample.fits(game) {
            Ok(false) => crew.report().map(|()| false),
            fits => fits,
        };
        if fits.is_err() {
            let name = self.name();
            let note = format!(
                "stopped while checking the work in progress on {name}: \
                 if the rules have changed and fail on it, delete {name}.partial*"
            );
            // The run has failed already, for a reason that matters more than any from the listener.
            let _ = crew.note("checking the work in progress", note);
        }
        fits
    }

    fn name(&self) -> String {
        printable(&self.path.to_string_lossy()).into()
    }

    /// Adds a record to the sound part, if it comes in its turn and its blocks are whole.
    fn accept(&self, record: Record, sound: &mut Sound, crew: &Crew) -> Result<bool> {
        let ledger = &mut sound.ledger;
        match record {
            Record::Listed(band, _) if !ledger.is_all_listed => {
                let parts = band.blocks.iter().map(|block| block.keys.part);
                let Some(end) = end_of(&self.keys, sound.ends.keys, parts, crew)? else {
                    return Ok(false);
                };
                sound.ends.keys = end;
                ledger.listed.push(band);
            }
            Record::AllListed => ledger.is_all_listed = true,
            Record::Solved(solved) if ledger.solved.len() < ledger.listed.len() => {
                let blocks = solved.band.blocks.iter();
                let parts = blocks.flat_map(|block| [block.keys.part, block.values]);
                let Some(end) = end_of(&self.table, sound.ends.table, parts, crew)? else {
                    return Ok(false);
                };
                sound.ends.table = end;
                ledger.solved.push(solved);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// Where some parts that begin at `start` end, if they are all whole.
fn end_of(
    file: &Output,
    start: u64,
    parts: impl Iterator<Item = Part>,
    crew: &Crew,
) -> Result<Option<u64>> {
    let mut bytes = Vec::new();
    let mut end = start;
    for part in parts {
        crew.check()?;
        match file.parts.read(part, &mut bytes) {
            Ok(()) => end = part.end(),
            Err(damage) if damage.kind() == ErrorKind::Input => return Ok(None),
            Err(error) => return Err(error),
        }
    }
    Ok(Some(end))
}
