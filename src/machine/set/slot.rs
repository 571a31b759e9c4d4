//! Where the set keeps a member: one of four lists, and a place in it.

use std::cell::UnsafeCell;
use std::mem::MaybeUninit;

use crate::value::Outcome;

/// The set keeps positions apart by their outcome, so a finished one needs no other record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    /// The members that are handed out as work.
    Unfinished,
    Lost,
    Drawn,
    Won,
}

impl List {
    pub const COUNT: usize = 4;
    pub const ALL: [Self; Self::COUNT] = [Self::Unfinished, Self::Lost, Self::Drawn, Self::Won];

    /// The list for a position with this outcome.
    #[inline(always)]
    pub fn of(outcome: Option<Outcome>) -> Self {
        match outcome {
            None => Self::Unfinished,
            Some(Outcome::Loss) => Self::Lost,
            Some(Outcome::Draw) => Self::Drawn,
            Some(Outcome::Win) => Self::Won,
        }
    }

    /// The outcome of every position in the list.
    #[inline(always)]
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Unfinished => None,
            Self::Lost => Some(Outcome::Loss),
            Self::Drawn => Some(Outcome::Draw),
            Self::Won => Some(Outcome::Win),
        }
    }
}

/// A list and a place in it, in 32 bits. The list has the lowest two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub(super) u32);

impl Slot {
    /// The most places that a list can have.
    pub(super) const MAX_PLACES: usize = u32::MAX as usize / List::COUNT;

    #[inline(always)]
    pub(super) fn new(list: List, place: usize) -> Self {
        Self((place * List::COUNT + list as usize) as u32)
    }

    #[inline(always)]
    pub fn list(self) -> List {
        // Unlike a look into `List::ALL`, this compiles to a mask.
        match self.0 as usize % List::COUNT {
            0 => List::Unfinished,
            1 => List::Lost,
            2 => List::Drawn,
            _ => List::Won,
        }
    }

    #[inline(always)]
    pub fn place(self) -> usize {
        self.0 as usize / List::COUNT
    }
}

/// One `T` for each list.
#[derive(Clone, Copy, Default)]
pub(super) struct PerList<T>(pub [T; List::COUNT]);

impl<T> std::ops::Index<List> for PerList<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, list: List) -> &T {
        &self.0[list as usize]
    }
}

impl<T> std::ops::IndexMut<List> for PerList<T> {
    #[inline(always)]
    fn index_mut(&mut self, list: List) -> &mut T {
        &mut self.0[list as usize]
    }
}

/// Room for one member. The set knows whether it holds one.
#[repr(transparent)]
pub(super) struct Place<S>(UnsafeCell<MaybeUninit<S>>);

// SAFETY: a place is written once, by the writer that has claimed it, and read only after the index or the queue has
// passed it on. So members cross threads, and are shared, but never race.
unsafe impl<S: Send + Sync> Sync for Place<S> {}

impl<S> Place<S> {
    #[inline(always)]
    pub fn as_ptr(&self) -> *mut S {
        self.0.get().cast()
    }

    /// # Safety
    /// Each of the places holds a member.
    #[inline(always)]
    pub unsafe fn members(places: &[Self]) -> &[S] {
        // SAFETY: a `Place<S>` is laid out as an `S`, and a member is not written to while the set is shared.
        unsafe { std::slice::from_raw_parts(places.as_ptr().cast(), places.len()) }
    }
}
