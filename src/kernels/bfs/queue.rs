//! The queue of a breadth-first search, and the three steps that append the next layer to it.
//!
//! Invariant: a vertex is in the seen set exactly if it is in the queue, and it is there once. Nothing leaves the
//! queue, so a layer is a range of it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::AtomicU32;

use crate::board::Csr;
use crate::error::Result;
use crate::machine::bits::{self, WORD_BITS};
use crate::machine::buffer::{shared, zeroed};
use crate::machine::simd::tuned;
use crate::machine::threads;

/// The neighbours that a top-down step gathers before it looks at them: 2 KiB, which stay in the first-level cache.
const BATCH: usize = 512;

/// The words of the seen set in one job of a bottom-up step: 16,384 vertices, whose list fits the second-level cache.
const JOB_WORDS: usize = if cfg!(test) { 2 } else { 256 };

/// The vertices found so far.
pub(super) struct Queue {
    seen: Vec<u64>,
    /// The first `len` are the queue. One place more than there are vertices takes the writes that do not count.
    order: Vec<u32>,
    len: usize,
    /// Room for a top-down step's batch, and for the block that overfills it.
    batch: [u32; BATCH + Csr::BLOCK],
}

impl Queue {
    /// A queue that holds `sources` alone.
    pub fn new(vertices: usize, sources: &[u32]) -> Result<Self> {
        let mut queue = Self {
            seen: zeroed(vertices.div_ceil(WORD_BITS))?,
            order: zeroed(vertices + 1)?,
            len: 0,
            batch: [0; _],
        };
        queue.admit(sources);
        Ok(queue)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn get(&self, layer: Range<usize>) -> &[u32] {
        &self.order[layer]
    }

    /// The queue, and after it places that mean nothing.
    pub fn into_order(self) -> Vec<u32> {
        self.order
    }

    /// Appends the frontier's unseen neighbours. Short rows are first copied end to end, a block at a time, so that no
    /// branch depends on their lengths.
    #[inline(always)]
    pub fn step_top_down(&mut self, csr: &Csr, frontier: Range<usize>) {
        let mut batched = 0;
        for index in frontier.clone() {
            csr.look_ahead(&self.order[..frontier.end], index);
            let vertex = self.order[index];
            let (degree, block) = csr.block(vertex);
            if degree > Csr::BLOCK {
                self.admit(csr.row(vertex));
                continue;
            }
            self.batch[batched..][..Csr::BLOCK].copy_from_slice(block);
            batched += degree;
            if batched > BATCH {
                self.admit_batch(batched);
                batched = 0;
            }
        }
        self.admit_batch(batched);
    }

    /// The same, with each thread sifting a share of the frontier. What they find in common is appended once.
    pub fn step_top_down_in_parallel(&mut self, csr: &Csr, frontier: Range<usize>, threads: usize) {
        let frontier = &self.order[frontier];
        let found = threads::map(threads, 0..threads, |part| {
            let share = threads::share(frontier.len(), part, threads);
            unseen_neighbours(csr, &frontier[share], &self.seen)
        });
        for candidates in &found {
            self.admit(candidates);
        }
    }

    /// Appends the unseen vertices that have a seen neighbour. The seen set changes only once all have looked.
    pub fn step_bottom_up(&mut self, csr: &Csr, threads: usize) {
        let seen = &self.seen[..];
        let jobs = 0..seen.len().div_ceil(JOB_WORDS);
        let found = threads::map(threads, jobs, |job| {
            tuned(
                #[inline(always)]
                || with_a_seen_neighbour(csr, seen, job),
            )
        });

        let words = self.seen.iter_mut().zip(found.as_flattened());
        for (index, (seen, &found)) in words.enumerate() {
            *seen |= found;
            for bit in bits::ones(found) {
                self.order[self.len] = (index * WORD_BITS + bit) as u32;
                self.len += 1;
            }
        }
    }

    /// Appends those of `candidates` that are unseen.
    #[inline(always)]
    pub fn admit(&mut self, candidates: &[u32]) {
        self.len = append_unseen(candidates, &mut self.seen, &mut self.order, self.len);
    }

    #[inline(always)]
    fn admit_batch(&mut self, batched: usize) {
        let candidates = &self.batch[..batched];
        self.len = append_unseen(candidates, &mut self.seen, &mut self.order, self.len);
    }
}

/// For a [narrow walk](super::narrow), whose queues hold only a part of what they have seen.
impl Queue {
    /// A queue with the same seen set, and room for so many vertices.
    pub fn empty_copy(&self, room: usize) -> Result<Self> {
        let mut seen = zeroed(self.seen.len())?;
        seen.copy_from_slice(&self.seen);
        Ok(Self {
            seen,
            order: zeroed(room + 1)?,
            len: 0,
            batch: [0; _],
        })
    }

    pub fn push_seen(&mut self, vertex: u32) {
        self.order[self.len] = vertex;
        self.len += 1;
    }

    pub fn shared_order(&mut self) -> &[AtomicU32] {
        shared(&mut self.order)
    }

    pub fn set_len(&mut self, len: usize) {
        self.len = len;
    }

    pub fn seen_mut(&mut self) -> &mut [u64] {
        &mut self.seen
    }

    /// Drops the vertices before `first`. Of the rest, those that fail `stays` replace the contents of `others`.
    #[inline(always)]
    pub fn keep_only(&mut self, first: usize, stays: impl Fn(u32) -> bool, others: &mut Vec<u32>) {
        // Each vertex is written to both lists and counted in one, which takes no branch.
        others.resize(self.len - first, 0);
        let mut kept = 0;
        let mut moved = 0;
        for place in first..self.len {
            let vertex = self.order[place];
            self.order[kept] = vertex;
            others[moved] = vertex;
            kept += usize::from(stays(vertex));
            moved += usize::from(!stays(vertex));
        }
        others.truncate(moved);
        self.len = kept;
    }

    /// Empties it, and takes what it held out of the seen set.
    pub fn forget_all(&mut self) {
        for &vertex in &self.order[..self.len] {
            bits::remove(&mut self.seen, vertex as usize);
        }
        self.len = 0;
    }
}

/// Appends the unseen among `candidates` to `order[..len]`, and returns the new length. Every candidate is written and
/// only a new one is counted, since a branch on that would be unpredictable.
#[inline(always)]
fn append_unseen(candidates: &[u32], seen: &mut [u64], order: &mut [u32], mut len: usize) -> usize {
    for &vertex in candidates {
        order[len] = vertex;
        let is_new = bits::insert(seen, vertex as usize);
        len += usize::from(is_new);
    }
    len
}

/// The neighbours of `vertices` that are not in `seen`, perhaps with repeats. Once more arcs are followed than the set
/// has words, a private copy of it is cheap beside that work, and keeps further repeats out.
fn unseen_neighbours(csr: &Csr, vertices: &[u32], seen: &[u64]) -> Vec<u32> {
    let mut seen = Cow::from(seen);
    let mut found = Vec::new();
    let mut arcs = 0;
    for (index, &vertex) in vertices.iter().enumerate() {
        csr.look_ahead(vertices, index);
        let row = csr.row(vertex);
        arcs += row.len();
        if arcs > seen.len() {
            let copy = seen.to_mut();
            found.extend(
                row.iter()
                    .filter(|&&next| bits::insert(copy, next as usize)),
            );
        } else {
            found.extend(
                row.iter()
                    .filter(|&&next| !bits::contains(&seen, next as usize)),
            );
        }
    }
    found
}

/// One job of a bottom-up step: those of its vertices that are unseen and have a seen neighbour, as a bit set.
#[inline(always)]
fn with_a_seen_neighbour(csr: &Csr, seen: &[u64], job: usize) -> [u64; JOB_WORDS] {
    // Listing them first lets their rows be prefetched.
    let unseen = unseen_with_arcs(csr, seen, job);
    let mut found = [0; JOB_WORDS];
    for (index, &vertex) in unseen.iter().enumerate() {
        csr.look_ahead(&unseen, index);
        let row = csr.row(vertex);
        let joins = row.iter().any(|&next| bits::contains(seen, next as usize));
        let vertex = vertex as usize;
        found[vertex / WORD_BITS % JOB_WORDS] |= u64::from(joins) << (vertex % WORD_BITS);
    }
    found
}

/// The unseen vertices of a job, but for the isolated ones, which are dropped without a branch.
#[inline(always)]
fn unseen_with_arcs(csr: &Csr, seen: &[u64], job: usize) -> Vec<u32> {
    let first_word = job * JOB_WORDS;
    let words = &seen[first_word..seen.len().min(first_word + JOB_WORDS)];
    let mut unseen = vec![0; words.len() * WORD_BITS];
    let mut count = 0;
    for (index, &word) in words.iter().enumerate() {
        let first_vertex = (first_word + index) * WORD_BITS;
        let spare_bits = (first_vertex + WORD_BITS).saturating_sub(csr.len());
        let in_graph = u64::MAX >> spare_bits;
        for bit in bits::ones(!word & in_graph) {
            let vertex = (first_vertex + bit) as u32;
            unseen[count] = vertex;
            count += usize::from(csr.degree(vertex) > 0);
        }
    }
    unseen.truncate(count);
    unseen
}
