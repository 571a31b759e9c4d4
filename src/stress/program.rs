//! Runs a program on one input. Its three streams are files, so nothing that it does or leaves undone can block us.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use crate::error::{Error, ErrorKind, Result};
use crate::limits::MIB;
use crate::machine::process::{Process, interrupted};

/// More than this on either stream is a flood.
pub const MAX_OUTPUT: u64 = 32 * MIB;
/// The most that is put down to starting up.
pub const MAX_START_UP: Duration = Duration::from_secs(1);
/// The bytes that are kept of standard error, and of a flood.
const EXCERPT_BYTES: u64 = 2000;

/// The pause between two looks at a program is this fraction of its age, within these bounds.
const PAUSE_DIVISOR: u32 = 8;
const MIN_PAUSE: Duration = Duration::from_micros(200);
const MAX_PAUSE: Duration = Duration::from_millis(4);
/// A program that is never given a processor is not excused for ever: only until this many times its limit.
const MAX_STARVATION: u32 = 8;

/// What a run may use.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub time: Duration,
    /// Peak resident memory, in bytes.
    pub memory: u64,
}

/// What a program did with one input.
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

impl Run {
    pub fn was_stopped(&self) -> bool {
        self.status.is_none()
    }

    /// The program's start-up, if this run was on a tiny input.
    pub fn start_up(&self) -> Duration {
        self.processor_time.min(MAX_START_UP)
    }
}

/// Runs `words`, a program and its arguments, and stops it once it is past its allowance.
pub fn run(words: &[OsString], input: &str, allowance: Allowance) -> Result<Run> {
    let outputs = Outputs::new()?;
    let mut process = start(words, input, &outputs)?;
    let watched = watch(&mut process, &outputs, allowance);
    let ended = process.finish()?;
    if interrupted() {
        return Err(Error::new(ErrorKind::Cancelled, "interrupted"));
    }

    let flooded = outputs.are_flooded();
    let output_bytes = if flooded { EXCERPT_BYTES } else { MAX_OUTPUT };
    let error_bytes = outputs.stderr.metadata()?.len();
    let last_errors = error_bytes.saturating_sub(EXCERPT_BYTES);
    Ok(Run {
        status: watched.ended_by_itself.then_some(ended.status),
        time: watched.charged_time(ended.processor_time),
        processor_time: ended.processor_time,
        memory: watched.memory.max(ended.memory),
        flooded,
        output: read_text(&outputs.stdout, 0, output_bytes)?,
        complaints: read_text(&outputs.stderr, last_errors, EXCERPT_BYTES)?,
    })
}

fn start(words: &[OsString], input: &str, outputs: &Outputs) -> Result<Process> {
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;

    let program = &words[0];
    let mut command = Command::new(program);
    command
        .args(&words[1..])
        .stdin(stdin)
        .stdout(outputs.stdout.try_clone()?)
        .stderr(outputs.stderr.try_clone()?);
    Process::start(&mut command).map_err(|error| cannot_run(&program.to_string_lossy(), &error))
}

fn cannot_run(name: &str, error: &io::Error) -> Error {
    let is_unknown = error.kind() == io::ErrorKind::NotFound;
    let is_file = Path::new(name).is_file();
    let advice = if is_unknown && is_file && !name.contains('/') {
        "; for a file in this folder, put ./ before its name"
    } else if is_file {
        "; compile it, or put its interpreter before it"
    } else if is_unknown && name.contains(' ') {
        "; give the program and its arguments as separate words"
    } else {
        ""
    };
    Error::input(format!("it cannot be run: {error}{advice}")).in_file(name)
}

/// What was seen of a program while it ran.
#[derive(Default)]
struct Watched {
    ended_by_itself: bool,
    wall_time: Duration,
    /// The part of the wall time in which it did not want a processor.
    asleep: Duration,
    memory: u64,
}

impl Watched {
    /// The time that counts against a program: waiting for a processor is not its fault.
    fn charged_time(&self, processor_time: Duration) -> Duration {
        let own_time = processor_time.saturating_add(self.asleep);
        own_time.min(self.wall_time)
    }
}

/// Polls a program until it has ended, or must be stopped.
fn watch(process: &mut Process, outputs: &Outputs, allowance: Allowance) -> Watched {
    let began = Instant::now();
    let mut watched = Watched::default();
    loop {
        let last_look = watched.wall_time;
        std::thread::sleep((last_look / PAUSE_DIVISOR).clamp(MIN_PAUSE, MAX_PAUSE));
        let sample = process.sample();
        watched.wall_time = began.elapsed();
        if process.has_ended() {
            watched.ended_by_itself = true;
            return watched;
        }
        if !sample.is_busy {
            watched.asleep += watched.wall_time - last_look;
        }
        watched.memory = watched.memory.max(sample.memory);

        let is_late = watched.charged_time(sample.processor_time) > allowance.time;
        let is_starved = watched.wall_time / MAX_STARVATION > allowance.time;
        let is_too_large = watched.memory > allowance.memory;
        if is_late || is_starved || is_too_large || outputs.are_flooded() || interrupted() {
            return watched;
        }
    }
}

/// The files that a program writes to.
struct Outputs {
    stdout: File,
    stderr: File,
}

impl Outputs {
    fn new() -> io::Result<Self> {
        Ok(Self {
            stdout: tempfile::tempfile()?,
            stderr: tempfile::tempfile()?,
        })
    }

    fn are_flooded(&self) -> bool {
        let is_flooded = |file: &File| file.metadata().is_ok_and(|file| file.len() > MAX_OUTPUT);
        is_flooded(&self.stdout) || is_flooded(&self.stderr)
    }
}

fn read_text(mut file: &File, start: u64, max_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(max_bytes).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}
