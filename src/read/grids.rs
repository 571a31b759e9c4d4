//! The grids of one input: decides its format once, then yields them as they are read.

use super::detect::{self, Clues, Detected};
use super::formats::contest::Contest;
use super::formats::refusal::no_board;
use super::formats::{Format, GridReader};
use super::opened::Opened;
use crate::board::Grid;
use crate::error::Result;

/// The grids of one input, in order. The first error ends them.
pub struct Grids {
    pub(super) opened: Opened,
    format: Format,
    /// A board that was read to see that there is one.
    first: Option<Grid>,
    /// The reader of the other boards, until they end.
    rest: Option<Box<dyn GridReader>>,
}

impl Grids {
    /// The format in which the input is read.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Decides the format, and fails unless the first board is sound.
    pub(super) fn start(mut opened: Opened, clues: &Clues) -> Result<Self> {
        let Detected { format, mut reader } = opened.read(|source| detect::grids(source, clues))?;
        let first = opened.read(|source| reader.next_grid(source)?.ok_or_else(no_board))?;
        Ok(Self {
            opened,
            format,
            first: Some(first),
            rest: Some(reader),
        })
    }

    /// Reads as a contest's judge does.
    pub(crate) fn for_judge(opened: Opened) -> Self {
        Self {
            opened,
            format: Format::Contest,
            first: None,
            rest: Some(Box::new(Contest::for_judge())),
        }
    }
}

impl Iterator for Grids {
    type Item = Result<Grid>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(first) = self.first.take() {
            return Some(Ok(first));
        }
        let reader = self.rest.as_mut()?;
        let next = self.opened.read(|source| reader.next_grid(source));
        if !matches!(next, Ok(Some(_))) {
            self.rest = None;
        }
        next.transpose()
    }
}
