//! How a graph holds its edges. A solver's hot loop matches on that once; all other code asks for one row at a time.

use std::ops::Deref;
use std::sync::Arc;

use super::Csr;
use super::maze::{Beside, Maze};

#[derive(Clone, Debug)]
pub(crate) enum Links {
    /// Compressed rows of neighbours.
    Rows(Csr),
    /// A bit a cell. Every edge goes both ways.
    Maze(Arc<Maze>),
}

/// The other ends of a vertex's edges, as they were listed. It is used as a slice.
pub(crate) enum Row<'a> {
    Listed(&'a [u32]),
    Beside(Beside),
}

impl Links {
    /// The number of vertices.
    #[inline(always)]
    pub fn len(&self) -> usize {
        match self {
            Self::Rows(csr) => csr.len(),
            Self::Maze(maze) => maze.vertex_count(),
        }
    }

    #[inline(always)]
    pub fn row(&self, vertex: u32) -> Row<'_> {
        match self {
            Self::Rows(csr) => Row::Listed(csr.row(vertex)),
            Self::Maze(maze) => Row::Beside(maze.beside(vertex)),
        }
    }

    /// The memory that the edges hold.
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Rows(csr) => csr.bytes(),
            Self::Maze(maze) => maze.bytes(),
        }
    }
}

impl Deref for Row<'_> {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        match self {
            Self::Listed(row) => row,
            Self::Beside(beside) => beside.as_slice(),
        }
    }
}
