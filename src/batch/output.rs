//! Where a batch puts its answers. However long they are, it holds a bounded part of them.

use std::io::{self, Write};

use crate::error::{Error, Result};

/// The bytes that are gathered before they are passed on, where they can be.
const CHUNK: usize = 1 << 18;

/// Takes the parts of the output, in order.
pub type Commit<'a, Part> = &'a mut (dyn FnMut(Part) -> Result<()> + Send);

/// The answers of one batch that are not committed yet.
pub struct Output<'a, Part> {
    pub part: Part,
    max_bytes: usize,
    /// Only a batch whose turn it is has this.
    commit: Option<Commit<'a, Part>>,
}

impl<'a, Part: Default> Output<'a, Part> {
    /// The output of a batch that follows all committed ones, so that it can be passed on as it grows.
    pub(super) fn streamed(commit: Commit<'a, Part>) -> Self {
        Self {
            part: Part::default(),
            max_bytes: CHUNK,
            commit: Some(commit),
        }
    }

    /// The output of a batch that has to wait for its turn. Writing more than `max_bytes` meets a limit.
    pub(super) fn buffered(max_bytes: usize) -> Self {
        Self {
            part: Part::default(),
            max_bytes,
            commit: None,
        }
    }

    /// Commits what has been gathered.
    pub(super) fn pass_on(&mut self) -> Result<()> {
        match &mut self.commit {
            Some(commit) => commit(std::mem::take(&mut self.part)),
            None => Err(Error::limit(
                "the answers are too long to wait for their turn",
            )),
        }
    }
}

impl Output<'_, Vec<u8>> {
    #[cold]
    fn write_in_chunks(&mut self, bytes: &[u8]) -> Result<()> {
        for chunk in bytes.chunks(CHUNK) {
            self.pass_on()?;
            self.part.extend_from_slice(chunk);
        }
        Ok(())
    }
}

impl Write for Output<'_, Vec<u8>> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes)?;
        Ok(bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.part.len() + bytes.len() > self.max_bytes {
            return self.write_in_chunks(bytes).map_err(io::Error::other);
        }
        self.part.extend_from_slice(bytes);
        Ok(())
    }

    /// When a part is committed is the scheduler's business.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
