//! Boards from a front end's own data, or from a file.

use std::io::Cursor;
use std::path::Path;

use crate::answer::Listing;
use crate::board::{SharedBoard, Weight, Weights};
use crate::error::{Error, Message, Result};
use crate::read::feed::Feed;
use crate::read::{Choice, Request, no_board};
use crate::{Format, Graph, Grid, Reader, Solver};

/// A front end's edges, once they are Rust's own.
pub struct EdgeCopy {
    pairs: Vec<[u32; 2]>,
    weights: Option<Weights>,
}

impl From<Vec<[u32; 2]>> for EdgeCopy {
    fn from(pairs: Vec<[u32; 2]>) -> Self {
        Self {
            pairs,
            weights: None,
        }
    }
}

impl EdgeCopy {
    /// The same edges with a weight each. None may be negative, and all are finite.
    pub fn weighted(mut self, given: impl Iterator<Item = Weight>) -> Result<Self> {
        let mut weights = Weights::default();
        for weight in given {
            weights.push(weight)?;
        }
        if weights.len() != self.pairs.len() {
            return Err(Error::input("there is not one weight for each edge"));
        }
        self.weights = Some(weights);
        Ok(self)
    }
}

/// A graph whose edges join places in `names`. Those are in board order, and all integers if `numeric`.
pub fn named_graph(
    names: &[String],
    numeric: bool,
    edges: impl Into<EdgeCopy>,
    directed: bool,
    solver: &Solver,
) -> Result<SharedBoard> {
    let EdgeCopy { pairs, weights } = edges.into();
    Ok(Graph::of_named(names, numeric, pairs, weights, directed, &solver.begin())?.into())
}

/// A graph whose edges join numbers: below a count of `vertices` or, without one, whichever appear.
pub fn numbered_graph(
    vertices: Option<usize>,
    edges: impl Into<EdgeCopy>,
    directed: bool,
    solver: &Solver,
) -> Result<SharedBoard> {
    let EdgeCopy { pairs, weights } = edges.into();
    Ok(Graph::of_numbered(vertices, pairs, weights, directed, &solver.begin())?.into())
}

/// [`Grid::new`], within a solver's limits.
pub fn grid(
    rows: usize,
    columns: usize,
    cells: impl Iterator<Item = i64>,
    solver: &Solver,
) -> Result<SharedBoard> {
    Ok(Grid::collect(rows, columns, cells, &solver.begin())?.into())
}

/// The one maze in `text`. `wall` has the characters that are its walls, if they are not the usual one.
pub fn maze(text: &str, wall: Option<&str>, solver: &Solver) -> Result<SharedBoard> {
    let mut reader = Reader::new().format(Format::Maze);
    reader.request.wall = wall.map(String::from);
    reader.limits = solver.begin();
    let mut mazes = reader.graphs_from(Cursor::new(text.to_owned()))?;
    let first = mazes.next().ok_or_else(no_board)??;
    if mazes.next().transpose()?.is_some() {
        return Err(Error::input("the text holds more than one maze"));
    }
    Ok(first.into())
}

/// A board as bytes, which every later release can read.
#[cfg(not(target_family = "wasm"))]
pub fn board_to_bytes(board: &SharedBoard, solver: &Solver) -> Result<Vec<u8>> {
    crate::board::snapshot::to_bytes(board.view(), &solver.begin())
}

/// The board that became these bytes.
#[cfg(not(target_family = "wasm"))]
pub fn board_from_bytes(bytes: &[u8], solver: &Solver) -> Result<SharedBoard> {
    crate::board::snapshot::from_bytes(bytes, &solver.begin())
}

/// The rows and the columns of a graph that is a maze.
pub fn maze_size(graph: &Graph) -> Option<[usize; 2]> {
    graph.maze().map(|maze| [maze.rows(), maze.columns()])
}

/// The edges from `vertex` as they were listed, each with its other end and its weight, if weights were kept.
pub fn weighted_edges(graph: &Graph, vertex: u32) -> Option<Vec<(u32, Weight)>> {
    Some(graph.weighted_row(vertex)?.collect())
}

/// What the file shows on `vertex` beside its name, if anything.
pub fn label(graph: &Graph, vertex: u32) -> Option<&str> {
    graph.label(vertex)
}

/// The places of the two ends among a table's columns, if their `names` say so as a file's header would.
pub fn end_columns(names: &[String]) -> Option<[usize; 2]> {
    crate::read::end_columns(names)
}

/// What a user has said of how to read a file.
pub struct Reading<'a> {
    /// The name of its format.
    pub format: Option<&'a str>,
    /// Whether its edges go one way.
    pub directed: Option<bool>,
    /// Whether its first row is a header.
    pub header: Option<bool>,
    /// The columns of the ends, and perhaps of the weight.
    pub columns: Option<&'a [String]>,
    /// The characters that are a maze's walls.
    pub wall: Option<&'a str>,
    /// What the weights are called, if they are wanted.
    pub weight: Option<&'a str>,
}

/// The first board of a file.
pub struct FirstBoard {
    /// The board.
    pub board: SharedBoard,
    /// How it was read.
    pub format: Format,
    /// What the user should know of that.
    pub notes: Vec<Message>,
}

/// Reads the first board of a file, as `game` needs it.
pub fn first_board(
    path: &Path,
    game: &Listing,
    reading: Reading,
    solver: &Solver,
) -> Result<FirstBoard> {
    let limits = solver.begin();
    let mut reader = Reader {
        format: reading.format.map(format_named).transpose()?,
        directed: reading.directed,
        header: reading.header,
        request: Request {
            columns: reading.columns.map(Choice::new).transpose()?,
            wall: reading.wall.map(String::from),
            ..Request::default()
        },
        keep_text: false,
        limits: limits.clone(),
    };
    if let Some(name) = reading.weight {
        reader = reader.weights(name);
    }
    let mut feed = Feed::start(game.played_on.kind(), &reader, reader.open(path)?)?;
    let directed = game.played_on.is_directed_by_default();
    let mut pending = feed.next_board()?.ok_or_else(no_board)?;
    let board = pending.build(directed, &limits)?;
    let format = feed.format();
    let mut notes = feed.take_notes();
    if feed.goes_on() {
        notes.push("the file goes on after its first board, which is the one solved".into());
    }
    Ok(FirstBoard {
        board,
        format,
        notes,
    })
}

/// The format that is called so.
pub fn format_named(name: &str) -> Result<Format> {
    Format::parse(name)
}
