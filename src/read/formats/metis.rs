//! METIS's graph file: `%` comments, a header `n m [fmt [ncon]]`, then a row for each vertex that lists its neighbours.
//!
//! An empty row is a vertex without any. Every edge is listed from both ends, and that is checked as the rows come:
//! a row's later neighbours are kept in ascending order, and each must answer in its turn.

use super::refusal::claimed;
use super::{GraphReader, Notes, Request, weight};
use crate::board::{EdgeList, GraphBuilder, Mirrors, Weight};
use crate::error::{Error, Result, count};
use crate::machine::buffer::reserve;
use crate::read::input::row::MAX_ROW;
use crate::read::input::source::Source;
use crate::read::input::span::Span;
use crate::read::input::text::is_comment;

/// A METIS file. It holds one graph.
pub struct Metis;

struct Header {
    vertices: u64,
    edges: u64,
    /// How many numbers come before a row's neighbours: the vertex's size and weights.
    leading: u64,
    /// Whether each neighbour is followed by its edge's weight.
    is_weighted: bool,
    line: u64,
}

/// The rows, as far as they are read.
pub struct Parser {
    header: Header,
    /// Each edge from its lower end, in ascending order.
    graph: GraphBuilder,
    /// For each row: its line, and the first of its edges that the other end has not yet listed.
    lines: Vec<u64>,
    unanswered: Vec<u32>,
    /// How many edges both ends have listed.
    pub answered: usize,
    /// The neighbours on the row at hand.
    entries: Vec<(u32, Option<Weight>)>,
}

impl GraphReader for Metis {
    fn holds_one(&self) -> bool {
        true
    }

    fn next_graph(
        &mut self,
        source: &mut Source,
        request: &Request,
        notes: &mut Notes,
    ) -> Result<Option<EdgeList>> {
        let Some(mut parser) = Parser::start(source, request.builder(&source.limits))? else {
            return Ok(None);
        };
        let Header {
            vertices, edges, ..
        } = parser.header;
        let afforded = parser.graph.afford(vertices, edges);
        afforded.map_err(|error| error.at_line(parser.header.line))?;
        parser.read(source, u64::MAX)?;

        if parser.header.is_weighted {
            notes.pass_over_weights(request);
        }
        if parser.header.leading > 0 {
            notes.say("vertex weights", || "the vertices' weights are ignored");
        }
        parser.graph.set_directed(false);
        parser.graph.set_mirrors(Mirrors::Implied);
        Ok(Some(parser.graph.finish_numbered(vertices, 1)))
    }
}

impl Header {
    fn parse(line: &Span) -> Result<Self> {
        const EXPECTED: &str = "a header such as \"4 3\" or \"4 3 001\"";
        let words: Vec<Span> = line.words().take(5).collect();
        let ([vertices, edges, rest @ ..], 2..=4) = (&words[..], words.len()) else {
            return Err(line.unexpected(EXPECTED));
        };
        // The digits of `fmt` say whether there are sizes, weights of vertices, and weights of edges.
        let mut digits = [false; 3];
        if let Some(fmt) = rest.first() {
            let text = fmt.text();
            if text.len() > digits.len() || !text.iter().all(|digit| b"01".contains(digit)) {
                return Err(fmt.unexpected("a format of up to three digits 0 or 1"));
            }
            for (flag, &digit) in digits.iter_mut().rev().zip(text.iter().rev()) {
                *flag = digit == b'1';
            }
        }
        let [has_sizes, has_vertex_weights, is_weighted] = digits;
        let mut vertex_weights = u64::from(has_vertex_weights);
        if let Some(ncon) = rest.get(1).filter(|_| has_vertex_weights) {
            vertex_weights = ncon.natural("the number of weights of a vertex")?.max(1);
        }
        Ok(Self {
            vertices: claimed(vertices, "the number of vertices")?,
            edges: claimed(edges, "the number of edges")?,
            leading: vertex_weights.saturating_add(has_sizes.into()),
            is_weighted,
            line: line.line,
        })
    }
}

impl Parser {
    /// Reads through the header, if there is one.
    pub fn start(source: &mut Source, graph: GraphBuilder) -> Result<Option<Self>> {
        while let Some(line) = source.line(MAX_ROW)? {
            if is_comment(line.text()) || line.text().trim_ascii().is_empty() {
                continue;
            }
            return Ok(Some(Self {
                header: Header::parse(&line)?,
                graph,
                lines: Vec::new(),
                unanswered: Vec::new(),
                answered: 0,
                entries: Vec::new(),
            }));
        }
        Ok(None)
    }

    /// Reads to the end of the input or to the position `bound`.
    pub fn read(&mut self, source: &mut Source, bound: u64) -> Result<()> {
        while source.position() < bound {
            let Some(line) = source.line(MAX_ROW)? else {
                self.check_answers(u32::MAX)?;
                return self.check_counts(source);
            };
            let is_full = self.lines.len() as u64 == self.header.vertices;
            if is_comment(line.text()) || (is_full && line.text().trim_ascii().is_empty()) {
                continue;
            }
            if is_full {
                let vertices = count(self.header.vertices, "vertex");
                let cause =
                    format!("there are more rows than the {vertices} that the header announces");
                return Err(line.fault(cause));
            }
            self.add_row(&line)
                .map_err(|error| error.at_line(line.line))?;
        }
        self.check_answers(self.lines.len() as u32)
    }

    fn add_row(&mut self, line: &Span) -> Result<()> {
        self.read_entries(line)?;
        self.entries.sort_by_key(|&(neighbor, _)| neighbor);
        reserve(&mut self.lines, 1)?;
        reserve(&mut self.unanswered, 1)?;
        self.lines.push(line.line);
        self.unanswered.push(self.graph.edge_count() as u32);

        let vertex = self.lines.len() as u32;
        for place in 0..self.entries.len() {
            let (neighbor, weight) = self.entries[place];
            if neighbor == vertex {
                return Err(Error::input(format!("vertex {vertex} lists itself")));
            }
            if neighbor < vertex {
                self.answer(neighbor, vertex, weight)?;
                continue;
            }
            self.graph.add_numbered_edge([vertex, neighbor])?;
            if let Some(weight) = weight {
                self.graph.add_weight(weight)?;
            }
        }
        Ok(())
    }

    fn read_entries(&mut self, line: &Span) -> Result<()> {
        self.entries.clear();
        let mut words = line.words();
        for _ in 0..self.header.leading {
            let word = words
                .next()
                .ok_or_else(|| line.fault("this row lacks its vertex's weight"))?;
            word.natural("a vertex's weight")?;
        }
        while let Some(word) = words.next() {
            let neighbor = word.vertex(1, self.header.vertices.min(u32::MAX.into()))?;
            let mut weight = None;
            if self.header.is_weighted {
                let text = words.next().ok_or_else(|| word.blame(weight::missing()))?;
                weight = Some(weight::parse(text.text()).map_err(|error| text.blame(error))?);
            } else if self.graph.keeps_weights() {
                return Err(word.blame(weight::missing()));
            }
            self.entries.push((neighbor, weight));
        }
        Ok(())
    }

    /// Matches an entry of `vertex` with the edge that its `earlier` neighbour has listed.
    #[inline]
    fn answer(&mut self, earlier: u32, vertex: u32, weight: Option<Weight>) -> Result<()> {
        let place = self.unanswered[earlier as usize - 1] as usize;
        match self.waiting_for(earlier) {
            Some(waiting) if waiting == vertex => {}
            Some(waiting) if waiting < vertex => return Err(self.unanswered_edge(earlier, waiting)),
            _ => return Err(self.unanswered_edge(vertex, earlier)),
        }
        if self
            .graph
            .weight(place)
            .is_some_and(|own| Some(own) != weight)
        {
            let cause =
                format!("vertices {earlier} and {vertex} give their edge different weights");
            return Err(Error::input(cause));
        }
        self.unanswered[earlier as usize - 1] += 1;
        self.answered += 1;
        Ok(())
    }

    /// The first neighbour of `vertex` that has yet to list it.
    #[inline]
    fn waiting_for(&self, vertex: u32) -> Option<u32> {
        let place = self.unanswered[vertex as usize - 1] as usize;
        let &[from, to] = self.graph.edges().get(place)?;
        (from == vertex).then_some(to)
    }

    /// Fails if one of the vertices up to `last` has not listed a neighbour that lists it.
    fn check_answers(&self, last: u32) -> Result<()> {
        for vertex in 1..=self.lines.len() as u32 {
            if let Some(waiting) = self.waiting_for(vertex).filter(|&waiting| waiting <= last) {
                return Err(self.unanswered_edge(vertex, waiting));
            }
        }
        Ok(())
    }

    #[cold]
    fn unanswered_edge(&self, from: u32, to: u32) -> Error {
        let cause = format!("vertex {from} lists {to}, but {to} does not list {from}");
        Error::input(cause).at_line(self.lines[from as usize - 1])
    }

    /// Empty rows may be missing at the end, since editors drop them.
    fn check_counts(&self, source: &Source) -> Result<()> {
        let Header { edges, line, .. } = self.header;
        let listed = self.graph.edge_count() as u64;
        if listed != edges {
            let listed = count(listed, "edge");
            let cause = format!("the rows list {listed}, but line {line} announces {edges}");
            return Err(source.cut_short(cause));
        }
        Ok(())
    }
}
