//! The backward pass for a game whose moves lead on to positions found later, as in any game played in fixed layers.
//!
//! From the last position to the first, each takes its value from its next positions. That needs no edge reversed.
//! A value is only ever made from values that are known, so it is exact. A position with an unknown one is deferred; if
//! many are, or some are for good, the sweep gives way to `settle`. Either way it costs O(n + m).

use super::links::{Edge, Run};
use crate::engine::cell::{Cell, SharedCells};
use crate::error::Result;
use crate::machine::buffer::zeroed;
use crate::machine::simd::tuned;
use crate::machine::threads;
use crate::solver::Monitor;

/// The runs in a job, those that are worth another thread, and those between two checks of the limits.
const JOB: usize = if cfg!(test) { 2 } else { 64 };
const RUNS_PER_THREAD: usize = 4 * JOB;
const RUNS_PER_CHECK: usize = 128 * JOB;
/// The most positions that may be deferred at once.
const MAX_DEFERRED: usize = if cfg!(test) { 16 } else { 1 << 15 };

/// Every position's value, unless the game is not of that kind.
pub fn sweep(runs: &[Run], ids: usize, monitor: &mut Monitor) -> Result<Option<Vec<Cell>>> {
    let mut cells = zeroed(ids).map_err(|error| monitor.explain(error))?;
    let values = SharedCells::new(&mut cells);
    let threads = monitor.limits().threads_for(runs.len(), RUNS_PER_THREAD);
    let mut deferred = Deferred::new(runs);

    for stretch in runs.rchunks(RUNS_PER_CHECK) {
        let done = ids - stretch[stretch.len() - 1].first;
        monitor.check("settling positions", done, ids, 0)?;

        let mut jobs = stretch.rchunks(JOB);
        let decide = |runs| {
            tuned(
                #[inline(always)]
                || decide_runs(runs, values),
            )
        };
        let retry = |undecided| {
            deferred.retry_with(undecided, values);
            !deferred.is_hopeless
        };
        threads::pipeline(threads, || jobs.next(), decide, retry);
        if deferred.is_hopeless {
            return Ok(None);
        }
    }
    if !deferred.positions.is_empty() {
        return Ok(None);
    }
    Ok(Some(cells))
}

/// Decides the positions of these runs from last to first, and returns those that it cannot.
#[inline(always)]
fn decide_runs<'a>(runs: &[Run<'a>], values: SharedCells) -> Vec<Position<'a>> {
    let mut undecided = Vec::new();
    for run in runs.iter().rev() {
        for edge in run.edges.iter().rev() {
            values.prefetch(edge.id() as usize);
        }
        let mut remaining = run.edges;
        for (offset, &cell) in run.cells.iter().enumerate().rev() {
            let (earlier, edges) = remaining.split_at(remaining.len() - cell.edges());
            remaining = earlier;
            let id = run.first + offset;
            let position = Position { id, cell, edges };
            if !position.try_decide(values) {
                undecided.push(position);
            }
        }
    }
    undecided
}

/// A position as the forward pass has left it.
#[derive(Clone, Copy)]
struct Position<'a> {
    id: usize,
    cell: Cell,
    edges: &'a [Edge],
}

impl Position<'_> {
    /// Stores its value, if those of its next positions are known.
    #[inline(always)]
    fn try_decide(self, values: SharedCells) -> bool {
        let mut best = self.cell.merit_without_edges();
        let mut all_known = true;
        for edge in self.edges {
            let next = values.get(edge.id() as usize);
            best = best.max(next.merit_of_move(edge.again()));
            all_known &= next != Cell::UNKNOWN;
        }
        if all_known {
            values.set(self.id, best.cell());
        }
        all_known
    }
}

/// The positions that wait for the value of a next position.
struct Deferred<'a> {
    positions: Vec<Position<'a>>,
    /// How many more edges may be followed in retries.
    credit: usize,
    is_hopeless: bool,
}

impl<'a> Deferred<'a> {
    /// Retries may cost about as much as the sweep itself, and no more.
    fn new(runs: &[Run]) -> Self {
        let sizes = runs.iter().map(|run| run.cells.len() + run.edges.len());
        Self {
            positions: Vec::new(),
            credit: sizes.sum::<usize>() + MAX_DEFERRED,
            is_hopeless: false,
        }
    }

    /// Takes on more positions, and tries them all for as long as that decides any.
    fn retry_with(&mut self, more: Vec<Position<'a>>, values: SharedCells) {
        self.positions.extend(more);
        loop {
            let waiting = self.positions.len();
            let cost: usize = self.positions.iter().map(|each| each.edges.len()).sum();
            self.positions.retain(|each| !each.try_decide(values));
            if cost > self.credit {
                self.is_hopeless = true;
                return;
            }
            self.credit -= cost;
            if self.positions.len() == waiting {
                break;
            }
        }
        self.is_hopeless = self.positions.len() > MAX_DEFERRED;
    }
}
