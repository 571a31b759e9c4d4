//! An input under examination. Each part is looked at when a sign first asks, so a pipe is not waited for in vain.

use super::clues::Clues;
use super::head::Head;
use super::rows::{self, Table};
use super::signs::{OTHERWISE, SIGNS, Test, Verdict};
use crate::error::{Error, Result};
use crate::read::formats::edges::Edges;
use crate::read::input::source::Source;

pub struct Probe<'a> {
    pub source: &'a mut Source,
    pub clues: &'a Clues,
    head: Option<Head>,
    table: Option<Table>,
    /// The input as an edge list, if it has been read so. No reader but this can follow.
    edges: Option<Box<Edges>>,
}

impl<'a> Probe<'a> {
    pub fn new(source: &'a mut Source, clues: &'a Clues) -> Self {
        Self {
            source,
            clues,
            head: None,
            table: None,
            edges: None,
        }
    }

    /// The verdict of the first sign that the input shows.
    pub fn verdict(&mut self) -> Result<&'static Verdict> {
        for (test, verdict) in SIGNS {
            if self.passes(test)? {
                return Ok(verdict);
            }
        }
        Ok(&OTHERWISE)
    }

    fn passes(&mut self, test: &Test) -> Result<bool> {
        Ok(match test {
            Test::Begins(prefixes) => self.head()?.begins(prefixes),
            Test::FirstLine(test) => self.head()?.lines.last().is_some_and(test),
            Test::Named(extensions) => extensions.contains(&self.clues.extension.as_str()),
            Test::Rows(test) => test(self.table()?),
            Test::Shows(test) => test(self)?,
        })
    }

    pub fn head(&mut self) -> Result<&Head> {
        let head = match self.head.take() {
            Some(head) => head,
            None => self.source.look(Head::read)?,
        };
        Ok(self.head.insert(head))
    }

    pub fn table(&mut self) -> Result<&Table> {
        let table = match self.table.take() {
            Some(table) => table,
            None => {
                // The head is kept as it is before a line that states the separator is consumed.
                self.head()?;
                rows::examine(self.source, self.clues)?
            }
        };
        Ok(self.table.insert(table))
    }

    /// A reader of the input as an edge list, which the user or the name may have `declared` it.
    pub fn take_edges(&mut self, is_declared: bool) -> Result<Box<Edges>> {
        if let Some(edges) = self.edges.take() {
            return Ok(edges);
        }
        let mut dialect = self.table()?.dialect.clone();
        dialect.is_declared = is_declared;
        Ok(Edges::new(dialect, &self.clues.request, &self.source.limits).into())
    }

    /// Reads the whole input as an edge list.
    pub fn read_edges(&mut self) -> Result<&Edges> {
        let mut edges = self.take_edges(false)?;
        edges.read_all(self.source)?;
        Ok(self.edges.insert(edges))
    }

    /// Shows the line that a verdict rests on: the first row if rows were examined, or else the first line.
    pub fn blame(&self, error: Error) -> Error {
        let first_row = self.table.as_ref().and_then(|table| table.rows().first());
        let first_line = self.head.as_ref().and_then(|head| head.lines.last());
        match (first_row, first_line) {
            (Some(row), _) => row.span().blame(error),
            (None, Some(line)) => line.span().blame(error),
            (None, None) => error,
        }
    }
}

/// Whether the user has chosen columns of rows that have any. A contest file has none.
pub fn has_chosen_columns(probe: &mut Probe) -> Result<bool> {
    let is_chosen = probe.clues.request.columns.is_some() && !probe.clues.is_named_as_contest();
    Ok(is_chosen && !probe.table()?.could_be_contest())
}

pub fn has_a_stated_header(probe: &mut Probe) -> Result<bool> {
    Ok(probe.clues.header == Some(true))
}
