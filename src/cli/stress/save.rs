//! Saves a failing input and its answer, and overwrites nothing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::stress::Trial;

/// Where a failure has been saved.
pub struct Saved {
    pub input: PathBuf,
    /// `None` if nobody has given an answer.
    pub answer: Option<PathBuf>,
}

/// Saves as `NAME-N.in` and `NAME-N.ans`, under the first number for which neither exists.
pub fn save(failure: &Trial, folder: &Path, name: &str) -> io::Result<Saved> {
    fs::create_dir_all(folder)?;
    for number in 1_u64.. {
        let input = folder.join(format!("{name}-{number}.in"));
        let answer = input.with_extension("ans");
        // A link that leads nowhere takes the name too.
        if answer.symlink_metadata().is_ok() {
            continue;
        }
        match write_new(&input, &failure.input.text) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
            written => written?,
        }
        let mut saved = Saved {
            input,
            answer: None,
        };
        if let Some(expected) = &failure.expected {
            write_new(&answer, expected)?;
            saved.answer = Some(answer);
        }
        return Ok(saved);
    }
    unreachable!("numbers do not run out")
}

fn write_new(path: &Path, text: &[u8]) -> io::Result<()> {
    File::create_new(path)?.write_all(text)
}
