//! Boards from a front end's own data, or from a file.

use std::path::Path;

use crate::answer::Listing;
use crate::board::SharedBoard;
use crate::error::{Error, Message, Result};
use crate::read::feed::Feed;
use crate::read::no_board;
use crate::{Format, Graph, Grid, Reader, Solver};

/// A graph whose edges join places in `names`. Those are in board order, and all integers if `numeric`.
pub fn named_graph(
    names: &[String],
    numeric: bool,
    pairs: Vec<[u32; 2]>,
    directed: bool,
    solver: &Solver,
) -> Result<SharedBoard> {
    Ok(Graph::of_named(names, numeric, pairs, directed, &solver.begin())?.into())
}

/// A graph whose edges join numbers: below a count of `vertices` or, without one, whichever appear.
pub fn numbered_graph(
    vertices: Option<usize>,
    pairs: Vec<[u32; 2]>,
    directed: bool,
    solver: &Solver,
) -> Result<SharedBoard> {
    Ok(Graph::of_numbered(vertices, pairs, directed, &solver.begin())?.into())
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

/// What a user has said of how to read a file.
pub struct Reading<'a> {
    /// The name of its format.
    pub format: Option<&'a str>,
    /// Whether its edges go one way.
    pub directed: Option<bool>,
    /// Whether its first row is a header.
    pub header: Option<bool>,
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
    let reader = Reader {
        format: reading.format.map(format_named).transpose()?,
        directed: reading.directed,
        header: reading.header,
        keep_text: false,
        limits: limits.clone(),
    };
    let mut feed = Feed::start(game.played_on.kind(), &reader, reader.open(path)?)?;
    let directed = game.played_on.is_directed_by_default();
    let board = feed
        .next_board()?
        .ok_or_else(no_board)?
        .build(directed, &limits)?;
    let format = feed.format();
    let mut notes = feed.notes();
    if feed.goes_on() {
        notes.push("the file goes on after its first board, which is the one solved".into());
    }
    Ok(FirstBoard {
        board,
        format,
        notes,
    })
}

fn format_named(name: &str) -> Result<Format> {
    Format::named(name).ok_or_else(|| {
        let names = Format::ALL.map(Format::name).join(", ");
        Error::input(format!("the format must be one of {names}"))
    })
}
