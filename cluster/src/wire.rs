//! A socket as timely gets it: one that never fails.
//!
//! Timely's threads panic on any error, and then poison each other. So a wire passes on only whole messages. When its
//! host is lost, it raises the [`Alarm`] and plays the end of a healthy stream, and what is written to it goes nowhere.

use std::io::{self, Cursor, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use timely::communication::allocator::zero_copy::stream::Stream;

use crate::alarm::{Alarm, Failure};

/// Timely's header is six numbers of 64 bits, with the most significant byte first. The fifth is the length of what
/// follows, and 0 ends the stream.
const HEADER_BYTES: usize = 6 * size_of::<u64>();
const LENGTH_FIELD: usize = 4;

/// What the wires of a host have in common.
#[derive(Default)]
pub struct Shared {
    pub alarm: Alarm,
    pub bytes_sent: AtomicU64,
}

pub struct Wire {
    socket: TcpStream,
    /// The host at the other end, in words.
    name: String,
    timeout: Duration,
    shared: Arc<Shared>,
    /// The message that is being handed over.
    message: Cursor<Vec<u8>>,
    has_ended: bool,
}

impl Wire {
    pub fn new(
        socket: TcpStream,
        name: String,
        timeout: Duration,
        shared: Arc<Shared>,
    ) -> io::Result<Self> {
        socket.set_nonblocking(false)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(timeout))?;
        Ok(Self {
            socket,
            name,
            timeout,
            shared,
            message: Cursor::default(),
            has_ended: false,
        })
    }

    /// Reads the next message, and tells whether it is the last.
    fn read_message(&mut self, message: &mut Vec<u8>) -> io::Result<bool> {
        message.resize(HEADER_BYTES, 0);
        self.socket.read_exact(message)?;
        let (fields, _) = message.as_chunks();
        let len = u64::from_be_bytes(fields[LENGTH_FIELD]);
        if (&self.socket).take(len).read_to_end(message)? as u64 != len {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(len == 0)
    }

    fn raise_alarm(&self, error: &io::Error) {
        let Self { name, timeout, .. } = self;
        let cause = match error.kind() {
            io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut => {
                format!("{name} has been silent for {timeout:?}")
            }
            _ => format!("{name} is gone: its connection has closed"),
        };
        self.shared.alarm.raise(Failure::lost(cause));
        // The thread that writes may be waiting for room.
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

impl Read for Wire {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let is_handed_over = self.message.position() == self.message.get_ref().len() as u64;
        if is_handed_over && !self.has_ended {
            let mut message = std::mem::take(&mut self.message).into_inner();
            self.has_ended = self.read_message(&mut message).unwrap_or_else(|error| {
                self.raise_alarm(&error);
                message = vec![0; HEADER_BYTES];
                true
            });
            self.message = Cursor::new(message);
        }
        self.message.read(buffer)
    }
}

impl Write for Wire {
    /// A failure is left to the thread that reads, which may first find a message that tells why.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.socket.write_all(bytes).is_ok() {
            self.shared
                .bytes_sent
                .fetch_add(bytes.len() as u64, Relaxed);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Wire {
    fn try_clone(&self) -> io::Result<Self> {
        Self::new(
            self.socket.try_clone()?,
            self.name.clone(),
            self.timeout,
            Arc::clone(&self.shared),
        )
    }

    /// It always blocks, as timely wants.
    fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        let _ = self.socket.shutdown(how);
        Ok(())
    }
}
