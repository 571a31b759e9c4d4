//! Moves and vertices as users type and read them.

use std::borrow::Cow;
use std::fmt;

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::cells::find_cell;
use crate::board::{Board, Graph, Grid, Names};
use crate::error::{Error, Result, count, printable, quoted, some};
use crate::value::Weight;

/// The characters of a name that are compared in the search for a near one.
const MAX_COMPARED: usize = 64;

/// How many of the vertices that share a label an error names.
const MAX_OWNERS_SHOWN: usize = 5;

/// Fewer names are each looked for by themselves.
const MIN_NAMES_HASHED: usize = 8;

/// A move of any game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A move to a vertex.
    Vertex(u32),
    /// A move along an edge with a weight. Several may lead to one vertex.
    Edge {
        /// Where it leads.
        to: u32,
        /// What it costs.
        weight: Weight,
        /// Whether one of another weight leads there too, so that it takes the weight to tell which is meant.
        has_rival: bool,
    },
    /// A move that takes several vertices to tell.
    Vertices(Vec<u32>),
    /// A move on a cell.
    Cell {
        /// Counted from 0.
        row: usize,
        /// Counted from 0.
        column: usize,
    },
    /// A move of a user's own game.
    Listed {
        /// Its place among the position's moves, from 0.
        index: usize,
        /// What it is called there, safe to print.
        label: String,
    },
}

impl Move {
    /// The vertices that it names.
    pub fn vertices(&self) -> &[u32] {
        match self {
            Self::Vertex(vertex) | Self::Edge { to: vertex, .. } => std::slice::from_ref(vertex),
            Self::Vertices(vertices) => vertices,
            Self::Cell { .. } | Self::Listed { .. } => &[],
        }
    }

    /// What it costs, in a game with weights.
    pub fn weight(&self) -> Option<Weight> {
        match *self {
            Self::Edge { weight, .. } => Some(weight),
            _ => None,
        }
    }

    /// What a move of a user's own game is called.
    pub(crate) fn label(&self) -> &str {
        match self {
            Self::Listed { label, .. } => label,
            _ => unreachable!("a move on a board is spelt with that"),
        }
    }

    /// The move as a user would type it, safe to print.
    pub(crate) fn spell(&self, board: Board) -> String {
        match (self, board) {
            (Self::Listed { label, .. }, _) => label.clone(),
            (Self::Cell { row, column }, _) => format!("{},{}", row + 1, column + 1),
            (
                &Self::Edge {
                    to,
                    weight,
                    has_rival: true,
                },
                Board::Graph(graph),
            ) => {
                format!("{},{weight}", field(name(graph, to), &[',']))
            }
            (&(Self::Vertex(to) | Self::Edge { to, .. }), Board::Graph(graph)) => name(graph, to),
            (Self::Vertices(vertices), Board::Graph(graph)) => {
                let field = |&vertex: &u32| field(name(graph, vertex), &[',']);
                vertices.iter().map(field).collect::<Vec<_>>().join(",")
            }
            (_, Board::Grid(_)) => unreachable!("a grid has no vertices"),
        }
    }
}

/// A move as a user gives it, before a position has made sense of it.
#[derive(Clone, Debug)]
pub enum Typed {
    /// A name, a CSV row, or words between spaces.
    Text(String),
    /// Names, or a row and a column from 1.
    Parts(Vec<String>),
}

impl Typed {
    /// Its parts, where a move has so many.
    pub(super) fn parts(&self, wanted: usize) -> Cow<'_, [String]> {
        match self {
            Self::Text(text) => split(text, wanted).into(),
            Self::Parts(parts) => parts.into(),
        }
    }

    /// Exactly `wanted` vertices. `meaning` says what they stand for.
    pub(crate) fn vertices(&self, graph: &Graph, wanted: usize, meaning: &str) -> Result<Vec<u32>> {
        // A name by itself needs no quotes, whatever it holds.
        if wanted == 1
            && let Self::Text(text) = self
            && let Some(vertex) = graph.vertex(text)
        {
            return Ok(vec![vertex]);
        }
        let names = self.parts(wanted);
        if names.len() != wanted {
            let wanted = count(wanted as u64, noun(graph));
            return Err(Error::input(format!("a move here is {wanted}: {meaning}")));
        }
        find_vertices(graph, &names)
    }

    /// A vertex that is one step from `from`.
    pub(crate) fn neighbor(&self, graph: &Graph, from: u32) -> Result<u32> {
        let to = self.vertices(graph, 1, "where to go")?[0];
        check_edge(graph, from, to)?;
        Ok(to)
    }

    /// The index of a cell.
    pub(crate) fn cell(&self, grid: &Grid) -> Result<usize> {
        let rows = grid.rows();
        let columns = grid.columns();
        if let [row, column] = &self.parts(2)[..]
            && let Some(row) = index_below(row, rows)
            && let Some(column) = index_below(column, columns)
        {
            return Ok(row * columns + column);
        }
        let cause = format!("a move is a row and a column, from 1,1 to {rows},{columns}");
        Err(Error::input(cause))
    }
}

impl From<&str> for Typed {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl fmt::Display for Typed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Parts(parts) => f.write_str(&parts.join(",")),
        }
    }
}

/// The index from 0 that a number from 1 stands for, if it is below `len`.
fn index_below(number: &str, len: usize) -> Option<usize> {
    let index = number.parse::<usize>().ok()?.checked_sub(1)?;
    (index < len).then_some(index)
}

/// The fields of a CSV row or, where it has no comma and more than one is `wanted`, its words.
fn split(text: &str, wanted: usize) -> Vec<String> {
    let is_row = text.contains(',') || wanted == 1;
    let separator = if is_row { ',' } else { ' ' };
    let mut in_quotes = false;
    let parts = text.split(|character| {
        in_quotes ^= character == '"';
        character == separator && !in_quotes
    });
    let parts = parts
        .map(str::trim)
        .filter(|part| is_row || !part.is_empty());
    parts.map(unquote).collect()
}

/// The fields of a CSV row.
pub fn csv_fields(text: &str) -> Vec<String> {
    split(text, 1)
}

pub fn unquote(field: &str) -> String {
    let inner = field
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    match inner {
        Some(inner) => inner.replace("\"\"", "\""),
        None => field.into(),
    }
}

/// `text` as a field of a CSV row, which a reader may split at any of the `separators`.
pub fn field(text: String, separators: &[char]) -> String {
    if text.contains(separators) || text.contains('"') || text.trim() != text {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

/// A vertex's name, safe to print.
pub fn name(graph: &Graph, vertex: u32) -> String {
    printable(&graph.name(vertex)).into_owned()
}

/// What a sentence calls a vertex of this graph.
pub(crate) fn noun(graph: &Graph) -> &'static str {
    match graph.maze() {
        Some(_) => "cell",
        None => "vertex",
    }
}

/// The plural of [`noun`].
pub(crate) fn nouns(graph: &Graph) -> &'static str {
    match graph.maze() {
        Some(_) => "cells",
        None => "vertices",
    }
}

/// Fails unless an edge leads from one vertex to the other.
pub fn check_edge(graph: &Graph, from: u32, to: u32) -> Result<()> {
    if graph.row(from).contains(&to) {
        return Ok(());
    }
    let from = name(graph, from);
    let to = name(graph, to);
    Err(Error::input(format!("no edge leads from {from} to {to}")))
}

/// The vertex with this name, as it is or as it is printed; or else the one with this label or mark.
pub fn find_vertex(graph: &Graph, wanted: &str) -> Result<u32> {
    if let Some(maze) = graph.maze() {
        return find_cell(maze, wanted);
    }
    if let Some(vertex) = graph.vertex(wanted) {
        return Ok(vertex);
    }
    let may_be_escaped = wanted.contains('\\');
    if may_be_escaped
        && let Some(vertex) =
            (0..graph.vertex_count()).find(|&vertex| name(graph, vertex) == wanted)
    {
        return Ok(vertex);
    }
    // A keyboard and a file may spell a letter such as É in different ways.
    let is_spelt_otherwise = |&vertex: &u32| graph.name(vertex).nfc().eq(wanted.nfc());
    if !wanted.is_ascii()
        && let Some(vertex) = (0..graph.vertex_count()).find(is_spelt_otherwise)
    {
        return Ok(vertex);
    }
    if let Some(vertex) = find_label(graph, wanted)? {
        return Ok(vertex);
    }
    let nearest = quoted(&*graph.name(nearest_vertex(graph, wanted)));
    let mut cause = format!(
        "there is no vertex {}; the nearest is {nearest}",
        quoted(wanted)
    );
    if graph.names.are_numbers() {
        let first = name(graph, 0);
        let last = name(graph, graph.vertex_count() - 1);
        cause += &format!(", of {first} to {last}");
    }
    Err(Error::input(cause))
}

/// [`find_vertex`] for each name. Many take one pass over a graph's own names, and not one each.
pub fn find_vertices(graph: &Graph, names: &[String]) -> Result<Vec<u32>> {
    let mut found: HashMap<&str, Option<u32>> = HashMap::default();
    if let Names::Words { words, .. } = &graph.names
        && names.len() >= MIN_NAMES_HASHED
    {
        found.extend(names.iter().map(|name| (name.as_str(), None)));
        for (vertex, word) in (0..).zip(words.iter()) {
            if let Some(entry) = found.get_mut(word) {
                *entry = Some(vertex);
            }
        }
    }
    let find = |name: &String| match found.get(name.as_str()) {
        Some(&Some(vertex)) => Ok(vertex),
        _ => find_vertex(graph, name),
    };
    names.iter().map(find).collect()
}

/// The vertex with this label. It is an error if several have it.
fn find_label(graph: &Graph, label: &str) -> Result<Option<u32>> {
    let Some(labels) = &graph.labels else {
        return Ok(None);
    };
    if labels.owners(label).nth(1).is_none() {
        return Ok(labels.owners(label).next());
    }
    let spell = |vertex| quoted(&*graph.name(vertex));
    let owners = some(labels.owners(label), MAX_OWNERS_SHOWN, ", ", spell);
    let label = quoted(label);
    Err(Error::input(format!(
        "several vertices are labelled {label}: name one of {owners}"
    )))
}

/// The nearest by number or, whatever the case, by spelling.
fn nearest_vertex(graph: &Graph, wanted: &str) -> u32 {
    let wanted_number = wanted.trim().parse::<f64>().ok();
    let wanted_letters = folded(wanted);
    let distance = |vertex: u32| {
        let name = graph.name(vertex);
        match wanted_number {
            Some(number) if graph.names.are_numbers() => name
                .parse()
                .map_or(f64::MAX, |own: f64| (own - number).abs()),
            _ => 1.0 - strsim::jaro_winkler(&folded(&name), &wanted_letters),
        }
    };
    let distances = (0..graph.vertex_count()).map(|vertex| (vertex, distance(vertex)));
    let nearest = distances.min_by(|(_, a), (_, b)| a.total_cmp(b));
    nearest.map_or(0, |(vertex, _)| vertex)
}

/// The start of a name, in lower case.
fn folded(name: &str) -> String {
    let start = name.chars().take(MAX_COMPARED);
    start.flat_map(char::to_lowercase).collect()
}
