//! Race with weights: the cheapest route.
//!
//! Dijkstra's search runs backwards from the goal. It stops at the start, since all of a best line is nearer. Only a
//! question about a farther vertex takes a search of the whole board.

mod position;
mod scene;
mod verify;

use std::sync::OnceLock;

use crate::board::Graph;
use crate::error::Result;
use crate::kernels::{self, Label};
use crate::limits::Limits;
use crate::solver::Solver;
use crate::value::{Outcome, Value, Weight};

/// Solves race on a graph with weights: the cheapest route from `start` to `goal` and, among those, the shortest.
///
/// It fails if the graph has no weights or no such vertex, the cost overflows, or memory runs out.
///
/// ```
/// use outplay::{Graph, Weight};
///
/// let graph = Graph::weighted_undirected(3, [(0, 2, 9), (0, 1, 2), (1, 2, 3)])?;
/// let race = outplay::weighted_race(&graph, 0, 2)?;
/// assert_eq!(race.value().cost(), Some(Weight::Integer(5)));
/// assert!(race.line().eq([1, 2]));
/// # Ok::<(), outplay::Error>(())
/// ```
pub fn weighted_race(graph: &Graph, start: u32, goal: u32) -> Result<WeightedRace<'_>> {
    Solver::new().weighted_race(graph, start, goal)
}

impl Solver {
    /// [`weighted_race`], within this solver's limits.
    pub fn weighted_race<'a>(
        &self,
        graph: &'a Graph,
        start: u32,
        goal: u32,
    ) -> Result<WeightedRace<'a>> {
        graph.check(start)?;
        graph.check(goal)?;
        let limits = self.begin().holding(graph.bytes());
        let before = graph.weighted_predecessors(&limits)?;
        let near = kernels::cheapest_routes(&before, goal, Some(start), &limits)?;
        let mut race = WeightedRace {
            graph,
            start,
            goal,
            value: Value::DRAW,
            limits: limits.holding(size_of_val(&near[..]) as u64),
            near,
            all: OnceLock::new(),
            is_real: before.weights.are_real(),
        };
        race.value = race.value_at(start)?;
        Ok(race)
    }
}

/// A solved [`weighted_race`]. It is a puzzle: every value is a win or a draw.
#[derive(Clone, Debug)]
pub struct WeightedRace<'a> {
    graph: &'a Graph,
    start: u32,
    goal: u32,
    value: Value,
    /// For each vertex, the cost and the steps from there to the goal. One that is above the start's may be too high.
    near: Vec<Label>,
    /// The same, and right for every vertex.
    all: OnceLock<Vec<Label>>,
    is_real: bool,
    /// For the search of the whole board. They count the board and `near` as held.
    limits: Limits,
}

impl WeightedRace<'_> {
    /// A win at the least cost, in the fewest steps that have it; or a draw if there is no route.
    pub fn value(&self) -> Value {
        self.value
    }

    /// Each edge from the start, in board order, as its end, its weight, and its value with that weight counted. It may
    /// search anew, and fails if a cost overflows or memory runs out.
    pub fn moves(&self) -> Result<Vec<(u32, Weight, Value)>> {
        let edges = self.edges_at(self.start).into_iter();
        edges
            .map(|(to, weight)| Ok((to, weight, self.value_of(to, weight)?)))
            .collect()
    }

    /// The vertices of a cheapest route, after the start. It is empty if there is none.
    pub fn line(&self) -> impl Iterator<Item = u32> {
        let next = |&vertex: &u32| self.best_at(vertex).map(|(to, _)| to);
        std::iter::successors(Some(self.start), next).skip(1)
    }

    fn all_labels(&self) -> Result<&[Label]> {
        if let Some(all) = self.all.get() {
            return Ok(all);
        }
        let limits = self.limits.renewed();
        let before = self.graph.weighted_predecessors(&limits)?;
        let all = kernels::cheapest_routes(&before, self.goal, None, &limits)?;
        Ok(self.all.get_or_init(|| all))
    }

    /// A vertex's label, if the first search has settled it.
    fn near_label(&self, vertex: u32) -> Option<Label> {
        Some(self.near[vertex as usize]).filter(|&label| label <= self.near[self.start as usize])
    }

    fn label(&self, vertex: u32) -> Result<Label> {
        match self.near_label(vertex) {
            Some(label) => Ok(label),
            None => Ok(self.all_labels()?[vertex as usize]),
        }
    }

    fn value_at(&self, vertex: u32) -> Result<Value> {
        self.value_from(self.label(vertex)?)
    }

    /// The value of a step along an edge.
    fn value_of(&self, to: u32, weight: Weight) -> Result<Value> {
        self.value_from(self.label(to)?.before_move(weight))
    }

    fn value_from(&self, label: Label) -> Result<Value> {
        let cost = label.total(self.is_real)?;
        Ok(cost.map_or(Value::DRAW, |cost| {
            Value::of_cost(Outcome::Win, cost, Some(label.plies))
        }))
    }

    fn edges_at(&self, vertex: u32) -> Vec<(u32, Weight)> {
        if vertex == self.goal {
            return Vec::new();
        }
        self.graph.weighted_moves(vertex)
    }

    /// The first edge of a cheapest route. The goal and a draw have none. The vertex has had its `label` asked for.
    fn best_at(&self, vertex: u32) -> Option<(u32, Weight)> {
        let labels = self.all.get().unwrap_or(&self.near);
        let label = labels[vertex as usize];
        if label == Label::ENDLESS {
            return None;
        }
        let edges = self.graph.weighted_row(vertex)?;
        let is_best =
            |&(to, weight): &(u32, Weight)| labels[to as usize].before_move(weight) == label;
        edges.filter(is_best).min()
    }
}
