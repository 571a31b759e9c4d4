//! The nodes of one graph. An edge may mention a node before it is declared, but it must be declared, and only once.

use std::num::NonZeroU64;

use super::refusal::{second_node, undeclared};
use crate::board::{GraphBuilder, NameQueue, Words};
use crate::error::Result;

/// Which vertices in a builder's dictionary are declared.
#[derive(Default)]
pub struct Declared {
    /// For each vertex whose node is still to come, the line of the first edge that has it.
    awaited_since: Vec<Option<NonZeroU64>>,
    mentions: NameQueue,
}

impl Declared {
    /// The ticket for an id on this `line`, which is an end of the next edge.
    #[inline]
    pub fn mention(&mut self, graph: &GraphBuilder, id: &str, line: u64) -> Result<u32> {
        self.mentions.push(graph, id, line)
    }

    /// Adds the edge between the last two mentions.
    #[inline]
    pub fn add_edge(&mut self, graph: &mut GraphBuilder, tickets: [u32; 2]) -> Result<()> {
        graph.add_edge(tickets)?;
        if self.mentions.is_full() {
            self.look_up(graph)?;
        }
        Ok(())
    }

    /// The vertex of a node that is declared on `line`.
    pub fn declare(&mut self, graph: &mut GraphBuilder, id: &str, line: u64) -> Result<u32> {
        self.look_up(graph)?;
        let vertex = graph.vertex(id)?;
        if vertex as usize == self.awaited_since.len() {
            self.awaited_since.push(NonZeroU64::new(line));
        }
        if self.awaited_since[vertex as usize].take().is_none() {
            return Err(second_node(id));
        }
        Ok(vertex)
    }

    /// Completes the edges, and fails unless every vertex is declared.
    pub fn finish(mut self, graph: &mut GraphBuilder) -> Result<()> {
        self.look_up(graph)?;
        let ids = graph.words().into_iter().flat_map(Words::iter);
        for (id, awaited_since) in ids.zip(&self.awaited_since) {
            if let Some(line) = awaited_since {
                return Err(undeclared(id).at_line(line.get()));
            }
        }
        Ok(())
    }

    fn look_up(&mut self, graph: &mut GraphBuilder) -> Result<()> {
        let await_node = |line| self.awaited_since.push(NonZeroU64::new(line));
        self.mentions.look_up(graph, await_node)?;
        Ok(())
    }
}
