//! Writes the inputs of a search and their answers, as the `data/` folder of a Kattis problem package.
//!
//! The files are written in a temporary folder and then moved, so a pack appears whole or not at all.

use std::fs;
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::input::Origin;
use super::note::Note;
use super::oracle::Oracle;
use super::run::Role;
use super::series::{Series, Source};
use super::tokens::is_blank;
use super::trial::Trial;
use crate::error::{Error, Result, printable};

const SAMPLE: &str = "sample";
const SECRET: &str = "secret";
/// The sample is the first input of this size or more: large enough to show the format, and no larger.
const SAMPLE_SIZE: u32 = 4;

/// What has been written.
#[derive(Default)]
pub struct Packed {
    pub samples: u64,
    pub secrets: u64,
    pub notes: Vec<Note>,
}

/// Overwrites nothing: samples that the `package` has are kept, and secret inputs that it has are an error.
pub fn pack(mut series: Series, oracle: &Oracle, package: &Path) -> Result<Packed> {
    let data = package.join("data");
    let at_data = |error: Error| error.in_file(&data.to_string_lossy());
    if has_files(&data.join(SECRET)) {
        let cause = format!("{SECRET}/ holds files already; remove it, or choose another folder");
        return Err(at_data(Error::input(cause)));
    }
    let mut writer = Writer::new(&data, &series.source).map_err(at_data)?;
    let record = |trial: Trial| {
        if !trial.is_ok() {
            return Err(failure(&trial));
        }
        writer.add(trial).map_err(at_data)
    };
    let slow_reference = series.run(|input| oracle.answer(input), record)?;
    let mut packed = writer.finish().map_err(at_data)?;
    packed.notes.extend(slow_reference);
    Ok(packed)
}

fn has_files(folder: &Path) -> bool {
    fs::read_dir(folder).is_ok_and(|mut files| files.next().is_some())
}

/// The path itself, or the first above it that exists. It is on the disk that the path will be on.
fn nearest_existing(path: &Path) -> &Path {
    let exists = |path: &&Path| path.symlink_metadata().is_ok();
    path.ancestors().find(exists).unwrap_or(Path::new("."))
}

fn failure(trial: &Trial) -> Error {
    let size = trial.input.size().unwrap_or(0);
    // The cause of a stop names a flag that only a search has.
    let did = if trial.reference_was_stopped {
        "the reference hung, or took too much memory"
    } else {
        &trial.cause
    };
    let mut cause = format!("on an input of size {size}, {did}");
    for line in trial.stderr.lines() {
        cause += &format!("\n{}", printable(&line.replace('\t', " ")));
    }
    Error::input(cause)
}

struct Writer {
    data: PathBuf,
    /// It is removed when it is dropped.
    staging: tempfile::TempDir,
    /// The least size of the sample, while one is wanted.
    sample_size: Option<u32>,
    /// Those of the number that a name starts with.
    digits: usize,
    has_answers: bool,
    /// The fingerprints of the inputs so far, since tiny ones repeat.
    seen: HashSet<u64>,
    packed: Packed,
}

impl Writer {
    fn new(data: &Path, source: &Source) -> Result<Self> {
        let max_size = source
            .statement()
            .map_or(u32::MAX, |statement| statement.max_size);
        let sample_size = SAMPLE_SIZE.min(max_size);
        let staging = tempfile::Builder::new()
            .prefix(".outplay-")
            .tempdir_in(nearest_existing(data))?;
        Ok(Self {
            data: data.into(),
            staging,
            sample_size: (!has_files(&data.join(SAMPLE))).then_some(sample_size),
            digits: source.runs().to_string().len(),
            has_answers: false,
            seen: HashSet::default(),
            packed: Packed::default(),
        })
    }

    fn add(&mut self, trial: Trial) -> Result<()> {
        let input = trial.input;
        if !self.seen.insert(input.fingerprint()) {
            return Ok(());
        }
        let size = input.cases[0].size();
        let (group, count) = if self.sample_size.is_some_and(|least| size >= least) {
            self.sample_size = None;
            (SAMPLE, &mut self.packed.samples)
        } else {
            (SECRET, &mut self.packed.secrets)
        };
        *count += 1;
        // A judge takes the files in the order of their names.
        let number = format!("{count:0digits$}", digits = self.digits);
        let name = match input.origin {
            Origin::Planned(Some(shape)) => format!("{number}-{}-{size}", shape.name()),
            _ => format!("{number}-least"),
        };

        let folder = self.staging.path().join(group);
        fs::create_dir_all(&folder)?;
        let path = folder.join(name);
        fs::write(path.with_extension("in"), input.text)?;
        let answer = trial.expected.unwrap_or_default();
        self.has_answers |= !is_blank(&answer);
        Ok(fs::write(
            path.with_extension("ans"),
            with_line_feeds(&answer),
        )?)
    }

    fn finish(mut self) -> Result<Packed> {
        if !self.has_answers {
            self.packed.notes.push(Note::NoOutput(Role::Reference));
        }
        fs::create_dir_all(&self.data)?;
        for group in fs::read_dir(self.staging.path())? {
            let group = group?;
            let place = self.data.join(group.file_name());
            // Windows does not move a folder onto an empty one.
            let _ = fs::remove_dir(&place);
            fs::rename(group.path(), place)?;
        }
        Ok(self.packed)
    }
}

/// In a package, every line ends in a line feed alone, the last one too.
fn with_line_feeds(text: &[u8]) -> Vec<u8> {
    let mut ended = Vec::with_capacity(text.len() + 1);
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        ended.extend(line.strip_suffix(b"\r").unwrap_or(line));
        ended.push(b'\n');
    }
    ended
}
