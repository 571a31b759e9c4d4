//! A board of either kind, for code that serves every game.

use std::sync::Arc;

use super::{Graph, Grid};
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardKind {
    Graph,
    Grid,
}

/// A borrowed board.
#[derive(Clone, Copy, Debug)]
pub enum Board<'a> {
    /// Vertices and edges.
    Graph(&'a Graph),
    /// Rows of cells.
    Grid(&'a Grid),
}

impl<'a> Board<'a> {
    /// The board, for a game that needs a graph.
    pub fn graph(self) -> Result<&'a Graph> {
        match self {
            Self::Graph(graph) => Ok(graph),
            Self::Grid(_) => Err(Error::input("this game is played on a graph")),
        }
    }

    /// The board, for a game that needs a grid.
    pub fn grid(self) -> Result<&'a Grid> {
        match self {
            Self::Grid(grid) => Ok(grid),
            Self::Graph(_) => Err(Error::input("this game is played on a grid")),
        }
    }

    /// The memory that the board holds.
    pub(crate) fn bytes(self) -> u64 {
        match self {
            Self::Graph(graph) => graph.bytes(),
            Self::Grid(grid) => grid.bytes(),
        }
    }
}

/// An owned board, which is cheap to clone.
#[derive(Clone, Debug)]
pub enum SharedBoard {
    /// Vertices and edges.
    Graph(Arc<Graph>),
    /// Rows of cells.
    Grid(Arc<Grid>),
}

impl SharedBoard {
    /// The board, borrowed.
    pub fn view(&self) -> Board<'_> {
        match self {
            Self::Graph(graph) => Board::Graph(graph),
            Self::Grid(grid) => Board::Grid(grid),
        }
    }
}

impl From<Graph> for SharedBoard {
    fn from(graph: Graph) -> Self {
        Self::Graph(Arc::new(graph))
    }
}

impl From<Grid> for SharedBoard {
    fn from(grid: Grid) -> Self {
        Self::Grid(Arc::new(grid))
    }
}
