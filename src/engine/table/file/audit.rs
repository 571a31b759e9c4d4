//! The passes over a whole file that need no rules: checking it, and copying it.

use std::path::Path;

use super::archive::{Archive, MIN_CACHE};
use super::cache::Cache;
use super::code::Code;
use super::codec::BlockBuffers;
use super::directory::{Band, Block, Counts};
use super::frame::{finish, read_frame, write_header};
use super::parts::Parts;
use super::target;
use crate::error::{Error, Result};
use crate::limits::{Limits, MIB};
use crate::machine::threads;
use crate::solver::Monitor;
use crate::value::Outcome;

/// The blocks for each thread between two reports of progress.
const JOB: usize = 64;
/// A thread is started for each so many bytes of the budget, which leaves its buffers a small part of that.
const BUDGET_PER_THREAD: u64 = 8 * MIB;
/// A check may keep pages in one part in so many of the budget.
const CACHE_DIVISOR: u64 = 2;

impl Archive {
    /// Reads every checksum, decodes every block, and holds the counts and the starts against what the blocks hold.
    pub fn verify(&self) -> Result<()> {
        let (limits, cache) = self.begin_check();
        self.verify_within(&limits, &cache)
    }

    /// The limits and the cache of a check that begins now. The cache and the number of threads keep it within the
    /// budget, so its memory need not be watched.
    pub(crate) fn begin_check(&self) -> (Limits, Cache) {
        let limits = self.begin();
        let budget = limits.max_memory();
        let mut unmetered = limits.unmetered();
        unmetered.threads = (budget / BUDGET_PER_THREAD).clamp(1, limits.threads as u64) as usize;
        (unmetered, Cache::new(MIN_CACHE.max(budget / CACHE_DIVISOR)))
    }

    pub(crate) fn verify_within(&self, limits: &Limits, cache: &Cache) -> Result<()> {
        let mut monitor = Monitor::new(limits);
        self.verify_frame()?;
        self.verify_blocks(&mut monitor)?;
        self.verify_starts(&mut monitor, cache)
    }

    /// The header, the footer and the directory were sound on opening, but the file may have been written to since.
    fn verify_frame(&self) -> Result<()> {
        let metadata = self.file.file().metadata();
        let bytes = metadata.map_err(|error| self.file.named(error))?.len();
        if read_frame(&self.file, bytes)? != (self.kind, self.index.part) {
            return Err(self.named(Error::input("the table has changed since it was opened")));
        }
        self.file.read(self.index.part, &mut Vec::new())
    }

    fn verify_blocks(&self, monitor: &mut Monitor) -> Result<()> {
        let threads = monitor.limits().threads;
        let mut done = 0;
        for band in &self.directory().bands {
            let mut counts = Counts::default();
            for round in band.blocks.chunks(threads * JOB) {
                monitor.check("checking the file", done, self.len() as usize, 0)?;
                for counted in threads::map(threads, round.chunks(JOB), |job| self.tally(job)) {
                    counts.add(counted?);
                }
                done += round
                    .iter()
                    .map(|block| block.keys.len as usize)
                    .sum::<usize>();
            }
            if counts != band.counts {
                return Err(self.miscounted(band));
            }
        }
        Ok(())
    }

    /// Reads some blocks, and counts their outcomes.
    fn tally(&self, blocks: &[Block]) -> Result<Counts> {
        let mut decoded = BlockBuffers::<u128>::default();
        let mut counts = Counts::default();
        for block in blocks {
            decoded.read(self, block)?;
            for &code in &decoded.codes {
                let outcome = Code(code).outcome();
                counts.wins += u64::from(outcome == Outcome::Win);
                counts.losses += u64::from(outcome == Outcome::Loss);
                counts.draws += u64::from(outcome == Outcome::Draw);
            }
        }
        Ok(counts)
    }

    fn miscounted(&self, band: &Band) -> Error {
        let tier = band.first_tier;
        self.named(Error::input(format!(
            "the table is damaged: from tier {tier} on, its values are not as its directory counts them"
        )))
    }

    fn verify_starts(&self, monitor: &mut Monitor, cache: &Cache) -> Result<()> {
        let blocks = &self.directory().starts;
        let total = blocks.iter().map(|block| block.len as usize).sum();
        let mut done = 0;
        for block in blocks {
            monitor.check("checking the starts", done, total, 0)?;
            for key in self.starts_in(block)? {
                self.require_start(cache, key)?;
            }
            done += block.len as usize;
        }
        Ok(())
    }

    /// Writes the table to `path`, which may be its own, and checks each part on the way. The file appears whole or
    /// not at all.
    pub fn copy_to(&self, path: impl AsRef<Path>) -> Result<()> {
        target::replace(path.as_ref(), |copy| self.write_copy(&copy))
    }

    fn write_copy(&self, copy: &Parts) -> Result<()> {
        let limits = self.begin().unmetered();
        let mut monitor = Monitor::new(&limits);
        let directory = self.directory();
        let blocks = directory.bands.iter().flat_map(|band| &band.blocks);
        let parts = blocks
            .flat_map(|block| [block.keys.part, block.values])
            .chain(directory.starts.iter().map(|keys| keys.part));

        write_header(copy, self.kind)?;
        let mut bytes = Vec::new();
        let mut done = 0;
        for part in parts {
            monitor.check("copying the table", done, self.bytes() as usize, 0)?;
            self.file.read(part, &mut bytes)?;
            let mut offset = part.offset;
            copy.append(&mut offset, &bytes)?;
            done += bytes.len();
        }
        finish(copy, self.index.part.offset, directory)?;

        // A new monitor reports at once, so a run that is cancelled by now replaces nothing.
        Monitor::new(&limits).check("copying the table", done, done, 0)
    }
}
