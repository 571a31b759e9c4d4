//! Names that wait to be looked up together, for readers that meet them one at a time.
//!
//! In a large dictionary each look-up misses the cache, and a parser has no use for the answer. So an edge is added
//! with tickets for its ends, and [`NameQueue::look_up`] later puts vertices in their places, with the misses
//! overlapping. Names are numbered in the order in which they were pushed, as if each had been looked up at once.

use std::ops::Range;

use super::GraphBuilder;
use super::dictionary::check_name;
use super::slots::NameHash;
use crate::error::Result;

/// The names that are prefetched in one burst.
const CAPACITY: usize = if cfg!(test) { 4 } else { 64 };

/// While it holds a name, all edges of the graph must be added with tickets, and its dictionary must not be asked.
#[derive(Default)]
pub struct NameQueue {
    text: String,
    waiting: Vec<Waiting>,
    /// The first edge that has tickets.
    first_edge: usize,
    /// For each ticket of the last look-up, its hash and its vertex.
    hashes: Vec<NameHash>,
    vertices: Vec<u32>,
}

struct Waiting {
    /// Where the name is in the text.
    range: Range<usize>,
    line: u64,
}

impl NameQueue {
    /// The ticket for a name on this `line`.
    #[inline]
    pub fn push(&mut self, graph: &GraphBuilder, name: &str, line: u64) -> Result<u32> {
        check_name(name)?;
        let ticket = self.waiting.len() as u32;
        if ticket == 0 {
            self.first_edge = graph.edge_count();
        }
        let start = self.text.len();
        self.text += name;
        let range = start..self.text.len();
        self.waiting.push(Waiting { range, line });
        Ok(ticket)
    }

    /// Whether it is time to look up. More names may still be pushed.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.waiting.len() >= CAPACITY
    }

    /// Empties the queue, and gives each ticket's vertex. `on_new` gets the line of each name that is a new vertex.
    pub fn look_up(
        &mut self,
        graph: &mut GraphBuilder,
        mut on_new: impl FnMut(u64),
    ) -> Result<&[u32]> {
        if self.waiting.is_empty() {
            return Ok(&[]);
        }
        let edges = graph.edge_count();
        let dictionary = graph.dictionary.get_or_insert_default();
        self.hashes.clear();
        for Waiting { range, .. } in &self.waiting {
            let hash = dictionary
                .hasher()
                .hash(self.text.as_bytes(), range.clone());
            dictionary.prefetch(hash);
            self.hashes.push(hash);
        }

        self.vertices.clear();
        for (Waiting { range, line }, &hash) in self.waiting.drain(..).zip(&self.hashes) {
            let name = &self.text[range];
            let vertex = match dictionary.find(hash, name.as_bytes()) {
                Some(vertex) => vertex,
                None => {
                    on_new(line);
                    let added = dictionary.add(hash, name, edges, &graph.limits);
                    added.map_err(|error| error.at_line(line))?
                }
            };
            self.vertices.push(vertex);
        }
        self.text.clear();

        for end in graph.pairs[self.first_edge..].as_flattened_mut() {
            *end = self.vertices[*end as usize];
        }
        Ok(&self.vertices)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{config, unlimited};

    const NAME: &str = "(a name that is longer than a key)?[a-f]";

    proptest! {
        #![proptest_config(config(100))]

        #[test]
        fn tickets_become_the_vertices_that_look_ups_at_once_give(
            edges in vec([NAME, NAME], 1..40),
        ) {
            let mut plain = GraphBuilder::new(&unlimited(1));
            let mut first_lines = Vec::new();
            for (ends, line) in edges.iter().zip(1..) {
                let pair = ends.each_ref().map(|name| plain.vertex(name).unwrap());
                plain.add_edge(pair).unwrap();
                first_lines.resize(plain.words().unwrap().len(), line);
            }

            let mut queued = GraphBuilder::new(&unlimited(1));
            let mut queue = NameQueue::default();
            let mut lines = Vec::new();
            for (ends, line) in edges.iter().zip(1..) {
                if queue.is_full() {
                    queue.look_up(&mut queued, |line| lines.push(line)).unwrap();
                }
                let tickets = ends.each_ref().map(|name| queue.push(&queued, name, line).unwrap());
                queued.add_edge(tickets).unwrap();
            }
            queue.look_up(&mut queued, |line| lines.push(line)).unwrap();

            prop_assert_eq!(queued.edges(), plain.edges());
            prop_assert!(queued.words().unwrap().iter().eq(plain.words().unwrap().iter()));
            prop_assert_eq!(lines, first_lines);
        }
    }
}
