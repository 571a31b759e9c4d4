//! A matching that is nearly maximum, by the rule of Karp and Sipser (1981).
//!
//! A vertex with one free neighbour is a *leaf*, and some maximum matching pairs the two, so leaves go first. When there
//! is none, the next free vertex takes its neighbour of the least degree. That is a guess, which may cost a pair.
//!
//! Degrees only guide the choice, so they need not be exact. They fit a byte, which keeps them in the cache.
//! O(n + m) time, and 5 bytes a vertex.

use super::{Matching, VERTICES_PER_CHECK};
use crate::board::Links;
use crate::error::Result;
use crate::machine::buffer::{afforded, prefetch};
use crate::solver::Monitor;

/// The degree of a vertex that is paired or removed, or has no free neighbour left.
const TAKEN: u8 = 0;
const LEAF: u8 = 1;
/// Any degree from this one up. It is never counted down.
const MANY: u8 = u8::MAX;

struct Greedy<'a> {
    links: &'a Links,
    matching: &'a mut Matching,
    /// Each vertex's edges to free vertices.
    degrees: Vec<u8>,
    /// A queue of the vertices that have become leaves. None does so twice.
    leaves: Vec<u32>,
    leaves_found: usize,
    leaves_done: usize,
}

/// Fills a matching that has no pairs yet.
pub fn pair_up(links: &Links, matching: &mut Matching, monitor: &mut Monitor) -> Result<()> {
    let vertices = links.len();
    let mut greedy = Greedy::new(links, matching);
    let mut next = 0;
    for step in 1usize.. {
        if step.is_multiple_of(VERTICES_PER_CHECK) {
            monitor.check("pairing vertices", next, vertices, 0)?;
        }
        if let Some(leaf) = greedy.next_leaf() {
            greedy.pair(leaf);
        } else if next < vertices {
            greedy.pair(next as u32);
            next += 1;
        } else {
            break;
        }
    }
    Ok(())
}

impl<'a> Greedy<'a> {
    fn new(links: &'a Links, matching: &'a mut Matching) -> Self {
        let mut greedy = Self {
            links,
            matching,
            degrees: afforded(links.len()),
            // `count_down` writes one place past the last leaf.
            leaves: afforded(links.len() + 1),
            leaves_found: 0,
            leaves_done: 0,
        };
        let vertices = 0..links.len() as u32;
        for vertex in vertices.clone() {
            let degree = u8::try_from(links.row(vertex).len()).unwrap_or(MANY);
            greedy.degrees[vertex as usize] = degree;
            greedy.leaves[greedy.leaves_found] = vertex;
            greedy.leaves_found += usize::from(degree == LEAF);
        }
        for vertex in vertices {
            if greedy.matching.is_removed(vertex) {
                greedy.degrees[vertex as usize] = TAKEN;
                greedy.count_down(&links.row(vertex));
            }
        }
        greedy
    }

    #[inline(always)]
    fn next_leaf(&mut self) -> Option<u32> {
        let leaves = &self.leaves[..self.leaves_found];
        let leaf = *leaves.get(self.leaves_done)?;
        self.leaves_done += 1;
        if let Some(&following) = leaves.get(self.leaves_done) {
            self.prefetch_row(following);
        }
        Some(leaf)
    }

    /// Pairs a vertex, if it is free and has a free neighbour.
    #[inline(always)]
    fn pair(&mut self, vertex: u32) {
        if self.degrees[vertex as usize] == TAKEN {
            return;
        }
        self.degrees[vertex as usize] = TAKEN;
        let row = self.links.row(vertex);
        let Some(partner) = self.loneliest(&row) else {
            return;
        };
        self.degrees[partner as usize] = TAKEN;
        self.matching.pair(vertex, partner);
        self.prefetch_row(partner);
        self.count_down(&row);
        self.count_down(&self.links.row(partner));
    }

    /// The first free vertex of the least degree.
    #[inline(always)]
    fn loneliest(&self, row: &[u32]) -> Option<u32> {
        // The degree wraps so that a taken vertex comes last, and leads the key so that the loop has no branch.
        let key = |&vertex: &u32| {
            let rank = self.degrees[vertex as usize].wrapping_sub(1);
            u64::from(rank) << u32::BITS | u64::from(vertex)
        };
        let vertex = row.iter().map(key).min()? as u32;
        (self.degrees[vertex as usize] != TAKEN).then_some(vertex)
    }

    /// Tells the neighbours of a vertex that it is taken. No branch depends on their degrees.
    #[inline(always)]
    fn count_down(&mut self, row: &[u32]) {
        let mut found = self.leaves_found;
        for &neighbor in row {
            let degree = self.degrees[neighbor as usize];
            let is_counted = degree != TAKEN && degree != MANY;
            self.degrees[neighbor as usize] = degree - u8::from(is_counted);
            self.leaves[found] = neighbor;
            found += usize::from(degree == LEAF + 1);
        }
        for &leaf in &self.leaves[self.leaves_found..found] {
            self.prefetch_row(leaf);
        }
        self.leaves_found = found;
    }

    #[inline(always)]
    fn prefetch_row(&self, vertex: u32) {
        if let Links::Rows(csr) = self.links {
            prefetch(csr.row(vertex), 0);
        }
    }
}
