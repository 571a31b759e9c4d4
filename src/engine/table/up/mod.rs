//! The way up: lists the positions of each tier, from the lowest.
//!
//! No move lowers the tier, so once the tiers below it are expanded, the queue has every position at which play enters a
//! tier. Moves that stay in it are followed breadth-first. Repeats are never looked up one by one: they vanish when keys
//! are sorted and merged (delayed duplicate detection).
//!
//! The queue is not kept on disk. A run that resumes expands again the bands that have moves beyond the last.
//!
//! Where hosts share the run, each lists its own `holding` of every tier.

mod expand;
mod holding;
mod write;

use expand::Expander;
use holding::Holding;
use write::write_band;

use super::bands::{Banding, Listing, Span};
use super::party::Party;
use super::plan::BLOCK;
use super::rules::{KeyOf, Packed};
use super::sorted::{Merger, Piece, Queue, Run};
use super::spares::Spares;
use super::work::{ListedBand, Record, Sample, Work};
use crate::engine::{Moves, Pack};
use crate::error::Result;

/// Adds to the bands that are `listed` until there is no more.
pub fn list_bands<'a, G: Packed>(
    game: &G,
    starts: Run<'a, KeyOf<G>>,
    listed: &mut Vec<ListedBand>,
    work: &Work,
    merger: &'a Merger<'a, KeyOf<G>>,
) -> Result<()> {
    let crew = merger.crew;
    let queue = Queue::new(merger);
    let mut expander = Expander::new(game, &queue, crew);
    let party = Party::of(crew);
    if party.host() == 0 {
        enqueue_starts(game, &starts, &queue, merger)?;
    }
    drop(starts);
    expander.catch_up(listed, work)?;

    let spares = Spares::new();
    let mut list_bytes: usize = listed.iter().map(ListedBand::bytes).sum();
    let mut banding = Banding::new(merger.store, listed.len(), |new: Listing<_>| {
        let band = write_band(game, &new, work, crew, &spares)?;
        let sample = Sample::of_band(game, &new.keys, listed.len(), queue.first().is_none())?;
        sample.compare_with_next_host(game, party)?;
        work.record(&Record::Listed(band.clone(), sample), crew)?;
        list_bytes += band.bytes();
        listed.push(band);
        crew.plan
            .afford_lists(list_bytes + merger.store.list_bytes())
    });
    let cost = |key| cost_of(game, key);
    let mut lowest = party.least(queue.first())?;
    while let Some(tier) = lowest {
        let mut span = Span::of(tier);
        let mut holding = Holding::new(tier, &cost, merger);
        while lowest == Some(tier) {
            let frontier = holding.take_new(&queue)?;
            expander.expand(&frontier, &mut span)?;
            holding.add(frontier)?;
            crew.plan.afford_lists(merger.store.list_bytes())?;
            lowest = party.least(queue.first())?;
        }
        banding.add(holding.finish(span)?)?;
    }
    banding.finish()?;
    work.record(&Record::AllListed, crew)
}

/// The work that a position makes, up and down, counted in moves.
fn cost_of<G: Packed>(game: &G, key: KeyOf<G>) -> Result<u64> {
    /// To sort and store it takes about as long as to follow so many.
    const BASE: u64 = 2;
    /// No more count, or a few positions could leave one host with most of the others to hold.
    const MAX_MOVES: u64 = 30;

    let state = Pack::unpack(key);
    let mut moves = Moves::new();
    if game.outcome(&state).is_none() {
        moves.ask(game, &state)?;
    }
    Ok(BASE + MAX_MOVES.min(moves.steps.len() as u64))
}

fn enqueue_starts<'a, G: Packed>(
    game: &G,
    starts: &Run<KeyOf<G>>,
    queue: &Queue<'a, KeyOf<G>>,
    merger: &Merger<KeyOf<G>>,
) -> Result<()> {
    let spares = Spares::<Vec<KeyOf<G>>>::new();
    let enqueue = |piece: Piece<KeyOf<G>>| {
        spares.with(|keys| {
            piece.read(keys)?;
            queue.fill(|sorter| {
                for &key in keys.iter() {
                    sorter.push(game.tier(&Pack::unpack(key)), key)?;
                }
                Ok(())
            })
        })
    };
    merger
        .crew
        .run(starts.len(), starts.pieces(BLOCK), enqueue, Ok)
}
