//! The lines above a board that are passed over.

use std::fmt;

/// The first and the last of them. It is shown as "line 1" or "lines 1 to 3".
#[derive(Clone, Copy)]
pub struct Title {
    pub first: u64,
    pub last: u64,
}

impl Title {
    /// The title on these lines, which ascend, if there are any.
    pub fn on(lines: impl IntoIterator<Item = u64>) -> Option<Self> {
        let mut lines = lines.into_iter();
        let first = lines.next()?;
        let last = lines.last().unwrap_or(first);
        Some(Self { first, last })
    }

    pub fn note(self) -> String {
        let verb = if self.first == self.last { "is" } else { "are" };
        format!("{self} {verb} left out, as a title")
    }
}

impl fmt::Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.first == self.last {
            return write!(f, "line {}", self.first);
        }
        write!(f, "lines {} to {}", self.first, self.last)
    }
}
