//! Boards, from arrays and from files.
//!
//! An array comes in chunks, so that it is copied once, within the budget, and Ctrl-C is heard meanwhile.

use std::path::PathBuf;

use outplay::internal::{self, EdgeCopy, Reading, SharedBoard};
use outplay::{Format, Weight};
use pyo3::buffer::{Element, PyBuffer};
use pyo3::prelude::*;

use crate::games::Game;
use crate::run::{LimitError, Limits, as_keyword, exception};

/// Two ends, and a weight in a list that doubles as it grows.
const BYTES_PER_WEIGHTED_EDGE: u64 = 24;

#[pyclass(frozen, module = "outplay._native")]
pub struct Board {
    pub board: SharedBoard,
    pub format: Option<Format>,
}

impl From<SharedBoard> for Board {
    fn from(board: SharedBoard) -> Self {
        Self {
            board,
            format: None,
        }
    }
}

#[pymethods]
impl Board {
    /// `ends` yields buffers of 32-bit places in `names`, two for each of so many `edges`. `weights` yields buffers of
    /// 64-bit integers or of doubles, which the package has checked.
    #[staticmethod]
    fn named(
        names: Vec<String>,
        numeric: bool,
        edges: usize,
        ends: &Bound<PyAny>,
        weights: Option<&Bound<PyAny>>,
        directed: bool,
        limits: &Limits,
    ) -> PyResult<Self> {
        let copy = copy_edges(edges, ends, weights, limits)?;
        let build = |solver: &_| internal::named_graph(&names, numeric, copy, directed, solver);
        limits.run(ends.py(), build).map(Self::from)
    }

    /// `ends` yields buffers of 32-bit numbers, two for each of so many `edges`. `weights` is as for `named`.
    #[staticmethod]
    fn numbered(
        vertices: Option<usize>,
        edges: usize,
        ends: &Bound<PyAny>,
        weights: Option<&Bound<PyAny>>,
        directed: bool,
        limits: &Limits,
    ) -> PyResult<Self> {
        let copy = copy_edges(edges, ends, weights, limits)?;
        let build = |solver: &_| internal::numbered_graph(vertices, copy, directed, solver);
        limits.run(ends.py(), build).map(Self::from)
    }

    /// `cells` yields buffers of 64-bit cells, row by row.
    #[staticmethod]
    fn grid(rows: usize, columns: usize, cells: &Bound<PyAny>, limits: &Limits) -> PyResult<Self> {
        let chunks = cells.try_iter()?.map(|chunk| copy_chunk::<i64>(&chunk?));
        let cells = chunks
            .map_while(|chunk| limits.failure.note(chunk))
            .flatten();
        let built = internal::grid(rows, columns, cells, &limits.solver);
        limits.failure.or(built.map_err(exception)).map(Self::from)
    }

    #[staticmethod]
    fn maze(py: Python, text: &str, wall: Option<&str>, limits: &Limits) -> PyResult<Self> {
        Ok(Self {
            board: limits.run(py, |solver| internal::maze(text, wall, solver))?,
            format: Some(Format::Maze),
        })
    }

    /// The board that `parts` has given these for.
    #[staticmethod]
    fn restore(py: Python, bytes: &[u8], format: Option<&str>, limits: &Limits) -> PyResult<Self> {
        limits.run(py, |solver| {
            Ok(Self {
                board: internal::board_from_bytes(bytes, solver)?,
                format: format.map(internal::format_named).transpose()?,
            })
        })
    }

    /// The board as bytes, and the name of the format that it was read in.
    fn parts(&self, py: Python, limits: &Limits) -> PyResult<(Vec<u8>, Option<String>)> {
        let bytes = limits.run(py, |solver| internal::board_to_bytes(&self.board, solver))?;
        Ok((bytes, self.format.map(|format| format.to_string())))
    }

    /// Its rows and columns, if it is a maze.
    #[getter]
    fn maze_size(&self) -> Option<[usize; 2]> {
        match self.board.view() {
            internal::Board::Graph(graph) => internal::maze_size(graph),
            internal::Board::Grid(_) => None,
        }
    }

    /// Also returns notes on how the file was read.
    #[staticmethod]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn read(
        py: Python,
        path: PathBuf,
        game: &Game,
        format: Option<&str>,
        directed: Option<bool>,
        header: Option<bool>,
        columns: Option<Vec<String>>,
        wall: Option<&str>,
        weight: Option<&str>,
        limits: &Limits,
    ) -> PyResult<(Self, Vec<String>)> {
        let reading = Reading {
            columns: columns.as_deref(),
            wall,
            weight,
            format,
            directed,
            header,
        };
        let first = limits.run(py, |solver| {
            internal::first_board(&path, game.0, reading, solver)
        })?;
        let board = Self {
            board: first.board,
            format: Some(first.format),
        };
        let notes = first.notes.iter().map(|note| note.worded(as_keyword));
        Ok((board, notes.collect()))
    }
}

/// The columns of the two ends, from 0, if their `names` tell them as a file's header does.
#[pyfunction]
pub fn end_columns(names: Vec<String>) -> Option<[usize; 2]> {
    internal::end_columns(&names)
}

/// The edges are copied, since Python may change them once the GIL is let go.
fn copy_edges(
    edges: usize,
    ends: &Bound<PyAny>,
    weights: Option<&Bound<PyAny>>,
    limits: &Limits,
) -> PyResult<EdgeCopy> {
    let Some(weights) = weights else {
        return copy_pairs(edges, ends, limits).map(EdgeCopy::from);
    };
    let bytes = (edges as u64).saturating_mul(BYTES_PER_WEIGHTED_EDGE);
    limits.afford(bytes, &copy_of(edges))?;
    let pairs = copy_pairs(edges, ends, limits)?;
    let chunks = weights.try_iter()?.map(|chunk| copy_weights(&chunk?));
    let weights = chunks
        .map_while(|chunk| limits.failure.note(chunk))
        .flatten();
    let copy = EdgeCopy::from(pairs).weighted(weights);
    limits.failure.or(copy.map_err(exception))
}

/// What a message on the budget calls the job.
fn copy_of(edges: usize) -> String {
    let noun = if edges == 1 { "edge" } else { "edges" };
    format!("a copy of {edges} {noun}")
}

fn copy_weights(chunk: &Bound<PyAny>) -> PyResult<Vec<Weight>> {
    if PyBuffer::<f64>::get(chunk).is_err() {
        let integers = copy_chunk(chunk)?.into_iter();
        return Ok(integers.map(Weight::Integer).collect());
    }
    let reals = copy_chunk(chunk)?.into_iter();
    Ok(reals.map(Weight::Real).collect())
}

fn copy_pairs(edges: usize, chunks: &Bound<PyAny>, limits: &Limits) -> PyResult<Vec<[u32; 2]>> {
    let job = copy_of(edges);
    limits.afford(edges.saturating_mul(size_of::<[u32; 2]>()) as u64, &job)?;
    let mut pairs = Vec::new();
    if pairs.try_reserve_exact(edges).is_err() {
        return Err(LimitError::new_err(format!(
            "the system refused the memory for {job}"
        )));
    }
    pairs.resize(edges, [0; 2]);
    let mut rest = pairs.as_flattened_mut();
    for chunk in chunks.try_iter()? {
        let ends = copy_chunk(&chunk?)?;
        let room = rest.split_off_mut(..ends.len());
        room.expect("the chunks hold two ends an edge")
            .copy_from_slice(&ends);
    }
    Ok(pairs)
}

fn copy_chunk<T: Element>(chunk: &Bound<PyAny>) -> PyResult<Vec<T>> {
    chunk.py().check_signals()?;
    PyBuffer::get(chunk)?.to_vec(chunk.py())
}
