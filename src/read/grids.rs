//! The grids of one input: decides its format once, then yields them as they are read.

use super::contest::Contest;
use super::{Format, Opened, Reader, no_board};
use crate::board::Grid;
use crate::error::{Error, Result};

/// The grids of one input, in order. The first error ends them.
pub struct Grids {
    pub(super) opened: Opened,
    first: Option<Grid>,
    rest: Option<Contest>,
}

impl Grids {
    /// The format in which the input is read.
    pub fn format(&self) -> Format {
        Format::Contest
    }

    pub(crate) fn start(reader: &Reader, mut opened: Opened) -> Result<Self> {
        if let Some(format @ Format::Edges) = reader.format {
            return Err(Error::input(format!("{format} is a format for graphs, not for grids")));
        }
        let rest = Contest::start(&mut opened.source).map_err(|error| opened.blame(error))?;
        let mut grids = Self { opened, first: None, rest: Some(rest) };
        grids.first = Some(grids.next().unwrap_or_else(|| Err(grids.opened.blame(no_board())))?);
        Ok(grids)
    }

    /// Reads as a contest's judge does.
    pub(crate) fn for_judge(opened: Opened) -> Self {
        Self { opened, first: None, rest: Some(Contest::JUDGE) }
    }
}

impl Iterator for Grids {
    type Item = Result<Grid>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.first.take().map(Ok).or_else(|| self.rest.as_mut()?.grid(&mut self.opened.source).transpose());
        if !matches!(next, Some(Ok(_))) {
            self.rest = None;
        }
        next.map(|next| next.map_err(|error| self.opened.blame(error)))
    }
}
