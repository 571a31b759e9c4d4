//! Reading and writing one file from several threads, and pipes.

use std::fs::File;
use std::io;

/// Whether `read_at` works on this system.
pub const CAN_READ_AT: bool = cfg!(unix);

/// Fills `buffer` from `offset` without moving the file's cursor. It stops short only at the end of the file.
#[cfg(unix)]
pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    use std::os::unix::fs::FileExt;

    let mut filled = 0;
    while filled < buffer.len() {
        match file.read_at(&mut buffer[filled..], offset + filled as u64) {
            Ok(0) => break,
            Ok(bytes) => filled += bytes,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(filled)
}

#[cfg(not(unix))]
pub fn read_at(_: &File, _: &mut [u8], _: u64) -> io::Result<usize> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Fills all of `buffer` from `offset`. Threads may do so at once.
#[cfg(unix)]
pub fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

/// Writes all of `bytes` at `offset`. Threads may do so at once.
#[cfg(unix)]
pub fn write_all_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::write_all_at(file, bytes, offset)
}

#[cfg(windows)]
pub fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    io::Read::read_exact(&mut At { file, offset }, buffer)
}

#[cfg(windows)]
pub fn write_all_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    io::Write::write_all(&mut At { file, offset }, bytes)
}

/// A file with a cursor that no other thread moves.
#[cfg(windows)]
struct At<'a> {
    file: &'a File,
    offset: u64,
}

#[cfg(windows)]
impl io::Read for At<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = std::os::windows::fs::FileExt::seek_read(self.file, buffer, self.offset)?;
        self.offset += read as u64;
        Ok(read)
    }
}

#[cfg(windows)]
impl io::Write for At<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = std::os::windows::fs::FileExt::seek_write(self.file, bytes, self.offset)?;
        self.offset += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Whether a pipe has nothing to read, even after a moment.
#[cfg(unix)]
pub fn is_silent(pipe: &File) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    /// 20 ms: long enough for a busy writer to get its turn, and too short for a person to notice.
    const MOMENT: Timespec = Timespec {
        tv_sec: 0,
        tv_nsec: 20_000_000,
    };

    let mut watched = [PollFd::new(pipe, PollFlags::IN)];
    poll(&mut watched, Some(&MOMENT)) == Ok(0)
}

#[cfg(not(unix))]
pub fn is_silent(_: &File) -> bool {
    false
}

/// Standard input as an unbuffered file, so that `< board.txt` is read as fast as a named file.
#[cfg(unix)]
pub fn stdin() -> io::Result<File> {
    use std::os::fd::AsFd;

    let file = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    #[cfg(target_os = "linux")]
    widen_pipe(&file);
    Ok(file)
}

#[cfg(windows)]
pub fn stdin() -> io::Result<File> {
    use std::os::windows::io::AsHandle;

    Ok(File::from(io::stdin().as_handle().try_clone_to_owned()?))
}

#[cfg(not(any(unix, windows)))]
pub fn stdin() -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A roomier pipe means fewer wake-ups. On any other kind of file the call fails, and does no harm.
#[cfg(target_os = "linux")]
fn widen_pipe(file: &File) {
    /// The most that Linux grants an ordinary user, unless `fs.pipe-max-size` is changed.
    const PIPE_BYTES: usize = 1 << 20;

    let _ = rustix::pipe::fcntl_setpipe_size(file, PIPE_BYTES);
}

#[cfg(all(test, unix, not(miri)))]
mod tests {
    use std::io::{Read, Write};
    use std::os::fd::OwnedFd;

    use super::*;

    #[test]
    fn a_pipe_is_silent_while_it_is_open_and_empty() {
        let (reader, mut writer) = io::pipe().unwrap();
        let mut reader = File::from(OwnedFd::from(reader));
        assert!(is_silent(&reader));
        writer.write_all(b"x").unwrap();
        assert!(!is_silent(&reader));
        reader.read_exact(&mut [0]).unwrap();
        assert!(is_silent(&reader));
    }
}
