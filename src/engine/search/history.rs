//! Learns which moves tend to be best, without being told what a move is (a history heuristic).
//!
//! A move is known by what it changes. States are folded into 64 bits in a way that keeps differences local, and a
//! move's *signature* is how its state differs from what most of its siblings have. So "a disc on this cell" is one
//! signature all over a game. Where states differ everywhere, as digests do, it is the move's place in the list.
//!
//! Each signature has a merit. A move that cuts gains some, by the size of its proof: playing it in other lines leads
//! them into that proof, which the cache then answers. That halves the positions of Domineering. A move that was tried
//! in vain loses some. Both change slowly, since different lines meet only under a steady order.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const SIGNATURE_BITS: u32 = 12;
const SIGNATURES: usize = 1 << SIGNATURE_BITS;

/// If two siblings differ in more bits than this, the differences are taken to mean nothing.
const MAX_LOCAL_BITS: u32 = 16;

/// A merit lies between these. It is weighed against a move's gain and the number of its replies.
const MAX_MERIT: f32 = 4.0;
const MIN_MERIT: f32 = -1.0;
/// The share of the way to those that a merit moves: up for each position of a proof, and down for each square root.
/// Both are tuned on Connect Four, Domineering, Kalah, Othello and m,n,k-games, where a factor of 3 matters little.
const RATE_UP: f32 = 2e-6;
const RATE_DOWN: f32 = 3e-4;
const MAX_RATE: f32 = 0.5;

/// Smaller proofs teach nothing, so that threads seldom write to what they all read.
const MIN_POSITIONS_PER_THREAD: u64 = if cfg!(test) { 1 } else { 16 };

/// Spreads any difference over the top bits. It is 2⁶⁴ over the golden ratio.
const MIX: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Copy, Default)]
pub struct Signature(u16);

/// Gives signatures to the moves of one position.
pub struct Signer {
    /// What most siblings have, unless they are too unlike.
    usual: Option<u64>,
    side: bool,
}

impl Signer {
    /// From any three siblings, and the `side` that moves.
    #[inline(always)]
    pub fn new<S: Hash>(siblings: [&S; 3], side: bool) -> Self {
        let [first, middle, last] = siblings.map(fold);
        let majority = first & middle | first & last | middle & last;
        let are_alike = (first ^ last).count_ones() <= MAX_LOCAL_BITS;
        Self {
            usual: are_alike.then_some(majority),
            side,
        }
    }

    #[inline(always)]
    pub fn sign(&self, state: &impl Hash, place: usize) -> Signature {
        let change = match self.usual {
            Some(usual) => fold(state) ^ usual,
            None => !(place as u64),
        };
        // Folding the halves first lets a change in the top bits reach all of the signature.
        let mixed = (change ^ change >> u32::BITS).wrapping_mul(MIX);
        let index = (mixed >> (u64::BITS - SIGNATURE_BITS)) as u16;
        Signature(index ^ u16::from(self.side))
    }
}

pub struct History {
    /// The bits of floats. Threads may overwrite each other's lessons, which costs only time.
    merits: Vec<AtomicU32>,
    min_positions: u64,
}

impl History {
    pub fn new(threads: usize) -> Self {
        Self {
            merits: bytemuck::zeroed_vec(SIGNATURES),
            min_positions: MIN_POSITIONS_PER_THREAD * threads as u64,
        }
    }

    #[inline(always)]
    pub fn merit(&self, signature: Signature) -> f32 {
        f32::from_bits(self.slot(signature).load(Relaxed))
    }

    /// Learns from the moves that were `tried`, of which the last has cut. All this took so many `positions`.
    #[inline(always)]
    pub fn learn(&self, mut tried: impl DoubleEndedIterator<Item = Signature>, positions: u64) {
        if positions < self.min_positions {
            return;
        }
        let positions = positions as f32;
        if let Some(best) = tried.next_back() {
            self.pull(best, MAX_MERIT, RATE_UP * positions);
        }
        for in_vain in tried {
            self.pull(in_vain, MIN_MERIT, RATE_DOWN * positions.sqrt());
        }
    }

    fn pull(&self, signature: Signature, target: f32, rate: f32) {
        let merit = self.merit(signature);
        let moved = merit + rate.min(MAX_RATE) * (target - merit);
        self.slot(signature).store(moved.to_bits(), Relaxed);
    }

    #[inline(always)]
    fn slot(&self, signature: Signature) -> &AtomicU32 {
        &self.merits[usize::from(signature.0)]
    }
}

/// A state in 64 bits, where changing a bit of it changes one bit.
#[inline(always)]
fn fold(state: &impl Hash) -> u64 {
    let mut folder = Folder(0);
    state.hash(&mut folder);
    folder.0
}

struct Folder(u64);

impl Folder {
    /// Odd, so that 64 fields in a row each land elsewhere.
    const ROTATION: u32 = 23;
}

impl Hasher for Folder {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        for &word in words {
            self.write_u64(u64::from_le_bytes(word));
        }
        if !rest.is_empty() {
            let append = |word: u64, &byte: &u8| word << u8::BITS | u64::from(byte);
            self.write_u64(rest.iter().fold(0, append));
        }
    }

    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        self.0 = self.0.rotate_left(Self::ROTATION) ^ word;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
