//! The line that one thread is searching, on the heap: a frame for each position, and the moves that each has to try.

use std::hash::Hash;

use super::bounds::{Bounds, Effect, Window, Worth};
use super::history::Signature;
use super::marks::Role;
use crate::error::Result;
use crate::machine::buffer::{reserve_stack, trim_stack};
use crate::machine::cache::hash_of;

/// The chains of a new path. It has at least as many as it has frames.
const MIN_CHAINS: usize = if cfg!(test) { 1 } else { 256 };
/// The end of a chain.
const NONE: usize = usize::MAX;

/// A move whose worth takes a search.
pub struct Candidate<S> {
    /// The canonical state after the move.
    pub state: S,
    pub hash: u64,
    pub gain: i64,
    pub again: bool,
    /// Its index among the moves, as the rules list them.
    pub place: usize,
    pub signature: Signature,
    /// The greatest is tried first.
    pub promise: f32,
    /// Whether it was put off, because another thread had it.
    pub is_deferred: bool,
}

impl<S: Hash> Candidate<S> {
    /// What leads to a canonical start.
    pub fn start(state: S) -> Self {
        Self {
            hash: hash_of(&state),
            state,
            gain: 0,
            again: true,
            place: 0,
            signature: Signature::default(),
            promise: 0.0,
            is_deferred: false,
        }
    }
}

impl<S> Candidate<S> {
    #[inline(always)]
    pub fn effect<W: Worth>(&self) -> Effect<W> {
        Effect::new(self.gain, self.again)
    }
}

/// The question about a position, and what its moves have shown so far.
pub struct Tally<W> {
    window: Window<W>,
    /// What was known beforehand.
    known: Bounds<W>,
    /// The bounds on the best of the moves that are counted.
    best: Bounds<W>,
    /// The place of a move that is worth `best.lower` or more.
    pub best_place: usize,
}

impl<W: Worth> Tally<W> {
    #[inline(always)]
    pub fn new(window: Window<W>, known: Bounds<W>) -> Self {
        Self {
            window: window.within(known),
            known,
            best: Bounds::exactly(-W::MAX),
            best_place: 0,
        }
    }

    /// The question for the next move, which matters only if it beats those before it.
    #[inline(always)]
    pub fn window(&self) -> Window<W> {
        Window {
            alpha: self.window.alpha.max(self.best.lower),
            beta: self.window.beta,
        }
    }

    /// Counts a move, whose bounds answer the [`window`](Self::window).
    #[inline(always)]
    pub fn count(&mut self, place: usize, bounds: Bounds<W>) {
        if bounds.lower > self.best.lower {
            self.best_place = place;
        }
        self.best = self.best.max(bounds);
    }

    /// Counts a move if its bounds are enough, and tells whether they were.
    #[inline(always)]
    pub fn try_count(&mut self, place: usize, bounds: Bounds<W>) -> bool {
        let is_enough = bounds.answer(self.window());
        if is_enough {
            self.count(place, bounds);
        }
        is_enough
    }

    /// Takes the answer from elsewhere if `known` gives it, and tells whether it does.
    pub fn try_adopt(&mut self, known: Bounds<W>) -> bool {
        let is_enough = known.answer(self.window);
        if is_enough {
            self.known = self.known.and(known);
            // The moves that are left will never be counted, and may be worth anything.
            self.best.upper = W::MAX;
        }
        is_enough
    }

    /// Whether one move is so good that the others do not matter.
    #[inline(always)]
    pub fn is_cut(&self) -> bool {
        self.best.lower >= self.window.beta
    }

    /// The answer, once there is a cut or every move is counted.
    #[inline(always)]
    pub fn bounds(&self) -> Bounds<W> {
        let upper = if self.is_cut() {
            W::MAX
        } else {
            self.best.upper
        };
        let lower = self.best.lower;
        self.known.and(Bounds { lower, upper })
    }
}

/// A position that is being searched.
pub struct Frame<W> {
    pub tally: Tally<W>,
    /// The index of the candidate that leads here.
    pub origin: usize,
    /// Its own candidates lie from `first` to `end`, and those before `next` are counted.
    pub first: usize,
    pub next: usize,
    pub end: usize,
    /// Whether the start's player is the one to move.
    pub side: bool,
    pub role: Role,
    /// The role of the next candidate.
    pub next_role: Role,
    /// The positions that the thread had entered before this one.
    pub entered: u64,
}

impl<W> Frame<W> {
    /// Moves on from a candidate that has been counted.
    #[inline(always)]
    pub fn advance(&mut self) {
        self.next += 1;
        self.next_role = Role::OneOfAll;
    }
}

/// The size of a path, or of several.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub count: u64,
    pub depth: u64,
    pub states: u64,
    /// Without the states' heap memory.
    pub bytes: u64,
}

impl Extent {
    pub fn beside(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            depth: self.depth.max(other.depth),
            states: self.states + other.states,
            bytes: self.bytes + other.bytes,
        }
    }
}

pub struct Path<S, W> {
    pub frames: Vec<Frame<W>>,
    /// The start, and then the candidates of each frame.
    pub candidates: Vec<Candidate<S>>,
    /// A hash set of the frames. Each chain starts at its deepest frame, so leaving one only unlinks a head.
    heads: Vec<usize>,
    /// For each frame, the next in its chain.
    links: Vec<usize>,
}

impl<S: Eq, W> Path<S, W> {
    pub fn new(start: Candidate<S>) -> Self {
        Self {
            frames: Vec::new(),
            candidates: vec![start],
            heads: vec![NONE; MIN_CHAINS],
            links: Vec::new(),
        }
    }

    pub fn extent(&self) -> Extent {
        let set = size_of_val(&self.heads[..]) + size_of_val(&self.links[..]);
        let bytes = size_of_val(&self.frames[..]) + size_of_val(&self.candidates[..]) + set;
        Extent {
            count: 1,
            depth: self.frames.len() as u64,
            states: self.candidates.len() as u64,
            bytes: bytes as u64,
        }
    }

    /// Frees what a longer line has left, which would otherwise be charged to the cache.
    pub fn trim(&mut self) {
        trim_stack(&mut self.frames);
        trim_stack(&mut self.candidates);
        trim_stack(&mut self.links);
    }

    /// The candidate that leads to the frame at `depth`.
    #[inline(always)]
    pub fn origin(&self, depth: usize) -> &Candidate<S> {
        &self.candidates[self.frames[depth].origin]
    }

    /// Whether the candidate's state is that of a frame.
    #[inline(always)]
    pub fn holds(&self, candidate: &Candidate<S>) -> bool {
        let mut depth = self.heads[self.chain(candidate.hash)];
        while depth != NONE {
            let held = self.origin(depth);
            if held.hash == candidate.hash && held.state == candidate.state {
                return true;
            }
            depth = self.links[depth];
        }
        false
    }

    #[inline(always)]
    pub fn push(&mut self, frame: Frame<W>) -> Result<()> {
        if self.frames.len() == self.heads.len() {
            self.double_chains()?;
        }
        reserve_stack(&mut self.frames, 1)?;
        reserve_stack(&mut self.links, 1)?;
        self.frames.push(frame);
        self.link(self.frames.len() - 1);
        Ok(())
    }

    /// Removes the last frame, but not yet its candidates.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Frame<W>> {
        let frame = self.frames.pop()?;
        let chain = self.chain(self.candidates[frame.origin].hash);
        self.heads[chain] = self.links.pop()?;
        Some(frame)
    }

    #[inline(always)]
    fn chain(&self, hash: u64) -> usize {
        hash as usize & (self.heads.len() - 1)
    }

    #[inline(always)]
    fn link(&mut self, depth: usize) {
        let chain = self.chain(self.origin(depth).hash);
        self.links.push(self.heads[chain]);
        self.heads[chain] = depth;
    }

    #[cold]
    fn double_chains(&mut self) -> Result<()> {
        let chains = 2 * self.heads.len();
        self.heads.clear();
        reserve_stack(&mut self.heads, chains)?;
        self.heads.resize(chains, NONE);
        self.links.clear();
        for depth in 0..self.frames.len() {
            self.link(depth);
        }
        Ok(())
    }
}
