//! Where a contest file is read to, and the sizes before each of its boards.

use super::layout::{Layout, Sizes, row_width, skip_comments};
use super::scanner::{Header, Scanner, Verdict};
use crate::board::EdgeList;
use crate::error::{Error, Result, count};
use crate::read::formats::refusal::claimed;
use crate::read::input::number::{is_number, plain};
use crate::read::input::source::Source;
use crate::read::input::span::Span;

/// What messages call the two numbers of a header.
pub(super) struct Nouns {
    pub n: &'static str,
    pub m: &'static str,
}

/// What a statement says of its graphs.
#[derive(Clone, Copy, Default)]
pub struct JudgedGraphs {
    /// Whether `n` stands alone, for n − 1 edges.
    pub is_tree: bool,
    pub is_directed: bool,
    /// Whether a vertex follows the sizes.
    pub has_start: bool,
    pub has_weights: bool,
    /// Whether an input has one at least.
    pub needs_a_board: bool,
}

/// A contest file, as far as it is read.
pub struct Contest {
    pub(super) place: Place,
    /// A board that detection has read.
    pub(super) first: Option<EdgeList>,
}

/// How far the numbers are read, and what they have shown.
#[derive(Clone)]
pub struct Place {
    pub(super) scanner: Scanner,
    pub(super) sizes: Sizes,
    /// Whether this reads as a judge's solution does: no comments, and anything after the closing `0 0`.
    is_judge: bool,
    /// Whether it is too early for the closing `0 0`.
    needs_a_board: bool,
    /// How many numbers follow `n m` on its row, once that is known.
    pub(super) further: Option<usize>,
    /// The first of those in the last header, and that board's vertices. For a judge it is one of them.
    pub(super) header_vertex: Option<(u32, u64)>,
    /// The line of the last number that was read with care.
    pub(super) line: u64,
}

/// Where on its row a number must be, unless the numbers flow.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Column {
    First,
    Later,
}

/// A board's header, and where it ends.
#[derive(Clone, Copy)]
pub(super) struct Announced {
    pub header: Header,
    pub line: u64,
}

impl Contest {
    /// Starts on a file of this layout, and reads its count of cases if it has one.
    pub fn open(source: &mut Source, layout: Layout) -> Result<Self> {
        let place = Place::open(source, layout)?;
        source.discard_recording();
        Ok(Self::at(place))
    }

    /// Goes on from the end of the `first` board.
    pub fn resume(scanner: Scanner, first: EdgeList) -> Self {
        Self {
            first: Some(first),
            ..Self::at(Place::new(scanner, Sizes::Flowing))
        }
    }

    /// Reads as a judge's solution does.
    pub fn for_judge(graphs: JudgedGraphs) -> Self {
        let sizes = if graphs.is_tree {
            Sizes::Tree
        } else {
            Sizes::Flowing
        };
        Self::at(Place {
            is_judge: true,
            needs_a_board: graphs.needs_a_board,
            further: graphs.has_start.then_some(1),
            ..Place::new(Scanner::for_judge(graphs.has_weights), sizes)
        })
    }

    fn at(place: Place) -> Self {
        Self { place, first: None }
    }

    /// Takes the later boards however their numbers are spaced.
    pub fn let_flow(&mut self) {
        self.place.sizes = Sizes::Flowing;
    }
}

impl Place {
    fn new(scanner: Scanner, sizes: Sizes) -> Self {
        Self {
            scanner,
            sizes,
            is_judge: false,
            needs_a_board: false,
            further: None,
            header_vertex: None,
            line: 0,
        }
    }

    /// The place after the count of cases, if the layout has one.
    pub(super) fn open(source: &mut Source, layout: Layout) -> Result<Self> {
        let mut place = Self::new(Scanner::default(), layout.sizes);
        if layout.is_counted
            && let Some(token) = place.token(source, Column::First)?
        {
            place.scanner = Scanner::new(Some(token.natural("the number of cases")?));
        }
        Ok(place)
    }

    /// The next number, which must be in this column of its row.
    #[inline(always)]
    pub(super) fn token<'a>(
        &mut self,
        source: &'a mut Source,
        column: Column,
    ) -> Result<Option<Span<'a>>> {
        if !self.is_judge {
            skip_comments(source)?;
            if !self.sizes.is_flowing() {
                self.check_column(source, column)?;
            }
        }
        source.token()
    }

    fn check_column(&mut self, source: &mut Source, column: Column) -> Result<()> {
        if source.ready().is_empty() {
            return Ok(());
        }
        let starts_a_row = source.line_number() > self.line;
        if starts_a_row && column == Column::Later {
            return Err(source.cut_short("this row has too few numbers"));
        }
        if !starts_a_row && column == Column::First {
            let token = source.token()?;
            return token.map_or(Ok(()), |token| Err(token.unexpected("the end of the row")));
        }
        self.line = source.line_number();
        Ok(())
    }

    /// The next header, checked by `afford`. `None` at the end of the file.
    pub(super) fn header(
        &mut self,
        source: &mut Source,
        nouns: &Nouns,
        afford: impl FnOnce(Header) -> Result<()>,
    ) -> Result<Option<Announced>> {
        const SURPLUS: &str = "there are more cases than the first line says";
        if self.sizes == Sizes::OneRow && self.further.is_none() {
            self.further = Some(source.look(row_width)?.saturating_sub(2));
        }
        let missing = self.scanner.missing_cases();
        let Some(mut token) = self.token(source, Column::First)? else {
            if missing > 0 {
                let cases = count(missing, "case");
                return Err(source.cut_short(format!("the input ends {cases} early")));
            }
            return Ok(None);
        };
        let n = claimed(&token, nouns.n)?;
        if self.scanner.is_surplus(n) {
            return Err(token.fault(SURPLUS));
        }
        let mut m = n.saturating_sub(1);
        // Where `n` has a row of its own, a lone 0 closes the file.
        let is_closing = n == 0 && self.sizes == Sizes::TwoRows;
        if self.sizes != Sizes::Tree && !is_closing {
            let column = match self.sizes {
                Sizes::TwoRows => Column::First,
                _ => Column::Later,
            };
            let Some(second) = self.token(source, column)? else {
                return Err(source.cut_short(format!("the input ends where {} should be", nouns.m)));
            };
            m = claimed(&second, nouns.m)?;
            token = second;
        }
        let header = Header { n, m };
        match self.scanner.header(header) {
            Verdict::Board => {
                afford(header).map_err(|error| token.blame(error))?;
                let line = token.line;
                self.needs_a_board = false;
                self.read_further(source, n)?;
                Ok(Some(Announced { header, line }))
            }
            Verdict::Closing if missing > 0 => {
                Err(token.fault("there are fewer cases than the first line says"))
            }
            Verdict::Closing if !self.needs_a_board => {
                self.expect_the_end(source)?;
                Ok(None)
            }
            Verdict::Closing | Verdict::Empty => {
                Err(token.fault(format!("{} must be at least 1", nouns.n)))
            }
            Verdict::Surplus => Err(token.fault(SURPLUS)),
        }
    }

    /// Reads the numbers that follow the sizes of a board of `n` vertices.
    #[inline]
    fn read_further(&mut self, source: &mut Source, n: u64) -> Result<()> {
        for place in 0..self.further.unwrap_or(0) {
            let Some(token) = self.token(source, Column::Later)? else {
                return Err(source.cut_short(if self.is_judge {
                    "the input ends where the start should be"
                } else {
                    "this row has too few numbers"
                }));
            };
            if self.is_judge {
                let first = self.scanner.first_id_or_default();
                self.header_vertex = Some((token.vertex(first.into(), n)?, n));
            } else if !is_number(token.text()) {
                return Err(token.unexpected("a number"));
            } else if place == 0 {
                self.header_vertex = plain(token.text()).map(|id| (id, n));
            }
        }
        Ok(())
    }

    /// The closing row may have a zero for each number of a header that is not read yet.
    fn expect_the_end(&self, source: &mut Source) -> Result<()> {
        let mut zeros = self.further.unwrap_or(0) + usize::from(self.sizes == Sizes::TwoRows);
        while !self.is_judge
            && skip_comments(source)?
            && let Some(token) = source.token()?
        {
            if zeros == 0 || token.text() != b"0" {
                return Err(token.fault("the input goes on after \"0 0\""));
            }
            zeros -= 1;
        }
        Ok(())
    }
}

impl Announced {
    /// The error for an input that ends after `read` of `all` the items.
    pub(super) fn cut_short(&self, source: &Source, read: usize, all: &str) -> Error {
        let line = self.line;
        source.cut_short(format!(
            "the input ends after {read} of the {all} that line {line} announces"
        ))
    }
}
