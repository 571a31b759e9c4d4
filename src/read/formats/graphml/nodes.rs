//! The nodes of one graph. An edge may mention a node before it is declared, but it must be declared, and only once.

use std::num::NonZeroU64;

use crate::board::{GraphBuilder, Words};
use crate::error::{Error, Result, quoted};

/// What is known of each vertex in a builder's dictionary, beside its id.
#[derive(Default)]
pub struct Nodes {
    /// For each vertex whose node is still to come, the line of the first edge that has it.
    awaited_since: Vec<Option<NonZeroU64>>,
    /// For each vertex that has a name, its place in `names`.
    name_places: Vec<Option<u32>>,
    names: Words,
}

impl Nodes {
    /// The vertex with this id, which is mentioned on `line`.
    #[inline]
    pub fn mention(&mut self, graph: &mut GraphBuilder, id: &str, line: u64) -> Result<u32> {
        let vertex = graph.vertex(id)?;
        if vertex as usize == self.name_places.len() {
            self.awaited_since.push(NonZeroU64::new(line));
            self.name_places.push(None);
        }
        Ok(vertex)
    }

    /// The vertex of a node that is declared on `line`.
    pub fn declare(&mut self, graph: &mut GraphBuilder, id: &str, line: u64) -> Result<u32> {
        let vertex = self.mention(graph, id, line)?;
        if self.awaited_since[vertex as usize].take().is_none() {
            let cause = format!("a second node has the id {}", quoted(id));
            return Err(Error::input(cause));
        }
        Ok(vertex)
    }

    pub fn set_name(&mut self, vertex: u32, name: &str) {
        self.name_places[vertex as usize] = Some(self.names.len() as u32);
        self.names.push(name);
    }

    /// Checks that every node was declared, and calls the vertices by their names if each has one of its own.
    pub fn finish(self, graph: &mut GraphBuilder) -> Result<()> {
        let ids = graph.words().into_iter().flat_map(Words::iter);
        for (id, awaited_since) in ids.zip(&self.awaited_since) {
            if let Some(line) = awaited_since {
                let cause = format!("no node has this edge's end {}", quoted(id));
                return Err(Error::input(cause).at_line(line.get()));
            }
        }
        if self.name_places.contains(&None) {
            return Ok(());
        }
        let places = self.name_places.iter().flatten();
        graph.rename_if_distinct(places.map(|&place| self.names.get(place)))
    }
}
