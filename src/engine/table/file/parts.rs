//! A file as parts, each of which is checked whenever it is read.

use std::fs::File;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::machine::file::{read_exact_at, write_all_at};

/// Where some bytes are, and their CRC-32.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub offset: u64,
    pub len: u32,
    pub checksum: u32,
}

impl Part {
    pub fn end(self) -> u64 {
        self.offset.saturating_add(self.len.into())
    }
}

/// An open file. Its errors name it.
#[derive(Debug)]
pub struct Parts {
    file: File,
    name: String,
}

impl Parts {
    pub fn new(file: File, path: &Path) -> Self {
        let name = path.display().to_string();
        Self { file, name }
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// Writes a part at `end`, and moves that past it.
    pub fn append(&self, end: &mut u64, bytes: &[u8]) -> Result<Part> {
        let Ok(len) = u32::try_from(bytes.len()) else {
            let error = Error::limit("the limit of 4 GiB for a table's directory was reached");
            return Err(self.named(error));
        };
        write_all_at(&self.file, bytes, *end).map_err(|error| self.named(error))?;
        let part = Part {
            offset: *end,
            len,
            checksum: crc32fast::hash(bytes),
        };
        *end = part.end();
        Ok(part)
    }

    /// Replaces `bytes` by a part. The caller has made sure that its length is sane.
    pub fn read(&self, part: Part, bytes: &mut Vec<u8>) -> Result<()> {
        bytes.resize(part.len as usize, 0);
        match read_exact_at(&self.file, bytes, part.offset) {
            Ok(()) if crc32fast::hash(bytes) == part.checksum => Ok(()),
            Ok(()) => Err(self.damaged(part, "fails its checksum")),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                Err(self.damaged(part, "is cut short"))
            }
            Err(error) => Err(self.named(error)),
        }
    }

    /// The error for a part that has this `fault`.
    pub fn damaged(&self, part: Part, fault: &str) -> Error {
        let offset = part.offset;
        let cause = format!("the table is damaged: the part at byte {offset} {fault}");
        self.named(Error::input(cause))
    }

    pub fn named(&self, error: impl Into<Error>) -> Error {
        error.into().in_file(&self.name)
    }
}
