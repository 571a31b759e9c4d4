//! Finds the first of the best placements, once the cops are shared among the components.
//!
//! The first placement in order has all the cops that it can on vertex 0. So the spare cops go to the first component,
//! and each component takes the first placement of its cops that is no slower than the slowest component.

use super::allocation::{Allocation, subgames};
use super::domination::{self, FULL_PATIENCE};
use super::memo::{Memo, Subgame, if_affordable};
use super::pacer::Pacer;
use super::squad::{Robber, Squad};
use super::table::Wanted;
use super::{order, reach};
use crate::error::Result;

const STAGE: &str = "placing the cops";

/// The placement of so many cops on the whole graph.
pub fn place(memo: &Memo, allocation: &Allocation, cops: usize, pacer: &Pacer) -> Result<Vec<u32>> {
    let spare = cops - allocation.total();
    let mut placement = Vec::with_capacity(cops);
    for needed in subgames(&allocation.counts) {
        pacer.advance(needed.cops, STAGE, placement.len(), cops)?;
        let own = if needed.component == 0 && spare > 0 {
            with_spare_cops(memo, needed, spare, allocation.rounds, pacer)?
        } else {
            without_spare_cops(memo, needed, allocation.rounds, pacer)?
        };
        let in_graph = |&vertex| memo.components.in_graph(needed.component, vertex);
        placement.extend(own.iter().map(in_graph));
    }
    placement.sort_unstable();
    Ok(placement)
}

/// The first placement that wins within `rounds` with `spare` cops more than are `needed`. If that takes a table that
/// does not fit, the spare cops simply stand on vertex 0.
fn with_spare_cops(
    memo: &Memo,
    needed: Subgame,
    spare: usize,
    rounds: u32,
    pacer: &Pacer,
) -> Result<Vec<u32>> {
    let subgame = needed.with_cops(needed.cops + spare);
    if rounds > 1
        && let Some(candidate) = reach::first_candidate(memo, subgame, rounds, pacer)?
    {
        let squad = Squad::new(memo, subgame.component, candidate.clone());
        if if_affordable(squad.wins_within(Robber::Unplaced, rounds, pacer))? == Some(true) {
            return Ok(candidate);
        }
    }
    if let Some(first) = if_affordable(first_within(memo, subgame, rounds, pacer))? {
        return Ok(first);
    }
    let placement = without_spare_cops(memo, needed, rounds, pacer)?;
    Ok(order::padded(&placement, subgame.cops))
}

/// The first placement that wins within `rounds`. If that takes a table that does not fit, the fastest will do.
fn without_spare_cops(
    memo: &Memo,
    subgame: Subgame,
    rounds: u32,
    pacer: &Pacer,
) -> Result<Vec<u32>> {
    if let Some(first) = if_affordable(first_within(memo, subgame, rounds, pacer))? {
        return Ok(first);
    }
    let fastest = memo.fastest(subgame, pacer)?;
    Ok(fastest.expect("the allocation wins").placement)
}

/// The first placement that wins within `rounds`, as some does.
fn first_within(memo: &Memo, subgame: Subgame, rounds: u32, pacer: &Pacer) -> Result<Vec<u32>> {
    if let Some(fastest) = memo.fastest(subgame, pacer)?
        && fastest.rounds == rounds
    {
        return Ok(fastest.placement);
    }
    let component = &memo.components[subgame.component];
    if (rounds == 1 || component.len() == 1)
        && let Some(first) =
            domination::first(component, subgame.cops, FULL_PATIENCE, pacer)?.found()
    {
        return Ok(first);
    }

    let table = memo.table(subgame, Wanted::All, pacer)?;
    let placements = table.order.count(subgame.cops);
    for rank in 0..placements {
        pacer.advance(component.len(), STAGE, rank, placements)?;
        if table
            .highest_level(rank)
            .is_some_and(|level| level <= rounds)
        {
            return Ok(table.order.placement(subgame.cops, rank));
        }
    }
    unreachable!("the fastest placement is in time")
}
