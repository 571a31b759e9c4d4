//! The moves of a game with weights, where each edge is a move of its own.

use super::notation::{check_edge, find_vertex, name};
use super::{Move, Typed, ValuedMoves};
use crate::board::Graph;
use crate::error::{Error, Result, count, quoted};
use crate::limits::Limits;
use crate::read::parse_weight;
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
    // A value may take a search, which is over before the list is made.
    for (to, weight) in graph.weighted_row(from).into_iter().flatten() {
        let blame =
            |error: Error| error.prefixed(format!("after the move to {}, ", name(graph, to)));
        value_of(to, weight).map_err(blame)?;
    }
    let degree = graph.row(from).len() as u64;
    limits.afford(BYTES_PER_MOVE * degree, || {
        format!("a list of {}", count(degree, "move"))
    })?;
    let edges = graph.weighted_moves(from);

    let mut rivalries = Vec::with_capacity(edges.len());
    for parallel in edges.chunk_by(|a, b| a.0 == b.0) {
        let has_rival = parallel.iter().any(|edge| *edge != parallel[0]);
        rivalries.extend(std::iter::repeat_n(has_rival, parallel.len()));
    }
    let valued = move |((to, weight), has_rival)| {
        let value = value_of(to, weight).expect("each move has had a value");
        (
            Move::Edge {
                to,
                weight,
                has_rival,
            },
            value,
        )
    };
    Ok(Box::new(edges.into_iter().zip(rivalries).map(valued)))
}

impl Move {
    /// The move along one of the edges `from` a vertex.
    pub(crate) fn along(graph: &Graph, from: u32, (to, weight): (u32, Weight)) -> Self {
        let mut edges = graph.weighted_row(from).into_iter().flatten();
        let has_rival = edges.any(|(end, other)| end == to && other != weight);
        Self::Edge {
            to,
            weight,
            has_rival,
        }
    }

    /// The end and the weight of a move in a game with weights.
    pub(crate) fn edge(&self) -> (u32, Weight) {
        match *self {
            Self::Edge { to, weight, .. } => (to, weight),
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
        Ok(<[_; 2]>::from(extremes).map(|edge| Move::along(graph, from, edge)))
    }
}

/// Whether `text` is this weight, in any spelling that a file may have.
fn spells(text: &str, weight: Weight) -> bool {
    match parse_weight(text.as_bytes()) {
        Ok(typed) if weight.is_real() => typed.to_f64() == weight.to_f64(),
        Ok(typed) => typed == weight,
        Err(_) => false,
    }
}
