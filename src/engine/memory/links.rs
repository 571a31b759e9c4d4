//! The moves between unfinished positions, as the forward pass leaves them. A position's id is its place in the set.
//!
//! Moves into finished positions, and out of wins in 1, are used on the spot and not kept. What remains costs 4 bytes
//! an edge and 4 a position.
//!
//! A scored game keeps every move, with its gain. Where there is none, the last margin is the gain of an edge to the end.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::gains::{Gains, Width};
use crate::board::Arcs;
use crate::engine::cell::Cell;
use crate::error::Result;
use crate::machine::buffer::reserve;
use crate::machine::set::{BLOCK, List, Slot};
use crate::machine::threads;
use crate::value::Outcome;

/// The id of the position at the far end of a move, and in the lowest bit whether the move keeps the turn.
#[derive(Clone, Copy, Default)]
pub struct Edge(u32);

impl Edge {
    /// It leads to no position, but to an id beyond them all, whose score is 0.
    const END: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn new(id: u32, again: bool) -> Self {
        Self(2 * id + u32::from(again))
    }

    /// An entry of the rows that are built from [`Reversed`].
    #[inline(always)]
    pub fn from_entry(entry: u32) -> Self {
        Self(entry)
    }

    /// A bound on those entries, given one on the ids.
    pub fn bound(ids: usize) -> usize {
        2 * ids
    }

    #[inline(always)]
    pub fn id(self) -> u32 {
        self.0 / 2
    }

    #[inline(always)]
    pub fn again(self) -> bool {
        self.0 % 2 == 1
    }
}

/// What sort of move it is: the list that it leads to, and in the lowest bit whether it keeps the turn.
#[derive(Clone, Copy, Default)]
struct Kind(u32);

impl Kind {
    #[inline(always)]
    const fn new(list: List, again: bool) -> Self {
        Self(2 * list as u32 + again as u32)
    }

    #[inline(always)]
    fn is_unfinished(self) -> bool {
        self.0 <= Self::new(List::Unfinished, true).0
    }
}

/// A set of kinds, with a bit for each.
#[derive(Clone, Copy)]
struct Kinds(u32);

impl Kinds {
    const NONE: Self = Self(0);
    /// The moves that win at once.
    const WINNING: Self = Self::NONE
        .with(Kind::new(List::Lost, false))
        .with(Kind::new(List::Won, true));
    /// The moves that draw at once.
    const DRAWING: Self = Self::NONE
        .with(Kind::new(List::Drawn, false))
        .with(Kind::new(List::Drawn, true));

    #[inline(always)]
    const fn with(self, kind: Kind) -> Self {
        Self(self.0 | 1u32.wrapping_shl(kind.0))
    }

    #[inline(always)]
    fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// A move whose next position has been looked up.
#[derive(Clone, Copy, Default)]
pub struct Link {
    /// It means something only if that position is unfinished.
    edge: Edge,
    kind: Kind,
}

impl Link {
    #[inline(always)]
    pub fn new(next: Slot, again: bool) -> Self {
        Self {
            edge: Edge::new(next.place() as u32, again),
            kind: Kind::new(next.list(), again),
        }
    }
}

/// One thread's positions, in the order in which it explored them.
#[derive(Default)]
pub struct Links {
    /// Each position's value if that is plain already, or else how many edges it has.
    cells: Vec<Cell>,
    edges: Vec<Edge>,
    /// In a scored game, the gain of each edge.
    gains: Vec<u8>,
    starts: Vec<RunStart>,
}

/// Where a run begins.
struct RunStart {
    id: usize,
    cell: usize,
    edge: usize,
    gain: usize,
    width: Width,
}

/// Positions with consecutive ids, all in one block of the set.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    /// The id of the first.
    pub first: usize,
    pub cells: &'a [Cell],
    /// The edges of each in turn.
    pub edges: &'a [Edge],
    pub gains: Gains<'a>,
}

impl Run<'_> {
    #[inline(always)]
    pub fn ids(&self) -> Range<usize> {
        self.first..self.first + self.cells.len()
    }

    /// In a scored game, which of the edges are those of a position.
    #[inline(always)]
    pub fn row(&self, id: usize) -> Range<usize> {
        let offset = id - self.first;
        let before = self.cells[..offset].last();
        before.map_or(0, |cell| cell.row_end())..self.cells[offset].row_end()
    }
}

impl Links {
    /// Adds the positions from the id `first` on, which have `counts` of the `links` each.
    #[inline(always)]
    pub fn add(&mut self, first: usize, counts: &[u32], mut links: &[Link]) -> Result<()> {
        reserve(&mut self.cells, counts.len())?;
        reserve(&mut self.edges, links.len())?;
        if !self.continues_run(first) {
            self.begin_run(first, Width::Zero);
        }

        // Every edge is written, and those that are not kept are written over. That takes no branch.
        let old_edges = self.edges.len();
        self.edges.resize(old_edges + links.len(), Edge::default());
        let new_edges = &mut self.edges[old_edges..];
        let mut kept = 0;
        for &count in counts {
            let kept_before = kept;
            let mut kinds = Kinds::NONE;
            for link in links.split_off(..count as usize).unwrap_or_default() {
                new_edges[kept] = link.edge;
                kept += usize::from(link.kind.is_unfinished());
                kinds = kinds.with(link.kind);
            }
            let edges = (kept - kept_before) as u32;
            self.cells.push(first_cell(count, edges, kinds));
            kept = select_unpredictable(kinds.intersects(Kinds::WINNING), kept_before, kept);
        }
        self.edges.truncate(old_edges + kept);
        Ok(())
    }

    /// [`add`](Self::add) for a scored game. Each position has a gain for each of its links, or else its last margin.
    #[inline(always)]
    pub fn add_scored(
        &mut self,
        first: usize,
        counts: &[u32],
        mut links: &[Link],
        gains: &[i64],
    ) -> Result<()> {
        reserve(&mut self.cells, counts.len())?;
        reserve(&mut self.edges, gains.len())?;
        let width = Width::of(gains);
        if !self.continues_run(first) || !self.run_has_room(gains.len(), width) {
            self.begin_run(first, width);
        }

        let run = &self.starts[self.starts.len() - 1];
        run.width.write(gains, &mut self.gains)?;
        for &count in counts {
            let own = links.split_off(..count as usize).unwrap_or_default();
            self.edges.extend(own.iter().map(|link| link.edge));
            if own.is_empty() {
                self.edges.push(Edge::END);
            }
            let end = self.edges.len() - run.edge;
            self.cells.push(Cell::of_row_end(end as u32));
        }
        Ok(())
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub fn bytes(&self) -> usize {
        let edges = size_of_val(&self.edges[..]) + self.gains.len();
        size_of_val(&self.cells[..]) + edges + size_of_val(&self.starts[..])
    }

    /// The runs of all threads, by id.
    pub fn runs(all: &[Self]) -> Vec<Run<'_>> {
        let mut runs: Vec<_> = all.iter().flat_map(Self::own_runs).collect();
        runs.sort_unstable_by_key(|run| run.first);
        runs
    }

    /// This thread's runs.
    pub fn own_runs(&self) -> impl Iterator<Item = Run<'_>> {
        self.starts.iter().enumerate().map(|(index, start)| {
            let (cells, edges) = self.places_of_run(index);
            Run {
                first: start.id,
                cells: &self.cells[cells],
                edges: &self.edges[edges],
                gains: Gains {
                    bytes: &self.gains[start.gain..],
                    width: start.width,
                },
            }
        })
    }

    /// Calls `thin_out` with each run's cells and edges, the edges of later runs, and a list for the edges that are left
    /// of it. The game must not be scored.
    #[inline(always)]
    pub fn rewrite(
        &mut self,
        mut thin_out: impl FnMut(&mut [Cell], &[Edge], &[Edge], &mut Vec<Edge>),
    ) {
        let mut left = Vec::new();
        let mut kept = 0;
        for index in 0..self.starts.len() {
            let (cells, edges) = self.places_of_run(index);
            let (own, later) = self.edges[edges.start..].split_at(edges.len());
            thin_out(&mut self.cells[cells], own, later, &mut left);
            self.edges[kept..][..left.len()].copy_from_slice(&left);
            self.starts[index].edge = kept;
            kept += left.len();
        }
        self.edges.truncate(kept);
        self.edges.shrink_to_fit();
    }

    /// Where a run's cells are, and its edges.
    #[inline(always)]
    fn places_of_run(&self, index: usize) -> (Range<usize>, Range<usize>) {
        let start = &self.starts[index];
        let next = self.starts.get(index + 1);
        let cells_end = next.map_or(self.cells.len(), |next| next.cell);
        let edges_end = next.map_or(self.edges.len(), |next| next.edge);
        (start.cell..cells_end, start.edge..edges_end)
    }

    #[inline(always)]
    fn begin_run(&mut self, id: usize, width: Width) {
        self.starts.push(RunStart {
            id,
            cell: self.cells.len(),
            edge: self.edges.len(),
            gain: self.gains.len(),
            width,
        });
    }

    /// Whether the last run can take so many more edges, with gains of this width.
    #[inline(always)]
    fn run_has_room(&self, edges: usize, width: Width) -> bool {
        self.starts.last().is_some_and(|last| {
            let end = self.edges.len() - last.edge + edges;
            width <= last.width && u32::try_from(end).is_ok()
        })
    }

    /// Whether `id` belongs to the last run. Runs end with their blocks, so that they are small units of work.
    #[inline(always)]
    fn continues_run(&self, id: usize) -> bool {
        let Some(last) = self.starts.last() else {
            return false;
        };
        let next_id = last.id + self.cells.len() - last.cell;
        id == next_id && !id.is_multiple_of(BLOCK)
    }
}

/// What is plain of a position that has so many `moves` of these `kinds`, of which `edges` lead to unfinished ones.
#[inline(always)]
fn first_cell(moves: u32, edges: u32, kinds: Kinds) -> Cell {
    let can_draw = kinds.intersects(Kinds::DRAWING);
    let is_won = kinds.intersects(Kinds::WINNING);

    // With no move it is lost already, and otherwise after any one.
    let unless_won = Cell::open_or_lost(edges, can_draw, moves.min(1));
    select_unpredictable(is_won, Cell::settled(Outcome::Win, 1), unless_won)
}

/// Every edge turned round: its row is the next position, and its entry an [`Edge`] to the one before.
pub struct Reversed<'a>(pub &'a [Run<'a>]);

impl Arcs for Reversed<'_> {
    fn len(&self) -> usize {
        self.0.iter().map(|run| run.edges.len()).sum()
    }

    fn is_local(&self) -> bool {
        false
    }

    #[inline(always)]
    fn list(&self, part: usize, parts: usize, mut sink: impl FnMut(u32, u32)) {
        for run in &self.0[threads::share(self.0.len(), part, parts)] {
            let mut edges = run.edges;
            for (id, cell) in (run.first as u32..).zip(run.cells) {
                for edge in edges.split_off(..cell.edges()).unwrap_or_default() {
                    sink(edge.id(), Edge::new(id, edge.again()).0);
                }
            }
        }
    }
}
