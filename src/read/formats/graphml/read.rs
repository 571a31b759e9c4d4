//! Follows GraphML's elements, with a stack of those that are open.

use quick_xml::events::{BytesEnd, BytesStart, Event};

use super::captions::{Caption, Captions};
use super::keys::{Keys, Meaning};
use super::xml::{self, Events, MAX_EVENT, attribute, attributes, lacks, required};
use crate::board::{EdgeList, GraphBuilder};
use crate::error::{Error, Result, quoted};
use crate::read::formats::declared::Declared;
use crate::read::formats::refusal::{CONVERT, check_depth, foreign, no_weight};
use crate::read::formats::{GraphReader, Notes, Request, weight};
use crate::read::input::source::Source;

/// A GraphML file: what lasts from one of its graphs to the next.
#[derive(Default)]
pub struct Graphml {
    open: Vec<Element>,
    /// The names of the open elements, end to end.
    tags: String,
    keys: Keys,
}

struct Element {
    /// Where its name starts in `tags`.
    tag: usize,
    role: Role,
}

/// What an element means for the graph.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Root,
    Graph {
        /// The direction of edges that state none.
        directed: Option<bool>,
    },
    Node(u32),
    Edge,
    /// The key of the weights, if they are kept.
    WeightKey,
    /// Other data of this vertex, or an element within that, where yEd has its label.
    Data(u32),
    /// An element whose text is read.
    Text(Text),
    Other,
}

#[derive(Clone, Copy, PartialEq)]
enum Text {
    Caption(u32, Caption),
    Weight,
    DefaultWeight,
}

impl Graphml {
    /// Starts on a file, in the encoding that it declares.
    pub fn start(source: &mut Source) -> Result<Self> {
        xml::heed_declaration(source)?;
        Ok(Self::default())
    }
}

impl GraphReader for Graphml {
    fn next_graph(
        &mut self,
        source: &mut Source,
        request: &Request,
        notes: &mut Notes,
    ) -> Result<Option<EdgeList>> {
        let mut parser = Parser {
            file: self,
            graph: request.builder(&source.limits),
            declared: Declared::default(),
            captions: Captions::new(&source.limits),
            text: String::new(),
            awaits_weight: false,
            is_complete: false,
            request,
            notes,
        };
        let mut events = Events::new(source);
        let mut buffer = Vec::new();
        while !parser.is_complete {
            if !parser.is_in_text() {
                events.skip_space()?;
            }
            let event = events.next(&mut buffer)?;
            if let Event::Eof = event {
                if parser.file.open.is_empty() {
                    return Ok(None);
                }
                let cause = "the input ends before its closing tags";
                return Err(events.source().cut_short(cause));
            }
            let followed = parser.follow(&event, events.source().line_number());
            followed.map_err(|error| events.blame(error))?;
        }
        parser.declared.finish(&mut parser.graph)?;
        parser.captions.finish(&mut parser.graph)?;
        parser.graph.finish().map(Some)
    }
}

/// One graph, as far as it is read.
struct Parser<'a> {
    file: &'a mut Graphml,
    graph: GraphBuilder,
    declared: Declared,
    captions: Captions,
    /// The text that is being read.
    text: String,
    /// Whether the last edge needs a weight, and has none yet.
    awaits_weight: bool,
    is_complete: bool,
    request: &'a Request,
    notes: &'a mut Notes,
}

impl Parser<'_> {
    /// The role of the innermost open element.
    fn parent(&self) -> Option<Role> {
        self.file.open.last().map(|element| element.role)
    }

    fn is_in_text(&self) -> bool {
        matches!(self.parent(), Some(Role::Text(_)))
    }

    /// Takes in one event, which ends on `line`.
    fn follow(&mut self, event: &Event, line: u64) -> Result<()> {
        match event {
            Event::Empty(tag) => {
                let role = self.enter(tag, line)?;
                self.close(role)
            }
            Event::Start(tag) => {
                let role = self.enter(tag, line)?;
                let start = self.file.tags.len();
                self.file.tags += tag.name().0;
                self.file.open.push(Element { tag: start, role });
                Ok(())
            }
            Event::End(tag) => self.leave(tag),
            _ if self.is_in_text() => {
                xml::append_text(event, &mut self.text)?;
                if self.text.len() > MAX_EVENT {
                    return Err(xml::too_long());
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Takes in an opening tag, and gives its element's role.
    fn enter(&mut self, tag: &BytesStart, line: u64) -> Result<Role> {
        check_depth(self.file.open.len(), "elements")?;
        match (self.parent(), tag.local_name().as_ref()) {
            (None, "graphml") => Ok(Role::Root),
            (None, "gexf") => Err(foreign("GEXF", CONVERT)),
            (None, root) => {
                let name = format!("XML with the root {}", quoted(root));
                Err(foreign(&name, CONVERT))
            }
            (Some(Role::Root), "key") => {
                match self.file.keys.declare(tag, self.request, self.notes)? {
                    Some(Meaning::Weight) => Ok(Role::WeightKey),
                    _ => Ok(Role::Other),
                }
            }
            (Some(Role::WeightKey), "default") => Ok(Role::Text(Text::DefaultWeight)),
            (Some(Role::Root | Role::Node(_) | Role::Edge), "graph") => {
                self.settle_weight()?;
                let name = "edgedefault";
                let directed = direction(name, attribute(tag, name)?.as_deref())?;
                Ok(Role::Graph { directed })
            }
            (Some(Role::Graph { .. }), "node") => {
                let id = required(tag, "id")?;
                let vertex = self.declared.declare(&mut self.graph, &id, line)?;
                Ok(Role::Node(vertex))
            }
            (Some(Role::Graph { directed }), "edge") => {
                self.add_edge(tag, directed, line)?;
                Ok(Role::Edge)
            }
            (Some(Role::Graph { .. }), "hyperedge") => {
                Err(Error::input("a board cannot have hyperedges"))
            }
            (Some(Role::Root | Role::Node(_) | Role::Edge), "node" | "edge") => Err(Error::input(
                "nodes and edges must stand in a graph element",
            )),
            (Some(Role::Graph { .. }), "locator") => Err(Error::input(
                "this graph is kept in another file, which is not opened: give that one",
            )),
            (Some(Role::Node(vertex)), "data") => match self.file.keys.meaning_of(tag)? {
                Some(Meaning::Caption(caption)) => Ok(Role::Text(Text::Caption(vertex, caption))),
                _ => Ok(Role::Data(vertex)),
            },
            (Some(Role::Data(vertex)), "NodeLabel") => {
                Ok(Role::Text(Text::Caption(vertex, Caption::Drawn)))
            }
            (Some(Role::Data(vertex)), _) => Ok(Role::Data(vertex)),
            (Some(Role::Edge), "data") if self.graph.keeps_weights() => {
                match self.file.keys.meaning_of(tag)? {
                    Some(Meaning::Weight) => Ok(Role::Text(Text::Weight)),
                    _ => Ok(Role::Other),
                }
            }
            _ => Ok(Role::Other),
        }
    }

    /// Takes in a closing tag.
    fn leave(&mut self, tag: &BytesEnd) -> Result<()> {
        let element = self.file.open.pop();
        let is_matched = |element: &Element| self.file.tags[element.tag..] == *tag.name().0;
        let Some(element) = element.filter(is_matched) else {
            let cause = "this closing tag does not match the last open one";
            return Err(Error::input(cause));
        };
        self.file.tags.truncate(element.tag);
        self.close(element.role)
    }

    /// Takes in the end of an element, which is no longer among those that are open.
    fn close(&mut self, role: Role) -> Result<()> {
        let is_outermost = self.file.open.len() == 1;
        match role {
            Role::Graph { directed } if is_outermost => {
                // Without an edge, nothing else has stated the direction.
                if let Some(directed) = directed
                    && self.graph.edge_count() == 0
                {
                    self.graph.set_directed(directed);
                }
                self.is_complete = true;
            }
            Role::Edge => self.settle_weight()?,
            Role::Text(text) => self.take_text(text)?,
            _ => {}
        }
        Ok(())
    }

    /// Takes in the text of an element that has ended.
    fn take_text(&mut self, meaning: Text) -> Result<()> {
        let text = self.text.trim();
        match meaning {
            Text::Caption(vertex, caption) => {
                self.captions.add(&mut self.graph, vertex, caption, text)?;
            }
            // yEd writes an empty element where there is no value.
            Text::Weight | Text::DefaultWeight if text.is_empty() => {}
            Text::Weight if !self.awaits_weight => {
                return Err(Error::input("this is a second weight"));
            }
            Text::Weight => {
                self.graph.add_weight(weight::parse(text.as_bytes())?)?;
                self.awaits_weight = false;
            }
            Text::DefaultWeight => {
                self.file.keys.default_weight = Some(weight::parse(text.as_bytes())?);
            }
        }
        self.text.clear();
        Ok(())
    }

    /// Gives the last edge the default weight, if it still needs one.
    #[inline]
    fn settle_weight(&mut self) -> Result<()> {
        if !std::mem::take(&mut self.awaits_weight) {
            return Ok(());
        }
        let default = self.file.keys.default_weight;
        let default = default.ok_or_else(|| no_weight(self.request.weight_name()))?;
        self.graph.add_weight(default)
    }

    fn add_edge(&mut self, tag: &BytesStart, by_default: Option<bool>, line: u64) -> Result<()> {
        let [source, target, directed] = attributes(tag, ["source", "target", "directed"])?;
        let source = source.ok_or_else(|| lacks("source"))?;
        let target = target.ok_or_else(|| lacks("target"))?;
        let from = self.declared.mention(&self.graph, &source, line)?;
        let to = self.declared.mention(&self.graph, &target, line)?;
        if let Some(directed) = direction("directed", directed.as_deref())?.or(by_default) {
            let edge = self.graph.edge_count();
            self.graph.direct_edges(edge..edge + 1, directed);
        }
        self.awaits_weight = self.graph.keeps_weights();
        self.declared.add_edge(&mut self.graph, [from, to])
    }
}

/// Whether the attribute of this name says that edges are directed, if it has a value.
#[inline]
fn direction(name: &str, value: Option<&str>) -> Result<Option<bool>> {
    match value {
        None => Ok(None),
        Some("directed" | "true" | "1") => Ok(Some(true)),
        Some("undirected" | "false" | "0") => Ok(Some(false)),
        Some(other) => {
            let cause = format!("{} is no value for {name}", quoted(other));
            Err(Error::input(cause))
        }
    }
}
