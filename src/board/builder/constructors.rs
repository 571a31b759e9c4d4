//! Graphs from edges that are at hand, and not read from a file.

use super::GraphBuilder;
use crate::board::graph::no_such_vertex;
use crate::board::{Graph, Names, Weight, Weights, Words};
use crate::error::{Error, Result};
use crate::limits::Limits;

impl Graph {
    /// A graph whose edges go both ways. It fails if an end is not below `vertices`, or the graph is too large.
    pub fn undirected(vertices: u32, edges: impl IntoIterator<Item = (u32, u32)>) -> Result<Self> {
        Self::of_edges(vertices, edges, false)
    }

    /// A graph whose edges go from their first end to their second. It fails as [`undirected`](Self::undirected) does.
    pub fn directed(vertices: u32, edges: impl IntoIterator<Item = (u32, u32)>) -> Result<Self> {
        Self::of_edges(vertices, edges, true)
    }

    /// [`undirected`](Self::undirected), with a weight on each edge: a `u64`, an `f64` or a [`Weight`]. It also fails
    /// if a weight is negative or not finite.
    pub fn weighted_undirected<W: Into<Weight>>(
        vertices: u32,
        edges: impl IntoIterator<Item = (u32, u32, W)>,
    ) -> Result<Self> {
        Self::of_weighted_edges(vertices, edges, false)
    }

    /// [`directed`](Self::directed), with a weight on each edge as in
    /// [`weighted_undirected`](Self::weighted_undirected).
    pub fn weighted_directed<W: Into<Weight>>(
        vertices: u32,
        edges: impl IntoIterator<Item = (u32, u32, W)>,
    ) -> Result<Self> {
        Self::of_weighted_edges(vertices, edges, true)
    }

    fn of_edges(
        vertices: u32,
        edges: impl IntoIterator<Item = (u32, u32)>,
        directed: bool,
    ) -> Result<Self> {
        let pairs = edges.into_iter().map(Into::into).collect();
        let builder = GraphBuilder::of_pairs(pairs, &Limits::default());
        Self::of_counted(vertices, builder, directed)
    }

    fn of_weighted_edges<W: Into<Weight>>(
        vertices: u32,
        edges: impl IntoIterator<Item = (u32, u32, W)>,
        directed: bool,
    ) -> Result<Self> {
        let mut builder = GraphBuilder::new(&Limits::default());
        builder.keep_weights();
        for (from, to, weight) in edges {
            let weight: Weight = weight.into();
            if !(0.0..f64::INFINITY).contains(&weight.to_f64()) {
                return Err(Error::input(format!(
                    "the edge from {from} to {to} has the weight {weight}, which is negative or not finite"
                )));
            }
            builder.add_edge([from, to])?;
            builder.add_weight(weight)?;
        }
        Self::of_counted(vertices, builder, directed)
    }

    /// A graph of so many vertices from 0, which the builder's edges may not match.
    fn of_counted(vertices: u32, builder: GraphBuilder, directed: bool) -> Result<Self> {
        if let Some(end) = builder.end_outside(vertices as usize) {
            return Err(no_such_vertex(end, vertices));
        }
        let limits = builder.limits.clone();
        let list = builder.finish_numbered(vertices.into(), 0);
        list.build(directed, &limits)
    }

    /// A graph of edges between places in `names`, which are in board order, and all integers if `numeric`.
    pub(crate) fn of_named(
        names: &[String],
        numeric: bool,
        pairs: Vec<[u32; 2]>,
        weights: Option<Weights>,
        directed: bool,
        limits: &Limits,
    ) -> Result<Self> {
        let mut words = Words::default();
        for name in names {
            words.push(name);
        }
        let mut builder = GraphBuilder::of_pairs(pairs, limits);
        builder.weights = weights;
        let list = builder.finish_checked(names.len(), Names::Words { words, numeric })?;
        list.require_a_vertex()?;
        list.build(directed, limits)
    }

    /// A graph of edges between numbers: below a count of `vertices` or, without one, whichever appear.
    pub(crate) fn of_numbered(
        vertices: Option<usize>,
        pairs: Vec<[u32; 2]>,
        weights: Option<Weights>,
        directed: bool,
        limits: &Limits,
    ) -> Result<Self> {
        let mut builder = GraphBuilder::of_pairs(pairs, limits);
        builder.weights = weights;
        let list = match vertices {
            Some(vertices) => builder.finish_checked(vertices, Names::From(0))?,
            None => builder.finish()?,
        };
        list.require_a_vertex()?;
        list.build(directed, limits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::unlimited;

    fn names(graph: &Graph) -> Vec<String> {
        let vertices = 0..graph.vertex_count();
        vertices.map(|vertex| graph.name(vertex).into()).collect()
    }

    #[test]
    fn numbers_without_a_count_are_the_vertices() {
        let graph =
            Graph::of_numbered(None, vec![[9, 4], [4, 6]], None, true, &unlimited(1)).unwrap();
        assert_eq!(names(&graph), ["4", "6", "9"]);
        assert!(graph.neighbors(2).eq([0]));
    }

    #[test]
    fn vertices_that_come_with_the_edges_must_match_them() {
        let refusal = |names: &[String], pairs| {
            let graph = Graph::of_named(names, false, pairs, None, false, &unlimited(1));
            graph.unwrap_err().to_string()
        };
        assert_eq!(refusal(&[], vec![]), "the graph has no vertices");
        assert_eq!(
            refusal(&["a".into()], vec![[0, 1]]),
            "an edge ends on no vertex"
        );
    }

    #[test]
    fn the_names_count_as_memory_that_the_graph_holds() {
        let long = ["a".repeat(1000), "b".repeat(1000)];
        let graph =
            Graph::of_named(&long, false, vec![[0, 1]], None, false, &unlimited(1)).unwrap();
        assert!(graph.bytes() > 2000);
    }
}
