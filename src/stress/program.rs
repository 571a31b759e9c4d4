//! Runs a program on one input. Its three streams are files, so nothing that it does or leaves undone can block us.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use crate::error::{Error, ErrorKind, Result};
use crate::machine::process::{Process, interrupted};

/// More than this on either stream is a flood.
pub const MOST_OUTPUT: u64 = 32 << 20;

pub struct Run {
    /// `None` if it had to be stopped.
    pub status: Option<ExitStatus>,
    /// Running and asleep, but not waiting for a processor.
    pub time: Duration,
    pub processor_time: Duration,
    pub memory: u64,
    pub flooded: bool,
    pub output: String,
    /// The end of its standard error.
    pub complaints: String,
}

/// Runs `words`, and stops it once it is past `time` or `memory`.
pub fn run(words: &[OsString], input: &str, time: Duration, memory: u64) -> Result<Run> {
    let (mut source, out, err) = (
        tempfile::tempfile()?,
        tempfile::tempfile()?,
        tempfile::tempfile()?,
    );
    source
        .write_all(input.as_bytes())
        .and_then(|()| source.rewind())?;
    let mut command = Command::new(&words[0]);
    command
        .args(&words[1..])
        .stdin(source)
        .stdout(out.try_clone()?)
        .stderr(err.try_clone()?);
    let (mut process, began) = (
        Process::start(&mut command)
            .map_err(|error| cannot_run(&words[0].to_string_lossy(), &error))?,
        Instant::now(),
    );
    let floods = || {
        [&out, &err]
            .iter()
            .any(|file| file.metadata().is_ok_and(|file| file.len() > MOST_OUTPUT))
    };
    let (mut peak, mut asleep, mut wall) = (0, Duration::ZERO, Duration::ZERO);
    let ended = loop {
        std::thread::sleep((wall / 8).clamp(Duration::from_micros(200), Duration::from_millis(4)));
        let (sample, before) = (
            process.sample(),
            std::mem::replace(&mut wall, began.elapsed()),
        );
        if process.has_ended() {
            break true;
        }
        asleep += if sample.is_busy {
            Duration::ZERO
        } else {
            wall - before
        };
        peak = peak.max(sample.memory);
        // A program that is never given a processor is not excused for ever.
        let is_late = wall.min(sample.processor_time + asleep).max(wall / 8) > time;
        if is_late || peak > memory || floods() || interrupted() {
            break false;
        }
    };
    let end = process.finish()?;
    if interrupted() {
        return Err(Error::new(ErrorKind::Cancelled, "interrupted"));
    }
    let (flooded, tail) = (floods(), err.metadata()?.len().saturating_sub(2000));
    Ok(Run {
        status: ended.then_some(end.status),
        time: wall.min(end.processor_time.saturating_add(asleep)),
        processor_time: end.processor_time,
        memory: peak.max(end.memory),
        flooded,
        output: text(out, 0, if flooded { 2000 } else { MOST_OUTPUT })?,
        complaints: text(err, tail, 2000)?,
    })
}

fn cannot_run(name: &str, error: &io::Error) -> Error {
    let advice = match (error.kind(), std::path::Path::new(name).is_file()) {
        (io::ErrorKind::NotFound, true) if !name.contains('/') => {
            "; for a file in this folder, put ./ before its name"
        }
        (io::ErrorKind::NotFound, false) if name.contains(' ') => {
            "; give the program and its arguments as separate words"
        }
        (_, true) => "; compile it, or put its interpreter before it",
        _ => "",
    };
    Error::input(format!("it cannot be run: {error}{advice}")).in_file(name)
}

fn text(mut file: File, from: u64, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(io::SeekFrom::Start(from))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}
