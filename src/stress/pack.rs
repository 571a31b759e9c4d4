//! Writes the inputs of a search and their answers, as the `data/` folder of a Kattis problem package.
//!
//! The files are written beside their place and then moved there, so a pack appears whole or not at all.

use std::fs;
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::input::Origin;
use super::note::Note;
use super::oracle::Oracle;
use super::series::Series;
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
    pub note: Option<Note>,
}

/// Overwrites nothing: samples that the `package` has are kept, and secret inputs that it has are an error.
pub fn pack(mut series: Series, oracle: &Oracle, package: &Path) -> Result<Packed> {
    let data = package.join("data");
    let at_data = |error: Error| error.in_file(&data.to_string_lossy());
    if has_files(&data.join(SECRET)) {
        let cause = format!("{SECRET}/ holds files already; remove it, or choose another folder");
        return Err(at_data(Error::input(cause)));
    }
    let mut writer = Writer::new(&data).map_err(at_data)?;
    let record = |trial: Trial| {
        if !trial.is_ok() {
            return Err(failure(&trial));
        }
        writer.add(trial).map_err(at_data)
    };
    let note = series.run(|input| oracle.answer(input), record)?;
    let packed = writer.finish().map_err(at_data)?;
    Ok(Packed { note, ..packed })
}

fn has_files(folder: &Path) -> bool {
    fs::read_dir(folder).is_ok_and(|mut files| files.next().is_some())
}

fn failure(trial: &Trial) -> Error {
    let size = trial.input.size().unwrap_or(0);
    let mut cause = format!("on an input of size {size}, {}", trial.cause);
    for line in trial.stderr.lines() {
        cause += &format!("\n{}", printable(&line.replace('\t', " ")));
    }
    Error::input(cause)
}

struct Writer {
    data: PathBuf,
    /// It is removed when it is dropped.
    staging: tempfile::TempDir,
    wants_a_sample: bool,
    /// The fingerprints of the inputs so far, since tiny ones repeat.
    seen: HashSet<u64>,
    packed: Packed,
}

impl Writer {
    fn new(data: &Path) -> Result<Self> {
        fs::create_dir_all(data)?;
        Ok(Self {
            data: data.into(),
            staging: tempfile::tempdir_in(data)?,
            wants_a_sample: !has_files(&data.join(SAMPLE)),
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
        let (group, count) = if self.wants_a_sample && size >= SAMPLE_SIZE {
            self.wants_a_sample = false;
            (SAMPLE, &mut self.packed.samples)
        } else {
            (SECRET, &mut self.packed.secrets)
        };
        *count += 1;
        // A judge takes the files in the order of their names.
        let name = match input.origin {
            Origin::Planned(Some(shape)) => format!("{count:03}-{}-{size}", shape.name()),
            _ => format!("{count:03}-least"),
        };

        let folder = self.staging.path().join(group);
        fs::create_dir_all(&folder)?;
        let path = folder.join(name);
        fs::write(path.with_extension("in"), input.text)?;
        let answer = trial.expected.unwrap_or_default();
        Ok(fs::write(
            path.with_extension("ans"),
            with_line_feeds(&answer),
        )?)
    }

    fn finish(self) -> Result<Packed> {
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
