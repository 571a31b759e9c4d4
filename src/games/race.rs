//! Race ("Baby game of lala").
//!
//! Nobody can hinder the first player, so her best is a shortest route. The search runs backwards from the goal, which
//! gives every position its value. With one token shared by `K` players, a position is a vertex and whose turn it is,
//! and the same search runs on those `K·n` positions. O(K (n + m)) time, and 8 K bytes a vertex.

use crate::board::Graph;
use crate::error::{Error, Result};
use crate::kernels::{Layers, Until};
use crate::machine::buffer::zeroed;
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

/// A solved [`race`]. It is a puzzle: every value is for the first player, and is a win or a draw.
#[derive(Clone, Debug)]
pub struct Race<'a> {
    pub(crate) graph: &'a Graph,
    pub(crate) start: u32,
    pub(crate) goal: u32,
    pub(crate) players: u32,
    /// For each vertex, and within it each turn: the plies left plus 1, or 0 if the first player cannot win.
    pub(super) depths: Vec<u32>,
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
        graph.check(start).and(graph.check(goal))?;
        graph.afford_search(&self.begin())?;
        let depths = match players {
            0 => return Err(Error::input("a race needs at least one player")),
            1 => {
                let rows = graph.predecessors(&self.begin())?;
                Layers::search(&rows, !graph.is_directed(), goal, Until::End, &self.begin())?
                    .into_depths()
            }
            _ => self.search_turns(graph, goal, players as usize)?,
        };
        Ok(Race {
            graph,
            start,
            goal,
            players,
            depths,
        })
    }

    /// The distance alone, which needs no search beyond the goal.
    pub(crate) fn distance(&self, graph: &Graph, start: u32, goal: u32) -> Result<Option<u32>> {
        let layers = Layers::search(
            &graph.csr,
            !graph.is_directed(),
            start,
            Until::Reached(goal),
            &self.begin(),
        )?;
        Ok(layers.into_depths()[goal as usize].checked_sub(1))
    }

    fn search_turns(&self, graph: &Graph, goal: u32, players: usize) -> Result<Vec<u32>> {
        let positions = u64::from(graph.vertex_count()) * players as u64;
        let job = || {
            format!(
                "a race of {players} players on {} vertices",
                graph.vertex_count()
            )
        };
        self.begin()
            .afford(8 * positions + 12 * graph.edge_count(), job)?;
        if positions > u32::MAX.into() {
            return Err(Error::limit(format!(
                "{} is past the limit of {} positions",
                job(),
                u32::MAX
            )));
        }
        let rows = graph.predecessors(&self.begin())?;
        let (mut depths, mut queue) = (
            zeroed::<u32>(positions as usize)?,
            zeroed::<u32>(positions as usize)?,
        );
        // The first player has just moved onto the goal, so it is the second's turn.
        let won = goal as usize * players + 1;
        (queue[0], depths[won]) = (won as u32, 1);
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let position = queue[head] as usize;
            let turn_before = (position + players - 1) % players;
            for &vertex in rows.row((position / players) as u32) {
                let before = vertex as usize * players + turn_before;
                if vertex != goal && depths[before] == 0 {
                    (queue[tail], depths[before]) = (before as u32, depths[position] + 1);
                    tail += 1;
                }
            }
            head += 1;
        }
        Ok(depths)
    }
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
    pub(crate) fn value_at(&self, vertex: u32, played: u64) -> Value {
        let players = u64::from(self.players);
        match self.depths[(u64::from(vertex) * players + played % players) as usize] {
            _ if played == 0 && vertex == self.goal => Value::new(Outcome::Win, 0),
            0 => Value::DRAW,
            depth => Value::new(Outcome::Win, u64::from(depth) - 1),
        }
    }

    pub(crate) fn steps_at(&self, vertex: u32, played: u64) -> Option<u64> {
        let own_among = |moves: u64| moves.div_ceil(self.players.into());
        Some(own_among(played + self.value_at(vertex, played).plies()?) - own_among(played))
    }

    pub(crate) fn moves_at(&self, vertex: u32, played: u64) -> impl Iterator<Item = (u32, Value)> {
        let steps = self
            .graph
            .neighbors(vertex)
            .filter(move |_| vertex != self.goal);
        steps.map(move |next| (next, self.value_at(next, played + 1).before_move(true)))
    }

    pub(crate) fn best_at(&self, vertex: u32, played: u64) -> Option<u32> {
        best(
            self.moves_at(vertex, played)
                .filter(|(_, value)| value.outcome() == Outcome::Win),
        )
    }
}
