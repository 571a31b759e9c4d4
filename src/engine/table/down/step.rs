//! Solves one band: its passes, its cycles, and its blocks in the table.

use super::border::{Border, Numbering};
use super::cells::Cells;
use super::column::Column;
use super::cycles::Cycles;
use super::edges::{Linker, NewEdges};
use super::evaluate::{Pass, Worker};
use super::map::Map;
use super::partial::PartialBlock;
use super::scores::Scores;
use super::shelf::{Shelf, Slice};
use super::wiring::Wiring;
use crate::engine::Pack;
use crate::engine::cell::{Cell, SharedCells};
use crate::engine::faults::describe;
use crate::engine::table::crew::Crew;
use crate::engine::table::file::{Band, BlockBuffers};
use crate::engine::table::output::{NewBlock, NewKeys, empty_band};
use crate::engine::table::plan::BLOCK;
use crate::engine::table::rules::{KeyOf, Packed, keep_unfinished};
use crate::engine::table::sorted::{Merger, Queue, Store};
use crate::engine::table::spares::Spares;
use crate::engine::table::work::{ListedBand, SolvedBand, Work};
use crate::error::Result;
use crate::machine::buffer::shared_scores;
use crate::machine::region::Region;
use crate::machine::simd::tuned;

/// The edges that a position is taken to have, so that a job fills about one buffer.
const USUAL_EDGES: usize = 2;

/// How a band divides the shared memory: bytes of maps, numbers of cells and scores, and bytes of the store.
pub struct Room {
    maps: usize,
    cells: usize,
    scores: usize,
    store: usize,
}

impl Room {
    /// Without cycles or requests the store has only compressed values, and gets one part in so many.
    const VALUES_DIVISOR: usize = 16;
    /// With them, the maps get at most one part in so many, and so do cells and scores together.
    const MAPS_DIVISOR: usize = 2;
    const CELLS_DIVISOR: usize = 3;

    pub fn for_maps(room: usize, stores_moves: bool) -> usize {
        if stores_moves {
            room / Self::MAPS_DIVISOR
        } else {
            room - room / Self::VALUES_DIVISOR
        }
    }

    /// For a band that would like so many bytes of maps, and has so many cells.
    fn new(room: usize, stores_moves: bool, maps: usize, cells: u64, is_scored: bool) -> Self {
        let maps = maps.min(Self::for_maps(room, stores_moves));
        let score_bytes = if is_scored { size_of::<i64>() } else { 0 };
        let bytes_a_cell = size_of::<Cell>() + score_bytes;
        let max_cells = room / Self::CELLS_DIVISOR / bytes_a_cell;
        let cells = cells.min(max_cells as u64) as usize;
        Self {
            maps,
            cells,
            scores: if is_scored { cells } else { 0 },
            store: room - maps - cells * bytes_a_cell,
        }
    }
}

/// A way to follow the moves of a band's `blocks` when other hosts have the positions that they lead to.
pub trait Follow<G: Packed> {
    fn follow<'a>(
        &self,
        step: &Step<G>,
        pass: &Pass<'_, 'a, G>,
        shelf: &mut Shelf<KeyOf<G>>,
        blocks: &mut [PartialBlock<'a>],
        edges: &NewEdges<'a>,
    ) -> Result<()>;
}

pub struct Step<'s, G: Packed> {
    pub game: &'s G,
    pub work: &'s Work,
    pub crew: &'s Crew<'s>,
    pub band: &'s ListedBand,
    pub number: usize,
    /// The bands that are solved, from the highest down.
    pub above: &'s [Band],
    pub spares: &'s Spares<BlockBuffers<KeyOf<G>>>,
    pub workers: &'s Spares<Worker<G::State>>,
}

impl<G: Packed> Step<'_, G> {
    pub fn solve(
        &self,
        shelf: &mut Shelf<KeyOf<G>>,
        others: Option<&dyn Follow<G>>,
    ) -> Result<SolvedBand> {
        let span = self.band.span;
        let plan = &self.crew.plan;
        let path = self.work.path();
        if span.has_inner_moves {
            shelf.add_unsolved(self.number, self.band);
        }
        let listed = self.band.blocks.iter();
        let ids = listed.map(|block| u64::from(block.unfinished)).sum();
        let is_scored = self.game.is_scored();
        let room = Room::new(
            plan.room,
            span.has_inner_moves || others.is_some(),
            shelf.bytes(),
            ids,
            is_scored,
        );

        let numbering = Numbering::new(ids, span.has_inner_moves, self.crew)?;
        let wiring = Wiring::new(numbering.total(), span.gain_bits);
        let store = Store::new(path, room.store, plan).sorting(plan.sort_edges(wiring.is_wide));
        let merger = Merger::new(&store, self.crew);
        let wide_merger = Merger::new(&store, self.crew);
        let edges = NewEdges {
            wiring,
            narrow: Queue::new(&merger),
            wide: Queue::new(&wide_merger),
        };

        let mut near_cells = Region::zeroed(room.cells)?;
        let cells = Cells::new(ids, SharedCells::new(&mut near_cells), room.cells, path)?;
        let mut near_scores = Region::zeroed(room.scores)?;
        let border = Border::new(numbering, &store, self.crew);
        let describe = |id| self.describe(id);
        let mut scores = None;
        if is_scored {
            let near = shared_scores(&mut near_scores);
            let column = Column::new(ids, near, near.len(), path)?;
            scores = Some(Scores::new(ids, column, &merger, &border, &describe));
        }
        let cycles = Cycles::new(span.last_tier, ids, cells, scores, &merger, &border);
        let cycles = span.has_inner_moves.then_some(&cycles);

        let mut blocks = PartialBlock::all(self.band);
        let pass = Pass {
            game: self.game,
            crew: self.crew,
            keys: &self.work.keys.parts,
            store: &store,
            map_room: room.maps,
            only_tier: self.only_tier(),
            cycles,
        };
        match others {
            Some(others) => others.follow(self, &pass, shelf, &mut blocks, &edges)?,
            None => self.in_passes(shelf, room.maps, |shelf| {
                self.run_pass(&pass, shelf, &mut blocks, &edges)
            })?,
        }
        shelf.remove(self.number);

        if let Some(cycles) = cycles {
            if store.has_spilled() {
                shelf.unload_all();
                store.allow_more(room.maps);
            }
            let share = (self.band.len() / 2) as f64 / ids as f64;
            let on_settled = |settled| self.crew.advance((settled as f64 * share) as u64);
            cycles.settle(edges, &on_settled)?;
        }
        self.write(blocks, cycles, &store)
    }

    /// Opens the slices that are wanted, as many at a time as fit in `room`, and runs a pass for each lot.
    pub fn in_passes(
        &self,
        shelf: &mut Shelf<KeyOf<G>>,
        room: usize,
        mut run_pass: impl FnMut(&Shelf<KeyOf<G>>) -> Result<()>,
    ) -> Result<()> {
        let load = |slice: &Slice<_>| self.load(slice);
        self.open_first(shelf, room)?;
        loop {
            run_pass(shelf)?;
            if !shelf.open_next(self.number, room, load)? {
                return Ok(());
            }
        }
    }

    /// Opens the slices of the first pass.
    pub fn open_first(&self, shelf: &mut Shelf<KeyOf<G>>, room: usize) -> Result<()> {
        shelf.open_first(self.number, self.band.span.reach, room, |slice| {
            self.load(slice)
        })
    }

    /// The blocks whose moves one job should follow, in a pass over so many `keys`.
    pub fn blocks_a_job(&self, pass: &Pass<G>, keys: u64) -> usize {
        let max_job_len = match pass.cycles {
            Some(_) => pass.store.sort_keys / USUAL_EDGES,
            None => BLOCK,
        };
        self.crew.job_len(keys, max_job_len).div_ceil(BLOCK)
    }

    /// Shows a position of a scored game. None is finished, so its id is its place in the band.
    fn describe(&self, id: u64) -> Result<String> {
        let block = &self.band.blocks[(id / BLOCK as u64) as usize];
        let key = self.spares.with(|BlockBuffers { codec, keys, .. }| {
            let read = codec.read_keys(&self.work.keys.parts, &block.keys, keys);
            read.map(|()| keys[(id % BLOCK as u64) as usize])
        })?;
        Ok(describe(self.game, &Pack::unpack(key)))
    }

    fn only_tier(&self) -> Option<u64> {
        let span = self.band.span;
        let next = self.above.last()?;
        let is_only = !span.has_inner_moves && span.reach <= next.last_tier;
        is_only.then_some(next.last_tier)
    }

    fn load(&self, slice: &Slice<KeyOf<G>>) -> Result<Map<KeyOf<G>>> {
        let numbers = slice.blocks.clone();
        if slice.band == self.number {
            let blocks = &self.band.blocks;
            let lens = numbers.map(|block| (block, blocks[block].unfinished as usize));
            let read = |block: usize, BlockBuffers { codec, keys, .. }: &mut BlockBuffers<_>| {
                codec.read_keys(&self.work.keys.parts, &blocks[block].keys, keys)?;
                tuned(
                    #[inline(always)]
                    || keep_unfinished(self.game, keys),
                );
                Ok(())
            };
            return Map::load(slice.layout, lens, read, self.spares, self.crew);
        }

        let table = &self.work.table.parts;
        let highest_band = self.number + self.above.len();
        let blocks = &self.above[highest_band - slice.band].blocks;
        let lens = numbers.map(|block| (block, blocks[block].keys.len as usize));
        let read = |block: usize, BlockBuffers { codec, keys, codes }: &mut BlockBuffers<_>| {
            codec.read_keys(table, &blocks[block].keys, keys)?;
            codec.read_values(table, &blocks[block], codes)
        };
        Map::load(slice.layout, lens, read, self.spares, self.crew)
    }

    /// Evaluates the blocks that are new, or wait for a slice that is open.
    fn run_pass<'a>(
        &self,
        pass: &Pass<'_, 'a, G>,
        shelf: &Shelf<KeyOf<G>>,
        blocks: &mut [PartialBlock<'a>],
        edges: &NewEdges<'a>,
    ) -> Result<()> {
        let work = |blocks: &mut [PartialBlock<'a>]| {
            self.workers.with(|worker| {
                edges.fill(&mut |linker| self.evaluate(pass, shelf, blocks, worker, linker))
            })
        };
        let len = self.band.len();
        let job_blocks = self.blocks_a_job(pass, len);
        self.crew.run(len, blocks.chunks_mut(job_blocks), work, Ok)
    }

    fn evaluate<'a>(
        &self,
        pass: &Pass<'_, 'a, G>,
        shelf: &Shelf<KeyOf<G>>,
        blocks: &mut [PartialBlock<'a>],
        worker: &mut Worker<G::State>,
        linker: &mut Linker,
    ) -> Result<()> {
        for block in blocks {
            let is_due = match block.waits_for {
                Some(slice) => shelf.is_open(slice),
                None => block.is_new(),
            };
            if !is_due {
                continue;
            }
            self.crew.check()?;
            tuned(
                #[inline(always)]
                || worker.evaluate(pass, shelf, block, linker),
            )?;
            if block.waits_for.is_none() {
                pass.count_done(block);
            }
        }
        Ok(())
    }

    fn write<'a>(
        &self,
        blocks: Vec<PartialBlock<'a>>,
        cycles: Option<&Cycles>,
        store: &'a Store,
    ) -> Result<SolvedBand> {
        let complete = |mut block: PartialBlock<'a>| {
            if let Some(cycles) = cycles {
                self.spares.with(|BlockBuffers { codec, codes, .. }| {
                    block.fill_in(cycles, codec, codes, store)
                })?;
            }
            let new = NewBlock {
                keys: NewKeys::read(&self.work.keys.parts, &block.listed.keys)?,
                values: block.bytes()?,
                counts: block.counts,
            };
            Ok((new, block.max_code))
        };

        let mut solved = SolvedBand {
            band: empty_band(self.band.span, blocks.len()),
            max_code: 0,
        };
        let append = |(block, max_code): (NewBlock, u64)| {
            solved.max_code = solved.max_code.max(max_code);
            block.append_to(&mut solved.band, &self.work.table)
        };
        let len = self.band.len();
        self.crew.run(len, blocks.into_iter(), complete, append)?;
        Ok(solved)
    }
}
