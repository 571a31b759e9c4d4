//! A long stretch of narrow layers, as in a lattice or a road map, on two threads that meet once a layer.
//!
//! Blocks of vertices belong to the two halves in turn. Each half has a seen set of its own, which is exact for its own
//! vertices, and posts any other vertex that is new to it to the owner. So they share no word of any set, and where
//! neighbours have near numbers they post little. Each also has only half the frontier in its cache.
//!
//! In a round a half completes its share of a layer from its mail, publishes that, and steps on from it. The last such
//! step is dropped, so the queue is left as if one thread had found the layers.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use super::queue::Queue;
use super::{Frontier, LIGHT_GRAIN};
use crate::board::Csr;
use crate::error::Result;
use crate::machine::bits::WORD_BITS;
use crate::machine::simd::tuned;
use crate::machine::threads::{in_pair, lock};

/// The words of the seen set in a block: 65,536 vertices.
const BLOCK_WORDS: usize = if cfg!(test) { 1 } else { 1 << 10 };
/// A smaller graph stays in the cache, and would not part evenly.
const MIN_VERTICES: usize = 4 * BLOCK_WORDS * WORD_BITS;
/// The arcs of a narrow layer: enough to repay a meeting, and too few to repay starting threads for it alone.
const NARROW: Range<usize> = if cfg!(test) { 2 } else { 1 << 9 }..2 * LIGHT_GRAIN;
/// The layers in a row that show a stretch to be long. A small world passes through fewer on its way out.
const MIN_LAYERS: usize = if cfg!(test) { 2 } else { 8 };
/// Setting out copies the seen set. Before that, the stretch must have had so many arcs for each word of it.
const ARCS_PER_WORD: usize = if cfg!(test) { 1 } else { 4 };

/// The narrow layers that have just been searched on one thread.
#[derive(Default)]
pub struct Stretch {
    layers: usize,
    arcs: usize,
}

impl Stretch {
    /// Takes the next layer, and tells whether it is time for two threads. If so, it starts afresh.
    #[inline(always)]
    pub fn extend(&mut self, csr: &Csr, frontier: &Frontier) -> bool {
        if !is_narrow(frontier) || csr.len() < MIN_VERTICES {
            *self = Self::default();
            return false;
        }
        self.layers += 1;
        self.arcs += frontier.arcs;
        let cost_of_setting_out = LIGHT_GRAIN.max(ARCS_PER_WORD * csr.len() / WORD_BITS);
        let is_long = self.layers >= MIN_LAYERS && self.arcs >= cost_of_setting_out;
        if is_long {
            *self = Self::default();
        }
        is_long
    }
}

#[inline(always)]
fn is_narrow(frontier: &Frontier) -> bool {
    NARROW.contains(&frontier.arcs) && frontier.places.len() < NARROW.end
}

/// Appends the layers after a narrow `frontier` to the queue, and writes their depths. It returns the first that is not
/// narrow, or that `goes_on` refuses.
pub fn walk(
    csr: &Csr,
    queue: &mut Queue,
    depths: &[AtomicU32],
    mut frontier: Frontier,
    mut goes_on: impl FnMut(&Frontier) -> bool,
) -> Result<Frontier> {
    let mut halves = [Half::new(0, queue)?, Half::new(1, queue)?];
    let mail = Mail::default();
    for half in &mut halves {
        half.take_share(queue.get(frontier.places.clone()));
        half.step(csr, &mut mail.posted_by(half.index, frontier.depth));
    }

    let halves = halves.map(Mutex::new);
    let walk = Walk {
        csr,
        depths,
        order: queue.shared_order(),
        len: frontier.places.end.into(),
        depth: frontier.depth.into(),
        arcs: 0.into(),
        mail,
    };
    let work = |index: usize| {
        tuned(
            #[inline(always)]
            || lock(&halves[index]).run_round(&walk),
        );
    };
    in_pair(&work, |pair| {
        loop {
            walk.depth.store(frontier.depth + 1, Relaxed);
            pair.round();
            frontier = Frontier {
                places: frontier.places.end..walk.len.load(Relaxed),
                depth: frontier.depth + 1,
                arcs: walk.arcs.swap(0, Relaxed),
            };
            if !is_narrow(&frontier) || !goes_on(&frontier) {
                break;
            }
        }
    });

    for half in &halves {
        lock(half).hand_back(queue);
    }
    queue.set_len(frontier.places.end);
    Ok(frontier)
}

/// What the halves share.
struct Walk<'a> {
    csr: &'a Csr,
    depths: &'a [AtomicU32],
    /// The places of the search's queue, and how many are claimed.
    order: &'a [AtomicU32],
    len: AtomicUsize,
    /// The depth and the arcs of this round's layer.
    depth: AtomicU32,
    arcs: AtomicUsize,
    mail: Mail,
}

/// Each half has two boxes, so that one is read while the other is filled.
#[derive(Default)]
struct Mail([[Mailbox; 2]; 2]);

#[derive(Default)]
#[repr(align(128))] // Its neighbours belong to the other thread: this prevents false sharing.
struct Mailbox(Mutex<Vec<u32>>);

impl Mail {
    /// What a half has found of the other's vertices, in its step from the layer at this `depth`.
    #[inline(always)]
    fn posted_by(&self, half: usize, depth: u32) -> impl std::ops::DerefMut<Target = Vec<u32>> {
        lock(&self.0[half][depth as usize % 2].0)
    }
}

#[repr(align(128))] // As above.
struct Half {
    index: usize,
    /// Its share of the next layer, as far as it knows that.
    queue: Queue,
}

#[inline(always)]
fn owner(vertex: u32) -> usize {
    vertex as usize / (BLOCK_WORDS * WORD_BITS) % 2
}

impl Half {
    fn new(index: usize, whole: &Queue) -> Result<Self> {
        // It holds what one narrow layer leads to, and what its own step appends.
        let queue = whole.empty_copy(2 * NARROW.end)?;
        Ok(Self { index, queue })
    }

    fn take_share(&mut self, layer: &[u32]) {
        let own = layer.iter().filter(|&&vertex| owner(vertex) == self.index);
        own.for_each(|&vertex| self.queue.push_seen(vertex));
    }

    #[inline(always)]
    fn run_round(&mut self, walk: &Walk) {
        let depth = walk.depth.load(Relaxed);
        let other = 1 - self.index;
        self.queue.admit(&walk.mail.posted_by(other, depth - 1));

        let layer = self.queue.get(0..self.queue.len());
        let start = walk.len.fetch_add(layer.len(), Relaxed);
        let mut arcs = 0;
        for (place, &vertex) in walk.order[start..].iter().zip(layer) {
            place.store(vertex, Relaxed);
            walk.depths[vertex as usize].store(depth, Relaxed);
            arcs += walk.csr.degree(vertex);
            // A narrow layer's rows stay in the cache until the step.
            walk.csr.prefetch_block(vertex);
        }
        walk.arcs.fetch_add(arcs, Relaxed);

        if arcs < NARROW.end {
            self.step(walk.csr, &mut walk.mail.posted_by(self.index, depth));
        } else {
            // This round is the last.
            self.queue.set_len(0);
        }
    }

    /// Replaces its layer by the new vertices that are its own, and `posted` by the others.
    #[inline(always)]
    fn step(&mut self, csr: &Csr, posted: &mut Vec<u32>) {
        let layer = 0..self.queue.len();
        self.queue.step_top_down(csr, layer.clone());
        let is_own = |vertex| owner(vertex) == self.index;
        self.queue.keep_only(layer.end, is_own, posted);
    }

    /// Gives the `whole` queue its blocks of the seen set, as they were before its last step.
    fn hand_back(&mut self, whole: &mut Queue) {
        self.queue.forget_all();
        let blocks = self.queue.seen_mut().chunks(BLOCK_WORDS);
        let pairs = whole.seen_mut().chunks_mut(BLOCK_WORDS).zip(blocks);
        for (whole, own) in pairs.skip(self.index).step_by(2) {
            whole.copy_from_slice(own);
        }
    }
}
