//! The graphs, nodes and edges among GML's pairs.

use super::pairs::Pairs;
use crate::board::{EdgeList, GraphBuilder};
use crate::error::{Error, Result};
use crate::read::formats::declared::Declared;
use crate::read::formats::directions::Directions;
use crate::read::formats::refusal::no_weight;
use crate::read::formats::{GraphReader, Notes, Request, weight};
use crate::read::input::source::Source;

const NESTED: &str = "nodes and edges within other lists are passed over";

/// A GML file, which may hold several graphs.
#[derive(Default)]
pub struct Gml {
    has_a_graph: bool,
}

impl GraphReader for Gml {
    fn next_graph(
        &mut self,
        source: &mut Source,
        request: &Request,
        notes: &mut Notes,
    ) -> Result<Option<EdgeList>> {
        let mut parser = Parser {
            graph: request.builder(&source.limits),
            pairs: Pairs::new(source),
            declared: Declared::default(),
            directions: Directions::default(),
            request,
            notes,
        };
        if !parser.enter_graph()? {
            if self.has_a_graph {
                return Ok(None);
            }
            return Err(source.cut_short("the input ends before \"graph [\""));
        }
        self.has_a_graph = true;
        let directed = parser.body().map_err(|error| parser.pairs.blame(error))?;
        parser.declared.finish(&mut parser.graph)?;
        parser.directions.apply(Some(directed), &mut parser.graph);
        parser.graph.finish().map(Some)
    }
}

/// One graph, as far as it is read.
struct Parser<'a> {
    pairs: Pairs<'a>,
    graph: GraphBuilder,
    declared: Declared,
    directions: Directions,
    request: &'a Request,
    notes: &'a mut Notes,
}

impl Parser<'_> {
    /// Reads through the next graph's opening bracket, and tells whether there is one.
    fn enter_graph(&mut self) -> Result<bool> {
        while self.pairs.next()? {
            if self.pairs.key_is("graph") {
                self.expect_list()?;
                return Ok(true);
            }
            if self.is_node_or_edge() || self.pairs.key_is("directed") {
                return Err(self.pairs.fault("this stands outside any \"graph [ … ]\""));
            }
            self.pass_over()?;
        }
        Ok(false)
    }

    /// Reads through the graph's closing bracket, and tells whether it is directed.
    fn body(&mut self) -> Result<bool> {
        let mut directed = None;
        while self.pairs.next()? {
            if self.pairs.key_is("node") {
                self.node()?;
            } else if self.pairs.key_is("edge") {
                self.edge()?;
            } else if self.pairs.key_is("directed") {
                set_once(&mut directed, self.truth()?, "direction")?;
            } else {
                self.pass_over()?;
            }
        }
        Ok(directed.unwrap_or(false))
    }

    fn node(&mut self) -> Result<()> {
        self.expect_list()?;
        let mut vertex = None;
        let mut label = None;
        let mut name = None;
        while self.pairs.next()? {
            if self.pairs.key_is("id") {
                let id = self.pairs.id()?;
                let line = self.pairs.line();
                let declared = self.declared.declare(&mut self.graph, &id, line)?;
                set_once(&mut vertex, declared, "id")?;
            } else if self.pairs.is_list() {
                self.pass_over()?;
            } else if self.pairs.key_is("label") {
                label = Some(self.pairs.string().into_owned());
            } else if self.pairs.key_is("name") {
                name = Some(self.pairs.string().into_owned());
            }
        }
        let vertex = vertex.ok_or_else(|| Error::input("this node has no id"))?;
        let mut labels = [label, name].into_iter().flatten();
        match labels.find(|label| !label.is_empty()) {
            Some(label) => self.graph.label(vertex, &label),
            None => Ok(()),
        }
    }

    fn edge(&mut self) -> Result<()> {
        self.expect_list()?;
        let weight_name = self.request.weight_name();
        let mut source = None;
        let mut target = None;
        let mut weight = None;
        let mut directed = None;
        while self.pairs.next()? {
            if self.pairs.key_is("source") {
                set_once(&mut source, self.end()?, "source")?;
            } else if self.pairs.key_is("target") {
                set_once(&mut target, self.end()?, "target")?;
            } else if self.pairs.key_is("directed") {
                set_once(&mut directed, self.truth()?, "direction")?;
            } else if self.pairs.key_is(weight_name) && self.graph.keeps_weights() {
                set_once(&mut weight, weight::parse(self.pairs.value())?, "weight")?;
            } else {
                // Gephi and Newman's files call a weight `value`.
                if self.pairs.key_is(weight_name) || self.pairs.key_is("value") {
                    self.notes.pass_over_weights(self.request);
                }
                self.pass_over()?;
            }
        }
        let source = source.ok_or_else(|| Error::input("this edge has no source"))?;
        let target = target.ok_or_else(|| Error::input("this edge has no target"))?;
        if let Some(directed) = directed {
            self.directions.state(self.graph.edge_count(), directed);
        }
        self.declared.add_edge(&mut self.graph, [source, target])?;
        if self.graph.keeps_weights() {
            let weight = weight.ok_or_else(|| no_weight(weight_name))?;
            self.graph.add_weight(weight)?;
        }
        Ok(())
    }

    /// The ticket for the vertex that the last value names.
    fn end(&mut self) -> Result<u32> {
        let id = self.pairs.id()?;
        let line = self.pairs.line();
        self.declared.mention(&self.graph, &id, line)
    }

    /// The last value, as yes or no.
    fn truth(&self) -> Result<bool> {
        match &self.pairs.value().to_ascii_lowercase()[..] {
            b"1" | b"true" => Ok(true),
            b"0" | b"false" => Ok(false),
            _ => Err(self.pairs.fault("directed must be 0 or 1")),
        }
    }

    /// Passes over the last value, with all that it holds.
    fn pass_over(&mut self) -> Result<()> {
        if !self.pairs.is_list() {
            return Ok(());
        }
        let depth = self.pairs.depth;
        while self.pairs.depth >= depth {
            if self.is_node_or_edge() {
                self.notes.say("nested", || NESTED);
            }
            self.pairs.next()?;
        }
        Ok(())
    }

    fn is_node_or_edge(&self) -> bool {
        self.pairs.is_list() && (self.pairs.key_is("node") || self.pairs.key_is("edge"))
    }

    fn expect_list(&self) -> Result<()> {
        if !self.pairs.is_list() {
            return Err(self.pairs.fault("expected \"[\""));
        }
        Ok(())
    }
}

/// Fills a `slot` that must be empty.
fn set_once<T>(slot: &mut Option<T>, value: T, what: &str) -> Result<()> {
    if slot.replace(value).is_some() {
        return Err(Error::input(format!("this is a second {what}")));
    }
    Ok(())
}
