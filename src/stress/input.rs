//! What a program reads in one run, and where it comes from.

use std::ffi::OsString;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::case::{Case, input_text};
use super::generate::Shape;
use crate::answer::statement::Statement;

/// The greatest size that counts as small.
pub const SMALL_SIZE: u32 = 12;

pub struct Input {
    pub text: Vec<u8>,
    /// There are none if only its generator knows what the text means.
    pub cases: Vec<Case>,
    pub origin: Origin,
}

pub enum Origin {
    /// A plan has made it, and its first case has this shape, unless it is the least of all.
    Planned(Option<Shape>),
    /// The user's generator has printed it, when it was run with these `words`.
    Generated { draw: Draw, words: Vec<OsString> },
    /// It is made from a failure.
    Shrunk,
}

/// What the user's generator is asked for.
#[derive(Clone, Copy)]
pub struct Draw {
    pub seed: u32,
    /// `None` if it takes no size.
    pub size: Option<u32>,
}

impl Input {
    pub fn of_cases(statement: &Statement, cases: Vec<Case>, origin: Origin) -> Self {
        Self {
            text: input_text(statement, &cases).into(),
            cases,
            origin,
        }
    }

    /// The size that its generator was asked for, or else that of its largest case.
    pub fn size(&self) -> Option<u32> {
        match self.origin {
            Origin::Generated { draw, .. } => draw.size,
            _ => self.cases.iter().map(Case::size).max(),
        }
    }

    pub fn is_small(&self) -> bool {
        self.size().is_some_and(|size| size <= SMALL_SIZE)
    }

    pub fn fingerprint(&self) -> u64 {
        FixedState::default().hash_one(&self.text)
    }
}
