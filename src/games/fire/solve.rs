//! Fire's solver.
//!
//! A vertex at distance `d` from the start burns on day `d + 1`, so the only safe moves go one layer outwards. The
//! game is thus acyclic, and its values follow layer by layer from the outermost.
//!
//! Each vertex gets a *score* such that the best move is to the neighbour with the greatest, and a layer's scores are
//! stored only when all are known. A neighbour is never more than one layer further out, so every unsafe one still
//! scores 0, and a vertex's value is a plain maximum over its row. O(n + m) time, and 12 bytes a vertex.
//!
//! Most games end near the start. So a first try takes only the nearest layers, and leaves the outermost of them open.
//! Any value that it settles is exact, since a quicker win would also end within those layers.

use std::hint::select_unpredictable;

use bytemuck::Zeroable;

use super::{Fire, maze};
use crate::board::{Csr, Graph, Links, SIDES};
use crate::error::Result;
use crate::kernels::{Layers, Until, Wave};
use crate::limits::Limits;
use crate::machine::buffer::zeroed;
use crate::machine::simd::tuned;
use crate::machine::threads;
use crate::value::Value;

/// The vertices in one job of scoring.
const JOB: usize = if cfg!(test) { 2 } else { 1 << 12 };
/// The vertices that make another thread worth its start.
const GRAIN: usize = 2 * JOB;
/// The first try takes one arc in so many, which bounds what it can waste.
const FIRST_TRY_SHARE: usize = 16;
/// A day, a score and a place in the queue: all that a vertex of a maze costs.
const BYTES_PER_VERTEX: u64 = 12;
/// The day and the score of a first try, which may have to be held beside those.
const FIRST_TRY_BYTES_PER_VERTEX: u64 = 8;
/// The longest row that is scored without a branch on its length. Lattices and road maps have few longer ones.
const SHORT_ROW: usize = 4;
/// In a long row, the neighbours between two looks at whether the best possible one has been found.
const CHUNK: usize = 16;

/// A vertex's value as a number that is greater where it is better to move to: the plies of a won vertex, or the
/// complement of those of a lost one. Zero is a vertex that has no value yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Zeroable)]
pub struct Score(pub(super) u32);

impl Score {
    const UNSET: Self = Self(0);
    /// A vertex that is not settled. It lies between the won and the lost.
    pub const OPEN: Self = Self(1 << 31);
    /// A vertex with no safe move. No score is greater.
    const STUCK: Self = Self(!0);

    /// The score of a vertex whose best neighbour has this one. `OPEN` stays so.
    #[inline(always)]
    pub fn before_move(self) -> Self {
        if self >= Self::OPEN {
            Self(!self.0 + 1)
        } else {
            let has_move = self != Self::UNSET;
            Self(!(self.0 + u32::from(has_move)))
        }
    }

    pub fn value(self) -> Value {
        if self == Self::OPEN {
            return Value::DRAW;
        }
        let plies = self.0.min(!self.0);
        Value::last_mover_wins(plies.into())
    }
}

/// Settles the start, its moves and its best line, and perhaps no more.
pub fn for_the_start<'a>(graph: &'a Graph, start: u32, limits: &Limits) -> Result<Fire<'a>> {
    let all_arcs = match &graph.links {
        Links::Rows(csr) => csr.entries(),
        Links::Maze(maze) => {
            let both = BYTES_PER_VERTEX + FIRST_TRY_BYTES_PER_VERTEX;
            if graph.afford_search(both, limits).is_err() {
                return whole(graph, start, limits);
            }
            maze.vertex_count().saturating_mul(SIDES)
        }
    };
    let arcs = all_arcs / FIRST_TRY_SHARE + JOB;
    let near = solve_until(graph, start, Until::Arcs(arcs), limits)?;
    if near.knows_moves_at(start) {
        return Ok(near);
    }
    drop(near);
    whole(graph, start, limits)
}

/// Settles every vertex that the fire reaches.
pub fn whole<'a>(graph: &'a Graph, start: u32, limits: &Limits) -> Result<Fire<'a>> {
    solve_until(graph, start, Until::End, limits)
}

fn solve_until<'a>(
    graph: &'a Graph,
    start: u32,
    until: Until,
    limits: &Limits,
) -> Result<Fire<'a>> {
    graph.check(start)?;
    graph.afford_search(BYTES_PER_VERTEX, limits)?;
    match &graph.links {
        Links::Rows(csr) => {
            let layers = Layers::search(csr, !graph.is_directed(), &[start], until, limits)?;
            Ok(Fire {
                graph,
                start,
                scores: score_layers(csr, &layers, limits)?,
                is_whole: layers.complete,
                days: layers.into_depths(),
            })
        }
        Links::Maze(cells) => {
            let wave = Wave::search(cells, start, until, limits)?;
            Ok(Fire {
                graph,
                start,
                scores: maze::scores(cells, &wave)?,
                is_whole: wave.is_complete(),
                days: wave.depths,
            })
        }
    }
}

fn score_layers(csr: &Csr, layers: &Layers, limits: &Limits) -> Result<Vec<Score>> {
    let widths = (0..layers.len()).map(|distance| layers.layer(distance).len());
    let mut fresh = zeroed(widths.max().unwrap_or(0))?;
    let mut scores = zeroed(csr.len())?;
    for distance in (0..layers.len()).rev() {
        let layer = layers.layer(distance);
        let fresh = &mut fresh[..layer.len()];
        if distance + 1 < layers.len() {
            score_layer(csr, &scores, layer, fresh, limits);
        } else if layers.complete {
            fresh.fill(Score::STUCK);
        } else {
            fresh.fill(Score::OPEN);
        }
        for (&vertex, &score) in layer.iter().zip(&*fresh) {
            scores[vertex as usize] = score;
        }
    }
    Ok(scores)
}

/// Writes the scores of `layer` to `fresh`, on as many threads as it is worth.
#[inline(always)]
fn score_layer(csr: &Csr, scores: &[Score], layer: &[u32], fresh: &mut [Score], limits: &Limits) {
    let threads = limits.threads_for(layer.len(), GRAIN);
    if threads == 1 {
        return score_vertices(csr, scores, layer, fresh);
    }
    let jobs = layer.chunks(JOB).zip(fresh.chunks_mut(JOB));
    threads::map(threads, jobs, |(vertices, fresh)| {
        score_vertices(csr, scores, vertices, fresh)
    });
}

fn score_vertices(csr: &Csr, scores: &[Score], vertices: &[u32], fresh: &mut [Score]) {
    tuned(
        #[inline(always)]
        || {
            for (index, (&vertex, fresh)) in vertices.iter().zip(fresh).enumerate() {
                csr.look_ahead(vertices, index);
                *fresh = best_neighbor(csr, scores, vertex).before_move();
            }
        },
    );
}

/// The greatest score among the neighbours of `vertex`.
#[inline(always)]
fn best_neighbor(csr: &Csr, scores: &[Score], vertex: u32) -> Score {
    let (degree, block) = csr.block(vertex);
    let mut greatest = Score::UNSET.0;
    if degree <= SHORT_ROW {
        for (place, &next) in block[..SHORT_ROW].iter().enumerate() {
            // The vertex itself, which is still unset, stands in for missing neighbours.
            let next = select_unpredictable(place < degree, next, vertex);
            greatest = greatest.max(scores[next as usize].0);
        }
        return Score(greatest);
    }
    for chunk in csr.row(vertex).chunks(CHUNK) {
        for &next in chunk {
            greatest = greatest.max(scores[next as usize].0);
        }
        if greatest == Score::STUCK.0 {
            break;
        }
    }
    Score(greatest)
}
