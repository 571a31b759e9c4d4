//! Counts the memory of a drawing against the budget, while the drawing grows.

use std::borrow::Cow;
use std::cell::Cell;

use super::svg;
use crate::error::Result;
use crate::limits::Limits;

/// Markup is held twice at the peak: in parts, and as the document that is made of them.
const MARKUP_COPIES: usize = 2;

/// The bytes that a drawing holds.
pub struct Ledger<'a> {
    limits: &'a Limits,
    held: Cell<u64>,
}

impl<'a> Ledger<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        let held = Cell::new(0);
        Self { limits, held }
    }

    /// Refuses `bytes` that are needed for a moment, unless they fit beside what is held.
    pub fn afford(&self, bytes: usize) -> Result<()> {
        let total = self.held.get().saturating_add(bytes as u64);
        self.limits.afford(total, || "the drawing".into())
    }

    /// Counts `bytes` as held until the drawing is done, if they fit.
    pub fn hold(&self, bytes: usize) -> Result<()> {
        self.afford(bytes)?;
        self.held.set(self.held.get() + bytes as u64);
        Ok(())
    }

    /// Counts `markup` as a part of the document.
    pub fn hold_markup(&self, markup: &str) -> Result<()> {
        self.hold(markup.len().saturating_mul(MARKUP_COPIES))
    }

    /// Escapes a sentence, in which a name can be of any length.
    pub fn escape<'t>(&self, sentence: &'t str) -> Result<Cow<'t, str>> {
        let escaped_len = svg::max_escaped_len(sentence);
        self.afford(escaped_len.saturating_mul(MARKUP_COPIES))?;
        Ok(svg::escape(sentence))
    }
}
