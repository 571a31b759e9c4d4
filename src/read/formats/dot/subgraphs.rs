//! Which vertices each subgraph has.
//!
//! Every mention of a vertex within a subgraph goes on one list, so a subgraph is a range of it, with all that is
//! nested inside. One with a name can be opened again within its parent, and then has several ranges.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use crate::error::Result;
use crate::limits::Limits;
use crate::machine::buffer::reserve;
use crate::read::formats::refusal::check_depth;

/// What a mention costs: its vertex, and as much again while the list grows.
const BYTES_PER_MENTION: u64 = 8;
/// The number of the graph itself, as a parent.
const ROOT: usize = 0;

/// The subgraphs of one graph.
pub struct Subgraphs {
    /// Those that are open, the innermost last.
    stack: Vec<Open>,
    /// How often a subgraph was opened, which numbers them.
    opened: usize,
    mentions: Vec<u32>,
    named: HashMap<Key, Named>,
    limits: Limits,
}

/// What tells a named subgraph from all others.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    parent: usize,
    name: Vec<u8>,
}

struct Named {
    number: usize,
    /// Its mentions from the times that it was open before.
    ranges: Vec<Range<usize>>,
}

struct Open {
    key: Option<Key>,
    number: usize,
    /// Where its mentions start.
    start: usize,
    /// The vertices before the edge operator that leads to it.
    tails: Vec<u32>,
}

impl Subgraphs {
    pub fn new(limits: &Limits) -> Self {
        Self {
            stack: Vec::new(),
            opened: 0,
            mentions: Vec::new(),
            named: HashMap::default(),
            limits: limits.clone(),
        }
    }

    /// Whether no subgraph is open.
    pub fn is_outside(&self) -> bool {
        self.stack.is_empty()
    }

    /// Adds vertices to every open subgraph.
    #[inline]
    pub fn mention(&mut self, vertices: &[u32]) -> Result<()> {
        if self.is_outside() {
            return Ok(());
        }
        let bytes = BYTES_PER_MENTION * self.mentions.len() as u64;
        let job = || "listing the subgraphs' vertices".into();
        self.limits.afford(bytes, job)?;
        reserve(&mut self.mentions, vertices.len())?;
        self.mentions.extend_from_slice(vertices);
        Ok(())
    }

    /// Opens a subgraph, to which edges lead from `tails`.
    pub fn open(&mut self, name: Option<Vec<u8>>, tails: Vec<u32>) -> Result<()> {
        check_depth(self.stack.len(), "subgraphs")?;
        self.opened += 1;
        let mut number = self.opened;
        let parent = self.stack.last().map_or(ROOT, |parent| parent.number);
        let key = name.map(|name| Key { parent, name });
        if let Some(key) = &key {
            let ranges = Vec::new();
            let named = self.named.entry(key.clone());
            number = named.or_insert(Named { number, ranges }).number;
        }
        self.stack.push(Open {
            key,
            number,
            start: self.mentions.len(),
            tails,
        });
        Ok(())
    }

    /// Closes the innermost subgraph, and returns the vertices from which edges lead to it. If there are any, or an
    /// edge `leads_on` from it, its own vertices are listed in `members`, which must be empty.
    pub fn close(&mut self, leads_on: bool, members: &mut Vec<u32>) -> Vec<u32> {
        let subgraph = self.stack.pop().expect("a subgraph is open");
        let mut unnamed = Vec::new();
        let ranges = match subgraph.key.and_then(|key| self.named.get_mut(&key)) {
            Some(named) => &mut named.ranges,
            None => &mut unnamed,
        };
        ranges.push(subgraph.start..self.mentions.len());
        if !leads_on && subgraph.tails.is_empty() {
            return subgraph.tails;
        }

        let mut seen = HashSet::default();
        for range in ranges.drain(..) {
            for &vertex in &self.mentions[range] {
                if seen.insert(vertex) {
                    members.push(vertex);
                }
            }
        }
        // The members stand for the ranges from here on, so that no mention is read twice for one subgraph.
        let start = self.mentions.len();
        self.mentions.extend_from_slice(members);
        ranges.push(start..self.mentions.len());
        subgraph.tails
    }
}
