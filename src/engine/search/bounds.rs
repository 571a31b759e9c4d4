//! What a search knows of a position's worth, and what it wants to know.
//!
//! A worth is for the player to move: −1, 0 or 1 for an outcome, or else a score. [`Bounds`] are always true, whatever
//! was asked. A [`Window`] only says when to stop asking.

use std::ops::{Add, Neg, Sub};

use crate::value::{Outcome, Value};

/// A worth. Games without scores use a small one, so that the cache holds more of them.
pub trait Worth:
    Copy + Ord + Send + Sync + From<i8> + Add<Output = Self> + Sub<Output = Self> + Neg<Output = Self>
{
    const IS_SCORE: bool;
    /// No worth is greater, or less than its opposite.
    const MAX: Self;

    /// [`Known`], as the cache holds it.
    type Stored: Copy + Send;

    fn of_points(points: i64) -> Self;
    /// Roughly, for ordering moves.
    fn to_float(self) -> f32;
    /// `None` if it overflows.
    fn to_value(self) -> Option<Value>;
    /// `None` if the bounds prove an overflow.
    fn store(known: Known<Self>) -> Option<Self::Stored>;
    fn load(stored: Self::Stored) -> Known<Self>;

    #[inline(always)]
    fn of_outcome(outcome: Outcome) -> Self {
        Self::from(outcome as i8 - Outcome::Draw as i8)
    }
}

/// The worth is at least `lower` and at most `upper`.
#[derive(Clone, Copy, Debug)]
pub struct Bounds<W> {
    pub lower: W,
    pub upper: W,
}

/// The question whether a worth is at most `alpha`, at least `beta`, or else what it is.
#[derive(Clone, Copy, Debug)]
pub struct Window<W> {
    pub alpha: W,
    pub beta: W,
}

/// What the cache says of a position.
#[derive(Clone, Copy)]
pub struct Known<W> {
    pub bounds: Bounds<W>,
    /// How many searches have narrowed the bounds. Only scores count this, since an outcome is exact after two.
    pub visits: u8,
}

/// What a move does to a worth.
#[derive(Clone, Copy)]
pub struct Effect<W> {
    pub gain: W,
    pub again: bool,
}

impl<W: Worth> Bounds<W> {
    #[inline(always)]
    pub fn any() -> Self {
        Self {
            lower: -W::MAX,
            upper: W::MAX,
        }
    }

    #[inline(always)]
    pub fn exactly(worth: W) -> Self {
        Self {
            lower: worth,
            upper: worth,
        }
    }

    /// The bounds cross only if the rules have changed their answers. Calling that exact ends the search all the same.
    #[inline(always)]
    pub fn is_exact(self) -> bool {
        self.lower >= self.upper
    }

    #[inline(always)]
    pub fn answer(self, window: Window<W>) -> bool {
        self.upper <= window.alpha || self.lower >= window.beta || self.is_exact()
    }

    /// What follows from both.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self {
            lower: self.lower.max(other.lower),
            upper: self.upper.min(other.upper),
        }
    }

    /// The bounds on the better of two worths.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self {
            lower: self.lower.max(other.lower),
            upper: self.upper.max(other.upper),
        }
    }

    /// The bounds on a move, to its maker, if these are on the position after it.
    #[inline(always)]
    pub fn before(self, effect: Effect<W>) -> Self {
        if effect.again {
            Self {
                lower: effect.gain + self.lower,
                upper: effect.gain + self.upper,
            }
        } else {
            Self {
                lower: effect.gain - self.upper,
                upper: effect.gain - self.lower,
            }
        }
    }
}

impl<W: Worth> Window<W> {
    /// Asks whether the worth is at least `beta`.
    pub fn at_least(beta: W) -> Self {
        let alpha = beta - W::from(1);
        Self { alpha, beta }
    }

    /// Asks for a worth that lies within these bounds.
    #[inline(always)]
    pub fn exact(bounds: Bounds<W>) -> Self {
        Self {
            alpha: bounds.lower,
            beta: bounds.upper,
        }
    }

    /// The part of the question that the bounds leave open.
    #[inline(always)]
    pub fn within(self, bounds: Bounds<W>) -> Self {
        Self {
            alpha: self.alpha.max(bounds.lower),
            beta: self.beta.min(bounds.upper),
        }
    }

    /// The question for the position after a move, if this one is about the move.
    #[inline(always)]
    pub fn after(self, effect: Effect<W>) -> Self {
        if effect.again {
            Self {
                alpha: self.alpha - effect.gain,
                beta: self.beta - effect.gain,
            }
        } else {
            Self {
                alpha: effect.gain - self.beta,
                beta: effect.gain - self.alpha,
            }
        }
    }
}

impl<W: Worth> Effect<W> {
    #[inline(always)]
    pub fn new(points: i64, again: bool) -> Self {
        let gain = W::of_points(points);
        Self { gain, again }
    }
}

impl<W: Worth> Known<W> {
    #[inline(always)]
    pub fn nothing() -> Self {
        Self {
            bounds: Bounds::any(),
            visits: 0,
        }
    }
}

/// Outcomes.
impl Worth for i8 {
    const IS_SCORE: bool = false;
    const MAX: Self = 1;

    type Stored = Bounds<Self>;

    /// No move gains in a game without scores.
    #[inline(always)]
    fn of_points(_: i64) -> Self {
        0
    }

    #[inline(always)]
    fn to_float(self) -> f32 {
        self.into()
    }

    fn to_value(self) -> Option<Value> {
        let outcome = Value::of_score(self.into()).outcome();
        Some(Value::of_outcome(outcome))
    }

    #[inline(always)]
    fn store(known: Known<Self>) -> Option<Self::Stored> {
        Some(known.bounds)
    }

    #[inline(always)]
    fn load(bounds: Self::Stored) -> Known<Self> {
        Known { bounds, visits: 0 }
    }
}

/// Scores. They are added up in 128 bits, so a window or a bound that is shifted by gains never overflows.
impl Worth for i128 {
    const IS_SCORE: bool = true;
    /// To gain half of this takes 2⁵⁶ moves. So it is still a true bound after any real line's gains are added.
    const MAX: Self = 1 << 120;

    type Stored = StoredScore;

    #[inline(always)]
    fn of_points(points: i64) -> Self {
        points.into()
    }

    #[inline(always)]
    fn to_float(self) -> f32 {
        self.clamp(i64::MIN.into(), i64::MAX.into()) as i64 as f32
    }

    fn to_value(self) -> Option<Value> {
        i64::try_from(self).ok().map(Value::of_score)
    }

    #[inline(always)]
    fn store(known: Known<Self>) -> Option<StoredScore> {
        let Bounds { lower, upper } = known.bounds;
        if lower > i64::MAX.into() || upper < i64::MIN.into() {
            return None;
        }
        Some(StoredScore {
            lower: lower as i64,
            upper: upper as i64,
            has_lower: lower >= i64::MIN.into(),
            has_upper: upper <= i64::MAX.into(),
            visits: known.visits,
        })
    }

    #[inline(always)]
    fn load(stored: StoredScore) -> Known<Self> {
        let mut known = Known::nothing();
        if stored.has_lower {
            known.bounds.lower = stored.lower.into();
        }
        if stored.has_upper {
            known.bounds.upper = stored.upper.into();
        }
        known.visits = stored.visits;
        known
    }
}

/// Packed, since padding would be a fifth of it.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub struct StoredScore {
    lower: i64,
    upper: i64,
    has_lower: bool,
    has_upper: bool,
    visits: u8,
}
