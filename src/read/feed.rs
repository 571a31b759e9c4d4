//! Boards of either kind, in entries that one thread reads and another may solve.

use super::Span;
use super::{Format, Graphs, Grids, Lines, Opened, Uniform};
use crate::board::{Board, EdgeList, Grid};
use crate::error::Result;
use crate::limits::Limits;

/// Work is counted in vertices, edges and cells. So many bytes of graph6 count as one.
const BYTES: usize = 4;

pub enum Feed {
    Graphs(Box<Graphs>),
    Grids(Box<Grids>),
}

/// Boards as far as the reading thread takes them. One board comes with its text, if that is kept.
pub enum Entry {
    Graph(EdgeList, Vec<u8>),
    Grid(Grid, Vec<u8>),
    Lines(Lines),
}

/// What is done with a board and its text.
pub type Visit<'a> = &'a mut dyn FnMut(Board, &[u8]) -> Result<()>;

impl Entry {
    pub fn uniform(&self) -> Option<Uniform<'_>> {
        if let Self::Lines(lines) = self {
            lines.uniform()
        } else {
            None
        }
    }

    /// Visits each board. Edges are `directed` unless their direction is stated.
    pub fn each(&self, directed: bool, limits: &Limits, visit: Visit) -> Result<()> {
        match self {
            Self::Graph(list, text) => visit(Board::Graph(&list.build(directed, limits)?), text),
            Self::Grid(grid, text) => visit(Board::Grid(grid), text),
            Self::Lines(lines) => lines
                .spans()
                .try_for_each(|line| lines.visit(&line, limits, visit)),
        }
    }
}

impl Lines {
    pub fn visit(&self, line: &Span, limits: &Limits, visit: Visit) -> Result<()> {
        let Some(list) = self.decode(line, limits)? else {
            return Ok(());
        };
        let visited = list
            .build(false, limits)
            .and_then(|graph| visit(Board::Graph(&graph), line.text()));
        visited.map_err(|error| error.at_line(line.line))
    }
}

impl Feed {
    pub fn format(&self) -> Format {
        match self {
            Self::Graphs(graphs) => graphs.format(),
            Self::Grids(grids) => grids.format(),
        }
    }

    fn opened(&mut self) -> &mut Opened {
        match self {
            Self::Graphs(graphs) => &mut graphs.opened,
            Self::Grids(grids) => &mut grids.opened,
        }
    }

    /// The next entry, and the work in it.
    pub fn next(&mut self, quota: usize) -> Result<Option<(Entry, usize)>> {
        Ok(match self {
            Self::Graphs(graphs) if graphs.format() == Format::Graph6 => {
                let lines = Lines::read(&mut graphs.opened.source, quota * BYTES, graphs.directed);
                lines
                    .map_err(|error| graphs.opened.blame(error))?
                    .map(|lines| {
                        let work = lines.bytes() / BYTES;
                        (Entry::Lines(lines), work)
                    })
            }
            _ => self.one()?,
        })
    }

    /// The next board by itself, and the work in it.
    pub fn one(&mut self) -> Result<Option<(Entry, usize)>> {
        Ok(match self {
            Self::Graphs(graphs) => graphs.next_list()?.map(|list| {
                let work = list.vertex_count() + list.edge_count();
                (Entry::Graph(list, graphs.opened.text()), work)
            }),
            Self::Grids(grids) => grids.next().transpose()?.map(|grid| {
                let work = grid.cells.bytes.len();
                (Entry::Grid(grid, grids.opened.text()), work)
            }),
        })
    }

    /// Whether the next entry may have to be waited for.
    pub fn may_wait(&mut self) -> bool {
        let is_lines = self.format() == Format::Graph6;
        let source = &self.opened().source;
        !source.has_line() || !is_lines && source.ready().len() < 256
    }

    /// Whether the next entry has to come from a pipe that has fallen silent.
    pub fn is_starved(&mut self) -> bool {
        self.opened().source.is_starved()
    }

    /// What errors call the input.
    pub fn name(&mut self) -> Option<String> {
        self.opened().name.clone()
    }

    pub fn limits(&mut self) -> Limits {
        self.opened().source.limits.clone()
    }
}
