//! Tells a contest file from an edge list, though the header `n m` looks like an edge.
//!
//! The first block is read as an edge list, header and all, so that nothing is read twice whichever it turns out to
//! be. Where either reading could be a silent misread, the file is refused with both.

use crate::board::Graph;
use crate::error::{Error, Result, count};
use crate::read::draft::{Direction, Draft};
use crate::read::formats::contest::{Contest, LOOK};
use crate::read::formats::edges::Edges;
use crate::read::input::pairs::Bounds;
use crate::read::input::source::{LONGEST_LINE, Source};
use crate::read::input::span::{is_comment, is_number, natural};

pub enum Guess {
    /// The first board, and the state in which to read the rest.
    Contest(Draft, Contest),
    /// The whole list.
    Edges(Box<Edges>),
}

/// Sound boards past the first that settle the matter, if the numbering is known by then.
const ENOUGH_BOARDS: usize = 16;

/// Reads rows of integers that could be either. `edges` is ready to read them as a list.
pub fn guess(source: &mut Source, mut edges: Box<Edges>) -> Result<Guess> {
    let mut scan = Scan::default();
    let (first, second) =
        source.look(|source| Ok::<_, Error>((scan.row(source)?, scan.row(source)?)))?;
    let (cases, header) = match (first, second) {
        (
            Some(Row {
                ids: [Some(cases @ 1..), _],
                width: 1,
                ..
            }),
            Some(header),
        ) if header.header().is_some() => {
            scan.row(source)?;
            (Some(cases), header)
        }
        (Some(only), None) if only.header().is_none_or(|[_, m]| m > 0) => {
            return read_all(source, edges);
        }
        (Some(header), _) => (None, header),
        (None, _) => return read_all(source, edges),
    };
    let Some([n @ (1..), m]) = header.header() else {
        return read_all(source, edges);
    };
    let refuse = |why: &str| Err(ambiguous(&header, why));

    edges.read(source, 1)?;
    let header_bounds = std::mem::replace(&mut edges.list.pairs.bounds, Bounds::NONE);
    edges.widths = None;
    let unfinished = edges.read(
        source,
        usize::try_from(m).unwrap_or(usize::MAX).saturating_add(1),
    );
    let (block, bounds) = (&edges.list.pairs.list[1..], edges.list.pairs.bounds);
    let within = edges.list.is_numeric() && u64::from(bounds.greatest) <= n;
    if let Err(error) = unfinished {
        return Err(if within {
            error.suffixed(format!("; {}", readings(&header)))
        } else {
            error
        });
    }
    let (complete, even) = (
        block.len() as u64 == m,
        edges.widths.is_none_or(|(least, most)| least == most),
    );
    scan.commented |= edges.commented;
    scan.width = edges.widths.map(|(least, _)| least);
    scan.left = cases.map(|cases| cases - 1);

    if complete && within && even && scan.admit(bounds.least.into(), bounds.greatest.into(), n) {
        if scan.first != Some(1) {
            edges
                .list
                .pairs
                .list
                .iter()
                .for_each(|pair| scan.order.follow(pair.map(u64::from)));
        }
        let rest = source.look(|source| scan.boards(source))?;
        return match rest {
            Rest::Broken(line) => refuse(&format!(
                "its first board is sound, but line {line} does not fit"
            )),
            _ if scan.commented => refuse("it fits both, and a contest file has no comments"),
            _ if m == 0 && cases.is_none() && !matches!(rest, Rest::Nothing) => {
                refuse("it fits both, and starts with a board that has no edges")
            }
            _ if scan.first == Some(0)
                && cases.is_none()
                && !(scan.order.rose && scan.order.fell) =>
            {
                refuse("it fits both, and its rows are in sorted order")
            }
            _ => {
                Graph::afford(n, m, &source.limits).map_err(|error| error.at_line(header.line))?;
                let (first, weights) = (scan.first.unwrap_or(1), scan.width.map(|width| width - 2));
                edges.list.pairs.list.swap_remove(0);
                let contest = Contest {
                    first: Some(first),
                    weights,
                    left: cases.map(|cases| cases - 1),
                    lenient: false,
                };
                Ok(Guess::Contest(
                    Draft::numbered(n, first, edges.list.pairs.list, Direction::default()),
                    contest,
                ))
            }
        };
    }

    if cases.is_some() {
        return refuse("a lone number comes first, but the first board does not fit its header");
    }
    if complete && !matches!(source.look(|source| scan.boards(source))?, Rest::Broken(_)) {
        let fitting = block
            .as_flattened()
            .iter()
            .filter(|&&end| edges.list.number(end).is_some_and(|id| id <= n));
        if fitting.count() > block.len() {
            return refuse(&format!(
                "{} follow, but not all fit a board of {}",
                count(m, "row"),
                count(n, "vertex")
            ));
        }
    }
    edges.read(source, usize::MAX)?;
    let pairs = &mut edges.list.pairs;
    let (rows, greatest) = (pairs.len() as u64 - 1, pairs.bounds.greatest);
    pairs.bounds = pairs.bounds.with(header_bounds);
    if within && edges.list.is_numeric() && u64::from(greatest) <= n {
        return refuse(&format!(
            "no id is above {n}, but the header is followed by {}",
            count(rows, "row")
        ));
    }
    Ok(Guess::Edges(edges))
}

fn read_all(source: &mut Source, mut edges: Box<Edges>) -> Result<Guess> {
    edges.read(source, usize::MAX)?;
    Ok(Guess::Edges(edges))
}

fn readings(header: &Row) -> String {
    let [n, m] = header.header().unwrap_or_default();
    let board = format!("{} and {}", count(n, "vertex"), count(m, "edge"));
    format!(
        "if \"{n} {m}\" announces {board}, use --format contest; if it is an edge, use --format edges"
    )
}

fn ambiguous(header: &Row, why: &str) -> Error {
    let cause = format!(
        "this could be a contest file or an edge list: {why}; {}",
        readings(header)
    );
    let text = header
        .header()
        .map(|[n, m]| format!("{n} {m}"))
        .unwrap_or_default();
    crate::read::input::span::Span::new(text.as_bytes(), 0..text.len(), header.line).fault(cause)
}

#[derive(Clone, Copy)]
struct Row {
    /// The first two fields, where they are whole numbers and all further ones are numbers.
    ids: [Option<u64>; 2],
    width: usize,
    line: u64,
}

impl Row {
    fn header(&self) -> Option<[u64; 2]> {
        (self.width == 2).then_some([self.ids[0]?, self.ids[1]?])
    }
}

/// What follows the first board, as far as the look goes.
#[derive(Clone, Copy)]
enum Rest {
    Nothing,
    Sound,
    Broken(u64),
}

/// A look at rows, and what it has learnt.
#[derive(Default)]
struct Scan {
    commented: bool,
    first: Option<u32>,
    width: Option<usize>,
    left: Option<u64>,
    order: Order,
}

/// Rows that only rise or only fall are how a program would list edges.
#[derive(Default)]
struct Order {
    last: Option<[u64; 2]>,
    rose: bool,
    fell: bool,
}

impl Order {
    fn follow(&mut self, row: [u64; 2]) {
        let last = self.last.replace(row).unwrap_or(row);
        self.rose |= row > last;
        self.fell |= row < last;
    }
}

impl Scan {
    fn row(&mut self, source: &mut Source) -> Result<Option<Row>> {
        while let Some(line) = source.line(LONGEST_LINE)? {
            let mut words = line.words().map(|word| word.text());
            let width = words.clone().count();
            if is_comment(line.text()) {
                self.commented = true;
            } else if width > 0 {
                let ids = [
                    words.next().and_then(natural),
                    words.next().and_then(natural),
                ];
                return Ok(Some(Row {
                    ids: if words.all(is_number) { ids } else { [None; 2] },
                    width,
                    line: line.line,
                }));
            }
        }
        Ok(None)
    }

    /// Whether ids from `least` to `greatest` fit a board of `n` vertices, in one numbering with all before them.
    fn admit(&mut self, least: u64, greatest: u64, n: u64) -> bool {
        let mut needs = |first: u32| *self.first.get_or_insert(first) == first;
        greatest <= n && (least != 0 || needs(0)) && (greatest != n || needs(1))
    }

    fn boards(&mut self, source: &mut Source) -> Result<Rest> {
        let (bound, mut rest) = (source.position() + LOOK, Rest::Nothing);
        for boards in 0.. {
            if source.position() > bound || boards >= ENOUGH_BOARDS && self.first.is_some() {
                break;
            }
            let end = |left: Option<u64>, line| {
                if left.unwrap_or(0) == 0 {
                    rest
                } else {
                    Rest::Broken(line)
                }
            };
            let Some(header) = self.row(source)? else {
                return Ok(end(self.left, source.line_number()));
            };
            let [n, m] = match header.header() {
                Some([0, 0]) => {
                    return Ok(self
                        .row(source)?
                        .map_or(end(self.left, header.line), |row| Rest::Broken(row.line)));
                }
                Some(header @ [(1..), _]) if self.left != Some(0) => header,
                _ => return Ok(Rest::Broken(header.line)),
            };
            (self.left, rest) = (self.left.map(|left| left - 1), Rest::Sound);
            self.order.follow([n, m]);
            for _ in 0..m {
                if source.position() > bound {
                    break;
                }
                let Some(row) = self.row(source)? else {
                    return Ok(Rest::Broken(header.line));
                };
                let [Some(a), Some(b)] = row.ids else {
                    return Ok(Rest::Broken(row.line));
                };
                self.order.follow([a, b]);
                if *self.width.get_or_insert(row.width) != row.width
                    || !self.admit(a.min(b), a.max(b), n)
                {
                    return Ok(Rest::Broken(row.line));
                }
            }
        }
        Ok(rest)
    }
}
