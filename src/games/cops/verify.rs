//! Rechecks every level of every table against the rules, with plain code, and the answer against the tables.
//!
//! Levels that satisfy the rules everywhere are the true ones: a finite level leads down to a capture, and from a
//! position without one the robber can always reach another.

use super::component::Component;
use super::deployment::Deployment;
use super::memo::{Memo, Subgame};
use super::pacer::Pacer;
use super::room::Room;
use super::table::{Table, Wanted};
use super::{Cops, marches, order};
use crate::answer::agree;
use crate::error::Result;
use crate::limits::Limits;

const STAGE: &str = "checking positions";
/// The level of a position from which the robber escapes.
const NEVER: u32 = u32::MAX;
/// An entry in a hash table from placements to rows, which may be less than half full.
const BYTES_PER_ENTRY: u64 = 80;

impl Cops<'_> {
    /// Rechecks the answer, and all that it rests on.
    pub(crate) fn verify(&self, limits: &Limits) -> Result<()> {
        let pacer = Pacer::new(limits);
        // This comes first, since it may call for more tables.
        let rounds =
            Deployment::new(&self.memo, &self.placement).time_before_robber(None, &pacer)?;
        for subgame in self.memo.solved() {
            check_subgame(&self.memo, subgame, &pacer)?;
        }
        agree(self.rounds, rounds, || {
            "the capture time of the placement".into()
        })
    }
}

/// Checks what the memo says of so many cops on one component.
fn check_subgame(memo: &Memo, subgame: Subgame, pacer: &Pacer) -> Result<()> {
    let component = &memo.components[subgame.component];
    let claim = memo.fastest(subgame, pacer)?;
    let plain = match &claim {
        Some(fastest) if fastest.rounds <= 1 => {
            pacer.advance(
                component.entries(),
                STAGE,
                subgame.component,
                memo.components.len(),
            )?;
            time_if_dominating(component, &fastest.placement)
        }
        _ => {
            let bytes = afford_check(memo, subgame, pacer)?;
            let table = memo.table(subgame, Wanted::All, pacer)?;
            // The table may have grown.
            afford_check(memo, subgame, pacer)?;
            let room = memo.room(pacer).holding(bytes);
            check_table(component, subgame.cops, &table, &room, pacer)?
        }
    };
    let what = || format!("the capture time of {} cops", subgame.cops);
    agree(claim.map(|fastest| fastest.rounds), plain, what)
}

/// The best capture time of so many cops, if this placement of them has a cop near every vertex.
fn time_if_dominating(component: &Component, placement: &[u32]) -> Option<u32> {
    let has_cop = |vertex: &u32| placement.binary_search(vertex).is_ok();
    if !component
        .neighbourhoods()
        .all(|near| near.iter().any(has_cop))
    {
        return None;
    }
    Some(u32::from(placement.len() < component.len()))
}

/// The memory that `check_table` takes beside the table, if there is room for it.
fn afford_check(memo: &Memo, subgame: Subgame, pacer: &Pacer) -> Result<u64> {
    let vertices = memo.components[subgame.component].len();
    let placements = order::count(vertices, subgame.cops);
    let lists = (subgame.cops + vertices) * size_of::<u32>();
    let bytes = placements.saturating_mul(lists as u64 + BYTES_PER_ENTRY);
    let positions = placements.saturating_mul(vertices as u64);
    memo.room(pacer)
        .afford(bytes, || format!("checking {positions} positions"))?;
    Ok(bytes)
}

/// Checks a whole table, and returns the capture time from its best placement.
fn check_table(
    component: &Component,
    cops: usize,
    table: &Table,
    room: &Room,
    pacer: &Pacer,
) -> Result<Option<u32>> {
    let vertices = component.len();
    let count = order::count(vertices, cops) as usize;
    let mut placements = Vec::with_capacity(count * cops);
    let mut levels = Vec::with_capacity(count * vertices);
    order::for_each(vertices, cops, |rank, placement| {
        placements.extend_from_slice(placement);
        let level = |robber| table.level(rank, robber).unwrap_or(NEVER);
        levels.extend(component.vertices().map(level));
        pacer.advance(vertices, "reading the table", rank, count)
    })?;

    // Rows are found by hashing, so that the check does not depend on ranks.
    let mut rows = Rows::with_capacity_and_hasher(count, Default::default());
    for (placement, row) in placements.chunks(cops).zip(levels.chunks(vertices)) {
        pacer.advance(vertices, "reading the table", rows.len(), count)?;
        rows.insert(placement, row);
    }

    let mut fastest = NEVER;
    for (done, placement) in placements.chunks(cops).enumerate() {
        let on_work = |steps| pacer.advance(steps, STAGE, done, count);
        let near = |cop| component.near(cop).iter().copied();
        let mut times = vec![NEVER; vertices];
        for march in marches::list(placement, near, room, pacer)? {
            on_work(vertices)?;
            for (time, level) in times.iter_mut().zip(rows[&march[..]]) {
                *time = level.saturating_add(1).min(*time);
            }
        }
        for &cop in placement {
            times[cop as usize] = 0;
        }

        on_work(component.entries())?;
        let what = || format!("the row of levels for the placement {placement:?}");
        agree(rows[placement], &levels_from(component, &times), what)?;
        fastest = fastest.min(times.into_iter().max().unwrap_or(0));
    }
    Ok(Some(fastest).filter(|&rounds| rounds != NEVER))
}

/// For each placement, the level of each vertex.
type Rows<'a> = foldhash::HashMap<&'a [u32], &'a [u32]>;

/// The levels with the robber to move, from the capture `times` with the cops to move.
fn levels_from(component: &Component, times: &[u32]) -> Vec<u32> {
    let mut levels = Vec::with_capacity(times.len());
    for (near, &time) in component.neighbourhoods().zip(times) {
        let is_caught = time == 0;
        let slowest = near.iter().map(|&next| times[next as usize]).max();
        levels.push(if is_caught { 0 } else { slowest.unwrap_or(0) });
    }
    levels
}
