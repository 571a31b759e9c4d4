//! What a file has beside its edges' ends: weights and labels.

use super::GraphBuilder;
use super::dictionary::MAX_NAME;
use crate::board::{Labels, Names, Weight, Weights, Words};
use crate::error::{Result, count};

/// What a label costs beside its text, in the list and again in the graph.
const BYTES_PER_LABEL: u64 = 32;

/// Labels in the order in which they were given.
#[derive(Default)]
pub(super) struct LabelList {
    words: Words,
    /// Each word's vertex, as an edge would call it.
    pub owners: Vec<u32>,
}

impl LabelList {
    pub fn finish(mut self, vertices: usize, names: &Names) -> Labels {
        if let Names::From(first) = names {
            for owner in &mut self.owners {
                *owner -= first;
            }
        }
        Labels::new(self.words, &self.owners, vertices)
    }
}

impl GraphBuilder {
    /// Makes this a builder that is given a weight with every edge.
    pub fn keep_weights(&mut self) {
        self.weights = Some(Weights::default());
    }

    /// Whether every edge must be followed by `add_weight`.
    #[inline]
    pub fn keeps_weights(&self) -> bool {
        self.weights.is_some()
    }

    /// Gives this weight to every edge that has none yet, if weights are kept.
    pub fn add_weight(&mut self, weight: Weight) -> Result<()> {
        if let Some(weights) = &mut self.weights {
            while weights.len() < self.pairs.len() {
                weights.push(weight)?;
            }
        }
        Ok(())
    }

    /// Gives the latest edges their weights, if weights are kept.
    pub fn add_each_weight(&mut self, latest: &[Weight]) -> Result<()> {
        if let Some(weights) = &mut self.weights {
            for &weight in latest {
                weights.push(weight)?;
            }
        }
        Ok(())
    }

    /// The same for weights that are below 2⁵³.
    #[inline]
    pub fn add_weights(&mut self, latest: &[f64]) -> Result<()> {
        match &mut self.weights {
            Some(weights) => weights.append(latest),
            None => Ok(()),
        }
    }

    /// The weight of the edge at this place, if weights are kept.
    #[inline]
    pub fn weight(&self, edge: usize) -> Option<Weight> {
        Some(self.weights.as_ref()?.get(edge))
    }

    /// Labels a result of `vertex` or, in a graph that will end with `finish_numbered`, a number.
    ///
    /// A label that is longer than a name may be is cut, since nothing depends on it.
    pub fn label(&mut self, vertex: u32, label: &str) -> Result<()> {
        let mut length = label.len().min(MAX_NAME);
        while !label.is_char_boundary(length) {
            length -= 1;
        }
        let list = self.labels.get_or_insert_default();
        list.words.push(&label[..length]);
        list.owners.push(vertex);

        // Names and edges have that much less of the budget from here on.
        self.limits = self.limits.holding(2 * length as u64 + BYTES_PER_LABEL);
        let labels = list.owners.len() as u64;
        let edges = size_of_val(&self.pairs[..]) as u64;
        let job = || format!("a board of {}", count(labels, "label"));
        self.limits.afford(edges, job)
    }
}
