//! Tells a contest file from an edge list, though the header `n m` looks like an edge.
//!
//! The first block is read as an edge list, header and all, so that nothing is read twice whichever it turns out to
//! be. Where either reading could be a silent misread, the file is refused with both. Under a row that may be
//! a header as well as a title, it is an edge list with a note.

use crate::error::{ErrorKind, Message, Result, count};
use crate::read::formats::contest::trial::{GraphTrial, Opening, Sequel};
use crate::read::formats::contest::{Contest, Header, Scanner};
use crate::read::formats::edges::{Edges, Widths};
use crate::read::formats::{Format, Notes, Title};
use crate::read::input::source::Source;
use crate::read::input::span::Span;

/// What rows of integers turn out to be.
pub enum Reading {
    /// A contest file, read through its first board.
    Contest(Box<Contest>),
    /// An edge list, read to its end.
    Edges(Box<Edges>),
}

/// Reads rows of integers that could be either. `edges` is ready to read them as a list.
pub fn or_edges(source: &mut Source, mut edges: Box<Edges>, notes: &mut Notes) -> Result<Reading> {
    if let Some(header) = &edges.dialect.header {
        source.skip_to_line(header.row.line + 1)?;
        source.discard_recording();
    }
    let mut trial = GraphTrial::default();
    let Some(opening) = trial.open(source)? else {
        edges.read_all(source)?;
        return Ok(Reading::Edges(edges));
    };
    let mut block = FirstBlock {
        edges,
        trial,
        opening,
        notes,
    };
    block.read(source)?;
    if block.is_a_board() {
        block.into_contest(source)
    } else {
        block.into_edges(source)
    }
}

/// What could be a header, and the rows that it would announce.
struct FirstBlock<'a> {
    /// The header is its first edge. Its recent bounds and its widths are those of the other rows.
    edges: Box<Edges>,
    trial: GraphTrial,
    opening: Opening,
    notes: &'a mut Notes,
}

impl FirstBlock<'_> {
    fn read(&mut self, source: &mut Source) -> Result<()> {
        self.edges.read(source, 1)?;
        self.edges.graph.restart_bounds();
        self.edges.widths = None;

        let announced = usize::try_from(self.opening.header.m).unwrap_or(usize::MAX);
        match self.edges.read(source, announced.saturating_add(1)) {
            Err(error) if self.ids_fit() && error.kind() == ErrorKind::Input => {
                Err(error.suffixed("; ").suffixed(self.readings()))
            }
            read => read,
        }
    }

    /// The rows after the header, as far as they are read.
    fn rows(&self) -> &[[u32; 2]] {
        &self.edges.graph.edges()[1..]
    }

    fn is_complete(&self) -> bool {
        self.rows().len() as u64 == self.opening.header.m
    }

    /// Whether all ids after the header are numbers, and none is above its n.
    fn ids_fit(&self) -> bool {
        let greatest = self.edges.graph.recent_bounds().greatest;
        self.edges.is_numeric() && u64::from(greatest) <= self.opening.header.n
    }

    /// Shows the block to the scanner, and tells whether it is a sound board.
    fn is_a_board(&mut self) -> bool {
        let Some(Widths { least, most }) = self.edges.widths else {
            return self.is_complete() && self.ids_fit();
        };
        let mut widths = [least, most].into_iter();
        let is_even = widths.all(|width| self.trial.scanner.admit_weights(width - 2));
        if !is_even || !self.is_complete() || !self.ids_fit() {
            return false;
        }
        let n = self.opening.header.n;
        let bounds = self.edges.graph.recent_bounds();
        let mut ids = [bounds.least, bounds.greatest].into_iter();
        ids.all(|id| self.trial.scanner.admit_id(id.into(), n))
    }

    /// Takes a file whose first board is sound for a contest file, unless what follows casts doubt on that.
    fn into_contest(mut self, source: &mut Source) -> Result<Reading> {
        let mut order = Order::default();
        if self.trial.scanner.first_id() != Some(1) {
            for pair in self.edges.graph.edges() {
                order.follow(pair.map(u64::from));
            }
        }
        let after_first_board = self.trial.scanner.clone();
        let sequel = self.trial.sequel(source, |row| order.follow(row))?;
        if let Some(doubt) = self.doubt(sequel, &order) {
            return self.in_doubt(source, &doubt);
        }

        let Header { n, m } = self.opening.header;
        if let Some(header) = &self.edges.dialect.header {
            let last = header.row.line;
            let first = self.edges.dialect.title.map_or(last, |title| title.first);
            let note = Title { first, last }.note();
            let which = if first == last { "it" } else { "the last" };
            let title = format!("{note}; if {which} is a header, use ");
            self.notes
                .say("title", || Message::from(title).and(Format::Edges.hint()));
        }
        let mut graph = self.edges.graph;
        let afforded = graph.afford(n, m);
        afforded.map_err(|error| error.at_line(self.opening.line))?;
        graph.remove_first_edge();
        let scanner = with_habits(after_first_board, &self.trial.scanner);
        let first = graph.finish_numbered(n, scanner.first_id_or_default());
        Ok(Reading::Contest(Contest::resume(scanner, first).into()))
    }

    /// Why a file whose first board is sound may still be an edge list.
    fn doubt(&self, sequel: Sequel, order: &Order) -> Option<String> {
        if let Sequel::Broken(line) = sequel {
            let Header { n, m } = self.opening.header;
            let mut why = format!(
                "its first board is sound, but line {line} does not fit, and would have to be mended or removed"
            );
            if m + 1 < n {
                why += &self.if_a_tree();
            }
            return Some(why);
        }
        if self.trial.commented || self.edges.commented {
            return Some("it fits both, and a contest file has no comments".into());
        }
        if self.opening.header.m == 0 && sequel != Sequel::Nothing {
            return Some("it fits both, and starts with a board that has no edges".into());
        }
        if self.trial.scanner.first_id() == Some(0) && order.is_sorted() {
            return Some("it fits both, and its rows are in sorted order".into());
        }
        None
    }

    /// Takes a file whose first board is unsound for an edge list, unless it is more like a contest file with a slip.
    fn into_edges(mut self, source: &mut Source) -> Result<Reading> {
        let Header { n, m } = self.opening.header;
        if self.is_complete() {
            let sequel = self.trial.sequel(source, |_| {})?;
            if !matches!(sequel, Sequel::Broken(_)) && self.most_ids_fit() {
                let rows = count(m, "row");
                let vertices = count(n, "vertex");
                let why = format!("{rows} follow, but not all fit a board of {vertices}");
                return self.in_doubt(source, &why);
            }
        }
        self.edges.read_all(source)?;
        if self.ids_fit() {
            let rows = count(self.rows().len() as u64, "row");
            let mut why = format!("no id is above {n}, but the header is followed by {rows}");
            if self.rows().len() as u64 + 1 == n {
                why += &self.if_a_tree();
            }
            return self.in_doubt(source, &why);
        }
        if self.counts_named_edges() {
            let cause = "this looks like the sizes of the named edges below: start it with #; if it is an edge, use ";
            let sizes = format!("{n} {m}");
            let sizes = Span::whole(sizes.as_bytes(), self.opening.line);
            return Err(sizes.fault(Message::from(cause).and(Format::Edges.hint())));
        }
        Ok(Reading::Edges(self.edges))
    }

    /// Whether just so many rows follow as the header says, and all their ends are words.
    fn counts_named_edges(&self) -> bool {
        let is_a_word = |&end: &u32| self.edges.number(end).is_none();
        self.is_complete()
            && self.rows().as_flattened().iter().all(is_a_word)
            && !self.rows().is_empty()
    }

    fn most_ids_fit(&self) -> bool {
        let n = self.opening.header.n;
        let fits = |&&end: &&u32| self.edges.number(end).is_some_and(|id| id <= n);
        let ends = self.rows().as_flattened();
        2 * ends.iter().filter(fits).count() > ends.len()
    }

    /// Refuses a file that could be either, unless a header speaks for an edge list.
    fn in_doubt(mut self, source: &mut Source, why: &str) -> Result<Reading> {
        let Header { n, m } = self.opening.header;
        let header = format!("{n} {m}");
        if self.edges.dialect.header.is_none() {
            let doubt = format!("this could be a contest file or an edge list: {why}; ");
            let cause = Message::from(doubt).and(self.readings());
            return Err(Span::whole(header.as_bytes(), self.opening.line).fault(cause));
        }
        let doubt = format!("\"{header}\" is read as an edge; if it starts a contest file, use ");
        self.notes
            .say("doubt", || Message::from(doubt).and(Format::Contest.hint()));
        self.edges.read_all(source)?;
        Ok(Reading::Edges(self.edges))
    }

    /// The advice for a tree whose header has a second number that is no count of edges.
    fn if_a_tree(&self) -> String {
        format!(
            " (for a tree, leave {} alone on its line)",
            self.opening.header.n
        )
    }

    /// The two readings, and how to choose each.
    fn readings(&self) -> Message {
        let Header { n, m } = self.opening.header;
        let vertices = count(n, "vertex");
        let edges = count(m, "edge");
        let as_header = format!("if \"{n} {m}\" announces {vertices} and {edges}, use ");
        Message::from(as_header)
            .and(Format::Contest.hint())
            .and("; if it is an edge, use ")
            .and(Format::Edges.hint())
    }
}

/// A scanner that stays where it is, but knows the numbering and the weights that a `scout` has found further on.
fn with_habits(mut scanner: Scanner, scout: &Scanner) -> Scanner {
    scanner.settle_numbering(scout);
    if let Some(weights) = scout.weights() {
        scanner.admit_weights(weights);
    }
    scanner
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
        if let Some(last) = self.last {
            self.rose |= row > last;
            self.fell |= row < last;
        }
        self.last = Some(row);
    }

    fn is_sorted(&self) -> bool {
        !(self.rose && self.fell)
    }
}
