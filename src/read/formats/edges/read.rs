//! Reads the rows of an edge list, and keeps what may cast doubt on how they were read.

use super::account::Account;
use super::dialect::{Columns, Dialect};
use super::named::NamedRows;
use super::weights::Points;
use super::{check, weights};
use crate::board::{GraphBuilder, Weight};
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::machine::pairs::Layout;
use crate::read::formats::Request;
use crate::read::formats::names::MissingValues;
use crate::read::input::decode;
use crate::read::input::number::{self, is_number, natural};
use crate::read::input::pairs::PlainLines;
use crate::read::input::row::{Row, Separator};
use crate::read::input::runs;
use crate::read::input::source::{MAX_LINE, Source};
use crate::read::input::text::{is_comment, is_space};

/// The fields of the widest row that the fast path takes: two ends and a weight.
const WEIGHTED_WIDTH: usize = 3;

/// An edge list, as far as it is read. It holds one graph.
pub struct Edges {
    pub graph: GraphBuilder,
    /// Whether a comment was met.
    pub commented: bool,
    /// The widths of the rows since this was last reset.
    pub widths: Option<Widths>,
    pub dialect: Dialect,
    /// The first row that is an edge.
    pub first: Option<Row>,
    /// What is wrong with that row's weight. It waits, since the row may prove to be a contest file's header.
    pub(super) first_weight_fault: Option<Error>,
    weight_name: String,
    pub(super) points: Points,
    pub(super) account: Account,
    pub(super) missing: MissingValues,
    /// The first comment that is shaped like an edge.
    pub(super) edge_like_comment: Option<Row>,
    /// Whether any name starts as a comment does.
    pub(super) has_comment_like_name: bool,
}

/// The fewest and the most fields in some rows.
#[derive(Clone, Copy)]
pub struct Widths {
    pub least: usize,
    pub most: usize,
}

impl Edges {
    pub fn new(dialect: Dialect, request: &Request, limits: &Limits) -> Self {
        Self {
            graph: request.builder(limits),
            commented: false,
            widths: None,
            points: Points::between(dialect.separator),
            dialect,
            first: None,
            first_weight_fault: None,
            weight_name: request.weight_name().into(),
            account: Account::default(),
            missing: MissingValues::default(),
            edge_like_comment: None,
            has_comment_like_name: false,
        }
    }

    /// Reads to the end of the input.
    pub fn read_all(&mut self, source: &mut Source) -> Result<()> {
        self.read(source, usize::MAX)
    }

    /// Reads until there are `total` edges, or the input ends.
    pub fn read(&mut self, source: &mut Source, total: usize) -> Result<()> {
        if let Some(header) = &self.dialect.header {
            source.skip_to_line(header.row.line)?;
        }
        let mut row = Row::default();
        while self.graph.edge_count() < total
            && row.read(source, self.dialect.separator, MAX_LINE)?
        {
            if is_comment(row.written()) {
                self.note_comment(&row);
                continue;
            }
            let mut separator = self.dialect.separator;
            // Rows that were added by hand to a file of tabs may have spaces.
            if separator == Separator::TAB && row.len() == 1 && row.split(Separator::Spaces)? {
                separator = Separator::Spaces;
            }
            if row.width() == 0 || self.dialect.takes_as_header(&row) {
                continue;
            }
            self.add(&row, separator)?;
            if let Some(layout) = self.plain_layout(&row, separator) {
                let ids = 0..=u32::MAX;
                PlainLines { layout, ids }.take(source, &mut self.graph, total)?;
            } else {
                self.take_named_rows(&row, source, total)?;
            }
        }
        Ok(())
    }

    /// The number that an end in the graph's edges is called, if its name is a number.
    pub fn number(&self, end: u32) -> Option<u64> {
        match self.graph.words() {
            Some(words) => natural(words.get(end).as_bytes()),
            None => Some(end.into()),
        }
    }

    /// Whether every name so far is a plain number.
    #[inline]
    pub fn is_numeric(&self) -> bool {
        self.graph.words().is_none()
    }

    /// Whether a fast path may read the weights, if they are kept: a point in one cannot set off thousands.
    #[inline]
    fn has_plain_weights(&self) -> bool {
        !self.graph.keeps_weights() || matches!(self.points, Points::Decimal)
    }

    /// The layout in which the fast path may take the rows that are like this one.
    #[inline]
    fn plain_layout(&self, row: &Row, separator: Separator) -> Option<Layout> {
        if !self.has_plain_weights() {
            return None;
        }
        let plain_columns = Columns {
            weight: self.graph.keeps_weights().then_some(WEIGHTED_WIDTH - 1),
            ..Columns::from(0)
        };
        let is_plain = self.is_numeric()
            && row.len() <= WEIGHTED_WIDTH
            && self.dialect.columns == plain_columns;
        let is_weighted = row.width() == WEIGHTED_WIDTH;
        if !is_plain || (is_weighted && !is_number(row.get(WEIGHTED_WIDTH - 1))) {
            return None;
        }
        let separator = match separator {
            Separator::Byte(byte) => byte,
            Separator::Spaces if row.written().contains(&b'\t') => b'\t',
            Separator::Spaces => b' ',
        };
        Some(Layout {
            tag: None,
            separator,
            weighted: is_weighted,
        })
    }

    /// Lets the fast path take the rows of names that are like this one, which is the latest edge.
    fn take_named_rows(&mut self, row: &Row, source: &mut Source, total: usize) -> Result<()> {
        let Some(dictionary) = self.graph.dictionary() else {
            return Ok(());
        };
        let dialect = &self.dialect;
        let width = row.len();
        let is_typical = row.width() == width && self.first.as_ref().map(Row::width) == Some(width);
        let is_surplus = width > check::expected_width(dialect.separator, dialect, row);
        let is_settled = dialect.columns.direction.is_none()
            && self.account.is_settled(width, dialect)
            && self.missing.has_another_name()
            && !(is_surplus && dialect.header.is_some());
        if !(is_typical && self.has_plain_weights() && is_settled) {
            return Ok(());
        }
        let rows = NamedRows {
            separator: dialect.separator,
            width,
            columns: dialect.columns,
            numeric_column: is_surplus.then_some(WEIGHTED_WIDTH - 1),
            header_start: dialect.header.as_ref().map(|header| header.row.get(0)),
            has_bare_words: self.missing.has_a_bare_word(),
            hasher: dictionary.hasher().clone(),
            slots: dictionary.share().into(),
        };
        let before = self.graph.edge_count();
        let first_line = source.line_number();
        let taken = runs::take(&rows, source, &mut self.graph, total);
        let rows_taken = (self.graph.edge_count() - before) as u64;
        taken.map_err(|error| error.at_line(first_line + rows_taken))
    }

    #[inline]
    fn add(&mut self, row: &Row, separator: Separator) -> Result<()> {
        let Columns {
            ends,
            direction,
            weight,
        } = self.dialect.columns;
        let width = row.width();
        check::ends(row, ends, self.first.is_none())?;
        let first = self.first.get_or_insert_with(|| row.clone());
        if width > ends.len() {
            check::extra_fields(row, separator, &self.dialect, first)?;
            self.account.see(row, &self.dialect);
        }
        if width < first.width() {
            check::narrower_row(row, &self.dialect, first)?;
        }
        if let Some(column) = direction {
            let directed = check::stated_direction(row, column)?;
            let edge = self.graph.edge_count();
            self.graph.direct_edges(edge..edge + 1, directed);
        }

        for column in ends {
            self.has_comment_like_name |= is_comment(row.get(column)) && !row.is_quoted(column);
        }
        let widths = self.widths.get_or_insert(Widths {
            least: width,
            most: width,
        });
        widths.least = widths.least.min(width);
        widths.most = widths.most.max(width);

        let added = self.add_names(row, ends);
        added.map_err(|error| row.span().blame(error))?;
        match weight {
            Some(column) => self.add_weight(row, column),
            None => Ok(()),
        }
    }

    #[inline]
    fn add_names(&mut self, row: &Row, ends: [usize; 2]) -> Result<()> {
        let [from, to] = ends.map(|column| row.get(column));
        if self.is_numeric()
            && let Some(from) = number::plain(from)
            && let Some(to) = number::plain(to)
        {
            self.missing.see_other(false);
            return self.graph.add_edge([from, to]);
        }
        for column in ends {
            self.missing.see(row, column);
        }
        let from = self.graph.vertex(&decode::name(from))?;
        let to = self.graph.vertex(&decode::name(to))?;
        self.graph.add_edge([from, to])
    }

    fn add_weight(&mut self, row: &Row, column: usize) -> Result<()> {
        self.points.see(row, column);
        let weight = match weights::read_listed(row, column, &self.weight_name, &self.dialect) {
            Err(error) if self.graph.edge_count() == 1 => {
                self.first_weight_fault = Some(error);
                Weight::Integer(0)
            }
            // The first fault of the file is the one to show.
            Err(error) if !self.may_open_with_sizes() => {
                return Err(self.first_weight_fault.take().unwrap_or(error));
            }
            weight => weight?,
        };
        self.graph.add_weight(weight)
    }

    /// Whether the first row may yet prove to be a contest file's header.
    fn may_open_with_sizes(&self) -> bool {
        let is_a_list = self.dialect.is_declared || self.dialect.header.is_some();
        !is_a_list && self.first.as_ref().is_none_or(Row::is_numeric)
    }

    /// Keeps track of comments that are shaped like a row, as `#rust,#python` is.
    fn note_comment(&mut self, comment: &Row) {
        self.commented = true;
        let banner = self.dialect.konect.map(|konect| konect.line);
        if banner == Some(comment.line) {
            return;
        }
        let separator = self.dialect.separator;
        let text = comment.written().trim_ascii();
        let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
        let separates = |&byte: &u8| is_space(byte) || separator == Separator::Byte(byte);
        let is_a_name = text.get(1).is_some_and(is_letter) && text.iter().any(separates);
        if is_a_name {
            self.edge_like_comment
                .get_or_insert_with(|| comment.clone());
        }
        // Above the edges, a comment with a space after its mark is a heading.
        if self.account.comment.is_some() || !(is_a_name || self.first.is_some()) {
            return;
        }

        let mut fields = Row::default();
        let after_the_mark = text.get(1..).unwrap_or_default();
        if fields
            .take(after_the_mark, comment.line, separator)
            .is_err()
        {
            return;
        }
        // Between spaces any sentence has fields, so there they must be like a row's.
        let is_as_wide = fields.width() == self.dialect.width;
        let is_shaped = match separator {
            Separator::Spaces => is_as_wide && (is_a_name || fields.is_numeric()),
            Separator::Byte(_) => fields.width() > 1 && (is_a_name || is_as_wide),
        };
        if is_shaped {
            self.account.comment = Some(comment.line);
        }
    }
}
