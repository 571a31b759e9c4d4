//! Toll (AtCoder ABC261 Ex, "Game on Graph").

mod judge;
mod listing;
mod position;
mod scene;
mod solve;
mod verify;

pub(super) use listing::LISTING;

use foldhash::HashMap;

use crate::answer::Move;
use crate::board::Graph;
use crate::error::Result;
use crate::kernels::Label;
use crate::solver::Solver;
use crate::value::{Outcome, Value, Weight};

/// The turn of the player who wants the game to end cheaply.
const FIRST: usize = 0;
/// The turn of the player who does not.
const SECOND: usize = 1;
const TURNS: usize = 2;

/// Solves toll: players take turns to move a token from `start` along edges with weights, until one cannot. The first
/// wants that to happen, at the least total weight. The second wants it never to, or else at the greatest.
///
/// It fails if the graph has no weights or no such vertex, the cost overflows, or memory runs out.
///
/// ```
/// use outplay::{Graph, Weight};
///
/// let graph = Graph::weighted_directed(4, [(0, 3, 5), (0, 1, 1), (1, 2, 9), (1, 3, 2)])?;
/// assert_eq!(outplay::toll(&graph, 0)?.value().cost(), Some(Weight::Integer(5)));
/// # Ok::<(), outplay::Error>(())
/// ```
pub fn toll(graph: &Graph, start: u32) -> Result<Toll<'_>> {
    Solver::new().toll(graph, start)
}

impl Solver {
    /// [`toll`], within this solver's limits.
    pub fn toll<'a>(&self, graph: &'a Graph, start: u32) -> Result<Toll<'a>> {
        solve::solve(graph, start, &self.begin())
    }
}

/// A solved [`toll`].
#[derive(Clone, Debug)]
pub struct Toll<'a> {
    graph: &'a Graph,
    start: u32,
    value: Value,
    /// For each vertex, and within it each turn: the cost from there on, and the plies in which it can be forced.
    labels: Vec<Label>,
    is_real: bool,
}

impl Toll<'_> {
    /// A win at a cost if the first player can force an end, and a draw if not. It has no plies.
    pub fn value(&self) -> Value {
        self.value
    }

    /// Each edge from the start, in board order, as its end, its weight, and its value with that weight counted. It
    /// fails if a cost overflows.
    pub fn moves(&self) -> Result<Vec<(u32, Weight, Value)>> {
        let edges = self.graph.weighted_moves(self.start).into_iter();
        edges
            .map(|(to, weight)| Ok((to, weight, self.value_of(FIRST, to, weight)?)))
            .collect()
    }

    /// The vertices of a best line, after the start. That of a draw never ends.
    pub fn line(&self) -> impl Iterator<Item = u32> {
        let mut choices = Choices::default();
        let turns = [FIRST, SECOND].into_iter().cycle();
        turns.scan(self.start, move |vertex, turn| {
            (*vertex, _) = choices.best(self, *vertex, turn)?.edge();
            Some(*vertex)
        })
    }

    fn label(&self, vertex: u32, turn: usize) -> Label {
        self.labels[vertex as usize * TURNS + turn]
    }

    /// The label of a move that is made at this turn.
    fn label_of(&self, turn: usize, to: u32, weight: Weight) -> Label {
        self.label(to, 1 - turn).before_move(weight)
    }

    fn value_at(&self, vertex: u32, turn: usize) -> Result<Value> {
        self.value_from(self.label(vertex, turn), turn)
    }

    fn value_of(&self, turn: usize, to: u32, weight: Weight) -> Result<Value> {
        self.value_from(self.label_of(turn, to, weight), turn)
    }

    fn value_from(&self, label: Label, turn: usize) -> Result<Value> {
        let at_the_end = if turn == FIRST {
            Outcome::Win
        } else {
            Outcome::Loss
        };
        let cost = label.total(self.is_real)?;
        Ok(cost.map_or(Value::DRAW, |cost| Value::of_cost(at_the_end, cost, None)))
    }

    /// The first of the best edges. For the first player those also force the end soonest.
    fn best_at(&self, vertex: u32, turn: usize) -> Option<Move> {
        let best = self.label(vertex, turn);
        let is_best = |&(to, weight): &(u32, Weight)| {
            let label = self.label_of(turn, to, weight);
            let may_end_sooner = turn == SECOND && best != Label::ENDLESS;
            label == best || (may_end_sooner && label.cost == best.cost)
        };
        let edges = self.graph.weighted_row(vertex)?;
        let edge = edges.filter(is_best).min_by_key(|&(to, _)| to)?;
        Some(Move::along(self.graph, vertex, edge))
    }
}

/// The best moves from vertices with many edges, to which a line may come again and again.
#[derive(Clone, Default)]
struct Choices(HashMap<(u32, usize), Option<Move>>);

impl Choices {
    /// Fewer edges are looked through each time.
    const MIN_EDGES: usize = 64;

    fn best(&mut self, toll: &Toll, vertex: u32, turn: usize) -> Option<Move> {
        let find = || toll.best_at(vertex, turn);
        if toll.graph.row(vertex).len() < Self::MIN_EDGES {
            return find();
        }
        self.0.entry((vertex, turn)).or_insert_with(find).clone()
    }
}
