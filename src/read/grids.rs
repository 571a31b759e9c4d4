//! The grids of one input: decides its format once, then yields them as they are read.

use super::detect::{self, Clues, Detected};
use super::formats::refusal::no_board_in;
use super::formats::{Format, GridReader, Notes};
use super::input::source::{MAX_LOOKAHEAD, Source};
use super::opened::Opened;
use crate::board::Grid;
use crate::error::{ErrorKind, Result};

/// Follows the refusal of an input that shows no treasure, and so may well be another kind of board.
const WHAT_A_GRID_IS: &str = ". This game is played on a grid, not on a maze or a graph: \
    a grid is rows of whole numbers, with 0 for an empty cell, a stone's points, and -1 for a treasure";

/// The grids of one input, in order. The first error ends them.
pub struct Grids {
    pub(super) opened: Opened,
    format: Format,
    /// A board that was read to see that there is one.
    first: Option<Grid>,
    /// The reader of the other boards, until they end.
    rest: Option<Box<dyn GridReader>>,
    pub(super) notes: Notes,
}

impl Grids {
    /// The format in which the input is read.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Decides the format, and fails unless the first board is sound.
    pub(super) fn start(mut opened: Opened, clues: &Clues) -> Result<Self> {
        let mut notes = Notes::default();
        let no_board = no_board_in(&opened.source);
        let is_unlike_a_grid = shows_no_treasure(&opened.source);
        let read = opened.read(|source| {
            let mut detected = detect::grids(source, clues, &mut notes)?;
            let first = detected.reader.next_grid(source, &mut notes)?;
            Ok((detected, first.ok_or(no_board)?))
        });
        let (Detected { format, reader }, first) = read.map_err(|error| match error.kind() {
            ErrorKind::Input if is_unlike_a_grid => error.suffixed(WHAT_A_GRID_IS),
            _ => error,
        })?;
        Ok(Self {
            opened,
            format,
            first: Some(first),
            rest: Some(reader),
            notes,
        })
    }

    /// Reads with a judge's reader, which may find no board at all.
    pub(super) fn for_judge(opened: Opened, reader: Box<dyn GridReader>) -> Self {
        Self {
            opened,
            format: Format::Contest,
            first: None,
            rest: Some(reader),
            notes: Notes::default(),
        }
    }
}

/// Whether the start of the input, as far as it is at hand, has some text but no -1.
fn shows_no_treasure(source: &Source) -> bool {
    let ready = source.ready();
    let start = &ready[..ready.len().min(MAX_LOOKAHEAD as usize)];
    !start.trim_ascii().is_empty() && memchr::memmem::find(start, b"-1").is_none()
}

impl Iterator for Grids {
    type Item = Result<Grid>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(first) = self.first.take() {
            return Some(Ok(first));
        }
        let reader = self.rest.as_mut()?;
        let notes = &mut self.notes;
        let next = self.opened.read(|source| reader.next_grid(source, notes));
        if !matches!(next, Ok(Some(_))) {
            self.rest = None;
        }
        next.transpose()
    }
}
