//! Edge lists: one edge a row. The first rows decide the dialect, and a later row that breaks it is an error.

use crate::read::detect::table::header::{self, Header};
use crate::read::detect::table::lookalike;
use crate::read::detect::table::sample::Sample;

use crate::error::{Error, Result, quoted};
use crate::machine::pairs::Layout;
use crate::read::draft::{Direction, Draft};
use crate::read::input::pairs::Plain;
use crate::read::input::row::{Row, Separator};
use crate::read::input::source::{LONGEST_LINE, Source};
use crate::read::input::span::{is_comment, is_digits, is_number, is_spreadsheet_error};
use crate::read::list::EdgeList;

pub struct Edges {
    pub list: EdgeList,
    /// Whether a comment was met.
    pub commented: bool,
    /// The fewest and the most fields in a row, since this was last reset.
    pub widths: Option<(usize, usize)>,
    pub weighted: bool,
    /// Whether the first row could be a contest file's.
    pub could_be_contest: bool,
    /// Why the first rows are more likely something other than an edge list.
    pub lookalike: Option<Error>,
    separator: Separator,
    header: Header,
    /// Whether the file's name or the user says that it is an edge list.
    declared: bool,
    first: Option<Row>,
    direction: Direction,
    /// A comment that looks like an edge, and whether any name starts as a comment does.
    marked: (Option<Row>, bool),
}

impl Edges {
    pub fn start(source: &mut Source, declared: bool, header: Option<bool>) -> Result<Box<Self>> {
        let sample = Sample::take(source)?;
        let header = Header::find(&sample, header)?;
        let data = sample.after(header.line);
        let could_be_contest = sample.separator == Separator::Spaces
            && header.row.is_none()
            && data
                .first()
                .is_some_and(|row| row.len() <= 2 && row.iter().all(is_digits));
        let index = usize::from(
            header
                .row
                .as_ref()
                .is_none_or(|row| !row.get(0).eq_ignore_ascii_case(b"weight")),
        );
        let extra = |row: &Row| {
            (index..row.len())
                .any(|column| !header.ends.contains(&column) && is_weight(row.get(column)))
        };
        Ok(Box::new(Self {
            list: EdgeList::new(&source.limits),
            commented: false,
            widths: None,
            weighted: data.iter().any(extra),
            could_be_contest,
            lookalike: lookalike::find(&sample, &header, declared),
            separator: sample.separator,
            header,
            declared,
            first: None,
            direction: Direction::default(),
            marked: (None, false),
        }))
    }

    /// Reads until there are `total` edges, or the input ends.
    pub fn read(&mut self, source: &mut Source, total: usize) -> Result<()> {
        let mut row = Row::default();
        while source.line_number() < self.header.line && source.line(LONGEST_LINE)?.is_some() {}
        while self.list.pairs.len() < total && row.read(source, self.separator, LONGEST_LINE)? {
            if is_comment(row.written()) {
                self.note_comment(&row);
                continue;
            }
            let mut separator = self.separator;
            if separator == Separator::Byte(b'\t')
                && row.len() == 1
                && row.split(Separator::Spaces)?
            {
                separator = Separator::Spaces;
            }
            if row.width() == 0 || self.header.takes(&row) {
                continue;
            }
            self.add(&row, separator)?;
            if self.list.is_numeric()
                && row.len() <= 3
                && self.header.ends == [0, 1]
                && self.header.kind.is_none()
            {
                let separator = match separator {
                    Separator::Byte(byte) => byte,
                    Separator::Spaces if row.written().contains(&b'\t') => b'\t',
                    Separator::Spaces => b' ',
                };
                let layout = Layout {
                    tag: None,
                    separator,
                    weighted: row.width() == 3,
                };
                self.list.pairs.take(
                    source,
                    &Plain {
                        layout,
                        ids: 0..=u32::MAX,
                    },
                    total,
                )?;
            }
        }
        Ok(())
    }

    fn note_comment(&mut self, row: &Row) {
        self.commented = true;
        let text = row.written().trim_ascii();
        let parts = |byte: &u8| {
            matches!(self.separator, Separator::Byte(wanted) if wanted == *byte) || *byte == b' '
        };
        if text
            .get(1)
            .is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte > 127)
            && text.iter().any(parts)
        {
            self.marked.0.get_or_insert_with(|| row.clone());
        }
    }

    #[inline]
    fn add(&mut self, row: &Row, separator: Separator) -> Result<()> {
        let (ends, width) = (self.header.ends.map(|column| row.get(column)), row.width());
        if let Some(missing) = (0..2).find(|&end| ends[end].is_empty()) {
            let title = if self.first.is_none() {
                "; if it is a title, start it with #"
            } else {
                ""
            };
            let found = ["none", "one"][usize::from(!ends[1 - missing].is_empty())];
            return Err(row.fault(
                self.header.ends[1 - missing],
                format!("an edge needs two ends, but this row has {found}{title}"),
            ));
        }
        if let Some(&column) = self
            .header
            .ends
            .iter()
            .find(|&&column| is_spreadsheet_error(row.get(column)))
        {
            return Err(row.fault(column, "expected a name, found a spreadsheet's error"));
        }
        let first = self.first.get_or_insert_with(|| row.clone());
        if width > 2 {
            check_extra_fields(row, separator, self.header.width, first.len())?;
        }
        if width < first.width()
            && !self.declared
            && self.header.row.is_none()
            && row.is_numeric()
            && first.is_numeric()
        {
            return Err(row.span().fault(lookalike::NARROWER));
        }
        if let Some(column) = self.header.kind {
            let cause = || {
                format!(
                    "expected Directed or Undirected, found {}",
                    quoted(row.get(column))
                )
            };
            let directed =
                header::direction(row.get(column)).ok_or_else(|| row.fault(column, cause()))?;
            self.direction
                .state(self.list.pairs.len()..self.list.pairs.len() + 1, directed);
        }
        self.marked.1 |= self
            .header
            .ends
            .iter()
            .any(|&column| !row.is_quoted(column) && is_comment(row.get(column)));
        self.widths = Some(self.widths.map_or((width, width), |(least, most)| {
            (least.min(width), most.max(width))
        }));
        self.list.add(ends).map_err(|error| row.span().blame(error))
    }

    /// A remark on a row that may not be what it was taken for.
    pub fn doubt(&self) -> Option<String> {
        if let (Some(row), Separator::Byte(b',' | b';')) = (&self.marked.0, self.separator) {
            return Some(format!(
                "line {} is read as a comment; if it is an edge, quote its first name",
                row.line
            ));
        }
        let (first, pairs) = (self.first.as_ref()?, &self.list.pairs.list);
        let apart = pairs.len() > 2
            && pairs[1..].as_flattened().iter().all(|&end| end > 1)
            && !first.iter().any(is_number);
        let advice = match self.header.row {
            None if apart && self.header.was_guessed => "use --header",
            Some(_) if apart && self.list.number(2).is_some() => "start it with #",
            _ => return None,
        };
        Some(format!(
            "line {} is read as an edge; if it is a header, {advice}",
            first.line
        ))
    }

    /// The whole list, unless its later rows cast doubt on how the first were read.
    pub fn finish(mut self) -> Result<Draft> {
        if let (Some(row), true) = &self.marked {
            let cause = "this looks like a comment, but other names start the same way: if it is an edge, quote its \
                         first name; if not, put a space after the mark";
            return Err(row.span().fault(cause));
        }
        self.header.confirm(|name| self.list.has(name))?;
        self.list.drop_decimal_points()?;
        self.list.finish(self.direction)
    }
}

fn is_weight(field: &[u8]) -> bool {
    is_number(field) || field.starts_with(b"{") && memchr::memmem::find(field, b"weight").is_some()
}

/// Fields beyond those expected are a sign of separators inside a name.
fn check_extra_fields(
    row: &Row,
    separator: Separator,
    header: Option<usize>,
    first: usize,
) -> Result<()> {
    let is_word = |column| {
        !is_number(row.get(column)) && !row.get(column).starts_with(b"{") && !row.is_quoted(column)
    };
    let expected = header.unwrap_or(if separator == Separator::Spaces {
        2
    } else {
        first
    });
    if row.width() <= expected || !(is_word(2) || header > Some(2) && is_word(expected.max(3) - 1))
    {
        return Ok(());
    }
    Err(row.fault(
        expected,
        match separator {
            Separator::Spaces => "this row has more than two names: put a name with spaces in quotes, or separate the \
                                  columns by commas or tabs"
                .into(),
            Separator::Byte(byte) => {
                let mark = quoted([byte]);
                format!("this row has more fields than the first: put a name with {mark} in quotes, or name the column")
            }
        },
    ))
}
