//! One search, which its caller takes on by so many positions at a time.

use super::label::Amount;
use super::queue::{Entry, Queue};
use super::{Label, Rule};
use crate::board::{Csr, WeightedRows, Weights};
use crate::error::{Result, count};
use crate::limits::{Limits, Progress};
use crate::machine::buffer::{prefetch, reserve};
use crate::machine::simd::tuned;

/// The positions that are settled between reports of progress: a tenth of a second's work, or so.
pub const REPORT_INTERVAL: usize = if cfg!(test) { 1 << 10 } else { 1 << 20 };
/// What an entry of the queue takes at most: a bucket doubles, and is copied when it is split.
const BYTES_PER_ENTRY: usize = 3 * size_of::<Entry>();
/// The queue is first held against the budget at this length.
const UNCHECKED_ENTRIES: usize = 1 << 10;

/// The most entries whose rows are prefetched at once. More would not stay in the cache until their turn.
const MAX_EXPECTED: usize = 1024;
/// In a long batch, how many turns ahead a row's start is prefetched, then its entries, and then their labels.
const STARTS_AHEAD: usize = 12;
const ENTRIES_AHEAD: usize = 8;
const LABELS_AHEAD: usize = 4;
/// The labels that are prefetched for a row: all of them in a lattice or a road map.
const PREFETCHED_LABELS: usize = 4;

pub struct Search<'a> {
    rows: &'a Csr,
    weights: &'a Weights,
    pub labels: Vec<Label>,
    pub queue: Queue,
    /// The search is over once this position is settled.
    pub last: Option<u32>,
    pub settled: usize,
    pub is_over: bool,
    /// The length of the queue that the budget is known to allow.
    afforded: usize,
    pub limits: Limits,
}

impl<'a> Search<'a> {
    /// A search that has settled its `ends`.
    pub fn new<R: Rule>(
        edges: &'a WeightedRows,
        ends: &[u32],
        rule: &mut R,
        limits: &Limits,
    ) -> Result<Self> {
        let positions = edges.rows.len() * R::TURNS as usize;
        let bytes = (positions * size_of::<Label>()) as u64;
        limits.afford(bytes, || {
            format!("the costs of {}", count(positions as u64, "position"))
        })?;
        let mut labels = Vec::new();
        reserve(&mut labels, positions)?;
        labels.resize(positions, Label::ENDLESS);
        for &end in ends {
            labels[end as usize] = Label::END;
        }

        let has_free_moves = match &*edges.weights {
            Weights::Small(weights) => weights.contains(&0),
            Weights::Integers(weights) => weights.contains(&0),
            // Any double may be lost in rounding.
            Weights::Reals(_) => true,
        };
        let mut search = Self {
            rows: &edges.rows,
            weights: &edges.weights,
            labels,
            queue: Queue::new(has_free_moves),
            last: None,
            settled: ends.len(),
            is_over: false,
            afforded: UNCHECKED_ENTRIES,
            limits: limits.holding(bytes),
        };
        // No label is less than theirs, so the ends need no queue.
        for &end in ends {
            match search.weights {
                Weights::Small(weights) => search.offer_moves(end, weights, rule),
                Weights::Integers(weights) => search.offer_moves(end, weights, rule),
                Weights::Reals(weights) => search.offer_moves(end, weights, rule),
            }?;
        }
        Ok(search)
    }

    /// Goes on until the search is over. A long one reports its progress, and can be cancelled.
    pub fn finish(&mut self, rule: &mut impl Rule) -> Result<()> {
        self.advance(REPORT_INTERVAL, rule)?;
        while !self.is_over {
            self.report()?;
            self.advance(REPORT_INTERVAL, rule)?;
        }
        Ok(())
    }

    pub fn report(&self) -> Result<()> {
        let total = self.labels.len() as u64;
        self.limits.report(&Progress::new(
            "adding up weights",
            self.settled as u64,
            total,
        ))
    }

    /// Settles so many more positions, unless the search is over first.
    pub fn advance(&mut self, positions: usize, rule: &mut impl Rule) -> Result<()> {
        match self.weights {
            Weights::Small(weights) => self.advance_by(positions, weights, rule),
            Weights::Integers(weights) => self.advance_by(positions, weights, rule),
            Weights::Reals(weights) => self.advance_by(positions, weights, rule),
        }
    }

    fn advance_by<R: Rule, A: Amount>(
        &mut self,
        positions: usize,
        weights: &[A],
        rule: &mut R,
    ) -> Result<()> {
        let goal = self.settled + positions;
        tuned(
            #[inline(always)]
            || {
                while self.settled < goal && !self.is_over {
                    let Some(Entry { label, position }) = self.pop(weights, rule) else {
                        self.is_over = true;
                        break;
                    };
                    let is_outdated = label != self.labels[position as usize];
                    if !is_outdated {
                        self.offer_moves(position, weights, rule)?;
                        self.settled += 1;
                        self.is_over = self.last == Some(position);
                    }
                }
                Ok(())
            },
        )
    }

    /// Takes the next entry, and prefetches for those whose turn is near: first their rows, and then, when those have had
    /// time to arrive, the labels in them.
    #[inline(always)]
    fn pop<R: Rule, A>(&mut self, weights: &[A], rule: &R) -> Option<Entry> {
        let rows = self.rows;
        let labels = &self.labels[..];
        let entry = self.queue.pop(|near| {
            if near.len() > MAX_EXPECTED {
                return;
            }
            for entry in near {
                prefetch_row(rows, weights, entry.position / R::TURNS);
                prefetch(labels, entry.position as usize);
            }
            for entry in near {
                prefetch_labels(rows, labels, entry.position, rule);
            }
        });

        let vertex_in = |turns| {
            self.queue
                .ahead(turns)
                .map(|entry| entry.position / R::TURNS)
        };
        if let Some(near) = self.queue.ahead(LABELS_AHEAD) {
            prefetch_labels(rows, labels, near.position, rule);
            if let Some(vertex) = vertex_in(ENTRIES_AHEAD) {
                prefetch_row(rows, weights, vertex);
            }
            if let Some(vertex) = vertex_in(STARTS_AHEAD) {
                rows.prefetch_start(vertex);
                prefetch(labels, (vertex * R::TURNS) as usize);
            }
        }
        entry
    }

    /// Offers a settled position to all that have a move to it.
    #[inline(always)]
    fn offer_moves<R: Rule>(
        &mut self,
        position: u32,
        weights: &[impl Amount],
        rule: &mut R,
    ) -> Result<()> {
        let label = self.labels[position as usize];
        let vertex = position / R::TURNS;
        let turn_before = turn_before::<R>(position);
        let row = self.rows.row(vertex);
        if self.queue.len() + row.len() > self.afforded {
            self.afford(self.queue.len() + row.len())?;
        }
        for (&from, &weight) in row.iter().zip(&weights[self.rows.places(vertex)]) {
            let position = from * R::TURNS + turn_before;
            let known = &mut self.labels[position as usize];
            if rule.offer(position, known, label.before(weight)) {
                let label = *known;
                self.queue.push(Entry { label, position });
            }
        }
        Ok(())
    }

    /// The most memory that its queue has been allowed.
    pub fn queue_bytes(&self) -> u64 {
        (self.afforded * BYTES_PER_ENTRY) as u64
    }

    #[cold]
    fn afford(&mut self, entries: usize) -> Result<()> {
        self.afforded = entries + entries / 4;
        let job = || format!("a search in {entries} places at once");
        self.limits.afford(self.queue_bytes(), job)
    }
}

/// Prefetches as many labels for any row, so that no branch depends on its length.
#[inline(always)]
fn prefetch_labels<R: Rule>(rows: &Csr, labels: &[Label], position: u32, rule: &R) {
    let (_, block) = rows.block(position / R::TURNS);
    for &from in &block[..PREFETCHED_LABELS] {
        prefetch(
            labels,
            (from * R::TURNS + turn_before::<R>(position)) as usize,
        );
        rule.prefetch(from);
    }
}

/// Whose turn it is in the positions that have a move to this one.
#[inline(always)]
fn turn_before<R: Rule>(position: u32) -> u32 {
    (position + R::TURNS - 1) % R::TURNS
}

#[inline(always)]
fn prefetch_row<A>(rows: &Csr, weights: &[A], vertex: u32) {
    rows.prefetch_block(vertex);
    prefetch(weights, rows.places(vertex).start);
}
