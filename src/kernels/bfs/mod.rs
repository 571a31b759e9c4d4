//! Breadth-first search, direction-optimising (Beamer, Asanović and Patterson, 2012).
//!
//! The frontier is the last layer found. The next one is found *top-down*, from the frontier's rows, or *bottom-up*:
//! each unseen vertex looks for any seen neighbour, which on an undirected graph can only lie in the frontier.
//! Bottom-up is chosen only when it can cost at most a constant times top-down, so the search is O(n + m). Narrow
//! layers stay on one thread and pay no barrier, unless a long stretch of them repays a second thread that spins.
//!
//! Memory: 8 bytes and up to 3 bits a vertex, and 4 bytes a layer.

mod maze;
mod narrow;
mod queue;
#[cfg(test)]
mod tests;
mod tiles;

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::board::{Csr, Links};
use crate::error::Result;
use crate::limits::{Limits, Progress};
use crate::machine::buffer::{reserve, shared, zeroed};
use crate::machine::simd::tuned;
use crate::machine::threads;
pub(crate) use maze::Wave;
use narrow::Stretch;
use queue::Queue;
pub(crate) use tiles::{Block, Front, Phases, Tiling};

/// The vertices that make another thread worth its start, in a bottom-up step. Tests use small thresholds, so that
/// small graphs take every path.
const GRAIN: usize = if cfg!(test) { 16 } else { 1 << 16 };

/// The same for work that is lighter by the item: following an arc, or writing a depth.
const LIGHT_GRAIN: usize = 2 * GRAIN;

/// Beamer's α: a step goes bottom-up once the frontier has more than one in α of the unexplored arcs. The GAP suite
/// has 15; a lower value keeps more steps top-down.
const ALPHA: usize = 8;

/// In the role of Beamer's β, which keeps a small frontier top-down. A bottom-up step passes over all vertices, and so
/// many of those are charged as one unexplored arc.
const BETA: usize = 8;

/// A bottom-up step allocates, which a frontier of so few arcs does not repay.
const SMALL_FRONTIER: usize = if cfg!(test) { 64 } else { 2048 };

/// The arcs explored between reports of progress: a tenth of a second's work, or so. A smaller search makes none.
const REPORT_INTERVAL: usize = if cfg!(test) { 1 << 12 } else { 1 << 24 };

/// The depth of a vertex that is not reached.
const UNREACHED: u32 = 0;

/// The vertices that can be reached from a source, by distance.
pub(crate) struct Layers {
    /// The vertices layer by layer. Within a layer their order is arbitrary.
    order: Vec<u32>,
    /// Where each layer starts in `order`, and where the last one ends.
    starts: Vec<u32>,
    /// For each vertex, its distance plus 1; 0 if it was not reached.
    depths: Vec<u32>,
    /// Whether no layer lies beyond these.
    pub complete: bool,
}

/// The layer after which a search stops.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Until {
    /// The last.
    End,
    /// The one that holds this vertex.
    Reached(u32),
    /// The first with which the layers have more arcs than this.
    Arcs(usize),
}

impl Until {
    #[inline(always)]
    fn is_met(self, depth_of: impl Fn(usize) -> u32, explored: usize) -> bool {
        match self {
            Self::End => false,
            Self::Reached(goal) => depth_of(goal as usize) != UNREACHED,
            Self::Arcs(max_arcs) => explored > max_arcs,
        }
    }
}

/// Each vertex's distance from `source` plus 1, or 0 if it is not reached. `symmetric` says that every arc has its
/// reverse.
pub(crate) fn depths(
    links: &Links,
    symmetric: bool,
    source: u32,
    until: Until,
    limits: &Limits,
) -> Result<Vec<u32>> {
    depths_from(links, symmetric, &[source], until, limits)
}

/// The same for the distance from the nearest of several `sources`.
pub(crate) fn depths_from(
    links: &Links,
    symmetric: bool,
    sources: &[u32],
    until: Until,
    limits: &Limits,
) -> Result<Vec<u32>> {
    match links {
        Links::Rows(csr) => Ok(Layers::search(csr, symmetric, sources, until, limits)?.depths),
        Links::Maze(maze) => Wave::depths(maze, sources, until, limits),
    }
}

impl Layers {
    /// Searches from `sources`. `symmetric` says that every arc has its reverse. A long search reports its progress
    /// between layers, and can be cancelled there.
    pub fn search(
        csr: &Csr,
        symmetric: bool,
        sources: &[u32],
        until: Until,
        limits: &Limits,
    ) -> Result<Self> {
        tuned(
            #[inline(always)]
            || search(csr, symmetric, sources, until, limits),
        )
    }

    /// The number of layers, the source's included.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The vertices at `distance` from the source.
    pub fn layer(&self, distance: usize) -> &[u32] {
        let start = self.starts[distance] as usize;
        let end = self.starts[distance + 1] as usize;
        &self.order[start..end]
    }

    /// For each vertex, its distance plus 1; 0 if it was not reached.
    pub fn into_depths(self) -> Vec<u32> {
        self.depths
    }
}

/// The last layer found. Its depths are written.
struct Frontier {
    /// Where it is in the queue.
    places: Range<usize>,
    /// Its distance plus 1.
    depth: u32,
    /// The arcs that leave it.
    arcs: usize,
}

#[inline(always)]
fn search(
    csr: &Csr,
    symmetric: bool,
    sources: &[u32],
    until: Until,
    limits: &Limits,
) -> Result<Layers> {
    let mut queue = Queue::new(csr.len(), sources)?;
    let mut all_depths = zeroed(csr.len())?;
    let depths = shared(&mut all_depths);
    let depth_of = |vertex: usize| depths[vertex].load(Relaxed);
    let mut starts = vec![0];
    let mut frontier = mark(csr, &queue, 0, 1, depths, limits);
    // The arcs that leave the layers so far, the frontier included.
    let mut explored = 0;
    let mut next_report = REPORT_INTERVAL;
    let mut stretch = Stretch::default();

    while !frontier.places.is_empty() {
        reserve(&mut starts, 1)?;
        starts.push(frontier.places.end as u32);
        explored += frontier.arcs;
        if until.is_met(depth_of, explored) {
            break;
        }
        if explored >= next_report {
            report(queue.len(), csr.len(), limits)?;
            next_report = explored.saturating_add(REPORT_INTERVAL);
        }

        if limits.threads > 1 && stretch.extend(csr, &frontier) {
            // A layer that calls for more than its record comes back to this loop.
            let record = |layer: &Frontier| {
                let with_it = explored + layer.arcs;
                let is_routine = with_it < next_report && !until.is_met(depth_of, with_it);
                if is_routine {
                    starts.push(layer.places.end as u32);
                    explored = with_it;
                }
                is_routine
            };
            frontier = narrow::walk(csr, &mut queue, depths, frontier, record)?;
            continue;
        }

        let Frontier {
            places,
            depth,
            arcs,
        } = frontier;
        let threads = limits.threads_for(arcs, LIGHT_GRAIN);
        if symmetric && bottom_up_pays(csr, arcs, explored) {
            queue.step_bottom_up(csr, limits.threads_for(csr.len(), GRAIN));
        } else if threads > 1 {
            queue.step_top_down_in_parallel(csr, places.clone(), threads);
        } else {
            queue.step_top_down(csr, places.clone());
        }
        frontier = mark(csr, &queue, places.end, depth + 1, depths, limits);
    }

    Ok(Layers {
        order: queue.into_order(),
        starts,
        depths: all_depths,
        complete: frontier.places.is_empty(),
    })
}

/// Whether to step bottom-up from a frontier with so many arcs.
#[inline(always)]
fn bottom_up_pays(csr: &Csr, frontier_arcs: usize, explored: usize) -> bool {
    let unexplored = csr.entries() - explored;
    let worst_cost = unexplored + csr.len() / BETA;
    frontier_arcs > SMALL_FRONTIER && frontier_arcs * ALPHA > worst_cost
}

/// Writes the depth of the layer that runs from `start` to the end of the queue, and counts its arcs.
#[inline(always)]
fn mark(
    csr: &Csr,
    queue: &Queue,
    start: usize,
    depth: u32,
    depths: &[AtomicU32],
    limits: &Limits,
) -> Frontier {
    let mark_part = |part: &[u32]| {
        let mut arcs = 0;
        for &vertex in part {
            depths[vertex as usize].store(depth, Relaxed);
            arcs += csr.degree(vertex);
        }
        arcs
    };
    let places = start..queue.len();
    let layer = queue.get(places.clone());
    let arcs = match limits.threads_for(layer.len(), LIGHT_GRAIN) {
        1 => mark_part(layer),
        threads => {
            let counts = threads::map(threads, layer.chunks(GRAIN), mark_part);
            counts.into_iter().sum()
        }
    };
    Frontier {
        places,
        depth,
        arcs,
    }
}

#[cold]
fn report(reached: usize, vertices: usize, limits: &Limits) -> Result<()> {
    limits.report(&Progress::new(
        "searching the graph",
        reached as u64,
        vertices as u64,
    ))
}
