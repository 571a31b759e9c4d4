//! The one way to make a [`Graph`]: collect edges, put the vertices in board order, and compress the rows.
//!
//! [`GraphBuilder`] does the first two, on the thread that reads. The [`EdgeList`] that it gives does the third, on
//! whichever thread solves the board. Both check the memory budget as they go.
//!
//! While every name is a plain 32-bit number, the edges hold the numbers themselves. The first other name switches to
//! a dictionary. Either way memory follows the edges, never the size of a number.

mod bounds;
mod constructors;
mod dictionary;
mod direction;
mod edit;
mod extras;
mod list;
mod mirrors;
mod order;
mod queue;
mod slots;

use std::ops::Range;

pub(crate) use bounds::Bounds;
pub(crate) use dictionary::{Dictionary, MAX_NAME};
use direction::Direction;
pub(crate) use direction::Mirrors;
use extras::LabelList;
pub(crate) use list::EdgeList;
pub(crate) use queue::NameQueue;
pub(crate) use slots::{NameHash, NameHasher, Slots};

use super::{Graph, Names, Weights, Words};
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::machine::buffer::reserve;

/// The budget is checked whenever the edges need more room, and once in so many edges.
const EDGES_BETWEEN_CHECKS: usize = 1 << 12;

/// Collects a graph's edges, by the numbers or the names of their ends.
pub(crate) struct GraphBuilder {
    /// The ends are numbers in the dictionary or, while there is none, the names themselves.
    pairs: Vec<[u32; 2]>,
    weights: Option<Weights>,
    dictionary: Option<Box<Dictionary>>,
    labels: Option<Box<LabelList>>,
    /// The bounds of the ends before the last `restart_bounds`, and of those since.
    earlier: Bounds,
    recent: Bounds,
    direction: Direction,
    limits: Limits,
}

impl GraphBuilder {
    pub fn new(limits: &Limits) -> Self {
        Self {
            pairs: Vec::new(),
            weights: None,
            dictionary: None,
            labels: None,
            earlier: Bounds::NONE,
            recent: Bounds::NONE,
            direction: Direction::default(),
            limits: limits.clone(),
        }
    }

    /// A builder that takes over edges between numbers.
    fn of_pairs(pairs: Vec<[u32; 2]>, limits: &Limits) -> Self {
        Self {
            recent: Bounds::of_many(&pairs),
            pairs,
            ..Self::new(limits)
        }
    }

    /// Refuses a graph of this size before it is read.
    pub fn afford(&self, vertices: u64, edges: u64) -> Result<()> {
        match &self.weights {
            Some(weights) => Graph::afford(vertices, edges, &self.limits.holding(weights.bytes())),
            None => Graph::afford(vertices, edges, &self.limits),
        }
    }

    /// The edges so far.
    pub fn edges(&self) -> &[[u32; 2]] {
        &self.pairs
    }

    #[inline]
    pub fn edge_count(&self) -> usize {
        self.pairs.len()
    }

    /// How many more edges fit without allocating.
    #[inline]
    pub fn room(&self) -> usize {
        self.pairs.capacity() - self.pairs.len()
    }

    /// Makes room for `more` edges, if the budget allows for those so far.
    #[inline]
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        let edges = self.edge_count();
        let is_due = self.room() < more || edges.is_multiple_of(EDGES_BETWEEN_CHECKS);
        if is_due && edges > 0 {
            self.afford(0, edges as u64)?;
        }
        reserve(&mut self.pairs, more)
    }

    /// Adds an edge between two plain numbers or, once `vertex` is in use, between two of its results.
    #[inline]
    pub fn add_edge(&mut self, pair: [u32; 2]) -> Result<()> {
        self.recent = self.recent.with(Bounds::of(&pair));
        self.add_numbered_edge(pair)
    }

    /// Adds an edge to a graph that will end with `finish_numbered`, and so has no use for the bounds of its ends.
    #[inline(always)]
    pub fn add_numbered_edge(&mut self, pair: [u32; 2]) -> Result<()> {
        self.reserve(1)?;
        self.pairs.push(pair);
        Ok(())
    }

    /// Adds edges between plain numbers, whose `bounds` are known. Reserve room for them first.
    pub fn add_edges(&mut self, pairs: &[[u32; 2]], bounds: Bounds) -> Result<()> {
        self.afford(0, self.edge_count() as u64)?;
        self.pairs.extend_from_slice(pairs);
        self.recent = self.recent.with(bounds);
        Ok(())
    }

    /// Lets `append` add edges between plain numbers in place, and return their bounds. Reserve room for them first.
    #[inline]
    pub fn add_edges_with(&mut self, append: impl FnOnce(&mut Vec<[u32; 2]>) -> Bounds) {
        let bounds = append(&mut self.pairs);
        self.recent = self.recent.with(bounds);
    }

    /// The least and the greatest end since `restart_bounds`.
    pub fn recent_bounds(&self) -> Bounds {
        self.recent
    }

    pub fn restart_bounds(&mut self) {
        self.earlier = self.earlier.with(self.recent);
        self.recent = Bounds::NONE;
    }

    /// States the direction of the whole graph.
    pub fn set_directed(&mut self, directed: bool) {
        self.direction.state_all(directed);
    }

    /// States how the file lists an edge that goes both ways.
    pub fn set_mirrors(&mut self, mirrors: Mirrors) {
        self.direction.mirrors = mirrors;
    }

    /// States the direction of the latest edges. One arc makes the graph directed.
    pub fn direct_edges(&mut self, edges: Range<usize>, directed: bool) {
        self.direction.state(edges, directed);
    }

    /// Whether any edge is stated to go one way.
    pub fn is_directed(&self) -> bool {
        self.direction.is_directed()
    }

    /// The names that `vertex` has numbered, or `None` while the edges hold plain numbers.
    #[inline]
    pub fn words(&self) -> Option<&Words> {
        self.dictionary().map(Dictionary::words)
    }

    /// What finds those names.
    #[inline(always)]
    pub fn dictionary(&self) -> Option<&Dictionary> {
        self.dictionary.as_deref()
    }

    /// The dictionary's number for `name`, which is added if it is new.
    #[inline]
    pub fn vertex(&mut self, name: &str) -> Result<u32> {
        let edges = self.pairs.len();
        let dictionary = match &mut self.dictionary {
            Some(dictionary) => dictionary,
            None => {
                let dictionary = self.dictionary.insert(Box::default());
                for end in self.pairs.as_flattened_mut() {
                    *end = dictionary.number(&end.to_string(), edges, &self.limits)?;
                }
                dictionary
            }
        };
        dictionary.number(name, edges, &self.limits)
    }

    /// Gives each vertex in the dictionary a new name, if these all differ.
    pub fn rename_if_distinct<'a>(&mut self, names: impl Iterator<Item = &'a str>) -> Result<()> {
        let mut renamed = Dictionary::default();
        for name in names {
            renamed.number(name, self.edge_count(), &self.limits)?;
        }
        if self.words().map(Words::len) == Some(renamed.words().len()) {
            self.dictionary = Some(renamed.into());
        }
        Ok(())
    }

    /// Gives each vertex in the dictionary a new name. Those that get the same name become one vertex.
    pub fn rename_and_merge(&mut self, names: impl Iterator<Item = String>) -> Result<()> {
        let mut merged = Dictionary::default();
        let mut numbers = Vec::new();
        for name in names {
            numbers.push(merged.number(&name, self.edge_count(), &self.limits)?);
        }
        for end in self.pairs.as_flattened_mut() {
            *end = numbers[*end as usize];
        }
        self.dictionary = Some(merged.into());
        Ok(())
    }

    /// Ends a graph whose vertices are those that were named.
    pub fn finish(mut self) -> Result<EdgeList> {
        let ends = self.pairs.as_flattened_mut();
        let bounds = self.earlier.with(self.recent);
        let labelled = match &mut self.labels {
            Some(labels) => &mut labels.owners[..],
            None => &mut [],
        };
        let vertices = match self.dictionary.take() {
            Some(dictionary) => order::words(dictionary.into_words(), ends, labelled),
            None => order::numbers(ends, bounds, &self.limits)?,
        };
        Ok(self.finish_with(vertices.count, vertices.names))
    }

    /// Ends a graph whose vertices are listed apart from its edges, with distinct `names`.
    ///
    /// `places` has the place in that list for each result of `vertex`. Labels go by those places.
    pub fn finish_listed(mut self, names: Words, places: &[u32]) -> EdgeList {
        self.dictionary = None;
        let ends = self.pairs.as_flattened_mut();
        for end in &mut *ends {
            *end = places[*end as usize];
        }
        let labelled = match &mut self.labels {
            Some(labels) => &mut labels.owners[..],
            None => &mut [],
        };
        let vertices = order::words(names, ends, labelled);
        self.finish_with(vertices.count, vertices.names)
    }

    /// Ends a graph of so many vertices, numbered from `first`. The caller has checked every end.
    pub fn finish_numbered(self, vertices: u64, first: u32) -> EdgeList {
        self.finish_with(vertices as usize, Names::From(first))
    }

    fn finish_with(self, vertices: usize, names: Names) -> EdgeList {
        let finish = |labels: Box<LabelList>| Box::new(labels.finish(vertices, &names));
        EdgeList {
            vertices,
            pairs: self.pairs,
            weights: self.weights,
            labels: self.labels.map(finish),
            names,
            direction: self.direction,
        }
    }

    /// The first end that is not below `vertices`.
    fn end_outside(&self, vertices: usize) -> Option<u32> {
        let is_outside = |&end: &u32| end as usize >= vertices;
        if !is_outside(&self.recent.greatest) {
            return None;
        }
        self.pairs.as_flattened().iter().copied().find(is_outside)
    }

    /// Ends a graph whose vertices come with its edges, and may not match them.
    fn finish_checked(self, vertices: usize, names: Names) -> Result<EdgeList> {
        if self.end_outside(vertices).is_some() {
            return Err(Error::input("an edge ends on no vertex"));
        }
        Ok(self.finish_with(vertices, names))
    }
}
