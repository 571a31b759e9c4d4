//! Race with weights: the cheapest route.
//!
//! Two searches that meet give the value and the best line. A question about a vertex that they have not settled takes
//! a search of the whole board, from the goal.

mod position;
mod scene;
mod verify;

use std::sync::OnceLock;

use crate::board::Graph;
use crate::error::Result;
use crate::kernels::{self, Label, Route};
use crate::limits::Limits;
use crate::machine::bits::{self, WORD_BITS};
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
        let route = kernels::cheapest_route(
            &graph.weighted_successors()?,
            &before,
            [start, goal],
            &limits,
        )?;
        let mut race = WeightedRace {
            graph,
            start,
            goal,
            value: Value::DRAW,
            limits: limits.holding(size_of_val(&route.labels[..]) as u64),
            route,
            on_line: Vec::new(),
            all: OnceLock::new(),
            is_real: before.weights.are_real(),
        };
        race.value = race.value_from(race.route.labels[start as usize])?;
        let mut on_line = vec![0; graph.links.len().div_ceil(WORD_BITS)];
        for vertex in race.line().chain([start]) {
            bits::insert(&mut on_line, vertex as usize);
        }
        race.on_line = on_line;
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
    route: Route,
    /// The set of the start and the vertices of its best line.
    on_line: Vec<u64>,
    /// For every vertex, the cost and the steps from there to the goal.
    all: OnceLock<Vec<Label>>,
    is_real: bool,
    /// For the search of the whole board. They count the board and the route as held.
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
        let all = kernels::cheapest_routes(&before, self.goal, &limits)?;
        Ok(self.all.get_or_init(|| all))
    }

    /// A vertex's label, if the first searches have found it.
    fn known_label(&self, vertex: u32) -> Option<Label> {
        let is_known =
            self.route.is_settled(vertex) || bits::contains(&self.on_line, vertex as usize);
        is_known.then(|| self.route.labels[vertex as usize])
    }

    fn label(&self, vertex: u32) -> Result<Label> {
        match self.known_label(vertex) {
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
        let labels = self.all.get().unwrap_or(&self.route.labels);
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
