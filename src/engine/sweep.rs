//! The backward pass for a game whose moves lead on to positions found later, as in any game played in fixed layers.
//!
//! From the last position to the first, each takes its value from its next positions. That needs no edge turned round.
//! A value is only ever made from values that are known, so it is exact. A position with an unknown one is put off; if
//! many are, or some are for good, the sweep gives way to `settle`.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::links::Run;
use super::settle::Cell;
use crate::error::Result;
use crate::machine::buffer::{prefetch, shared, zeroed};
use crate::machine::simd::tuned;
use crate::machine::threads;
use crate::solver::Monitor;

/// The runs in a job, and the most positions that may be put off.
const JOB: usize = if cfg!(test) { 2 } else { 64 };
const PATIENCE: usize = if cfg!(test) { 16 } else { 1 << 15 };

/// A position's id, its cell as the forward pass left it, and its edges.
type Open<'a> = (usize, Cell, &'a [u32]);

/// Every position's value, unless the game is not of that kind.
pub fn sweep(runs: &[Run], ids: usize, monitor: &mut Monitor) -> Result<Option<Vec<Cell>>> {
    let mut cells = zeroed(ids).map_err(|error| monitor.explain(error))?;
    let (values, threads) = (
        shared(bytemuck::cast_slice_mut(&mut cells)),
        monitor.limits.threads_for(runs.len(), 4 * JOB),
    );
    let mut open: Vec<Open> = Vec::new();
    // Trying again may cost as much as the sweep itself, and no more.
    let mut credit = Some(
        runs.iter()
            .map(|run| run.cells.len() + run.edges.len())
            .sum::<usize>()
            + PATIENCE,
    );
    for stretch in runs.rchunks(128 * JOB) {
        monitor.check(
            "settling positions",
            ids - stretch[stretch.len() - 1].first,
            ids,
            0,
        )?;
        let mut jobs = stretch.rchunks(JOB);
        let retry = |more: Vec<_>| {
            open.extend(more);
            let mut before = usize::MAX;
            while credit.is_some() && open.len() < std::mem::replace(&mut before, open.len()) {
                credit = credit.and_then(|credit| {
                    credit.checked_sub(open.iter().map(|open| open.2.len()).sum())
                });
                open.retain(|&position| !decide(position, values));
            }
            credit = credit.filter(|_| open.len() <= PATIENCE);
            credit.is_some()
        };
        threads::pipeline(
            threads,
            || jobs.next(),
            |runs| decide_all(runs, values),
            retry,
        );
        if credit.is_none() {
            return Ok(None);
        }
    }
    Ok(open.is_empty().then_some(cells))
}

/// Returns the positions that are put off.
fn decide_all<'a>(runs: &[Run<'a>], values: &[AtomicU32]) -> Vec<Open<'a>> {
    let mut open = Vec::new();
    tuned(
        #[inline(always)]
        || {
            for &Run {
                first,
                cells,
                mut edges,
            } in runs.iter().rev()
            {
                edges
                    .iter()
                    .rev()
                    .for_each(|edge| prefetch(values, *edge as usize / 2));
                for (offset, &cell) in cells.iter().enumerate().rev() {
                    let own;
                    (edges, own) = edges.split_at(edges.len() - cell.edges() as usize);
                    if !decide((first + offset, cell, own), values) {
                        open.push((first + offset, cell, own));
                    }
                }
            }
        },
    );
    open
}

/// Stores a position's value, if those of its next positions are known. An unknown one is 0.
#[inline(always)]
fn decide((id, cell, edges): Open, values: &[AtomicU32]) -> bool {
    let (mut best, mut known) = (cell.floor(), true);
    for edge in edges {
        let next = values[*edge as usize / 2].load(Relaxed);
        (best, known) = (
            best.max(bytemuck::cast::<_, Cell>(next).score(edge % 2 == 1)),
            known & (next != 0),
        );
    }
    if known {
        values[id].store(bytemuck::cast(Cell::of_score(best)), Relaxed);
    }
    known
}
