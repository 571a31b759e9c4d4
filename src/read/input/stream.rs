//! Where bytes come from.

use std::fs::File;
use std::io::{self, Read};

use crate::machine::file::CAN_READ_AT;

/// An open input.
pub enum Stream {
    /// A regular file, which threads can read at any offset.
    File(File),
    /// A pipe or a terminal, which may keep its reader waiting.
    Pipe(File),
    /// A caller's reader, or a decoder.
    Other(Box<dyn Read + Send>),
}

impl Stream {
    pub fn other(reader: impl Read + Send + 'static) -> Self {
        Self::Other(Box::new(reader))
    }
}

impl From<File> for Stream {
    fn from(file: File) -> Self {
        if CAN_READ_AT && file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            Self::File(file)
        } else {
            Self::Pipe(file)
        }
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::File(file) | Self::Pipe(file) => file.read(buffer),
            Self::Other(reader) => reader.read(buffer),
        }
    }
}
