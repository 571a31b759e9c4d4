//! A count of cases, and then so many boards of any format. As a judge's solution does, it reads no more than those.

use super::refusal::{lacks_its_numbers, no_board};
use super::{GraphReader, GridReader, Notes, Request};
use crate::board::{EdgeList, Grid};
use crate::error::{Result, count};
use crate::read::input::source::Source;

pub struct Counted<R> {
    reader: R,
    /// The count, once it is read.
    cases: Option<u64>,
    done: u64,
}

impl<R> Counted<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            cases: None,
            done: 0,
        }
    }

    /// What `read` makes of the next case, if one is due.
    fn next<Board>(
        &mut self,
        source: &mut Source,
        notes: &mut Notes,
        read: impl FnOnce(&mut R, &mut Source, &mut Notes) -> Result<Option<Board>>,
    ) -> Result<Option<Board>> {
        let cases = self.cases(source)?;
        let announced = || format!("the input announces {}", count(cases, "case"));
        if self.done == cases {
            if source.skip_space()? {
                let line = source.line_number();
                notes.say("surplus", || {
                    format!("{}, so all from line {line} on is left out", announced())
                });
            }
            return Ok(None);
        }
        let Some(board) = read(&mut self.reader, source, notes)? else {
            let cause = format!("{}, but ends after {}", announced(), self.done);
            return Err(source.cut_short(cause));
        };
        self.done += 1;
        Ok(Some(board))
    }

    fn cases(&mut self, source: &mut Source) -> Result<u64> {
        if let Some(cases) = self.cases {
            return Ok(cases);
        }
        let token = source.token()?.ok_or_else(no_board)?;
        let cases = token.natural("the number of cases");
        let cases = cases.map_err(|error| lacks_its_numbers(error, &token))?;
        self.cases = Some(cases);
        Ok(cases)
    }
}

impl<R: GraphReader> GraphReader for Counted<R> {
    fn next_graph(
        &mut self,
        source: &mut Source,
        request: &Request,
        notes: &mut Notes,
    ) -> Result<Option<EdgeList>> {
        self.next(source, notes, |reader, source, notes| {
            reader.next_graph(source, request, notes)
        })
    }

    fn header_vertex(&self) -> Option<u32> {
        self.reader.header_vertex()
    }
}

impl<R: GridReader> GridReader for Counted<R> {
    fn next_grid(&mut self, source: &mut Source, notes: &mut Notes) -> Result<Option<Grid>> {
        self.next(source, notes, R::next_grid)
    }
}
