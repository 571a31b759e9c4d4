//! Settles a band whose moves may stay in it, and so form cycles (retrograde analysis).
//!
//! Its unfinished positions are numbered in the order of their keys. The passes leave each a cell that counts its inner
//! moves, and those moves as *edges*, sorted by where they lead. Then positions are settled in order of plies, as in
//! memory. The best move out of the band counts as one more edge, whose news arrives when its plies come up.
//!
//! Edges and news are sorted keys, so they go to disk as any others do. A layer reads each page of edges at most once,
//! and only those that it needs, so a band that is a million layers deep costs no more than a wide one. Each time
//! that half of the remaining positions are settled, the edges that are spent are dropped.
//!
//! In a scored game every edge counts as one that loses, so a position is settled once all its targets are (Kahn's
//! topological order). Its score is then final, and is offered along the edges into it. Positions that stay open show
//! that the game has a cycle.
//!
//! Hosts that share the band go through its layers together, and `border` says which has what.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::ask::Worth;
use super::border::Border;
use super::cells::{Cells, Update};
use super::deferred::Deferred;
use super::edges::{Edges, NewEdges};
use super::scores::{Offer, Scores};
use super::wiring::News;
use crate::engine::cell::{Cell, too_many_plies};
use crate::engine::table::file::{Code, Kind};
use crate::engine::table::rules::keep;
use crate::engine::table::sorted::{Merger, Piece, Queue, Seen, Sorter};
use crate::engine::table::spares::Spares;
use crate::error::Result;
use crate::machine::key::Key;
use crate::machine::simd::tuned;
use crate::value::Outcome;

/// It stands in a block's values for those that settling will give. No finished position has it, and a scored
/// game has none that is finished.
pub const UNSETTLED: Code = Code::decided(false, 1);

/// The news in a job is at most one part in so many of the keys that a thread sorts at once.
const NEWS_DIVISOR: usize = 8;

pub struct Cycles<'c, 'a> {
    /// A move is inner if it leads no higher.
    pub last_tier: u64,
    cells: Cells<'c>,
    scores: Option<Scores<'c, 'a>>,
    /// The unfinished positions.
    ids: u64,
    merger: &'a Merger<'a, u64>,
    border: &'c Border<'a>,
    /// By plies.
    news: Queue<'a, u64>,
    deferred: Deferred<'a>,
}

/// One thread's buffers.
#[derive(Default)]
struct Worker {
    news: Vec<u64>,
    updates: Vec<Update>,
    /// The ids and the scores of the positions in the news.
    scored: Vec<(u64, i64)>,
    offers: Vec<Offer>,
}

impl<'c, 'a> Cycles<'c, 'a> {
    pub fn new(
        last_tier: u64,
        ids: u64,
        cells: Cells<'c>,
        scores: Option<Scores<'c, 'a>>,
        merger: &'a Merger<'a, u64>,
        border: &'c Border<'a>,
    ) -> Self {
        Self {
            last_tier,
            cells,
            scores,
            ids,
            merger,
            border,
            news: Queue::new(merger),
            deferred: Deferred::new(ids, merger),
        }
    }

    /// The number by which edges know the position with the id 0.
    pub fn first_number(&self) -> u64 {
        self.border.numbering.first()
    }

    /// Adds to the counts of edges of the positions from `first` on.
    pub fn count_edges(&self, first: u64, more: &[u32]) -> Result<()> {
        let mut cells = self.cells.read(first, more.len())?;
        for (cell, more) in cells.iter_mut().zip(more) {
            *cell = Cell::open(cell.count() + more, false);
        }
        self.cells.write(first, &cells)
    }

    /// Readies the positions from `first` on, whose edges are all counted, given the `best` of their other moves.
    pub fn seed(&self, first: u64, best: &[Worth]) -> Result<()> {
        if let Some(scores) = &self.scores {
            let so_far = Vec::from_iter(best.iter().map(|best| best.score()));
            scores.column.write(first, &so_far)?;
        }
        let mut cells = self.cells.read(first, best.len())?;
        self.news.fill(|news| {
            for ((id, cell), &best) in (first..).zip(&mut cells).zip(best) {
                // In a scored game a cell waits for its edges alone.
                let best = match self.scores {
                    Some(_) => Worth::WORST,
                    None => best,
                };
                *cell = seeded(id, cell.count(), best, news)?;
            }
            Ok(())
        })?;
        self.cells.write(first, &cells)
    }

    /// Settles every position that can be. `on_settled` hears how many each job has.
    pub fn settle(&self, edges: NewEdges<'a>, on_settled: &(dyn Fn(u64) + Sync)) -> Result<()> {
        if edges.wiring.is_wide {
            self.settle_along(Edges::sort(edges.wide, edges.wiring)?, on_settled)
        } else {
            self.settle_along(Edges::sort(edges.narrow, edges.wiring)?, on_settled)
        }
    }

    /// The codes of the positions from `first` on, once they are settled.
    pub fn codes(&self, first: u64, len: usize) -> Result<Vec<Code>> {
        if let Some(scores) = &self.scores {
            let scores = scores.column.read(first, len)?;
            return Ok(scores.into_iter().map(Code::of_score).collect());
        }
        let cells = self.cells.read(first, len)?;
        Ok(cells.iter().map(|cell| Code::of(cell.value())).collect())
    }

    fn settle_along<E: Key>(
        &self,
        mut edges: Edges<E>,
        on_settled: &(dyn Fn(u64) + Sync),
    ) -> Result<()> {
        let crew = self.merger.crew;
        let workers = Spares::new();
        let settled = AtomicU64::new(0);
        let mut open_when_thinned = self.ids;
        let party = self.border.numbering.party;
        while let Some(plies) = party.least(self.news.first())? {
            let layer = self.news.take(plies, &Seen::new())?;
            crew.plan.afford_lists(self.merger.store.list_bytes())?;
            let plies = within_limit(plies)?;
            let open = self.ids - settled.load(Relaxed);
            if open < open_when_thinned / 2 {
                open_when_thinned = open;
                // The news of any other target has been spread.
                let is_due = |cell: Cell| !cell.is_settled() || cell.count() + 1 >= plies;
                edges.keep_by(&self.cells, is_due)?;
            }

            let work = |piece: Piece<u64>| {
                workers.with(|worker: &mut Worker| {
                    piece.read(&mut worker.news)?;
                    self.news.fill(|news| {
                        tuned(
                            #[inline(always)]
                            || match &self.scores {
                                None => self.spread(&edges, plies, worker, news),
                                Some(scores) => {
                                    self.spread_scores(scores, &edges, plies, worker, news)
                                }
                            },
                        )
                    })?;
                    settled.fetch_add(worker.news.len() as u64, Relaxed);
                    on_settled(worker.news.len() as u64);
                    Ok(())
                })
            };
            let piece_len = crew.job_len(layer.len(), self.merger.store.sort_keys / NEWS_DIVISOR);
            crew.run(layer.len(), layer.pieces(piece_len), work, Ok)?;
            self.import(plies)?;
            self.apply_deferred(plies, &workers)?;
        }

        if let Some(scores) = &self.scores
            && party.sum(self.ids - settled.into_inner())? > 0
        {
            edges.keep_by(&self.cells, |cell| !cell.is_settled())?;
            return Err(scores.cycle(&edges)?);
        }
        Ok(())
    }

    /// Acts on a worker's news, and leaves it that of the settled positions.
    #[inline(always)]
    fn spread<E: Key>(
        &self,
        edges: &Edges<E>,
        plies: u32,
        worker: &mut Worker,
        later: &mut Sorter<u64>,
    ) -> Result<()> {
        let Worker { news, updates, .. } = worker;
        let first_number = self.first_number();
        updates.clear();
        keep(news, |&key| {
            let news = News(key);
            if !news.is_settled() {
                updates.push(Update::new(first_number + news.id(), news.is_good()));
            }
            news.is_settled()
        });

        let mut apply = |updates: &mut Vec<Update>| {
            self.border.export(updates)?;
            self.apply(updates, plies, later)
        };
        let wiring = edges.wiring;
        let max_updates = self.merger.store.sort_keys / 2;
        edges.visit_into(
            news,
            |key| News(key).id(),
            #[inline(always)]
            |key, edge| {
                updates.push(wiring.update(edge, News(key).is_good()));
                if updates.len() < max_updates {
                    return Ok(());
                }
                apply(updates)
            },
        )?;
        apply(updates)
    }

    /// The same in a scored game, where all news is of settled positions.
    #[inline(always)]
    fn spread_scores<E: Key>(
        &self,
        scores: &Scores,
        edges: &Edges<E>,
        plies: u32,
        worker: &mut Worker,
        later: &mut Sorter<u64>,
    ) -> Result<()> {
        let Worker {
            news,
            updates,
            scored,
            offers,
        } = worker;
        let id_of = |&key: &u64| News(key).id();
        scored.clear();
        scores
            .column
            .visit(news, id_of, |key, score| scored.push((id_of(key), score)))?;

        let mut apply = |offers: &mut Vec<Offer>| {
            self.border.export(offers)?;
            self.apply_offers(scores, offers, updates, plies, later)
        };
        let wiring = edges.wiring;
        let max_offers = scores.max_offers();
        offers.clear();
        edges.visit_into(
            scored,
            |(id, _)| id,
            #[inline(always)]
            |(_, next), edge| {
                let id = wiring.source(edge);
                let Some(score) = wiring.score(edge, next) else {
                    scores.note_overflow(id);
                    return Ok(());
                };
                offers.push(Offer { id, score });
                if offers.len() < max_offers {
                    return Ok(());
                }
                apply(offers)
            },
        )?;
        apply(offers)
    }

    /// Acts on what the other hosts have sent in this layer.
    fn import(&self, plies: u32) -> Result<()> {
        let Some(scores) = &self.scores else {
            let apply = |updates: &mut _| self.news.fill(|later| self.apply(updates, plies, later));
            return self.border.import(apply);
        };
        scores.refuse_overflow()?;
        self.border.import(|offers| {
            let updates = &mut Vec::new();
            self.news
                .fill(|later| self.apply_offers(scores, offers, updates, plies, later))
        })
    }

    /// Empties `offers` into the scores, and counts each off in its cell. `updates` is scratch space.
    fn apply_offers(
        &self,
        scores: &Scores,
        offers: &mut Vec<Offer>,
        updates: &mut Vec<Update>,
        plies: u32,
        later: &mut Sorter<u64>,
    ) -> Result<()> {
        updates.clear();
        updates.extend(offers.iter().map(|offer| Update::new(offer.id, false)));
        scores.raise(offers)?;
        self.apply(updates, plies, later)
    }

    /// Empties `updates` into the cells in memory, and passes on the positions that they settle. The others are deferred.
    fn apply(&self, updates: &mut Vec<Update>, plies: u32, later: &mut Sorter<u64>) -> Result<()> {
        if !self.cells.is_all_in_memory() {
            let mut on_disk = updates.clone();
            keep(&mut on_disk, |update| self.cells.is_on_disk(update.id()));
            keep(updates, |update| !self.cells.is_on_disk(update.id()));
            self.deferred.add(&on_disk)?;
        }
        self.cells.apply_in_memory(updates, plies);
        announce(updates, plies, later)
    }

    fn apply_deferred(&self, plies: u32, workers: &Spares<Worker>) -> Result<()> {
        let apply = |piece: Piece<u64>, Worker { news, updates, .. }: &mut Worker| {
            piece.read(news)?;
            updates.clear();
            updates.extend(news.iter().map(|&key| self.deferred.update_of(key)));
            self.cells.apply_on_disk(updates, plies)?;
            self.news.fill(|later| announce(updates, plies, later))
        };
        let work = |piece: Piece<u64>| workers.with(|worker| apply(piece, worker));
        while let Some(keys) = self.deferred.pop()? {
            let pieces = keys.pieces(self.merger.store.sort_keys / 2);
            self.merger.crew.run(keys.len(), pieces, work, Ok)?;
        }
        self.scores.as_ref().map_or(Ok(()), Scores::apply_deferred)
    }
}

/// Empties updates that have settled their positions in so many `plies` into the news for the next layer.
fn announce(settling: &mut Vec<Update>, plies: u32, later: &mut Sorter<u64>) -> Result<()> {
    for update in settling.drain(..) {
        let news = News::of_settled(update.id(), update.move_wins());
        later.push(u64::from(plies) + 1, news.0)?;
    }
    Ok(())
}

/// The first cell of a position with so many edges and this `best` other move. It adds what follows to the `news`.
fn seeded(id: u64, edges: u32, best: Worth, news: &mut Sorter<u64>) -> Result<Cell> {
    let value = best.code(Kind::Plies).value(Kind::Plies);
    let Some(plies) = value.plies() else {
        return Ok(Cell::open(edges, true));
    };
    let wins = value.outcome() == Outcome::Win;
    if edges == 0 || best == Worth::WIN_IN_ONE {
        news.push(plies + 1, News::of_settled(id, wins).0)?;
        return Ok(Cell::settled(value.outcome(), within_limit(plies)?));
    }
    // No edge loses sooner than this.
    if !wins && plies <= 1 {
        return Ok(Cell::open(edges, false));
    }
    news.push(plies, News::of_outer_move(id, wins).0)?;
    Ok(Cell::open(edges + 1, false))
}

fn within_limit(plies: u64) -> Result<u32> {
    if plies > Cell::MAX.into() {
        return Err(too_many_plies());
    }
    Ok(plies as u32)
}
