//! The two things that settling keeps in order, each packed into a key: edges, and news of positions.

use super::cells::Update;
use crate::engine::table::file::Code;
use crate::machine::key::Key;
use crate::value::score_of_move;

/// What is to be done at some count of plies. As a key it sorts by position.
#[derive(Clone, Copy)]
pub struct News(pub u64);

impl News {
    const GOOD: u64 = 1;
    const SETTLED: u64 = 2;
    const FLAG_BITS: u32 = 2;

    /// A position's best move out of the band wins, or else loses.
    pub fn of_outer_move(id: u64, wins: bool) -> Self {
        Self(id << Self::FLAG_BITS | u64::from(wins))
    }

    /// A position is won, or else lost, and those before it are to be told.
    #[inline(always)]
    pub fn of_settled(id: u64, is_won: bool) -> Self {
        Self(id << Self::FLAG_BITS | Self::SETTLED | u64::from(is_won))
    }

    #[inline(always)]
    pub fn id(self) -> u64 {
        self.0 >> Self::FLAG_BITS
    }

    #[inline(always)]
    pub fn is_good(self) -> bool {
        self.0 & Self::GOOD != 0
    }

    #[inline(always)]
    pub fn is_settled(self) -> bool {
        self.0 & Self::SETTLED != 0
    }
}

/// How an edge fits a key. From the top down it has the low bits of its target, the code of its gain, its source, and
/// whether it keeps the turn. The target's other bits, if a band is so large that it has any, are the number of the
/// edge's *part*. The key is a `u64`, unless gains make it *wide*.
#[derive(Clone, Copy)]
pub struct Wiring {
    pub is_wide: bool,
    gain_bits: u32,
    gain_shift: u32,
    target_bits: u32,
    target_shift: u32,
}

impl Wiring {
    /// For so many positions, and gains whose codes have so many bits.
    pub fn new(ids: u64, gain_bits: u32) -> Self {
        const MAX_TARGET_BITS: u32 = if cfg!(test) { 4 } else { u64::BITS - 1 };

        let gain_shift = ids.bit_len() + 1;
        let target_shift = gain_shift + gain_bits;
        let is_wide = gain_bits > 0 && target_shift + ids.bit_len() > u64::BITS;
        let key_bits = if is_wide { u128::BITS } else { u64::BITS };
        Self {
            is_wide,
            gain_bits,
            gain_shift,
            target_bits: MAX_TARGET_BITS.min(key_bits - target_shift),
            target_shift,
        }
    }

    pub fn has_room_for(self, gain: i64) -> bool {
        Code::of_score(gain).0.bit_len() <= self.gain_bits
    }

    #[inline(always)]
    pub fn part(self, target: u64) -> u64 {
        target >> self.target_bits
    }

    #[inline(always)]
    pub fn edge<E: Key>(self, target: u64, source: u64, again: bool, gain: i64) -> E {
        let gain = E::from(Code::of_score(gain).0) << self.gain_shift;
        self.edges_into::<E>(target).0 | gain | E::from(source << 1 | u64::from(again))
    }

    /// The lowest and the highest key that an edge into `target` can have.
    #[inline(always)]
    pub fn edges_into<E: Key>(self, target: u64) -> (E, E) {
        let lowest = E::from(target & u64::mask(self.target_bits)) << self.target_shift;
        (lowest, lowest | E::mask(self.target_shift))
    }

    /// The target of an edge in a part.
    #[inline(always)]
    pub fn target(self, part: u64, edge: impl Key) -> u64 {
        part << self.target_bits | (edge >> self.target_shift).low()
    }

    #[inline(always)]
    pub fn source(self, edge: impl Key) -> u64 {
        (edge.low() & u64::mask(self.gain_shift)) >> 1
    }

    /// What the source of an edge learns when its target is won, or else lost.
    #[inline(always)]
    pub fn update(self, edge: impl Key, is_won: bool) -> Update {
        Update::new(self.source(edge), is_won == keeps_turn(edge))
    }

    /// What an edge is worth to its source when its target has this score. `None` if that overflows.
    #[inline(always)]
    pub fn score(self, edge: impl Key, next: i64) -> Option<i64> {
        let gain = Code((edge >> self.gain_shift).low() & u64::mask(self.gain_bits));
        score_of_move(gain.score(), keeps_turn(edge), next)
    }
}

#[inline(always)]
fn keeps_turn(edge: impl Key) -> bool {
    edge.low() & 1 == 1
}
