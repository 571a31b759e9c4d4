//! The ways in which contest files put their numbers on lines.

use crate::error::Result;
use crate::read::input::source::{MAX_LINE, Source};
use crate::read::input::text::is_comment;

/// The numbers on a row are counted up to this, so that a file on one line is not read twice.
const MAX_COUNTED: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub struct Layout {
    /// Whether a count of cases comes first.
    pub is_counted: bool,
    pub sizes: Sizes,
}

/// How a board gives its sizes. In all but the first two ways, each edge has a row of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Sizes {
    /// `n m`, with any white space between any numbers, as `scanf` reads them.
    Flowing,
    /// The same, with a weight after the ends of each edge. No row shows that, since a whole board may be on one.
    FlowingWeighted,
    /// `n m` on a row, and perhaps further numbers.
    OneRow,
    /// `n` and `m` on rows of their own.
    TwoRows,
    /// `n` alone, for n − 1 edges.
    Tree,
}

impl Sizes {
    /// Whether line breaks mean no more than spaces.
    pub fn is_flowing(self) -> bool {
        matches!(self, Self::Flowing | Self::FlowingWeighted)
    }
}

impl Layout {
    /// The layout in which `scanf` reads what comes next. It is counted if a lone number stands above a longer row.
    pub fn flowing(source: &mut Source) -> Result<Self> {
        let is_counted = |source: &mut Source| -> Result<bool> {
            Ok(row_width(source)? == 1 && row_width(source)? > 1)
        };
        Ok(Self {
            is_counted: source.look(is_counted)?,
            sizes: Sizes::Flowing,
        })
    }

    /// The same flowing layout, with a weight on each edge.
    pub fn weighted(self) -> Self {
        Self {
            sizes: Sizes::FlowingWeighted,
            ..self
        }
    }
}

/// Skips white space and comments, and tells whether anything follows.
#[inline]
pub(super) fn skip_comments(source: &mut Source) -> Result<bool> {
    while source.skip_space()? {
        if !starts_a_comment(source)? {
            return Ok(true);
        }
        source.line(MAX_LINE)?;
    }
    Ok(false)
}

#[inline]
fn starts_a_comment(source: &mut Source) -> Result<bool> {
    let is_a_mark = matches!(source.ready(), [b'#' | b'%' | b'/', ..]);
    Ok(is_a_mark && is_comment(source.peek(2)?))
}

/// Consumes the next row and counts its numbers. It waits for nothing beyond the row's end.
pub(super) fn row_width(source: &mut Source) -> Result<usize> {
    if !skip_comments(source)? {
        return Ok(0);
    }
    let row = source.line_number();
    let mut width = 0;
    loop {
        source.token()?;
        source.skip_line_end();
        width += 1;
        let may_go_on = width < MAX_COUNTED && source.line_number() == row;
        if !may_go_on || !skip_comments(source)? || source.line_number() != row {
            return Ok(width);
        }
    }
}
