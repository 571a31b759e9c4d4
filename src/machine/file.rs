//! Reading one file from several threads, and pipes.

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

/// Whether a pipe has nothing to read, even after a moment.
#[cfg(unix)]
pub fn is_silent(pipe: &File) -> bool {
    let mut watched = libc::pollfd {
        fd: std::os::fd::AsRawFd::as_raw_fd(pipe),
        events: libc::POLLIN,
        revents: 0,
    };
    // SAFETY: the list has one valid entry, whose descriptor is open.
    unsafe { libc::poll(&mut watched, 1, 20) == 0 }
}

#[cfg(not(unix))]
pub fn is_silent(_: &File) -> bool {
    false
}

/// Standard input as an unbuffered file, so that `< board.txt` is read as fast as a named file.
#[cfg(any(unix, windows))]
pub fn stdin() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?;
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned()?;
    #[cfg(target_os = "linux")]
    // SAFETY: the descriptor is open. A roomier pipe means fewer wake-ups; on anything else the call just fails.
    unsafe {
        libc::fcntl(
            std::os::fd::AsRawFd::as_raw_fd(&handle),
            libc::F_SETPIPE_SZ,
            1 << 20,
        );
    }
    Ok(handle.into())
}

#[cfg(not(any(unix, windows)))]
pub fn stdin() -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}
