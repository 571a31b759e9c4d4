//! Writes an input again, with one of its boards changed.
//!
//! All its boards are kept, with their weights if every edge has one, even where the game has no use for them. An input
//! of a contest problem stays one. Titles, comments and further columns are lost, and the user is told. The new text is
//! read back before it takes the old one's place.

use super::cells::WALL;
use super::{Cells, Change, Edited, Network};
use crate::answer::statement::Cases;
use crate::board::Board;
use crate::error::{Error, Result};
use crate::read::{Format, no_board};
use crate::workbench::case::Case;
use crate::workbench::fields::{self, COLUMNS, FIRST_ROW, FORMAT, WALLS};
use crate::workbench::input::{Input, ReadMode};
use crate::workbench::request::Setup;

/// What a vertex, an edge or a cell takes at most: in a sketch and in the text, and both again when that is read back.
const BYTES_PER_ITEM: u64 = 160;
const BYTES_PER_CELL: u64 = 24;

/// A board that can be changed.
pub enum Sketch {
    Maze(Cells<char>),
    Grid(Cells<i64>),
    Network(Network),
}

/// A text, and its format.
#[derive(PartialEq)]
struct Written {
    text: String,
    format: Format,
}

pub fn rewrite(case: &Case, input: &Input, change: Change) -> Result<Edited> {
    let refusal = |error: Error| error.prefixed("the text cannot be written again: ");
    let mut sketches = read(case, input, &case.setup, case.read_mode).map_err(refusal)?;
    let notice = notice(case, input, &write(case, &sketches)?)?;
    let chosen = sketches.get_mut(case.setup.board).ok_or_else(no_board)?;
    change.apply(chosen)?;
    let written = write(case, &sketches)?;
    drop(sketches);

    let mut setup = case.setup.clone();
    setup.file_name.clear();
    for name in [FORMAT, FIRST_ROW, COLUMNS, WALLS] {
        setup.fields.remove(name);
    }
    let new_input = input.beside(&written.text);
    let reads_back = |setup: &Setup, mode| {
        let sketches = read(case, &new_input, setup, mode)?;
        if write(case, &sketches)? != written {
            return Err(Error::input("it would be read as another board"));
        }
        Ok(())
    };
    if reads_back(&setup, case.read_mode).is_err() {
        // Its content does not tell how to read it, so the fields must.
        setup
            .fields
            .insert(FORMAT.into(), written.format.to_string());
        if written.format == Format::Maze {
            setup.fields.insert(WALLS.into(), WALL.into());
        }
        let keeps_weights = case.rules.needs_weights();
        reads_back(&setup, ReadMode::ByContent { keeps_weights }).map_err(refusal)?;
    }
    let text = Some(written.text);
    Ok(Edited {
        setup,
        text,
        notice,
    })
}

/// What the user is told if the input has more in it than its `unchanged` boards do, or another format.
fn notice(case: &Case, input: &Input, unchanged: &Written) -> Result<Option<String>> {
    let kept_words = unchanged.text.split_ascii_whitespace();
    let kept_bytes: usize = kept_words.map(str::len).sum();
    let has_more = input.non_space_bytes()? > kept_bytes;
    let format = unchanged.format;
    let is_converted = case.board.as_ref().is_some_and(|&(_, old)| old != format);
    let notice = (has_more || is_converted).then(|| {
        format!(
            "The text is written anew, as {format}. It keeps every board, the vertices' labels, and weights if each \
             edge has one, but nothing else. Undo brings the old text back."
        )
    });
    Ok(notice)
}

/// Every board of an input, with its weights if it has any.
fn read(case: &Case, input: &Input, setup: &Setup, mode: ReadMode) -> Result<Vec<Sketch>> {
    let keeps_weights = true;
    if matches!(mode, ReadMode::ByContent { .. })
        && let Ok(sketches) = read_as(case, input, setup, ReadMode::ByContent { keeps_weights })
    {
        return Ok(sketches);
    }
    read_as(case, input, setup, mode)
}

fn read_as(case: &Case, input: &Input, setup: &Setup, mode: ReadMode) -> Result<Vec<Sketch>> {
    let directed = case.rules.game.played_on.is_directed_by_default();
    let mut feed = input.feed(setup, &case.rules, mode)?;
    let mut sketches = Vec::new();
    let mut bytes = 0;
    while let Some(mut pending) = feed.next_board()? {
        let board = pending.build(directed, &input.limits)?;
        bytes += sketch_bytes(board.view());
        input.limits.afford(bytes, || "editing it".into())?;
        sketches.push(match board.view() {
            Board::Grid(grid) => Sketch::Grid(Cells::of_grid(grid)),
            Board::Graph(graph) => match graph.maze() {
                Some(maze) => Sketch::Maze(Cells::of_maze(maze)?),
                None => Sketch::Network(Network::new(graph, feed.header_vertex())),
            },
        });
    }
    Ok(sketches)
}

fn sketch_bytes(board: Board) -> u64 {
    let of_cells = |rows: usize, columns: usize| BYTES_PER_CELL * rows as u64 * columns as u64;
    match board {
        Board::Grid(grid) => of_cells(grid.rows(), grid.columns()),
        Board::Graph(graph) => match graph.maze() {
            Some(maze) => of_cells(maze.rows(), maze.columns()),
            None => BYTES_PER_ITEM * graph.size() + graph.bytes(),
        },
    }
}

fn write(case: &Case, sketches: &[Sketch]) -> Result<Written> {
    let cases = case.problem().map(|problem| problem.statement.cases);
    let by_default = case.rules.game.played_on.is_directed_by_default();
    let directed = fields::reader(&case.setup)?.directed.unwrap_or(by_default);
    // A contest file has no names, and says nothing of direction.
    let needs_json = sketches.iter().any(|sketch| match sketch {
        Sketch::Network(graph) => !graph.is_numbered || graph.is_directed != directed,
        Sketch::Maze(_) | Sketch::Grid(_) => false,
    });

    let mut text = String::new();
    let mut format = Format::Contest;
    if cases == Some(Cases::Counted) {
        text += &format!("{}\n", sketches.len());
    }
    for sketch in sketches {
        match sketch {
            Sketch::Grid(grid) => text += &(grid.header() + &grid.rows()),
            Sketch::Maze(maze) => {
                format = Format::Maze;
                if cases.is_some() || sketches.len() > 1 {
                    text += &maze.header();
                }
                text += &maze.rows();
            }
            Sketch::Network(graph) if needs_json => {
                format = Format::Json;
                text += &graph.as_json();
            }
            Sketch::Network(graph) => text += &graph.as_contest(),
        }
    }
    if let Some(Cases::UntilLine(line)) = cases
        && format == Format::Contest
    {
        text += &format!("{line}\n");
    }
    Ok(Written { text, format })
}
