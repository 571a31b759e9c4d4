//! Contest files: boards one after another, each a header of two numbers and then its edges or cells. Numbers are
//! separated by any white space.

use crate::board::{Cells, Graph, Grid};
use crate::error::{Result, count};
use crate::machine::buffer::reserve;
use crate::machine::cells;
use crate::machine::pairs::Layout;
use crate::read::draft::{Direction, Draft};
use crate::read::input::pairs::{Pairs, Plain};
use crate::read::input::source::Source;
use crate::read::input::span::{Span, is_number};

/// How far past the first board a decision may look, in bytes.
pub const LOOK: u64 = 1 << 16;

/// What is decided about a file, and how far it is read.
#[derive(Clone)]
pub struct Contest {
    /// The lowest id, 0 or 1, once it is known.
    pub first: Option<u32>,
    /// How many numbers follow the two ends of each edge, once it is known.
    pub weights: Option<usize>,
    /// How many boards are still to come, if the file began with their count.
    pub left: Option<u64>,
    /// Whether anything may follow the closing `0 0`, as it may for a judge's solution.
    pub lenient: bool,
}

impl Contest {
    pub const JUDGE: Self = Self {
        first: Some(1),
        weights: Some(0),
        left: None,
        lenient: true,
    };

    /// Starts on a file that is known to be a contest file, and reads its count of cases if it has one.
    pub fn start(source: &mut Source) -> Result<Self> {
        let counted = source
            .look(|source| Ok::<_, crate::Error>(width(source)? == 1 && width(source)? > 1))?;
        let left = if counted {
            source
                .token()?
                .map(|token| token.natural("the number of cases"))
        } else {
            None
        };
        Ok(Self {
            first: None,
            weights: None,
            left: left.transpose()?,
            lenient: false,
        })
    }

    /// The next header, checked by `afford`. `None` at the end of the file.
    fn header(
        &mut self,
        source: &mut Source,
        what: [&str; 2],
        afford: Afford,
    ) -> Result<Option<[u64; 2]>> {
        let Some(token) = source.token()? else {
            return match self.left {
                Some(left @ 1..) => {
                    Err(source.cut_short(format!("the input ends {} early", count(left, "case"))))
                }
                _ => Ok(None),
            };
        };
        let first = token.natural(what[0])?;
        if self.left == Some(0) && first != 0 {
            return Err(token.fault("there are more cases than the first line says"));
        }
        let limits = source.limits.clone();
        let Some(token) = source.token()? else {
            return Err(source.cut_short(format!("the input ends where {} should be", what[1])));
        };
        match [first, token.natural(what[1])?] {
            [0, 0] if self.left.unwrap_or(0) > 0 => {
                Err(token.fault("there are fewer cases than the first line says"))
            }
            [0, 0] if self.lenient => Ok(None),
            [0, 0] => source.token()?.map_or(Ok(None), |token| {
                Err(token.fault("the input goes on after \"0 0\""))
            }),
            [0, _] => Err(token.fault(format!("{} must be at least 1", what[0]))),
            header => {
                afford(header, &limits).map_err(|error| token.blame(error))?;
                self.left = self.left.map(|left| left - 1);
                Ok(Some(header))
            }
        }
    }

    pub fn graph(&mut self, source: &mut Source) -> Result<Option<Draft>> {
        let Some((vertices, pairs)) = self.edges(source)? else {
            return Ok(None);
        };
        if self.first.is_none() {
            let (mut scout, bound) = (self.clone(), source.position() + LOOK);
            source.look(|source| {
                while scout.first.is_none()
                    && source.position() < bound
                    && matches!(scout.edges(source), Ok(Some(_)))
                {}
            });
            self.first = scout.first.or(Some(1));
        }
        Ok(self
            .first
            .map(|first| Draft::numbered(vertices, first, pairs.list, Direction::default())))
    }

    fn edges(&mut self, source: &mut Source) -> Result<Option<(u64, Pairs)>> {
        let what = ["the number of vertices", "the number of edges"];
        let Some([vertices, edges]) =
            self.header(source, what, |[n, m], limits| Graph::afford(n, m, limits))?
        else {
            return Ok(None);
        };
        let (header_line, total, mut pairs) = (source.line_number(), edges as usize, Pairs::new());
        if total > 0 && self.weights.is_none() {
            self.weights = Some(source.look(weights)?);
        }
        let weights = self.weights.unwrap_or(0);
        let mut layout = Layout {
            weighted: weights == 1,
            ..Layout::PLAIN
        };
        pairs.make_room(total.min(1 << 17), &source.limits)?;
        while pairs.len() < total {
            source.skip_line_end();
            // While the numbering is open, ids 0 and n are left to the careful path, which settles it.
            let ids = self.first.map_or(1..=vertices as u32 - 1, |first| {
                first..=vertices as u32 - 1 + first
            });
            if weights <= 1 && (self.first.is_some() || pairs.len() > 0) {
                pairs.take(source, &Plain { layout, ids }, total)?;
            }
            if pairs.len() == total {
                break;
            }
            let mut pair = [0; 2];
            for field in 0..2 + weights {
                let Some(token) = source.token()? else {
                    let (read, all) = (pairs.len(), count(edges, "edge"));
                    let cause = format!(
                        "the input ends after {read} of the {all} that line {header_line} announces"
                    );
                    return Err(source.cut_short(cause));
                };
                match pair.get_mut(field) {
                    Some(end) => *end = self.vertex(&token, vertices)?,
                    None if is_number(token.text()) => {}
                    None => return Err(token.unexpected("a weight")),
                }
                if let (0, Some(&gap @ (b' ' | b'\t'))) = (field, source.ready().first()) {
                    layout.separator = gap;
                }
            }
            pairs.push(pair, &source.limits)?;
        }
        source.skip_line_end();
        Ok(Some((vertices, pairs)))
    }

    #[inline]
    fn vertex(&mut self, token: &Span, vertices: u64) -> Result<u32> {
        let id = token.natural("a vertex number")?;
        if id == 0 || id == vertices {
            self.first.get_or_insert((id != 0).into());
        }
        token.vertex(self.first.unwrap_or(1).into(), vertices)
    }

    pub fn grid(&mut self, source: &mut Source) -> Result<Option<Grid>> {
        let what = ["the number of rows", "the number of columns"];
        let Some([rows, columns]) =
            self.header(source, what, |[n, m], limits| Grid::afford(n, m, 0, limits))?
        else {
            return Ok(None);
        };
        let (header_line, total, mut cells) = (
            source.line_number(),
            (rows * columns) as usize,
            Cells::default(),
        );
        reserve(&mut cells.bytes, total + 32)?;
        loop {
            let taken = cells::parse(source.ready(), total - cells.bytes.len(), &mut cells.bytes);
            source.consume(taken.bytes, taken.lines);
            if cells.bytes.len() == total {
                break;
            }
            let Some(token) = source.token()? else {
                let (read, all) = (cells.bytes.len(), count(total as u64, "cell"));
                let cause = format!(
                    "the input ends after {read} of the {all} that line {header_line} announces"
                );
                return Err(source.cut_short(cause));
            };
            let cell = std::str::from_utf8(token.text())
                .ok()
                .and_then(|text| text.parse().ok());
            cells
                .push(cell.ok_or_else(|| token.unexpected(CELL))?)
                .map_err(|error| token.blame(error))?;
            Grid::afford(rows, columns, cells.excess.len(), &source.limits)?;
        }
        source.skip_line_end();
        Grid::build(rows as usize, columns as usize, cells)
            .map(Some)
            .map_err(|error| error.at_line(header_line))
    }
}

/// Completes "expected …".
pub const CELL: &str = "a cell (a whole number from -1 to 2^63 - 1)";

type Afford = fn([u64; 2], &crate::limits::Limits) -> Result<()>;

/// Consumes the next row and counts its numbers, up to a few.
fn width(source: &mut Source) -> Result<usize> {
    let mut width = 0;
    let mut row = None;
    while width < 8
        && source.skip_space()?
        && *row.get_or_insert(source.line_number()) == source.line_number()
    {
        source.token()?;
        width += 1;
        source.skip_line_end();
        if row != Some(source.line_number()) {
            break;
        }
    }
    Ok(width)
}

/// After a header: how many weights an edge has. Only a first edge of three numbers, on a row of its own, has one.
fn weights(source: &mut Source) -> Result<usize> {
    let header = source.line_number();
    Ok(usize::from(
        source.skip_space()? && source.line_number() > header && width(source)? == 3,
    ))
}
