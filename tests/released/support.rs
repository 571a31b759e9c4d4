//! Checks and rules that several programs share. They are as frozen as those.

use std::panic::{RefUnwindSafe, UnwindSafe};

use outplay::{Game, Move, Moves, Show, Step, Value};

pub type Result<T> = std::result::Result<T, outplay::Error>;

macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        check::<$type>();
    }};
}

pub(crate) use implements;

/// All the automatic traits.
pub trait Plain: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Plain for T {}

/// Compiles for an iterator of `T` that may cross threads.
pub fn yields<T>(_: impl Iterator<Item = T> + Send + Sync + Unpin) {}

pub fn states<S>(steps: impl IntoIterator<Item = Step<S>>) -> Vec<S> {
    steps.into_iter().map(|step| step.state).collect()
}

/// Valued steps in words, for comparing with a literal.
pub fn worded_steps(steps: &[(Step<u32>, Value)]) -> Vec<String> {
    crate::worded(steps.iter().map(|(step, value)| (step.state, *value)))
}

/// Take one to three of at most 21 sticks. Whoever takes the last one wins, so the multiples of 4 are lost.
pub struct Sticks;

impl Game for Sticks {
    type State = u32;

    fn moves(&self, &sticks: &u32, moves: &mut Moves<u32>) {
        for taken in 1..=sticks.min(3) {
            moves.push(sticks - taken);
            moves.name(format_args!("take {taken}"));
        }
    }

    fn tier(&self, &sticks: &u32) -> u64 {
        u64::from(21u32.saturating_sub(sticks))
    }
}

impl Show for Sticks {
    fn show(&self, sticks: &u32) -> String {
        format!("heap{sticks}")
    }

    fn title(&self) -> Option<String> {
        Some("Matchsticks".into())
    }

    fn rules(&self) -> Option<String> {
        Some("Take up to three".into())
    }
}

/// Gain one coin and move again, or gain two and pass. Whoever finds no coin pays 3.
///
/// The scores of 0, 1, 2 and 3 coins are -3, 1 - 3 = -2, 2 + 3 = 5 and 1 + 5 = 6.
pub struct Coins;

impl Game for Coins {
    type State = u32;

    fn moves(&self, &coins: &u32, moves: &mut Moves<u32>) {
        if coins >= 1 {
            moves.add(Move::to(coins - 1).gain(1).again());
        }
        if coins >= 2 {
            moves.add(Move::to(coins - 2).gain(2));
            moves.name("two");
        }
    }

    fn is_scored(&self) -> bool {
        true
    }

    fn score(&self, _: &u32) -> i64 {
        -3
    }
}

/// A game with one move from each state, which gains and is scored as it is told.
pub struct Track {
    pub next: fn(u32) -> Option<u32>,
    pub gain: i64,
    pub is_scored: bool,
}

impl Game for Track {
    type State = u32;

    fn moves(&self, &place: &u32, moves: &mut Moves<u32>) {
        if let Some(next) = (self.next)(place) {
            moves.add(Move::to(next).gain(self.gain).again());
        }
    }

    fn is_scored(&self) -> bool {
        self.is_scored
    }

    fn describe(&self, place: &u32) -> Option<String> {
        Some(format!("milestone{place}"))
    }
}
