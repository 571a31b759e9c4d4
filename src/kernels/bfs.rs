//! Breadth-first search, direction-optimising (Beamer, Asanović and Patterson, 2012).
//!
//! A layer is found *outwards*, from the last layer's rows, or *inwards*: each unseen vertex looks for any seen
//! neighbour, which on an undirected graph can only lie in the last layer. Inwards is chosen only when it can cost at
//! most a constant times outwards, so the search is O(n + m). Narrow layers stay on one thread and pay no barrier.
//! Memory: 8 bytes and a bit a vertex, and 4 bytes a layer.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use crate::board::Csr;
use crate::error::Result;
use crate::limits::Limits;
use crate::machine::buffer::{reserve, shared, zeroed};
use crate::machine::simd::tuned;
use crate::machine::{bits, threads};

/// The arcs or vertices that make another thread worth its start.
const GRAIN: usize = if cfg!(test) { 16 } else { 1 << 16 };
const BATCH: usize = 512;

/// The vertices that can be reached from a source, by distance.
pub(crate) struct Layers {
    /// The vertices layer by layer. Within a layer their order is arbitrary.
    order: Vec<u32>,
    /// Where each layer starts in `order`, and where the last one ends.
    starts: Vec<u32>,
    /// For each vertex, its distance plus 1; 0 if it was not reached.
    depths: Vec<u32>,
    /// Whether no layer lies beyond these.
    pub complete: bool,
}

/// The layer after which a search stops.
#[derive(Clone, Copy)]
pub(crate) enum Until {
    End,
    Reached(u32),
    /// The first with which the layers have more arcs than this.
    Arcs(usize),
}

impl Layers {
    /// Searches from `source`. `symmetric` says that every arc has its reverse.
    pub fn search(
        rows: &Csr,
        symmetric: bool,
        source: u32,
        until: Until,
        limits: &Limits,
    ) -> Result<Self> {
        let vertices = rows.len();
        let seen = zeroed(vertices.div_ceil(64))?;
        let mut search = Search {
            rows,
            seen,
            order: zeroed(vertices + 1)?,
            found: 0,
            candidates: [0; BATCH + 8],
        };
        let (mut starts, mut depths) = (vec![0], zeroed(vertices)?);
        let (mut layer, mut unexplored) = (0..1, rows.entries());
        search.admit(&[source]);
        tuned(
            #[inline(always)]
            || {
                while !layer.is_empty() {
                    reserve(&mut starts, 1)?;
                    starts.push(layer.end as u32);
                    let depth = starts.len() as u32 - 1;
                    let arcs = mark(
                        rows,
                        &search.order[layer.clone()],
                        depth,
                        &mut depths,
                        limits,
                    );
                    unexplored -= arcs;
                    match until {
                        Until::Reached(goal) if depths[goal as usize] != 0 => break,
                        Until::Arcs(most) if rows.entries() - unexplored > most => break,
                        _ => {}
                    }
                    if symmetric
                        && arcs > 4 * BATCH.min(GRAIN)
                        && arcs * 8 > unexplored + vertices / 8
                    {
                        search.inwards(limits.threads_for(vertices, GRAIN));
                    } else if limits.threads_for(arcs, 2 * GRAIN) > 1 {
                        search.outwards_in_parallel(
                            layer.clone(),
                            limits.threads_for(arcs, 2 * GRAIN),
                        );
                    } else {
                        search.outwards(layer.clone());
                    }
                    layer = layer.end..search.found;
                }
                Ok(Self {
                    order: search.order,
                    starts,
                    depths,
                    complete: layer.is_empty(),
                })
            },
        )
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn layer(&self, distance: usize) -> &[u32] {
        &self.order[self.starts[distance] as usize..self.starts[distance + 1] as usize]
    }

    /// For each vertex, its distance plus 1; 0 if it was not reached.
    pub fn into_depths(self) -> Vec<u32> {
        self.depths
    }
}

/// Writes a layer's depth, and counts the arcs that leave it.
#[inline(always)]
fn mark(rows: &Csr, layer: &[u32], depth: u32, depths: &mut [u32], limits: &Limits) -> usize {
    let depths = shared(depths);
    let mark = |part: &[u32]| {
        let mut arcs = 0;
        for &vertex in part {
            depths[vertex as usize].store(depth, Relaxed);
            arcs += rows.degree(vertex);
        }
        arcs
    };
    match limits.threads_for(layer.len(), 2 * GRAIN) {
        1 => mark(layer),
        threads => threads::map(threads, layer.chunks(GRAIN), mark)
            .into_iter()
            .sum(),
    }
}

struct Search<'a> {
    rows: &'a Csr,
    seen: Vec<u64>,
    /// The `found` vertices so far, and a spare place for the writes that `admit` takes back.
    order: Vec<u32>,
    found: usize,
    candidates: [u32; BATCH + 8],
}

/// Appends the unseen among `candidates`, without a branch on which they are.
#[inline(always)]
fn admit(candidates: &[u32], seen: &mut [u64], order: &mut [u32], mut found: usize) -> usize {
    for &vertex in candidates {
        order[found] = vertex;
        found += usize::from(bits::insert(seen, vertex as usize));
    }
    found
}

impl Search<'_> {
    #[inline(always)]
    fn admit(&mut self, candidates: &[u32]) {
        self.found = admit(candidates, &mut self.seen, &mut self.order, self.found);
    }

    /// Short rows are first copied end to end, a block at a time, so that no branch depends on their lengths.
    #[inline(always)]
    fn outwards(&mut self, layer: Range<usize>) {
        let mut waiting = 0;
        for index in layer.clone() {
            self.rows.look_ahead(&self.order[..layer.end], index);
            let vertex = self.order[index];
            let (degree, block) = self.rows.block(vertex);
            if degree > block.len() {
                self.admit(self.rows.row(vertex));
                continue;
            }
            self.candidates[waiting..][..block.len()].copy_from_slice(block);
            waiting += degree;
            if waiting > BATCH {
                self.found = admit(
                    &self.candidates[..waiting],
                    &mut self.seen,
                    &mut self.order,
                    self.found,
                );
                waiting = 0;
            }
        }
        self.found = admit(
            &self.candidates[..waiting],
            &mut self.seen,
            &mut self.order,
            self.found,
        );
    }

    /// Each thread works on its own copy of the seen set, if that is cheap beside its share of the layer.
    fn outwards_in_parallel(&mut self, layer: Range<usize>, threads: usize) {
        let layer = &self.order[layer];
        let found = threads::map(threads, 0..threads, |part| {
            let (mut seen, mut found) = (std::borrow::Cow::from(&self.seen), Vec::new());
            let (share, mut arcs) = (&layer[threads::share(layer.len(), part, threads)], 0);
            for (index, &vertex) in share.iter().enumerate() {
                self.rows.look_ahead(share, index);
                let row = self.rows.row(vertex);
                arcs += row.len();
                if arcs > seen.len() {
                    let seen = seen.to_mut();
                    found.extend(
                        row.iter()
                            .filter(|&&next| bits::insert(seen, next as usize)),
                    );
                } else {
                    found.extend(
                        row.iter()
                            .filter(|&&next| !bits::contains(&seen, next as usize)),
                    );
                }
            }
            found
        });
        found.iter().for_each(|found| self.admit(found));
    }

    fn inwards(&mut self, threads: usize) {
        const WORDS: usize = if cfg!(test) { 2 } else { 256 };
        let (rows, seen) = (self.rows, &self.seen[..]);
        let found = threads::map(threads, seen.chunks(WORDS).enumerate(), |(chunk, words)| {
            tuned(
                #[inline(always)]
                || {
                    let (mut unseen, mut count) = (vec![0; words.len() * 64], 0);
                    for (index, &word) in words.iter().enumerate() {
                        let first = (chunk * WORDS + index) * 64;
                        for bit in
                            bits::ones(!word & u64::MAX >> (first + 64).saturating_sub(rows.len()))
                        {
                            unseen[count] = (first + bit) as u32;
                            count += usize::from(rows.degree((first + bit) as u32) > 0);
                        }
                    }
                    let mut words = [0; WORDS];
                    for (index, &vertex) in unseen[..count].iter().enumerate() {
                        rows.look_ahead(&unseen[..count], index);
                        let joins = rows
                            .row(vertex)
                            .iter()
                            .any(|&next| bits::contains(seen, next as usize));
                        words[vertex as usize / 64 % WORDS] |= u64::from(joins) << (vertex % 64);
                    }
                    words
                },
            )
        });
        for (index, (seen, &word)) in self.seen.iter_mut().zip(found.as_flattened()).enumerate() {
            *seen |= word;
            for bit in bits::ones(word) {
                self.order[self.found] = (index * 64 + bit) as u32;
                self.found += 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Graph;

    #[test]
    fn every_direction_and_thread_count_agrees_with_a_queue() {
        let mut random = fastrand::Rng::with_seed(4);
        for round in 0..if cfg!(miri) { 2 } else { 400 } {
            let vertices = random.u32(1..if cfg!(miri) { 100 } else { 700 });
            let edges: Vec<_> = (0..random.u32(..vertices * (1 + round % 12)))
                .map(|_| {
                    (
                        random.u32(..vertices) >> random.u8(..3),
                        random.u32(..vertices),
                    )
                })
                .collect();
            let graph = if round % 3 == 0 {
                Graph::directed(vertices, edges)
            } else {
                Graph::undirected(vertices, edges)
            };
            let graph = graph.unwrap();
            let (mut depths, mut queue) = (
                vec![0; vertices as usize],
                std::collections::VecDeque::from([0]),
            );
            depths[0] = 1;
            while let Some(vertex) = queue.pop_front() {
                for next in graph.neighbors(vertex) {
                    if depths[next as usize] == 0 {
                        depths[next as usize] = depths[vertex as usize] + 1;
                        queue.push_back(next);
                    }
                }
            }
            for threads in [1, 3] {
                let limits = crate::testing::unlimited(threads);
                let layers =
                    Layers::search(&graph.csr, !graph.is_directed(), 0, Until::End, &limits)
                        .unwrap();
                let mut listed = vec![0; vertices as usize];
                for distance in 0..layers.len() {
                    layers
                        .layer(distance)
                        .iter()
                        .for_each(|&vertex| listed[vertex as usize] += distance as u32 + 1);
                }
                assert_eq!((&listed, &layers.into_depths()), (&depths, &depths));
            }
        }
    }
}
