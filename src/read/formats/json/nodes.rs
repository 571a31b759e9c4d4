//! A document's list of nodes, and which of them each end of a link means.
//!
//! An end is a node's id. But d3 also calls a node by its place in the list, or by its `name`. The list may come after
//! the links, so that is decided at the end, and for all ends alike.

use super::record::{Field, Key, Kind, Record};
use crate::board::{EdgeList, GraphBuilder, Words};
use crate::error::{Error, Result, count};
use crate::limits::Limits;
use crate::read::formats::Notes;
use crate::read::formats::refusal::{second_node, undeclared};
use crate::read::input::number::{is_digits, plain};

/// What a node costs beside its text: its entries here, in the dictionary, and in the graph.
const BYTES_PER_NODE: u64 = 128;
/// A node's text is here, in the builder and in the graph.
const COPIES: u64 = 3;
/// The place of a vertex in the dictionary that is no node.
const NOWHERE: u32 = u32::MAX;

const BY_PLACE: &str = "the links' numbers are read as places in the list of nodes, from 0";

/// The vertices in a builder's dictionary, which links have named.
pub struct Ends {
    /// The line on which each is first named.
    pub lines: Vec<u64>,
    pub are_numbers: bool,
}

#[derive(Default)]
pub struct Nodes {
    /// Where the nodes have no ids, these are their places.
    ids: Words,
    has_ids: bool,
    /// Each is empty where there is none.
    labels: Words,
    lines: Vec<u64>,
}

impl Nodes {
    /// Adds the node that is an object. Its `key` is its id, where the nodes are an object too.
    pub fn add_record(&mut self, record: &Record, key: Option<&str>, line: u64) -> Result<()> {
        let own = record.get(Key::Id).or(record.get(Key::OtherId));
        let id = match (key, own) {
            (None, Some(own)) => Some(own.name("a node's id")?),
            _ => key,
        };
        let labels = [Key::Label, Key::Name].map(|key| record.get(key));
        let mut labels = labels.into_iter().flatten();
        let label = labels.find_map(|label| label.name("").ok());
        self.add(id, label.unwrap_or_default(), line)
    }

    /// Adds the node that is no more than its id.
    pub fn add_bare(&mut self, id: &Field, line: u64) -> Result<()> {
        if id.kind == Kind::Absent {
            return Err(Error::input("expected a node, found null"));
        }
        self.add(Some(id.name("a node's id")?), "", line)
    }

    fn add(&mut self, id: Option<&str>, label: &str, line: u64) -> Result<()> {
        if self.lines.is_empty() {
            self.has_ids = id.is_some();
        }
        match (id, self.has_ids) {
            (Some(id), true) => self.ids.push(id),
            (None, false) => self.ids.push(&self.lines.len().to_string()),
            _ => return Err(Error::input("some nodes have an id, and some have none")),
        }
        self.labels.push(label);
        self.lines.push(line);
        Ok(())
    }

    /// Refuses these nodes if they do not fit beside the links in `graph`.
    pub fn afford(&self, graph: &GraphBuilder, limits: &Limits) -> Result<()> {
        let nodes = self.lines.len() as u64;
        let text = (self.ids.bytes() + self.labels.bytes()) as u64;
        let links = size_of_val(graph.edges()) as u64;
        let job = || format!("a board of {}", count(nodes, "node"));
        limits.afford(COPIES * text + BYTES_PER_NODE * nodes + links, job)
    }

    /// Ends a graph of these nodes, and of the links in `graph`.
    pub fn finish(
        self,
        mut graph: GraphBuilder,
        ends: &Ends,
        notes: &mut Notes,
    ) -> Result<EdgeList> {
        let places = if self.has_ids {
            self.places_with_ids(&mut graph, ends, notes)?
        } else {
            self.places_without_ids(&mut graph, ends, notes)?
        };
        if let Some(end) = first_unplaced(&places, ends) {
            let name = graph.words().map_or("", |words| words.get(end as u32));
            return Err(undeclared(name).at_line(ends.lines[end]));
        }
        for (label, place) in self.labels.iter().zip(0..) {
            if !label.is_empty() {
                graph.label(place, label)?;
            }
        }
        Ok(graph.finish_listed(self.ids, &places))
    }

    /// Numbers are places only where no id is one. Otherwise a wrong id would change the meaning of all others.
    fn places_with_ids(
        &self,
        graph: &mut GraphBuilder,
        ends: &Ends,
        notes: &mut Notes,
    ) -> Result<Vec<u32>> {
        let by_id = self.by_names(&self.ids, graph, ends)?;
        let has_a_number = self.ids.iter().any(|id| is_digits(id.as_bytes()));
        if has_a_number || !ends.are_numbers || first_unplaced(&by_id, ends).is_none() {
            return Ok(by_id);
        }
        notes.say("places", || BY_PLACE);
        Ok(self.by_place(graph, ends))
    }

    fn places_without_ids(
        &self,
        graph: &mut GraphBuilder,
        ends: &Ends,
        notes: &mut Notes,
    ) -> Result<Vec<u32>> {
        let by_place = self.by_place(graph, ends);
        let places_fit = first_unplaced(&by_place, ends).is_none();
        let has_a_number = self.labels.iter().any(|label| is_digits(label.as_bytes()));
        let lacks_a_label = self.labels.iter().any(str::is_empty);
        if lacks_a_label || (ends.are_numbers && !has_a_number) {
            return Ok(by_place);
        }
        let by_label = match self.by_names(&self.labels, graph, ends) {
            Err(_) if places_fit => return Ok(by_place),
            by_label => by_label?,
        };
        let labels_fit = first_unplaced(&by_label, ends).is_none();
        if !places_fit || (labels_fit && !ends.are_numbers) {
            return Ok(by_label);
        }
        if labels_fit && !by_label.starts_with(&by_place) {
            notes.say("places", || BY_PLACE);
        }
        Ok(by_place)
    }

    /// Each end's node, if that has one of these `names`, which must all differ.
    fn by_names(&self, names: &Words, graph: &mut GraphBuilder, ends: &Ends) -> Result<Vec<u32>> {
        let mut places = vec![NOWHERE; ends.lines.len() + names.len()];
        for (place, name) in names.iter().enumerate() {
            let line = self.lines[place];
            let vertex = graph.vertex(name).map_err(|error| error.at_line(line))?;
            if std::mem::replace(&mut places[vertex as usize], place as u32) != NOWHERE {
                return Err(second_node(name).at_line(line));
            }
        }
        Ok(places)
    }

    /// Each end's node, if it is a place in the list.
    fn by_place(&self, graph: &GraphBuilder, ends: &Ends) -> Vec<u32> {
        let is_listed = |&place: &u32| (place as usize) < self.lines.len();
        let place = |end: &str| plain(end.as_bytes()).filter(is_listed).unwrap_or(NOWHERE);
        let names = graph.words().into_iter().flat_map(Words::iter);
        names.take(ends.lines.len()).map(place).collect()
    }
}

fn first_unplaced(places: &[u32], ends: &Ends) -> Option<usize> {
    let of_ends = &places[..ends.lines.len()];
    of_ends.iter().position(|&place| place == NOWHERE)
}
