//! Race ("Baby game of lala").

mod judge;
mod listing;
mod position;
mod solve;
mod verify;
mod weighted;

pub(super) use listing::LISTING;
pub use weighted::{WeightedRace, weighted_race};

use crate::board::Graph;
use crate::error::Result;
use crate::solver::Solver;
use crate::value::{Outcome, Value, best};

/// Solves race: the fewest steps from `start` to `goal`.
///
/// It fails if there is no such vertex, or memory runs out.
///
/// ```
/// let graph = outplay::Graph::undirected(3, [(0, 1), (1, 2)])?;
/// assert_eq!(outplay::race(&graph, 0, 2)?.steps(), Some(2));
/// assert_eq!(outplay::Solver::new().shared_race(&graph, 0, 2, 4)?.steps(), None);
/// # Ok::<(), outplay::Error>(())
/// ```
pub fn race(graph: &Graph, start: u32, goal: u32) -> Result<Race<'_>> {
    Solver::new().race(graph, start, goal)
}

impl Solver {
    /// [`race`], within this solver's limits.
    pub fn race<'a>(&self, graph: &'a Graph, start: u32, goal: u32) -> Result<Race<'a>> {
        self.shared_race(graph, start, goal, 1)
    }

    /// The race in which `players` take turns to push one token: the shortest walk that first touches the goal on a
    /// move of the first player. It fails if there are no players.
    pub fn shared_race<'a>(
        &self,
        graph: &'a Graph,
        start: u32,
        goal: u32,
        players: u32,
    ) -> Result<Race<'a>> {
        graph.check(start)?;
        graph.check(goal)?;
        Ok(Race {
            graph,
            start,
            goal,
            players,
            depths: solve::depths(graph, goal, players, &self.begin())?,
        })
    }
}

/// A solved [`race`]. It is a puzzle: every value is for the first player, and is a win or a draw.
#[derive(Clone, Debug)]
pub struct Race<'a> {
    graph: &'a Graph,
    start: u32,
    goal: u32,
    players: u32,
    /// For each vertex, and within it each turn: the plies left plus 1, or 0 if the first player cannot win.
    depths: Vec<u32>,
}

impl Race<'_> {
    /// A win in the length of the shortest route, or a draw if there is none.
    pub fn value(&self) -> Value {
        self.value_at(self.start, 0)
    }

    /// The first player's own steps on that route.
    pub fn steps(&self) -> Option<u64> {
        self.steps_at(self.start, 0)
    }

    /// Each first step, in board order, with its value, that step counted.
    pub fn moves(&self) -> impl Iterator<Item = (u32, Value)> {
        self.moves_at(self.start, 0)
    }

    /// The vertices of a shortest route, after the start. It is empty if there is none.
    pub fn line(&self) -> impl Iterator<Item = u32> {
        (0..).scan(self.start, |vertex, played| {
            *vertex = self.best_at(*vertex, played)?;
            Some(*vertex)
        })
    }

    /// The value with the token on `vertex` after `played` moves.
    fn value_at(&self, vertex: u32, played: u64) -> Value {
        if played == 0 && vertex == self.goal {
            return Value::new(Outcome::Win, 0);
        }
        let players = u64::from(self.players);
        let position = u64::from(vertex) * players + played % players;
        match self.depths[position as usize] {
            0 => Value::DRAW,
            depth => Value::new(Outcome::Win, u64::from(depth) - 1),
        }
    }

    /// The first player's own steps among the plies that are left.
    fn steps_at(&self, vertex: u32, played: u64) -> Option<u64> {
        let left = self.value_at(vertex, played).plies()?;
        let own_among_first = |moves: u64| moves.div_ceil(self.players.into());
        Some(own_among_first(played + left) - own_among_first(played))
    }

    fn moves_at(&self, vertex: u32, played: u64) -> impl Iterator<Item = (u32, Value)> {
        let goes_on = vertex != self.goal;
        let steps = self.graph.neighbors(vertex).filter(move |_| goes_on);
        steps.map(move |next| (next, self.value_at(next, played + 1).before_move(true)))
    }

    /// The first step of a shortest route. A draw has none.
    fn best_at(&self, vertex: u32, played: u64) -> Option<u32> {
        let moves = self.moves_at(vertex, played);
        best(moves.filter(|(_, value)| value.outcome() == Outcome::Win))
    }
}
