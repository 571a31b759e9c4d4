//! The work in progress on a table, in three files beside it that only ever grow:
//!
//! - `FILE.partial-keys` has the blocks of keys of the bands that are listed.
//! - `FILE.partial` is the table so far. It is renamed once it is whole.
//! - `FILE.partial-log` has a record (a checkpoint) for each band that is done, written after the band's blocks. Its
//!   lock makes the three one run's own.
//!
//! Records and blocks have checksums, and a run resumes from the last record that is sound with all before it. So
//! nothing has to reach the disk in any order: whatever a kill, a full disk or a power cut leaves is some earlier state.

mod agree;
mod ledger;
mod record;
mod sample;

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

pub use ledger::Ledger;
pub use record::{Identity, ListedBand, ListedBlock, Record, SolvedBand};
use same_file::Handle;
pub use sample::Sample;

use super::crew::Crew;
use super::file::target::{at, resolve, sync_name};
use super::file::{Directory, Parts, finish};
use super::output::Output;
use crate::error::{Error, ErrorKind, Result};
use crate::machine::clock::Instant;

const TABLE: &str = ".partial";
const KEYS: &str = ".partial-keys";
const LOG: &str = ".partial-log";

pub struct Work {
    path: PathBuf,
    pub table: Output,
    pub keys: Output,
    log: Output,
    /// Whether the files may hold something to resume from.
    has_progress: AtomicBool,
    /// Whether that has been found to be this run's, or else dropped.
    is_own: AtomicBool,
}

impl Work {
    /// Opens or makes the files for the table at `path`, unless another run has them.
    pub fn claim(path: &Path) -> Result<Self> {
        let path = &resolve(path)?;
        let log = lock(&beside(path, LOG)).map_err(|error| at(path, error))?;
        let has_progress = log.metadata().map_err(|error| at(path, error))?.len() > 0;

        let output = |file, suffix| Output::new(Parts::new(file, &beside(path, suffix)));
        // `opened` are the files that this run would leave empty.
        let open_after = |opened: &[&str], suffix| {
            let name = beside(path, suffix);
            open(&name).map_err(|error| {
                if !has_progress {
                    remove_beside(path, opened);
                }
                at(&name, error)
            })
        };
        let table = open_after(&[LOG], TABLE)?;
        let keys = open_after(&[TABLE, LOG], KEYS)?;
        Ok(Self {
            path: path.into(),
            table: output(table, TABLE),
            keys: output(keys, KEYS),
            log: output(log, LOG),
            has_progress: AtomicBool::new(has_progress),
            is_own: AtomicBool::new(false),
        })
    }

    /// Where the table will be.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn has_progress(&self) -> bool {
        self.has_progress.load(Relaxed)
    }

    /// Adds to the log, unless the run is cancelled.
    pub fn record(&self, record: &Record, crew: &Crew) -> Result<()> {
        crew.report()?;
        self.log.append(&record.framed())?;
        let is_progress = !matches!(record, Record::Begun(_));
        self.has_progress.store(is_progress, Relaxed);
        Ok(())
    }

    /// Completes the table and, unless `open` refuses it, puts it in its place.
    pub fn finish<T>(
        self,
        directory: Directory,
        crew: &Crew,
        open: impl FnOnce(Parts) -> Result<T>,
    ) -> Result<T> {
        let publish = || {
            finish(&self.table.parts, self.table.end(), &directory)?;
            drop(directory);
            let file = self.table.parts.file().try_clone()?;
            let table = open(Parts::new(file, &self.path))?;
            // Rules that have failed on their own account cancel the run.
            crew.report()?;
            fs::rename(beside(&self.path, TABLE), &self.path)?;
            Ok::<_, Error>(table)
        };
        match publish() {
            Ok(table) => {
                sync_name(&self.path);
                self.remove();
                Ok(table)
            }
            Err(error) => {
                let error = at(&self.path, error);
                Err(self.abandon(error, crew))
            }
        }
    }

    /// Ends a run that has failed. Its work is kept, unless there is none or broken rules have made it.
    pub fn abandon(self, error: Error, crew: &Crew) -> Error {
        // Rules that have failed on their own account answer anything afterwards, and their run is cancelled.
        let is_broken = error.is_broken_contract() && crew.report().is_ok();
        let is_tainted = is_broken && self.is_own.load(Relaxed);
        if is_tainted || !self.has_progress() {
            self.remove();
            return error;
        }
        match error.kind() {
            ErrorKind::Rules => error,
            // The work has been found not to fit.
            ErrorKind::Input if !self.is_own.load(Relaxed) => error,
            _ => error.resumable(),
        }
    }

    /// Gives up files that this run has put no progress in. They stay if they have that of another.
    pub fn release(self) {
        if !self.has_progress() {
            self.remove();
        }
    }

    /// The log goes last, since another run may begin as soon as its name is free.
    pub fn remove(self) {
        remove_beside(&self.path, &[TABLE, KEYS, LOG]);
    }
}

/// Whether there is work in progress on the table at `path`.
pub fn is_begun(path: &Path) -> bool {
    beside(path, LOG).is_file()
}

fn remove_beside(path: &Path, suffixes: &[&str]) {
    for suffix in suffixes {
        let _ = fs::remove_file(beside(path, suffix));
    }
}

pub fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn open(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    options.open(path)
}

/// Opens a file that no other run has, for as long as it stays open.
fn lock(path: &Path) -> Result<File> {
    /// Each further attempt takes another run that ends at that very moment.
    const MAX_ATTEMPTS: usize = 16;

    for _ in 0..MAX_ATTEMPTS {
        let file = wait_for_lock(path)?;
        // A run that has just ended may have removed the file between its opening and its locking.
        match Handle::from_path(path) {
            Ok(named) if named == Handle::from_file(file.try_clone()?)? => return Ok(file),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
            _ => {}
        }
    }
    let cause = "its log cannot be locked: the name leads to another file each time";
    Err(io::Error::other(cause).into())
}

fn wait_for_lock(path: &Path) -> Result<File> {
    /// A run that has been killed keeps its lock until the system has freed its memory.
    const PATIENCE: Duration = Duration::from_secs(2);
    const PAUSE: Duration = Duration::from_millis(10);

    let began = Instant::now();
    loop {
        let file = open(path)?;
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(error.into()),
            Err(TryLockError::WouldBlock) if began.elapsed() < PATIENCE => {
                std::thread::sleep(PAUSE)
            }
            Err(TryLockError::WouldBlock) => {
                let cause = "another run is writing this table";
                return Err(io::Error::new(io::ErrorKind::ResourceBusy, cause).into());
            }
        }
    }
}
