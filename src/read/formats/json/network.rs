//! A document of nodes and links, as networkx, d3, vis.js, graphology, Cytoscape and JSON Graph Format write it.

use super::links::Links;
use super::nodes::Nodes;
use super::record::{Field, Record};
use super::shape::{LINKS, NODES, unknown_shape};
use super::values::{Item, Items, Value};
use crate::board::EdgeList;
use crate::error::{Error, Result, quoted};
use crate::limits::Limits;
use crate::read::formats::refusal::foreign;
use crate::read::formats::{Notes, Request};

/// One graph, as far as it is read.
pub struct Network<'a> {
    links: Links<'a>,
    has_links: bool,
    nodes: Option<Nodes>,
    directed: Option<bool>,
    /// A key that may tell of vertices, where no nodes are listed.
    unknown_key: Option<String>,
    record: Record<'a>,
    /// The value that was read last.
    field: Field,
    limits: Limits,
}

impl<'a> Network<'a> {
    pub fn new(request: &'a Request, notes: &'a mut Notes, limits: &Limits) -> Self {
        Self {
            links: Links::new(request, notes, limits),
            has_links: false,
            nodes: None,
            directed: None,
            unknown_key: None,
            record: Record::new(request),
            field: Field::default(),
            limits: limits.clone(),
        }
    }

    /// Reads a whole document.
    pub fn read(&mut self, document: Item) -> Result<()> {
        match document.value {
            Value::Object(members) => members.for_each(|member| self.member(member))?,
            Value::List(items) => self.elements(items)?,
            _ => {}
        }
        if !self.has_links {
            return Err(unknown_shape().at_line(document.line));
        }
        Ok(())
    }

    fn member(&mut self, member: Item) -> Result<()> {
        match (member.key, member.value) {
            ("graph" | "elements" | "data", Value::Object(members)) => {
                members.for_each(|member| self.wrapped_member(member))
            }
            ("elements", Value::List(items)) => self.elements(items),
            ("options", Value::Object(members)) => members.for_each(|member| {
                self.heed_type(member.key, &member.value);
                Ok(())
            }),
            ("directed" | "isDirected" | "is_directed", Value::Null) => Ok(()),
            ("directed" | "isDirected" | "is_directed", value) => {
                self.field.set(value)?;
                self.directed = Some(self.field.truth()?);
                Ok(())
            }
            ("adjacency", Value::List(_)) => Err(foreign(
                "networkx's adjacency_data",
                "write the graph with node_link_data",
            )),
            (key, value) if is_structure(key) => self.structure(key, value),
            (key, value) => self.pass_over(key, value),
        }
    }

    /// Takes in a member of an object that may hold the graph, or only its attributes.
    fn wrapped_member(&mut self, member: Item) -> Result<()> {
        match member.value {
            Value::Bool(directed) if member.key == "directed" => {
                self.directed.get_or_insert(directed);
                Ok(())
            }
            Value::List(_) | Value::Object(_) if is_structure(member.key) => {
                self.structure(member.key, member.value)
            }
            _ => Ok(()),
        }
    }

    /// Takes in the nodes or the links.
    fn structure(&mut self, key: &str, value: Value) -> Result<()> {
        if is_among(key, &NODES) {
            self.nodes(value)
        } else if is_among(key, &LINKS) {
            self.links(value)
        } else {
            Err(Error::input("a board cannot have hyperedges"))
        }
    }

    /// Passes over any other member, with a note if it could be a part of the graph.
    fn pass_over(&mut self, key: &str, value: Value) -> Result<()> {
        self.heed_type(key, &value);
        match value {
            // Cytoscape's `data` are the graph's attributes.
            Value::List(items) if key != "data" => items.for_each(|_| {
                let note = || format!("the list {} is passed over", quoted(key));
                self.links.notes.say("lists", note);
                Ok(())
            }),
            Value::Number(_) | Value::Object(_) => {
                self.unknown_key.get_or_insert_with(|| quoted(key));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// In graphology's mixed graphs, a link is directed unless it says otherwise.
    fn heed_type(&mut self, key: &str, value: &Value) {
        if let ("type", Value::Text(kind @ ("directed" | "mixed" | "undirected"))) = (key, value) {
            self.directed.get_or_insert(*kind != "undirected");
        }
    }

    fn nodes(&mut self, value: Value) -> Result<()> {
        if self.nodes.replace(Nodes::default()).is_some() {
            return Err(Error::input("this is a second list of nodes"));
        }
        match value {
            Value::List(items) => items.for_each(|item| self.node(item)),
            Value::Object(members) => members.for_each(|member| match member.value {
                Value::Object(members) => {
                    self.record.read(members)?;
                    self.add_node(Some(member.key), member.line)
                }
                other => Err(other.unexpected("an object for each node")),
            }),
            other => Err(other.unexpected("a list of nodes")),
        }
    }

    fn node(&mut self, item: Item) -> Result<()> {
        if let Value::Object(members) = item.value {
            self.record.read(members)?;
            return self.add_node(None, item.line);
        }
        self.field.set(item.value)?;
        let nodes = self.nodes.get_or_insert_default();
        nodes.add_bare(&self.field, item.line)?;
        nodes.afford(&self.links.graph, &self.limits)
    }

    /// Adds the record as a node.
    fn add_node(&mut self, key: Option<&str>, line: u64) -> Result<()> {
        let nodes = self.nodes.get_or_insert_default();
        let added = nodes.add_record(&self.record, key, line);
        added.map_err(|error| error.at_line(line))?;
        nodes.afford(&self.links.graph, &self.limits)
    }

    fn links(&mut self, value: Value) -> Result<()> {
        if self.links.graph.edge_count() > 0 {
            return Err(Error::input("this is a second list of links"));
        }
        self.has_links = true;
        match value {
            Value::List(items) => items.for_each(|item| self.link(item)),
            Value::Object(members) => members.for_each(|member| match member.value {
                Value::Object(_) => self.link(member),
                other => Err(other.unexpected("an object for each link")),
            }),
            other => Err(other.unexpected("a list of links")),
        }
    }

    /// Reads a list of links, among which Cytoscape has its nodes.
    fn elements(&mut self, items: Items) -> Result<()> {
        items.for_each(|item| {
            let Value::Object(members) = item.value else {
                return self.link(item);
            };
            self.has_links = true;
            self.record.read(members)?;
            if self.record.has_data && !self.record.has_an_end() {
                return self.add_node(None, item.line);
            }
            self.links.add_record(&self.record, item.line)
        })
    }

    /// Reads a link, which is an object or a list.
    pub fn link(&mut self, item: Item) -> Result<()> {
        self.has_links = true;
        match item.value {
            Value::Object(members) => {
                self.record.read(members)?;
                self.links.add_record(&self.record, item.line)
            }
            Value::List(items) => self.links.add_list(items, item.line),
            other => Err(other.unexpected("a link")),
        }
    }

    pub fn finish(self) -> Result<EdgeList> {
        let mut links = self.links;
        links.look_up()?;
        links.directions.apply(self.directed, &mut links.graph);
        if let Some(nodes) = self.nodes {
            nodes.afford(&links.graph, &self.limits)?;
            return nodes.finish(links.graph, &links.ends, links.notes);
        }
        if let Some(key) = self.unknown_key {
            let note = || format!("the vertices are the ends of the links: {key} is passed over");
            links.notes.say("keys", note);
        }
        if links.has_tuples {
            let note = || "a list at the end of a link is read as the name of one vertex";
            links.notes.say("tuples", note);
        }
        links.graph.finish()
    }
}

fn is_among(key: &str, keys: &[&str]) -> bool {
    keys.iter().any(|own| own.eq_ignore_ascii_case(key))
}

fn is_structure(key: &str) -> bool {
    is_among(key, &NODES) || is_among(key, &LINKS) || key == "hyperedges"
}
