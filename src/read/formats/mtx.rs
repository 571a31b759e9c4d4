//! Matrix Market: an adjacency matrix, as coordinates or as a dense array. An entry that is not zero is an edge from
//! its row to its column.
//!
//! A file without a banner has coordinates, and states no direction.

use super::refusal::claimed;
use super::{GraphReader, Notes, Request, weight};
use crate::board::{EdgeList, GraphBuilder, Mirrors};
use crate::error::{Result, count};
use crate::machine::pairs::Layout;
use crate::read::input::number::real;
use crate::read::input::pairs::PlainLines;
use crate::read::input::source::{MAX_LINE, Source};
use crate::read::input::span::Span;
use crate::read::input::text::is_comment;

const COMPLEX: &str = "a weight is one number, but this matrix has two in each entry";

/// A Matrix Market file, which holds one graph.
pub struct Mtx;

impl GraphReader for Mtx {
    fn holds_one(&self) -> bool {
        true
    }

    fn next_graph(
        &mut self,
        source: &mut Source,
        request: &Request,
        notes: &mut Notes,
    ) -> Result<Option<EdgeList>> {
        let mut graph = request.builder(&source.limits);
        let Some(banner) = Banner::read(source)? else {
            return Ok(None);
        };
        let Some(line) = data_line(source)? else {
            return Err(source.cut_short("the input ends before the matrix's size"));
        };
        let size = Size::parse(&line, &banner)?;
        let afforded = graph.afford(size.side, size.entries);
        afforded.map_err(|error| line.blame(error))?;

        if graph.keeps_weights() && banner.symmetry == Symmetry::Skew {
            return Err(line.fault("half the weights in a skew-symmetric matrix are negative"));
        }

        if banner.is_dense {
            read_array(source, &banner, size.side, &mut graph)?;
            notes.pass_over_weights(request);
        } else {
            let is_weighted = read_coordinates(source, &banner, &size, &mut graph)?;
            if is_weighted {
                notes.pass_over_weights(request);
            }
        }
        if let Some(line) = data_line(source)? {
            let cause = format!("there are more entries than line {} announces", size.line);
            return Err(line.fault(cause));
        }
        match banner.symmetry {
            Symmetry::Unstated => graph.set_mirrors(Mirrors::Merged),
            symmetry => graph.set_directed(symmetry == Symmetry::General),
        }
        Ok(Some(graph.finish_numbered(size.side, 1)))
    }
}

/// What the first line says.
struct Banner {
    is_dense: bool,
    is_complex: bool,
    symmetry: Symmetry,
}

#[derive(Clone, Copy, PartialEq)]
enum Symmetry {
    /// Every entry is listed.
    General,
    /// The lower triangle is listed, with the diagonal.
    Symmetric,
    /// The lower triangle is listed, without the diagonal.
    Skew,
    /// There is no banner.
    Unstated,
}

impl Banner {
    const MISSING: Self = Self {
        is_dense: false,
        is_complex: false,
        symmetry: Symmetry::Unstated,
    };

    /// `None` if the input has only comments.
    fn read(source: &mut Source) -> Result<Option<Self>> {
        while let Some(first) = source.peek_past_space()? {
            if first.is_ascii_digit() {
                return Ok(Some(Self::MISSING));
            }
            let Some(line) = source.line(MAX_LINE)? else {
                break;
            };
            let text = line.text().to_ascii_lowercase();
            let names_the_format = memchr::memmem::find(&text, b"matrixmarket").is_some();
            if names_the_format || !is_comment(&text) {
                return Self::parse(&line).map(Some);
            }
        }
        Ok(None)
    }

    fn parse(line: &Span) -> Result<Self> {
        const EXAMPLE: &str =
            "a banner such as \"%%MatrixMarket matrix coordinate pattern symmetric\"";
        let text = String::from_utf8_lossy(line.text()).to_lowercase();
        let words = text.trim_start_matches(['%', ' ']).split_whitespace();
        let words: Vec<_> = words.collect();
        let ["matrixmarket", "matrix", layout, field, symmetry, ..] = words[..] else {
            return Err(line.unexpected(EXAMPLE));
        };
        let is_dense = match layout {
            "coordinate" => false,
            "array" => true,
            _ => return Err(line.unexpected(EXAMPLE)),
        };
        let symmetry = match symmetry {
            "general" | "unsymmetric" => Symmetry::General,
            "symmetric" | "hermitian" => Symmetry::Symmetric,
            "skew-symmetric" => Symmetry::Skew,
            _ => {
                let cause =
                    "the banner must end in general, symmetric, skew-symmetric or hermitian";
                return Err(line.fault(cause));
            }
        };
        Ok(Self {
            is_dense,
            is_complex: field == "complex",
            symmetry,
        })
    }
}

/// What the line after the banner says, and its number.
struct Size {
    side: u64,
    /// How many coordinates are listed. A dense array has none.
    entries: u64,
    line: u64,
}

impl Size {
    fn parse(line: &Span, banner: &Banner) -> Result<Self> {
        let numbers = line.words().map(|word| claimed(&word, "a size"));
        let numbers = numbers.collect::<Result<Vec<_>>>()?;
        if let [rows, columns, ..] = numbers[..]
            && rows != columns
        {
            let cause = format!("an adjacency matrix is square, but this is {rows} × {columns}");
            return Err(line.fault(cause));
        }
        let entries = match (banner.is_dense, &numbers[..]) {
            (true, [_, _]) => 0,
            (true, _) => return Err(line.unexpected("rows and columns")),
            (false, [_, _, entries]) => *entries,
            (false, _) => return Err(line.unexpected("rows, columns and entries")),
        };
        Ok(Self {
            side: numbers[0],
            entries,
            line: line.line,
        })
    }
}

/// A line of a coordinate matrix.
struct Entry {
    pair: [u32; 2],
    /// How many numbers follow the row and the column.
    values: u64,
    is_edge: bool,
}

impl Entry {
    #[inline]
    fn parse(line: &Span, side: u64) -> Result<Self> {
        let mut words = line.words();
        let mut index = || match words.next() {
            Some(word) => word.vertex(1, side),
            None => Err(line.fault("an entry needs a row and a column")),
        };
        let pair = [index()?, index()?];
        let mut values = 0;
        let mut all_are_zero = true;
        for value in words {
            all_are_zero &= is_zero(&value)?;
            values += 1;
        }
        Ok(Self {
            pair,
            values,
            is_edge: values == 0 || !all_are_zero,
        })
    }

    /// Gives its value to the edge that has been added for it.
    fn add_weight(&self, line: &Span, graph: &mut GraphBuilder) -> Result<()> {
        match line.words().nth(self.pair.len()) {
            None => Err(line.blame(weight::missing())),
            Some(_) if self.values > 1 => Err(line.fault(COMPLEX)),
            Some(value) => add_weight(&value, graph),
        }
    }
}

/// Reads the entries, and tells whether they have values.
///
/// Real files have values that their banner denies, and the reverse, so the first entry says how many there are.
fn read_coordinates(
    source: &mut Source,
    banner: &Banner,
    size: &Size,
    graph: &mut GraphBuilder,
) -> Result<bool> {
    // The entries, less those that have turned out to be zero.
    let mut edges = size.entries as usize;
    let mut values_of_first = None;
    while graph.edge_count() < edges {
        let Some(line) = data_line(source)? else {
            return Err(source.cut_short(format!(
                "the input lacks {} of the {} that line {} announces",
                edges - graph.edge_count(),
                count(size.entries, "entry"),
                size.line
            )));
        };
        let entry = Entry::parse(&line, size.side)?;
        let expected = *values_of_first.get_or_insert(entry.values);
        if entry.values != expected {
            let found = count(entry.values, "value");
            let cause = format!("this entry has {found}, but the first has {expected}");
            return Err(line.fault(cause));
        }
        if entry.values > 1 && banner.symmetry == Symmetry::Unstated {
            return Err(line.unexpected("a row, a column and at most one value"));
        }
        // Among weights, a zero that is listed is an edge that costs nothing.
        if entry.is_edge || graph.keeps_weights() {
            graph.add_edge(entry.pair)?;
        } else {
            edges -= 1;
        }
        if graph.keeps_weights() {
            entry.add_weight(&line, graph)?;
        } else if entry.values <= 1 {
            let layout = Layout {
                weighted: entry.values == 1,
                ..Layout::PLAIN
            };
            let ids = 1..=size.side as u32;
            PlainLines { layout, ids }.take(source, graph, edges)?;
        }
    }
    Ok(values_of_first.is_some_and(|values| values > 0))
}

/// Reads a dense array, whose entries come column by column.
fn read_array(
    source: &mut Source,
    banner: &Banner,
    side: u64,
    graph: &mut GraphBuilder,
) -> Result<()> {
    let values = if banner.is_complex { 2 } else { 1 };
    for column in 1..=side {
        let first_row = match banner.symmetry {
            Symmetry::General | Symmetry::Unstated => 1,
            Symmetry::Symmetric => column,
            Symmetry::Skew => column + 1,
        };
        for row in first_row..=side {
            let mut is_edge = false;
            for _ in 0..values {
                let Some(value) = source.token()? else {
                    return Err(source.cut_short(format!(
                        "the input ends before the entry in row {row}, column {column}"
                    )));
                };
                if is_zero(&value)? || is_edge {
                    continue;
                }
                is_edge = true;
                graph.add_edge([row as u32, column as u32])?;
                if graph.keeps_weights() {
                    if banner.is_complex {
                        return Err(value.fault(COMPLEX));
                    }
                    add_weight(&value, graph)?;
                }
            }
        }
    }
    Ok(())
}

fn add_weight(value: &Span, graph: &mut GraphBuilder) -> Result<()> {
    let weight = weight::parse(value.text());
    graph.add_weight(weight.map_err(|error| value.blame(error))?)
}

/// The next line that is neither blank nor a comment.
fn data_line(source: &mut Source) -> Result<Option<Span<'_>>> {
    while let Some(b'%' | b'#') = source.peek_past_space()? {
        source.line(MAX_LINE)?;
    }
    source.line(MAX_LINE)
}

/// Whether a value is zero. Its mantissa decides, since `1e-999` rounds to zero as a float.
fn is_zero(value: &Span) -> Result<bool> {
    let text = value.text();
    let exponent = text.iter().position(|byte| b"eEdD".contains(byte));
    let mantissa = match exponent {
        Some(exponent) => real(text).and(real(&text[..exponent])),
        None => real(text),
    };
    match mantissa {
        Some(mantissa) => Ok(mantissa == 0.0),
        None => Err(value.unexpected("a number")),
    }
}
