//! The files that stand for a program's three streams.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::Command;

use crate::limits::{KIB, MIB};

/// The bytes that are kept of a flood, and looked at of the start of standard error.
const EXCERPT_BYTES: u64 = 2 * KIB;
/// A judge ignores standard error, so no amount of it is a fault. The file is emptied whenever it has grown to this.
const MAX_STDERR: u64 = 32 * MIB;
/// The bytes at its end that its last lines are taken from. A JVM's trace of a thousand frames fits.
const STDERR_TAIL: u64 = 256 * KIB;

pub struct Streams {
    stdin: File,
    stdout: File,
    stderr: File,
    max_output: u64,
}

impl Streams {
    pub fn new(input: &[u8], max_output: u64) -> io::Result<Self> {
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input)?;
        stdin.rewind()?;
        Ok(Self {
            stdin,
            stdout: tempfile::tempfile()?,
            stderr: tempfile::tempfile()?,
            max_output,
        })
    }

    pub fn attach_to(&self, command: &mut Command) -> io::Result<()> {
        command.stdin(self.stdin.try_clone()?);
        command.stdout(self.stdout.try_clone()?);
        command.stderr(self.stderr.try_clone()?);
        Ok(())
    }

    pub fn is_flooded(&self) -> bool {
        length(&self.stdout) > self.max_output
    }

    /// Keeps standard error from filling the disk. The program shares our place in the file.
    pub fn trim_stderr(&self) {
        if length(&self.stderr) > MAX_STDERR {
            let mut file = &self.stderr;
            let _ = file.rewind().and_then(|()| file.set_len(0));
        }
    }

    pub fn output(&self) -> io::Result<Vec<u8>> {
        if self.is_flooded() {
            return read(&self.stdout, 0, EXCERPT_BYTES);
        }
        read(&self.stdout, 0, self.max_output)
    }

    pub fn start_of_stderr(&self) -> io::Result<String> {
        self.read_stderr(0, EXCERPT_BYTES)
    }

    pub fn end_of_stderr(&self) -> io::Result<String> {
        let start = length(&self.stderr).saturating_sub(STDERR_TAIL);
        self.read_stderr(start, STDERR_TAIL)
    }

    fn read_stderr(&self, start: u64, max_bytes: u64) -> io::Result<String> {
        let bytes = read(&self.stderr, start, max_bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }
}

fn length(file: &File) -> u64 {
    file.metadata().map_or(0, |file| file.len())
}

fn read(mut file: &File, start: u64, max_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(max_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}
