//! Mazes as a judge's solution reads them with `scanf`: `rows columns`, and then a word for each row.

use super::header::Size;
use super::rows::Rows;
use super::separator::Separator;
use crate::board::{EdgeList, MazeBuilder};
use crate::error::{Error, Result, quoted};
use crate::read::formats::refusal::{claimed, lacks_its_numbers};
use crate::read::formats::{GraphReader, Notes, Request};
use crate::read::input::number::is_digits;
use crate::read::input::source::Source;
use crate::read::input::span::Span;

/// The only wall, even in a maze that has none.
const WALL: char = '#';

/// What a statement says of its mazes.
#[derive(Clone, Copy)]
pub struct JudgedMazes {
    /// The marks of which a maze has exactly one each. They are ASCII, and there is one at least.
    pub single_marks: &'static str,
}

impl GraphReader for JudgedMazes {
    fn next_graph(
        &mut self,
        source: &mut Source,
        _: &Request,
        _: &mut Notes,
    ) -> Result<Option<EdgeList>> {
        if !source.skip_space()? {
            return Ok(None);
        }
        let size = read_size(source)?;
        let at_its_size = |error: Error| error.at_line(size.line);
        MazeBuilder::afford(size.rows, size.columns, 0, &source.limits).map_err(at_its_size)?;

        let mut rows = Rows {
            maze: MazeBuilder::new(size.columns as usize, &[WALL], &source.limits),
            separator: Separator::Nothing,
            size: Some(size),
            digits_are_cells: false,
            ends_in_spaces: false,
        };
        let mut singles = Vec::from_iter(self.single_marks.bytes().map(SingleMark::new));
        for _ in 0..size.rows {
            let Some(row) = source.word()? else {
                return Err(source.cut_short(rows.too_few(size)));
            };
            // It is the size of the next maze.
            if is_digits(row.text()) {
                return Err(row.fault(rows.too_few(size)));
            }
            rows.push(&row)?;
            for single in &mut singles {
                single.find_in(&row)?;
            }
        }
        source.skip_line_end();
        for single in &singles {
            single.require().map_err(at_its_size)?;
        }
        Ok(Some(rows.maze.finish().map_err(at_its_size)?.into()))
    }
}

fn read_size(source: &mut Source) -> Result<Size> {
    let rows = read_side(source, "the number of rows")?;
    let columns = read_side(source, "the number of columns")?;
    Ok(Size {
        rows,
        columns,
        line: source.line_number(),
    })
}

fn read_side(source: &mut Source, what: &str) -> Result<u64> {
    let Some(token) = source.token()? else {
        return Err(source.cut_short(format!("the input ends where {what} should be")));
    };
    match claimed(&token, what).map_err(|error| lacks_its_numbers(error, &token))? {
        0 => Err(token.fault(format!("{what} must be at least 1"))),
        side => Ok(side),
    }
}

/// A mark that one cell of a maze must hold, and no other.
struct SingleMark {
    mark: u8,
    /// The line on which it has been found.
    line: Option<u64>,
}

impl SingleMark {
    fn new(mark: u8) -> Self {
        Self { mark, line: None }
    }

    fn find_in(&mut self, row: &Span) -> Result<()> {
        for place in memchr::memchr_iter(self.mark, row.text()) {
            if let Some(first) = self.line {
                let mark = quoted([self.mark]);
                let cause =
                    format!("a maze has exactly one {mark}, and line {first} has it already");
                return Err(row.part(&row.text()[place..=place]).fault(cause));
            }
            self.line = Some(row.line);
        }
        Ok(())
    }

    fn require(&self) -> Result<()> {
        if self.line.is_none() {
            let mark = quoted([self.mark]);
            let cause = format!("a maze has exactly one {mark}, but this one has none");
            return Err(Error::input(cause));
        }
        Ok(())
    }
}
