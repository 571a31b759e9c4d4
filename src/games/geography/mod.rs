//! Geography, on an undirected graph.

mod listing;
mod position;
mod scene;
mod solve;
#[cfg(test)]
mod tests;
mod verify;
mod words;

pub(super) use listing::LISTING;
use position::Walk;

use std::sync::Arc;

use crate::board::Graph;
use crate::error::Result;
use crate::kernels::Matching;
use crate::solver::Solver;
use crate::value::Value;

/// Solves geography: a turn moves the token along an edge to a vertex where it has never been, and whoever cannot move
/// loses.
///
/// It fails if there is no such vertex, an arc has no reverse, or memory runs out.
///
/// ```
/// let path = outplay::Graph::undirected(3, [(0, 1), (1, 2)])?;
/// assert_eq!(outplay::geography(&path, 0)?.value().to_string(), "loss");
/// assert_eq!(outplay::geography(&path, 1)?.value().to_string(), "win");
/// assert!(outplay::geography(&path, 0)?.line().eq([1, 2]));
/// # Ok::<(), outplay::Error>(())
/// ```
pub fn geography(graph: &Graph, start: u32) -> Result<Geography<'_>> {
    Solver::new().geography(graph, start)
}

impl Solver {
    /// [`geography`], within this solver's limits.
    pub fn geography<'a>(&self, graph: &'a Graph, start: u32) -> Result<Geography<'a>> {
        solve::solve(graph, start, &self.begin())
    }
}

/// A solved game of [`geography`]. Every value is a win or a loss, and has no plies.
#[derive(Clone, Debug)]
pub struct Geography<'a> {
    graph: &'a Graph,
    start: u32,
    /// A maximum matching. It covers the start only if all do.
    matching: Arc<Matching>,
    /// The vertices whose removal shows that, in ascending order.
    barrier: Vec<u32>,
}

impl Geography<'_> {
    /// The value for the first player.
    pub fn value(&self) -> Value {
        Walk::new(self).value()
    }

    /// Each first move, in board order, with its value for the first player. One search of the board values them all.
    pub fn moves(&self) -> impl Iterator<Item = (u32, Value)> {
        Walk::new(self).valued_steps()
    }

    /// The vertices that the token visits after the start, to the end of a game in which the winner never errs. The line
    /// only keeps the outcome: the winner may not hurry, nor the loser stall.
    pub fn line(&self) -> impl Iterator<Item = u32> {
        let mut walk = Walk::new(self);
        std::iter::from_fn(move || {
            let next = walk.best_step()?;
            walk.step(next);
            Some(next)
        })
    }
}
