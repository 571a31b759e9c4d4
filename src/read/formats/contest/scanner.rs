//! The grammar of a contest file, apart from how its numbers are found.
//!
//! ```text
//! file   = [cases] board* ["0 0"]     with exactly so many boards, if they are counted
//! board  = n m item*                  n ≥ 1; a graph has m edges, a grid n·m cells; a tree leaves m out
//! edge   = id id weight*              as many weights on every edge of the file
//! ```
//!
//! Ids count from 0 or from 1, in the same way throughout. The first id that is 0 or n tells which.

use std::ops::RangeInclusive;

/// The two numbers before a board: vertices and edges, or rows and columns.
#[derive(Clone, Copy, PartialEq)]
pub struct Header {
    pub n: u64,
    pub m: u64,
}

impl Header {
    /// What may follow the last board.
    pub const CLOSING: Self = Self { n: 0, m: 0 };
}

/// What a header turns out to be.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Board,
    /// The end of the boards. The caller checks for `missing_cases`.
    Closing,
    /// A board without vertices or rows.
    Empty,
    /// A board beyond the count of cases.
    Surplus,
}

/// How far a file is read, and what it has shown of its habits.
#[derive(Clone, Default)]
pub struct Scanner {
    /// How many boards are still to come, if the file began with their count.
    cases_left: Option<u64>,
    /// The lowest id, 0 or 1, once it is known.
    first_id: Option<u32>,
    /// How many numbers follow the two ends of each edge, once it is known.
    weights: Option<usize>,
}

impl Scanner {
    /// A judge's input counts from 1, and its statement says whether an edge has a weight.
    pub fn for_judge(has_weights: bool) -> Self {
        Self {
            cases_left: None,
            first_id: Some(1),
            weights: Some(has_weights.into()),
        }
    }

    /// A scanner that stands after the count of `cases`, if there is one.
    pub fn new(cases: Option<u64>) -> Self {
        Self {
            cases_left: cases,
            ..Self::default()
        }
    }

    /// Whether a header that starts with `n` is one too many.
    #[inline]
    pub fn is_surplus(&self, n: u64) -> bool {
        self.cases_left == Some(0) && n != Header::CLOSING.n
    }

    /// Takes the next header.
    #[inline]
    pub fn header(&mut self, header: Header) -> Verdict {
        if header == Header::CLOSING {
            return Verdict::Closing;
        }
        if header.n == 0 {
            return Verdict::Empty;
        }
        if self.is_surplus(header.n) {
            return Verdict::Surplus;
        }
        if let Some(left) = &mut self.cases_left {
            *left -= 1;
        }
        Verdict::Board
    }

    /// How many counted boards would be missing if the file ended here.
    pub fn missing_cases(&self) -> u64 {
        self.cases_left.unwrap_or(0)
    }

    /// Takes an end of an edge, and tells whether it fits a board of `n` vertices and the ids before it.
    #[inline]
    pub fn admit_id(&mut self, id: u64, n: u64) -> bool {
        if id == 0 {
            self.first_id.get_or_insert(0);
        } else if id == n {
            self.first_id.get_or_insert(1);
        }
        let place = id.checked_sub(self.first_id_or_default().into());
        place.is_some_and(|place| place < n)
    }

    /// The ids of a board of `n` vertices that need not pass through `admit_id`, since they fit and settle nothing.
    #[inline]
    pub fn plain_ids(&self, n: u32) -> RangeInclusive<u32> {
        match self.first_id {
            Some(first) => first..=first + (n - 1),
            None => 1..=n - 1,
        }
    }

    #[inline]
    pub fn first_id(&self) -> Option<u32> {
        self.first_id
    }

    /// The lowest id. Where nothing shows it, it is 1.
    #[inline]
    pub fn first_id_or_default(&self) -> u32 {
        self.first_id.unwrap_or(1)
    }

    /// Settles the numbering for good, as a `scout` that has read further finds it.
    pub fn settle_numbering(&mut self, scout: &Self) {
        self.first_id = Some(scout.first_id_or_default());
    }

    /// Takes an edge's number of weights, and tells whether all edges before it have as many.
    pub fn admit_weights(&mut self, weights: usize) -> bool {
        *self.weights.get_or_insert(weights) == weights
    }

    #[inline]
    pub fn weights(&self) -> Option<usize> {
        self.weights
    }
}
