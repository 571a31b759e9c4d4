//! Dijkstra's search, backwards from the end of a game with weights.
//!
//! Positions are settled in the order of their labels. A move makes a label greater, so the least label that is not
//! settled can be bettered by no other. What a settled position offers to those before it is the caller's [`Rule`]:
//! the cheapest route takes the least offer, and a game may let one player take the greatest (Knuth, 1977).
//!
//! O(n + m) time for weights of 64 bits, but for a logarithm among free moves. Memory: 12 bytes a position, and the
//! queue, which has at most an entry of 16 bytes for each arc.

mod label;
mod queue;

pub(crate) use label::Label;

use self::label::Amount;
use self::queue::{Entry, Queue};
use crate::board::{Csr, WeightedRows, Weights};
use crate::error::{Result, count};
use crate::limits::{Limits, Progress};
use crate::machine::buffer::{prefetch, reserve};
use crate::machine::simd::tuned;

/// The entries taken between reports of progress: a tenth of a second's work, or so.
const REPORT_INTERVAL: usize = if cfg!(test) { 1 << 10 } else { 1 << 20 };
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

/// How the label of a position follows from those of its moves.
pub(crate) trait Rule {
    /// The positions on each vertex: whose turn it is, where players alternate. A position is numbered by its vertex,
    /// and within that by its turn.
    const TURNS: u32;

    /// Offers a position, which has `label` so far, a move with the label `offer`. It tells whether the position is to
    /// be queued with the label that it has now.
    fn offer(&mut self, position: u32, label: &mut Label, offer: Label) -> bool;

    /// Whether the search may stop, now that this position is settled.
    fn is_enough(&self, _position: u32) -> bool {
        false
    }
}

/// One player, who takes the least.
struct Cheapest {
    start: Option<u32>,
}

impl Rule for Cheapest {
    const TURNS: u32 = 1;

    #[inline(always)]
    fn offer(&mut self, _: u32, label: &mut Label, offer: Label) -> bool {
        label.lower_to(offer)
    }

    #[inline(always)]
    fn is_enough(&self, position: u32) -> bool {
        self.start == Some(position)
    }
}

/// For each vertex, the label of the cheapest route to `goal` that has the fewest steps. With a `start`, the labels
/// that are above its own may be too high.
pub(crate) fn cheapest_routes(
    before: &WeightedRows,
    goal: u32,
    start: Option<u32>,
    limits: &Limits,
) -> Result<Vec<Label>> {
    settle(before, [goal].into_iter(), &mut Cheapest { start }, limits)
}

/// The label of each position, from the `ends` of the game. `before` has the edges that lead to each vertex.
pub(crate) fn settle<R: Rule>(
    before: &WeightedRows,
    ends: impl Iterator<Item = u32>,
    rule: &mut R,
    limits: &Limits,
) -> Result<Vec<Label>> {
    let rows = &*before.rows;
    let positions = rows.len() * R::TURNS as usize;
    let bytes = before.bytes() + (positions * size_of::<Label>()) as u64;
    limits.afford(bytes, || {
        format!("the costs of {}", count(positions as u64, "position"))
    })?;
    let limits = &limits.holding(bytes);

    let mut labels = Vec::new();
    reserve(&mut labels, positions)?;
    labels.resize(positions, Label::ENDLESS);
    match &*before.weights {
        Weights::Small(weights) => Search::new(rows, weights, &mut labels, limits).run(ends, rule),
        Weights::Integers(weights) => {
            Search::new(rows, weights, &mut labels, limits).run(ends, rule)
        }
        Weights::Reals(weights) => Search::new(rows, weights, &mut labels, limits).run(ends, rule),
    }?;
    Ok(labels)
}

struct Search<'a, A> {
    rows: &'a Csr,
    weights: &'a [A],
    labels: &'a mut [Label],
    queue: Queue,
    /// The length of the queue that the budget is known to allow.
    afforded: usize,
    limits: &'a Limits,
}

impl<'a, A: Amount> Search<'a, A> {
    fn new(rows: &'a Csr, weights: &'a [A], labels: &'a mut [Label], limits: &'a Limits) -> Self {
        Self {
            rows,
            weights,
            labels,
            queue: Queue::new(A::may_be_free(weights)),
            afforded: UNCHECKED_ENTRIES,
            limits,
        }
    }

    fn run<R: Rule>(mut self, ends: impl Iterator<Item = u32>, rule: &mut R) -> Result<()> {
        tuned(
            #[inline(always)]
            || {
                // No label is less than theirs, so the ends need no queue.
                let ends: Vec<u32> = ends.collect();
                for &end in &ends {
                    self.labels[end as usize] = Label::END;
                }
                for &end in &ends {
                    self.offer_moves(end, rule)?;
                }
                self.drain(rule)
            },
        )
    }

    #[inline(always)]
    fn drain<R: Rule>(&mut self, rule: &mut R) -> Result<()> {
        let mut settled = 0;
        while let Some(Entry { label, position }) = self.pop::<R>() {
            self.look_ahead::<R>();
            let is_outdated = label != self.labels[position as usize];
            if is_outdated {
                continue;
            }
            if rule.is_enough(position) {
                break;
            }
            self.offer_moves(position, rule)?;
            settled += 1;
            if settled % REPORT_INTERVAL == 0 {
                let total = self.labels.len() as u64;
                self.limits
                    .report(&Progress::new("adding up weights", settled as u64, total))?;
            }
        }
        Ok(())
    }

    /// Takes the next entry, and prefetches for those whose turn is near: first their rows, and then, when those have had
    /// time to arrive, the labels in them.
    #[inline(always)]
    fn pop<R: Rule>(&mut self) -> Option<Entry> {
        self.queue.pop(|near| {
            if near.len() > MAX_EXPECTED {
                return;
            }
            for entry in near {
                prefetch_row(self.rows, self.weights, entry.position / R::TURNS);
                prefetch(self.labels, entry.position as usize);
            }
            for entry in near {
                prefetch_labels::<R>(self.rows, self.labels, entry.position / R::TURNS);
            }
        })
    }

    /// Offers a settled position to all that have a move to it.
    #[inline(always)]
    fn offer_moves<R: Rule>(&mut self, position: u32, rule: &mut R) -> Result<()> {
        let label = self.labels[position as usize];
        let vertex = position / R::TURNS;
        let turn_before = (position + R::TURNS - 1) % R::TURNS;
        let row = self.rows.row(vertex);
        if self.queue.len() + row.len() > self.afforded {
            self.afford(self.queue.len() + row.len())?;
        }
        for (&from, &weight) in row.iter().zip(&self.weights[self.rows.places(vertex)]) {
            let position = from * R::TURNS + turn_before;
            let known = &mut self.labels[position as usize];
            if rule.offer(position, known, label.before(weight)) {
                let label = *known;
                self.queue.push(Entry { label, position });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn look_ahead<R: Rule>(&self) {
        let vertex_in = |turns| {
            self.queue
                .ahead(turns)
                .map(|entry| entry.position / R::TURNS)
        };
        let Some(next) = vertex_in(LABELS_AHEAD) else {
            return;
        };
        prefetch_labels::<R>(self.rows, self.labels, next);
        if let Some(vertex) = vertex_in(ENTRIES_AHEAD) {
            prefetch_row(self.rows, self.weights, vertex);
        }
        if let Some(vertex) = vertex_in(STARTS_AHEAD) {
            self.rows.prefetch_start(vertex);
            prefetch(self.labels, (vertex * R::TURNS) as usize);
        }
    }

    #[cold]
    fn afford(&mut self, entries: usize) -> Result<()> {
        self.afforded = entries + entries / 4;
        let job = || format!("a search in {entries} places at once");
        self.limits
            .afford((self.afforded * BYTES_PER_ENTRY) as u64, job)
    }
}

/// Prefetches as many labels for any row, so that no branch depends on its length.
#[inline(always)]
fn prefetch_labels<R: Rule>(rows: &Csr, labels: &[Label], vertex: u32) {
    let (_, block) = rows.block(vertex);
    for &from in &block[..PREFETCHED_LABELS] {
        prefetch(labels, (from * R::TURNS) as usize);
    }
}

#[inline(always)]
fn prefetch_row<A>(rows: &Csr, weights: &[A], vertex: u32) {
    let start = rows.places(vertex).start;
    prefetch(rows.all_entries(), start);
    prefetch(weights, start);
}
