//! Moves and vertices as users type and read them.

use crate::board::{Board, Graph, Grid};
use crate::error::{Error, Result, count, printable, quoted};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Vertex(u32),
    Vertices(Vec<u32>),
    /// A row and a column, from 0.
    Cell(usize, usize),
}

impl Move {
    pub fn vertices(&self) -> &[u32] {
        match self {
            Self::Vertex(vertex) => std::slice::from_ref(vertex),
            Self::Vertices(vertices) => vertices,
            Self::Cell(..) => &[],
        }
    }
}

impl Board<'_> {
    /// A move as a user would type it, safe to print.
    pub(crate) fn spell(self, choice: &Move) -> String {
        match (choice, self) {
            (&Move::Vertex(vertex), Self::Graph(graph)) => name(graph, vertex),
            (Move::Vertices(vertices), Self::Graph(graph)) => vertices
                .iter()
                .map(|&vertex| csv_field(name(graph, vertex)))
                .collect::<Vec<_>>()
                .join(","),
            (Move::Cell(row, column), _) => format!("{},{}", row + 1, column + 1),
            (_, Self::Grid(_)) => String::new(),
        }
    }
}

/// A vertex's name, safe to print.
pub fn name(graph: &Graph, vertex: u32) -> String {
    printable(&graph.name(vertex)).into_owned()
}

pub fn csv_field(text: String) -> String {
    if text.contains([',', '"']) || text.trim() != text {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

/// The first few of some items, and how many more there are.
pub fn some(items: impl ExactSizeIterator<Item = String>, most: usize, between: &str) -> String {
    let more = items.len().saturating_sub(most);
    let shown = items.take(most).collect::<Vec<_>>().join(between);
    if more == 0 {
        shown
    } else {
        format!("{shown} and {more} more")
    }
}

/// The fields of a CSV row or, where it has no comma and `wanted` is more than one, its words.
fn fields(text: &str, wanted: usize) -> Vec<String> {
    let between = if text.contains(',') || wanted == 1 {
        ','
    } else {
        ' '
    };
    let mut quoted = false;
    let parts = text.split(|c| {
        quoted ^= c == '"';
        c == between && !quoted
    });
    let unquote = |part: &str| match part
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
    {
        Some(inner) => inner.replace("\"\"", "\""),
        None => part.into(),
    };
    parts
        .map(str::trim)
        .filter(|part| between == ',' || !part.is_empty())
        .map(unquote)
        .collect()
}

/// Exactly `wanted` vertices. `which` says what they stand for.
pub fn vertices(graph: &Graph, text: &str, wanted: usize, which: &str) -> Result<Vec<u32>> {
    if let (1, Some(vertex)) = (wanted, graph.vertex(text)) {
        return Ok(vec![vertex]);
    }
    match fields(text, wanted) {
        names if names.len() == wanted => {
            names.iter().map(|name| find_vertex(graph, name)).collect()
        }
        _ => Err(Error::input(format!(
            "a move here is {}: {which}",
            count(wanted as u64, "vertex")
        ))),
    }
}

pub fn edge(graph: &Graph, from: u32, to: u32) -> Result<()> {
    if graph.csr.row(from).contains(&to) {
        return Ok(());
    }
    Err(Error::input(format!(
        "no edge leads from {} to {}",
        name(graph, from),
        name(graph, to)
    )))
}

/// A vertex that is one step from `from`.
pub fn step(graph: &Graph, from: u32, text: &str) -> Result<u32> {
    let to = vertices(graph, text, 1, "where to go")?[0];
    edge(graph, from, to).map(|()| to)
}

/// The index of a cell, from its row and column.
pub fn cell(grid: &Grid, text: &str) -> Result<usize> {
    let (rows, columns) = (grid.rows(), grid.columns());
    match fields(text, 2)
        .iter()
        .map(|field| field.parse::<usize>().ok()?.checked_sub(1))
        .collect::<Vec<_>>()[..]
    {
        [Some(row), Some(column)] if row < rows && column < columns => Ok(row * columns + column),
        _ => Err(Error::input(format!(
            "a move is a row and a column, from 1,1 to {rows},{columns}"
        ))),
    }
}

/// The vertex with this name, as it is or as it is printed.
pub fn find_vertex(graph: &Graph, wanted: &str) -> Result<u32> {
    let printed = || {
        (0..graph.vertex_count())
            .take_while(|_| wanted.contains('\\'))
            .find(|&v| name(graph, v) == wanted)
    };
    graph.vertex(wanted).or_else(printed).ok_or_else(|| {
        let nearest = quoted(&*graph.name(nearest_vertex(graph, wanted)));
        let (first, last) = (name(graph, 0), name(graph, graph.vertex_count() - 1));
        let range = if graph.names.are_numbers() {
            format!(", of {first} to {last}")
        } else {
            String::new()
        };
        Error::input(format!(
            "there is no vertex {}; the nearest is {nearest}{range}",
            quoted(wanted)
        ))
    })
}

/// The nearest by number or, whatever the case, by spelling.
fn nearest_vertex(graph: &Graph, wanted: &str) -> u32 {
    let brief = |name: &str| {
        name.chars()
            .take(64)
            .flat_map(char::to_lowercase)
            .collect::<String>()
    };
    let (number, wanted) = (
        wanted
            .trim()
            .parse::<f64>()
            .ok()
            .filter(|_| graph.names.are_numbers()),
        brief(wanted),
    );
    let distance = |vertex: u32| match (number, graph.name(vertex)) {
        (Some(number), name) => name
            .parse()
            .map_or(f64::MAX, |own: f64| (own - number).abs()),
        (None, name) => 1.0 - strsim::jaro_winkler(&brief(&name), &wanted),
    };
    let distances = (0..graph.vertex_count()).map(|vertex| (distance(vertex), vertex));
    distances
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(0, |(_, vertex)| vertex)
}
