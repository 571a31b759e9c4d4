//! The moves between unfinished positions, as the forward pass leaves them. A position's id is its place in the set.
//!
//! Moves into finished positions, and out of wins in 1, are used on the spot and not kept. What remains costs 4 bytes
//! an edge and 4 a position.

use super::settle::Cell;
use crate::board::Arcs;
use crate::error::Result;
use crate::machine::buffer::reserve;
use crate::machine::set::BLOCK;
use crate::machine::threads;
use crate::value::Outcome;

/// What each list of the set holds.
pub const KINDS: [Option<Outcome>; 4] = [
    None,
    Some(Outcome::Loss),
    Some(Outcome::Draw),
    Some(Outcome::Win),
];

/// A move: twice the next position's place, plus 1 if the turn is kept; and twice its list, plus the same.
pub type Link = (u32, u32);

/// One thread's positions, in the order in which it explored them.
#[derive(Default)]
pub struct Links {
    /// Each position's value if that is plain already, or else how many edges it has.
    cells: Vec<Cell>,
    /// The first halves of their links.
    edges: Vec<u32>,
    /// Where positions with consecutive ids begin: the id, the cell and the edge.
    runs: Vec<[usize; 3]>,
}

/// Positions with consecutive ids.
pub struct Run<'a> {
    pub first: usize,
    pub cells: &'a [Cell],
    pub edges: &'a [u32],
}

impl Links {
    /// Adds the positions from the id `first` on, which have `counts` of the `links` each.
    #[inline(always)]
    pub fn add(&mut self, first: usize, counts: &[u32], mut links: &[Link]) -> Result<()> {
        const WINNING: u32 = 1 << 2 | 1 << 7;
        const DRAWING: u32 = 1 << 4 | 1 << 5;
        let Self { cells, edges, runs } = self;
        reserve(cells, counts.len()).and(reserve(edges, links.len()))?;
        if !runs.last().is_some_and(|&[id, cell, _]| {
            id + cells.len() - cell == first && !first.is_multiple_of(BLOCK)
        }) {
            runs.push([first, cells.len(), edges.len()]);
        }
        let (before, mut kept) = (edges.len(), 0);
        edges.resize(before + links.len(), 0);
        let room = &mut edges[before..];
        for &count in counts {
            let (start, mut seen) = (kept, 0);
            for &(edge, kind) in links.split_off(..count as usize).unwrap_or_default() {
                room[kept] = edge;
                kept += usize::from(kind < 2);
                seen |= 1u32.wrapping_shl(kind);
            }
            let (won, edges) = (seen & WINNING != 0, (kept - start) as u32);
            let lost = (edges == 0) & (seen & DRAWING == 0);
            let cell = std::hint::select_unpredictable(
                lost,
                Cell::settled(Outcome::Loss, count.min(1)),
                Cell::open(edges, seen & DRAWING != 0),
            );
            cells.push(std::hint::select_unpredictable(
                won,
                Cell::settled(Outcome::Win, 1),
                cell,
            ));
            kept = std::hint::select_unpredictable(won, start, kept);
        }
        edges.truncate(before + kept);
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn bytes(&self) -> usize {
        4 * (self.cells.len() + self.edges.len()) + size_of_val(&self.runs[..])
    }

    /// The runs of all threads, by id.
    pub fn runs(all: &[Self]) -> Vec<Run<'_>> {
        let mut runs = Vec::new();
        for links in all {
            let (mut cells, mut edges) = (&links.cells[..], &links.edges[..]);
            for &[first, cell, edge] in links.runs.iter().rev() {
                runs.push(Run {
                    first,
                    cells: &cells[cell..],
                    edges: &edges[edge..],
                });
                (cells, edges) = (&cells[..cell], &edges[..edge]);
            }
        }
        runs.sort_unstable_by_key(|run| run.first);
        runs
    }
}

/// Every edge turned round: from the next position to twice the one before it, plus 1 if the turn is kept.
pub struct Backwards<'a>(pub &'a [Run<'a>]);

impl Arcs for Backwards<'_> {
    fn len(&self) -> usize {
        self.0.iter().map(|run| run.edges.len()).sum()
    }

    fn is_local(&self) -> bool {
        false
    }

    #[inline(always)]
    fn list(&self, part: usize, parts: usize, mut sink: impl FnMut(u32, u32)) {
        for &Run {
            first,
            cells,
            mut edges,
        } in &self.0[threads::share(self.0.len(), part, parts)]
        {
            for (id, cell) in (first as u32..).zip(cells) {
                for edge in edges.split_off(..cell.edges() as usize).unwrap_or_default() {
                    sink(edge / 2, 2 * id + edge % 2);
                }
            }
        }
    }
}
