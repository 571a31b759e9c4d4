//! The grids of one input: decides its format once, then yields them as they are read.

use crate::board::Grid;
use crate::error::{Error, Result};
use crate::read::Format;
use crate::read::Opened;
use crate::read::Reader;
use crate::read::formats::contest::{Contest, LOOK};
use crate::read::formats::matrix::{Matrix, first_rows};
use crate::read::input::row::Separator;
use crate::read::input::source::Source;
use crate::read::input::span::natural;
use crate::read::no_board;

/// The grids of one input, in order. The first error ends them.
pub struct Grids {
    pub(super) opened: Opened,
    format: Format,
    /// A board that was read to see that there is one.
    first: Option<Grid>,
    rest: Rest,
}

enum Rest {
    Nothing,
    Contest(Contest),
    Matrix(Box<Matrix>),
}

impl Grids {
    /// The format in which the input is read.
    pub fn format(&self) -> Format {
        self.format
    }

    pub(crate) fn start(reader: &Reader, opened: Opened) -> Result<Self> {
        let mut grids = Self {
            opened,
            format: Format::Contest,
            first: None,
            rest: Rest::Nothing,
        };
        grids
            .decide(reader)
            .map_err(|error| grids.opened.blame(error))?;
        Ok(grids)
    }

    /// Reads as a contest's judge does.
    pub(crate) fn for_judge(opened: Opened) -> Self {
        Self {
            opened,
            format: Format::Contest,
            first: None,
            rest: Rest::Contest(Contest::JUDGE),
        }
    }

    fn decide(&mut self, reader: &Reader) -> Result<()> {
        let (extension, source) = (self.opened.extension(), &mut self.opened.source);
        self.format = match reader.format {
            Some(format) => format,
            None if reader.header.is_some() => Format::Matrix,
            None if extension == "in" || is_contest(source)? => Format::Contest,
            None => Format::Matrix,
        };
        self.rest = match self.format {
            Format::Contest => {
                let contest = Contest::start(source)?;
                self.opened.counted = contest.left.is_some();
                Rest::Contest(contest)
            }
            Format::Matrix => Rest::Matrix(Matrix::start(source, reader.header)?.into()),
            format => {
                return Err(Error::input(format!(
                    "{format} is a format for graphs, not for grids"
                )));
            }
        };
        self.first = Some(self.next().ok_or_else(no_board)??);
        Ok(())
    }
}

fn is_contest(source: &mut Source) -> Result<bool> {
    // A row too long for a matrix can only be a contest file on one line.
    let Ok((separator, rows)) = first_rows(source) else {
        return Ok(source.ready().len() > 1 << 24);
    };
    let widths = [0, 1].map(|index| rows.get(index).map(|row| row.len()));
    Ok(match widths {
        _ if separator != Separator::Spaces
            || !rows.first().is_some_and(|row| row.is_numeric()) =>
        {
            false
        }
        [Some(2), Some(next)] if next != 2 => true,
        [Some(1), Some(2..)] => true,
        [first, _] => source.look(|source| fits_blocks(source, first == Some(2))),
    })
}

/// Whether the numbers fit blocks of `N M` and N·M cells. After a `narrow` first row of two numbers, a wider row
/// settles it too, since no matrix has both. Where the look ends first, the blocks so far must each hold a treasure.
fn fits_blocks(source: &mut Source, narrow: bool) -> bool {
    let (mut bound, mut left, mut header) = (u64::MAX, 0u64, Vec::new());
    let (mut line, mut width, mut treasure, mut sound) = (0, 0, false, true);
    while source.position() < bound {
        let Ok(token) = source.token() else {
            return false;
        };
        let Some(token) = token else {
            return left == 0 && matches!(header[..], [] | [0, 0]) && bound < u64::MAX;
        };
        width = if std::mem::replace(&mut line, token.line) == token.line {
            width + 1
        } else {
            1
        };
        match (natural(token.text()), left) {
            _ if narrow && width > 2 => return true,
            (Some(number), 0) => header.push(number),
            (Some(_), _) => left -= 1,
            (None, 1..) if token.text() == b"-1" => (left, treasure) = (left - 1, true),
            (None, _) => return false,
        }
        match header[..] {
            [] if left == 0 => {
                sound &= std::mem::take(&mut treasure);
                bound = bound.min(source.position() + LOOK);
            }
            [] | [_] | [0, 0] => {}
            [rows @ (1..), columns @ (1..)] => {
                (left, header) = (rows.saturating_mul(columns), Vec::new())
            }
            _ => return false,
        }
    }
    sound
}

impl Iterator for Grids {
    type Item = Result<Grid>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = match (self.first.take(), &mut self.rest) {
            (Some(grid), _) => Ok(Some(grid)),
            (None, Rest::Nothing) => Ok(None),
            (None, Rest::Contest(contest)) => contest.grid(&mut self.opened.source),
            (None, Rest::Matrix(matrix)) => matrix.grid(&mut self.opened.source),
        };
        if !matches!(next, Ok(Some(_))) {
            self.rest = Rest::Nothing;
        }
        next.map_err(|error| self.opened.blame(error)).transpose()
    }
}
