//! The moves of a game with weights, where each edge is a move of its own.

use super::notation::{check_edge, find_vertex, name};
use super::{Move, Typed, ValuedMoves};
use crate::board::Graph;
use crate::error::{Error, Result, count, quoted};
use crate::limits::Limits;
use crate::value::{Value, Weight};

/// An edge in a list, and as much again while that is sorted.
const BYTES_PER_MOVE: u64 = 2 * size_of::<(u32, Weight)>() as u64;

/// The edges from a vertex in board order, with their values. It fails if any has none.
pub fn edge_moves<'a>(
    graph: &Graph,
    from: u32,
    value_of: impl Fn(u32, Weight) -> Result<Value> + Send + 'a,
    limits: &Limits,
) -> Result<ValuedMoves<'a>> {
    let degree = graph.row(from).len() as u64;
    limits.afford(BYTES_PER_MOVE * degree, || {
        format!("a list of {}", count(degree, "move"))
    })?;
    let edges = graph.weighted_moves(from);
    for &(to, weight) in &edges {
        value_of(to, weight)?;
    }
    let valued = move |(to, weight)| Some((Move::Edge { to, weight }, value_of(to, weight).ok()?));
    Ok(Box::new(edges.into_iter().filter_map(valued)))
}

impl Move {
    pub(crate) fn along((to, weight): (u32, Weight)) -> Self {
        Self::Edge { to, weight }
    }

    /// The end and the weight of a move in a game with weights.
    pub(crate) fn edge(&self) -> (u32, Weight) {
        match *self {
            Self::Edge { to, weight } => (to, weight),
            _ => unreachable!("every legal move is an edge"),
        }
    }
}

impl Typed {
    /// The cheapest and the dearest of the edges that a move from `from` may mean: those to a vertex or, where a weight
    /// follows its name, those with that weight.
    pub(crate) fn edges(&self, graph: &Graph, from: u32) -> Result<[Move; 2]> {
        let is_one_name = matches!(self, Self::Text(text) if graph.vertex(text).is_some());
        let parts = self.parts(1);
        let (to, wanted) = match &parts[..] {
            [to, weight] if !is_one_name => (find_vertex(graph, to)?, Some(weight)),
            _ => (self.vertices(graph, 1, "where to go")?[0], None),
        };
        check_edge(graph, from, to)?;

        let is_meant = |&(end, weight): &(u32, Weight)| {
            end == to && wanted.is_none_or(|text| spells(text, weight))
        };
        let meant = || {
            graph
                .weighted_row(from)
                .into_iter()
                .flatten()
                .filter(is_meant)
        };
        let Some(extremes) = meant().min().zip(meant().max()) else {
            let to = name(graph, to);
            let wanted = quoted(wanted.map_or("", String::as_str));
            return Err(Error::input(format!(
                "no edge to {to} has the weight {wanted}"
            )));
        };
        Ok(<[_; 2]>::from(extremes).map(Move::along))
    }
}

/// Whether `text` is this weight.
fn spells(text: &str, weight: Weight) -> bool {
    match weight {
        Weight::Integer(weight) => text.parse() == Ok(weight),
        Weight::Real(weight) => text.parse() == Ok(weight),
    }
}
