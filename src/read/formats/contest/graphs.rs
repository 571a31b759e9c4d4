//! Reads the graphs of a contest file, and says where it breaks the grammar.

use super::header::{Column, Contest, Nouns, Place};
use super::layout::{Sizes, row_width, skip_comments};
use super::scanner::{Header, Scanner};
use crate::board::{EdgeList, GraphBuilder};
use crate::error::{Result, count};
use crate::machine::pairs::Layout;
use crate::read::formats::{GraphReader, Notes, Request, weight};
use crate::read::input::number::is_number;
use crate::read::input::pairs::PlainLines;
use crate::read::input::source::{MAX_LOOKAHEAD, Source};
use crate::read::input::span::Span;

/// The most edges for which room is made on a header's word alone.
const MAX_TRUSTED_EDGES: usize = 1 << 17;

const NOUNS: Nouns = Nouns {
    n: "the number of vertices",
    m: "the number of edges",
};

impl GraphReader for Contest {
    fn next_graph(
        &mut self,
        source: &mut Source,
        request: &Request,
        notes: &mut Notes,
    ) -> Result<Option<EdgeList>> {
        let graph = match self.first.take() {
            Some(first) => {
                self.tell_omissions(notes);
                Some(first)
            }
            None => self.place.graph(source, request)?,
        };
        let weights = self.place.scanner.weights().unwrap_or(0);
        if weights > 0 && graph.as_ref().is_some_and(|graph| graph.edge_count() > 0) {
            notes.pass_over_weights(request);
        }
        if weights > 1 && request.keeps_weights {
            notes.say(
                "further",
                || "an edge's numbers after its weight are left out",
            );
        }
        Ok(graph)
    }

    fn header_vertex(&self) -> Option<u32> {
        let first = self.place.scanner.first_id_or_default();
        let (id, vertices) = self.place.header_vertex?;
        let place = id.checked_sub(first)?;
        (u64::from(place) < vertices).then_some(id)
    }
}

impl Contest {
    /// Reads the first graph and keeps it, so that what follows can be tried before it is answered. Gives its vertices.
    pub fn hold_first(&mut self, source: &mut Source, request: &Request) -> Result<Option<u64>> {
        self.first = self.place.graph(source, request)?;
        Ok(self.first.as_ref().map(|first| first.vertex_count() as u64))
    }

    fn tell_omissions(&self, notes: &mut Notes) {
        if let Some(further @ 1..) = self.place.further {
            let numbers = count(further as u64, "further number");
            notes.say("header", || {
                format!("the header is read as the vertices and the edges; left out: {numbers}")
            });
        }
    }
}

impl Place {
    #[inline(always)]
    fn graph(&mut self, source: &mut Source, request: &Request) -> Result<Option<EdgeList>> {
        let mut graph = request.builder(&source.limits);
        let Some(Header { n, .. }) = self.read_graph(source, &mut graph, usize::MAX)? else {
            return Ok(None);
        };
        if self.scanner.first_id().is_none() {
            let scout = source.look(|source| self.scout_numbering(source));
            self.scanner.settle_numbering(&scout);
        }
        let first = self.scanner.first_id_or_default();
        Ok(Some(graph.finish_numbered(n, first)))
    }

    /// Reads on until a board shows the numbering, or the look ends.
    fn scout_numbering(&self, source: &mut Source) -> Scanner {
        let mut scout = self.clone();
        let bound = source.position() + MAX_LOOKAHEAD;
        while scout.scanner.first_id().is_none() && source.position() < bound {
            let mut graph = GraphBuilder::new(&source.limits);
            let Ok(Some(_)) = scout.read_graph(source, &mut graph, usize::MAX) else {
                break;
            };
        }
        scout.scanner
    }

    /// Reads the next board into `graph`, or its first `max_edges` edges, and returns its header.
    pub(super) fn read_graph(
        &mut self,
        source: &mut Source,
        graph: &mut GraphBuilder,
        max_edges: usize,
    ) -> Result<Option<Header>> {
        let afford = |Header { n, m }| graph.afford(n, m);
        let Some(announced) = self.header(source, &NOUNS, afford)? else {
            return Ok(None);
        };
        let total = max_edges.min(announced.header.m as usize);
        if total > 0 && self.scanner.weights().is_none() {
            let weights = source.look(|source| self.count_weights(source))?;
            self.scanner.admit_weights(weights);
        }
        let weights = self.scanner.weights().unwrap_or(0);
        let mut layout = Layout {
            weighted: weights == 1,
            ..Layout::PLAIN
        };
        let has_fast_path = weights <= 1;
        graph.reserve(total.min(MAX_TRUSTED_EDGES))?;
        while graph.edge_count() < total {
            source.skip_line_end();
            let is_under_way = self.scanner.first_id().is_some() || graph.edge_count() > 0;
            if has_fast_path && is_under_way && source.line_number() > self.line {
                let ids = self.scanner.plain_ids(announced.header.n as u32);
                PlainLines { layout, ids }.take(source, graph, total)?;
            }
            let read = graph.edge_count();
            if read < total && !self.edge(source, graph, announced.header.n, &mut layout)? {
                let edges = count(announced.header.m, "edge");
                return Err(announced.cut_short(source, read, &edges));
            }
        }
        source.skip_line_end();
        Ok(Some(announced.header))
    }

    /// After a header: how many weights an edge has. Where numbers flow, a row of two has none and a row of three one.
    fn count_weights(&self, source: &mut Source) -> Result<usize> {
        let header_line = source.line_number();
        let has_own_row = skip_comments(source)? && source.line_number() > header_line;
        let width = if has_own_row { row_width(source)? } else { 0 };
        Ok(match self.sizes {
            Sizes::Flowing => usize::from(width == 3),
            Sizes::FlowingWeighted => usize::from(width != 2),
            _ => width.saturating_sub(2),
        })
    }

    /// Adds an edge with care, and notes its separator in `layout`. Returns false if the input ends first.
    #[inline]
    fn edge(
        &mut self,
        source: &mut Source,
        graph: &mut GraphBuilder,
        n: u64,
        layout: &mut Layout,
    ) -> Result<bool> {
        let Some(token) = self.token(source, Column::First)? else {
            return Ok(false);
        };
        let from = self.vertex(&token, n)?;
        if let Some(&separator @ (b' ' | b'\t')) = source.ready().first() {
            layout.separator = separator;
        }
        let Some(token) = self.token(source, Column::Later)? else {
            return Ok(false);
        };
        let to = self.vertex(&token, n)?;
        graph.add_edge([from, to])?;

        let weights = self.scanner.weights().unwrap_or(0);
        if weights == 0 && graph.keeps_weights() {
            return Err(token.blame(weight::missing()));
        }
        for place in 0..weights {
            let Some(token) = self.token(source, Column::Later)? else {
                return Ok(false);
            };
            if !is_number(token.text()) {
                return Err(token.unexpected("a weight"));
            }
            if place == 0 && graph.keeps_weights() {
                let weight = weight::parse(token.text());
                graph.add_weight(weight.map_err(|error| token.blame(error))?)?;
            }
        }
        Ok(true)
    }

    #[inline]
    fn vertex(&mut self, token: &Span, n: u64) -> Result<u32> {
        let id = token.natural("a vertex number")?;
        if !self.scanner.admit_id(id, n) {
            let first = self.scanner.first_id_or_default();
            return Err(token.out_of_range(id, first.into(), n));
        }
        Ok(id as u32)
    }
}
