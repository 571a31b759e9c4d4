//! The way down: solves each band from those above it, and writes it to the table.
//!
//! Moves are not stored, but asked for again. `evaluate` takes each position's best move into the solved bands, and
//! notes it in an `evaluation`. Those bands the `shelf` holds as a `map` for each slice that fits the memory. If moves
//! may stay in the band, `cycles` settles it.
//!
//! Where hosts share the run, a `survey` asks them for the values, and settling crosses the `border` between them.

mod ask;
mod border;
mod cells;
mod column;
mod cycles;
mod deferred;
mod edges;
mod evaluate;
mod evaluation;
mod groups;
mod map;
mod partial;
mod scores;
mod shelf;
mod step;
mod survey;
mod wiring;

pub use map::{best_shift, count_groups};
use shelf::Shelf;
use step::{Follow, Room, Step};
pub use survey::Survey;

use super::crew::Crew;
use super::file::Band;
use super::rules::Packed;
use super::spares::Spares;
use super::work::{Ledger, ListedBand, Record, Work};
use crate::error::Result;
use crate::limits::Progress;

/// Solves the bands that are not solved yet, and returns all, from the lowest.
pub fn solve_bands<G: Packed>(
    game: &G,
    ledger: Ledger,
    others: Option<&dyn Follow<G>>,
    work: &Work,
    crew: &Crew,
) -> Result<Vec<Band>> {
    let mut listed = ledger.listed;
    let total = listed.iter().map(ListedBand::len).sum();
    let reaches = reaches(&listed);
    let has_cycles = listed.iter().any(|band| band.span.has_inner_moves);
    let mut shelf = Shelf::new(Room::for_maps(
        crew.plan.room,
        has_cycles || others.is_some(),
    ));
    let spares = Spares::new();
    let workers = Spares::new();

    let mut resumed = ledger.solved.into_iter();
    let mut solved = Vec::with_capacity(listed.len());
    let mut done = 0;
    let mut is_counting_down = false;
    while let Some(band) = listed.pop() {
        let number = listed.len();
        shelf.forget_above(reaches[number]);
        let new = match resumed.next() {
            Some(new) => new,
            None => {
                if !is_counting_down {
                    is_counting_down = true;
                    crew.count_down_from(done);
                }
                let progress = Progress::new("solving positions", done, total);
                crew.enter(progress.in_tier(band.span.last_tier));
                let step = Step {
                    game,
                    work,
                    crew,
                    band: &band,
                    number,
                    above: &solved,
                    spares: &spares,
                    workers: &workers,
                };
                let new = step.solve(&mut shelf, others)?;
                work.record(&Record::Solved(new.clone()), crew)?;
                new
            }
        };
        shelf.add_solved(number, &band, new.max_code);
        solved.push(new.band);
        done += band.len();
    }
    solved.reverse();
    Ok(solved)
}

/// For each band, the highest tier that a move from it or from a lower one leads to.
fn reaches(listed: &[ListedBand]) -> Vec<u64> {
    let mut reach = 0;
    let mut reaches = Vec::with_capacity(listed.len());
    for band in listed {
        reach = band.span.reach.max(reach);
        reaches.push(reach);
    }
    reaches
}
