//! Edmonds's alternating forest (1965), with Gabow's labels (1976) in place of contracted blossoms.
//!
//! A path *alternates* if its edges are in and out of the matching by turns. One that joins two singles *augments*:
//! swapping its edges gains a pair, and a matching without such a path is maximum. A tree grows breadth-first from each
//! single. A vertex is *even* if an alternating path of even length leads to it from its root, and else *odd*. An edge
//! between even vertices of two trees completes an augmenting path. Within one tree it closes an odd cycle, a *blossom*,
//! which can be walked either way round, so all its vertices become even.
//!
//! The invariant is that each neighbour of an even vertex is odd or in the same blossom, unless one of the two is queued
//! or in a tree that has augmented. Such a tree is *spent*. When the queue runs dry, the spent trees are cleared, and the
//! even vertices beside them are queued again. All other trees are kept. A forest with nothing queued or spent is *full*.
//! Its even vertices are then exactly those that some maximum matching leaves single (Gallai and Edmonds).
//!
//! A round between two clearings takes O(n + m log n) time at worst. Each but the last gains a pair, and most gain many.

use std::mem::{swap, take};

use super::{Matching, REMOVED, SINGLE, VERTICES_PER_CHECK};
use crate::board::Links;
use crate::error::Result;
use crate::machine::bits::{self, WORD_BITS};
use crate::machine::buffer::{afforded, prefetch};
use crate::solver::Monitor;

/// How many scans ahead a vertex's neighbours are prefetched. Its row was asked for earlier, and has arrived.
const SCANS_AHEAD: usize = 5;
/// The scan of a longer row has enough loads of its own in flight.
const MAX_PREFETCHED: usize = 16;

// A vertex's label. The last two are even.
const UNSEEN: u8 = 0;
const ODD: u8 = 1;
/// A root, or the partner of the odd vertex above it.
const GROWN: u8 = 2;
/// It was odd until a blossom took it in.
const BRIDGED: u8 = 3;

/// Alternating trees on a matching, which they improve.
pub(crate) struct Forest<'a> {
    links: &'a Links,
    matching: &'a mut Matching,
    labels: Vec<u8>,
    /// The root of each labelled vertex's tree.
    roots: Vec<u32>,
    /// A union-find of the even vertices. It leads to the *base* of a blossom, its vertex nearest to the root.
    bases: Vec<u32>,
    /// How an even vertex gets to its root. If grown: the even vertex above it, and a depth that is greater than that of
    /// any base above. If bridged: the ends of the edge that closed its blossom.
    ways: Vec<[u32; 2]>,
    /// The even vertices that are to be scanned after the present layer.
    queue: Vec<u32>,
    /// The set of the vertices that wait to be scanned.
    queued: Vec<u64>,
    /// The roots of the spent trees.
    spent: Vec<u32>,
}

impl<'a> Forest<'a> {
    /// A label, a root, a base and a way take 17 bytes. The lists of vertices take the rest, if they grow long.
    pub const BYTES_PER_VERTEX: u64 = 32;

    /// Augments a matching until it is maximum. The forest is then full.
    pub(super) fn maximizing(
        links: &'a Links,
        matching: &'a mut Matching,
        monitor: &mut Monitor,
    ) -> Result<Self> {
        let mut forest = Self::of_singles(links, matching);
        let mut layer = Vec::new();
        let mut scanned = 0;
        let mut unreported = 0;
        while !forest.queue.is_empty() {
            forest.scan_layer(&mut layer);
            scanned += layer.len();
            unreported += layer.len();
            if unreported >= VERTICES_PER_CHECK {
                unreported = 0;
                monitor.check_growing("searching for more pairs", scanned, scanned, 0)?;
            }
            if forest.queue.is_empty() {
                forest.clear_spent_trees();
            }
        }
        Ok(forest)
    }

    /// The full forest of a matching that is maximum already.
    pub fn full(links: &'a Links, matching: &'a mut Matching) -> Self {
        let mut forest = Self::of_singles(links, matching);
        let has_gained = forest.grow_to_first_gain();
        debug_assert!(!has_gained, "the matching was not maximum");
        forest
    }

    /// Augments a matching by a path that ends in one of these `singles`, and tells whether there was one. It stops at
    /// the first layer that has one.
    pub fn augment_from(
        links: &'a Links,
        matching: &'a mut Matching,
        singles: impl IntoIterator<Item = u32>,
    ) -> bool {
        let mut forest = Self::bare(links, matching);
        for single in singles {
            forest.plant(single);
        }
        forest.grow_to_first_gain()
    }

    /// In a full forest: whether some maximum matching leaves this vertex single.
    #[inline(always)]
    pub fn is_even(&self, vertex: u32) -> bool {
        self.labels[vertex as usize] >= GROWN
    }

    /// In a full forest: whether a vertex is not even, but has an even neighbour.
    pub fn is_odd(&self, vertex: u32) -> bool {
        self.labels[vertex as usize] == ODD
    }

    /// Gains a pair by bringing a `removed` vertex back, as the partner of an `even` one.
    pub fn attach(mut self, removed: u32, even: u32) {
        self.rematch(even, removed);
        self.matching.mates[removed as usize] = even;
    }

    fn bare(links: &'a Links, matching: &'a mut Matching) -> Self {
        let vertices = links.len();
        Self {
            links,
            matching,
            labels: afforded(vertices),
            roots: afforded(vertices),
            bases: afforded(vertices),
            ways: afforded(vertices),
            queue: Vec::new(),
            queued: afforded(vertices.div_ceil(WORD_BITS)),
            spent: Vec::new(),
        }
    }

    fn of_singles(links: &'a Links, matching: &'a mut Matching) -> Self {
        let mut forest = Self::bare(links, matching);
        for vertex in 0..links.len() as u32 {
            if forest.matching.is_single(vertex) {
                forest.plant(vertex);
            }
        }
        forest
    }

    fn plant(&mut self, root: u32) {
        self.add_grown(root, root, [root, 0]);
    }

    #[inline(always)]
    fn add_grown(&mut self, vertex: u32, root: u32, way: [u32; 2]) {
        self.labels[vertex as usize] = GROWN;
        self.roots[vertex as usize] = root;
        self.bases[vertex as usize] = vertex;
        self.ways[vertex as usize] = way;
        self.enqueue(vertex);
    }

    #[inline(always)]
    fn enqueue(&mut self, vertex: u32) {
        if bits::insert(&mut self.queued, vertex as usize) {
            self.queue.push(vertex);
        }
    }

    /// Whether a labelled vertex is in a spent tree.
    #[inline(always)]
    fn is_spent(&self, vertex: u32) -> bool {
        !self.matching.is_single(self.roots[vertex as usize])
    }

    /// Returns whether a pair was gained. If not, the trees have grown as far as they can.
    fn grow_to_first_gain(&mut self) -> bool {
        let mut layer = Vec::new();
        while !self.queue.is_empty() && self.spent.is_empty() {
            self.scan_layer(&mut layer);
        }
        !self.spent.is_empty()
    }

    /// Moves the queue to `layer`, and scans it.
    fn scan_layer(&mut self, layer: &mut Vec<u32>) {
        layer.clear();
        swap(layer, &mut self.queue);
        for (index, &vertex) in layer.iter().enumerate() {
            self.look_ahead(layer, index);
            bits::remove(&mut self.queued, vertex as usize);
            if !self.is_spent(vertex) {
                self.scan(vertex);
            }
        }
    }

    /// Prefetches what the scans after the one at `index` will read. A maze's neighbours are in the cache already.
    #[inline(always)]
    fn look_ahead(&self, layer: &[u32], index: usize) {
        let Links::Rows(csr) = self.links else {
            return;
        };
        csr.look_ahead(layer, index);
        let Some(&vertex) = layer.get(index + SCANS_AHEAD) else {
            return;
        };
        prefetch(&self.roots, vertex as usize);
        prefetch(&self.bases, vertex as usize);
        prefetch(&self.ways, vertex as usize);
        for &neighbor in csr.row(vertex).iter().take(MAX_PREFETCHED) {
            prefetch(&self.labels, neighbor as usize);
            prefetch(&self.bases, neighbor as usize);
            prefetch(&self.matching.mates, neighbor as usize);
        }
    }

    /// Follows the edges of an even vertex, until one augments.
    #[inline(always)]
    fn scan(&mut self, vertex: u32) {
        let root = self.roots[vertex as usize];
        let mut base = self.base(vertex);
        for &neighbor in self.links.row(vertex).iter() {
            match self.labels[neighbor as usize] {
                ODD => {}
                UNSEEN => match self.matching.mates[neighbor as usize] {
                    REMOVED => {}
                    SINGLE => {
                        self.plant(neighbor);
                        return self.augment(vertex, neighbor);
                    }
                    partner => {
                        self.labels[neighbor as usize] = ODD;
                        self.roots[neighbor as usize] = root;
                        self.add_grown(partner, root, [vertex, self.depth(base) + 1]);
                    }
                },
                _ if self.bases[neighbor as usize] == base => {}
                _ if self.roots[neighbor as usize] == root => base = self.shrink(vertex, neighbor),
                _ if self.is_spent(neighbor) => {}
                _ => return self.augment(vertex, neighbor),
            }
        }
    }

    /// The base of an even vertex's blossom. It halves the path that it walks.
    #[inline(always)]
    fn base(&mut self, mut vertex: u32) -> u32 {
        loop {
            let parent = self.bases[vertex as usize];
            let grandparent = self.bases[parent as usize];
            if parent == grandparent {
                return parent;
            }
            self.bases[vertex as usize] = grandparent;
            vertex = grandparent;
        }
    }

    #[inline(always)]
    fn depth(&self, base: u32) -> u32 {
        let [_, depth] = self.ways[base as usize];
        depth
    }

    /// Makes one blossom of the cycle that an edge closes within a tree, and returns its base.
    fn shrink(&mut self, one: u32, other: u32) -> u32 {
        let mut deeper = self.base(one);
        let mut higher = self.base(other);
        while deeper != higher {
            if self.depth(deeper) < self.depth(higher) {
                swap(&mut deeper, &mut higher);
            }
            let odd = self.matching.mates[deeper as usize];
            let [above, _] = self.ways[deeper as usize];
            let next = self.base(above);
            self.bases[deeper as usize] = next;
            self.bases[odd as usize] = next;
            self.labels[odd as usize] = BRIDGED;
            self.ways[odd as usize] = [one, other];
            self.enqueue(odd);
            deeper = next;
        }
        deeper
    }

    /// Gains a pair by an edge between even vertices of two trees.
    fn augment(&mut self, one: u32, other: u32) {
        self.rematch(one, other);
        self.rematch(other, one);
        self.spent.push(self.roots[one as usize]);
        self.spent.push(self.roots[other as usize]);
    }

    /// Gives an even vertex a new mate, and swaps the edges of the alternating path from it to its root.
    fn rematch(&mut self, vertex: u32, mate: u32) {
        let mates = &mut self.matching.mates;
        let mut postponed = Vec::new();
        let mut next = Some([vertex, mate]);
        while let Some([vertex, mate]) = next.take().or_else(|| postponed.pop()) {
            let old = std::mem::replace(&mut mates[vertex as usize], mate);
            // A stretch ends at the root, or at the bridged vertex for which it was begun.
            if old == SINGLE || mates[old as usize] != vertex {
                continue;
            }
            if self.labels[vertex as usize] == GROWN {
                let [above, _] = self.ways[vertex as usize];
                mates[old as usize] = above;
                next = Some([above, old]);
            } else {
                let [one, other] = self.ways[vertex as usize];
                next = Some([one, other]);
                postponed.push([other, one]);
            }
        }
    }

    /// Floods the spent trees from their roots, and queues the even vertices that may now grow into their place.
    fn clear_spent_trees(&mut self) {
        let mut cleared = take(&mut self.spent);
        for &root in &cleared {
            self.labels[root as usize] = UNSEEN;
        }
        let mut index = 0;
        while let Some(&vertex) = cleared.get(index) {
            if let Links::Rows(csr) = self.links {
                csr.look_ahead(&cleared, index);
            }
            index += 1;
            for &neighbor in self.links.row(vertex).iter() {
                if self.labels[neighbor as usize] == UNSEEN {
                    continue;
                }
                if self.is_spent(neighbor) {
                    self.labels[neighbor as usize] = UNSEEN;
                    cleared.push(neighbor);
                } else if self.is_even(neighbor) {
                    self.enqueue(neighbor);
                }
            }
        }
    }
}
