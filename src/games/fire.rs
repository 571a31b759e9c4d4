//! Fire (SGU 520, "Fire in the Country").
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

use crate::board::{Csr, Graph};
use crate::error::Result;
use crate::kernels::{Layers, Until};
use crate::machine::buffer::zeroed;
use crate::machine::simd::tuned;
use crate::machine::threads;
use crate::solver::Solver;
use crate::value::{Value, best};

const GRAIN: usize = if cfg!(test) { 2 } else { 1 << 12 };

/// Solves fire: it spreads from `start`, and whoever must move the robot into it loses.
///
/// It fails if there is no such vertex, or memory runs out.
///
/// ```
/// let graph = outplay::Graph::undirected(4, [(0, 1), (0, 2), (1, 3)])?;
/// let fire = outplay::fire(&graph, 0)?;
/// assert_eq!(fire.value().to_string(), "win in 1 ply");
/// assert_eq!(fire.line().collect::<Vec<_>>(), [2]);
/// # Ok::<(), outplay::Error>(())
/// ```
pub fn fire(graph: &Graph, start: u32) -> Result<Fire<'_>> {
    Solver::new().fire(graph, start)
}

/// A solved game of [`fire`].
#[derive(Clone, Debug)]
pub struct Fire<'a> {
    pub(crate) graph: &'a Graph,
    pub(crate) start: u32,
    /// The day on which each vertex burns; 0 for never.
    pub(crate) days: Vec<u32>,
    /// For each vertex: its plies if it is won, and their complement if it is lost.
    pub(super) scores: Vec<u32>,
}

impl Solver {
    /// [`fire`], within this solver's limits.
    pub fn fire<'a>(&self, graph: &'a Graph, start: u32) -> Result<Fire<'a>> {
        let near = self.fire_until(graph, start, Until::Arcs(graph.csr.entries() / 16 + GRAIN))?;
        if near.value() != Value::DRAW && near.moves().all(|(_, value)| value != Value::DRAW) {
            return Ok(near);
        }
        drop(near);
        self.fire_until(graph, start, Until::End)
    }

    /// Vertices that the layers do not settle count as draws. With `Until::End` there are none.
    pub(crate) fn fire_until<'a>(
        &self,
        graph: &'a Graph,
        start: u32,
        until: Until,
    ) -> Result<Fire<'a>> {
        graph.check(start)?;
        graph.afford_search(&self.begin())?;
        let layers = Layers::search(
            &graph.csr,
            !graph.is_directed(),
            start,
            until,
            &self.begin(),
        )?;
        let mut scores = zeroed(graph.csr.len())?;
        let mut fresh = zeroed(
            (0..layers.len())
                .map(|distance| layers.layer(distance).len())
                .max()
                .unwrap_or(0),
        )?;
        for distance in (0..layers.len()).rev() {
            let layer = layers.layer(distance);
            let fresh = &mut fresh[..layer.len()];
            if distance + 1 == layers.len() {
                fresh.fill(if layers.complete { STUCK } else { OPEN });
            } else if layer.len() < 4 * GRAIN {
                score(&graph.csr, &scores, layer, fresh);
            } else {
                let jobs = layer.chunks(GRAIN).zip(fresh.chunks_mut(GRAIN));
                let threads = self.begin().threads_for(layer.len(), 2 * GRAIN);
                threads::map(threads, jobs, |(part, fresh)| {
                    score(&graph.csr, &scores, part, fresh)
                });
            }
            layer
                .iter()
                .zip(fresh)
                .for_each(|(&vertex, score)| scores[vertex as usize] = *score);
        }
        Ok(Fire {
            graph,
            start,
            days: layers.into_depths(),
            scores,
        })
    }
}

/// The score of a vertex with no safe move. None is greater.
const STUCK: u32 = !0;
/// The score of a vertex that is not settled. It lies between the won and the lost.
const OPEN: u32 = 1 << 31;

fn score(rows: &Csr, scores: &[u32], layer: &[u32], fresh: &mut [u32]) {
    tuned(
        #[inline(always)]
        || {
            for (index, (&vertex, fresh)) in layer.iter().zip(fresh).enumerate() {
                rows.look_ahead(layer, index);
                let (degree, block) = rows.block(vertex);
                let mut greatest = 0;
                if degree <= 4 {
                    // Without a branch on the degree: the vertex itself, which scores 0, stands in for missing ones.
                    for (place, &next) in block[..4].iter().enumerate() {
                        let next = std::hint::select_unpredictable(place < degree, next, vertex);
                        greatest = greatest.max(scores[next as usize]);
                    }
                } else {
                    for part in rows.row(vertex).chunks(16) {
                        greatest = part.iter().fold(greatest, |greatest, &next| {
                            greatest.max(scores[next as usize])
                        });
                        if greatest == STUCK {
                            break;
                        }
                    }
                }
                *fresh = if greatest >= OPEN {
                    !greatest + 1
                } else {
                    !(greatest + u32::from(greatest != 0))
                };
            }
        },
    );
}

impl Fire<'_> {
    /// The value for the first player. The robot burns on day `plies + 1`.
    pub fn value(&self) -> Value {
        self.value_at(self.start)
    }

    /// Each safe first move, in board order, with its value for the first player, that move counted.
    pub fn moves(&self) -> impl Iterator<Item = (u32, Value)> {
        self.moves_at(self.start)
    }

    /// The vertices that the robot moves to with best play.
    pub fn line(&self) -> impl Iterator<Item = u32> {
        std::iter::successors(best(self.moves()), |&vertex| best(self.moves_at(vertex)))
    }

    pub(crate) fn value_at(&self, vertex: u32) -> Value {
        let score = self.scores[vertex as usize];
        if score == OPEN {
            Value::DRAW
        } else {
            Value::last_mover_wins(score.min(!score).into())
        }
    }

    pub(crate) fn moves_at(&self, vertex: u32) -> impl Iterator<Item = (u32, Value)> {
        let safe = move |&next: &u32| self.days[next as usize] > self.days[vertex as usize];
        self.graph
            .neighbors(vertex)
            .filter(safe)
            .map(|next| (next, self.value_at(next).before_move(false)))
    }
}
