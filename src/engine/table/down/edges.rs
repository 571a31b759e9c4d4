//! The moves within a band, as keys that sort by where they lead. They go to disk as any other keys do.

use std::collections::BTreeMap;

use super::cells::Cells;
use super::wiring::Wiring;
use crate::engine::cell::Cell;
use crate::engine::table::rules::changed;
use crate::engine::table::sorted::{Merger, Queue, Run, Sorter};
use crate::error::Result;
use crate::machine::key::Key;

/// Edges that are being gathered. The wiring says which of the two queues has them.
pub struct NewEdges<'a> {
    pub wiring: Wiring,
    pub narrow: Queue<'a, u64>,
    pub wide: Queue<'a, u128>,
}

impl<'a> NewEdges<'a> {
    /// Lets `add` add edges. Threads may do so at once.
    pub fn fill(&self, add: &mut dyn FnMut(&mut Linker) -> Result<()>) -> Result<()> {
        self.narrow.fill(|narrow| {
            self.wide.fill(|wide| {
                add(&mut Linker {
                    wiring: self.wiring,
                    narrow,
                    wide,
                    moves: Vec::new(),
                    scored_moves: Vec::new(),
                })
            })
        })
    }
}

/// One thread's way to add edges. It drops a position's repeated moves itself, since the position must count them.
pub struct Linker<'n, 'w, 's, 'a> {
    wiring: Wiring,
    narrow: &'s mut Sorter<'n, 'a, u64>,
    wide: &'s mut Sorter<'w, 'a, u128>,
    moves: Vec<(u64, bool)>,
    scored_moves: Vec<(u64, bool, i64)>,
}

impl Linker<'_, '_, '_, '_> {
    /// Keeps the `moves` from one position: each one's target, and whether it keeps the turn. Returns how many differ.
    #[inline(always)]
    pub fn link(&mut self, source: u64, moves: impl Iterator<Item = (u64, bool)>) -> Result<u32> {
        for &(target, again) in distinct(moves, &mut self.moves) {
            let edge = self.wiring.edge(target, source, again, 0);
            self.narrow.push(self.wiring.part(target), edge)?;
        }
        Ok(self.moves.len() as u32)
    }

    /// The same for moves with their gains.
    #[inline(always)]
    pub fn link_scored(
        &mut self,
        source: u64,
        moves: impl Iterator<Item = (u64, bool, i64)>,
    ) -> Result<u32> {
        let mut buffer = std::mem::take(&mut self.scored_moves);
        for &(target, again, gain) in distinct(moves, &mut buffer) {
            self.add(source, target, again, gain)?;
        }
        self.scored_moves = buffer;
        Ok(self.scored_moves.len() as u32)
    }

    /// Keeps a move that is no repeat.
    #[inline(always)]
    pub fn add(&mut self, source: u64, target: u64, again: bool, gain: i64) -> Result<()> {
        let wiring = self.wiring;
        if !wiring.has_room_for(gain) {
            return Err(changed());
        }
        let part = wiring.part(target);
        if wiring.is_wide {
            self.wide
                .push(part, wiring.edge(target, source, again, gain))
        } else {
            self.narrow
                .push(part, wiring.edge(target, source, again, gain))
        }
    }
}

#[inline(always)]
pub fn distinct<T: Ord>(items: impl Iterator<Item = T>, buffer: &mut Vec<T>) -> &[T] {
    buffer.clear();
    buffer.extend(items);
    buffer.sort_unstable();
    buffer.dedup();
    buffer
}

/// All the edges, sorted.
pub struct Edges<'a, E> {
    pub wiring: Wiring,
    merger: &'a Merger<'a, E>,
    parts: BTreeMap<u64, Run<'a, E>>,
}

impl<'a, E: Key> Edges<'a, E> {
    pub fn sort(queue: Queue<'a, E>, wiring: Wiring) -> Result<Self> {
        let mut parts = BTreeMap::new();
        while let Some((part, run)) = queue.pop()? {
            parts.insert(part, run);
        }
        Ok(Self {
            wiring,
            merger: queue.merger,
            parts,
        })
    }

    /// Calls `visit` on each edge into some `targets`, whose ids ascend. It reads only the pages that it needs, once.
    #[inline(always)]
    pub fn visit_into<T: Copy>(
        &self,
        targets: &[T],
        id_of: impl Fn(T) -> u64,
        mut visit: impl FnMut(T, E) -> Result<()>,
    ) -> Result<()> {
        let wiring = self.wiring;
        let part_of = |target| wiring.part(id_of(target));
        for alike in targets.chunk_by(|&a, &b| part_of(a) == part_of(b)) {
            if let Some(edges) = self.parts.get(&part_of(alike[0])) {
                edges.visit_ranges(alike, |target| wiring.edges_into(id_of(target)), &mut visit)?;
            }
        }
        Ok(())
    }

    /// Calls `visit` on all edges, as their sources and targets, up to `len` at a time.
    pub fn visit_all(
        &self,
        len: usize,
        mut visit: impl FnMut(&[(u64, u64)]) -> Result<()>,
    ) -> Result<()> {
        let mut keys = Vec::new();
        for (&part, edges) in &self.parts {
            let ends = |&edge: &E| (self.wiring.source(edge), self.wiring.target(part, edge));
            for piece in edges.pieces(len) {
                self.merger.crew.check()?;
                piece.read(&mut keys)?;
                visit(&Vec::from_iter(keys.iter().map(ends)))?;
            }
        }
        Ok(())
    }

    /// Keeps the edges whose targets' cells pass a test.
    pub fn keep_by(&mut self, cells: &Cells, passes: impl Fn(Cell) -> bool + Sync) -> Result<()> {
        for (&part, edges) in &mut self.parts {
            let target = |edge| self.wiring.target(part, edge);
            let thin = |edges: &mut Vec<E>| cells.keep_by(edges, target, &passes);
            *edges = self.merger.thin(std::mem::take(edges), thin)?;
        }
        Ok(())
    }
}
